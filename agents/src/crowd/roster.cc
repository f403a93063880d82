// Who is in a crowd, and how they come, go and are reached from outside.

#include <algorithm>

#include "agents/src/context/api_call.h"
#include "agents/src/crowd/crowd_data.h"

namespace goap::internal::inline agents {
namespace {

void AddBlock(Roster& roster) {
  roster.blocks.push_back(std::make_unique<Block>());
  roster.earliest.push_back(kNever);
  for (SlotSet* set : {&roster.live, &roster.units, &roster.asleep, &roster.unreviewed,
                       &roster.coasting, &roster.holding, &roster.behind}) {
    set->AddBlock();
  }
  for (SlotSet& set : roster.lanes) set.AddBlock();
  for (SlotSet& set : roster.awaiting_tick) set.AddBlock();
}

// Without a seed or an entity, its unit's handle gives an agent a stream of its own. The first unit
// of a crowd draws what it would draw outside.
AgentOptions Seeded(const Petitions::Arrival& arrival) {
  AgentOptions options = arrival.options;
  const auto unit =
      static_cast<uint64_t>(arrival.group != AgentId::kNone ? arrival.group : arrival.id);
  if (SeedOf(options) == 0 && unit != kGeneration) options.seed = Random(unit, 2).Next();
  return options;
}

void Welcome(CrowdData& crowd, const Petitions::Arrival& arrival) {
  Roster& roster = *crowd.roster;
  uint32_t unit = SlotOf(arrival.id);
  if (arrival.group == AgentId::kNone || arrival.group == arrival.id) {
    const AgentType& type = crowd.types[Index(arrival.type)].type;
    if (arrival.group == AgentId::kNone) {
      roster.Place(arrival.id, AgentData(type, crowd.home, Seeded(arrival), crowd.now));
    } else {
      roster.Place(arrival.id, std::make_unique<GroupData>(type, crowd.home, crowd.now));
    }
    roster.units.Add(unit);
    roster.reached(unit) = crowd.now;
  } else if (const Cell* cell = roster.Find(arrival.group, /*group=*/true)) {
    unit = SlotOf(arrival.group);
    Approach(crowd, unit);
    GroupData& group = *cell->data.group;
    AgentData& member = roster.Place(arrival.id, group.MakeMember(Seeded(arrival)));
    member.level = cell->data.level;
    group.Admit(member);
  } else {
    return roster.Release(arrival.id);
  }
  ReviewLevel(crowd, unit);
  Rouse(crowd, unit);
}

void SendAway(CrowdData& crowd, AgentId id) {
  Roster& roster = *crowd.roster;
  if (const Cell* cell = roster.Find(id, /*group=*/true)) {
    const std::vector<AgentData*>& members = cell->data.group->members;
    while (!members.empty()) SendAway(crowd, members.back()->id);
    return roster.Vacate(SlotOf(id));
  }
  Cell* cell = roster.Find(id);
  if (cell == nullptr) return;
  AgentData& agent = cell->data;
  Approach(crowd, UnitOf(agent));
  StopRoot(agent);
  if (agent.group != nullptr) {
    agent.group->Dismiss(agent);
    Rouse(crowd, UnitOf(agent));
  }
  roster.Vacate(SlotOf(id));
}

void GrantAll(CrowdData& crowd) {
  Petitions& petitions = crowd.petitions;
  // The game's code runs in here, and may add to the lists.
  while (!petitions.arrivals.empty() || !petitions.hurried.empty() ||
         !petitions.departures.empty()) {
    // NOLINTNEXTLINE(modernize-loop-convert): the list may grow meanwhile.
    for (size_t i = 0; i < petitions.arrivals.size(); ++i) {
      Welcome(crowd, Petitions::Arrival(petitions.arrivals[i]));
    }
    petitions.arrivals.clear();
    for (const AgentId id : petitions.hurried) {
      const Cell* cell = crowd.roster->Find(id);
      if (cell != nullptr) crowd.roster->lanes[kHurriedLane].Add(UnitOf(cell->data));
    }
    petitions.hurried.clear();
    // Threads may have asked in any order. Those asked for from here on may have yet to arrive.
    std::ranges::sort(petitions.departures, {}, SlotOf);
    const size_t count = petitions.departures.size();
    for (size_t i = 0; i < count; ++i) SendAway(crowd, petitions.departures[i]);
    petitions.departures.erase(petitions.departures.begin(),
                               petitions.departures.begin() + static_cast<ptrdiff_t>(count));
  }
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
  group->commons.id = id;
  AgentData lead(group->commons.type_handle, *group->commons.runtime, {});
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
  DropSearch(*this, slot);
  for (SlotSet* set : {&live, &units, &behind}) set->Remove(slot);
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
  unreviewed.Remove(unit);
  coasting.Remove(unit);
}

void GrantPetitions(CrowdData& crowd) {
  Serve(crowd.home, nullptr, [&] { GrantAll(crowd); });
}

void Approach(CrowdData& crowd, uint32_t unit) {
  const Roster& roster = *crowd.roster;
  const Team team = roster.TeamOf(unit);
  const AgentData& keeper = team.keeper();
  if (keeper.runtime != &crowd.home) Bind(team, crowd.home);
  // One that is awake still has this frame's end ahead of it.
  Time& reached = roster.reached(unit);
  Time span = (roster.asleep.Has(unit) ? crowd.now : crowd.frame_start) - reached;
  if (span <= Time::zero() || keeper.backlog > Time::zero()) return;
  span = std::min(span, UntilDue(team));
  MoveClocks(team, span);
  reached += span;
}

void Rouse(CrowdData& crowd, uint32_t unit) {
  Roster& roster = *crowd.roster;
  const uint8_t level = roster[unit].data.level;
  roster.asleep.Remove(unit);
  roster.unreviewed.Remove(unit);
  roster.coasting.Remove(unit);
  const bool ticks = crowd.options.levels[level].every > Time::zero();
  (ticks ? roster.awaiting_tick[level] : roster.lanes[kStirredLane]).Add(unit);
}

void Bind(Team team, RuntimeData& runtime) {
  team.keeper().runtime = &runtime;
  for (size_t i = 0; i < team.size(); ++i) team[i].runtime = &runtime;
}

void DropSearch(Roster& roster, uint32_t unit) {
  if (!roster.holding.Has(unit)) return;
  roster.holding.Remove(unit);
  roster.shelf.PutSpare(roster.shelf.Take(unit));
}

void PutToSleep(Roster& roster, uint32_t unit) {
  roster.asleep.Add(unit);
  Time& earliest = roster.earliest[unit / kBlockSlots];
  earliest = std::min(earliest, roster.due(unit));
}

AgentData* CrowdCourier::Reach(Entity entity) {
  AgentData* agent = crowd_.in_wave ? nullptr : crowd_.roster->FindByEntity(entity);
  if (agent == nullptr) return nullptr;
  Approach(crowd_, UnitOf(*agent));
  Rouse(crowd_, UnitOf(*agent));
  return agent;
}

}  // namespace goap::internal::inline agents
