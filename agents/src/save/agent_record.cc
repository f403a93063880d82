#include "agents/src/save/agent_record.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <variant>

#include "agents/internal/save_header.h"
#include "agents/src/context/changes.h"
#include "agents/src/execution/checks.h"
#include "agents/src/save/order_record.h"
#include "agents/src/save/renaming.h"
#include "behaviors/internal/archive_records.h"
#include "behaviors/internal/optional_field.h"

namespace goap::internal::inline agents {
namespace {

enum class Which : uint8_t { kAll, kChanged, kShared, kOwn };

bool IsAmong(Which which, const State& state, FactId id) {
  const Fact& fact = state.schema()[id];
  if (which == Which::kChanged) return state.Get(id) != fact.start;
  return which == Which::kAll || fact.shared == (which == Which::kShared);
}

Record SaveFacts(const State& state, Which which) {
  Record::Map facts;
  for (uint32_t i = 0; i < state.schema().fact_count(); ++i) {
    if (IsAmong(which, state, FactId{i})) facts.push_back(SaveFact(state, FactId{i}));
  }
  return Record(std::move(facts));
}

void SaveCounts(const AgentData& agent, Record& record) {
  Record::Map counts;
  for (uint32_t i = 0; agent.completed && i < agent.type().actions.size(); ++i) {
    if (agent.completed[i] == 0) continue;
    counts.push_back({agent.type().domain().name(ActionId{i}), Record(agent.completed[i])});
  }
  if (!counts.empty()) record["completed"] = Record(std::move(counts));
}

void SaveExtras(const AgentData& agent, const Extras& extras, Record& record) {
  const Domain& domain = agent.type().domain();
  if (extras.orders_given > 0) record["orders_given"] = Record(int64_t{extras.orders_given});
  for (const std::unique_ptr<GoalInfo>& order : extras.orders) {
    if (order->over) continue;
    Archive item =
        Archive::Saving(record["orders"].Append(SaveOrder(domain.schema(), order->goal)));
    SaveGoal(agent, *order, item);
  }
  for (FailingAction entry : extras.failing) {
    Archive item = Archive::Saving(record["back_offs"].Append());
    (*ArchiveRecords::Out(item))["action"] = Record(domain.name(entry.action));
    PersistBackOff(entry, item);
  }
  for (PlanlessGoal entry : extras.planless) {
    if (entry.goal->over) continue;
    Archive item = Archive::Saving(record["planless"].Append());
    SaveGoal(agent, *entry.goal, item);
    // Other content may give it a plan, so one that nothing else would retry is searched again.
    entry.stale = entry.stale || entry.retry == kNever || agent.next_retry <= agent.now;
    OptionalField(item, "retry", entry.retry, kNever);
    OptionalField(item, "stale", entry.stale);
  }
  for (auto [action, check] : extras.checks) {
    Archive item = Archive::Saving(record["checks"].Append());
    (*ArchiveRecords::Out(item))["action"] = Record(domain.name(action));
    // A save holds only finite numbers, and these two say the same.
    check.available = Passes(check);
    if (!std::isfinite(check.extra_cost)) check.extra_cost = 0;
    PersistCheck(check, item);
  }
}

void SaveAgent(AgentData& agent, Which facts, Record& record) {
  Archive archive = Archive::Saving(record);
  PersistAgent(agent, archive);
  record["content"] = Record(static_cast<int64_t>(agent.type().fingerprint));
  record["facts"] = SaveFacts(agent.facts, facts);
  SaveVariables(agent, /*alone=*/facts != Which::kOwn, record);
  SaveCounts(agent, record);
  if (agent.extras) SaveExtras(agent, *agent.extras, record);
  SaveFaculties(agent, archive);

  Archive root = archive.Part("root");
  PersistWake(agent, agent.root, root);
  AgentContext context(agent);
  agent.root.lifecycle.Persist(*agent.type().options.root, context, agent.root.memory(), root);
}

// `lone` says which facts an agent that is in no group has.
Record SaveTeam(Team team, Which lone) {
  AgentData& keeper = team.keeper();
  if (keeper.runtime->busy) return Record::Refused(kSavedInCallback);
  const BusyScope busy(*keeper.runtime);
  Record record = NewSave(team.is_group() ? "group" : "agent");
  if (team.is_group() || lone == Which::kAll)
    record["renames"] = SaveRenames(keeper.type().domain());
  if (!team.is_group()) {
    SaveAgent(keeper, lone, record);
    return record;
  }
  Archive archive = Archive::Saving(record);
  PersistClock(keeper, archive);
  archive.Field("joined", keeper.group->joined);
  record["facts"] = SaveFacts(keeper.facts, Which::kShared);
  SaveVariables(keeper, /*alone=*/false, record);
  Record& members = record["members"] = Record(Record::List());
  for (size_t i = 0; i < team.size(); ++i) SaveAgent(team[i], Which::kOwn, members.Append());
  return record;
}

}  // namespace

Record Save(Team team) { return SaveTeam(team, Which::kAll); }
Record SaveStartFacts(const Domain& domain) { return SaveFacts(domain.start(), Which::kAll); }
Record SaveInCrowd(Team team) { return SaveTeam(team, Which::kChanged); }

void PersistClock(AgentData& agent, Archive& archive) {
  archive.Field("time", agent.now);
  OptionalField(archive, "timers_since", agent.timers_since);
  OptionalField(archive, "backlog", agent.backlog);
  // A crowd may have brought the clock to a moment whose timers have yet to fire.
  bool timers_due = archive.saving() && agent.next_timer <= agent.now;
  OptionalField(archive, "timers_due", timers_due);
  if (!archive.saving()) agent.next_timer = timers_due ? agent.now : kNever;
  if (agent.now + agent.backlog > kEndOfTime) archive.Fail("time", "is past the end of time");
  if (agent.timers_since > agent.now) archive.Fail("timers_since", "is in the future");
  if (archive.Has("loop", agent.extras && agent.extras->loops.wait > Time::zero())) {
    Archive loop = archive.Part("loop");
    loop.Field("wait", agent.MakeExtras().loops.wait);
    loop.Field("until", agent.extras->loops.until);
  }
}

void PersistAgent(AgentData& agent, Archive& archive) {
  PersistClock(agent, archive);
  OptionalField(archive, "entity", agent.entity);
  uint64_t random = agent.random.state();
  archive.Field("random", random);
  agent.random = Random(random);
  if (archive.Has("gait", agent.gait != Gait())) {
    Archive gait = archive.Part("gait");
    gait.Field("running", agent.gait.running);
    gait.Field("speed", agent.gait.speed);
    if (agent.gait.speed < 0) gait.Fail("speed", "is negative");
  }
  OptionalField(archive, "paused", agent.paused);
  OptionalField(archive, "offline", agent.offline);
  OptionalField(archive, "awaiting_senses", agent.awaiting_senses);
  agent.stalled = archive.Has("stalled_until", agent.stalled);
  if (agent.stalled) archive.Field("stalled_until", agent.MakeExtras().stalled_until);
}

void PersistBackOff(FailingAction& entry, Archive& archive) {
  OptionalField(archive, "target", entry.target);
  archive.Field("until", entry.until);
  archive.Field("penalty", entry.penalty);
  OptionalField(archive, "patience", entry.patience);
  OptionalField(archive, "held_until", entry.held_until);
  OptionalField(archive, "at_once", entry.at_once);
}

void PersistCheck(Check& check, Archive& archive) {
  OptionalField(archive, "available", check.available, true);
  OptionalField(archive, "target", check.target);
  OptionalField(archive, "extra_cost", check.extra_cost);
}

void PersistWake(const AgentData& agent, Alarm& alarm, Archive& archive) {
  // A stalled agent lets its alarms go by.
  if (archive.saving()) alarm.wake = std::max(alarm.wake, agent.now);
  OptionalField(archive, "wake", alarm.wake, kNever);
  OptionalField(archive, "each_frame", alarm.each_frame);
  OptionalField(archive, "watch", alarm.watch);
  archive.Field("updated", alarm.updated);
  if (alarm.wake < agent.now) archive.Fail("wake", "is in the past");
  if (alarm.updated > agent.now) archive.Fail("updated", "is in the future");
}

Record::Entry SaveFact(const State& state, FactId fact) {
  const Schema& schema = state.schema();
  const auto encode = [&]<typename T>(T value) {
    if constexpr (std::is_same_v<T, Option>) {
      return Record(std::string(schema.OptionName(value)));
    } else {
      return Record(value);
    }
  };
  return {schema[fact].name, std::visit(encode, state.Get(fact))};
}

void SaveGoal(const AgentData& agent, const GoalInfo& goal, Archive& archive) {
  if (IsOrder(goal.id)) {
    auto number = static_cast<int64_t>(Index(goal.id) - Index(kFirstOrder));
    archive.Field("order", number);
  } else {
    (*ArchiveRecords::Out(archive))["goal"] = Record(agent.type().domain().name(goal.id));
  }
}

}  // namespace goap::internal::inline agents
