#ifndef GOAP_AGENTS_SRC_CROWD_ROSTER_H_
#define GOAP_AGENTS_SRC_CROWD_ROSTER_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "agents/src/crowd/slot_set.h"
#include "agents/src/data/team.h"
#include "goap/crowd.h"
#include "worldstate/internal/scalar.h"

// Every agent and every group has a slot. A *unit* is what takes turns: a group, or an agent that
// is in none. Between turns a unit is asleep, or waits for its level's tick, or is in a lane.

namespace goap::internal::inline agents {

// A handle has a generation, counted from 1, in its upper half and a slot in its lower.
inline constexpr uint64_t kGeneration = uint64_t{1} << 32;

constexpr uint32_t SlotOf(AgentId id) { return static_cast<uint32_t>(id); }

// What a slot holds. For a group, `data` only points to the group, and has the same handle as its
// `shared_data`.
struct Cell {
  explicit Cell(AgentData agent_data) : data(std::move(agent_data)), agent(data) {}

  bool is_group() const { return data.group != nullptr && data.group->shared_data.id == data.id; }

  AgentData data;
  Agent agent;
};

struct Block {
  // Holds a cell while the slot is live.
  union Room {
    Room() {}   // NOLINT(modernize-use-equals-default): that would delete it.
    ~Room() {}  // NOLINT(modernize-use-equals-default)
    Cell cell;
  };

  // By the crowd's clock: the moment that a unit has reached, and that at which it is next due.
  std::array<Time, kBlockSlots> reached = {};
  std::array<Time, kBlockSlots> due = {};
  alignas(64) std::array<Room, kBlockSlots> rooms;
};

// Where units that are due wait for their turn, the most urgent first.
enum Lane : uint8_t {
  kHurriedLane,
  kChangedLane,    // It has been changed from outside, or has got its answer.
  kPlanningLane,   // It needs a search, or a place for one.
  kSearchingLane,  // Its search is paused.
  kRoutineLane,
  kLaneCount,
};

// The slots and what is known of them. Restoring builds a new one.
struct Roster {
  explicit Roster(size_t levels) : awaiting_tick(levels) {}
  Roster(const Roster&) = delete;
  Roster& operator=(const Roster&) = delete;
  ~Roster();

  Cell& operator[](uint32_t slot) const {
    return blocks[slot / kBlockSlots]->rooms[slot % kBlockSlots].cell;
  }
  Time& reached(uint32_t slot) const {
    return blocks[slot / kBlockSlots]->reached[slot % kBlockSlots];
  }
  Time& due(uint32_t slot) const { return blocks[slot / kBlockSlots]->due[slot % kBlockSlots]; }

  // Null if the handle is stale, or is not of that kind.
  Cell* Find(AgentId id, bool group = false) const;
  Team TeamOf(uint32_t unit) const;
  // The agent that has the entity and the lowest slot, or null.
  AgentData* FindByEntity(Entity entity);

  // A handle for a cell that is yet to be placed.
  AgentId Reserve();
  AgentData& Place(AgentId id, AgentData data);
  GroupData& Place(AgentId id, std::unique_ptr<GroupData> group);
  // Destroys the cell, and makes its handle stale.
  void Vacate(uint32_t slot);
  void Release(AgentId id);

  // Takes the unit out of wherever it waits.
  void Unschedule(uint32_t unit);
  // Lets the unit sleep until it is due.
  void PutToSleep(uint32_t unit);

  std::vector<std::unique_ptr<Block>> blocks;
  uint32_t slots_used = 0;
  // The next handles of free slots. The last is used first.
  std::vector<AgentId> free;
  size_t agent_count = 0;
  std::map<uint32_t, std::unique_ptr<GroupData>> groups;
  // Made when an agent is first looked for by its entity.
  std::optional<std::unordered_multimap<Entity, uint32_t>> by_entity;

  SlotSet live;
  SlotSet units;
  std::array<SlotSet, kLaneCount> lanes;
  std::vector<SlotSet> awaiting_tick;  // By level.
  SlotSet asleep;
  // By block: no sleeper is due before this.
  std::vector<Time> earliest;
  // Sleepers that have had no turn since they were restored.
  SlotSet just_restored;
  // Units on the fast path: until they are due, a frame only updates their step.
  SlotSet fast_path;
  // Units that have time away to catch up on.
  SlotSet has_backlog;
};

inline uint32_t UnitOf(const AgentData& agent) {
  return SlotOf(agent.group != nullptr ? agent.group->shared_data.id : agent.id);
}

inline void SetLevel(AgentData& agent, size_t level) { agent.level = level % kMaxLevels; }

// Has the team run on that runtime: a worker's during its turn, and else the crowd's own.
inline void SetRuntime(Team team, RuntimeData& runtime) {
  team.clock_owner().runtime = &runtime;
  for (size_t i = 0; i < team.size(); ++i) team[i].runtime = &runtime;
}

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CROWD_ROSTER_H_
