#include "goap/decaying.h"

#include <cmath>
#include <cstdint>
#include <numbers>

namespace goap {

double Decaying::At(Time now, Time half_life) const {
  if (now <= since) return value;
  if (half_life <= Time::zero()) return 0;
  const int64_t halvings = (now - since) / half_life;
  if (halvings > 2100) return 0;  // From the largest double to below the smallest.

  // std::exp differs between platforms in its last bit. This series does not, and its remainder is
  // below the rounding error.
  const double x = -std::numbers::ln2 * static_cast<double>(((now - since) % half_life).count()) /
                   static_cast<double>(half_life.count());
  double factor = 1;
  for (int term = 16; term > 0; --term) factor = 1 + factor * x / term;
  return std::ldexp(value * factor, -static_cast<int>(halvings));
}

}  // namespace goap
