#include "goap/domain.h"

#include "actions/internal/domain_data.h"
#include "actions/src/checker.h"
#include "base/internal/misuse.h"
#include "worldstate/internal/reachability.h"

namespace goap {
namespace {

const std::string& NoName() {
  static const std::string kEmpty;
  return kEmpty;
}

const std::string& NameIn(const std::vector<std::string>& names, auto id) {
  return Index(id) < names.size() ? names[Index(id)] : NoName();
}

void RequireNoStandIn(ActionId id) {
  if (id == ActionId::kWait || id == ActionId::kLoop) {
    internal::Abort("a wait or a loop of a plan was taken for an action; see goap::StepCursor");
  }
}

}  // namespace

Domain::Domain(std::shared_ptr<const internal::DomainData> data) : data_(std::move(data)) {}

const Schema& Domain::schema() const { return data_->schema; }
const State& Domain::start() const { return data_->start; }

size_t Domain::action_count() const { return data_->actions.items.size(); }
size_t Domain::goal_count() const { return data_->goals.items.size(); }
size_t Domain::timer_count() const { return data_->timers.items.size(); }

const Action& Domain::action(ActionId id) const {
  RequireNoStandIn(id);
  return data_->actions.items[Index(id)];
}
const Goal& Domain::goal(GoalId id) const { return data_->goals.items[Index(id)]; }
const Timer& Domain::timer(TimerId id) const { return data_->timers.items[Index(id)]; }

std::string_view Domain::name(Option option) const { return schema().OptionName(option); }
const std::string& Domain::name(FactId id) const {
  return Index(id) < schema().fact_count() ? schema()[id].name : NoName();
}
const std::string& Domain::name(InputId id) const {
  return Index(id) < schema().input_count() ? schema()[id].name : NoName();
}
const std::string& Domain::name(DerivedId id) const {
  return Index(id) < schema().derived_count() ? schema()[id].name : NoName();
}
const std::string& Domain::name(ActionId id) const {
  static const std::string kWait = "(wait)";
  static const std::string kLoop = "(loop)";
  if (id == ActionId::kWait || id == ActionId::kLoop) return id == ActionId::kWait ? kWait : kLoop;
  return NameIn(data_->actions.names, id);
}
const std::string& Domain::name(GoalId id) const { return NameIn(data_->goals.names, id); }
const std::string& Domain::name(TimerId id) const { return NameIn(data_->timers.names, id); }

std::optional<FactId> Domain::FindFact(std::string_view name) const {
  return data_->schema.FindFact(name);
}
std::optional<ActionId> Domain::FindAction(std::string_view name) const {
  return data_->actions.Find(name, schema());
}
std::optional<GoalId> Domain::FindGoal(std::string_view name) const {
  return data_->goals.Find(name, schema());
}
std::optional<TimerId> Domain::FindTimer(std::string_view name) const {
  return data_->timers.Find(name, schema());
}

const AwayRules& Domain::away() const { return data_->away; }

std::optional<Expr> Domain::DerivedAs(DerivedId id, Type type) const {
  return internal::Converted(internal::Postfix::Reference(schema(), id), type);
}

size_t Domain::mood_count() const { return data_->moods.items.size(); }
const Mood& Domain::mood(MoodId id) const { return data_->moods.items[Index(id)]; }
const std::string& Domain::name(MoodId id) const { return NameIn(data_->moods.names, id); }
std::optional<MoodId> Domain::FindMood(std::string_view name) const {
  return data_->moods.Find(name, schema());
}

size_t Domain::kind_count() const { return data_->kinds.items.size(); }
const ObjectKind& Domain::kind(KindId id) const { return data_->kinds.items[Index(id)]; }
const std::string& Domain::name(KindId id) const { return NameIn(data_->kinds.names, id); }
double Domain::travel_cost() const { return data_->travel_cost; }

std::optional<KindId> Domain::FindKind(std::string_view name) const {
  return data_->kinds.Find(name, schema());
}

size_t Domain::job_count() const { return data_->jobs.items.size(); }
const Job& Domain::job(JobId id) const { return data_->jobs.items[Index(id)]; }
const std::string& Domain::name(JobId id) const { return NameIn(data_->jobs.names, id); }

std::optional<JobId> Domain::FindJob(std::string_view name) const {
  return data_->jobs.Find(name, schema());
}

const internal::Renames& internal::RenamesOf(const Domain& domain) {
  return DomainData::Of(domain).renames;
}

absl::Status Domain::Check(const Goal& goal) const {
  std::vector<BuildError> errors;
  internal::Check(schema(), "", goal, errors);
  return internal::ToStatus(errors);
}

const std::vector<Expr>& internal::PlannedNeeds(const Domain& domain, ActionId id) {
  const Action& action = domain.action(id);
  return action.keep_while.empty() && action.at == KindId::kNone
             ? action.needs
             : DomainData::Of(domain).combined_needs[Index(id)];
}

const std::vector<Expr>& internal::Readiness(const Domain& domain, ActionId id) {
  const std::vector<Expr>& conditions = DomainData::Of(domain).readiness[Index(id)];
  return conditions.empty() ? PlannedNeeds(domain, id) : conditions;
}

const std::vector<Effect>& internal::AppliedEffects(const Domain& domain, ActionId id) {
  const Action& action = domain.action(id);
  return HasImplicitEffects(action) ? DomainData::Of(domain).applied_effects[Index(id)]
                                    : action.effects;
}

const std::vector<Effect>& internal::PlannedEffects(const Domain& domain, ActionId id) {
  const Action& action = domain.action(id);
  return action.expects.empty() ? AppliedEffects(domain, id)
                                : DomainData::Of(domain).combined_effects[Index(id)];
}

Goal internal::Completed(Goal goal) {
  if (!goal.maximize) return goal;
  goal.wants = {*goal.maximize > Old(*goal.maximize)};
  goal.minimize = Minimize::kTime;
  return goal;
}

void internal::AddTransitions(const Domain& domain, ActionId id, Foresight foresight,
                              Reachability& reach) {
  const Action& action = domain.action(id);
  const bool at_once =
      action.duration.Reads().empty() && action.duration.Number(domain.start()) == 0;
  const bool timers = foresight == Foresight::kTimers;
  // Facts change while it is under way.
  const bool outdated =
      !at_once && (RatesOf(domain).Touches(action.effects) || (timers && domain.timer_count() > 0));
  reach.AddTransition(PlannedNeeds(domain, id),
                      timers ? AppliedEffects(domain, id) : PlannedEffects(domain, id),
                      outdated ? Reachability::Needs::kHeldBefore : Reachability::Needs::kHold);
  for (const Outcome& outcome : action.outcomes) {
    reach.AddTransition(PlannedNeeds(domain, id), outcome.effects,
                        Reachability::Needs::kHeldBefore);
  }
}

void internal::AddTimeTransitions(const Domain& domain, Foresight foresight, Reachability& reach) {
  for (uint32_t i = 0; foresight == Foresight::kTimers && i < domain.timer_count(); ++i) {
    reach.AddTransition(domain.timer(TimerId{i}).when, domain.timer(TimerId{i}).effects);
  }
  for (const Rate& rate : RatesOf(domain).all) {
    for (const Rate::Sweep& sweep : rate.sweeps) {
      reach.AddTransition({&sweep.need, 1}, {&sweep.effect, 1}, Reachability::Needs::kHeldBefore);
    }
  }
}

std::optional<double> Domain::Apply(ActionId id, State& state) const {
  RequireNoStandIn(id);
  if (Index(id) >= action_count() || !AllHold(internal::PlannedNeeds(*this, id), state)) {
    return std::nullopt;
  }
  const std::optional<double> cost = action(id).cost.Number(state);
  if (!cost || *cost < 0 || !ApplyEffects(internal::PlannedEffects(*this, id), state))
    return std::nullopt;
  return cost;
}

}  // namespace goap
