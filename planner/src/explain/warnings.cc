#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "actions/internal/domain_data.h"
#include "actions/internal/job_parts.h"
#include "base/internal/text.h"
#include "goap/explain.h"
#include "planner/internal/explain_text.h"
#include "planner/src/explain/influence.h"
#include "planner/src/explain/limits.h"
#include "planner/src/explain/milestones.h"
#include "planner/src/task/backchaining.h"
#include "worldstate/internal/packing.h"

namespace goap {
namespace {

using internal::Cat;
using internal::Directions;
using internal::Influence;
using internal::JobPart;
using internal::kDown;
using internal::kEitherWay;
using internal::kUp;
using internal::Quoted;

// Finds the actions that matter to some goal, directly or through other actions and timers. The
// planner's `Relevance` would give false alarms here: it knows nothing of timers, durations or when
// goals are taken up.
class Usefulness {
 public:
  Usefulness(const Domain& domain, const Influence& influence)
      : domain_(domain),
        influence_(influence),
        wanted_(influence.quantity_count()),
        writers_(influence.quantity_count()),
        useful_(domain.action_count() + domain.timer_count()) {
    for (size_t source = 0; source < useful_.size(); ++source) {
      AddWriters(source, EffectsOf(source), nullptr);
      if (IsTimer(source)) continue;
      for (const Outcome& outcome : domain.action(static_cast<ActionId>(source)).outcomes) {
        AddWriters(source, outcome.effects, &outcome.chance);
      }
    }
    for (uint32_t i = 0; i < domain.goal_count(); ++i) {
      const Goal& goal = domain.goal(GoalId{i});
      for (const auto* list : {&goal.wants, &goal.when, &goal.keep_while}) {
        for (const Expr& condition : *list) Want(condition, kUp);
      }
    }
    for (uint32_t i = 0; i < domain.job_count(); ++i) {
      for (const JobPart& part : internal::PartsOf(domain, JobId{i})) Want(part.want, kUp);
      for (const Expr& condition : domain.job(JobId{i}).when) Want(condition, kUp);
    }
    wanted_.Run([this](size_t quantity, Directions added) {
      for (const Writer& writer : writers_[quantity]) Consider(writer, added);
      if (quantity >= domain_.schema().fact_count()) return;
      const Fact& fact = domain_.schema()[static_cast<FactId>(quantity)];
      if (fact.rate) Want(*fact.rate, added);
      if (fact.rate && fact.cap) Want(*fact.cap, added);
    });
  }

  bool IsUseful(ActionId action) const { return useful_[Index(action)]; }

 private:
  // Sources are numbered with the actions first, and then the timers.
  struct Writer {
    size_t source;
    Directions directions;
    const Effect* effect;
    const Expr* chance;  // Null unless it is an outcome's.
  };

  void AddWriters(size_t source, std::span<const Effect> effects, const Expr* chance) {
    for (const Effect& effect : effects) {
      for (const Influence::Push& push : influence_.Pushes(effect)) {
        writers_[push.quantity].push_back({source, push.directions, &effect, chance});
      }
    }
  }

  bool IsTimer(size_t source) const { return source >= domain_.action_count(); }
  const Timer& TimerOf(size_t source) const {
    return domain_.timer(static_cast<TimerId>(source - domain_.action_count()));
  }
  std::span<const Effect> EffectsOf(size_t source) const {
    if (IsTimer(source)) return TimerOf(source).effects;
    return internal::PlannedEffects(domain_, static_cast<ActionId>(source));
  }

  void Want(const Expr& expr, Directions directions) {
    for (const Influence::Push& driver : influence_.Drivers(expr, directions)) {
      wanted_.Mark(driver.quantity, driver.directions);
    }
  }

  void Consider(const Writer& writer, Directions directions) {
    // It helps to set a timer going or to stop it, whichever way the timer works.
    if ((writer.directions & directions) == 0 && !IsTimer(writer.source)) return;
    const bool is_number = IsNumber(writer.effect->value.type());
    Want(writer.effect->value, is_number ? directions : kEitherWay);
    if (writer.chance != nullptr) Want(*writer.chance, kUp);
    if (useful_[writer.source]) return;
    useful_[writer.source] = true;
    if (IsTimer(writer.source)) {
      for (const Expr& condition : TimerOf(writer.source).when) Want(condition, kEitherWay);
      Want(TimerOf(writer.source).every, kEitherWay);
    } else {
      const auto id = static_cast<ActionId>(writer.source);
      const Action& action = domain_.action(id);
      for (const Expr& need : internal::PlannedNeeds(domain_, id)) Want(need, kUp);
      Want(action.cost, kDown);
      Want(action.duration, kDown);
      if (influence_.RangeOf(action.cost).low.real() < 0) Want(action.cost, kUp);
    }
    // Making room in a range helps the action that would leave it.
    for (const Effect& effect : EffectsOf(writer.source)) {
      for (const Influence::Bound& bound : influence_.BoundsAtRisk(effect)) {
        Want(bound.condition, kUp);
      }
    }
  }

  const Domain& domain_;
  const Influence& influence_;
  internal::Backchaining wanted_;
  std::vector<std::vector<Writer>> writers_;  // By quantity.
  std::vector<bool> useful_;                  // By source.
};

// What actions and timers can make of the start. The game is taken to set flags, choices and
// objects as it likes, and a goal to be taken up at any time.
std::optional<internal::Reachability> EncloseGame(const Domain& domain) {
  const std::span<const internal::Field> fields = internal::Packing::Fields(domain.schema());
  internal::StateBox start(domain.start());
  internal::StateBox any = start;
  for (uint32_t i = 0; i < fields.size(); ++i) {
    any[FactId{i}] = RangeOf(fields[i]);
    const bool is_of_object = domain.schema()[FactId{i}].kind != KindId::kNone;
    if (!IsNumber(fields[i].type) || is_of_object) start[FactId{i}] = any[FactId{i}];
  }
  internal::Reachability reach;
  reach.Start(domain.schema(), start, any);
  for (uint32_t i = 0; i < domain.action_count(); ++i) {
    // What an action expects may come by itself, and need not come at all.
    const Action& action = domain.action(ActionId{i});
    AddTransitions(domain, ActionId{i}, internal::Foresight::kRates, reach);
    if (action.expects.empty()) continue;
    reach.AddTransition(action.needs, internal::AppliedEffects(domain, ActionId{i}));
    reach.AddTransition({}, action.expects);
  }
  AddTimeTransitions(domain, internal::Foresight::kTimers, reach);
  if (!reach.Finish(internal::kMostOperations)) return std::nullopt;
  return reach;
}

class Reviewer {
 public:
  explicit Reviewer(const Domain& domain)
      : domain_(domain), influence_(domain.schema()), reach_(EncloseGame(domain)) {}

  std::vector<Warning> Review() && {
    const Usefulness usefulness(domain_, influence_);
    std::vector<uint8_t> pushed(influence_.quantity_count());
    const auto note_pushes = [&](std::span<const Effect> effects) {
      for (const Effect& effect : effects) {
        for (const auto& push : influence_.Pushes(effect)) pushed[push.quantity] |= push.directions;
      }
    };
    for (const internal::Rate& rate : internal::RatesOf(domain_).all) {
      for (const auto& [need, effect] : rate.sweeps) {
        if (!influence_.RangeOf(need).never_holds()) note_pushes({&effect, 1});
      }
    }
    for (uint32_t i = 0; i < domain_.action_count(); ++i) {
      const ActionId id{i};
      if (CheckList(id, "needs", domain_.action(id).needs))
        CheckReach(id, "needs", domain_.action(id).needs);
      CheckList(id, "keep_while", domain_.action(id).keep_while);
      CheckDuration(id);
      note_pushes(internal::PlannedEffects(domain_, id));
      for (const Outcome& outcome : domain_.action(id).outcomes) note_pushes(outcome.effects);
      // A domain without goals gets them at run time.
      if (usefulness.IsUseful(id) || domain_.goal_count() + domain_.job_count() == 0) continue;
      warnings_.push_back({.kind = Warning::Kind::kHelpsNoGoal,
                           .subject = id,
                           .message = Cat("the action ", Quoted(domain_.name(id)),
                                          " helps no goal, so no plan for one will use it")});
    }
    for (uint32_t i = 0; i < domain_.goal_count(); ++i) CheckGoal(GoalId{i}, pushed);
    for (uint32_t i = 0; i < domain_.job_count(); ++i) CheckJob(JobId{i}, pushed);
    internal::FindUndoneMilestones(domain_, warnings_);
    for (uint32_t i = 0; i < domain_.timer_count(); ++i) {
      CheckList(TimerId{i}, "when", domain_.timer(TimerId{i}).when);
    }
    return std::move(warnings_);
  }

 private:
  void CheckDuration(ActionId id) {
    const Action& action = domain_.action(id);
    if (!action.duration.Reads().empty() || action.duration.Number(domain_.start()) != 0) return;
    const auto warn = [&](std::string_view field, std::string_view text) {
      warnings_.push_back({.kind = Warning::Kind::kNoDuration,
                           .subject = id,
                           .field = field,
                           .message = Cat("the action ", Quoted(domain_.name(id)), text)});
    };
    if (!action.behavior.empty()) {
      if (action.offline) warn("behavior", internal::kNoDurationOffline);
    } else if (!action.expects.empty()) {
      warn("expects",
           " takes no time, so what it expects cannot come meanwhile; give it a duration");
    }
  }

  bool IsWorkedToward(const Expr& want, std::span<const uint8_t> pushed) const {
    return std::ranges::any_of(influence_.Drivers(want, kUp), [&](const Influence::Push& driver) {
      return (pushed[driver.quantity] & driver.directions) != 0;
    });
  }

  void CheckGoal(GoalId id, std::span<const uint8_t> pushed) {
    const Goal& goal = domain_.goal(id);
    CheckList(id, "when", goal.when);
    CheckList(id, "keep_while", goal.keep_while);
    if (!CheckList(id, "wants", goal.wants) || goal.wants.empty()) return;
    CheckReach(id, "wants", goal.wants);
    // Its plans can wait for timers, and `CheckReach` has asked whether anything leads there.
    if (goal.minimize == Minimize::kTime) return;
    for (const Expr& want : goal.wants) {
      if (IsWorkedToward(want, pushed)) return;
    }
    warnings_.push_back(
        {.kind = Warning::Kind::kNoActionHelps,
         .subject = id,
         .field = "wants",
         .message = Cat("no action helps the goal ", Quoted(domain_.name(id)),
                        "; if a timer or the game meets it, give an action \"expects\"")});
  }

  void CheckJob(JobId id, std::span<const uint8_t> pushed) {
    const Job& job = domain_.job(id);
    CheckList(id, "when", job.when);
    for (const JobPart& part : internal::PartsOf(domain_, id)) {
      const JobStage& stage = job.stages[part.stage];
      const std::string_view field = part.stage > 0 ? "then" : stage.wants.empty() ? "" : "wants";
      const bool may_hold = !influence_.FindContradiction({&part.want, 1});
      if (may_hold && IsHelped(part, stage, pushed)) continue;
      const std::string what =
          stage.removes         ? Cat("removes its ", domain_.name(part.kind))
          : stage.wants.empty() ? Cat("turns anything into ", Quoted(domain_.name(stage.becomes)))
                                : Cat(may_hold ? "works toward " : "can give ",
                                      Quoted(part.want.ToString(domain_.schema())));
      warnings_.push_back(
          {.kind = may_hold ? Warning::Kind::kNoActionHelps : Warning::Kind::kNeverHolds,
           .subject = id,
           .field = field,
           .message = Cat("no member can finish the job ", Quoted(domain_.name(id)), ": no action ",
                          what)});
      return;
    }
  }

  bool IsHelped(const JobPart& part, const JobStage& stage, std::span<const uint8_t> pushed) const {
    if (!stage.wants.empty()) return IsWorkedToward(part.want, pushed);
    for (uint32_t i = 0; i < domain_.action_count(); ++i) {
      const Action& action = domain_.action(ActionId{i});
      // It may be removed after it has been turned.
      const bool ends =
          action.at == part.kind && (action.removes || action.becomes != KindId::kNone);
      if (stage.removes ? ends : action.becomes == stage.becomes) return true;
    }
    return false;
  }

  template <typename Id>
  void CheckReach(Id id, std::string_view field, std::span<const Expr> conditions) {
    for (size_t entry = 0; reach_ && entry < conditions.size(); ++entry) {
      if (reach_->MayHold(conditions.subspan(entry, 1))) continue;
      for (const Expr& part : internal::SplitConditions(conditions.subspan(entry, 1))) {
        const std::optional<Cause> cause = internal::FindLimit(part, *reach_);
        if (!cause) continue;
        warnings_.push_back(
            {.kind = Warning::Kind::kOutOfReach,
             .subject = id,
             .field = field,
             .entry = entry,
             .message = Cat(internal::LimitText(*cause, Quoted(domain_.name(id)), domain_),
                            ", unless the game changes a number")});
        return;
      }
    }
  }

  // Returns whether the conditions may hold.
  template <typename Id>
  bool CheckList(Id id, std::string_view field, std::span<const Expr> conditions) {
    const std::optional<size_t> entry = influence_.FindContradiction(conditions);
    if (!entry) return true;
    const bool alone = influence_.FindContradiction(conditions.subspan(*entry, 1)).has_value();
    warnings_.push_back(
        {.kind = Warning::Kind::kNeverHolds,
         .subject = id,
         .field = field,
         .entry = *entry,
         .message = Cat(
             Quoted(conditions[*entry].ToString(domain_.schema())), " in the ",
             field == "needs" || field == "wants" ? std::string(field) : Quoted(field), " of ",
             Quoted(domain_.name(id)), " can never hold",
             alone ? " within the ranges of its facts" : " along with the conditions before it")});
    return false;
  }

  const Domain& domain_;
  const Influence influence_;
  std::optional<internal::Reachability> reach_;
  std::vector<Warning> warnings_;
};

}  // namespace

std::vector<Warning> FindWarnings(const Domain& domain) { return Reviewer(domain).Review(); }

}  // namespace goap
