#ifndef GOAP_TRACE_H_
#define GOAP_TRACE_H_

#include <chrono>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "goap/agent.h"
#include "goap/debug_draw.h"
#include "goap/event.h"
#include "goap/game_time.h"
#include "goap/world.h"

namespace goap {

class Library;

// The objects must outlive the recorder. Any may be null.
struct TraceOptions {
  // The file to replace and keep up to date, in UTF-8. If empty, the trace stays in memory.
  std::string path = {};
  // A trace that would outgrow this loses its older half. It bounds the memory too.
  size_t max_bytes = size_t{8} << 20;
  // How often positions and drawings are sampled. Every other change is recorded when it is seen.
  Time every = std::chrono::milliseconds(100);
  // Gives the agents' positions.
  const World* world = nullptr;
  // The trees and machines that the agents run, so that a debugger can draw them.
  const Library* library = nullptr;
  // Also gets all that is drawn on the recorder.
  DebugDraw* debug_draw = nullptr;
};

// Records what chosen agents do, in the format of docs/reference/file-formats.md. It only watches:
// agents know nothing of it, so those that are not recorded pay nothing. Give it to the runtime as
// its `debug_draw` to have the drawing in the trace. One thread at a time may use it.
//
//   agent.Advance(frame);
//   recorder.Record("fighter", agent, outbox);
//   outbox.clear();
class TraceRecorder final : public DebugDraw {
 public:
  explicit TraceRecorder(TraceOptions options = {});
  TraceRecorder(TraceRecorder&&) noexcept;
  TraceRecorder& operator=(TraceRecorder&&) noexcept;
  ~TraceRecorder() override;

  // Adds what has changed about the agent of that name, what has been drawn since the last call,
  // and those of `events` that have the agent's entity and member. Call it between advances. If the
  // agent's clock has gone back or its domain is another, its story starts over.
  void Record(std::string_view name, const Agent& agent, std::span<const Event> events = {});

  // The first failure, such as a full disk. From then on nothing is recorded.
  const absl::Status& status() const;
  // Whether the trace has outgrown `max_bytes`, and so has lost its beginning.
  bool is_truncated() const;

  // The whole trace, as the file has it.
  std::string ToString() const;

  void Line(glm::vec3 from, glm::vec3 to, Color color) override;
  void Circle(glm::vec3 center, float radius, Axes axes, Color color) override;
  void Point(glm::vec3 at, std::string_view label, Color color) override;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace goap

#endif  // GOAP_TRACE_H_
