#include "goap/summary.h"

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

#include "absl/numeric/int128.h"
#include "agents/src/summary_changes.h"
#include "worldstate/src/text.h"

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

void internal::AddChanges(uint32_t member, const State& before, const State& after,
                          Summary& summary) {
  const Schema& schema = after.schema();
  std::vector<FactChange>& changes = summary.changes;
  const auto key = [](const FactChange& change) { return std::pair(change.member, change.fact); };
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    const FactId fact{i};
    const FactChange change = {member, fact, before.Get(fact), after.Get(fact)};
    if (change.before == change.after || (member > 0 && schema[fact].shared)) continue;
    const auto place = std::ranges::lower_bound(changes, key(change), {}, key);
    if (place == changes.end() || key(*place) != key(change)) {
      changes.insert(place, change);
    } else if (place->before == change.after) {
      changes.erase(place);
    } else {
      place->after = change.after;
    }
  }
}

int64_t Summary::Gain(Whole fact) const {
  using Limits = std::numeric_limits<int64_t>;
  const auto gain = GainOf<int64_t, absl::int128>(changes, fact.id());
  return static_cast<int64_t>(std::clamp<absl::int128>(gain, Limits::min(), Limits::max()));
}

double Summary::Gain(Real fact) const {
  using Limits = std::numeric_limits<double>;
  return std::clamp(GainOf<double, double>(changes, fact.id()), Limits::lowest(), Limits::max());
}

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
  for (const ActionId action : loop) {
    text += Cat(domain.name(action), " is in a loop that takes no time\n");
  }
  return text;
}

}  // namespace goap
