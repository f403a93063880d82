#include "agents/src/crowd/requests.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "agents/src/context/api_call.h"
#include "agents/src/crowd/levels.h"
#include "agents/src/execution/reset.h"

namespace goap::internal::inline agents {
namespace {

// Without a seed or an entity, its unit's handle gives an agent a stream of its own. The first unit
// of a crowd draws what it would draw outside.
AgentOptions Seeded(const PendingRequests::Arrival& arrival) {
  AgentOptions options = arrival.options;
  const auto unit =
      static_cast<uint64_t>(arrival.group != AgentId::kNone ? arrival.group : arrival.id);
  if (SeedOf(options) == 0 && unit != kGeneration) options.seed = Random(unit, 2).Next();
  return options;
}

void PlaceArrival(CrowdData& crowd, const PendingRequests::Arrival& arrival) {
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
    SyncClock(crowd, unit);
    GroupData& group = *cell->data.group;
    AgentData& member = roster.Place(arrival.id, group.MakeMember(Seeded(arrival)));
    member.level = cell->data.level;
    group.AddMember(member);
  } else {
    return roster.Release(arrival.id);
  }
  ReviewLevel(crowd, unit);
  Schedule(crowd, unit);
}

void RemoveFromCrowd(CrowdData& crowd, AgentId id) {
  Roster& roster = *crowd.roster;
  if (const Cell* cell = roster.Find(id, /*group=*/true)) {
    const std::vector<AgentData*>& members = cell->data.group->members;
    while (!members.empty()) RemoveFromCrowd(crowd, members.back()->id);
    return roster.Vacate(SlotOf(id));
  }
  Cell* cell = roster.Find(id);
  if (cell == nullptr) return;
  AgentData& agent = cell->data;
  SyncClock(crowd, UnitOf(agent));
  StopRoot(agent);
  if (agent.type().objects)
    agent.type().objects->Release(agent.entity, ObjectWorld::Reserved::kAll);
  if (agent.group != nullptr) {
    agent.group->RemoveMember(agent);
    Schedule(crowd, UnitOf(agent));
  }
  roster.Vacate(SlotOf(id));
}

void ApplyAllRequests(CrowdData& crowd) {
  PendingRequests& requests = crowd.requests;
  // The game's code runs in here, and may add to the lists.
  while (!requests.arrivals.empty() || !requests.hurried.empty() || !requests.departures.empty()) {
    // NOLINTNEXTLINE(modernize-loop-convert): the list may grow meanwhile.
    for (size_t i = 0; i < requests.arrivals.size(); ++i) {
      PlaceArrival(crowd, PendingRequests::Arrival(requests.arrivals[i]));
    }
    requests.arrivals.clear();
    for (const AgentId id : requests.hurried) {
      const Cell* cell = crowd.roster->Find(id);
      if (cell != nullptr) crowd.roster->lanes[kHurriedLane].Add(UnitOf(cell->data));
    }
    requests.hurried.clear();
    // Threads may have asked in any order. Those asked for from here on may have yet to arrive.
    std::ranges::sort(requests.departures, {}, SlotOf);
    const size_t count = requests.departures.size();
    for (size_t i = 0; i < count; ++i) RemoveFromCrowd(crowd, requests.departures[i]);
    requests.departures.erase(requests.departures.begin(),
                              requests.departures.begin() + static_cast<ptrdiff_t>(count));
  }
}

}  // namespace

void ApplyRequests(CrowdData& crowd) {
  RunApiCall(crowd.home, nullptr, [&] { ApplyAllRequests(crowd); });
}

}  // namespace goap::internal::inline agents
