#include <chrono>
#include <iostream>

#include "goap/all.h"

int main() {
  goap::DomainBuilder builder;
  const goap::Whole wood = builder.AddWhole("wood");
  const goap::Whole gold = builder.AddWhole("gold");
  builder.AddAction("chop", {.duration = 4, .effects = {wood.Add(1)}});
  builder.AddAction(
      "sell", {.duration = 5, .needs = {wood >= 10}, .effects = {wood.Subtract(10), gold.Add(25)}});
  const goap::GoalId earn = builder.AddGoal("earn", {.wants = {gold >= Old(gold) + 25}});
  const absl::StatusOr<goap::Domain> domain = builder.Build();
  if (!domain.ok()) {
    std::cerr << domain.status().message() << "\n";
    return 1;
  }

  // Ask for the cheapest plan...
  goap::Plan plan;
  goap::Planner(*domain).Find(domain->start(), earn, plan);
  std::cout << plan.ToString(*domain) << "\n";  // chop x10, sell

  // ...or let an agent plan and act, frame by frame...
  goap::Runtime runtime;
  goap::Agent woodcutter(goap::AgentType(*domain), runtime);
  for (int frame = 0; frame < 2250; ++frame) woodcutter.Advance(std::chrono::milliseconds(20));

  // ...and catch up on a night away, with exactly the result of playing it.
  goap::Summary away;
  woodcutter.CatchUp(std::chrono::hours(8), away);
  std::cout << away.ToString(*domain);  // chop x6400, sell x640, gold: 25 -> 16025
}
