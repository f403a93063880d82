#ifndef GOAP_PLAN_H_
#define GOAP_PLAN_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "goap/domain.h"
#include "goap/entity.h"
#include "goap/game_time.h"

namespace goap {

enum class PlanStatus : uint8_t {
  kFound,         // The steps reach the goal. There are none if it holds already.
  kUnreachable,   // It is proven that there is no plan.
  kLimitReached,  // The budget ran out first.
  kSearching,     // The search is paused. Any steps are the best plan so far.
};

// For messages, such as "there is no plan".
std::string_view Describe(PlanStatus status);

// A *run* of exactly `times` single applications of one action, or else a wait or a loop. For those
// `action` is a stand-in, which `Domain::action` and `Domain::Apply` refuse by ending the program.
// Only plans in which time matters have waits, and only very long ones have loops.
struct Step {
  static Step Wait(Time wait, bool deliberate = false) {
    return {.action = ActionId::kWait, .wait = wait, .deliberate = deliberate};
  }
  static Step Loop(std::vector<Step> repeat, int64_t times) {
    return {.action = ActionId::kLoop, .times = times, .repeat = std::move(repeat)};
  }

  bool is_action() const { return action < ActionId::kLoop; }
  bool is_wait() const { return action == ActionId::kWait; }
  bool is_loop() const { return action == ActionId::kLoop; }

  ActionId action = ActionId::kNone;
  int64_t times = 1;
  Time wait = {};
  // Whether the wait pays in itself. Any other lasts just until the next step can start, or the
  // goal is met, and an agent that is ahead or behind adjusts it.
  bool deliberate = false;
  // What a loop goes through, `times` times.
  std::vector<Step> repeat = {};
  // The object at which the action is done, if it is done at one.
  Entity target = Entity::kNone;

  friend bool operator==(const Step&, const Step&) = default;
};

// Goes through the runs and waits of some steps in order, and so through each loop again and again.
//
//   for (goap::StepCursor cursor(plan.steps); const goap::Step* step = cursor.Next();) ...
class StepCursor {
 public:
  // The steps must outlive it.
  explicit StepCursor(std::span<const Step> steps) : levels_{{steps, 0, 1}} {}

  // Null after the last.
  const Step* Next();

 private:
  struct Level {
    std::span<const Step> steps;
    size_t next;
    int64_t passes;
  };

  std::vector<Level> levels_;
};

// Gives an object's name, for messages.
using NameOfObject = std::function<std::string(Entity)>;

// Such as "draw, attack x3, wait 2.5 s, (dig x20, sell) x5000, fell at #7".
std::string ToString(std::span<const Step> steps, const Domain& domain,
                     const NameOfObject& name = {});

// The result of a search. Pass the same one again, and its storage is reused.
struct Plan {
  PlanStatus status = PlanStatus::kUnreachable;
  // Neighbors differ in their actions or targets, unless their sum would overflow `times`.
  std::vector<Step> steps = {};
  // With the request's extra costs, its walks, and the seconds of its waits.
  double cost = 0;
  // Whether it is proven that no plan is cheaper.
  bool optimal = false;
  // The work that the search has done, in the unit of `Budget::expansions`.
  int64_t expanded = 0;
  // It is proven that no plan costs less. That is `cost` if the plan is optimal, and infinite if
  // there is none.
  double lower_bound = 0;

  std::string ToString(const Domain& domain) const { return goap::ToString(steps, domain); }

  friend bool operator==(const Plan&, const Plan&) = default;
};

}  // namespace goap

#endif  // GOAP_PLAN_H_
