// The input is read as an expression and as an effect, over the game's facts and variables.

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "goap/parse.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/game.h"
#include "tests/fuzz/targets.h"

namespace goap::fuzz {
namespace {

// The start, and every number at either end of its range.
std::vector<State> ExtremeStates(const Domain& domain) {
  std::vector<State> states(3, domain.start());
  for (uint32_t i = 0; i < domain.schema().fact_count(); ++i) {
    states[1].Set(FactId{i}, domain.schema()[FactId{i}].min);
    states[2].Set(FactId{i}, domain.schema()[FactId{i}].max);
  }
  return states;
}

void RequireColumn(const absl::Status& failure, std::string_view input) {
  const std::string message(failure.message());
  RequireReadable(message);
  size_t column = 0;
  Require(absl::SimpleAtoi(absl::StripPrefix(message.substr(0, message.find(':')), "column "),
                           &column) &&
              column >= 1 && column <= input.size() + 1,
          "an error has a column", message);
}

void RequireSameValues(const Expr& expr, const Expr& again, std::string_view text) {
  static const std::vector<State> states = ExtremeStates(Game::domain());
  Require(expr.type() == again.type(), "printing keeps the type", text);
  for (const State& state : states) {
    const std::optional<Value> value = expr.Evaluate(state, &states[0]);
    Require(value == again.Evaluate(state, &states[0]), "printing keeps the value", text);
    if (!value) continue;
    Require(TypeOf(*value) == expr.type(), "a value has its expression's type", text);
    const double* real = std::get_if<double>(&*value);
    Require(real == nullptr || std::isfinite(*real), "a real is finite", text);
  }
}

Expr ValueOf(const Expr& expr) { return expr; }
Expr ValueOf(const Effect& effect) { return effect.value; }

template <typename Parsed>
void ReadAndPrint(absl::StatusOr<Parsed> (*parse)(std::string_view, const Schema&),
                  std::string_view input) {
  const Schema& schema = Game::domain().schema();
  const absl::StatusOr<Parsed> first = parse(input, schema);
  if (!first.ok()) return RequireColumn(first.status(), input);
  const std::string text = first->ToString(schema);
  const absl::StatusOr<Parsed> again = parse(text, schema);
  // Printing adds brackets for the eye, which can take it past the limit.
  if (absl::StrContains(again.status().message(), "levels of nesting")) return;
  Require(Must(again, Cat("this reads back: ", text)).ToString(schema) == text,
          "what is printed and read prints the same", text);
  RequireSameValues(ValueOf(*first), ValueOf(*again), text);
}

void RunExpression(std::string_view input) {
  ReadAndPrint(ParseExpr, input);
  ReadAndPrint(ParseEffect, input);
}

std::vector<std::string> ExpressionSeeds() {
  const Domain& domain = Game::domain();
  std::vector<std::string> seeds = {
      "!alert && (at = camp || -debt % 3 != 1_000)",
      "max(floor(health), ceil(sqrt(abs(debt))), 1e3) / 2 * rank",
      "fuzzy_or(logistic(wood, 4, -0.5), fuzzy_not(trapezoid(health, 0, 0.2, 0.4, 1)), omen)",
      "not alert", "health *= degree(mood == fear)"};
  const auto add = [&](const auto& parts) {
    for (const auto& part : parts) seeds.push_back(part.ToString(domain.schema()));
  };
  for (uint32_t i = 0; i < domain.action_count(); ++i) {
    add(domain.action(ActionId{i}).needs);
    add(domain.action(ActionId{i}).effects);
  }
  for (uint32_t i = 0; i < domain.goal_count(); ++i) add(domain.goal(GoalId{i}).wants);
  return seeds;
}

}  // namespace

FuzzTarget ExpressionTarget() {
  return {.name = "expression",
          .run = RunExpression,
          .seeds = ExpressionSeeds,
          .words =
              "and or not true false <= >= == != += -= *= min( max( old( rising( falling( "
              "triangle( fuzzy_and( -( (((((((( )))))))) suspicion enemy tactic bold none",
          .max_bytes = 400};
}

}  // namespace goap::fuzz
