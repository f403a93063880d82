#include "examples/arena/duel.h"

#include <algorithm>
#include <chrono>

#include "examples/stage/expect.h"
#include "goap/agent.h"

namespace arena {
namespace {

enum Move : uint8_t { kRest, kStrike, kHeavy, kBlock };

constexpr std::array kMoveNames = {goap::Option("rest"), goap::Option("strike"),
                                   goap::Option("heavy"), goap::Option("block")};
constexpr std::array kStaminaGain = {3, -1, -3, 1};
// What the move of the row deals to one who makes the move of the column.
constexpr int kDamage[4][4] = {{0, 0, 0, 0}, {14, 10, 10, 0}, {28, 0, 20, 20}, {0, 8, 0, 0}};
constexpr int kMostStamina = 6;
constexpr int kMostTurns = 40;
constexpr goap::Time kTurn = std::chrono::seconds(1);

struct Fighter {
  // A move that it cannot afford becomes a rest.
  void Make(Move move) {
    last = stamina + kStaminaGain[move] < 0 ? kRest : move;
    stamina = std::min(stamina + kStaminaGain[last], kMostStamina);
  }
  void Suffer(const Fighter& foe) { health = std::max(health - kDamage[foe.last][last], 0); }

  int health = 100;
  int stamina = kMostStamina;
  Move last = kRest;
};

Move Script(Style style, const Fighter& self, const Fighter& foe, goap::Random& random) {
  if (random.Chance(0.25)) return static_cast<Move>(random.Between(kRest, kBlock));
  if (style == Style::kBerserker) return foe.stamina == 0 && self.stamina >= 3 ? kHeavy : kStrike;
  if (style == Style::kTurtle) return foe.stamina == 0 ? kHeavy : kBlock;
  return self.stamina >= 3 ? kHeavy : kRest;
}

// All that passes between the game and an opponent.
class Opponent {
 public:
  Opponent(const goap::AgentType& type, goap::Runtime& runtime, uint64_t seed)
      : agent_(type, runtime, {.seed = seed}) {}

  void Show(const Fighter& self, const Fighter& foe, bool over) {
    Set("lead", int64_t{self.health - foe.health});
    Set("health", int64_t{self.health});
    Set("stamina", int64_t{self.stamina});
    Set("foe_stamina", int64_t{foe.stamina});
    Set("foe_last", kMoveNames[foe.last]);
    Set("over", over);
    stage::Expect(agent_.Send("look"), "tell the opponent to look");
    agent_.Advance({});
  }

  Move Choose(const goap::PlayerStyle& picture, goap::Time now) {
    stage::Expect(picture.Tell(agent_, now), "tell the opponent the style");
    Set("move", kMoveNames[kRest]);
    stage::Expect(agent_.Send("turn"), "give the opponent its turn");
    agent_.Advance(kTurn);
    const auto move = std::get<goap::Option>(agent_.facts().Get(*agent_.domain().FindFact("move")));
    return static_cast<Move>(std::ranges::find(kMoveNames, move) - kMoveNames.begin());
  }

 private:
  void Set(std::string_view fact, const goap::Value& value) {
    stage::Expect(agent_.Set(*agent_.domain().FindFact(fact), value), "set a fact");
  }

  goap::Agent agent_;
};

}  // namespace

Series::Series(Style style, uint64_t seed)
    : style_(style),
      seeds_(seed, static_cast<uint64_t>(style)),
      picture_(*goap::PlayerStyle::Create({.prior_weight = 8})) {}

int Series::Duel(const goap::AgentType& opponent) {
  goap::Random random(seeds_.Next());
  Opponent mind(opponent, runtime_, seeds_.Next());
  Fighter ours;
  Fighter player;
  for (int turn = 0;; ++turn) {
    const bool over = turn == kMostTurns || ours.health == 0 || player.health == 0;
    mind.Show(ours, player, over);
    if (over) return ours.health - player.health;
    const bool player_is_fresh = player.stamina >= 3;
    player.Make(Script(style_, player, ours, random));
    ours.Make(mind.Choose(picture_, clock_));
    ours.Suffer(player);
    player.Suffer(ours);

    clock_ += kTurn;
    const bool attacked = player.last == kStrike || player.last == kHeavy;
    stage::Expect(picture_.Observe("aggression", attacked ? 1 : 0, clock_), "note the move");
    if (!player_is_fresh) continue;
    stage::Expect(picture_.Observe("patience", attacked ? 0 : 1, clock_), "note the move");
  }
}

}  // namespace arena
