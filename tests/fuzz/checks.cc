#include "tests/fuzz/checks.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "formats/internal/characters.h"
#include "goap/explain.h"
#include "goap/save_file.h"

namespace goap::fuzz {

void Require(bool holds, std::string_view property, std::string_view detail) {
  if (holds) return;
  std::cerr << "Broken property: " << property << '\n' << detail << '\n';
  std::abort();
}

void Must(const absl::Status& status, std::string_view property) {
  Require(status.ok(), property, std::string(status.message()));
}

void RequireReadable(std::string_view message) {
  Require(!message.empty(), "a message says something");
  for (size_t at = 0; at < message.size();) {
    const char32_t c = internal::NextCharacter(message, at);
    Require(c != internal::kMalformed && !internal::IsControl(c), "a message is plain text",
            message);
  }
}

void RequirePlaces(const absl::Status& failure, std::string_view input) {
  const std::vector<std::string> lines = absl::StrSplit(failure.message(), '\n');
  for (const std::string& line : lines) {
    RequireReadable(line);
    if (lines.size() > 1 && line.ends_with("too many errors to go on")) continue;
    const std::vector<std::string> parts = absl::StrSplit(line, absl::MaxSplits(':', 3));
    const auto is_place = [&](const std::string& text) {
      size_t number = 0;
      return absl::SimpleAtoi(text, &number) && number >= 1 && number <= input.size() + 1;
    };
    Require(parts.size() == 4 && parts[0] == kInputName && is_place(parts[1]) && is_place(parts[2]),
            "an error has a place", line);
  }
}

Record ThroughJson(const Record& save) {
  return Must(ParseSave(Must(SaveToJson(save), "a save can be written")), "a save can be read");
}

namespace {

bool HasWait(std::span<const Step> steps) {
  return std::ranges::any_of(
      steps, [](const Step& step) { return step.is_wait() || HasWait(step.repeat); });
}

}  // namespace

void RequireValid(const Plan& plan, const Domain& domain, const State& start, GoalId goal) {
  constexpr int64_t kMostSteps = 500;
  if (plan.status != PlanStatus::kFound) return;
  const std::string text = plan.ToString(domain);
  if (HasWait(plan.steps)) {
    return Require(
        StartTimes(domain, start, domain.goal(goal), plan.steps).size() > plan.steps.size(),
        "each step of a plan with waits applies", text);
  }
  State state = start;
  double total = 0;
  int64_t steps = 0;
  for (StepCursor cursor(plan.steps); const Step* next = cursor.Next();) {
    const Step& step = *next;
    Require(step.times > 0, "a step is taken at least once", text);
    for (int64_t i = 0; i < step.times; ++i) {
      if (++steps > kMostSteps) return;
      const std::optional<double> cost = domain.Apply(step.action, state);
      Require(cost.has_value(), "each step of a plan applies", text);
      total += *cost;
    }
  }
  Require(AllHold(domain.goal(goal).wants, state, &start), "a plan reaches its goal", text);
  Require(total == plan.cost || std::abs(total - plan.cost) <= 1e-9 * total,
          "a plan costs what its steps do", Cat(text, ": ", total, " and ", plan.cost));
}

}  // namespace goap::fuzz
