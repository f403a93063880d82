#include "actions/src/checker.h"

#include <set>
#include <string>

#include "base/internal/text.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline actions {
namespace {

// Game time is a signed 64-bit count of microseconds.
constexpr double kLongestSeconds = 9e12;

// What an expression may read besides the present facts.
enum class Extra : uint8_t { kNothing, kOlds, kInputs };

class Checker {
 public:
  Checker(const Schema& schema, std::string_view owner, std::vector<BuildError>& errors)
      : schema_(schema), owner_(owner), errors_(errors) {}

  void Conditions(std::string_view field, std::span<const Expr> conditions,
                  Extra extra = Extra::kNothing) {
    for (size_t i = 0; i < conditions.size(); ++i) {
      const Expr& condition = conditions[i];
      if (Sound(field, i, condition.Check(schema_), condition, extra) &&
          condition.type() != Type::kFlag) {
        Report(field, i, Cat("expected a condition, not ", Describe(condition.type())));
      }
    }
  }

  // Returns its value, if it is sound and reads no fact.
  std::optional<double> Number(std::string_view field, const Expr& number,
                               Extra extra = Extra::kNothing, size_t entry = 0) {
    if (!Sound(field, entry, number.Check(schema_), number, extra)) return std::nullopt;
    if (!IsNumber(number.type())) {
      Report(field, entry, Cat("expected a number, not ", Describe(number.type())));
      return std::nullopt;
    }
    if (!number.Reads().empty() || !number.InputReads().empty()) return std::nullopt;
    const Scalar value = Evaluate(Postfix::Nodes(number), nullptr, nullptr, nullptr);
    if (value.has_value()) return value.real();
    Report(field, entry, Cat(number.ToString(schema_), " has no finite value"));
    return std::nullopt;
  }

  void Effects(std::string_view field, std::span<const Effect> effects) {
    for (size_t i = 0; i < effects.size(); ++i) {
      const Effect& effect = effects[i];
      if (Sound(field, i, effect.Check(schema_), effect.value, Extra::kNothing) &&
          !changed_.insert(effect.fact).second) {
        Report(field, i,
               Cat("two effects change ", Quoted(schema_[effect.fact].name), "; merge them"));
      }
    }
  }

  // The message names the place after the cause and before the cure, which follows a semicolon.
  void Report(std::string_view field, size_t entry, std::string message) {
    const std::string owner = owner_.empty() ? "the goal" : Quoted(owner_);
    message.insert(std::min(message.find(';'), message.size()),
                   Cat(" in the ", field, " of ", owner));
    errors_.push_back({field, entry, std::move(message)});
  }

 private:
  bool Sound(std::string_view field, size_t entry, absl::Status status, const Expr& expr,
             Extra extra) {
    if (extra != Extra::kOlds && !expr.OldReads().empty()) {
      status.Update(Invalid("old() has no meaning; use it only in a goal's wants or keep_while"));
    }
    if (status.ok() && extra != Extra::kInputs && !expr.InputReads().empty()) {
      status = Invalid("cannot read the variable ", Quoted(schema_[expr.InputReads().front()].name),
                       "; make it a fact, or read it in a goal's priority or when");
    }
    if (!status.ok()) Report(field, entry, std::string(status.message()));
    return status.ok();
  }

  const Schema& schema_;
  std::string_view owner_;
  std::vector<BuildError>& errors_;
  std::set<FactId> changed_;
};

}  // namespace

void Check(const Schema& schema, std::string_view name, const Action& action,
           std::vector<BuildError>& errors) {
  Checker checker(schema, name, errors);
  if (checker.Number("cost", action.cost).value_or(0) < 0) {
    checker.Report("cost", 0, "a negative number; a cost is at least 0");
  }
  const double duration = checker.Number("duration", action.duration).value_or(0);
  if (duration < 0) checker.Report("duration", 0, "a negative number; a duration is at least 0");
  if (duration > kLongestSeconds) {
    checker.Report("duration", 0, "too long a time; the limit is 9e12 seconds");
  }
  checker.Conditions("needs", action.needs);
  checker.Conditions("keep_while", action.keep_while);
  checker.Effects("effects", action.effects);
  checker.Effects("expects", action.expects);
}

void Check(const Schema& schema, std::string_view name, const Goal& goal,
           std::vector<BuildError>& errors) {
  Checker checker(schema, name, errors);
  checker.Conditions("when", goal.when, Extra::kInputs);
  checker.Conditions("keep_while", goal.keep_while, Extra::kOlds);
  checker.Conditions("wants", goal.wants, Extra::kOlds);
  checker.Number("priority", goal.priority, Extra::kInputs);
}

void Check(const Schema& schema, std::string_view name, const Timer& timer,
           std::vector<BuildError>& errors) {
  Checker checker(schema, name, errors);
  if (!(timer.every >= 0.5e-6 && timer.every <= kLongestSeconds)) {
    errors.push_back({"every", 0,
                      Cat("the period of ", Quoted(name),
                          " must be positive: from a microsecond to 9e12 seconds")});
  }
  checker.Conditions("when", timer.when);
  checker.Effects("effects", timer.effects);
}

void Check(const Schema& schema, std::string_view name, const Mood& mood,
           std::vector<BuildError>& errors) {
  Checker checker(schema, name, errors);
  if (!(mood.half_life >= 1e-3 && mood.half_life <= 1e9)) {
    checker.Report("half_life", 0, "a time out of range; it is from 0.001 to 1e9 seconds");
  }
  if (!(mood.threshold > 0 && mood.threshold < 1)) {
    checker.Report("threshold", 0, "a level out of range; it is above 0 and below 1");
  }
  if (!(mood.speed >= 0 && mood.speed <= 1000)) {
    checker.Report("speed", 0, "a factor out of range; it is from 0 to 1000");
  }
  for (size_t i = 0; i < mood.raised_by.size(); ++i) {
    checker.Number("by", mood.raised_by[i].by, Extra::kInputs, i);
  }
}

absl::Status ToStatus(std::span<const BuildError> errors) {
  if (errors.empty()) return absl::OkStatus();
  std::string lines;
  for (const BuildError& error : errors) lines += Cat(lines.empty() ? "" : "\n", error.message);
  return Invalid(lines);
}

}  // namespace goap::internal::inline actions
