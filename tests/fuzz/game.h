#ifndef GOAP_TESTS_FUZZ_GAME_H_
#define GOAP_TESTS_FUZZ_GAME_H_

#include <array>
#include <string_view>
#include <vector>

#include "goap/agent.h"
#include "goap/basic_world.h"
#include "goap/domain_file.h"
#include "goap/evolution.h"
#include "goap/player_style.h"
#include "goap/q_learning.h"
#include "goap/reservations.h"
#include "goap/squads.h"

namespace goap::fuzz {

// The definitions of game.yaml, and the things that its agents share. Loading takes far longer
// than a run, so there is only one.
class Game {
 public:
  // Types whose roots are a choice of goals, a tree and a machine.
  static constexpr std::array<std::string_view, 3> kRoles = {"worker", "sentry", "monster"};

  // The game as it was loaded, whatever earlier runs did to it.
  static Game& Fresh();
  // For those that need only the facts, actions and goals.
  static const Domain& domain() { return Loaded().content.domain; }

  // Entities from 1 to 5 have bodies, and are in a squad.
  static AgentOptions Actor(size_t index) { return {.entity = Entity{index + 1}, .seed = index}; }

  // What a game might do to an agent between frames. It differs from turn to turn.
  void Disturb(Agent& agent, int turn) const;

  BasicWorld world;
  Reservations reservations;
  Squads squads;
  Registry registry;
  Content content;
  QLearner learner;
  Evolution evolution;
  PlayerStyle style;
  // By role.
  std::vector<AgentType> types;

 private:
  Game();
  static Game& Loaded();

  AgentType MakeType(BehaviorPtr root, std::vector<FacultyPtr> faculties);

  Record start_;
};

}  // namespace goap::fuzz

#endif  // GOAP_TESTS_FUZZ_GAME_H_
