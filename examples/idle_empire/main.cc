// Plans the quickest way through an idle game, from nothing to 1e100 gold: mine, smelt and sell,
// walking between the three, and buy upgrades whose prices grow. Then plays the plan one action at
// a time.

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "goap/domain_builder.h"
#include "goap/planner.h"

namespace {

absl::StatusOr<goap::Domain> BuildEmpire() {
  goap::DomainBuilder builder;
  const goap::Choice at = builder.AddChoice("at", {.one_of = {"mine", "forge", "market"}});
  const goap::Whole ore = builder.AddWhole("ore");
  const goap::Whole bars = builder.AddWhole("bars");
  const goap::Whole drills = builder.AddWhole("drills", {.start = 1, .max = 8});
  const goap::Whole adverts = builder.AddWhole("adverts");
  const goap::Real gold = builder.AddReal("gold");
  const auto bar_value = builder.AddDerived<double>("bar_value", 5 * goap::Pow(1.07, adverts));
  const auto drill_price = builder.AddDerived<double>("drill_price", 24 * goap::Pow(2.5, drills));
  const auto advert_price = builder.AddDerived<double>("advert_price", 5 * bar_value);

  for (const char* place : {"mine", "forge", "market"}) {
    builder.AddAction(std::string("go_") + place,
                      {.duration = 5, .needs = {at != place}, .effects = {at.Set(place)}});
  }
  builder.AddAction("dig", {.duration = 1, .needs = {at == "mine"}, .effects = {ore.Add(drills)}});
  builder.AddAction("smelt", {.duration = 1,
                              .needs = {at == "forge", ore >= 2},
                              .effects = {ore.Subtract(2), bars.Add(1)}});
  builder.AddAction("sell", {.duration = 1,
                             .needs = {at == "market", bars >= 1},
                             .effects = {bars.Subtract(1), gold.Add(bar_value)}});
  builder.AddAction("buy_drill", {.needs = {at == "market", gold >= drill_price},
                                  .effects = {gold.Subtract(drill_price), drills.Add(1)}});
  builder.AddAction("advertise", {.needs = {at == "market", gold >= advert_price},
                                  .effects = {gold.Subtract(advert_price), adverts.Add(1)}});
  builder.AddGoal("empire", {.wants = {gold >= 1e100}, .minimize = goap::Minimize::kTime});
  return builder.Build();
}

// Returns whether every single action applies, and the goal then holds.
bool Play(const goap::Domain& domain, const goap::Plan& plan, goap::GoalId goal) {
  goap::State state = domain.start();
  std::vector<int64_t> counts(domain.action_count());
  for (goap::StepCursor cursor(plan.steps); const goap::Step* step = cursor.Next();) {
    for (int64_t i = 0; i < step->times; ++i) {
      if (!domain.Apply(step->action, state)) return false;
    }
    counts[goap::Index(step->action)] += step->times;
  }
  for (uint32_t i = 0; i < counts.size(); ++i) {
    std::cout << "  " << domain.name(goap::ActionId{i}) << " x" << counts[i] << "\n";
  }
  std::cout << "It ends with " << state.Get(*domain.Find<goap::Real>("gold")) << " gold.\n";
  return goap::AllHold(domain.goal(goal).wants, state);
}

}  // namespace

int main() {
  const absl::StatusOr<goap::Domain> domain = BuildEmpire();
  if (!domain.ok()) {
    std::cerr << domain.status().message() << "\n";
    return 1;
  }
  const goap::GoalId empire = *domain->FindGoal("empire");
  goap::Planner planner(*domain);
  goap::Plan plan;
  if (planner.Find(domain->start(), empire, plan) != goap::PlanStatus::kFound) {
    std::cerr << "No plan was found.\n";
    return 1;
  }

  goap::Plan opening = plan;
  opening.steps.resize(std::min<size_t>(plan.steps.size(), 10));
  std::cout << "The plan has " << plan.steps.size() << " steps and takes " << plan.cost << " s.\n"
            << "It opens with " << opening.ToString(*domain) << ".\nIn all:\n";
  return Play(*domain, plan, empire) ? 0 : 1;
}
