#ifndef GOAP_GAME_TIME_H_
#define GOAP_GAME_TIME_H_

#include <chrono>
#include <string>

namespace goap {

// A span of game time, or a moment as the span since an agent's birth. The literals of
// `std::chrono` convert to it: `agent.Advance(16ms)`.
using Time = std::chrono::microseconds;

// No clock goes past this, which is some 73,000 years. Adding two such times cannot overflow.
inline constexpr Time kEndOfTime{Time::rep{1} << 61};
// Later than any moment that a clock reaches.
inline constexpr Time kNever = kEndOfTime + Time{1};

// Rounds to the nearest microsecond, and stops at `kNever` either way. NaN gives a negative time,
// which every advance refuses.
Time Seconds(double seconds);

// In seconds and exact, such as "2.5".
std::string SecondsText(Time time);

constexpr double ToSeconds(Time time) { return static_cast<double>(time.count()) / 1e6; }

}  // namespace goap

#endif  // GOAP_GAME_TIME_H_
