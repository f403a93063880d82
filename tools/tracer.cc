#include "tools/tracer.h"

#include <utility>

#include "tools/input.h"

namespace goap::tool {

Tracer::Tracer(std::string name, TraceOptions options)
    : name_(std::move(name)), options_(std::move(options)) {}

TraceRecorder& Tracer::recorder() { return recorder_ ? *recorder_ : recorder_.emplace(options_); }

void Tracer::Record(const Agent& agent) {
  recorder().Record(name_, agent, events_);
  events_.clear();
  Require(recorder_->status());
}

void Tracer::Advance(Agent& agent, Time elapsed) {
  agent.Advance(elapsed);
  Record(agent);
}

AdvanceStatus Tracer::CatchUp(Agent& agent, Time away, Summary& summary, int64_t budget) {
  const auto instant = [&](Time more) {
    const AdvanceStatus status = agent.CatchUp(more, summary, /*budget=*/1);
    Record(agent);
    looped_ = looped_ || status == AdvanceStatus::kLoop;
    return status;
  };
  // What the agent decides before any time passes gets a frame of its own.
  if (!recorder_) instant({});
  const int64_t before = summary.work;
  AdvanceStatus status = instant(away);
  while (status == AdvanceStatus::kUnfinished && summary.work - before < budget)
    status = instant({});
  if (status == AdvanceStatus::kUnfinished) return status;
  return std::exchange(looped_, false) ? AdvanceStatus::kLoop : status;
}

}  // namespace goap::tool
