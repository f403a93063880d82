#ifndef GOAP_DECAYING_H_
#define GOAP_DECAYING_H_

#include "goap/game_time.h"

namespace goap {

// A value that fades toward 0. It is computed when read, so it costs nothing in between, and
// depends neither on the frame rate nor on the platform.
struct Decaying {
  // The value at the moment `since`.
  double value = 0;
  Time since = {};

  // The value halves in every `half_life`. One that is not positive forgets at once.
  double At(Time now, Time half_life) const;

  friend bool operator==(const Decaying&, const Decaying&) = default;
};

}  // namespace goap

#endif  // GOAP_DECAYING_H_
