#include "goap/reservations.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <tuple>
#include <utility>
#include <vector>

#include "behaviors/internal/optional_field.h"
#include "gameplay/src/common/saving.h"
#include "gameplay/src/world/reservations_data.h"

namespace goap {

namespace internal::inline gameplay {

size_t ReservationsData::CapacityOf(Entity target) const {
  const auto found = capacities.find(target);
  return found != capacities.end() ? found->second : 1;
}

absl::InlinedVector<Entity, 4> ReservationsData::HoldersOf(Entity target) const {
  absl::InlinedVector<Entity, 4> holders;
  if (const auto found = holds.find(target); found != holds.end()) {
    for (const Hold& hold : found->second) holders.push_back(hold.holder);
  }
  for (const PromiseTable::Entry& entry : planned.For(target)) {
    if (std::ranges::count(holders, entry.holder) == 0) holders.push_back(entry.holder);
  }
  return holders;
}

bool ReservationsData::IsOpenTo(Entity target, Entity asker) const {
  const auto holders = HoldersOf(target);
  return holders.size() < CapacityOf(target) || std::ranges::count(holders, asker) > 0;
}

void ReservationsData::Add(Entity target, Hold hold) {
  holds[target].push_back(hold);
  held[hold.holder].push_back(target);
}

ReservationsData::Hold* ReservationsData::Find(Entity target, Entity holder) {
  const auto list = holds.find(target);
  if (list == holds.end()) return nullptr;
  auto* const found = std::ranges::find(list->second, holder, &Hold::holder);
  return found != list->second.end() ? found : nullptr;
}

bool ReservationsData::Release(Entity target, Entity holder) {
  const Hold* const hold = Find(target, holder);
  if (hold == nullptr) return false;
  const auto erase = [](auto& map, Entity key, const auto* entry) {
    auto& list = map.at(key);
    list.erase(entry);
    if (list.empty()) map.erase(key);
  };
  erase(holds, target, hold);
  erase(held, holder, std::ranges::find(held.at(holder), target));
  return true;
}

void ReservationsData::ReleaseAll(Entity holder, ObjectWorld::Reserved which, Entity except) {
  const auto found = held.find(holder);
  if (found == held.end()) return;
  for (const auto targets = found->second; const Entity target : targets) {
    if (target != except &&
        (which == ObjectWorld::Reserved::kAll || Find(target, holder)->is_kept)) {
      Release(target, holder);
    }
  }
}

void ReservationsData::Apply(const Keep& keep, const Writer& writer, Courier& /*courier*/) {
  if (Hold* hold = Find(keep.target, writer.entity)) hold->is_kept = true;
}

void ReservationsData::Apply(const MoveOn& move, const Writer& writer, Courier& /*courier*/) {
  ReleaseAll(writer.entity, ObjectWorld::Reserved::kKept, move.next_target);
}

}  // namespace internal::inline gameplay

namespace {

struct SavedHold {
  void Fields(Archive& archive) {
    archive.Field("target", target);
    archive.Field("holder", hold.holder);
    internal::OptionalField(archive, "kept", hold.is_kept);
  }

  Entity target = Entity::kNone;
  internal::ReservationsData::Hold hold = {};
};

struct SavedCapacity {
  void Fields(Archive& archive) {
    archive.Field("target", target);
    archive.Field("capacity", capacity);
  }

  Entity target = Entity::kNone;
  size_t capacity = 0;
};

}  // namespace

Reservations::Reservations() : data_(std::make_shared<internal::ReservationsData>()) {}
Reservations::~Reservations() = default;

Entity Reservations::holder(Entity target) const {
  const auto holders = data_->HoldersOf(target);
  return holders.empty() ? Entity::kNone : holders.front();
}

size_t Reservations::holder_count(Entity target) const { return data_->HoldersOf(target).size(); }

size_t Reservations::held_count(Entity holder) const {
  const auto found = data_->held.find(holder);
  return found != data_->held.end() ? found->second.size() : 0;
}

size_t Reservations::capacity(Entity target) const { return data_->CapacityOf(target); }

bool Reservations::IsOpenTo(Entity target, Entity asker) const {
  return data_->IsOpenTo(target, asker);
}

size_t Reservations::size() const {
  const auto is_only_planned = [&](const auto& entry) {
    return !data_->holds.contains(entry.first);
  };
  return data_->holds.size() + std::ranges::count_if(data_->planned.all(), is_only_planned);
}

bool Reservations::SetCapacity(Entity target, size_t capacity) {
  if (target == Entity::kNone || holder_count(target) > capacity) return false;
  data_->capacities[target] = capacity;
  if (capacity == 1) data_->capacities.erase(target);
  return true;
}

bool Reservations::Reserve(Entity target, Entity holder) {
  if (target == Entity::kNone || holder == Entity::kNone || !IsOpenTo(target, holder)) return false;
  if (data_->Find(target, holder) == nullptr) data_->Add(target, {holder});
  return true;
}

bool Reservations::Release(Entity target, Entity holder) { return data_->Release(target, holder); }

void Reservations::ReleaseAll(Entity holder) {
  data_->ReleaseAll(holder, internal::ObjectWorld::Reserved::kAll);
}

Record Reservations::Save() const {
  std::vector<SavedHold> holds;
  for (const Entity target : internal::SortedKeys(data_->holds)) {
    for (const auto& hold : data_->holds.at(target)) holds.push_back({target, hold});
  }
  std::vector<SavedCapacity> capacities;
  for (const Entity target : internal::SortedKeys(data_->capacities)) {
    capacities.push_back({target, data_->capacities.at(target)});
  }
  return internal::SaveFields("reservations", [&](Archive& archive) {
    internal::ListField(archive, "reservations", holds);
    if (!capacities.empty()) internal::ListField(archive, "capacities", capacities);
  });
}

absl::Status Reservations::Restore(const Record& save) {
  internal::ReservationsData restored;
  absl::Status status = internal::RestoreFields(save, "reservations", [&](Archive& archive) {
    std::vector<SavedCapacity> capacities;
    if (archive.Has("capacities", false)) internal::ListField(archive, "capacities", capacities);
    for (const auto& [target, capacity] : capacities) restored.capacities[target] = capacity;
    internal::ListField(archive, "reservations", 0, [&](Archive& part, size_t /*i*/) {
      SavedHold saved;
      saved.Fields(part);
      const auto& [target, hold] = saved;
      if (target == Entity::kNone || hold.holder == Entity::kNone ||
          !restored.IsOpenTo(target, hold.holder)) {
        return part.Fail("target", "has more holders than room, or none");
      }
      if (restored.Find(target, hold.holder) == nullptr) restored.Add(target, hold);
    });
  });
  if (!status.ok()) return status;
  restored.planned = std::move(data_->planned);
  *data_ = std::move(restored);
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
