#include "planner/src/search/policy.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "planner/src/search/greedy_descent.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline planner {
namespace {

constexpr int kMostBits = 12;

}  // namespace

Policy::Policy(const Problem& problem, const PdbCollection& pdbs, const State& start,
               size_t max_bytes) {
  const Task& task = problem.task;
  if (pdbs.empty() || task.reads_old()) return;
  const std::span<const FactId> facts = task.relevance().facts;
  int bits = 0;
  for (const FactId fact : facts) bits += std::popcount(task.field(fact).mask);
  if (bits > kMostBits || (sizeof(Transition) << bits) > max_bytes || task.goal().impossible)
    return;
  transitions_.resize(size_t{1} << bits);
  expansions_per_step_ = GreedyDescent::ExpansionsPerStep(task, pdbs);

  // Nearest first, so that the rest of each path is known.
  std::vector<std::pair<uint32_t, uint64_t>> states;
  for (uint64_t state = 0; state < transitions_.size(); ++state) {
    const bool valid = std::ranges::all_of(
        facts, [&](FactId fact) { return task.field(fact).Read(&state) <= Top(task.field(fact)); });
    if (valid && pdbs.RespectsMutexes(&state)) {
      states.emplace_back(pdbs.Distance<true>(&state, {}), state);
    }
  }
  std::ranges::sort(states);

  Instance instance;
  instance.Reset(problem, pdbs, start, {});
  for (const auto& [distance, state] : states) {
    if (distance >= PatternDatabase::kDeadEnd) break;
    uint64_t next = 0;
    if (distance == 0 && instance.GoalHolds(&state)) {
      transitions_[state].length = 0;
    } else if (const auto move = GreedyDescent::FindMove<true>(instance, &state, distance, &next)) {
      const int32_t rest = transitions_[next].length;
      if (rest == kStuck || rest == GreedyDescent::kMostSteps) continue;
      transitions_[state] = {static_cast<uint16_t>(next),
                             static_cast<uint16_t>(task.action(move->op)), rest + 1, move->cost};
    }
  }
}

}  // namespace goap::internal::inline planner
