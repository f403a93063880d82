#ifndef GOAP_EXAMPLES_ARENA_DUEL_H_
#define GOAP_EXAMPLES_ARENA_DUEL_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "goap/agent_type.h"
#include "goap/player_style.h"
#include "goap/runtime.h"

// Two fighters move at once, every second. A strike interrupts a heavy blow, a heavy blow breaks a
// block, and a block turns a strike back. Blows cost stamina, which resting regains at some risk.

namespace arena {

// The scripted players. Each also makes a random move now and then.
enum class Style : uint8_t { kBerserker, kTurtle, kSlugger };
inline constexpr std::array kStyles = {Style::kBerserker, Style::kTurtle, Style::kSlugger};
inline constexpr std::array<std::string_view, 3> kStyleNames = {"berserker", "turtle", "slugger"};

// One player, who meets opponents one after another. They all see the same picture of the player.
class Series {
 public:
  Series(Style style, uint64_t seed);

  // Plays the next duel. Returns the opponent's health less the player's, so it wins if that is
  // positive.
  int Duel(const goap::AgentType& opponent);

 private:
  Style style_;
  goap::Random seeds_;
  goap::PlayerStyle picture_;
  goap::Time clock_ = {};
  goap::Runtime runtime_;
};

}  // namespace arena

#endif  // GOAP_EXAMPLES_ARENA_DUEL_H_
