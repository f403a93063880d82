#ifndef GOAP_CROWD_H_
#define GOAP_CROWD_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "glm/vec3.hpp"
#include "goap/agent.h"
#include "goap/parallel_for.h"

namespace goap {

// A type's place in its crowd, in the order of adding.
enum class TypeId : uint32_t {};
// A group in a crowd. Like an `AgentId`, it carries a generation.
enum class GroupId : uint64_t { kNone = 0 };

// What one frame may do. A number must be at least 1.
struct FrameBudget {
  // Turns of agents. A group's turn counts as one.
  int64_t agents = kNoBudget;
  // The work of searches. With `kPacedBudget` it is an agent's for each 1,000 agents or part of
  // that, and searches of a few steps are free. With a number, decisions count too. Only a search
  // can be paused, so a turn that has used up its share still makes its other decisions, and a
  // frame can go over by that much.
  int64_t expansions = kPacedBudget;
};

// One level of detail.
struct Level {
  // How far from the nearest viewer it reaches, in world units. The last level has no end.
  float distance = std::numeric_limits<float>::infinity();
  // Its agents have a turn at most this often; with 0, in every frame.
  Time every = {};
  // Whether its agents run on durations and effects alone, as they do offline.
  bool offline = false;
};

inline constexpr size_t kMaxLevels = 16;

struct CrowdOptions {
  RuntimeOptions runtime = {};
  // The game's threads, which must outlive the crowd. Without it, all runs on the calling thread.
  ParallelFor* threads = nullptr;
  // Whether `World::SetPosition` and `SetFacing` may run on those threads too, for different
  // entities at once. No two agents may then move one entity.
  bool parallel_moves = false;

  FrameBudget budget = {};
  // How many searches may be paused at once. Hurried agents get as many more. Each has half a
  // megabyte, and one at a time may take all of its own budget.
  size_t paused_searches = 64;

  // Nearest first. Without any, there is one level with the defaults.
  std::vector<Level> levels = {};
  // An agent leaves a level only when it is this much of the level's distance beyond it.
  float hysteresis = 0.1F;
  // How often each agent's level is reviewed. With 0, in every frame.
  Time review_every = std::chrono::milliseconds(250);
  // Replaces the distance from the agent to the nearest viewer. NaN leaves its level as it is.
  std::function<float(AgentId, Entity)> distance = {};
};

struct FrameReport {
  // `kDone`; `kUnfinished` if agents are left `waiting`; `kLoop` or `kNoBody` if that is so of an
  // agent; or, when nothing has changed, `kInvalidTime` or `kRefused`.
  AdvanceStatus status = AdvanceStatus::kDone;
  int64_t turns = 0;
  // Those charged to the budget of expansions, if there is one.
  int64_t expansions = 0;
  // The agents and groups that are due, but have to wait for a later frame.
  int64_t waiting = 0;
};

// What the bulk calls take.
struct FactWrite {
  AgentId agent = AgentId::kNone;
  FactId fact = FactId::kNone;
  Value value = false;
};
// Sets a variable, or sends on a channel.
struct InputWrite {
  AgentId agent = AgentId::kNone;
  InputId input = InputId::kNone;
  Datum value = false;
};
struct CheckWrite {
  AgentId agent = AgentId::kNone;
  ActionId action = ActionId::kNone;
  Check check = {};
};

namespace internal::inline agents {
struct CrowdData;
}  // namespace internal::inline agents

// Holds any number of agents of any types, and updates as many each frame as its budget allows. The
// result is the same on any number of threads.
//
// Agents' callbacks, the mover and the world's const functions may run on any of the game's
// threads, for different agents at once. They read shared things as those were when their wave of
// turns began, and write to them by `Context::Write`. Everything else runs on the calling thread.
//
// Callbacks may call `Add`, `Remove`, `Hurry`, `Contains` and `Edit(context)`. The first three then
// take effect when the wave is over.
class Crowd {
 public:
  // Fails on an option that is out of range.
  static absl::StatusOr<Crowd> Create(CrowdOptions options = {});
  Crowd(Crowd&&) noexcept;
  Crowd& operator=(Crowd&&) noexcept;
  // Calls nothing of the game's.
  ~Crowd();

  // Who is in it

  // Saves know the type by that name. Fails if the name or the type has been added before.
  absl::StatusOr<TypeId> AddType(std::string_view name, AgentType type);

  // The agent's clock starts at the crowd's. Gives `kNone` if there is no such type. Callbacks that
  // add on several threads get their handles in no fixed order; to keep one, add from an `Apply`.
  AgentId Add(TypeId type, const AgentOptions& options = {});
  // Stops what the agent is running, and then removes it. Returns false if it is gone already.
  [[nodiscard]] bool Remove(AgentId agent);

  // A group's members share facts, variables and timers as a `Group`'s do, and take their turn
  // together, at the level of the nearest. Removing a group removes its members.
  GroupId AddGroup(TypeId type);
  AgentId Add(GroupId group, const AgentOptions& options = {});
  [[nodiscard]] bool Remove(GroupId group);

  bool Contains(AgentId agent) const;
  // How many agents there are, and which, in the order in which they take their turns.
  size_t size() const;
  std::vector<AgentId> agents() const;

  // Reaching an agent. Each gives null for one that is gone, and a pointer that must not be kept
  // past the next call that changes the crowd.

  // For reading. The agent's clock may be behind the crowd's, if nothing has been due since.
  const Agent* Find(AgentId agent) const;
  // For any call but `Advance` and `CatchUp`. The agent reacts in its next turn, which comes ahead
  // of routine ones. Null in a callback, which can reach only its own agent, by the second form.
  Agent* Edit(AgentId agent);
  Agent* Edit(Context& context);
  // Reaches agents by their entities. Not for callbacks.
  Courier& courier();

  // These cost a waiting agent no turn unless they change something. They return how many writes
  // were refused, as by `Agent`'s calls or because the agent is gone; the others all take effect.
  size_t Set(std::span<const FactWrite> writes);
  size_t Set(std::span<const InputWrite> writes);
  size_t Set(std::span<const CheckWrite> writes);

  // Puts the agent's next turn, and the search that it may need, ahead of all others, whatever its
  // level's period. Returns false if it is gone.
  [[nodiscard]] bool Hurry(AgentId agent);

  // Time

  // Plays one frame. An agent that has to wait loses no time: it gets all of it in its next turn.
  // Events reach the outbox by time, then by agent, then in the order in which they happened. An
  // unfinished catch-up is completed first.
  FrameReport Advance(Time elapsed);

  // As an agent's, for all of them. `summaries` has one for each type, without `changes`.
  AdvanceStatus CatchUp(Time away, std::vector<Summary>& summaries, int64_t budget = kNoBudget);

  Time time() const;
  // Returns false and changes nothing if a limit is below 1, or in a callback.
  [[nodiscard]] bool SetBudget(const FrameBudget& budget);

  // Levels of detail

  // Points that are not finite are left out. Without a viewer or a position, an agent is at level
  // 0.
  void SetViewers(std::span<const glm::vec3> viewers);
  // -1 if the agent is gone.
  int level(AgentId agent) const;

  // Saves

  // As an agent's. It replaces all agents, and handles are valid as they were at the save. The
  // types must have been added; agents of a type that is missing are left out, with a note.
  //
  // Agents then get their turns as they would have without the save, but for paused
  // searches, which begin again. Those that have nothing due look at what has changed in
  // the content when a frame has turns to spare.
  Record Save() const;
  absl::StatusOr<RestoreNotes> Restore(const Record& save);

  // Replaces a type while the game runs. Its agents go on as if they had been saved and restored.
  absl::StatusOr<RestoreNotes> Reload(TypeId id, AgentType type);

 private:
  explicit Crowd(std::unique_ptr<internal::CrowdData> data);

  std::unique_ptr<internal::CrowdData> data_;
};

// Runs the behavior that has the place of the agent's level, or else the last. When that changes,
// the old one is stopped and the new one started. Fails where it is null.
BehaviorPtr ByLevel(std::vector<BehaviorPtr> behaviors);

}  // namespace goap

#endif  // GOAP_CROWD_H_
