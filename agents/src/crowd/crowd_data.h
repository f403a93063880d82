#ifndef GOAP_AGENTS_SRC_CROWD_CROWD_DATA_H_
#define GOAP_AGENTS_SRC_CROWD_CROWD_DATA_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "agents/src/crowd/deferred_writes.h"
#include "agents/src/crowd/lockstep.h"
#include "agents/src/crowd/roster.h"
#include "agents/src/crowd/slot_set.h"
#include "goap/crowd.h"

namespace goap::internal::inline agents {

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
  DeferredWrites deferred;
  std::vector<Event> events;
  std::vector<Stamp> stamps;  // By event.
  int64_t work = 0;
  int64_t search_work = 0;
  AdvanceStatus trouble = AdvanceStatus::kDone;
  std::vector<Summary> summaries;  // By type, while catching up.
};

// Changes of the roster, which wait here if a callback asks for them.
struct PendingRequests {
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

// A deferred change or an event, and its place among those of all workers.
struct MergeKey {
  Stamp stamp;
  uint32_t worker = 0;
  uint32_t index = 0;

  friend auto operator<=>(const MergeKey&, const MergeKey&) = default;
};

struct CrowdData {
  struct NamedType {
    std::string name;
    AgentType type;
  };

  explicit CrowdData(CrowdOptions crowd_options);
  ~CrowdData();

  // Whether the game's code may be running, so that the roster has to stay as it is.
  bool busy() const { return home.call.busy; }
  uint32_t TypeIndex(const AgentData& agent) const;
  // How many more searches may be paused. Not while turns are running.
  int64_t FreePlaces(bool hurried = false) const;

  CrowdOptions options;
  std::vector<NamedType> types;
  std::vector<glm::vec3> viewers;
  // What agents run on outside their turns. Its writes are applied at once, and it has the pool of
  // all paused searches.
  RuntimeData home;

  std::vector<std::unique_ptr<Worker>> workers;
  std::unique_ptr<Roster> roster;
  PendingRequests requests;

  Time now = {};
  // Where the frame under way began; between frames, `now`.
  Time frame_start = {};
  uint64_t frames = 0;
  bool catching_up = false;
  // `kLoop` or `kNoBody`, if the catch-up is to report that when it is done.
  AdvanceStatus trouble = AdvanceStatus::kDone;
  // Whether any unit may be `just_restored`.
  bool has_restored_sleepers = false;
  // Whether jobs are running.
  bool in_wave = false;

  // Scratch.
  Lockstep lockstep;
  std::vector<BlockPart> wave;
  std::vector<MergeKey> change_order;
  std::vector<Event> events;
  std::vector<MergeKey> event_order;
};

// Whether the type can be put at that place among the types.
absl::Status CheckNewType(const CrowdData& crowd, const AgentType& type, size_t place);

// Readies a unit for a change from outside: brings its clock as far as nothing is due.
void SyncClock(CrowdData& crowd, uint32_t unit);
// Hands a unit the time that it is behind for want of a plan, which a pause must not cost it.
void BankOwedTime(CrowdData& crowd, uint32_t unit);
// Gives a unit that has been changed a turn, as soon as its level allows.
void Schedule(CrowdData& crowd, uint32_t unit);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CROWD_CROWD_DATA_H_
