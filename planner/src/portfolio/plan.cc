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

std::string ToString(std::span<const Step> steps, const Domain& domain) {
  std::string text;
  for (const Step& step : steps) {
    text += internal::Cat(text.empty() ? "" : ", ",
                          step.is_wait() ? internal::Cat("wait ", SecondsText(step.wait), " s")
                                         : domain.name(step.action));
    if (step.times != 1) text += internal::Cat(" x", step.times);
  }
  return text;
}

}  // namespace goap
