#ifndef GOAP_AGENTS_SRC_DATA_TALLY_USES_H_
#define GOAP_AGENTS_SRC_DATA_TALLY_USES_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "actions/internal/domain_data.h"
#include "goap/prepared.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline agents {

// Sees which facts are used only as tallies are: `gold += 3`, `gold >= old(gold) + 100` and `xp >=
// 2000`. It starts from every whole fact, and strikes out those that are used in any other way.
class TallyUses {
 public:
  explicit TallyUses(const Schema& schema);

  void Strike(FactId fact) { tallies_[Index(fact)] = false; }
  void StrikeReads(Code code);
  void StrikeReads(std::span<const Expr> conditions);
  void ReadConditions(std::span<const Expr> conditions);
  void ReadEffects(std::span<const Effect> effects);
  void ReadWants(std::span<const Expr> wants);

  bool is_tally(FactId fact) const { return tallies_[Index(fact)]; }
  // A value above all the constants that it is compared with.
  int64_t floor(FactId fact) const { return floors_[Index(fact)]; }
  // What effects add and wants ask for. Some may be of facts that were struck out.
  std::span<const std::pair<FactId, Code>> gains() const { return gains_; }

 private:
  bool ReadGain(Code code, Op read, FactId fact);

  std::vector<bool> tallies_;
  std::vector<int64_t> floors_;
  std::vector<std::pair<FactId, Code>> gains_;
};

// Which of several plans a search settles on may depend on any value that it sees. So a goal's
// search sees its tallies *rebased*: as far from their `old` values as they are, but both as low as
// can be. Then it finds the same plan however much has been earned. That is done for values up to
// this.
inline constexpr int64_t kMostRebased = int64_t{1} << 53;

// It ranges from 0 without limit, and is not taken below its floor.
struct RebasedFact {
  FactId fact;
  int64_t floor;
};

std::vector<RebasedFact> FindRebasedFacts(const PreparedGoal& goal, Foresight foresight);

void Rebase(std::span<const RebasedFact> facts, State& start, State& old);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_TALLY_USES_H_
