#include "goap/plan.h"

#include "base/internal/text.h"

namespace goap {

std::string_view Describe(PlanStatus status) {
  switch (status) {
    case PlanStatus::kFound:
      return "a plan was found";
    case PlanStatus::kUnreachable:
      return "there is no plan";
    case PlanStatus::kLimitReached:
      return "the budget ran out";
    case PlanStatus::kSearching:
      return "the search is paused";
  }
  return "";
}

const Step* StepCursor::Next() {
  while (!levels_.empty()) {
    Level& level = levels_.back();
    if (level.next == level.steps.size()) {
      level.next = 0;
      if (--level.passes == 0 || level.steps.empty()) levels_.pop_back();
      continue;
    }
    const Step& step = level.steps[level.next++];
    if (!step.is_loop()) return &step;
    if (step.times > 0) levels_.push_back({step.repeat, 0, step.times});
  }
  return nullptr;
}

std::string ToString(std::span<const Step> steps, const Domain& domain, const NameOfObject& name) {
  std::string text;
  for (const Step& step : steps) {
    if (!text.empty()) text += ", ";
    text += step.is_wait()   ? internal::Cat("wait ", SecondsText(step.wait), " s")
            : step.is_loop() ? internal::Cat("(", ToString(step.repeat, domain, name), ")")
                             : domain.name(step.action);
    if (step.target != Entity::kNone) {
      text += name ? " at " + name(step.target)
                   : internal::Cat(" at #", static_cast<uint64_t>(step.target));
    }
    if (step.times != 1) text += internal::Cat(" x", step.times);
  }
  return text;
}

}  // namespace goap
