#include "planner/src/routes/target_binder.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "actions/internal/domain_data.h"
#include "actions/internal/object_view.h"
#include "planner/src/task/costs.h"
#include "planner/src/task/steps.h"

namespace goap::internal::inline planner {
namespace {

constexpr size_t kFirstLook = 4;
constexpr size_t kLastLook = 4096;

}  // namespace

TargetBinder::TargetBinder(const RouteTask& task, const Goal& goal, const State& old,
                           std::span<const Step> sketch, Simulation start)
    : task_(task),
      goal_(goal),
      old_(old),
      cursor_(sketch),
      player_(task.domain(), task.instance().callbacks()),
      head_{std::move(start)} {
  walk_.Start(task.surroundings());
  for (uint32_t op = 0; op < task.task().operator_count(); ++op) {
    player_.AddExtraCost({task.task().action(op), task.instance().extra_cost(op)});
  }
}

PlanStatus TargetBinder::Resume(Work& work) {
  while (!work.exhausted()) {
    if (run_.times == 0) {
      const Step* next = cursor_.Next();
      if (next == nullptr) return Finish() ? PlanStatus::kFound : PlanStatus::kLimitReached;
      run_ = *next;
    }
    const bool played = PlayRun(work);
    work.used += 200 + kTicksPerNode * player_.TakeOperations();
    if (!played) return PlanStatus::kLimitReached;
  }
  return PlanStatus::kSearching;
}

void TargetBinder::GetPlan(Plan& plan) const {
  plan.steps = steps_;
  plan.cost = head_.cost;
}

template <typename Wait>
bool TargetBinder::Waits(Wait wait, bool deliberate) {
  const Time start = head_.simulation.now();
  if (!wait()) return false;
  player_.CountTime(start, head_);
  const Time waited = head_.simulation.now() - start;
  if (waited > Time::zero()) Append(Step::Wait(waited, deliberate), steps_);
  return true;
}

// Plays as much of it as can be at one go. A step starts once its needs hold, and then sets off.
bool TargetBinder::PlayRun(Work& work) {
  Simulation& simulation = head_.simulation;
  if (run_.is_wait()) {
    run_.times = 0;
    return !run_.deliberate || Waits([&] { return simulation.Wait(run_.wait); }, true);
  }
  const Site site = task_.surroundings().SiteOf(task_.domain(), run_.action);
  const bool walks = site.kind != KindId::kNone;
  const bool has_facts = Index(site.kind) < task_.domain().kind_count();
  if (walks && !Serves(here_, site)) {
    std::optional<Object> nearest = FindNearest(site, work);
    if (!nearest) return false;
    here_ = *std::move(nearest);
  }
  if (has_facts) simulation.BringIntoView(walk_.Adopt(here_));
  if (!Waits([&] { return simulation.WaitFor(run_.action); })) return false;

  int64_t times = 0;
  if (walks) {
    times = walk_.PlaySome(run_, here_, player_, head_);
  } else if (times = Repeater(player_, run_.action, {}).Next(run_.times, head_); times == 0) {
    times = player_.PerformReady(run_.action, head_) ? 1 : 0;
  }
  if (has_facts) here_ = walk_.Adopt(here_);
  run_.times -= times;
  Append({.action = run_.action, .times = times, .target = walks ? here_.entity : Entity::kNone},
         steps_);
  return times > 0;
}

bool TargetBinder::Serves(const Object& object, const Site& site) {
  const Domain& domain = task_.domain();
  const ActionId earlier = domain.action(run_.action).same_as;
  if (object.kind != site.kind || !task_.surroundings().Allows(run_.action, object.entity) ||
      (earlier != ActionId::kNone && walk_.LastObjectOf(earlier) != object.entity)) {
    return false;
  }
  State facts = head_.simulation.facts();
  const auto holds_with = [&](const std::optional<State>& view) {
    BringIntoView(domain, object.kind, view, facts);
    return std::ranges::all_of(Readiness(domain, run_.action), [&](const Expr& condition) {
      return !task_.ReadsObject(Postfix::Nodes(condition)) || condition.Holds(facts);
    });
  };
  return holds_with(object.facts) && (!object.promised || holds_with(object.promised));
}

std::optional<Object> TargetBinder::FindNearest(const Site& site, Work& work) {
  std::optional<Object> nearest;
  double shortest = kInfinity;
  const auto consider = [&](const Object& object) {
    work.used += 150;
    const double least = StraightLength(walk_.position(), object.position, site, Leg::kFirst);
    if (least >= shortest || !Serves(object, site)) return;
    const double length = walk_.LengthTo(object.position, site);
    if (length >= shortest) return;
    shortest = length;
    nearest = object;
  };
  // An earlier action's object need not be among the nearest.
  walk_.Find(walk_.LastObjectOf(task_.domain().action(run_.action).same_as));
  std::ranges::for_each(walk_.objects(), consider);
  const bool has_facts = Index(site.kind) < task_.domain().kind_count();
  for (size_t count = kFirstLook; count <= kLastLook; count *= 4) {
    task_.surroundings().Nearest(site.kind, walk_.position(), count, found_);
    work.used += 500;
    for (const Object& object : found_) {
      if (has_facts && std::ranges::count(walk_.objects(), object.entity, &Object::entity))
        continue;
      consider(object);
    }
    if (found_.size() < count ||
        StraightLength(walk_.position(), found_.back().position, site, Leg::kFirst) >= shortest) {
      break;
    }
  }
  return nearest;
}

bool TargetBinder::Finish() {
  const Object* subject = walk_.Find(task_.subject());
  head_.simulation.BringIntoView(subject != nullptr ? *subject : Object());
  return Waits([&] { return head_.simulation.WaitUntil(goal_.wants, &old_); });
}

}  // namespace goap::internal::inline planner
