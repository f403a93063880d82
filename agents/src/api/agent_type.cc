#include "goap/agent_type.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "actions/internal/domain_data.h"
#include "actions/internal/object_view.h"
#include "agents/src/data/alarm.h"
#include "agents/src/data/dynamics.h"
#include "agents/src/data/fingerprint.h"
#include "agents/src/data/type_data.h"
#include "agents/src/jobs/member.h"
#include "base/internal/text.h"
#include "goap/goal_behaviors.h"
#include "goap/library.h"
#include "goap/registry.h"
#include "planner/internal/explain_text.h"
#include "worldstate/internal/postfix.h"

namespace goap {
namespace internal::inline agents {
namespace {

ModeEffects SplitEffects(std::span<const Effect> effects, std::span<const FactId> sensed) {
  const auto is_sensed = [&](const Effect& effect) {
    return std::ranges::binary_search(sensed, effect.fact);
  };
  ModeEffects split = {.all = effects};
  if (std::ranges::any_of(effects, is_sensed)) {
    std::erase_if(split.unsensed.emplace(effects.begin(), effects.end()), is_sensed);
  }
  return split;
}

ActionInfo InfoOf(const AgentTypeData& type, ActionId id) {
  const Action& action = type.domain().action(id);
  ActionInfo info = {.action = &action,
                     .effects = SplitEffects(AppliedEffects(type.domain(), id), type.sensed),
                     .conditions = PlannedNeeds(type.domain(), id),
                     .cost_reads = Reads(action.cost),
                     .duration_reads = Reads(action.duration),
                     .changes_object = ChangesObject(type.domain(), id),
                     .fingerprint = StepFingerprint(type.domain(), id)};
  for (const Outcome& outcome : action.outcomes) {
    const bool fixed = outcome.chance.Reads().empty();
    info.outcomes.push_back({&outcome.chance,
                             fixed ? outcome.chance.Number(type.domain().start()) : std::nullopt,
                             SplitEffects(outcome.effects, type.sensed)});
  }
  if (info.cost_reads != 0) info.conditions.push_back(action.cost >= 0);
  if (info.duration_reads == 0) info.fixed_duration = info.Duration(type.domain().start());
  for (const Expr& condition : info.conditions) info.condition_reads.push_back(Reads(condition));
  for (const Effect& effect : internal::PlannedEffects(type.domain(), id)) {
    info.computes |= BitOf(effect.fact) | Reads(effect.value);
  }
  return info;
}

absl::Status CheckOptions(const AgentTypeOptions& options) {
  if (!(options.speed >= 0) || std::isinf(options.speed)) {
    return Invalid("the speed must be finite and at least 0");
  }
  const BackOff& back_off = options.back_off;
  for (const Time time : {options.check_retry, back_off.first, back_off.max, back_off.expects}) {
    if (time <= Time::zero() || time > kNever) {
      return Invalid("check_retry and the back-off's waits must be from 1 microsecond to kNever");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<BehaviorPtr> BehaviorNamed(const std::string& name, const Domain& domain,
                                          const AgentTypeOptions& options) {
  const Registry none;
  const Registry& registry = options.registry != nullptr ? *options.registry : none;
  if (options.library != nullptr &&
      (options.library->definitions().contains(name) || registry.kinds().empty())) {
    return options.library->Compile(name, domain, registry);
  }
  return registry.Create(name);
}

absl::Status Bind(AgentTypeData& type, AgentTypeOptions& options) {
  std::set<ActionId> bound;
  for (auto& [name, binding] : options.actions) {
    const std::optional<ActionId> id = type.domain().FindAction(name);
    if (!id) return Invalid("cannot bind the unknown action ", Quoted(name));
    if (!bound.insert(*id).second) return Invalid("the action ", Quoted(name), " is bound twice");
    if (!(binding.range.value_or(0) >= 0)) {
      return Invalid("the range of ", Quoted(name), " must be at least 0");
    }
    type.actions[Index(*id)].binding = std::move(binding);
  }
  for (uint32_t i = 0; i < type.actions.size(); ++i) {
    ActionInfo& info = type.actions[i];
    if (info.binding.behavior || info.action->behavior.empty()) continue;
    if (options.registry == nullptr && options.library == nullptr) {
      info.lacks_behavior = !options.skip_behaviors;
      continue;
    }
    absl::StatusOr<BehaviorPtr> behavior =
        BehaviorNamed(info.action->behavior, type.domain(), options);
    if (!behavior.ok()) {
      return Invalid("in the action ", Quoted(type.domain().name(ActionId{i})), ": ",
                     behavior.status().message());
    }
    info.binding.behavior = *std::move(behavior);
  }
  return absl::OkStatus();
}

// Works out what follows from the bindings and the timers together.
void Derive(AgentTypeData& type, const BackOff& back_off) {
  const Schema& schema = type.domain().schema();
  std::vector<Time> slowest_timer(schema.fact_count());
  for (const TimerInfo& timer : type.timers) {
    const Time at_start = timer.period->In(type.domain().start());
    const Time period = at_start == kNever ? back_off.expects : at_start;
    for (const Effect& effect : timer.timer->effects) {
      slowest_timer[Index(effect.fact)] = std::max(slowest_timer[Index(effect.fact)], period);
    }
  }
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    const FactId fact{i};
    if (slowest_timer[i] > Time::zero() || schema[fact].shared || schema[fact].rate ||
        std::ranges::binary_search(type.sensed, fact)) {
      type.volatile_facts |= BitOf(fact);
    }
  }
  for (uint32_t i = 0; i < type.actions.size(); ++i) {
    ActionInfo& info = type.actions[i];
    const bool performed = info.binding.behavior || !info.action->behavior.empty();
    info.needs_duration = info.Performer(/*offline=*/true) == nullptr &&
                          (performed || (info.action->refills && info.binding.range));
    if (info.untimed()) type.untimed.push_back(ActionId{i});
    if (info.binding.check || info.has_object()) type.has_checks = true;
    if (info.binding.check || !info.Usable(/*offline=*/true)) type.restricts_actions = true;
    for (const Effect& effect : info.action->expects) {
      const Time period = slowest_timer[Index(effect.fact)];
      info.longest_wait = std::max(info.longest_wait, period > Time() ? period : back_off.expects);
    }
  }
  type.fingerprint = PlanningFingerprint(type.domain());
}

std::string LacksBehavior(const Domain& domain, ActionId action) {
  return Cat("the action ", Quoted(domain.name(action)), " names the behavior ",
             Quoted(domain.action(action).behavior),
             ", but the agent type has no registry or library; give it one, or set skip_behaviors");
}

absl::Status Attach(AgentTypeData& type, std::vector<FacultyPtr> faculties) {
  if (type.domain().mood_count() > 0) {
    const auto moods = std::make_shared<const Moods>(type.domain());
    type.moods = moods.get();
    faculties.insert(faculties.begin(), moods);
  }
  std::set<std::string_view> names;
  for (FacultyPtr& faculty : faculties) {
    if (faculty == nullptr || faculty->options().name.empty()) {
      return Invalid("faculty ", names.size() + (type.moods != nullptr ? 0 : 1),
                     faculty ? " has no name" : " is null");
    }
    const FacultyOptions& options = faculty->options();
    if (!names.insert(options.name).second) {
      return Invalid("two faculties are named ", Quoted(options.name));
    }
    EventMask events = 0;
    for (const EventKind kind : options.events) {
      if (kind != EventKind::kCommand) events |= MaskOf(kind);
    }
    type.observed |= events;
    if (options.costs) type.restricts_actions = true;
    const size_t words = (faculty->state_size() + RunState::kAlignment - 1) / RunState::kAlignment;
    type.faculties.push_back({std::move(faculty), type.faculty_bytes, events});
    type.faculty_bytes += sizeof(Alarm) + words * RunState::kAlignment;
  }
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<const AgentTypeData>> MakeType(PreparedDomain prepared,
                                                              AgentTypeOptions options) {
  if (absl::Status status = CheckOptions(options); !status.ok()) return status;
  auto type = std::make_shared<AgentTypeData>(AgentTypeData{.prepared = std::move(prepared)});
  const Domain& domain = type->domain();

  for (const std::string& name : options.sensed) {
    const std::optional<FactId> fact = domain.FindFact(name);
    if (!fact) return Invalid("cannot sense the unknown fact ", Quoted(name));
    if (domain.schema()[*fact].kind != KindId::kNone) {
      return Invalid("cannot sense ", Quoted(name),
                     ", which is an object's; set it in the objects");
    }
    type->sensed.push_back(*fact);
  }
  std::ranges::sort(type->sensed);

  for (uint32_t i = 0; i < domain.action_count(); ++i) {
    type->actions.push_back(InfoOf(*type, ActionId{i}));
  }
  for (uint32_t i = 0; i < domain.goal_count(); ++i) {
    type->goals.emplace_back(GoalId{i}, domain.goal(GoalId{i}), type->prepared.goal(GoalId{i}));
    type->pursuers.push_back(ReachGoal(domain.name(GoalId{i})));
  }
  type->pursuers.push_back(ChooseGoal());
  for (uint32_t i = 0; i < domain.timer_count(); ++i) {
    const Timer& timer = domain.timer(TimerId{i});
    type->timers.push_back({.timer = &timer,
                            .period = &DomainData::Of(domain).periods[i],
                            .effects = SplitEffects(timer.effects, type->sensed)});
  }
  if (absl::Status status = Bind(*type, options); !status.ok()) return status;
  Derive(*type, options.back_off);
  type->objects = std::move(options.objects);
  if (options.jobs != nullptr) {
    absl::StatusOr<FacultyPtr> member = MakeBoardMember(*options.jobs, *type);
    if (!member.ok()) return member.status();
    options.faculties.push_back(*std::move(member));
  }
  if (absl::Status status = Attach(*type, std::exchange(options.faculties, {})); !status.ok()) {
    return status;
  }

  options.actions.clear();
  options.registry = nullptr;
  options.library = nullptr;
  options.sensed.clear();
  if (options.root == nullptr) options.root = ChooseGoal();
  type->options = std::move(options);
  type->dynamics = FindDynamics(*type);
  type->unread = FindUnreadFacts(*type);
  const AwayRules& away = domain.away();
  if ((away.limit || away.flag.id() != FactId::kNone) && !type->options.skip_away_rules)
    type->away = &away;
  return type;
}

}  // namespace

}  // namespace internal::inline agents

AgentType::AgentType(const Domain& domain)
    : AgentType(*internal::MakeType(PreparedDomain(domain), {})) {}

AgentType::AgentType(std::shared_ptr<const internal::AgentTypeData> data)
    : data_(std::move(data)) {}

absl::StatusOr<AgentType> AgentType::Create(const Domain& domain, AgentTypeOptions options) {
  return Create(PreparedDomain(domain), std::move(options));
}

absl::StatusOr<AgentType> AgentType::Create(PreparedDomain prepared, AgentTypeOptions options) {
  auto made = internal::MakeType(std::move(prepared), std::move(options));
  if (!made.ok()) return made.status();
  const internal::AgentTypeData& type = **made;
  for (uint32_t i = 0; i < type.actions.size(); ++i) {
    if (!type.actions[i].lacks_behavior) continue;
    return internal::Invalid(internal::LacksBehavior(type.domain(), ActionId{i}));
  }
  return AgentType(*std::move(made));
}

std::vector<std::string> AgentType::warnings() const {
  std::vector<std::string> lines;
  for (uint32_t i = 0; i < data_->actions.size(); ++i) {
    const ActionId action{i};
    if (data_->action(action).lacks_behavior) {
      lines.push_back(internal::LacksBehavior(domain(), action));
    } else if (data_->action(action).has_object() && !data_->objects) {
      lines.push_back(
          internal::Cat("the action ", internal::Quoted(domain().name(action)),
                        " is done at an object, but the type has none; call AddTargets"));
    } else if (data_->action(action).untimed()) {
      lines.push_back(internal::Cat("the action ", internal::Quoted(domain().name(action)),
                                    internal::kNoDurationOffline));
    }
  }
  return lines;
}

const Domain& AgentType::domain() const { return data_->domain(); }

}  // namespace goap
