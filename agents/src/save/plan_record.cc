#include "agents/src/save/plan_record.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "agents/internal/save_format.h"
#include "behaviors/internal/optional_field.h"

namespace goap::internal::inline agents {
namespace {

Record StepsRecord(const AgentData& agent, std::span<const Step> steps) {
  Record list((Record::List()));
  for (const Step& step : steps) {
    Record& item = list.Append();
    if (step.is_wait()) item["wait"] = Record(int64_t{step.wait.count()});
    if (step.deliberate) item["deliberate"] = Record(true);
    if (step.is_loop()) item["repeat"] = StepsRecord(agent, step.repeat);
    if (step.is_action()) item["action"] = Record(agent.type().domain().name(step.action));
    if (Entity target = step.target; target != Entity::kNone) {
      Archive::Saving(item).Field("target", target);
    }
    if (step.times != 1) item["times"] = Record(step.times);
  }
  return list;
}

// The steps are cut off at an action that is gone, or at the loop that has it. They are then not
// `whole`, and the plan fails its next check.
std::vector<Step> ReadStepList(const GoalInfo* goal, Archive& archive, std::string_view key,
                               SaveReader& reader, bool& whole) {
  std::vector<Step> steps;
  for (Archive& item : Items(archive, key)) {
    if (item.Has("wait", false)) {
      Step wait = Step::Wait({});
      item.Field("wait", wait.wait);
      OptionalField(item, "deliberate", wait.deliberate);
      if (wait.wait == Time::zero()) item.Fail("wait", "is 0");
      if (whole && goal->simulated) steps.push_back(wait);
      continue;
    }
    Step step = {ActionId::kLoop};
    if (item.Has("repeat", false)) {
      step.repeat = ReadStepList(goal, item, "repeat", reader, whole);
      if (whole && std::ranges::all_of(step.repeat, &Step::is_wait))
        item.Fail("repeat", "has no action");
    } else {
      step.action = reader.ReadAction(item).value_or(ActionId::kNone);
      OptionalField(item, "target", step.target);
    }
    OptionalField(item, "times", step.times, 1);
    if (step.times < 1) item.Fail("times", "is not positive");
    whole = whole && step.action != ActionId::kNone && archive.ok();
    if (whole) steps.push_back(std::move(step));
  }
  return steps;
}

}  // namespace

void SaveSteps(const AgentData& agent, const PackedPlan& plan, Record& record) {
  std::vector<Step> steps;
  plan.Unpack(steps);
  record["plan"] = StepsRecord(agent, steps);
}

void ReadSteps(const GoalInfo* goal, PackedPlan& plan, Archive& archive, SaveReader& reader) {
  bool whole = goal != nullptr;
  plan.Assign(ReadStepList(goal, archive, "plan", reader, whole));
}

}  // namespace goap::internal::inline agents
