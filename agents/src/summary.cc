#include "goap/summary.h"

#include <algorithm>
#include <utility>

#include "agents/src/summary_changes.h"
#include "worldstate/src/text.h"

namespace goap {

using internal::Cat;

void internal::AddChanges(uint32_t member, const State& before, const State& after,
                          Summary& summary) {
  const Schema& schema = after.schema();
  std::vector<FactChange>& changes = summary.changes;
  const auto key = [](const FactChange& change) { return std::pair(change.member, change.fact); };
  for (uint32_t i = 0; i < schema.size(); ++i) {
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

double Summary::progress() const {
  return remaining == Time::zero() ? 1 : ToSeconds(elapsed) / ToSeconds(elapsed + remaining);
}

std::string Summary::ToString(const Domain& domain) const {
  std::string text;
  for (uint32_t i = 0; i < std::min(completed.size(), domain.action_count()); ++i) {
    const int64_t failures = i < failed.size() ? failed[i] : 0;
    if (completed[i] == 0 && failures == 0) continue;
    text += Cat(domain.name(ActionId{i}), " x", completed[i]);
    text += failures > 0 ? Cat(" (", failures, " failed)\n") : "\n";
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
