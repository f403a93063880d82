#include "goap/behavior.h"

#include <utility>

#include "behaviors/internal/guarded.h"

namespace goap {
namespace {

class FunctionBehavior final : public Behavior {
 public:
  explicit FunctionBehavior(std::function<Progress(Context&)> update)
      : update_(std::move(update)) {}

  Progress Update(Context& context, RunState /*run*/) const override {
    return update_ ? update_(context) : Progress::Failure();
  }

 private:
  std::function<Progress(Context&)> update_;
};

}  // namespace

BehaviorPtr MakeBehavior(std::function<Progress(Context&)> update) {
  return std::make_shared<FunctionBehavior>(std::move(update));
}

Progress Lifecycle::Update(const Behavior& behavior, Context& context, RunState run) {
  const Time elapsed = context.elapsed_;
  const bool fresh = !std::exchange(running_, true);
  // The time that has passed was spent by whatever ran before.
  if (fresh) context.elapsed_ = Time::zero();
  const Progress progress = internal::BehaviorCalls::Update(behavior, context, run, fresh);
  if (!progress.running()) {
    const bool succeeded = progress.status == Progress::Status::kSuccess;
    Stop(behavior, context, run, succeeded ? Reason::kSucceeded : Reason::kFailed);
  }
  context.elapsed_ = elapsed;
  return progress;
}

void Lifecycle::Stop(const Behavior& behavior, Context& context, RunState run, Reason reason) {
  if (std::exchange(running_, false)) internal::BehaviorCalls::Stop(behavior, context, run, reason);
}

void Lifecycle::Persist(const Behavior& behavior, Context& context, RunState run,
                        Archive& archive) {
  running_ = archive.Has("run", running_);
  if (!running_) return;
  Archive part = archive.Part("run");
  behavior.Persist(context, run, part);
  running_ = archive.ok();
}

}  // namespace goap
