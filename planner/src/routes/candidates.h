#ifndef GOAP_PLANNER_SRC_ROUTES_CANDIDATES_H_
#define GOAP_PLANNER_SRC_ROUTES_CANDIDATES_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "planner/src/routes/route_task.h"
#include "planner/src/routes/use_limit.h"
#include "planner/src/routes/word_table.h"
#include "planner/src/task/work.h"
#include "worldstate/internal/interval.h"

namespace goap::internal::inline planner {

inline constexpr uint32_t kNoChoice = ~0U;

// The objects that a search has asked for so far, and that are of any use. They are numbered as
// *stops* from 1, since stop 0 is where the agent starts.
class Candidates {
 public:
  struct Stop {
    Entity entity = Entity::kNone;
    KindId kind = KindId::kNone;
    Point position = {};
    // Its facts, as a number of `variants`.
    uint32_t variant = 0;
    // Whether a route can come back to it again and again, as to a depot.
    bool is_hub = false;
  };
  // A stop at which an operator may apply.
  struct Choice {
    uint32_t stop = 0;
    // As `UseLimit`.
    uint32_t limit = 0;
  };

  // The task must outlive the search.
  void Reset(RouteTask& task, size_t most_stops, Work& work);

  // Adds the nearest objects of the kind of that index, as many as there is room for. Those
  // beyond `reach` must be of no use to any route that is still of interest.
  void GatherAround(uint32_t stop, size_t kind, size_t count, double reach, Work& work);
  // Brings `distances` up to date. Returns whether it is done.
  bool Measure(Work& work);

  std::span<const Stop> stops() const { return stops_; }
  bool is_full() const { return stops_.size() >= most_stops_; }
  // `WordTable::kNone` if it is no candidate.
  uint32_t StopOf(Entity entity) const;
  // By the operator's index.
  std::span<const Choice> choices(size_t index) const { return choices_[index]; }
  // The straight ones to all the stops.
  const double* distances(uint32_t stop) const { return &distances_[stop * stops_.size()]; }
  // The bits of an object's facts, and then those that are promised.
  WordTable& variants() { return variants_; }
  // Encloses the values that an object's fact can come to have at any of them.
  Interval RangeOf(FactId fact) const;

  // How far from the start all objects of the kind are known. Infinite if all are.
  double radius(size_t kind) const { return radii_[kind]; }
  // Whether no other object could serve the operator.
  bool HasAllFor(const RouteOperator& op) const;

  // As `WayLength`.
  double Length(uint32_t from, uint32_t to, const RouteOperator& op, Work& work);

  size_t bytes() const { return distances_.size() * sizeof(double) + variants_.bytes(); }

 private:
  // Returns false if there is no room for it.
  bool Add(const Object& object, Work& work);

  RouteTask* task_ = nullptr;
  UseLimit use_limit_;
  size_t most_stops_ = 0;
  std::vector<Stop> stops_;
  std::vector<std::vector<Choice>> choices_;
  std::vector<double> radii_;
  WordTable seen_;
  WordTable variants_;
  std::vector<double> distances_;
  size_t measured_ = 0;  // Rows.
  WordTable ways_;
  std::vector<double> lengths_;  // By way.
  std::vector<Object> found_;
  std::vector<uint64_t> words_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ROUTES_CANDIDATES_H_
