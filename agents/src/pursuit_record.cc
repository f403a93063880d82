#include "agents/src/pursuit_record.h"

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <utility>

#include "agents/src/changes.h"
#include "agents/src/pursuit.h"
#include "agents/src/restoration.h"
#include "agents/src/snapshots.h"
#include "agents/src/step.h"
#include "behaviors/src/access.h"
#include "behaviors/src/optional_field.h"

namespace goap::internal {
namespace {

// By `Phase`. Saves depend on these names.
constexpr auto kPhases =
    std::to_array<std::string_view>({"between", "idle", "moving", "timed", "performing"});

void PersistStep(const AgentData& agent, Pursuit& pursuit, Archive& archive) {
  OptionalField(archive, "duration", pursuit.duration);
  OptionalField(archive, "spent", pursuit.spent);
  archive.Field("began", pursuit.began);
  OptionalField(archive, "target", pursuit.target);
  OptionalField(archive, "refused", pursuit.refused);
  if (pursuit.began > agent.now) archive.Fail("began", "is in the future");
  if (pursuit.spent > pursuit.began) archive.Fail("spent", "is longer than the agent has lived");
}

void ReadPlan(AgentData& agent, Pursuit& pursuit, Archive& archive, Restoration& restoration) {
  OptionalField(archive, "step_failed", pursuit.step_failed);
  if (pursuit.goal != nullptr && !pursuit.goal->old_reads.empty()) {
    // What the goal did not read when it was saved counts from now.
    pursuit.old = std::make_unique<State>(agent.facts);
    Restoration quiet(restoration.domain());  // The facts' own notes say all that there is to say.
    if (archive.Has("old", false)) quiet.ReadFacts(archive, "old", *pursuit.old);
  }
  // The plan is cut off at an action that is gone, so it fails its next check.
  bool whole = pursuit.goal != nullptr;
  std::vector<Step> steps;
  for (Archive& item : Items(archive, "plan")) {
    const std::optional<ActionId> action = restoration.ReadAction(item);
    int64_t times = 1;
    OptionalField(item, "times", times, 1);
    if (times < 1) item.Fail("times", "is not positive");
    whole = whole && action;
    if (whole) steps.push_back({*action, times});
  }
  pursuit.plan.Assign(steps);
  pursuit.disturbed = pursuit.plan_computes = kAllFacts;
}

void ReadIdling(AgentData& agent, Pursuit& pursuit, Archive& archive, Restoration& restoration) {
  const ChooseGoalOptions* choice = pursuit.owner->choice();
  StartIdling(agent, pursuit, choice != nullptr ? choice->idle.get() : nullptr);
  if (pursuit.behavior == nullptr || agent.offline || !archive.Has("updated", false)) return;
  PersistWake(agent, pursuit.runner, archive);
  restoration.ReadRun(agent, *pursuit.behavior, pursuit.runner, archive, "idle");
}

void ReadStep(AgentData& agent, Pursuit& pursuit, Phase phase, Archive& archive,
              Restoration& restoration) {
  PersistStep(agent, pursuit, archive);
  if (!archive.ok() || pursuit.plan.empty()) return;
  const ActionInfo& info = agent.type().action(pursuit.action());
  if (agent.offline && !info.action->offline) return;
  // A step whose behavior or range is no longer bound takes what is left of its duration.
  const bool bound = phase == Phase::kMoving       ? info.binding.range.has_value()
                     : phase == Phase::kPerforming ? info.binding.behavior != nullptr
                                                   : false;
  if (!bound || agent.offline) {
    return TimeStep(agent, pursuit, phase == Phase::kMoving ? agent.now : pursuit.began);
  }
  pursuit.phase = phase;
  PersistWake(agent, pursuit.runner, archive);
  if (phase == Phase::kMoving) return;
  pursuit.behavior = info.binding.behavior.get();
  restoration.ReadRun(agent, *pursuit.behavior, pursuit.runner, archive,
                      restoration.domain().name(pursuit.action()));
}

}  // namespace

void SavePursuit(AgentData& agent, Pursuit& pursuit, Archive& archive) {
  Record& record = *ArchiveAccess::Out(archive);
  record["phase"] = Record(std::string(kPhases[Index(pursuit.phase)]));
  if (pursuit.goal != nullptr) {
    SaveGoal(agent, *pursuit.goal, archive);
    Record::Map old;
    for (const FactId fact : pursuit.goal->old_reads) old.push_back(SaveFact(*pursuit.old, fact));
    if (!old.empty()) record["old"] = Record(std::move(old));
    OptionalField(archive, "step_failed", pursuit.step_failed);
    Record& plan = record["plan"] = Record(Record::List());
    for (const Step& step : pursuit.plan) {
      Record& item = plan.Append();
      item["action"] = Record(agent.type().domain().name(step.action));
      if (step.times != 1) item["times"] = Record(step.times);
    }
  }
  if (pursuit.running()) PersistStep(agent, pursuit, archive);
  // A timed step's end follows from its times.
  const bool idling = pursuit.phase == Phase::kIdle && pursuit.behavior && !agent.offline;
  if (!idling && pursuit.phase != Phase::kMoving && pursuit.phase != Phase::kPerforming) return;
  Runner& runner = pursuit.runner;
  PersistWake(agent, runner, archive);
  if (!runner.lifecycle.running()) return;
  AgentContext context(agent);
  runner.lifecycle.Persist(*pursuit.behavior, context, runner.memory(), archive);
}

void RestorePursuit(AgentData& agent, Pursuit& pursuit, const Archive& part) {
  Restoration& restoration = *agent.runtime->restoration;
  Archive archive = ArchiveAccess::ReportingTo(part, restoration.status());
  std::string name;
  archive.Field("phase", name);
  const auto place = static_cast<size_t>(std::ranges::find(kPhases, name) - kPhases.begin());
  if (place == kPhases.size()) return archive.Fail("phase", "is unknown");
  const auto phase = static_cast<Phase>(place);

  if (phase == Phase::kIdle) return ReadIdling(agent, pursuit, archive, restoration);
  const bool planned =
      std::ranges::any_of(std::array{"goal", "order", "plan"},
                          [&](const char* key) { return archive.Has(key, false); });
  if (phase == Phase::kBetween && !planned) return;
  pursuit.goal = restoration.ReadGoal(agent, archive);
  ReadPlan(agent, pursuit, archive, restoration);
  if (phase != Phase::kBetween) ReadStep(agent, pursuit, phase, archive, restoration);
  pursuit.refused = pursuit.refused && pursuit.running();
  if (pursuit.refused) pursuit.runner.wake = agent.now;
}

}  // namespace goap::internal
