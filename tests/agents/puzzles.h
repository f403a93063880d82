#ifndef GOAP_TESTS_AGENTS_PUZZLES_H_
#define GOAP_TESTS_AGENTS_PUZZLES_H_

#include <string_view>
#include <utility>

#include "tests/agents/fixture.h"

// Domains whose searches are long, because no heuristic sees through a product.

namespace goap {

// It takes hundreds of states to find three counts that fit. One who is `lucky` has a plan at once.
inline constexpr std::string_view kPuzzle = R"(
facts:
  a: {start: 0, max: 9}
  b: {start: 0, max: 9}
  c: {start: 0, max: 9}
  lucky: false
  solved: false
actions:
  raise_a: {duration: 1, effects: [a += 1]}
  raise_b: {duration: 1, effects: [b += 1]}
  raise_c: {duration: 1, effects: [c += 1]}
  solve: {duration: 1, needs: [a * b * c == 504], effects: [solved]}
  guess: {duration: 1, needs: [lucky], effects: [solved]}
goals:
  win: {wants: [solved]}
)";

// No two cubes add up to a third, which no search can find out. Each coin of its wages is a
// change that might matter to the goal.
inline constexpr std::string_view kFermat = R"(
facts:
  a: {start: 1, min: 1, max: 1000}
  b: {start: 1, min: 1, max: 1000}
  c: {start: 1, min: 1, max: 1000}
  lucky: false
  solved: false
  gold: 0
actions:
  raise_a: {duration: 1, effects: [a += 1]}
  raise_b: {duration: 1, effects: [b += 1]}
  raise_c: {duration: 1, effects: [c += 1]}
  solve: {duration: 1, needs: [a * a * a + b * b * b == c * c * c], effects: [solved]}
  guess: {duration: 1, needs: [lucky, gold >= 0], effects: [solved]}
goals:
  win: {wants: [solved], priority: 1}
timers:
  wages: {every: 1, effects: [gold += 1]}
)";

inline AgentType TypeWithoutTables(std::string_view yaml, AgentTypeOptions options = {}) {
  return OrDie(AgentType::Create(PreparedDomain(Parse(yaml), {.effort = 0}), std::move(options)));
}

// An agent's or a group's. Returns how many calls it took.
template <typename Team>
int Drain(Team& team, int64_t budget = kPacedBudget) {
  int calls = 1;
  while (team.Advance(0s, budget) == AdvanceStatus::kUnfinished && calls < 1'000'000) ++calls;
  return calls;
}

}  // namespace goap

#endif  // GOAP_TESTS_AGENTS_PUZZLES_H_
