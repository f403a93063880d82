#ifndef GOAP_GAMEPLAY_SRC_STOCK_LEGS_H_
#define GOAP_GAMEPLAY_SRC_STOCK_LEGS_H_

#include <string>

#include "gameplay/src/stock/actor.h"
#include "goap/registry.h"

namespace goap::internal::inline gameplay {

// A journey to a stop, and the wait there.
struct Leg {
  void Fields(Archive& archive);

  glm::vec3 stop = {0, 0, 0};
  bool waiting = false;
  // Whether the leg has taken no time so far. Such legs could go on for ever, so one that has no
  // wait either takes the rest of the frame.
  bool instant = true;
  Time until = {};
};

// How a behavior that goes from stop to stop travels its legs.
class Legs {
 public:
  // Adds the parameters that the constructor reads.
  static BehaviorKind WithParameters(BehaviorKind kind);
  explicit Legs(const Settings& settings);

  static void SetOff(Actor& actor, Leg& leg, glm::vec3 stop);
  // Succeeds when the wait is over, which is never in the call that starts it. Fails if the way is
  // blocked.
  Progress Follow(Actor& actor, Leg& leg) const;
  // The same, but it waits where the way is blocked.
  Progress Try(Actor& actor, Leg& leg) const;

 private:
  Progress Wait(Actor& actor, Leg& leg) const;

  Amount wait_;
  Setting<std::string> activity_;
  Amount arrival_;
};

// A random point in the circle that the mover can reach, or else where the agent stands.
glm::vec3 PickStop(const Actor& actor, glm::vec3 center, float radius);

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_STOCK_LEGS_H_
