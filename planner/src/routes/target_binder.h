#ifndef GOAP_PLANNER_SRC_ROUTES_TARGET_BINDER_H_
#define GOAP_PLANNER_SRC_ROUTES_TARGET_BINDER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "actions/internal/simulation.h"
#include "goap/plan.h"
#include "planner/internal/player.h"
#include "planner/internal/walk.h"
#include "planner/src/routes/route_task.h"
#include "planner/src/task/work.h"

namespace goap::internal::inline planner {

// Makes a route of a plan that has no targets, by playing it and taking for each step the nearest
// object that serves. Walks take their time, and waits are made to fit.
class TargetBinder {
 public:
  // The arguments must outlive it.
  TargetBinder(const RouteTask& task, const Goal& goal, const State& old,
               std::span<const Step> sketch, Simulation start);

  // Returns `kFound`, `kLimitReached` if the sketch does not fit the objects, or `kSearching`.
  PlanStatus Resume(Work& work);
  // Only after `kFound`.
  void GetPlan(Plan& plan) const;

 private:
  // Each returns false if it cannot be done.
  bool PlayRun(Work& work);
  bool Finish();
  template <typename Wait>
  bool Waits(Wait wait, bool deliberate = false);

  // Whether the object's facts let the run's action start there.
  bool Serves(const Object& object, const Site& site);
  std::optional<Object> FindNearest(const Site& site, Work& work);

  const RouteTask& task_;
  const Goal& goal_;
  const State& old_;
  StepCursor cursor_;
  // What is left of the step at hand.
  Step run_ = {.times = 0};
  Player player_;
  Playhead head_;
  Walk walk_;
  Object here_;
  std::vector<Step> steps_;
  std::vector<Object> found_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ROUTES_TARGET_BINDER_H_
