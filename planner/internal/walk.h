#ifndef GOAP_PLANNER_INTERNAL_WALK_H_
#define GOAP_PLANNER_INTERNAL_WALK_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "goap/object.h"
#include "goap/plan.h"
#include "goap/surroundings.h"
#include "planner/internal/player.h"

namespace goap::internal::inline planner {

// The length of the way to an object for a step at that site, from the agent's own place if it is
// the first, or else from another object. It is infinite if there is none.
enum class Leg : bool { kFirst, kLater };
double StraightLength(const Point& from, const Point& to, const Site& site, Leg leg);
double WayLength(const Surroundings& surroundings, const Point& from, const Point& to,
                 const Site& site, Leg leg);

// Follows a plan through its surroundings: where it has got to, and what it has made of the
// objects.
class Walk {
 public:
  // The surroundings must outlive it.
  void Start(const Surroundings& surroundings);

  const Point& position() const { return position_; }
  // The objects that it has looked at, as they are by now.
  std::span<const Object> objects() const { return objects_; }

  // Null if there is no such object. Both results are valid until the next call.
  Object* Find(Entity entity);
  Object& Adopt(const Object& object);

  double LengthTo(const Point& there, const Site& site) const;
  // `kNone` if the action has not been done.
  Entity LastObjectOf(ActionId action) const;

  // As `Player::Play`, with the walk to the step's target, which takes its time and has its cost.
  // A step at an object has to be possible with what others have promised, too.
  bool Play(const Step& step, Player& player, Playhead& head);
  // The same for as many of its applications as can be made at one go, at a place that has to have
  // been adopted if it has facts. Returns how many.
  int64_t PlaySome(const Step& step, const Object& place, Player& player, Playhead& head);

 private:
  bool Travel(ActionId action, const Object& place, Player& player, Playhead& head);

  const Surroundings* surroundings_ = nullptr;
  Point position_ = {};
  Leg leg_ = Leg::kFirst;
  std::vector<Object> objects_;
  std::vector<LastVisit> visits_;
};

void NoteVisit(LastVisit visit, std::vector<LastVisit>& visits);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_INTERNAL_WALK_H_
