#include "goap/agent.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "agents/internal/wake.h"
#include "agents/src/context/api_call.h"
#include "agents/src/context/changes.h"
#include "agents/src/context/drive.h"
#include "agents/src/context/events.h"
#include "agents/src/context/variables.h"
#include "agents/src/data/lists.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/checks.h"
#include "agents/src/execution/goals.h"
#include "agents/src/execution/plan_review.h"
#include "agents/src/execution/promises.h"
#include "agents/src/execution/pursuit.h"
#include "agents/src/execution/reset.h"
#include "agents/src/execution/step.h"
#include "agents/src/execution/taps.h"
#include "agents/src/save/agent_record.h"
#include "agents/src/timeline/catch_up.h"
#include "agents/src/timeline/timeline.h"
#include "base/internal/misuse.h"
#include "behaviors/internal/data.h"

namespace goap {
namespace internal::inline agents {

void AgentDeleter::operator()(AgentData* agent) const {
  if (agent->id != AgentId::kNone) return;  // Its crowd owns it.
  Dispose(std::unique_ptr<AgentData>(agent));
}

namespace {

void RequireMovable(const AgentData* agent) {
  if (agent == nullptr || (agent->group == nullptr && agent->id == AgentId::kNone)) return;
  Abort("a member of a group or a crowd was moved or assigned to; remove it and add another");
}

// Stops pursuing the orders that are over, and frees them. After a callback that is left to the
// next decision, because one may be looking at them.
void SweepOrders(AgentData& agent) {
  if (agent.runtime->call.busy) return;
  const BusyScope busy(*agent.runtime);
  ForEachPursuit(agent, [&](Pursuit& pursuit) {
    if (pursuit.goal != nullptr && pursuit.goal->over) DropGoal(agent, pursuit, Reason::kCanceled);
  });
  FreeOrders(agent);
  if (agent.type().options.jobs != nullptr) UpdatePromises(agent);
}

absl::StatusOr<GoalId> GiveOrder(AgentData& agent, Goal goal) {
  SweepOrders(agent);
  Extras& extras = agent.MakeExtras();
  const auto id = static_cast<GoalId>(Index(kFirstOrder) + extras.orders_given);
  if (!IsOrder(id)) return absl::ResourceExhaustedError("the agent has run out of order numbers");
  auto order = MakeOrder(agent.type().domain(), id, std::move(goal));
  if (!order.ok()) return order.status();
  extras.orders.push_back(*std::move(order));
  ++extras.orders_given;
  MarkStale(agent, Drive::kTurns);
  Wake(agent);
  return id;
}

bool GiveCheck(AgentData& agent, ActionId action, const Check& check) {
  if (Index(action) >= agent.type().actions.size() || agent.type().action(action).binding.check) {
    return false;
  }
  auto& checks = agent.MakeExtras().checks;
  auto* entry = FindEntry(checks, action, &std::pair<ActionId, Check>::first);
  if (entry == nullptr) entry = &checks.emplace_back(action, Check());
  const bool passes = Passes(check);
  const bool opens =
      passes && (!Passes(entry->second) ||
                 (IsTarget(entry->second.target) && entry->second.target != check.target &&
                  IsSetAside(agent, action, entry->second.target)));
  // The rest of one that fails is never read, and may not be fit for a save.
  entry->second = passes ? check : Check{.available = false};
  if (opens) Wake(agent);
  return true;
}

std::optional<Time> TimeUntil(AgentData& agent, std::span<const Expr> conditions) {
  HearAnyLoggedChanges(agent);
  Simulation simulation = SimulationOf(agent, Foresight::kTimers);
  if (!simulation.WaitUntil(conditions)) return std::nullopt;
  return simulation.now() - agent.now;
}

// For a change that may run callbacks of its own.
template <typename Change>
auto RunApiChange(AgentData& agent, Change change) {
  return RunApiCall(agent, [&](AgentData& subject) { return FromOutside(subject, change); });
}

}  // namespace
}  // namespace internal::inline agents

using internal::AgentData;
using internal::BusyScope;
using internal::Team;

std::string_view Describe(AdvanceStatus status) {
  switch (status) {
    case AdvanceStatus::kDone:
      return "done";
    case AdvanceStatus::kUnfinished:
      return "the budget ran out";
    case AdvanceStatus::kLoop:
      return "a loop that takes no time was set aside";
    case AdvanceStatus::kInvalidTime:
      return "the time is negative or passes the end of time";
    case AdvanceStatus::kPaused:
      return "the agent is paused";
    case AdvanceStatus::kRefused:
      return "it was called from a callback, or on a member of a group or crowd";
    case AdvanceStatus::kNoBody:
      return Describe(Reason::kNoBody);
  }
  return "";
}

Agent::Agent(AgentType type, Runtime& runtime, const AgentOptions& options)
    : Agent(std::make_unique<internal::AgentData>(std::move(type),
                                                  internal::RuntimeData::Of(runtime), options)) {}

Agent::Agent(std::unique_ptr<internal::AgentData> data) : data_(data.release()) {
  if (data_->entity != Entity::kNone) data_->runtime->by_entity.emplace(data_->entity, data_.get());
}

Agent::Agent(internal::AgentData& in_crowd) : data_(&in_crowd) {}

Agent::Agent(Agent&& other) noexcept : data_(std::move(other.data_)) {
  internal::RequireMovable(data_.get());
}

Agent& Agent::operator=(Agent&& other) noexcept {
  internal::RequireMovable(data_.get());
  internal::RequireMovable(other.data_.get());
  data_ = std::move(other.data_);
  return *this;
}

Agent::~Agent() = default;

AdvanceStatus Agent::Advance(Time elapsed, int64_t budget) {
  return RunApiCall(
      *data_, [&](AgentData& agent) { return internal::Advance(Team(agent), elapsed, budget); });
}

AdvanceStatus Agent::CatchUp(Time away, Summary& summary, int64_t budget) {
  return RunApiCall(*data_, [&](AgentData& agent) {
    return internal::CatchUp(Team(agent), away, summary, budget);
  });
}

Time Agent::time() const { return data_->now; }

Time Agent::owed() const { return Owed(ClockOwnerOf(*data_)); }

bool Agent::deciding() const { return data_->resumes_at != internal::Stage::kNone; }

void Agent::Pause() {
  FromOutside(*data_, [](AgentData& agent) {
    if (agent.group != nullptr) MarkStale(agent.group->shared_data, internal::Drive::kCourses);
    return agent.paused = true;
  });
}

void Agent::Resume() {
  FromOutside(*data_, [](AgentData& agent) {
    if (agent.paused && agent.group != nullptr && DriveOf(agent) != nullptr) RejoinFlows(agent);
    // Changes are not followed during a pause.
    if (std::exchange(agent.paused, false)) ForEachPursuit(agent, internal::RequestReview);
    return true;
  });
}

bool Agent::paused() const { return data_->paused; }

const State& Agent::facts() const {
  HearAnyLoggedChanges(*data_);
  return data_->facts;
}

std::optional<Value> Agent::Get(DerivedId derived) const {
  if (Index(derived) >= domain().schema().derived_count()) return std::nullopt;
  const Expr& expr = domain().schema()[derived].expr;
  const std::optional<Value> value = Evaluate(expr);
  if (value || !IsNumber(expr.type())) return value;
  return internal::Evaluate(AsBig(expr), facts(), blackboard()).As(Type::kBig);
}

std::optional<Value> Agent::Evaluate(const Expr& expr) const {
  return internal::Evaluate(expr, facts(), blackboard()).As(expr.type());
}

std::optional<Time> Agent::TimeUntil(const Expr& condition) const {
  const Expr now =
      internal::Postfix::WithInputs(condition, internal::BlackboardStore::Words(blackboard()));
  return internal::TimeUntil(*data_, {&now, 1});
}

bool Agent::Set(FactId fact, const Value& value) {
  return FromOutside(*data_, [&](AgentData& agent) { return SetFact(agent, fact, value); });
}

bool Agent::Add(FactId fact, const Value& amount) {
  return FromOutside(*data_, [&](AgentData& agent) { return AddToFact(agent, fact, amount); });
}

const Blackboard& Agent::blackboard() const { return data_->blackboard; }

bool Agent::Set(InputId variable, const Datum& value) {
  return FromOutside(*data_, [&](AgentData& agent) { return SetVariable(agent, variable, value); });
}

bool Agent::Set(std::string_view variable, const Datum& value) {
  return Set(domain().schema().FindInput(variable).value_or(InputId::kNone), value);
}

bool Agent::Send(InputId channel, const Datum& payload) {
  return FromOutside(*data_,
                     [&](AgentData& agent) { return QueueMessage(agent, channel, payload); });
}

bool Agent::Send(std::string_view channel, const Datum& payload) {
  return Send(domain().schema().FindInput(channel).value_or(InputId::kNone), payload);
}

const std::byte* Agent::ReadBytes(const Faculty& faculty) const {
  return FindFacultyState(*data_, faculty, /*edit=*/false);
}

std::byte* Agent::EditBytes(const Faculty& faculty) {
  return FromOutside(*data_, [&](AgentData& agent) {
    return agent.runtime->abandoned() ? nullptr : FindFacultyState(agent, faculty, /*edit=*/true);
  });
}

bool Agent::Tap(ActionId action) { return Tap(action, 1) == 1; }

int64_t Agent::Tap(ActionId action, int64_t times) {
  return internal::RunApiChange(
      *data_, [&](AgentData& agent) { return internal::TapAction(agent, action, times); });
}

bool Agent::CanTap(ActionId action) const {
  if (Index(action) >= domain().action_count()) return false;
  const internal::ActionInfo& info = data_->type().action(action);
  if (info.has_object() || !AllHold(info.conditions, facts())) return false;
  State after = facts();
  return info.binding.outcome || ApplyEffects(info.effects.For(/*offline=*/false), after);
}

Quote Agent::QuoteTaps(ActionId action, int64_t times) const {
  HearAnyLoggedChanges(*data_);
  return internal::QuoteTaps(*data_, action, times);
}

std::optional<Time> Agent::TimeUntil(ActionId action) const {
  if (Index(action) >= domain().action_count()) return std::nullopt;
  return internal::TimeUntil(*data_, internal::Readiness(domain(), action));
}

absl::StatusOr<GoalId> Agent::Order(Goal goal) {
  return internal::RunApiChange(
      *data_, [&](AgentData& agent) { return internal::GiveOrder(agent, std::move(goal)); });
}

bool Agent::CancelOrder(GoalId order) {
  return internal::RunApiChange(*data_, [&](AgentData& agent) {
    internal::GoalInfo* info = internal::FindOrder(agent, order);
    if (info == nullptr) return false;
    info->over = true;
    internal::SweepOrders(agent);
    MarkChanged(agent);
    return true;
  });
}

std::vector<GoalId> Agent::orders() const {
  std::vector<GoalId> standing;
  for (size_t i = domain().goal_count(); i < GoalCount(*data_); ++i) {
    if (const internal::GoalInfo& order = GoalAt(*data_, i); !order.over) {
      standing.push_back(order.id);
    }
  }
  return standing;
}

const Goal* Agent::FindOrder(GoalId order) const {
  const internal::GoalInfo* info = internal::FindOrder(*data_, order);
  return info != nullptr ? &info->goal : nullptr;
}

std::optional<Share> Agent::share() const {
  const internal::GoalInfo* order = StandingShare(*data_);
  return order != nullptr ? std::optional(order->share->share) : std::nullopt;
}

bool Agent::SetCheck(ActionId action, const Check& check) {
  return FromOutside(*data_,
                     [&](AgentData& agent) { return internal::GiveCheck(agent, action, check); });
}

void internal::agents::WakeBehaviors(Agent& agent) {
  FromOutside(AgentData::Of(agent), internal::WakeFromOutside);
}

void Agent::Wake() {
  FromOutside(*data_, [](AgentData& agent) {
    EndGoalBackOffs(agent);
    return WakeFromOutside(agent);
  });
}

bool Agent::Stop() {
  if (data_->runtime->call.busy) return false;
  return internal::RunApiChange(*data_, [](AgentData& agent) {
    const BusyScope busy(*agent.runtime);
    StopRoot(agent);
    return true;
  });
}

bool Agent::Reset(std::span<const FactId> keep) {
  if (data_->runtime->call.busy) return false;
  return internal::RunApiChange(*data_, [&](AgentData& agent) {
    const BusyScope busy(*agent.runtime);
    internal::Reset(agent, keep);
    return true;
  });
}

double Agent::mood_level(MoodId mood) const {
  const internal::Moods* moods = data_->type().moods;
  if (moods == nullptr) return 0;
  const RunState state(internal::FindFacultyState(*data_, *moods, /*edit=*/false));
  return moods->Level(state, mood, time());
}

const Domain& Agent::domain() const { return data_->type().domain(); }

Entity Agent::entity() const { return data_->entity; }

GoalId Agent::goal() const {
  return data_->pursuit.goal != nullptr ? data_->pursuit.goal->id : GoalId::kNone;
}

bool Agent::reached(GoalId goal) const {
  return data_->extras && std::ranges::binary_search(data_->extras->reached, goal);
}

ActionId Agent::action() const {
  return data_->pursuit.running() ? data_->pursuit.action() : ActionId::kNone;
}

std::span<const Step> Agent::plan() const {
  const internal::PackedPlan& plan = data_->pursuit.plan;
  if (plan.empty()) return {};
  std::vector<Step>& shown = data_->MakeExtras().shown_plan;
  std::vector<Step>& steps = data_->runtime->scratch.steps;
  plan.Unpack(steps);
  if (steps != shown) shown = steps;
  return shown;
}

Time Agent::step_elapsed() const { return Worked(*data_, data_->pursuit); }

Time Agent::step_duration() const {
  const internal::StepState& step = data_->pursuit.step;
  return step.phase >= internal::Phase::kWaiting ? step.duration : Time::zero();
}

double Agent::step_progress() const {
  const Time duration = step_duration();
  return duration > Time::zero() ? std::min(ToSeconds(step_elapsed()) / ToSeconds(duration), 1.0)
                                 : 0;
}

int64_t Agent::completed(ActionId action) const {
  const bool counted = data_->completed && Index(action) < domain().action_count();
  return counted ? data_->completed[Index(action)] : 0;
}

Record Agent::Save() const { return internal::Save(Team(*data_)); }

absl::StatusOr<RestoreNotes> Agent::Restore(const Record& save) {
  if (data_->group != nullptr) {
    return absl::FailedPreconditionError("a member cannot be restored alone; restore its group");
  }
  absl::StatusOr<internal::Restored> restored = internal::Restore(Team(*data_), save);
  if (!restored.ok()) return restored.status();
  restored->clock_owner->id = data_->id;
  restored->clock_owner->level = data_->level;
  *data_ = std::move(*restored->clock_owner);
  return std::move(restored->notes);
}

}  // namespace goap
