#include "planner/src/preparation/prepared_goal_data.h"

#include <algorithm>
#include <utility>

namespace goap::internal::inline planner {

namespace {

// Whether a fact that matters changes by a timer, or is expected to.
bool HasTimers(const Domain& domain, const Relevance& relevance) {
  const auto matters = [&](const Effect& effect) {
    return relevance.interests[Index(effect.fact)] != 0;
  };
  const auto fires = [&](const Timer& timer) {
    return std::ranges::any_of(timer.effects, matters);
  };
  const auto expects = [&](ActionId id) {
    return std::ranges::any_of(domain.action(id).expects, matters);
  };
  return std::ranges::any_of(DomainData::Of(domain).timers.items, fires) ||
         std::ranges::any_of(relevance.actions, expects);
}

}  // namespace

PreparedGoalData::PreparedGoalData(std::shared_ptr<const Rules> all_rules, Goal definition,
                                   std::span<const FactId> cost_reads)
    : rules(std::move(all_rules)),
      goal(Completed(std::move(definition))),
      problem(*rules, goal, cost_reads, Counters::kHaveHeadroom),
      relevance(*rules, problem.task.goal(), cost_reads, Counters::kMayOverflow) {
  const Relevance& usual = problem.task.relevance();
  // Only a simulation takes long runs of big numbers.
  const bool has_big = std::ranges::any_of(
      usual.facts, [&](FactId fact) { return domain().schema()[fact].type() == Type::kBig; });
  needs_playing = usual.has_flows || usual.has_draws || has_big || goal.maximize ||
                  (goal.minimize == Minimize::kTime && HasTimers(domain(), usual));
  simulated = needs_playing || goal.minimize == Minimize::kTime;
  if (simulated || EconomyTask::HasRuns(domain(), usual.actions, goal.wants)) {
    economy.emplace(*rules, goal, relevance);
  }
}

}  // namespace goap::internal::inline planner
