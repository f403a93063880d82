#ifndef GOAP_BINDINGS_C_SRC_INSTANCE_EVENT_QUEUE_H_
#define GOAP_BINDINGS_C_SRC_INSTANCE_EVENT_QUEUE_H_

#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <mutex>
#include <string>
#include <vector>

#include "bindings/c/src/convert/values.h"
#include "goap/debug_draw.h"
#include "goap/event.h"

namespace goap::c {

class CrowdObject;

// A crowd's events, from its outbox until the host drains them.
class EventQueue {
 public:
  // `ignored` has the bit of each kind that is not kept.
  EventQueue(CrowdObject& crowd, uint32_t ignored) : crowd_(crowd), ignored_(ignored) {}

  // Null if all of its kinds are ignored.
  std::vector<Event>* outbox();
  // Says that the agent has a step for the host to perform. Any thread may call it.
  void Announce(AgentId agent);
  // Takes in the outbox, and then the steps that were announced and are still running.
  void Collect();

  size_t size() const { return events_.size(); }
  void Drain(goap_event* events, uint32_t capacity, uint32_t* count);

 private:
  // What the text and the lists of payloads point into.
  struct Payloads {
    std::forward_list<Datum> data;
    ListStore lists;
  };

  bool Keeps(uint32_t kind) const { return (ignored_ >> kind & 1) == 0; }
  goap_value Keep(Datum& payload);

  CrowdObject& crowd_;
  uint32_t ignored_;
  std::vector<Event> outbox_;
  std::vector<goap_event> events_;
  Payloads waiting_;
  Payloads drained_;
  std::mutex mutex_;
  std::vector<AgentId> announced_;
};

// What was drawn in one frame.
class ShapeList final : public DebugDraw {
 public:
  void Line(glm::vec3 from, glm::vec3 to, Color color) override;
  void Circle(glm::vec3 center, float radius, Axes axes, Color color) override;
  void Point(glm::vec3 at, std::string_view label, Color color) override;

  void Clear();
  void Copy(goap_shape* shapes, uint32_t capacity, uint32_t* count) const;

 private:
  void Add(goap_shape shape, Color color, std::string_view label);

  std::vector<goap_shape> shapes_;
  // Those of the shapes in a row, each with its zero byte.
  std::string labels_;
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_INSTANCE_EVENT_QUEUE_H_
