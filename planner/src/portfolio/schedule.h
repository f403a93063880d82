#ifndef GOAP_PLANNER_SRC_PORTFOLIO_SCHEDULE_H_
#define GOAP_PLANNER_SRC_PORTFOLIO_SCHEDULE_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "goap/plan.h"
#include "goap/request.h"
#include "planner/src/task/costs.h"
#include "planner/src/task/work.h"

namespace goap::internal::inline planner {

// The ways to an answer that take turns in one search.
enum class Method : uint8_t {
  kBounds,     // Proves that there is no plan.
  kEconomy,    // Finds plans with long runs.
  kGreedy,     // Finds some plan, and then cheaper ones.
  kNeighbors,  // Finds short cuts in the best plan.
  kTables,     // A* by PDBs.
  kLandmarks,  // A* by landmark cuts.
};
inline constexpr size_t kMethodCount = 6;

// Decides whose turn it is, and when to stop. Each method gets a share of the work by how it is
// doing, and the one furthest behind its share goes next (stride scheduling: Waldspurger, 1995).
class Schedule {
 public:
  // A* may well prove a plan of so few single steps.
  static constexpr double kProvablePlan = 64;

  struct Outlook {
    bool has_runs = false;
    bool has_prices = false;
    bool has_numbers = false;
    bool pdbs_reach_goal = false;
  };

  void Start(Mode mode, Ticks budget, const Outlook& outlook);

  // What the methods have done.
  void NoteWork(Method method, Ticks ticks);
  void NoteEnd(Method method) { at(method).ended = true; }
  void NotePlan(Method method, const Plan& plan);
  void NoteBound(Method method, double lower_bound);
  // How many single steps the way has seemed to take, and whether the habits have been played.
  void NoteEconomy(double longest_way, bool is_settled) {
    longest_way_ = longest_way;
    economy_is_settled_ = is_settled;
  }
  // The method starts over, better informed.
  void NoteRestart(Method method) { at(method).ended = false; }

  // Of the best plan.
  double single_steps() const { return steps_; }
  // Nothing if no method has anything left that is worth its time.
  std::optional<Method> Next() const;
  // Short at first, since most searches are.
  Ticks turn_ticks() const { return std::clamp<Ticks>(total_ / 16, 25'000, 4'000'000); }

  Ticks spent(Method method) const { return at(method).spent; }
  Ticks spent_on_proof() const { return spent(Method::kTables) + spent(Method::kLandmarks); }
  bool has_ended(Method method) const { return at(method).ended; }
  bool has_plan() const { return finder_.has_value(); }
  bool landmarks_lead() const;

 private:
  struct Record {
    bool ended = false;
    Ticks spent = 0;
    double pass = 0;  // The sum of its turns, each divided by its share.
    // What it had spent when it last found a cheaper plan, or raised its bound.
    Ticks spent_at_gain = 0;
    double bound = 0;
  };

  Record& at(Method method) { return records_[static_cast<size_t>(method)]; }
  const Record& at(Method method) const { return records_[static_cast<size_t>(method)]; }
  double Share(Method method) const;
  double ShareOfEconomy() const;
  bool IsInvesting() const;
  bool HasLongRuns() const;
  bool GreedyIsOutclassed() const;
  bool ProofIsOutOfReach() const;

  Mode mode_ = Mode::kBest;
  Ticks budget_ = 0;
  Ticks head_start_ = 0;  // Of A* by PDBs.
  Ticks opening_ = 0;     // In which the better A* gets nearly all the work.
  bool has_prices_ = false;
  double longest_way_ = 0;
  bool economy_is_settled_ = false;
  Ticks total_ = 0;
  std::array<Record, kMethodCount> records_;

  std::optional<Method> finder_;  // Of the best plan.
  double cost_ = kInfinity;
  double runs_ = 0;
  double steps_ = 0;
  double first_bound_ = kInfinity;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PORTFOLIO_SCHEDULE_H_
