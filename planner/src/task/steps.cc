#include "planner/src/task/steps.h"

#include <algorithm>
#include <utility>

namespace goap::internal::inline planner {

void AppendPasses(std::span<const Step> body, int64_t passes, std::vector<Step>& steps) {
  constexpr int64_t kMost = std::numeric_limits<int64_t>::max();
  if (body.size() == 1 && body[0].times <= kMost / passes) {
    Step longer = body[0];
    longer.times *= passes;
    return Append(longer, steps);
  }
  while (passes < kMost && steps.size() >= body.size() &&
         std::ranges::equal(std::span(steps).last(body.size()), body)) {
    steps.resize(steps.size() - body.size());
    ++passes;
  }
  Append(Step::Loop({body.begin(), body.end()}, passes), steps);
}

Length LengthOf(std::span<const Step> steps) {
  Length length;
  for (const Step& step : steps) {
    const auto times = static_cast<double>(step.times);
    const Length pass = step.is_loop() ? LengthOf(step.repeat) : Length{1, 1};
    length.steps += step.is_loop() ? times * pass.steps : 1;
    length.singles += times * pass.singles;
  }
  // Where a pass ends as the next begins, they join.
  for (const Step& step : steps) {
    if (step.repeat.size() > 1 && !step.repeat.front().is_loop() &&
        step.repeat.front().action == step.repeat.back().action)
      length.steps -= static_cast<double>(step.times - 1);
  }
  return length;
}

void JoinPasses(std::vector<Step>& steps) {
  if (std::ranges::none_of(steps, &Step::is_loop)) return;
  std::vector<Step> joined;
  for (std::span<const Step> rest = steps; !rest.empty();) {
    Step step = rest.front();
    rest = rest.subspan(1);
    const size_t length = step.repeat.size();
    while (step.is_loop() && step.times < std::numeric_limits<int64_t>::max() &&
           length <= rest.size() && std::ranges::equal(rest.first(length), step.repeat)) {
      ++step.times;
      rest = rest.subspan(length);
    }
    Append(step, joined);
  }
  steps = std::move(joined);
}

void UnrollUpTo(int64_t longest, std::vector<Step>& steps) {
  const auto loops = std::ranges::count_if(steps, &Step::is_loop);
  // Each end of a loop may join its neighbor too.
  if (loops == 0 ||
      LengthOf(steps).steps > static_cast<double>(longest) + 2 * static_cast<double>(loops))
    return;
  std::vector<Step> plain;
  for (StepCursor cursor(steps); const Step* step = cursor.Next();) Append(*step, plain);
  if (std::ssize(plain) <= longest) steps = std::move(plain);
}

}  // namespace goap::internal::inline planner
