#include <cmath>
#include <string>
#include <utility>
#include <variant>

#include "agents/src/changes.h"
#include "agents/src/order_record.h"
#include "agents/src/snapshots.h"
#include "agents/src/step.h"
#include "behaviors/src/access.h"

namespace goap::internal {
namespace {

enum class Which : uint8_t { kAll, kShared, kOwn };

Record SaveFacts(const State& state, Which which) {
  Record::Map facts;
  for (uint32_t i = 0; i < state.schema().fact_count(); ++i) {
    if (which == Which::kAll || state.schema()[FactId{i}].shared == (which == Which::kShared)) {
      facts.push_back(SaveFact(state, FactId{i}));
    }
  }
  return Record(std::move(facts));
}

Record SaveCounts(const AgentData& agent) {
  Record::Map counts;
  for (uint32_t i = 0; agent.completed && i < agent.type().actions.size(); ++i) {
    if (agent.completed[i] == 0) continue;
    counts.push_back({agent.type().domain().name(ActionId{i}), Record(agent.completed[i])});
  }
  return Record(std::move(counts));
}

void SaveExtras(const AgentData& agent, const Extras& extras, Record& record) {
  const Domain& domain = agent.type().domain();
  record["orders_given"] = Record(int64_t{extras.orders_given});
  Record& orders = record["orders"] = Record(Record::List());
  for (const std::unique_ptr<GoalInfo>& order : extras.orders) {
    if (order->over) continue;
    Archive item = Archive::Saving(orders.Append(SaveOrder(domain.schema(), order->goal)));
    SaveGoal(agent, *order, item);
  }
  Record& failing = record["failing"] = Record(Record::List());
  for (FailingAction entry : extras.failing) {
    Archive item = Archive::Saving(failing.Append());
    (*ArchiveAccess::Out(item))["action"] = Record(domain.name(entry.action));
    item.Field("until", entry.until);
    item.Field("penalty", entry.penalty);
  }
  Record& planless = record["planless"] = Record(Record::List());
  for (PlanlessGoal entry : extras.planless) {
    if (entry.goal->over) continue;
    Archive item = Archive::Saving(planless.Append());
    SaveGoal(agent, *entry.goal, item);
    // Other content may give it a plan, so one that nothing else would retry is searched again.
    entry.stale = entry.stale || entry.retry == kNever;
    item.Field("retry", entry.retry);
    item.Field("stale", entry.stale);
  }
  Record& checks = record["checks"] = Record(Record::List());
  for (auto [action, check] : extras.checks) {
    Archive item = Archive::Saving(checks.Append());
    (*ArchiveAccess::Out(item))["action"] = Record(domain.name(action));
    // A save holds only finite numbers, and these two say the same.
    check.available = Passes(check);
    if (!std::isfinite(check.extra_cost)) check.extra_cost = 0;
    PersistCheck(check, item);
  }
}

void SaveAgent(AgentData& agent, Which facts, Record& record) {
  Archive archive = Archive::Saving(record);
  PersistAgent(agent, archive);
  record["facts"] = SaveFacts(agent.facts, facts);
  SaveVariables(agent, /*alone=*/facts == Which::kAll, record);
  record["completed"] = SaveCounts(agent);
  const Extras none;
  SaveExtras(agent, agent.extras ? *agent.extras : none, record);
  SaveFaculties(agent, archive);

  Archive root = archive.Part("root");
  PersistWake(agent, agent.root, root);
  AgentContext context(agent);
  agent.root.lifecycle.Persist(*agent.type().options.root, context, agent.root.memory(), root);
}

}  // namespace

Record Save(Team team) {
  AgentData& keeper = team.keeper();
  Record record;
  if (keeper.runtime->busy) return record;
  const BusyScope busy(*keeper.runtime);
  record["version"] = Record(kSaveVersion);
  record["kind"] = Record(std::string(team.is_group() ? "group" : "agent"));
  if (!team.is_group()) {
    SaveAgent(keeper, Which::kAll, record);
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

void PersistClock(AgentData& agent, Archive& archive) {
  archive.Field("time", agent.now);
  archive.Field("timers_since", agent.timers_since);
  archive.Field("backlog", agent.backlog);
  if (agent.now + agent.backlog > kEndOfTime) archive.Fail("time", "is past the end of time");
  if (agent.timers_since > agent.now) archive.Fail("timers_since", "is in the future");
}

void PersistAgent(AgentData& agent, Archive& archive) {
  PersistClock(agent, archive);
  archive.Field("entity", agent.entity);
  uint64_t random = agent.random.state();
  archive.Field("random", random);
  agent.random = Random(random);
  if (archive.Has("gait", agent.gait != Gait())) {
    Archive gait = archive.Part("gait");
    gait.Field("running", agent.gait.running);
    gait.Field("speed", agent.gait.speed);
    if (agent.gait.speed < 0) gait.Fail("speed", "is negative");
  }
  archive.Field("paused", agent.paused);
  archive.Field("offline", agent.offline);
  archive.Field("awaiting_senses", agent.awaiting_senses);
}

void PersistCheck(Check& check, Archive& archive) {
  archive.Field("available", check.available);
  archive.Field("target", check.target);
  archive.Field("extra_cost", check.extra_cost);
}

void PersistWake(const AgentData& agent, Alarm& alarm, Archive& archive) {
  if (archive.Has("wake", alarm.wake != kNever)) {
    archive.Field("wake", alarm.wake);
  } else {
    alarm.wake = kNever;
  }
  archive.Field("each_frame", alarm.each_frame);
  archive.Field("watch", alarm.watch);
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
    (*ArchiveAccess::Out(archive))["goal"] = Record(agent.type().domain().name(goal.id));
  }
}

}  // namespace goap::internal
