#ifndef GOAP_BINDINGS_C_SRC_INSTANCE_AGENT_ENTRY_H_
#define GOAP_BINDINGS_C_SRC_INSTANCE_AGENT_ENTRY_H_

#include <atomic>
#include <optional>
#include <thread>
#include <unordered_map>
#include <vector>

#include "goap/crowd.h"
#include "goap/goap.h"

namespace goap::c {

class CallbackScope;
class CrowdBase;

// A step that the host is performing.
struct HostStep {
  ActionId action = ActionId::kNone;
  // Nothing until the host has reported.
  std::optional<bool> succeeded = {};
  // The event that asks the host to perform it, until the event queue has taken that.
  std::optional<goap_event> request = {};
};

// What the interface keeps for an agent or a group, beside what its crowd does.
struct AgentEntry {
  goap_handle handle = 0;
  CrowdBase* crowd = nullptr;
  TypeId type = {};
  goap_group group = 0;
  // The thread on which one of its callbacks is running, if any. Only that thread may read
  // `callback`.
  std::atomic<std::thread::id> thread = {};
  const CallbackScope* callback = nullptr;
  std::vector<HostStep> host_steps = {};
};

// A group is kept under its `GroupId`, cast to an `AgentId`.
using AgentEntries = std::unordered_map<AgentId, AgentEntry>;

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_INSTANCE_AGENT_ENTRY_H_
