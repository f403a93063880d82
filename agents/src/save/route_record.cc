#include "agents/src/save/route_record.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agents/internal/save_format.h"
#include "agents/src/context/agent_surroundings.h"
#include "agents/src/save/fields.h"
#include "agents/src/save/plan_record.h"
#include "base/internal/text.h"
#include "behaviors/internal/archive_records.h"
#include "behaviors/internal/optional_field.h"

namespace goap::internal::inline agents {
namespace {

// A flag's or an option's value is saved as a whole number.
Record ChangeRecord(Scalar change) {
  return change.kind() == Scalar::Kind::kWhole ? Record(change.bits) : SaveBig(change.big());
}

std::optional<Scalar> ReadChange(const Record* record, Type type) {
  if (record == nullptr) return std::nullopt;
  if (type < Type::kReal) {
    return record->AsWhole() ? std::optional(Scalar::Whole(*record->AsWhole())) : std::nullopt;
  }
  const std::optional<BigNumber> number = ReadBig(*record);
  return number ? Coerce(*number, type) : std::nullopt;
}

// Nothing if it is about a fact that objects no longer have in that form.
std::optional<Promise> ReadPromise(Archive& item, const SaveReader& reader) {
  Promise promise;
  std::string name;
  item.Field("object", promise.object);
  OptionalField(item, "fact", name);
  if (!item.ok()) return std::nullopt;
  if (name.empty()) return promise;
  const Schema& schema = reader.domain().schema();
  const std::optional<FactId> fact = reader.renaming().FindFact(name);
  if (!fact || schema[*fact].kind == KindId::kNone) return std::nullopt;
  const std::optional<Scalar> change =
      ReadChange(ArchiveRecords::In(item)->Find("change"), schema[*fact].type());
  return change ? std::optional(Promise{promise.object, *fact, *change}) : std::nullopt;
}

void PersistShare(Share& share, Archive& archive) {
  archive.Field("target", share.target);
  archive.Field("cost", share.cost);
  OptionalField(archive, "rival", share.rival);
  OptionalField(archive, "rival_cost", share.rival_cost);
  OptionalField(archive, "exchanged", share.exchanged);
}

}  // namespace

void SaveRoute(const AgentData& agent, Record& record) {
  if (!agent.extras || !agent.extras->route) return;
  const Domain& domain = agent.type().domain();
  for (Promise promise : agent.extras->route->commitment.promises()) {
    Record& item = record["promises"].Append();
    Archive::Saving(item).Field("object", promise.object);
    if (promise.fact == FactId::kNone) continue;
    item["fact"] = Record(domain.name(promise.fact));
    item["change"] = ChangeRecord(promise.change);
  }
  for (LastVisit visit : agent.extras->route->visits) {
    Record& item = record["visits"].Append();
    item["action"] = Record(domain.name(visit.action));
    Archive::Saving(item).Field("object", visit.object);
  }
}

void ReadRoute(AgentData& agent, Archive& archive, SaveReader& reader) {
  if (!agent.type().objects) return;
  std::vector<Promise> promises;
  for (Archive& item : OptionalItems(archive, "promises")) {
    if (const std::optional<Promise> promise = ReadPromise(item, reader))
      promises.push_back(*promise);
  }
  if (!promises.empty()) RouteOf(agent).commitment.Replace(agent.entity, promises);
  for (Archive& item : OptionalItems(archive, "visits")) {
    LastVisit visit = {.action = reader.ReadAction(item).value_or(ActionId::kNone)};
    item.Field("object", visit.object);
    if (DomainData::Of(reader.domain()).done_flags.contains(visit.action)) {
      NoteVisit(visit, RouteOf(agent).visits);
    }
  }
}

void SaveShare(const AgentData& agent, const GoalInfo& order, Archive& archive) {
  if (!order.share) return;
  Archive part = archive.Part("share");
  Share share = order.share->share;
  bool simulated = order.simulated;
  std::string job = agent.type().domain().name(share.job);
  part.Field("job", job);
  PersistShare(share, part);
  OptionalField(part, "simulated", simulated);
  SaveSteps(agent, order.share->plan, *ArchiveRecords::Out(part));
}

void ReadShare(const AgentData& agent, GoalInfo& order, Archive& archive, SaveReader& reader) {
  if (!archive.Has("share", false)) return;
  Archive part = archive.Part("share");
  ShareInfo& info = order.share.emplace();
  std::string name;
  part.Field("job", name);
  PersistShare(info.share, part);
  OptionalField(part, "simulated", order.simulated);
  ReadSteps(&order, info.plan, part, reader);
  const std::optional<JobId> job = reader.renaming().Follow(
      name, [&](std::string_view next) { return reader.domain().FindJob(next); });
  info.share.job = job.value_or(JobId::kNone);
  order.over = !job || agent.type().options.jobs == nullptr;
  if (!job)
    reader.Note(RestoreNote::Kind::kRemoved, name,
                Cat("the job ", Quoted(name), " no longer exists"));
}

}  // namespace goap::internal::inline agents
