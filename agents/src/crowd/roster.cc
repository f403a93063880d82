#include "agents/src/crowd/roster.h"

#include <algorithm>

namespace goap::internal::inline agents {
namespace {

void AddBlock(Roster& roster) {
  roster.blocks.push_back(std::make_unique<Block>());
  roster.earliest.push_back(kNever);
  for (SlotSet* set : {&roster.live, &roster.units, &roster.asleep, &roster.just_restored,
                       &roster.fast_path, &roster.has_backlog}) {
    set->AddBlock();
  }
  for (SlotSet& set : roster.lanes) set.AddBlock();
  for (SlotSet& set : roster.awaiting_tick) set.AddBlock();
}

}  // namespace

Roster::~Roster() {
  live.ForEach([&](uint32_t slot) { std::destroy_at(&(*this)[slot]); });
}

Cell* Roster::Find(AgentId id, bool group) const {
  const uint32_t slot = SlotOf(id);
  if (slot / kBlockSlots >= blocks.size() || !live.Has(slot)) return nullptr;
  Cell& cell = (*this)[slot];
  return cell.data.id == id && cell.is_group() == group ? &cell : nullptr;
}

Team Roster::TeamOf(uint32_t unit) const {
  AgentData& data = (*this)[unit].data;
  return data.group != nullptr ? Team(*data.group) : Team(data);
}

AgentData* Roster::FindByEntity(Entity entity) {
  if (!by_entity) {
    by_entity.emplace();
    live.ForEach([&](uint32_t slot) {
      if (const Entity own = (*this)[slot].data.entity; own != Entity::kNone) {
        by_entity->emplace(own, slot);
      }
    });
  }
  const auto [first, last] = by_entity->equal_range(entity);
  return first == last ? nullptr : &(*this)[std::min_element(first, last)->second].data;
}

AgentId Roster::Reserve() {
  if (free.empty()) return AgentId{kGeneration + slots_used++};
  const AgentId id = free.back();
  free.pop_back();
  return id;
}

AgentData& Roster::Place(AgentId id, AgentData data) {
  const uint32_t slot = SlotOf(id);
  while (slot / kBlockSlots >= blocks.size()) AddBlock(*this);
  data.id = id;
  if (data.group == nullptr) ++agent_count;
  if (by_entity && data.entity != Entity::kNone) by_entity->emplace(data.entity, slot);
  live.Add(slot);
  return std::construct_at(&(*this)[slot], std::move(data))->data;
}

GroupData& Roster::Place(AgentId id, std::unique_ptr<GroupData> group) {
  group->shared_data.id = id;
  AgentData lead(group->shared_data.type_handle, *group->shared_data.runtime, {});
  lead.group = group.get();
  Place(id, std::move(lead));
  return *(groups[SlotOf(id)] = std::move(group));
}

void Roster::Vacate(uint32_t slot) {
  Cell& cell = (*this)[slot];
  const AgentId id = cell.data.id;
  if (!cell.is_group()) --agent_count;
  if (by_entity && cell.data.entity != Entity::kNone) {
    const auto [first, last] = by_entity->equal_range(cell.data.entity);
    by_entity->erase(std::find_if(first, last, [&](auto entry) { return entry.second == slot; }));
  }
  Unschedule(slot);
  for (SlotSet* set : {&live, &units, &has_backlog}) set->Remove(slot);
  std::destroy_at(&cell);
  groups.erase(slot);
  Release(id);
}

void Roster::Release(AgentId id) {
  // After four billion agents in one slot, its generations start over.
  const uint64_t next = static_cast<uint64_t>(id) + kGeneration;
  free.push_back(AgentId{next < kGeneration ? next + kGeneration : next});
}

void Roster::Unschedule(uint32_t unit) {
  for (SlotSet& lane : lanes) lane.Remove(unit);
  awaiting_tick[(*this)[unit].data.level].Remove(unit);
  asleep.Remove(unit);
  just_restored.Remove(unit);
  fast_path.Remove(unit);
}

void Roster::PutToSleep(uint32_t unit) {
  asleep.Add(unit);
  Time& first = earliest[unit / kBlockSlots];
  first = std::min(first, due(unit));
}

}  // namespace goap::internal::inline agents
