#include "tools/tracer.h"

#include <utility>

#include "tools/input.h"

namespace goap::tool {

Tracer::Tracer(std::string name, TraceOptions options)
    : name_(std::move(name)), options_(std::move(options)) {}

AdvanceStatus Tracer::CatchUp(Agent& agent, Time away, Summary& summary, int64_t budget) {
  const auto instant = [&](Time more) {
    const AdvanceStatus status = agent.CatchUp(more, summary, /*budget=*/1);
    recorder_->Record(name_, agent, events_);
    events_.clear();
    looped_ = looped_ || status == AdvanceStatus::kLoop;
    Require(recorder_->status());
    return status;
  };
  if (!recorder_) {
    recorder_.emplace(options_);
    // What the agent decides before any time passes gets a frame of its own.
    instant({});
  }
  const int64_t before = summary.work;
  AdvanceStatus status = instant(away);
  while (status == AdvanceStatus::kUnfinished && summary.work - before < budget)
    status = instant({});
  if (status == AdvanceStatus::kUnfinished) return status;
  return std::exchange(looped_, false) ? AdvanceStatus::kLoop : status;
}

}  // namespace goap::tool
