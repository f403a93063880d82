#ifndef GOAP_AGENT_TYPE_H_
#define GOAP_AGENT_TYPE_H_

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/behavior.h"
#include "goap/context.h"
#include "goap/domain.h"
#include "goap/faculty.h"
#include "goap/prepared.h"
#include "goap/request.h"

namespace goap {

class Library;
class Registry;

// The result of a procedural check: what the world says about an action right now.
struct Check {
  bool available = true;
  Target target = {};
  // Added to the action's cost in a plan, as `ExtraCost::cost` is.
  double extra_cost = 0;
};

// What the game attaches to one action. Every part may be left out. Offline, only `outcome` is
// used.
struct Binding {
  // Runs at most once for each plan that could use the action, and whenever a step of it starts.
  std::function<Check(const Context&)> check = {};
  // The agent first moves to within this distance of the check's target, in world units.
  std::optional<float> range = {};
  // Performs the step and decides when it ends. Without one, the step takes its duration.
  BehaviorPtr behavior = {};
  // Changes the facts in place of the declared effects, which stay the planner's estimate. If it
  // returns false, the step fails and its changes of facts and its random draws are undone.
  std::function<bool(Context&)> outcome = {};
};

// How long an action that keeps failing is left out of plans. Its first failure costs no wait.
struct BackOff {
  // The wait after the second failure in a row. It then doubles with each.
  Time first = std::chrono::seconds(1);
  Time max = std::chrono::seconds(60);
  // How fast failures are forgiven. A success forgives them all.
  Time half_life = std::chrono::seconds(120);
};

struct AgentTypeOptions {
  // By the action's name.
  std::vector<std::pair<std::string, Binding>> actions = {};
  // Creates the behaviors that the domain's actions name, where `actions` gives none. It is not
  // kept. Without it or a library, those names are ignored.
  const Registry* registry = nullptr;
  // The trees and machines that actions may name. They come before the registry's behaviors.
  const Library* library = nullptr;

  // The facts that the game owns. While online, no effect changes them, and after a step that
  // declares such an effect the agent waits for the next advance to see what really happened.
  std::vector<std::string> sensed = {};
  // Runs at the start of every advance, to set facts from the world. `Agent::Set` does as well.
  std::function<void(Context&)> sense = {};

  // What the agent runs; `ChooseGoal()`, if null. It starts again in the advance after it finishes.
  BehaviorPtr root = {};

  // World units a second.
  float speed = 1;
  // How soon a goal that has no plan while a check fails is tried again.
  Time check_retry = std::chrono::seconds(1);
  BackOff back_off = {};
  // For every search.
  Mode mode = Mode::kBest;
  Budget budget = {};
  // Whether `Agent::completed` counts. It takes 8 bytes an action in every agent.
  bool count_steps = true;
  // Whether catching up jumps over runs in which nothing can change. The results are the same.
  bool jumps = true;

  // Senses, memories, moods and the like. They are called in this order.
  std::vector<FacultyPtr> faculties = {};
};

namespace internal {
struct AgentTypeData;
}  // namespace internal

// What all agents of one kind have in common: a domain, and the game's code for it. Immutable, safe
// to share between threads and cheap to copy.
class AgentType {
 public:
  // Agents with nothing bound, whose actions take their durations and apply their effects.
  explicit AgentType(const Domain& domain);

  // Fails on an unknown or repeated name, or an option that is out of range.
  static absl::StatusOr<AgentType> Create(const Domain& domain, AgentTypeOptions options = {});
  static absl::StatusOr<AgentType> Create(PreparedDomain prepared, AgentTypeOptions options = {});

  const Domain& domain() const;

 private:
  friend struct internal::Access;

  explicit AgentType(std::shared_ptr<const internal::AgentTypeData> data);

  std::shared_ptr<const internal::AgentTypeData> data_;
};

}  // namespace goap

#endif  // GOAP_AGENT_TYPE_H_
