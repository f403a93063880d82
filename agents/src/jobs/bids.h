#ifndef GOAP_AGENTS_SRC_JOBS_BIDS_H_
#define GOAP_AGENTS_SRC_JOBS_BIDS_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "agents/src/context/agent_surroundings.h"
#include "agents/src/data/agent_data.h"
#include "agents/src/jobs/board_data.h"

namespace goap::internal::inline agents {

// A part of a posted job, of which some is neither done nor promised.
struct OpenWork {
  JobId job = JobId::kNone;
  Entity target = Entity::kNone;
  Point position = {};
  const PreparedPart* part = nullptr;
  // Of its posting, among all as the caller ranks them.
  size_t rank = 0;
};

// A member as it is now, or as it will be after the share that it has just won.
struct Bidder {
  AgentData* agent = nullptr;
  // It is free for jobs whose priorities are higher than this.
  double occupation = 0;
  Point position = {};
  std::optional<State> facts_ahead = {};
};

// A bidder's plan for one share.
struct Bid {
  size_t bidder = 0;
  Share share = {};
  const PreparedPart* part = nullptr;
  std::vector<Step> steps = {};
  // As `NextMark` was when it was made.
  std::optional<State> mark = {};
};

// Works out what members would do for shares, and what that would cost.
class Appraiser {
 public:
  // It uses the caller's world, and charges the work that it takes to `work`.
  Appraiser(const BoardData& board, std::optional<Planner>& planner, AgentData& caller,
            int64_t& work);

  int64_t work() const { return work_; }

  std::optional<Object> Find(Entity entity, ObjectWorld::Promises promises) const;
  // The value that one more share is to bring the part's quantity to, in a state that `old` can
  // read. Nothing if all of the part is done or promised.
  std::optional<State> NextMark(const OpenWork& work) const;

  // For the largest share that it finds a plan for. Returns false if there is none.
  bool MakeBid(const Bidder& bidder, const OpenWork& work, Bid& bid);

  // What follows from a bid, if its plan still holds.
  struct Prospect {
    std::vector<Promise> promises;
    State facts;
    Point position = {};
    // With straight walks.
    double cost = 0;
  };
  std::optional<Prospect> Foresee(const Bidder& bidder, const Bid& bid);

  // The way from a place to a step's target, through the game's terrain.
  double Length(const Bidder& bidder, const Point& from, const Step& step);

 private:
  bool Plans(const Bidder& bidder, const OpenWork& work, const State& mark, Bid& bid);
  bool LookAround(const Bidder& bidder, AgentSurroundings::Ways ways);

  const BoardData& board_;
  // It is made when it is first needed.
  std::optional<Planner>& planner_;
  AgentData& caller_;
  int64_t& work_;
  AgentSurroundings surroundings_;
  std::vector<ActionId> disabled_;
  Plan plan_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_JOBS_BIDS_H_
