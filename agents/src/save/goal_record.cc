#include "agents/src/save/goal_record.h"

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "agents/internal/expression_record.h"
#include "agents/internal/save_format.h"
#include "agents/src/data/lists.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/checks.h"
#include "agents/src/execution/goals.h"
#include "agents/src/save/fields.h"
#include "agents/src/save/route_record.h"
#include "base/internal/text.h"
#include "behaviors/internal/archive_records.h"
#include "behaviors/internal/optional_field.h"

namespace goap::internal::inline agents {
namespace {

Record SaveConditions(const Schema& schema, std::span<const Expr> conditions) {
  Record::List list;
  for (const Expr& condition : conditions) list.push_back(SaveExpression(schema, condition));
  return Record(std::move(list));
}

Record SaveOrder(const Schema& schema, const Goal& goal) {
  Record record;
  record["when"] = SaveConditions(schema, goal.when);
  record["keep_while"] = SaveConditions(schema, goal.keep_while);
  record["wants"] = SaveConditions(schema, goal.wants);
  record["priority"] = SaveExpression(schema, goal.priority);
  if (goal.minimize == Minimize::kTime) record["in_least_time"] = Record(true);
  if (goal.maximize) record["maximize"] = SaveExpression(schema, *goal.maximize);
  if (!goal.note.empty()) record["note"] = Record(goal.note);
  return record;
}

// Damage goes to the archive. The result is an error if the order names a fact that is gone.
absl::StatusOr<Goal> ReadOrder(Archive& archive, const Renaming& renaming) {
  absl::Status status;
  const auto read = [&](Archive part) {
    absl::StatusOr<Expr> expr = ReadExpression(part, renaming);
    status.Update(expr.status());
    return std::move(expr).value_or(false);
  };
  const auto read_all = [&](std::string_view key) {
    std::vector<Expr> conditions;
    for (const Archive& item : Items(archive, key)) conditions.push_back(read(item));
    return conditions;
  };
  const Archive priority = archive.Part("priority");
  Goal goal = {.when = read_all("when"),
               .keep_while = read_all("keep_while"),
               .wants = read_all("wants"),
               .priority = read(priority)};
  OptionalField(archive, "note", goal.note);
  bool in_least_time = false;
  OptionalField(archive, "in_least_time", in_least_time);
  if (in_least_time) goal.minimize = Minimize::kTime;
  if (archive.Has("maximize", /*present=*/false)) {
    goal.maximize = read(archive.Part("maximize"));
    goal.wants.clear();
  }
  if (!status.ok()) return status;
  return goal;
}

void ReadOrders(AgentData& agent, Archive& archive, SaveReader& reader) {
  uint32_t given = 0;
  OptionalField(archive, "orders_given", given);
  if (given >= Index(kFirstOrder)) return archive.Fail("orders_given", "is out of range");
  if (given > 0) agent.MakeExtras().orders_given = given;
  for (Archive& item : OptionalItems(archive, "orders")) {
    uint32_t number = 0;
    item.Field("order", number);
    const auto id = static_cast<GoalId>(Index(kFirstOrder) + number);
    if (number >= given || FindOrder(agent, id) != nullptr) item.Fail("order", "is not valid");
    absl::StatusOr<Goal> goal = ReadOrder(item, reader.renaming());
    if (!archive.ok()) return;
    auto order = goal.ok() ? MakeOrder(reader.domain(), id, *std::move(goal)) : goal.status();
    if (order.ok()) {
      ReadShare(agent, **order, item, reader);
      agent.extras->orders.push_back(*std::move(order));
    } else {
      const std::string name = Cat("order ", number + 1);
      reader.Note(RestoreNote::Kind::kOrderLost, name,
                  Cat(name, " no longer fits: ", order.status().message()),
                  *ArchiveRecords::In(item));
    }
  }
}

void PersistBackOff(BackOffEntry& entry, Archive& archive) {
  OptionalField(archive, "target", entry.target);
  archive.Field("until", entry.until);
  archive.Field("penalty", entry.penalty);
  OptionalField(archive, "patience", entry.patience);
  OptionalField(archive, "held_until", entry.held_until);
  OptionalField(archive, "at_once", entry.at_once);
}

void PersistPlanless(PlanlessGoal& entry, Archive& archive) {
  OptionalField(archive, "retry", entry.retry, kNever);
  OptionalField(archive, "stale", entry.stale);
  OptionalField(archive, "wait", entry.wait);
  if (entry.gave_up()) archive.Field("until", entry.until);
}

void PersistCheck(Check& check, Archive& archive) {
  OptionalField(archive, "available", check.available, true);
  OptionalField(archive, "target", check.target);
  OptionalField(archive, "extra_cost", check.extra_cost);
}

}  // namespace

void SaveGoals(const AgentData& agent, Record& record) {
  if (!agent.extras) return;
  const Extras& extras = *agent.extras;
  const Domain& domain = agent.type().domain();
  if (extras.orders_given > 0) record["orders_given"] = Record(int64_t{extras.orders_given});
  for (const std::unique_ptr<GoalInfo>& order : extras.orders) {
    if (order->over) continue;
    Archive item =
        Archive::Saving(record["orders"].Append(SaveOrder(domain.schema(), order->goal)));
    SaveGoal(agent, *order, item);
    SaveShare(agent, *order, item);
  }
  for (const GoalId goal : extras.reached) {
    record["reached"].Append()["goal"] = Record(domain.name(goal));
  }
  for (BackOffEntry entry : extras.back_offs) {
    Archive item = Archive::Saving(record["back_offs"].Append());
    (*ArchiveRecords::Out(item))["action"] = Record(domain.name(entry.action));
    PersistBackOff(entry, item);
  }
  for (PlanlessGoal entry : extras.planless) {
    if (entry.goal->over) continue;
    Archive item = Archive::Saving(record["planless"].Append());
    SaveGoal(agent, *entry.goal, item);
    // Other content may give it a plan, so a proof that nothing else would retry is made again.
    entry.stale = entry.stale || (entry.retry == kNever && !entry.gave_up()) || IsRetryDue(agent);
    PersistPlanless(entry, item);
  }
  for (auto [action, check] : extras.checks) {
    Archive item = Archive::Saving(record["checks"].Append());
    (*ArchiveRecords::Out(item))["action"] = Record(domain.name(action));
    // A save holds only finite numbers, and these two say the same.
    check.available = Passes(check);
    check.extra_cost += check.travel_cost;
    if (!std::isfinite(check.extra_cost)) check.extra_cost = 0;
    PersistCheck(check, item);
  }
}

void ReadGoals(AgentData& agent, Archive& archive, SaveReader& reader) {
  ReadOrders(agent, archive, reader);
  for (Archive& item : OptionalItems(archive, "reached")) {
    const GoalInfo* goal = reader.ReadGoal(agent, item);
    if (goal != nullptr && !IsOrder(goal->id)) AddSorted(agent.MakeExtras().reached, goal->id);
  }
  for (Archive& item : OptionalItems(archive, "back_offs")) {
    const std::optional<ActionId> action = reader.ReadAction(item);
    BackOffEntry entry = {.action = action.value_or(ActionId::kNone)};
    PersistBackOff(entry, item);
    if (action) agent.MakeExtras().back_offs.push_back(entry);
  }
  for (Archive& item : OptionalItems(archive, "planless")) {
    PlanlessGoal entry = {.goal = reader.ReadGoal(agent, item)};
    PersistPlanless(entry, item);
    if (entry.goal != nullptr) agent.MakeExtras().planless.push_back(entry);
  }
  for (Archive& item : OptionalItems(archive, "checks")) {
    const std::optional<ActionId> action = reader.ReadAction(item);
    Check check;
    PersistCheck(check, item);
    if (!action) continue;
    agent.MakeExtras().checks.emplace_back(*action, check);
    if (!check.available) agent.extras->refusing.push_back(*action);
  }
}

}  // namespace goap::internal::inline agents
