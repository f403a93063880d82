#ifndef GOAP_AGENTS_SRC_CROWD_CROWD_DATA_H_
#define GOAP_AGENTS_SRC_CROWD_CROWD_DATA_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "agents/src/crowd/deferred_writes.h"
#include "agents/src/crowd/slot_set.h"
#include "agents/src/data/agent_data.h"
#include "agents/src/timeline/timeline.h"
#include "goap/crowd.h"

// Every agent and every group has a slot. A *unit* is what takes turns: a group, or an agent that
// is in none. Between turns a unit is asleep, or waits for its level's tick, or is in a lane.

namespace goap::internal::inline agents {

// A handle is a generation, from 1, above a slot.
inline constexpr uint64_t kGeneration = uint64_t{1} << 32;
constexpr uint32_t SlotOf(AgentId id) { return static_cast<uint32_t>(id); }

// A group's cell only leads to the group, and has the same handle as its commons.
struct Cell {
  explicit Cell(AgentData agent_data) : data(std::move(agent_data)), agent(data) {}

  bool is_group() const { return data.group != nullptr && data.group->commons.id == data.id; }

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
  kStirredLane,    // It has been changed from outside, or has got its answer.
  kPlanningLane,   // It needs a search.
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
  SlotSet unreviewed;
  // Units for which a frame is only an update of their step, until they are due.
  SlotSet coasting;
  // Units that have a search on the shelf.
  SlotSet holding;
  // Units that have time away to catch up on.
  SlotSet behind;
  SearchShelf shelf;
};

inline uint32_t UnitOf(const AgentData& agent) {
  return SlotOf(agent.group != nullptr ? agent.group->commons.id : agent.id);
}

inline void SetLevel(AgentData& agent, size_t level) { agent.level = level % kMaxLevels; }

// Keeps the worse of `kDone`, `kNoBody` and `kLoop`, and ignores any other status.
inline void NoteTrouble(AdvanceStatus& trouble, AdvanceStatus status) {
  if (status == AdvanceStatus::kLoop ||
      (status == AdvanceStatus::kNoBody && trouble == AdvanceStatus::kDone)) {
    trouble = status;
  }
}

// What one job of a wave works with.
struct alignas(64) Worker {
  explicit Worker(const RuntimeOptions& options);

  RuntimeData runtime;
  HeldBack held_back;
  std::vector<Event> events;
  std::vector<Stamp> stamps;  // By event.
  int64_t work = 0;
  AdvanceStatus trouble = AdvanceStatus::kDone;
  std::vector<Summary> summaries;  // By type, while catching up.
};

// Changes of the roster, which wait here if a callback asks for them.
struct Petitions {
  struct Arrival {
    AgentId id = AgentId::kNone;
    TypeId type = {};
    // The group that it joins. If that is `id`, it is the group.
    AgentId group = AgentId::kNone;
    AgentOptions options = {};
  };

  std::mutex mutex;
  std::vector<Arrival> arrivals;
  std::vector<AgentId> hurried;
  std::vector<AgentId> departures;
};

// A held-back change or an event, and its place among those of all workers.
struct MergeKey {
  Stamp stamp;
  uint32_t worker = 0;
  uint32_t index = 0;

  friend auto operator<=>(const MergeKey&, const MergeKey&) = default;
};

class CrowdCourier final : public AgentCourier {
 public:
  explicit CrowdCourier(CrowdData& crowd) : crowd_(crowd) {}

 private:
  AgentData* Reach(Entity entity) override;

  CrowdData& crowd_;
};

struct CrowdData {
  struct NamedType {
    std::string name;
    AgentType type;
  };

  explicit CrowdData(CrowdOptions crowd_options);
  ~CrowdData();

  // Whether the game's code may be running, so that the roster has to stay as it is.
  bool busy() const { return home.busy; }
  uint32_t TypeIndex(const AgentData& agent) const;

  CrowdOptions options;
  std::vector<NamedType> types;
  std::vector<glm::vec3> viewers;
  // What agents run on outside their turns. Its writes are applied at once.
  RuntimeData home;
  CrowdCourier courier{*this};
  std::vector<std::unique_ptr<Worker>> workers;
  std::unique_ptr<Roster> roster;
  Petitions petitions;

  Time now = {};
  // Where the frame under way began; between frames, `now`.
  Time frame_start = {};
  uint64_t frames = 0;
  bool catching_up = false;
  // What the call that completes the catch-up has to report.
  AdvanceStatus trouble = AdvanceStatus::kDone;
  // Whether any unit may be `unreviewed`.
  bool reviewing = false;
  // Whether jobs are running.
  bool in_wave = false;

  // Scratch.
  std::vector<BlockPart> wave;
  std::vector<MergeKey> change_order;
  std::vector<Event> events;
  std::vector<MergeKey> event_order;
};

// crowd.cc

// Whether the type can be put at that place among the types.
absl::Status CheckNewType(const CrowdData& crowd, const AgentType& type, size_t place);

// crowd_roster.cc

// Carries out what callbacks have asked for, and what that leads to. The crowd must be busy.
void GrantPetitions(CrowdData& crowd);
// Readies a unit for a change from outside: brings its clock as far as nothing is due.
void Approach(CrowdData& crowd, uint32_t unit);
// Gives a unit that has been changed a turn, as soon as its level allows.
void Rouse(CrowdData& crowd, uint32_t unit);
void Bind(Team team, RuntimeData& runtime);
void DropSearch(Roster& roster, uint32_t unit);
// Files the unit as asleep until it is due.
void PutToSleep(Roster& roster, uint32_t unit);

// crowd_levels.cc

// Gives the unit the level at which it now is.
void ReviewLevel(CrowdData& crowd, uint32_t unit);
// Reviews the levels that are due, and moves the units that are due into the routine lane.
void BeginFrame(CrowdData& crowd);

// crowd_turn.cc

struct TurnRules {
  // For the searches of a unit that holds one already, and of any other.
  int64_t allowance = kNoBudget;
  int64_t fresh_allowance = kNoBudget;
  // Whether the units may have had a turn in this frame.
  bool again = false;
};
// Gives each of the units its turn, and files it under what it then waits for.
void PlayTurns(CrowdData& crowd, Worker& worker, BlockPart part, const TurnRules& rules);
// Lets each of the units catch up, within a budget of its own.
void PlayBacklogs(CrowdData& crowd, Worker& worker, BlockPart part, int64_t budget);

// crowd_wave.cc

struct WaveResult {
  int64_t work = 0;
  AdvanceStatus trouble = AdvanceStatus::kDone;
};
// Plays the parts in `crowd.wave`, which have that many units, and merges what they wrote.
WaveResult RunWave(CrowdData& crowd, int64_t units,
                   absl::FunctionRef<void(Worker&, BlockPart)> play);

// Holds the crowd busy for a run of waves, and then puts their events in the outbox, in order.
class WavesScope {
 public:
  explicit WavesScope(CrowdData& crowd);
  WavesScope(const WavesScope&) = delete;
  WavesScope& operator=(const WavesScope&) = delete;
  ~WavesScope();

 private:
  CrowdData& crowd_;
  BusyScope busy_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CROWD_CROWD_DATA_H_
