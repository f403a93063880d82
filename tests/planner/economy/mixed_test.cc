// Small economies of mixed kinds, against a search of every state.

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/internal/text.h"
#include "goap/planner.h"
#include "goap/random.h"
#include "gtest/gtest.h"
#include "tests/support/parse.h"
#include "tests/support/trials.h"
#include "worldstate/internal/packing.h"

namespace goap {
namespace {

using internal::Cat;

// Time passes in whole seconds here, by the action `tick`, so that the states can be counted. With
// `timed`, a timer does the ticking.
std::string MixedEconomy(uint64_t seed, bool timed) {
  Random random(seed);
  const auto number = [&](int low, int high) { return std::to_string(random.Between(low, high)); };
  std::string income = "1 + mills";
  std::string cap = "1000";
  std::string discount = "1";
  std::string actions;
  const auto offer = [&](std::string_view name, std::string_view needs, int low, int high,
                         std::string_view effects) {
    actions += Cat("  ", name, ": {cost: 0, needs: [", needs,
                   "], effects: ['gold -= ", number(low, high), "', ", effects, "]}\n");
  };
  const auto has = [&] { return random.Between(0, 2) == 0; };
  if (has()) {  // A gain that comes late, through another fact.
    income += " + if(saplings >= 3, 6, 0)";
    offer("plant", "saplings < 3", 3, 9, "saplings += 1");
  }
  if (has()) {  // A discount.
    discount = "(2 - coupon)";
    offer("haggle", "coupon == 0", 4, 20, "coupon = 1");
  }
  if (has()) {  // A cap that has to be raised.
    cap = Cat(number(30, 60), " + 500 * vault");
    offer("dig", "vault == 0", 10, 30, "vault = 1");
  }
  if (has()) {  // An unlock.
    income += " + 5 * forges";
    offer("study", "licence == 0", 5, 25, "licence = 1");
    offer("forge", "licence == 1, forges < 2", 10, 30, "forges += 1");
  }
  const bool has_worker = has();
  if (has_worker) {  // A worker, who earns gold or else gathers what doubles the income.
    income = Cat("(", income, " + 2 - 2 * quarrying) * (1 + temple)");
    actions += "  move: {cost: 0, effects: [quarrying = 1 - quarrying]}\n";
    actions += Cat("  raise: {cost: 0, needs: [stone >= ", number(2, 5),
                   "], effects: [temple += 1, stone = 0]}\n");
  }
  if (has()) {  // A milestone.
    income = Cat("(", income, ") * if(mills >= 3, 2, 1)");
  }
  if (has()) {  // A prestige.
    income = Cat("(", income, ") * (1 + 2 * stars)");
    actions += Cat("  prestige: {cost: 0, needs: [gold >= ", number(10, 25),
                   ", stars == 0], reset: {keep: []}, effects: [stars = 1]}\n");
  }
  actions += Cat("  mill: {cost: 0, effects: ['gold -= ", number(2, 6), " * (1 + mills) * ",
                 discount, "', mills += 1]}\n");
  const std::string tick = Cat("effects: ['gold = min(gold + ", income, ", ", cap, ")'",
                               has_worker ? ", stone += quarrying" : "", "]");
  return Cat(R"(
facts: {gold: 0, mills: {max: 4}, saplings: 0, coupon: 0, vault: 0, licence: 0, forges: 0,
        quarrying: 0, stone: {max: 5, clamp: true}, temple: {max: 1}, stars: 0}
actions:
)",
             actions,
             timed ? Cat("timers: {tick: {every: 1, ", tick, "}}") : Cat("  tick: {", tick, "}"),
             "\ngoals: {rich: {wants: [gold >= ", number(150, 500), "]",
             timed ? ", minimize: time}}" : "}}");
}

// Breadth first, by seconds. Of states that differ only in gold, the richest is the best.
double LeastSeconds(const Domain& domain) {
  const Whole gold = *domain.Find<Whole>("gold");
  const ActionId tick = *domain.FindAction("tick");
  std::map<std::vector<uint64_t>, int64_t> richest;
  const auto is_news = [&](State state) {
    const int64_t held = state.Get(gold);
    state.Set(gold, 0);
    const auto words = internal::Packing::Words(state);
    int64_t& most = richest.try_emplace({words.begin(), words.end()}, -1).first->second;
    return std::exchange(most, std::max(most, held)) < held;
  };
  std::vector<State> now = {domain.start()};
  for (double seconds = 0; !now.empty(); ++seconds) {
    std::vector<State> later;
    for (size_t i = 0; i < now.size(); ++i) {
      if (AllHold(domain.goal(GoalId{0}).wants, now[i])) return seconds;
      for (uint32_t action = 0; action < domain.action_count(); ++action) {
        State next = now[i];
        if (!domain.Apply(ActionId{action}, next)) continue;
        if (ActionId{action} == tick) {
          later.push_back(next);
        } else if (is_news(next)) {
          now.push_back(next);
        }
      }
    }
    std::erase_if(later, [&](const State& state) { return !is_news(state); });
    now = std::move(later);
  }
  return -1;
}

TEST(MixedEconomies, BestIsWithinAHundredthOfTheOptimum) {
  for (uint64_t seed = 1; seed <= Trials(10); ++seed) {
    const std::string text = MixedEconomy(seed, /*timed=*/true);
    const Domain domain = Parse(text);
    const double least = LeastSeconds(Parse(MixedEconomy(seed, /*timed=*/false)));
    Plan plan;
    // Most need only a small part of the default budget.
    for (const Budget budget :
         {Budget{.expansions = 30'000}, Budget{.expansions = 500'000}, Budget()}) {
      ASSERT_EQ(Planner(domain).Find(domain.start(), GoalId{0}, plan, {.budget = budget}),
                PlanStatus::kFound)
          << text;
      if (plan.cost <= 1.01 * least) break;
    }
    EXPECT_GE(plan.cost, least) << text;
    EXPECT_LE(plan.cost, 1.01 * least) << seed << text;
  }
}

}  // namespace
}  // namespace goap
