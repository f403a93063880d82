#include "actions/internal/course.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace goap::internal::inline actions {
namespace {

BigNumber ValueAfter(const Polynomial& terms, Time span) {
  const BigNumber seconds = ToSeconds(span);
  BigNumber value = terms.back();
  for (size_t k = terms.size() - 1; k-- > 0;) value = value * seconds + terms[k];
  return value;
}

Polynomial Derivative(const Polynomial& terms) {
  Polynomial slope;
  for (size_t k = 1; k < terms.size(); ++k) slope.push_back(terms[k] * static_cast<double>(k));
  return slope;
}

int SignOf(BigNumber x) { return (x.mantissa() > 0 ? 1 : 0) - (x.mantissa() < 0 ? 1 : 0); }

// The sign just after the origin.
int FirstSign(const Polynomial& terms) {
  const auto first = std::ranges::find_if(terms, SignOf);
  return first != terms.end() ? SignOf(*first) : 0;
}

// Given that the test fails at `low` and passes at `high`, finds where it first does. It takes
// about twice the logarithm of the distance from there to the guess.
template <typename Test>
Time FirstPassing(Time low, Time high, Time guess, Test passes) {
  for (Time stride(1); high - low > Time(1); stride = std::min(2 * stride, kEndOfTime)) {
    if (guess <= low || guess >= high) guess = low + (high - low) / 2;
    const bool passed = passes(guess);
    (passed ? high : low) = guess;
    guess += passed ? -stride : stride;
  }
  return high;
}

// The spans, in order, after which the polynomial has changed its sign. Between two of its
// derivative's it is monotonic, and so changes at most once.
std::vector<Time> SignChanges(const Polynomial& terms) {
  int sign = FirstSign(terms);
  // Descartes' rule of signs.
  if (sign == 0 || std::ranges::count(terms, -sign, SignOf) == 0) return {};
  std::vector<Time> ends = SignChanges(Derivative(terms));
  ends.push_back(kEndOfTime);
  std::vector<Time> changes;
  const auto has_changed = [&](Time span) { return SignOf(ValueAfter(terms, span)) == -sign; };
  for (Time start = {}; const Time end : ends) {
    if (end > start && has_changed(end)) {
      changes.push_back(FirstPassing(start, end, start, has_changed));
      sign = -sign;
    }
    start = end;
  }
  return changes;
}

// About when a polynomial that is monotonic up to `longest` gets to the level: the power of two is
// found by bisection, and the rest by Newton's method.
Time GuessArrival(const Polynomial& terms, BigNumber level, Time longest) {
  if (terms.size() == 2) return Seconds(((level - terms[0]) / terms[1]).ToDouble());
  const int sign = SignOf(level - terms[0]);
  Time guess = longest;
  for (int shift = 32; shift > 0; shift /= 2) {
    const Time sooner(guess.count() >> shift);
    if (SignOf(ValueAfter(terms, sooner) - level) == sign) guess = sooner;
  }
  const Polynomial slope = Derivative(terms);
  for (int round = 0; round < 16; ++round) {
    const Time step =
        Seconds(((ValueAfter(terms, guess) - level) / ValueAfter(slope, guess)).ToDouble());
    guess = std::clamp(guess - step, Time::zero(), longest);
    if (std::chrono::abs(step) < std::chrono::milliseconds(1)) break;
  }
  return guess;
}

}  // namespace

void Course::Start(Time now, BigNumber value, const Polynomial& rate, BigNumber floor,
                   BigNumber ceiling) {
  since = now;
  terms.resize(1);
  terms[0] = value;
  const std::vector<Time> turns = SignChanges(rate);
  // The microsecond in which the rate changes its sign is a course of its own.
  until =
      turns.empty() ? kNever : std::min(now + std::max(turns.front() - Time(1), Time(1)), kNever);
  const int sign = FirstSign(rate);
  bound = sign > 0 ? ceiling : sign < 0 ? floor : value;
  if (bound == value) return;
  for (size_t k = 0; k < rate.size(); ++k) terms.push_back(rate[k] / static_cast<double>(k + 1));
  while (terms.size() > 1 && terms.back() == 0) terms.pop_back();
  until = std::min(until, Reaches(bound, /*strictly=*/false, until));
}

BigNumber Course::At(Time time) const {
  if (!moves()) return terms[0];
  const BigNumber value = ValueAfter(terms, time - since);
  if (!value.IsFinite()) return bound;
  return rises() ? std::clamp(value, terms[0], bound) : std::clamp(value, bound, terms[0]);
}

// Horner's scheme, repeated, is Taylor's shift.
Polynomial Course::From(Time time) const {
  Polynomial shifted = terms;
  const BigNumber seconds = ToSeconds(time - since);
  for (size_t i = 0; time != since && i + 1 < shifted.size(); ++i) {
    for (size_t k = shifted.size() - 1; k > i; --k) shifted[k - 1] += shifted[k] * seconds;
  }
  shifted[0] = At(time);
  return shifted;
}

Time Course::Reaches(BigNumber level, bool strictly, Time last) const {
  last = std::min({last, until, kEndOfTime});
  const bool up = rises();
  const auto has_arrived = [&](Time time) {
    const BigNumber value = At(time);
    return value == level ? !strictly : (value > level) == up;
  };
  if (!moves() || last <= since || !has_arrived(last)) return kNever;
  return FirstPassing(since, last, since + GuessArrival(terms, level, last - since), has_arrived);
}

}  // namespace goap::internal::inline actions
