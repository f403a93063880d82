#ifndef GOAP_PLANNER_SRC_SEARCH_GREEDY_DESCENT_H_
#define GOAP_PLANNER_SRC_SEARCH_GREEDY_DESCENT_H_

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "goap/plan.h"
#include "planner/src/search/instance.h"
#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {

// Walks down the PDBs with no queue and no record of states, taking any step that lowers the
// distance by just what it costs. If that arrives, the plan costs what the PDBs said, so it is
// the cheapest. Where the PDBs are exact, it always arrives.
class GreedyDescent {
 public:
  // Free steps might go round in circles.
  static constexpr size_t kMostSteps = 256;

  struct Move {
    uint32_t op;
    double cost;
  };

  // The first operator that leads down from a state at that distance. Writes where it leads.
  template <bool kOneWord>
  static std::optional<Move> FindMove(Instance& instance, const uint64_t* state, uint32_t distance,
                                      uint64_t* next);

  // The same for every step, so that a `Policy` can count as a descent does.
  static int64_t ExpansionsPerStep(const Task& task, const PdbCollection& pdbs) {
    const Ticks tries = task.operator_count() * (task.apply_ticks() + pdbs.lookup_ticks) / 16;
    return 1 + (task.candidate_ticks() + tries) / kTicksPerExpansion;
  }

  void Start(Instance& instance);

  // Returns kFound, kUnreachable, kSearching, or kLimitReached if it is stuck.
  PlanStatus Resume(Work& work);

  // After kFound.
  void GetPlan(Plan& plan) const;

 private:
  template <bool kOneWord>
  PlanStatus Walk(Work& work);

  Instance* instance_ = nullptr;
  std::vector<uint64_t> words_;  // The current state, then its successor.
  uint32_t distance_ = 0;
  double cost_ = 0;
  size_t length_ = 0;
  std::array<uint32_t, kMostSteps> ops_ = {};
};

template <bool kOneWord>
std::optional<GreedyDescent::Move> GreedyDescent::FindMove(Instance& instance,
                                                           const uint64_t* state, uint32_t distance,
                                                           uint64_t* next) {
  const Task& task = instance.task();
  const PdbCollection& pdbs = instance.pdbs();
  for (size_t index = 0; index < task.set_size(); ++index) {
    for (uint64_t set = instance.Candidates<kOneWord>(state, index); set != 0; set &= set - 1) {
      const auto op = static_cast<uint32_t>(index * 64 + std::countr_zero(set));
      const uint32_t units = pdbs.costs[op];
      if (units > distance) continue;
      const double cost = instance.Apply<kOneWord>(op, state, next);
      if (cost < 0 || !task.Improves<kOneWord>(state, next)) continue;
      if (instance.Distance<kOneWord>(next) + units != distance) continue;
      if (cost <= units * pdbs.unit * (1 + kRounding)) return Move{op, cost};
    }
  }
  return std::nullopt;
}

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_GREEDY_DESCENT_H_
