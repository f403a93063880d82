#ifndef GOAP_BINDINGS_C_SRC_INSTANCE_CROWD_BASE_H_
#define GOAP_BINDINGS_C_SRC_INSTANCE_CROWD_BASE_H_

#include <cstdint>

#include "bindings/c/src/instance/agent_entry.h"
#include "bindings/c/src/instance/event_queue.h"
#include "bindings/c/src/instance/handle_table.h"

namespace goap::c {

// What the instance and the callbacks need of a crowd. `CrowdObject` is the rest.
class CrowdBase : public Object {
 public:
  static constexpr HandleKind kKind = HandleKind::kCrowd;

  CrowdBase(uint32_t ignored_events, bool threaded)
      : events_(ignored_events), threaded_(threaded) {}
  CrowdBase(const CrowdBase&) = delete;
  CrowdBase& operator=(const CrowdBase&) = delete;
  virtual ~CrowdBase() = default;

  AgentEntry& EntryOf(AgentId id) { return entries_.at(id); }
  EventQueue& events() { return events_; }
  void CollectEvents() { events_.Collect(entries_); }
  bool threaded() const { return threaded_; }

  // Whether a callback that is running may change the world and add agents. None may in a crowd
  // with threads. Nor may a world's callback, since the library may be iterating over the entities.
  bool world_writable() const { return world_writable_; }
  void set_world_writable(bool open) {
    if (!threaded()) world_writable_ = open;
  }

  // Stops the agent or group and takes it out of the crowd, at once or when the wave of turns is
  // over. Its handle stays.
  virtual void Detach(goap_handle handle, AgentId id) = 0;
  // These two also end the handles.
  virtual void Remove(goap_handle handle) = 0;
  virtual void RemoveAll() = 0;

 protected:
  AgentEntries& entries() { return entries_; }

 private:
  AgentEntries entries_;
  EventQueue events_;
  bool threaded_;
  bool world_writable_ = false;
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_INSTANCE_CROWD_BASE_H_
