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

class JobBoard;
class Library;
class Registry;

// The result of a procedural check: what the world says about an action right now.
struct Check {
  bool available = true;
  Target target = {};
  // Added to the action's cost in a plan, as `ExtraCost::cost` is.
  double extra_cost = 0;
  // So is this, for the way to the target, unless the plan counts its whole walk instead.
  double travel_cost = 0;
};

// What the game attaches to one action. Every part may be left out.
struct Binding {
  // Runs for each plan that could use the action, whenever a step of it starts, and on the way to
  // the target. While it keeps the action out of a plan or adds to its cost, it runs between steps.
  std::function<Check(const Context&)> check = {};
  // The agent first moves to within this distance of the check's target, in world units.
  std::optional<float> range = {};
  // Performs the step and decides when it ends. Without one, and offline, the step takes its
  // duration.
  BehaviorPtr behavior = {};
  // Changes the facts in place of the declared effects, which stay the planner's estimate. If it
  // returns false, the step fails and its changes of facts and its random draws are undone.
  std::function<bool(Context&)> outcome = {};
  // Performs the step offline, where the world must change as `behavior` would change it. There are
  // no frames then, so it waits by `Progress::RunningUntil`.
  BehaviorPtr offline_behavior = {};
};

// How long an action that keeps failing is left out of plans. Its first failure costs no wait.
struct BackOff {
  // The wait after the second failure in a row. It then doubles with each. It is also the least
  // wait of a goal whose search runs out of budget, which doubles without limit.
  Time first = std::chrono::seconds(1);
  Time max = std::chrono::seconds(60);
  // How fast failures are forgiven. A success forgives them all.
  Time half_life = std::chrono::seconds(120);
  // How long an action may wait without any of what it `expects` coming, if no timer brings that.
  Time expects = std::chrono::seconds(10);
};

namespace internal::inline agents {
class ObjectWorld;
}  // namespace internal::inline agents

struct AgentTypeOptions {
  // By the action's name.
  std::vector<std::pair<std::string, Binding>> actions = {};
  // Creates the behaviors that the domain's actions name, where `actions` gives none. It is not
  // kept. Without it or a library, such a name is an error.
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
  // How soon a check runs again: for a goal that it leaves without a plan, and during a walk.
  Time check_retry = std::chrono::seconds(1);
  BackOff back_off = {};
  // For every search. Its `Request::patience` is a twentieth of the budget.
  Mode mode = Mode::kBest;
  Budget budget = {};
  // Whether `Agent::completed` counts. It takes 8 bytes an action in every agent.
  bool count_steps = true;
  // Whether catching up jumps over runs in which nothing can change. The results are the same.
  bool jumps = true;

  // Senses, memories, moods and the like. They are called in this order.
  std::vector<FacultyPtr> faculties = {};

  // For tools that run a domain without its game: an action whose named behavior is not bound takes
  // its duration.
  bool skip_behaviors = false;
  // For tools that stand in for live play by catching up: the domain's `AwayRules` do not apply.
  bool skip_away_rules = false;
  // The board from which its agents take shares of jobs. It must outlive the type.
  JobBoard* jobs = nullptr;
  // `AddTargets` sets it.
  std::shared_ptr<const internal::ObjectWorld> objects = {};
};

namespace internal::inline agents {
struct AgentTypeData;
}  // namespace internal::inline agents

// What all agents of one kind have in common: a domain, and the game's code for it. Immutable, safe
// to share between threads and cheap to copy.
class AgentType {
 public:
  // Agents with nothing bound, whose actions take their durations and apply their effects. Steps of
  // an action that names a behavior fail, with `Reason::kNoBehavior`.
  explicit AgentType(const Domain& domain);

  // Fails on an unknown or repeated name, or an option that is out of range.
  static absl::StatusOr<AgentType> Create(const Domain& domain, AgentTypeOptions options = {});
  static absl::StatusOr<AgentType> Create(PreparedDomain prepared, AgentTypeOptions options = {});

  const Domain& domain() const;
  // A line for each action that is probably not set up as it was meant to be.
  std::vector<std::string> warnings() const;

 private:
  friend struct internal::AgentTypeData;

  explicit AgentType(std::shared_ptr<const internal::AgentTypeData> data);

  std::shared_ptr<const internal::AgentTypeData> data_;
};

}  // namespace goap

#endif  // GOAP_AGENT_TYPE_H_
