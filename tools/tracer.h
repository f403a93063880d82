#ifndef GOAP_TOOLS_TRACER_H_
#define GOAP_TOOLS_TRACER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "goap/agent.h"
#include "goap/trace.h"

namespace goap::tool {

// Lets one agent catch up an instant at a time, and records each. Its type should not jump, or the
// trace would miss what happens within the jumps. The file of an earlier trace stays until the
// first `CatchUp`.
class Tracer {
 public:
  Tracer(std::string name, TraceOptions options);

  // The agent's runtime must have these.
  RuntimeOptions runtime_options() { return {.outbox = &events_, .offline_events = true}; }

  // As `Agent::CatchUp`. Throws `BadInput` if the trace cannot be written.
  AdvanceStatus CatchUp(Agent& agent, Time away, Summary& summary, int64_t budget);

  // Plays one frame. Throws as `CatchUp` does.
  void Advance(Agent& agent, Time elapsed);

  TraceRecorder& recorder();

  // Closes the file, and forgets the trace.
  void Close() { recorder_.reset(); }

  std::string text() const { return recorder_ ? recorder_->ToString() : ""; }

 private:
  void Record(const Agent& agent);

  std::string name_;
  std::vector<Event> events_;
  TraceOptions options_;
  std::optional<TraceRecorder> recorder_;
  // Whether an instant of the time away has been a loop.
  bool looped_ = false;
};

}  // namespace goap::tool

#endif  // GOAP_TOOLS_TRACER_H_
