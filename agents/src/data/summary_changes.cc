#include "agents/src/data/summary_changes.h"

#include <cstddef>
#include <utility>
#include <vector>

#include "agents/src/data/lists.h"

namespace goap::internal::inline agents {

void FitCounts(const Domain& domain, Summary& summary) {
  CountsData::Of(summary.completed).resize(domain.action_count());
  CountsData::Of(summary.failed).resize(domain.action_count());
  CountsData::Of(summary.skipped).resize(domain.timer_count());
}

void AddChanges(uint32_t member, const State& before, const State& after, Summary& summary) {
  const Schema& schema = after.schema();
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    const FactId fact{i};
    const FactChange change = {member, fact, before.Get(fact), after.Get(fact)};
    if (!schema[fact].is_agents()) continue;
    if (change.before == change.after || (member > 0 && schema[fact].shared)) continue;
    AddChange(change, summary);
  }
}

void AddChange(const FactChange& change, Summary& summary) {
  std::vector<FactChange>& changes = summary.changes;
  const auto key = [](const FactChange& each) { return std::pair(each.member, each.fact); };
  const auto place = std::ranges::lower_bound(changes, key(change), {}, key);
  if (place == changes.end() || key(*place) != key(change)) {
    changes.insert(place, change);
  } else if (place->before == change.after) {
    changes.erase(place);
  } else {
    place->after = change.after;
  }
}

void AddCounts(const Summary& part, Summary& sum) {
  const auto add = [](const std::vector<int64_t>& more, std::vector<int64_t>& counts) {
    for (size_t i = 0; i < more.size(); ++i) AddToCount(counts[i], more[i]);
  };
  add(CountsData::Of(part.completed), CountsData::Of(sum.completed));
  add(CountsData::Of(part.failed), CountsData::Of(sum.failed));
  add(CountsData::Of(part.skipped), CountsData::Of(sum.skipped));
  for (const ActionId action : part.loop) AddSorted(sum.loop, action);
  for (const ActionId action : part.untimed) AddSorted(sum.untimed, action);
  for (const GoalId goal : part.gave_up) AddSorted(sum.gave_up, goal);
  for (const GoalId goal : part.reached) AddSorted(sum.reached, goal);
  sum.work += part.work;
}

}  // namespace goap::internal::inline agents
