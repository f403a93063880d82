#include "bindings/c/src/agent_type/reported_step.h"

#include <algorithm>
#include <memory>

namespace goap::c {
namespace {

struct ReportedRun {
  // Null until the host has been asked.
  AgentEntry* entry = nullptr;
};

class ReportedStep final : public BehaviorWith<ReportedRun> {
 public:
  ReportedStep(Instance& instance, ActionId action) : instance_(instance), action_(action) {}

 private:
  Progress OnUpdate(Context& context, ReportedRun& run) const override {
    if (run.entry == nullptr) run.entry = &instance_.EntryOf(context);
    std::vector<HostStep>& host_steps = run.entry->host_steps;
    const auto found = std::ranges::find(host_steps, action_, &HostStep::action);
    if (found == host_steps.end()) {
      host_steps.push_back({.action = action_, .request = Request(context, *run.entry)});
      run.entry->crowd->events().Announce(context.agent());
    } else if (found->succeeded) {
      return *found->succeeded ? Progress::Success() : Progress::Failure();
    }
    return Progress::Watching();
  }

  void OnStop(Context& /*context*/, ReportedRun& run, Reason /*reason*/) const override {
    if (run.entry == nullptr) return;
    std::erase_if(run.entry->host_steps,
                  [&](const HostStep& step) { return step.action == action_; });
  }

  void OnPersist(Archive& /*archive*/, ReportedRun& /*run*/) const override {}

  goap_event Request(const Context& context, const AgentEntry& entry) const {
    return {.kind = GOAP_EVENT_PERFORM,
            .action = ToC(action_),
            .agent = entry.handle,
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
