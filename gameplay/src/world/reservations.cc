#include "goap/reservations.h"

#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "gameplay/src/common/saving.h"

namespace goap {

struct Reservations::Data {
  // By target.
  absl::flat_hash_map<Entity, Entity> holders;
};

Reservations::Reservations() : data_(std::make_unique<Data>()) {}
Reservations::~Reservations() = default;

Entity Reservations::holder(Entity target) const {
  const auto found = data_->holders.find(target);
  return found != data_->holders.end() ? found->second : Entity::kNone;
}

bool Reservations::IsOpenTo(Entity target, Entity asker) const {
  const Entity taker = holder(target);
  return taker == Entity::kNone || taker == asker;
}

size_t Reservations::size() const { return data_->holders.size(); }

bool Reservations::Reserve(Entity target, Entity holder) {
  return target != Entity::kNone && holder != Entity::kNone &&
         data_->holders.try_emplace(target, holder).first->second == holder;
}

bool Reservations::Release(Entity target, Entity holder) {
  return this->holder(target) == holder && data_->holders.erase(target) > 0;
}

void Reservations::ReleaseAll(Entity holder) {
  absl::erase_if(data_->holders, [&](const auto& entry) { return entry.second == holder; });
}

Record Reservations::Save() const {
  std::vector<Entity> targets = internal::SortedKeys(data_->holders);
  return internal::SaveFields("reservations", [&](Archive& archive) {
    internal::ListField(archive, "reservations", targets.size(), [&](Archive& part, size_t i) {
      part.Field("target", targets[i]);
      part.Field("holder", data_->holders.at(targets[i]));
    });
  });
}

absl::Status Reservations::Restore(const Record& save) {
  Reservations restored;
  absl::Status status = internal::RestoreFields(save, "reservations", [&](Archive& archive) {
    internal::ListField(archive, "reservations", 0, [&](Archive& part, size_t /*i*/) {
      Entity target = Entity::kNone;
      Entity taker = Entity::kNone;
      part.Field("target", target);
      part.Field("holder", taker);
      if (!restored.Reserve(target, taker)) part.Fail("target", "has two holders, or none");
    });
  });
  if (status.ok()) data_ = std::move(restored.data_);
  return status;
}

void Reservations::Apply(const ReserveChange& change, const Writer& writer, Courier& courier) {
  if (!Reserve(change.target, writer.entity) && change.action != ActionId::kNone) {
    courier.Refuse(writer.entity, change.action);
  }
}

void Reservations::Apply(const ReleaseChange& change, const Writer& writer, Courier& /*courier*/) {
  std::ignore = Release(change.target, writer.entity);
}

}  // namespace goap
