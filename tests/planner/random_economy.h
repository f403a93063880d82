#ifndef GOAP_TESTS_PLANNER_RANDOM_ECONOMY_H_
#define GOAP_TESTS_PLANNER_RANDOM_ECONOMY_H_

#include <array>
#include <random>
#include <string>

#include "goap/domain_builder.h"

namespace goap {

// A domain of clamps, caps, reals, thresholds and costs that change in the middle of a run.
inline Domain RandomEconomy(std::mt19937& random) {
  const auto pick = [&](int count) { return static_cast<int>(random() % count); };
  DomainBuilder builder;
  const std::array<Whole, 4> wholes = {
      builder.AddWhole("a", {.max = 20'000}),
      builder.AddWhole("b", {.start = pick(50), .min = -100, .max = 900 + pick(3000)}),
      builder.AddWhole("c", {.start = pick(9), .max = 300 + pick(900), .clamp = true}),
      builder.AddWhole("d", {.start = 1, .max = 5000})};
  const Real real = builder.AddReal("r", {.max = 3000, .clamp = pick(2) == 0});
  const Flag flag = builder.AddFlag("f");
  const auto number = [&]() -> Expr { return pick(5) == 0 ? Expr(real) : wholes[pick(4)]; };
  const auto condition = [&](int size) {
    const Expr x = number();
    const Expr y = number();
    const int n = pick(size);
    return std::array<Expr, 9>{x >= n,        x >= n,         x > n,         x < 5 * n, x + y >= n,
                               x * y > 9 * n, x >= n || flag, x % 500 < 400, x == n}[pick(9)];
  };
  for (int i = 0; i < 6; ++i) {
    Action action = {.cost = pick(4) == 0 ? 1 + Floor(number() / 400) : Expr(1 + pick(3))};
    if (pick(2) == 0) action.needs.push_back(condition(100));
    for (const Whole fact : wholes) {
      const int kind = pick(14);
      if (kind < 3) action.effects.push_back(fact.Add(1 + pick(7)));
      if (kind == 3) action.effects.push_back(fact.Subtract(1 + pick(4)));
      if (kind == 4) action.effects.push_back(fact.Add(wholes[pick(4)]));
      if (kind == 5 && pick(3) == 0) action.effects.push_back(fact.Set(pick(3)));
    }
    if (pick(3) == 0) action.effects.push_back(real.Add(0.1 * (pick(30) - 5)));
    if (pick(6) == 0) action.effects.push_back(flag.Set(pick(2) == 0));
    builder.AddAction("do" + std::to_string(i), action);
  }
  builder.AddGoal("goal", {.wants = {condition(900), condition(900)}});
  return *builder.Build();
}

}  // namespace goap

#endif  // GOAP_TESTS_PLANNER_RANDOM_ECONOMY_H_
