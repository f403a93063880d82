#include "actions/src/checker.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <string>

#include "actions/internal/domain_data.h"
#include "base/internal/text.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline actions {
namespace {

// Game time is a signed 64-bit count of microseconds.
constexpr double kLongestSeconds = 9e12;

// What an expression may read besides the present facts.
enum class Extra : uint8_t { kNothing, kOlds, kInputs, kDraws, kOldsAndInputs };

class Checker {
 public:
  // What it checks may use the facts of the kind that it is `at`.
  Checker(const Schema& schema, std::string_view owner, std::vector<BuildError>& errors,
          KindId at = KindId::kNone)
      : schema_(schema), owner_(owner), errors_(errors), at_(at) {}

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

  // The effects are the field's entries, unless they are all in that `entry`.
  void Effects(std::string_view field, std::span<const Effect> effects,
               Extra extra = Extra::kNothing, std::optional<size_t> entry = {}) {
    for (size_t i = 0; i < effects.size(); ++i) {
      const Effect& effect = effects[i];
      absl::Status status = effect.Check(schema_);
      if (status.ok()) status = CheckOwner(effect.fact);
      if (status.ok() && field == "expects" && schema_[effect.fact].kind != KindId::kNone) {
        status = Invalid(Quoted(schema_[effect.fact].name), " is an object's; make it an effect");
      }
      if (Sound(field, entry.value_or(i), std::move(status), effect.value, extra) &&
          !changed_.insert(effect.fact).second) {
        Report(field, entry.value_or(i),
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

  bool Sound(std::string_view field, size_t entry, absl::Status status, const Expr& expr,
             Extra extra) {
    const bool reads_any = extra == Extra::kOldsAndInputs;
    if (extra != Extra::kDraws && Has(Postfix::Nodes(expr), Op::kRandom)) {
      status.Update(Invalid("random() has no meaning; use it only in the effects of an outcome"));
    }
    if (extra != Extra::kOlds && !reads_any && !expr.OldReads().empty()) {
      status.Update(Invalid("old() has no meaning; use it only in a goal's wants or keep_while"));
    }
    if (status.ok() && extra != Extra::kInputs && !reads_any && !expr.InputReads().empty()) {
      status = Invalid("cannot read the variable ", Quoted(schema_[expr.InputReads().front()].name),
                       "; make it a fact, or read it in a goal's priority or when");
    }
    // A derived value is checked again wherever it is read.
    for (const Node& node : Postfix::Nodes(expr)) {
      const bool reads = node.op == Op::kFact || node.op == Op::kOld;
      if (status.ok() && reads && !reads_any) status = CheckOwner(static_cast<FactId>(node.bits));
    }
    if (!status.ok()) Report(field, entry, std::string(status.message()));
    return status.ok();
  }

 private:
  absl::Status CheckOwner(FactId id) const {
    const Fact& fact = schema_[id];
    if (fact.kind == KindId::kNone || (fact.kind == at_ && !fact.implicit)) return absl::OkStatus();
    if (fact.implicit) return Invalid(Quoted(fact.name), " is the library's own");
    return Invalid(Quoted(fact.name), " belongs to no object; only an action with at: ",
                   fact.name.substr(0, fact.name.find('.')), " can use it");
  }

  const Schema& schema_;
  std::string_view owner_;
  std::vector<BuildError>& errors_;
  KindId at_;
  std::set<FactId> changed_;
};

void RefuseAwayEffects(const DomainData& domain, std::string_view name, std::string_view field,
                       std::span<const Effect> effects, std::vector<BuildError>& errors,
                       std::optional<size_t> entry = {}) {
  const FactId flag = domain.away.flag.id();
  const auto found = std::ranges::find(effects, flag, &Effect::fact);
  if (found == effects.end() || Index(flag) >= domain.schema.fact_count()) return;
  Checker(domain.schema, name, errors)
      .Report(field, entry.value_or(found - effects.begin()),
              Cat("an effect changes ", Quoted(domain.schema[flag].name),
                  "; that flag tells of time away, so only read it"));
}

}  // namespace

void Check(const Schema& schema, std::string_view name, const Action& action,
           std::vector<BuildError>& errors) {
  Checker checker(schema, name, errors, action.at);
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
  for (size_t i = 0; i < action.outcomes.size(); ++i) {
    Checker own(schema, name, errors, action.at);
    const double chance =
        own.Number("outcomes", action.outcomes[i].chance, Extra::kNothing, i).value_or(0);
    if (chance < 0 || chance > 1) {
      own.Report("outcomes", i, "a chance out of range; it is from 0 to 1, so 5% is 0.05");
    }
    own.Effects("outcomes", action.outcomes[i].effects, Extra::kDraws, i);
  }
  for (size_t i = 0; action.reset && i < action.reset->keep.size(); ++i) {
    if (Index(action.reset->keep[i]) < schema.fact_count()) continue;
    checker.Report("reset", i, "a fact handle is not of this domain");
  }
}

void Check(const Schema& schema, std::string_view name, const Goal& goal,
           std::vector<BuildError>& errors) {
  Checker checker(schema, name, errors);
  checker.Conditions("when", goal.when, Extra::kInputs);
  checker.Conditions("keep_while", goal.keep_while, Extra::kOlds);
  checker.Conditions("wants", goal.wants, Extra::kOlds);
  checker.Number("priority", goal.priority, Extra::kInputs);
  if (!goal.maximize) return;
  const size_t known = errors.size();
  checker.Number("maximize", *goal.maximize);
  if (errors.size() > known) return;
  // A goal of a domain has the one want that `maximize` implies.
  const Expr implied = Completed(goal).wants.front();
  const bool has_own_wants = std::ranges::any_of(goal.wants, [&](const Expr& want) {
    return !SameCode(Postfix::Nodes(want), Postfix::Nodes(implied));
  });
  if (goal.maximize->Reads().empty()) {
    checker.Report("maximize", 0, "a constant; name a fact or a derived value");
  } else if (has_own_wants) {
    checker.Report("wants", 0, "conditions beside maximize; make them a goal of their own");
  } else if (goal.once) {
    checker.Report("maximize", 0, "once has no meaning; such a goal is never met");
  }
}

void Check(const Schema& schema, std::string_view name, const Timer& timer,
           std::vector<BuildError>& errors) {
  Checker checker(schema, name, errors);
  const size_t known = errors.size();
  const double every = checker.Number("every", timer.every).value_or(1);
  for (const FactId fact : timer.every.Reads()) {
    if (errors.size() > known || !timer.shared || schema[fact].shared) continue;
    checker.Report("every", 0,
                   Cat(Quoted(schema[fact].name), " differs from member to member",
                       "; a shared timer's period reads only shared facts"));
  }
  if (!(every >= 0.5e-6 && every <= kLongestSeconds)) {
    errors.push_back({"every", 0,
                      Cat("the period of ", Quoted(name),
                          " must be positive: from a microsecond to 9e12 seconds")});
  }
  checker.Conditions("when", timer.when);
  checker.Effects("effects", timer.effects);
}

// The stages after the first are the entries of "then".
void Check(const Schema& schema, std::string_view name, const Job& job,
           std::vector<BuildError>& errors) {
  Checker checker(schema, name, errors);
  checker.Conditions("when", job.when);
  if (!std::isfinite(job.priority)) checker.Report("priority", 0, "a number that is not finite");
  if (!(job.share > 0 && std::isfinite(job.share))) {
    checker.Report("share", 0, "a size out of range; use more than 0");
  }
  const auto refuse = [&](std::string_view cause) {
    errors.push_back({.message = Cat("the job ", Quoted(name), " ", cause)});
  };
  KindId kind = job.at;
  for (size_t i = 0; i < job.stages.size() && kind != KindId::kNone; ++i) {
    const JobStage& stage = job.stages[i];
    const size_t known = errors.size();
    Checker own(schema, name, errors, kind);
    own.Conditions("wants", stage.wants);
    for (size_t j = 0; j < stage.wants.size() && errors.size() == known; ++j) {
      for (const FactId fact : stage.wants[j].Reads()) {
        if (schema[fact].kind != KindId::kNone) continue;
        own.Report("wants", j,
                   Cat(Quoted(schema[fact].name), " is no fact of the job's object",
                       "; test a member's facts in when"));
      }
    }
    const bool turns = stage.becomes != KindId::kNone;
    if (int{!stage.wants.empty()} + int{turns} + int{stage.removes} != 1) {
      refuse("has a stage without just one of wants, becomes and removes; put later ones in then");
    } else if (stage.removes && i + 1 < job.stages.size()) {
      refuse("goes on after its object is gone; end it with removes");
    }
    for (BuildError& error : std::span(errors).subspan(i > 0 ? known : errors.size())) {
      error.field = "then";
      error.entry = i - 1;
    }
    if (turns) kind = stage.becomes;
  }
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

void Check(const Schema& schema, const AwayRules& rules, std::vector<BuildError>& errors) {
  Checker checker(schema, "away", errors);
  const FactId flag = rules.flag.id();
  if (flag != FactId::kNone &&
      checker.Sound("flag", 0, Expr(rules.flag).Check(schema), rules.flag, Extra::kNothing) &&
      (schema[flag].shared || schema[flag].start == Value(true))) {
    checker.Report(
        "flag", 0,
        Cat(Quoted(schema[flag].name), " is shared or starts true", "; declare it as false"));
  }
  if (rules.limit && checker.Number("limit", *rules.limit).value_or(0) < 0) {
    checker.Report("limit", 0, "a negative number; a limit is at least 0 seconds");
  }
}

void Check(const Schema& schema, const DerivedValue& derived, Type type,
           std::vector<BuildError>& errors) {
  Checker checker(schema, derived.name, errors);
  if (checker.Sound("definition", 0, derived.expr.Check(schema), derived.expr,
                    Extra::kOldsAndInputs) &&
      !Converted(derived.expr, type)) {
    checker.Report("definition", 0,
                   Cat("expected ", Describe(type), ", not ", Describe(derived.expr.type())));
  }
}

bool CheckSetting(const Schema& schema, FactId fact, std::string_view field, const Expr& value,
                  std::vector<BuildError>& errors) {
  if (Index(fact) >= schema.fact_count()) {
    errors.push_back({field, 0, Cat("a ", field, " is set for a fact that is not of this domain")});
    return false;
  }
  const Type type = schema[fact].type();
  if (type < (field == "rate" ? Type::kReal : Type::kWhole)) {
    errors.push_back(
        {field, 0,
         Cat(Quoted(schema[fact].name), " is ", Describe(type), ", which has no ", field,
             type == Type::kWhole ? "; make it real, as with a start of 0.0, or use a timer"
                                  : "")});
    return false;
  }
  if (field == "rate" && schema[fact].kind != KindId::kNone) {
    errors.push_back({field, 0,
                      Cat(Quoted(schema[fact].name), " is an object's, which has no rate",
                          "; let the game or an action change it")});
    return false;
  }
  const size_t known = errors.size();
  Checker(schema, schema[fact].name, errors, schema[fact].kind)
      .Number(field, type == Type::kBig ? AsBig(value) : value);
  return errors.size() == known;
}

std::optional<Expr> Converted(Expr expr, Type type) {
  if (expr.type() == type) return expr;
  if (!IsNumber(expr.type()) || type < expr.type()) return std::nullopt;
  if (type == Type::kBig) expr = AsBig(std::move(expr));
  return expr.type() == Type::kWhole ? Postfix::Apply(Op::kAsReal, std::move(expr)) : expr;
}

void CheckAmong(const DomainData& domain, std::string_view name, const Action& action,
                std::vector<BuildError>& errors) {
  RefuseAwayEffects(domain, name, "effects", action.effects, errors);
  for (size_t i = 0; i < action.outcomes.size(); ++i) {
    RefuseAwayEffects(domain, name, "outcomes", action.outcomes[i].effects, errors, i);
  }
}

void CheckObjectKeys(const DomainData& domain, std::string_view name, const Action& action,
                     std::vector<BuildError>& errors) {
  const auto refuse = [&](std::string_view field, std::string_view cause) {
    errors.push_back({field, 0, Cat("the action ", Quoted(name), " ", cause)});
  };
  const bool turns = action.becomes != KindId::kNone;
  const bool follows = action.same_as != ActionId::kNone;
  if (action.at == KindId::kNone) {
    if (!turns && !action.removes && !follows) return;
    return refuse(turns     ? "becomes"
                  : follows ? "same_as"
                            : "removes",
                  "is done at no object; add at: KIND");
  }
  const size_t kinds = domain.kinds.items.size();
  if (Index(action.at) >= kinds || (turns && Index(action.becomes) >= kinds)) {
    refuse("at", "names a kind that is not of this domain");
  }
  if (turns && action.removes) refuse("removes", "both turns and removes its object; choose one");
  if (action.refills) refuse("refills", "needs its object offline too; leave out refills");
  if (follows && (Index(action.same_as) >= domain.actions.items.size() ||
                  domain.actions.items[Index(action.same_as)].at == KindId::kNone)) {
    refuse("same_as", "follows an action that is done at no object");
  }
}

void CheckAmong(const DomainData& domain, std::string_view name, const Job& job,
                std::vector<BuildError>& errors) {
  const auto is_foreign = [&](KindId kind) {
    return kind != KindId::kNone && Index(kind) >= domain.kinds.items.size();
  };
  const auto refuse = [&](std::string_view cause) {
    errors.push_back({.message = Cat("the job ", Quoted(name), " ", cause)});
  };
  if (job.at == KindId::kNone) refuse("is done at no object; add at: KIND");
  if (job.stages.empty()) refuse("has no stages");
  if (is_foreign(job.at) || std::ranges::any_of(job.stages, is_foreign, &JobStage::becomes)) {
    refuse("names a kind that is not of this domain");
  }
}

void CheckAmong(const DomainData& domain, std::string_view name, const Timer& timer,
                std::vector<BuildError>& errors) {
  RefuseAwayEffects(domain, name, "effects", timer.effects, errors);
}

absl::Status ToStatus(std::span<const BuildError> errors) {
  if (errors.empty()) return absl::OkStatus();
  std::string lines;
  for (const BuildError& error : errors) lines += Cat(lines.empty() ? "" : "\n", error.message);
  return Invalid(lines);
}

}  // namespace goap::internal::inline actions
