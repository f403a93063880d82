#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "goap/crowd.h"
#include "worldstate/internal/run.h"

namespace goap {
namespace {

class LevelSwitch final : public Behavior {
 public:
  explicit LevelSwitch(std::vector<BehaviorPtr> behaviors) : behaviors_(std::move(behaviors)) {
    if (behaviors_.empty()) behaviors_.emplace_back();
    for (BehaviorPtr& behavior : behaviors_) {
      if (behavior == nullptr) behavior = MakeBehavior({});
      child_size_ = std::max(child_size_, behavior->run_size());
    }
  }

  size_t run_size() const override { return RunState::kSizeOf<Run> + child_size_; }

  void Start(Context& /*context*/, RunState run) const override { run.Create<Run>(); }

  Progress Update(Context& context, RunState run) const override {
    Run& own = run.As<Run>();
    const auto place =
        static_cast<uint8_t>(std::min<size_t>(context.level(), behaviors_.size() - 1));
    if (behaviors_[place] != behaviors_[own.place]) Stop(context, run, Reason::kInterrupted);
    own.place = place;
    Progress progress = own.child.Update(*behaviors_[place], context, run.After<Run>());
    // A change of level marks the agent as changed.
    progress.watch = true;
    return progress;
  }

  void Stop(Context& context, RunState run, Reason reason) const override {
    Run& own = run.As<Run>();
    own.child.Stop(*behaviors_[own.place], context, run.After<Run>(), reason);
  }

  void Persist(Context& context, RunState run, Archive& archive) const override {
    Run& own = archive.saving() ? run.As<Run>() : run.Create<Run>();
    archive.Field("level", own.place);
    if (own.place >= behaviors_.size()) return archive.Fail("level", "no longer has a behavior");
    own.child.Persist(*behaviors_[own.place], context, run.After<Run>(), archive);
  }

  void ListConditions(std::vector<Expr>& conditions) const override {
    for (const BehaviorPtr& behavior : behaviors_) {
      if (behavior) behavior->ListConditions(conditions);
    }
  }

  void ListRunning(RunState run, std::vector<std::string>& paths) const override {
    const Run& own = run.As<Run>();
    if (own.child.running()) behaviors_[own.place]->ListRunning(run.After<Run>(), paths);
  }

 private:
  struct Run {
    Lifecycle child;
    uint8_t place = 0;
  };

  std::vector<BehaviorPtr> behaviors_;
  size_t child_size_ = 0;
};

}  // namespace

BehaviorPtr ByLevel(std::vector<BehaviorPtr> behaviors) {
  return std::make_shared<LevelSwitch>(std::move(behaviors));
}

}  // namespace goap
