#include "goap/plan.h"

#include "worldstate/src/text.h"

namespace goap {

std::string Plan::ToString(const Domain& domain) const {
  std::string text;
  for (const Step& step : steps) {
    text += internal::Cat(text.empty() ? "" : ", ", domain.name(step.action));
    if (step.times != 1) text += internal::Cat(" x", step.times);
  }
  return text;
}

}  // namespace goap
