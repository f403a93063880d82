#include "worldstate/src/numbers/curve_functions.h"

#include <cmath>

namespace goap::internal::inline worldstate {

// std::exp differs between platforms, and need not be monotonic. This only adds and multiplies
// positive numbers, which rounding keeps in order.
double Sigmoid(double x) {
  if (std::abs(x) > 40) return x > 0 ? 1 : 0;
  const double part = std::abs(x) / 64;
  double power = 1;
  for (int term = 16; term > 0; --term) power = 1 + power * (part / term);
  for (int i = 0; i < 6; ++i) power *= power;
  const double tail = 1 / (1 + power);
  return x > 0 ? 1 - tail : tail;
}

}  // namespace goap::internal::inline worldstate
