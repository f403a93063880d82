#ifndef GOAP_PLANNER_SRC_ECONOMY_ECONOMY_SEARCH_H_
#define GOAP_PLANNER_SRC_ECONOMY_ECONOMY_SEARCH_H_

#include <optional>

#include "planner/src/economy/exchange.h"
#include "planner/src/economy/investor.h"
#include "planner/src/economy/judge.h"
#include "planner/src/economy/move_search.h"
#include "planner/src/economy/shopper.h"
#include "planner/src/economy/tuner.h"
#include "planner/src/search/bounds_proof.h"

namespace goap::internal::inline planner {

// Plans for quantities and times that are beyond a search of single steps. Every plan that it gives
// has been played, so however it misjudges an economy, a plan is at worst dear.
//
// It takes the direct way first, then plays several habits to the end, and from then on improves
// the order of the best one's purchases. What the arguments refer to must outlive it.
class EconomySearch {
 public:
  struct Options {
    // Whether it is the only method, as it is where time or chance has a part. It then also looks
    // for a proof that there is no plan, and searches all moves.
    bool is_alone = false;
    Ticks budget = 0;
    size_t most_bytes = 0;
  };

  // The clockwork counts only if the task has a clock.
  EconomySearch(const Query& query, const EconomyTask& task, const Instance& instance,
                const std::optional<Clockwork>& clockwork, const Options& options);

  // Returns `kFound` for each better plan and once it is settled, and can then go on. It is over
  // after `kUnreachable` and `kLimitReached`.
  PlanStatus Resume();

  // Its cost is infinite if there is none.
  const Plan& best() const { return judge_.plan(); }
  // Whether the habits have been played, so that the plan is as good as any mode promises.
  bool is_settled() const { return is_settled_; }
  // Whether little can be left to find, since there are no purchases or the best order is known.
  bool is_near_best() const { return is_plain_shop_ || !has_investments_; }
  // How many single steps a part of the way to the goal has seemed to take.
  double longest_way() const { return std::max(plain_.longest_way(), rebalancing_.longest_way()); }
  // The work of its own that this took.
  Ticks settled_at() const { return settled_at_; }
  double lower_bound() const { return lower_bound_; }
  size_t bytes() const;

 private:
  struct Record {
    Improver* improver;
    Ticks debt = 0;
  };

  PlanStatus Continue();
  Coroutine<PlanStatus> Run();
  Coroutine<PlanStatus> LookForProof();
  Coroutine<> PlayQuickHabits();
  Coroutine<> PlayCarefulHabits();
  Coroutine<> TryHauls();
  Coroutine<std::optional<Score>> Shop(Shopper& shopper, std::optional<Score> rival);
  Coroutine<> Trade(Means& means, Exchange::Rule rule);
  Coroutine<> LookForPrestige(Investor& investor, double fineness);
  Coroutine<> Polish();
  Coroutine<> Improve();

  // Its own share of the query's work, in which its allowances are counted.
  Work& all_work_;
  Work work_;
  Query query_;
  Moves moves_;
  const Instance& instance_;
  Options options_;
  Position start_;
  Means plain_;
  Means rebalancing_;
  Judge judge_;
  Tuner tuner_;
  BoundsProof bounds_;
  std::optional<MoveSearch> search_;

  bool is_settled_ = false;
  bool has_investments_;
  // Whether each does no more than add to one income.
  bool is_plain_shop_ = false;
  size_t purchase_count_ = 0;
  Ticks settled_at_ = 0;
  // When the last gain worth the name was found.
  Ticks gained_at_ = 0;
  std::optional<Score> score_at_gain_;
  double lower_bound_ = 0;
  Coroutine<PlanStatus> job_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_ECONOMY_SEARCH_H_
