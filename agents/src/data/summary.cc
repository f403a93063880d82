#include "goap/summary.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "absl/numeric/int128.h"
#include "actions/internal/goal_name.h"
#include "base/internal/text.h"

namespace goap {

using internal::Cat;

namespace {

template <typename Number, typename Total>
Total GainOf(std::span<const FactChange> changes, FactId fact) {
  Total gain = 0;
  for (const FactChange& change : changes) {
    const Number* before = std::get_if<Number>(&change.before);
    const Number* after = std::get_if<Number>(&change.after);
    if (change.fact == fact && before != nullptr && after != nullptr)
      gain += Total(*after) - *before;
  }
  return gain;
}

}  // namespace

int64_t Summary::Gain(Whole fact) const {
  using Limits = std::numeric_limits<int64_t>;
  const auto gain = GainOf<int64_t, absl::int128>(changes, fact.id());
  return static_cast<int64_t>(std::clamp<absl::int128>(gain, Limits::min(), Limits::max()));
}

double Summary::Gain(Real fact) const {
  using Limits = std::numeric_limits<double>;
  return std::clamp(GainOf<double, double>(changes, fact.id()), Limits::lowest(), Limits::max());
}

BigNumber Summary::Gain(Big fact) const { return GainOf<BigNumber, BigNumber>(changes, fact.id()); }

double Summary::progress() const {
  return remaining == Time::zero() ? 1 : ToSeconds(elapsed) / ToSeconds(elapsed + remaining);
}

std::string Summary::ToString(const Domain& domain) const {
  std::string text;
  for (uint32_t i = 0; i < domain.action_count(); ++i) {
    const ActionId action{i};
    if (completed[action] == 0 && failed[action] == 0) continue;
    text += Cat(domain.name(action), " x", completed[action]);
    text += failed[action] > 0 ? Cat(" (", failed[action], " failed)\n") : "\n";
  }
  const Schema& schema = domain.schema();
  const bool several = !changes.empty() && changes.back().member > 0;
  for (const FactChange& change : changes) {
    text += domain.name(change.fact);
    if (several && !schema[change.fact].shared) text += Cat(" of member ", change.member);
    text += Cat(": ", schema.ToString(change.before), " -> ", schema.ToString(change.after), "\n");
  }
  for (const GoalId goal : reached) text += Cat(domain.name(goal), " was reached\n");
  if (forfeited > Time::zero())
    text += Cat(SecondsText(forfeited), " s were past the limit on time away\n");
  for (const std::string& problem : Problems(domain)) text += Cat(problem, "\n");
  return text;
}

std::vector<std::string> Summary::Problems(const Domain& domain) const {
  std::vector<std::string> lines;
  for (uint32_t i = 0; i < domain.timer_count(); ++i) {
    const TimerId timer{i};
    if (skipped[timer] == 0) continue;
    lines.push_back(Cat("the timer ", domain.name(timer), " was skipped x", skipped[timer],
                        ": its effects could not apply"));
  }
  for (const ActionId action : untimed) {
    lines.push_back(Cat(domain.name(action), " was left out: it has no duration to take offline"));
  }
  for (const GoalId goal : gave_up) {
    lines.push_back(
        Cat("the search for ", internal::QuotedGoal(domain, goal), " ran out of budget"));
  }
  for (const ActionId action : loop) {
    lines.push_back(Cat(domain.name(action), " is in a loop that takes no time"));
  }
  return lines;
}

}  // namespace goap
