#include "bindings/c/src/agent_type/reported_step.h"

#include <algorithm>
#include <memory>

#include "bindings/c/src/crowd/crowd.h"
#include "bindings/c/src/instance/callback_scope.h"

namespace goap::c {
namespace {

struct ReportedRun {
  // Null until the host has been asked.
  Member* member = nullptr;
};

class ReportedStep final : public BehaviorWith<ReportedRun> {
 public:
  ReportedStep(Instance& instance, ActionId action) : instance_(instance), action_(action) {}

 private:
  Progress OnUpdate(Context& context, ReportedRun& run) const override {
    if (run.member == nullptr) run.member = &instance_.MemberOf(context);
    std::vector<Performance>& performances = run.member->performances;
    const auto found = std::ranges::find(performances, action_, &Performance::action);
    if (found == performances.end()) {
      performances.push_back({.action = action_, .request = Request(context, *run.member)});
      run.member->crowd->events().Announce(context.agent());
    } else if (found->succeeded) {
      return *found->succeeded ? Progress::Success() : Progress::Failure();
    }
    return Progress::Watching();
  }

  void OnStop(Context& /*context*/, ReportedRun& run, Reason /*reason*/) const override {
    if (run.member == nullptr) return;
    std::erase_if(run.member->performances,
                  [&](const Performance& performance) { return performance.action == action_; });
  }

  void OnPersist(Archive& /*archive*/, ReportedRun& /*run*/) const override {}

  goap_event Request(const Context& context, const Member& member) const {
    return {.kind = GOAP_EVENT_PERFORM,
            .action = ToC(action_),
            .agent = member.handle,
            .entity = ToC(context.entity()),
            .time = context.time().count(),
            .times = 1,
            .value = ToSeconds(context.step_duration()),
            .payload = ToC(context.target())};
  }

  Instance& instance_;
  ActionId action_;
};

}  // namespace

BehaviorPtr MakeReportedStep(Instance& instance, ActionId action) {
  return std::make_shared<ReportedStep>(instance, action);
}

}  // namespace goap::c
