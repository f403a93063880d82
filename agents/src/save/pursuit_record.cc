#include "agents/src/save/pursuit_record.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "agents/internal/save_format.h"
#include "agents/internal/saved_facts.h"
#include "agents/src/context/agent_context.h"
#include "agents/src/execution/checks.h"
#include "agents/src/execution/goals.h"
#include "agents/src/execution/simulated_plan.h"
#include "agents/src/execution/step.h"
#include "agents/src/execution/waits.h"
#include "agents/src/save/fields.h"
#include "agents/src/save/plan_record.h"
#include "agents/src/save/save_reader.h"
#include "base/internal/text.h"
#include "behaviors/internal/archive_records.h"
#include "behaviors/internal/optional_field.h"

namespace goap::internal::inline agents {
namespace {

// By `Phase`. Saves depend on these names.
constexpr auto kPhases = std::to_array<std::string_view>(
    {"between", "idle", "waiting", "moving", "timed", "performing"});

// One that has only been asked for is asked for again.
void PersistLanding(StepState& step, Archive& archive) {
  constexpr auto kLandings = std::to_array<std::string_view>({"", "", "landed", "lost", "failed"});
  std::string name(kLandings[Index(step.landing)]);
  OptionalField(archive, "landing", name);
  const auto place = static_cast<size_t>(std::ranges::find(kLandings, name) - kLandings.begin());
  if (place == kLandings.size()) return archive.Fail("landing", "is unknown");
  if (!archive.saving()) step.landing = static_cast<LandingState>(place);
}

void PersistStep(const AgentData& agent, Pursuit& pursuit, Archive& archive) {
  OptionalField(archive, "duration", pursuit.step.duration);
  OptionalField(archive, "spent", pursuit.step.spent);
  archive.Field("began", pursuit.step.began);
  OptionalField(archive, "target", pursuit.step.target);
  OptionalField(archive, "refused", pursuit.step.refused);
  OptionalField(archive, "consumes_target", pursuit.step.consumes_target);
  OptionalField(archive, "unchecked", pursuit.step.unchecked);
  OptionalField(archive, "retargets", pursuit.step.retargets);
  PersistLanding(pursuit.step, archive);
  if (pursuit.step.began > agent.now) archive.Fail("began", "is in the future");
  if (pursuit.step.spent > pursuit.step.began)
    archive.Fail("spent", "is longer than the agent has lived");
}

// Leaves the map out if it is empty.
void SaveSomeFacts(const State& state, std::span<const FactId> facts, std::string_view key,
                   Record& record) {
  if (!facts.empty()) record[key] = SaveFacts(state, facts);
}

// Facts that the save lacks get the agent's present values. It adds no notes, since reading the
// agent's own facts has given the same ones.
State ReadSomeFacts(const AgentData& agent, Archive& archive, std::string_view key,
                    const SaveReader& reader) {
  State state = agent.facts;
  if (archive.Has(key, false)) ReadFacts(archive, key, reader.renaming(), state);
  return state;
}

Record ActionName(const AgentData& agent, ActionId action) {
  return Record(agent.type().domain().name(action));
}

void SavePlan(const AgentData& agent, const GoalInfo& goal, const State* old,
              const PackedPlan& plan, Archive& archive) {
  Record& record = *ArchiveRecords::Out(archive);
  SaveGoal(agent, goal, archive);
  if (!goal.old_reads.empty()) SaveSomeFacts(*old, goal.old_reads, "old", record);
  SaveSteps(agent, plan, record);
}

void ReadPlan(AgentData& agent, Pursuit& pursuit, Archive& archive, SaveReader& reader) {
  OptionalField(archive, "step_failed", pursuit.step.failed);
  if (pursuit.goal != nullptr && !pursuit.goal->old_reads.empty()) {
    pursuit.old = std::make_unique<State>(ReadSomeFacts(agent, archive, "old", reader));
  }
  ReadSteps(pursuit.goal, pursuit.plan, archive, reader);
  pursuit.step.is_unpromised = archive.Has("unpromised", false);
  pursuit.changed = {};
  pursuit.ForgetChecks();
  pursuit.plan_computes = kAllFacts;
}

void PersistOutsideChanges(OutsideChanges& outside, Archive& archive) {
  archive.Field("period", outside.period);
  archive.Field("left", outside.left);
  archive.Field("largest", outside.largest);
  if (outside.period < 1) archive.Fail("period", "is not positive");
  if (outside.left < 0 || outside.left > outside.period) archive.Fail("left", "is out of range");
}

void SaveReview(const AgentData& agent, const Pursuit& pursuit, Record& record) {
  const PlanReview& review = pursuit.extras->review;
  if (review.due) record["review_due"] = Record(true);
  for (OutsideChanges outside : review.outside_changes) {
    Record& item = record["windfalls"].Append();
    item["fact"] = Record(agent.type().domain().name(outside.fact));
    Archive archive = Archive::Saving(item);
    PersistOutsideChanges(outside, archive);
  }
  if (!review.outside_changes.empty()) {
    SaveSomeFacts(review.basis, pursuit.goal->prepared.facts(), "basis", record);
  }
  for (const ExtraCost& surcharge : review.surcharges) {
    Record& item = record["surcharges"].Append();
    item["action"] = ActionName(agent, surcharge.action);
    if (surcharge.cost != kLeftOut) item["cost"] = Record(surcharge.cost);
  }
}

void ReadReview(const AgentData& agent, Pursuit& pursuit, Archive& archive, SaveReader& reader) {
  PlanReview review;
  OptionalField(archive, "review_due", review.due);
  for (Archive& item : OptionalItems(archive, "windfalls")) {
    std::string name;
    item.Field("fact", name);
    OutsideChanges outside = {.fact = reader.renaming().FindFact(name).value_or(FactId::kNone)};
    PersistOutsideChanges(outside, item);
    if (outside.fact != FactId::kNone) review.outside_changes.push_back(outside);
  }
  for (Archive& item : OptionalItems(archive, "surcharges")) {
    ExtraCost surcharge = {.action = reader.ReadAction(item).value_or(ActionId::kNone)};
    OptionalField(item, "cost", surcharge.cost, kLeftOut);
    if (surcharge.action != ActionId::kNone) review.surcharges.push_back(surcharge);
  }
  if (!review.due && review.outside_changes.empty() && review.surcharges.empty()) return;
  review.basis = ReadSomeFacts(agent, archive, "basis", reader);
  pursuit.MakeExtras().review = std::move(review);
}

void PersistWait(Wait& wait, Archive& archive) {
  OptionalField(archive, "landed", wait.completed);
  OptionalField(archive, "in_vain", wait.in_vain);
}

void SaveWait(const AgentData& agent, Pursuit& pursuit, Archive& archive) {
  Wait& wait = pursuit.extras->wait;
  if (wait.action == ActionId::kNone) return;
  Archive part = archive.Part("wait");
  Record& record = *ArchiveRecords::Out(part);
  record["action"] = ActionName(agent, wait.action);
  PersistWait(wait, part);
  if (OpenWait(pursuit) == nullptr) return;
  for (const Effect& effect : agent.type().action(wait.action).action->expects) {
    Record::Entry entry = SaveFact(wait.facts, effect.fact);
    record["facts"][entry.key] = std::move(entry.value);
  }
}

// After the rest of the pursuit.
void ReadWait(const AgentData& agent, Pursuit& pursuit, Archive& archive, SaveReader& reader) {
  if (archive.Has("wait", false)) {
    Archive part = archive.Part("wait");
    Wait& wait = pursuit.MakeExtras().wait;
    wait.action = reader.ReadAction(part).value_or(ActionId::kNone);
    PersistWait(wait, part);
    wait.facts = ReadSomeFacts(agent, part, "facts", reader);
    wait.completed = wait.completed && wait.action != ActionId::kNone && pursuit.goal != nullptr &&
                     !pursuit.running();
  }
  if (pursuit.running() && OpenWait(pursuit) == nullptr) BeginWait(agent, pursuit);
}

void PersistDisplaced(const AgentData& agent, Displaced& displaced, Archive& archive) {
  OptionalField(archive, "running", displaced.running);
  OptionalField(archive, "duration", displaced.duration);
  OptionalField(archive, "spent", displaced.spent);
  if (displaced.spent > agent.now) archive.Fail("spent", "is longer than the agent has lived");
}

void SaveDisplaced(const AgentData& agent, Displaced& displaced, Archive& archive) {
  const GoalInfo* goal =
      displaced.goal != GoalId::kNone ? FindGoal(agent, displaced.goal) : nullptr;
  if (goal == nullptr) return;
  Archive part = archive.Part("displaced");
  SavePlan(agent, *goal, &displaced.old, displaced.plan, part);
  PersistDisplaced(agent, displaced, part);
}

void ReadDisplaced(const AgentData& agent, Pursuit& pursuit, Archive& archive, SaveReader& reader) {
  if (!archive.Has("displaced", false)) return;
  Archive part = archive.Part("displaced");
  Displaced& displaced = pursuit.MakeExtras().displaced;
  const GoalInfo* goal = reader.ReadGoal(agent, part);
  displaced.goal = goal != nullptr ? goal->id : GoalId::kNone;
  displaced.old = ReadSomeFacts(agent, part, "old", reader);
  ReadSteps(goal, displaced.plan, part, reader);
  PersistDisplaced(agent, displaced, part);
  displaced.running =
      displaced.running && !displaced.plan.empty() && !displaced.plan.front().is_wait();
}

// A step whose action has changed reads its needs and its duration again, and keeps the time that
// it has worked. A save may not say whether it has. Then only what cannot have changed by itself
// since the step started is read again. Returns false if the step could not start now.
bool AdaptStep(const AgentData& agent, Pursuit& pursuit, Archive& archive) {
  const ActionInfo& info = agent.type().action(pursuit.action());
  uint64_t fingerprint = 0;
  OptionalField(archive, "fingerprint", fingerprint);
  if (fingerprint == info.fingerprint) return true;
  const FactMask unknown = fingerprint == 0 ? agent.type().volatile_facts : 0;
  for (size_t i = 0; i < info.conditions.size(); ++i) {
    if ((info.condition_reads[i] & unknown) == 0 && !info.conditions[i].Holds(agent.facts)) {
      return false;
    }
  }
  const std::optional<Time> duration =
      (info.duration_reads & unknown) == 0 ? info.Duration(agent.facts) : pursuit.step.duration;
  pursuit.step.duration = duration.value_or(Time());
  pursuit.step.unchecked =
      agent.offline && info.InWorld(agent.offline) && !IsTarget(pursuit.step.target);
  return duration.has_value();
}

void ReadIdling(AgentData& agent, Pursuit& pursuit, Archive& archive, SaveReader& reader) {
  const ChooseGoalOptions* choice = pursuit.owner->choice();
  StartIdling(agent, pursuit, choice != nullptr ? choice->idle.get() : nullptr);
  if (pursuit.step.behavior == nullptr || agent.offline || !archive.Has("updated", false)) return;
  PersistWake(agent, pursuit.step.runner, archive);
  reader.ReadRun(agent, *pursuit.step.behavior, pursuit.step.runner, archive, "idle");
}

void ReadStep(AgentData& agent, Pursuit& pursuit, Phase phase, Archive& archive,
              SaveReader& reader) {
  PersistStep(agent, pursuit, archive);
  if (!archive.ok() || pursuit.plan.empty()) return;
  if (phase == Phase::kWaiting || pursuit.plan.front().is_wait()) {
    if (!pursuit.plan.front().is_wait()) return;
    pursuit.step.phase = Phase::kWaiting;
    bool is_checked = false;
    OptionalField(archive, "wait_checked", is_checked);
    if (is_checked) pursuit.changed.since_plan_check = 0;
    return StartWaiting(agent, pursuit);
  }
  const ActionInfo& info = agent.type().action(pursuit.action());
  if (!info.Usable(agent.offline)) return;
  if (!AdaptStep(agent, pursuit, archive)) {
    const std::string& name = reader.domain().name(pursuit.action());
    return reader.Note(
        RestoreNote::Kind::kRestarted, name,
        Cat("the step ", Quoted(name), " is given up, because it could not start now"));
  }
  // A step whose behavior or range is no longer bound takes what is left of its duration.
  const Behavior* performer = info.Performer(agent.offline);
  const bool bound = phase == Phase::kMoving ? info.binding.range && info.InWorld(agent.offline)
                                             : phase == Phase::kPerforming && performer != nullptr;
  if (!bound) {
    TimeStep(agent, pursuit, phase == Phase::kMoving ? agent.now : pursuit.step.began);
    if (pursuit.step.unchecked) pursuit.step.runner.wake = agent.now;
    return;
  }
  pursuit.step.phase = phase;
  pursuit.step.unchecked = false;
  PersistWake(agent, pursuit.step.runner, archive);
  if (phase == Phase::kMoving) return;
  pursuit.step.behavior = performer;
  reader.ReadRun(agent, *pursuit.step.behavior, pursuit.step.runner, archive,
                 reader.domain().name(pursuit.action()));
}

}  // namespace

void SavePursuit(AgentData& agent, Pursuit& pursuit, Archive& archive) {
  Record& record = *ArchiveRecords::Out(archive);
  record["phase"] = Record(std::string(kPhases[Index(pursuit.step.phase)]));
  OptionalField(archive, "decides_again", pursuit.step.decides_again);
  if (pursuit.goal != nullptr) {
    SavePlan(agent, *pursuit.goal, pursuit.old.get(), pursuit.plan, archive);
    OptionalField(archive, "step_failed", pursuit.step.failed);
    bool is_unpromised = pursuit.step.is_unpromised && agent.type().objects && !pursuit.running();
    OptionalField(archive, "unpromised", is_unpromised);
  }
  if (pursuit.extras) {
    if (pursuit.goal != nullptr) SaveReview(agent, pursuit, record);
    SaveWait(agent, pursuit, archive);
    SaveDisplaced(agent, pursuit.extras->displaced, archive);
  }
  if (pursuit.step.phase >= Phase::kWaiting) PersistStep(agent, pursuit, archive);
  // One more check could move a member's wait.
  bool is_checked = pursuit.step.phase == Phase::kWaiting && agent.group != nullptr &&
                    pursuit.changed.since_plan_check == 0;
  OptionalField(archive, "wait_checked", is_checked);
  if (pursuit.running()) {
    const uint64_t fingerprint = agent.type().action(pursuit.action()).fingerprint;
    record["fingerprint"] = Record(static_cast<int64_t>(fingerprint));
  }
  // A timed step's end follows from its times.
  const bool idling = pursuit.step.phase == Phase::kIdle && pursuit.step.behavior && !agent.offline;
  if (!idling && pursuit.step.phase != Phase::kMoving && pursuit.step.phase != Phase::kPerforming)
    return;
  Runner& runner = pursuit.step.runner;
  PersistWake(agent, runner, archive);
  if (!runner.lifecycle.running()) return;
  AgentContext context(agent);
  runner.lifecycle.Persist(*pursuit.step.behavior, context, runner.memory(), archive);
}

void RestorePursuit(AgentData& agent, Pursuit& pursuit, const Archive& part) {
  SaveReader& reader = *agent.runtime->reader;
  Archive archive = ArchiveRecords::ReportingTo(part, reader.status());
  std::string name;
  archive.Field("phase", name);
  const auto place = static_cast<size_t>(std::ranges::find(kPhases, name) - kPhases.begin());
  if (place == kPhases.size()) return archive.Fail("phase", "is unknown");
  const auto phase = static_cast<Phase>(place);
  OptionalField(archive, "decides_again", pursuit.step.decides_again);

  const bool planned =
      std::ranges::any_of(std::array{"goal", "order", "plan"},
                          [&](const char* key) { return archive.Has(key, false); });
  if (phase == Phase::kIdle) {
    ReadIdling(agent, pursuit, archive, reader);
  } else if (phase != Phase::kBetween || planned) {
    pursuit.goal = reader.ReadGoal(agent, archive);
    ReadPlan(agent, pursuit, archive, reader);
    if (phase != Phase::kBetween) ReadStep(agent, pursuit, phase, archive, reader);
  }
  if (pursuit.goal != nullptr) ReadReview(agent, pursuit, archive, reader);
  ReadWait(agent, pursuit, archive, reader);
  ReadDisplaced(agent, pursuit, archive, reader);
  if (pursuit.step.phase != Phase::kTimed || !agent.type().action(pursuit.action()).has_object()) {
    pursuit.step.landing = LandingState::kNone;
  }
  if (!pursuit.running()) {
    pursuit.step.refused = pursuit.step.consumes_target = pursuit.step.unchecked = false;
    pursuit.step.retargets = 0;
  }
  if (pursuit.step.refused || pursuit.step.landing != LandingState::kNone)
    pursuit.step.runner.wake = agent.now;
}

}  // namespace goap::internal::inline agents
