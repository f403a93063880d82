#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "agents/internal/save_header.h"
#include "agents/src/context/changes.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/plan_review.h"
#include "agents/src/execution/pursuit.h"
#include "agents/src/save/agent_record.h"
#include "agents/src/save/order_record.h"
#include "agents/src/save/save_reader.h"
#include "base/internal/text.h"
#include "behaviors/internal/archive_records.h"
#include "behaviors/internal/optional_field.h"

namespace goap::internal::inline agents {
namespace {

void ReadCounts(AgentData& agent, Archive& archive, Restoration& restoration) {
  if (!archive.Has("completed", false)) return;
  Archive part = archive.Part("completed");
  if (!archive.ok()) return;
  for (const Record::Entry& entry : *ArchiveRecords::In(part)->AsMap()) {
    const int64_t count = entry.value.AsWhole().value_or(-1);
    if (count < 0) return part.Fail(entry.key, "is not a count");
    const std::optional<ActionId> action = restoration.FindAction(entry.key, entry.value);
    if (action && agent.completed) AddToCount(agent.completed[Index(*action)], count);
  }
}

void ReadOrders(AgentData& agent, Archive& archive, Restoration& restoration) {
  uint32_t given = 0;
  OptionalField(archive, "orders_given", given);
  if (given >= Index(kFirstOrder)) return archive.Fail("orders_given", "is out of range");
  if (given > 0) agent.MakeExtras().orders_given = given;
  for (Archive& item : OptionalItems(archive, "orders")) {
    uint32_t number = 0;
    item.Field("order", number);
    const auto id = static_cast<GoalId>(Index(kFirstOrder) + number);
    if (number >= given || FindOrder(agent, id) != nullptr) item.Fail("order", "is not valid");
    absl::StatusOr<Goal> goal = ReadOrder(item, restoration);
    if (!archive.ok()) return;
    auto order = goal.ok() ? MakeOrder(restoration.domain(), id, *std::move(goal)) : goal.status();
    if (order.ok()) {
      agent.extras->orders.push_back(*std::move(order));
    } else {
      const std::string name = Cat("order ", number + 1);
      restoration.Note(RestoreNote::Kind::kOrderLost, name,
                       Cat(name, " no longer fits: ", order.status().message()),
                       *ArchiveRecords::In(item));
    }
  }
}

void ReadSetbacks(AgentData& agent, Archive& archive, Restoration& restoration) {
  for (Archive& item : OptionalItems(archive, "back_offs")) {
    const std::optional<ActionId> action = restoration.ReadAction(item);
    FailingAction entry = {.action = action.value_or(ActionId::kNone)};
    PersistBackOff(entry, item);
    if (action) agent.MakeExtras().failing.push_back(entry);
  }
  for (Archive& item : OptionalItems(archive, "planless")) {
    PlanlessGoal entry = {.goal = restoration.ReadGoal(agent, item)};
    OptionalField(item, "retry", entry.retry, kNever);
    OptionalField(item, "stale", entry.stale);
    if (entry.goal != nullptr) agent.MakeExtras().planless.push_back(entry);
  }
  for (Archive& item : OptionalItems(archive, "checks")) {
    const std::optional<ActionId> action = restoration.ReadAction(item);
    Check check;
    PersistCheck(check, item);
    if (!action) continue;
    agent.MakeExtras().checks.emplace_back(*action, check);
    if (!check.available) agent.extras->refusing.push_back(*action);
  }
}

// What was found out about other content may no longer be so.
void AdaptToNewContent(AgentData& agent) {
  ForEachPursuit(agent, CallForReview);
  if (!agent.extras) return;
  const Time longest = agent.now + agent.type().options.back_off.max;
  for (FailingAction& entry : agent.extras->failing) entry.until = std::min(entry.until, longest);
  agent.extras->stalled_until = std::min(agent.extras->stalled_until, longest);
}

// Reads everything but the facts.
void ReadAgent(AgentData& agent, std::optional<Entity> entity, Archive& archive,
               Restoration& restoration) {
  PersistAgent(agent, archive);
  agent.entity = entity.value_or(agent.entity);
  ReadVariables(agent, archive, restoration);
  ReadCounts(agent, archive, restoration);
  ReadOrders(agent, archive, restoration);
  ReadSetbacks(agent, archive, restoration);
  ReadFaculties(agent, archive, restoration);
  Archive root = archive.Part("root");
  PersistWake(agent, agent.root, root);
  if (!archive.ok()) return;
  restoration.ReadRun(agent, *agent.type().options.root, agent.root, root, "root");
  uint64_t content = 0;
  OptionalField(archive, "content", content);
  if (content != agent.type().fingerprint) AdaptToNewContent(agent);
  agent.restored = true;
  RescheduleTimers(agent);
  ScheduleRetry(agent);
}

// A fact that used to be each member's own and now is shared takes the first member's value.
void Unify(const std::vector<FactId>& read, bool first, State& member, State& commons,
           Restoration& restoration) {
  const Schema& schema = commons.schema();
  for (const FactId fact : read) {
    if (!schema[fact].shared || member.Get(fact) == commons.Get(fact)) continue;
    if (first) {
      std::ignore = commons.Set(fact, member.Get(fact));
      continue;
    }
    restoration.Note(
        RestoreNote::Kind::kUnfit, schema[fact].name,
        Cat("the fact ", Quoted(schema[fact].name), " was ", schema.ToString(member.Get(fact)),
            ", but is now shared and is ", schema.ToString(commons.Get(fact))),
        SaveFact(member, fact).value);
    std::ignore = member.Set(fact, commons.Get(fact));
  }
}

void ReadGroup(Team team, Archive& archive, Restoration& restoration, Restored& restored) {
  AgentData& commons = *restored.keeper;
  PersistClock(commons, archive);
  archive.Field("joined", restored.joined);
  // Every member starts from these, so a fact that is no longer shared keeps its value.
  State facts = commons.facts;
  restoration.ReadFacts(archive, "facts", facts);
  ReadVariables(commons, archive, restoration);
  for (Archive& item : Items(archive, "members")) {
    if (!archive.ok()) return;
    const auto place = static_cast<uint32_t>(restored.members.size());
    AgentData& member = *restored.members.emplace_back(
        std::make_unique<AgentData>(commons.type_handle, *commons.runtime, AgentOptions()));
    member.member = place;
    member.facts = facts;
    CopyVariables(commons, member, /*shared_only=*/false);
    restoration.set_member(place);
    Unify(restoration.ReadFacts(item, "facts", member.facts), place == 0, member.facts, facts,
          restoration);
    ReadAgent(member, place < team.size() ? std::optional(team[place].entity) : std::nullopt, item,
              restoration);
    if (place == 0) CopyVariables(member, commons, /*shared_only=*/true);
    CopyVariables(commons, member, /*shared_only=*/true);
    if (member.now > commons.now) item.Fail("time", "is ahead of the group's");
  }
  CopyShared(facts, commons.facts);
}

Renaming RenamingOf(const Domain& domain, const Record& save, const TypeRecords& of_type) {
  const Record* own = save.Find("renames");
  Renaming renaming(domain, own != nullptr ? own : of_type.renames);
  renaming.AddSavedNames(of_type.start_facts);
  const Record* members = save.Find("members");
  const bool has_member = members != nullptr && members->AsList() && !members->AsList()->empty();
  for (const Record* holder : {&save, has_member ? &members->AsList()->front() : &save}) {
    renaming.AddSavedNames(holder->Find("facts"));
    renaming.AddSavedNames(holder->Find("variables"));
  }
  return renaming;
}

}  // namespace

absl::StatusOr<Restored> Restore(Team team, const Record& save, const TypeRecords& of_type) {
  const AgentData& keeper = team.keeper();
  RuntimeData& runtime = *keeper.runtime;
  if (runtime.busy) return absl::FailedPreconditionError("cannot restore from a callback");
  if (absl::Status status = CheckHeader(save, team.is_group() ? "group" : "agent"); !status.ok()) {
    return status;
  }
  const BusyScope busy(runtime);
  const Domain& domain = keeper.type().domain();
  Restoration restoration(domain, RenamingOf(domain, save, of_type));
  Archive archive = Archive::Restoring(save, restoration.status());
  if (const Record* renames = save.Find("renames"); renames != nullptr && !renames->AsList()) {
    archive.Fail("renames", "is not a list");
  }
  Restored restored = {
      .keeper = std::make_unique<AgentData>(keeper.type_handle, runtime, AgentOptions())};

  runtime.restoration = &restoration;
  if (team.is_group()) {
    ReadGroup(team, archive, restoration, restored);
  } else {
    std::span<const Record::Entry> start_facts;
    if (of_type.start_facts != nullptr) start_facts = *of_type.start_facts->AsMap();
    restoration.ReadFacts(archive, "facts", restored.keeper->facts, start_facts);
    ReadAgent(*restored.keeper, keeper.entity, archive, restoration);
  }
  runtime.restoration = nullptr;

  if (!archive.ok()) return Damaged(restoration.status());
  restored.notes = std::move(restoration.notes());
  return restored;
}

}  // namespace goap::internal::inline agents
