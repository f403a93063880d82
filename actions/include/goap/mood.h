#ifndef GOAP_MOOD_H_
#define GOAP_MOOD_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "goap/expr.h"

namespace goap {

inline constexpr size_t kMaxMoods = 64;

// The choice fact that has the name of the strongest mood that is above its threshold. While there
// is none it has its start option, such as "neutral".
inline constexpr std::string_view kMoodFact = "mood";

enum class MoodId : uint32_t {};

// An event that raises a mood.
struct MoodCause {
  // A message arrives on a channel, a step of an action succeeds or fails, or a goal is reached.
  enum class Kind : uint8_t { kMessage, kCompleted, kFailed, kReached };

  Kind kind = Kind::kMessage;
  // Of the channel, the action or the goal.
  std::string name = {};
  // May read facts and variables, and so a message's payload. A negative amount calms.
  Expr by = 1;
};

// A gauge from 0 to 1, which events raise and time decays. Every agent of the domain has its own.
struct Mood {
  std::vector<MoodCause> raised_by = {};
  // Seconds of game time.
  double half_life = 10;
  // Above 0 and below 1.
  double threshold = 0.3;
  // Multiplies the speed of travel while this is the agent's mood.
  double speed = 1;
  std::string note = {};
};

}  // namespace goap

#endif  // GOAP_MOOD_H_
