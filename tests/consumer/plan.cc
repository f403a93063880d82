// A game that wants only the planner.

#include <iostream>

#include "goap/domain_builder.h"
#include "goap/planner.h"

int main() {
  goap::DomainBuilder builder;
  const goap::Whole enemies = builder.AddWhole("enemies", {.start = 3});
  builder.AddAction("attack", {.cost = 2, .effects = {enemies.Add(-1)}});
  const goap::GoalId clear = builder.AddGoal("clear", {.wants = {enemies == 0}});
  const absl::StatusOr<goap::Domain> domain = builder.Build();
  if (!domain.ok()) return 1;

  goap::Plan plan;
  goap::Planner(*domain).Find(domain->start(), clear, plan);
  std::cout << plan.ToString(*domain) << "\n";
  return plan.cost == 6 ? 0 : 1;
}
