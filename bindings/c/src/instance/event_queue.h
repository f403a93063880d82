#ifndef GOAP_BINDINGS_C_SRC_INSTANCE_EVENT_QUEUE_H_
#define GOAP_BINDINGS_C_SRC_INSTANCE_EVENT_QUEUE_H_

#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <mutex>
#include <vector>

#include "bindings/c/src/convert/values.h"
#include "bindings/c/src/instance/agent_entry.h"
#include "goap/event.h"

namespace goap::c {

// A crowd's events, from its outbox until the host drains them.
class EventQueue {
 public:
  // `ignored` has the bit of each kind that is not kept.
  explicit EventQueue(uint32_t ignored) : ignored_(ignored) {}

  // Null if all of its kinds are ignored.
  std::vector<Event>* outbox();
  // Says that the agent has a step for the host to perform. Any thread may call it.
  void Announce(AgentId agent);
  // Converts the outbox, and appends a request for each announced step that is still running.
  void Collect(AgentEntries& agents);

  size_t size() const { return events_.size(); }
  Result Drain(goap_event* events, uint32_t capacity, uint32_t* count);

 private:
  // What the text and the lists of payloads point into.
  struct Payloads {
    std::forward_list<Datum> data;
    ListStore lists;
  };

  bool Keeps(uint32_t kind) const { return (ignored_ >> kind & 1) == 0; }
  goap_value Keep(Datum& payload);

  uint32_t ignored_;
  std::vector<Event> outbox_;
  std::vector<goap_event> events_;
  Payloads waiting_;
  Payloads drained_;
  std::mutex mutex_;
  std::vector<AgentId> announced_;
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_INSTANCE_EVENT_QUEUE_H_
