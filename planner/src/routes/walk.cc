#include "planner/internal/walk.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "actions/internal/object_view.h"
#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {

double StraightLength(const Point& from, const Point& to, const Site& site, Leg leg) {
  return std::max(StraightDistance(from, to) - (leg == Leg::kFirst ? site.range : 0), 0.0);
}

double WayLength(const Surroundings& surroundings, const Point& from, const Point& to,
                 const Site& site, Leg leg) {
  if (from == to) return 0;
  const std::optional<double> path = surroundings.PathLength(from, to, site.range);
  if (!path || !std::isfinite(*path)) return kInfinity;
  const double rest = leg == Leg::kLater && *path > 0 ? site.range : 0;
  return std::max(StraightLength(from, to, site, leg), *path + rest);
}

void Walk::Start(const Surroundings& surroundings) {
  surroundings_ = &surroundings;
  position_ = surroundings.position;
  leg_ = Leg::kFirst;
  objects_.clear();
  visits_ = surroundings.visits;
}

Object* Walk::Find(Entity entity) {
  const auto known = std::ranges::find(objects_, entity, &Object::entity);
  if (known != objects_.end()) return &*known;
  const std::optional<Object> found = surroundings_->Find(entity);
  return found ? &objects_.emplace_back(*found) : nullptr;
}

Object& Walk::Adopt(const Object& object) {
  const auto known = std::ranges::find(objects_, object.entity, &Object::entity);
  return known != objects_.end() ? *known : objects_.emplace_back(object);
}

double Walk::LengthTo(const Point& there, const Site& site) const {
  return WayLength(*surroundings_, position_, there, site, leg_);
}

bool Walk::Play(const Step& step, Player& player, Playhead& head) {
  if (step.target == Entity::kNone) return player.Play({&step, 1}, head);
  for (Step rest = step; rest.times > 0;) {
    const Object* place = Find(step.target);
    const int64_t times = place != nullptr ? PlaySome(rest, *place, player, head) : 0;
    if (times == 0 || player.gave_up()) return false;
    rest.times -= times;
  }
  return true;
}

int64_t Walk::PlaySome(const Step& step, const Object& place, Player& player, Playhead& head) {
  Simulation& simulation = head.simulation;
  const Domain& domain = simulation.domain();
  const Action& action = domain.action(step.action);
  Object* const object = action.at != KindId::kNone ? Find(place.entity) : nullptr;
  if (action.same_as != ActionId::kNone && LastObjectOf(action.same_as) != place.entity) return 0;
  if (object != nullptr) simulation.BringIntoView(*object);
  if (!simulation.CanStart(step.action) || !Travel(step.action, place, player, head)) return 0;

  const bool has_promises = object != nullptr && object->promised;
  if (has_promises) {
    State promised = simulation.facts();
    BringIntoView(domain, object->kind, object->promised, promised);
    if (!domain.Apply(step.action, promised)) return 0;
    object->promised = std::move(promised);
  }
  int64_t times = step.times == 1 || has_promises
                      ? 0
                      : Repeater(player, step.action, {}).Next(step.times, head);
  if (times == 0 && simulation.CanStart(step.action) && player.PerformReady(step.action, head)) {
    times = 1;
  }
  if (object != nullptr) {
    object->kind = KindInView(domain, simulation.facts());
    object->facts = simulation.facts();
    simulation.BringIntoView({});
  }
  return times;
}

bool Walk::Travel(ActionId action, const Object& place, Player& player, Playhead& head) {
  Simulation& simulation = head.simulation;
  const Site site = surroundings_->SiteOf(simulation.domain(), action);
  const double length = LengthTo(place.position, site);
  position_ = place.position;
  leg_ = Leg::kLater;
  NoteVisit({action, place.entity}, visits_);
  if (length == 0 || length == kInfinity) return length == 0;
  const Time start = simulation.now();
  if (simulation.has_clock() && !simulation.Wait(Seconds(length / surroundings_->speed))) {
    return false;
  }
  if (simulation.foresight() == Foresight::kTimers) {
    player.CountTime(start, head);
  } else {
    head.cost += site.travel_cost * length;
  }
  return true;
}

Entity Walk::LastObjectOf(ActionId action) const {
  const auto visit = std::ranges::find(visits_, action, &LastVisit::action);
  return visit != visits_.end() ? visit->object : Entity::kNone;
}

void NoteVisit(LastVisit visit, std::vector<LastVisit>& visits) {
  const auto known = std::ranges::find(visits, visit.action, &LastVisit::action);
  (known != visits.end() ? *known : visits.emplace_back()) = visit;
}

}  // namespace goap::internal::inline planner
