#include "planner/src/search/portfolio.h"

#include <algorithm>

#include "base/internal/misuse.h"
#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

constexpr double kFastWeight = 1.5;
constexpr double kFallbackWeight = 4;
// What A* gets before runs are tried: more if it has PDBs that reach as far as the goal is.
constexpr int64_t kShortProbe = 256;
constexpr int64_t kLongProbe = 8192;
// A fast search that takes longer than this turns greedier.
constexpr int64_t kFastExpansions = 20'000;
// The proof of a plan with runs goes on in rounds of this many, while it is within reach.
constexpr int64_t kProofRound = 8192;
constexpr size_t kMostSpecialProblems = 16;

}  // namespace

Portfolio::~Portfolio() {
  if (calling_back_) Abort("a cost callback has destroyed the planner that called it");
}

void Portfolio::Start(const PreparedGoal& goal, const State& start, const Request& request) {
  goal_ = PreparedGoalData::Of(goal).get();
  const Schema* schema = &goal_->problem.task.schema();
  if (&start.schema() != schema || (request.old != nullptr && &request.old->schema() != schema)) {
    Abort("a search was given a state of another domain than its goal's");
  }
  mode_ = request.mode;
  budget_ = {std::clamp<int64_t>(request.budget.expansions, 0, kMostExpansions),
             request.budget.bytes};
  const bool usual = request.cost_callbacks.empty() && goal_->problem.task.Admits(start);
  instance_.Reset(usual ? goal_->problem : ProblemFor(goal, start, request), start, request);
  if (goal_->has_runs) {
    start_ = start;
    old_ = request.old != nullptr ? *request.old : start;
  }
  incumbent_.status = PlanStatus::kLimitReached;
  expanded_ = 0;
  stage_ = Stage::kDescent;
  stage_end_ = budget_.expansions;
  descent_.Start(instance_);
}

const Problem& Portfolio::ProblemFor(const PreparedGoal& goal, const State& start,
                                     const Request& request) {
  const std::vector<uint8_t>& interests = goal_->problem.task.relevance().interests;
  bool fits = goal_->problem.task.Admits(start);
  cost_reads_.clear();
  for (const CostCallback& callback : request.cost_callbacks) {
    for (const FactId fact : callback.reads) {
      if (Index(fact) >= interests.size()) continue;
      cost_reads_.push_back(fact);
      const bool matters = std::ranges::binary_search(goal_->relevance.actions, callback.action);
      if (matters && interests[Index(fact)] != kExact) fits = false;
    }
  }
  if (fits) return goal_->problem;

  std::ranges::sort(cost_reads_);
  cost_reads_.erase(std::unique(cost_reads_.begin(), cost_reads_.end()), cost_reads_.end());
  for (const SpecialProblem& special : special_problems_) {
    if (special.goal.get() == goal_ && special.cost_reads == cost_reads_) return *special.problem;
  }
  if (special_problems_.size() == kMostSpecialProblems) {
    special_problems_.erase(special_problems_.begin());
  }
  special_problems_.push_back(
      {PreparedGoalData::Of(goal), cost_reads_,
       std::make_unique<const Problem>(*goal_->rules, goal_->wants, cost_reads_,
                                       Counters::kMayOverflow)});
  return *special_problems_.back().problem;
}

PlanStatus Portfolio::Resume(int64_t expansions, Plan& plan) {
  if (instance_.callbacks().empty()) return Continue(expansions, plan);
  calling_back_ = true;
  CallWatching([&] { Continue(expansions, plan); },
               [&] {
                 calling_back_ = false;
                 Abandon();
               });
  calling_back_ = false;
  return plan.status;
}

PlanStatus Portfolio::Continue(int64_t expansions, Plan& plan) {
  expansions = std::max<int64_t>(expansions, 0);
  plan.steps.clear();
  plan.cost = 0;
  plan.optimal = false;
  PlanStatus status = stage_ == Stage::kDone ? PlanStatus::kLimitReached : PlanStatus::kSearching;
  while (status == PlanStatus::kSearching) {
    const int64_t granted = std::min(expansions, stage_end_ - expanded_);
    int64_t left = granted;
    const PlanStatus outcome = RunStage(left);
    expanded_ += granted - left;
    expansions -= granted - left;
    if (outcome == PlanStatus::kSearching && expanded_ < stage_end_) break;
    status = Conclude(outcome, plan);
  }
  if (status != PlanStatus::kSearching) stage_ = Stage::kDone;
  plan.expanded = expanded_;
  return plan.status = status;
}

PlanStatus Portfolio::RunStage(int64_t& expansions) {
  if (stage_ == Stage::kDescent) {
    if (instance_.task().goal().impossible) return PlanStatus::kUnreachable;
    return descent_.Resume(expansions);
  }
  if (stage_ == Stage::kInvestments) return investments_.Resume(expansions);
  if (best_first_is_full_) return PlanStatus::kLimitReached;
  const bool bounded = incumbent_.status == PlanStatus::kFound;
  return best_first_.Resume(expansions, bounded ? incumbent_.cost : kInfinity);
}

PlanStatus Portfolio::Conclude(PlanStatus outcome, Plan& plan) {
  const bool has_incumbent = incumbent_.status == PlanStatus::kFound;
  if (stage_ == Stage::kInvestments) {
    if (investments_.has_plan()) {
      investments_.GetPlan(incumbent_);
      incumbent_.status = PlanStatus::kFound;
      const bool proven = incumbent_.cost <= best_first_.lower_bound() * (1 + kRounding);
      if (proven || mode_ == Mode::kFast) return TakeIncumbent(proven, plan);
    }
  } else if (outcome == PlanStatus::kUnreachable) {
    return has_incumbent ? TakeIncumbent(/*proven=*/true, plan) : outcome;
  } else if (outcome == PlanStatus::kFound && stage_ == Stage::kDescent) {
    descent_.GetPlan(plan);
    plan.optimal = true;
    return outcome;
  } else if (outcome == PlanStatus::kFound) {
    best_first_.GetPlan(plan);
    plan.optimal = plan.cost <= best_first_.lower_bound() * (1 + kRounding);
    return outcome;
  }

  switch (stage_) {
    case Stage::kDescent:
      best_first_.Start(instance_, mode_ == Mode::kFast ? kFastWeight : 1,
                        BestFirstSearch::LmCutUse::kAsLastResort, budget_.bytes);
      best_first_is_full_ = false;
      Enter(goal_->has_runs ? Stage::kProbe : Stage::kMain);
      break;
    case Stage::kProbe:
      best_first_is_full_ = outcome == PlanStatus::kLimitReached;
      StartInvestments();
      Enter(Stage::kInvestments);
      break;
    case Stage::kInvestments:
      Enter(Stage::kMain);
      break;
    case Stage::kMain:
      if (mode_ == Mode::kOptimal) return PlanStatus::kLimitReached;
      if (!has_incumbent) {
        best_first_.Start(instance_, kFallbackWeight, BestFirstSearch::LmCutUse::kSoon,
                          budget_.bytes);
        best_first_is_full_ = false;
        Enter(Stage::kFallback);
      } else if (outcome == PlanStatus::kLimitReached || ProofIsOutOfReach()) {
        return TakeIncumbent(/*proven=*/false, plan);
      } else {
        Enter(Stage::kMain);
      }
      break;
    default:
      return PlanStatus::kLimitReached;
  }
  return PlanStatus::kSearching;
}

void Portfolio::Enter(Stage stage) {
  int64_t share = budget_.expansions - expanded_;
  if (stage == Stage::kProbe) {
    share = std::min(share / 4, mode_ != Mode::kFast && PdbsReachGoal() ? kLongProbe : kShortProbe);
  } else if (stage == Stage::kInvestments) {
    share -= share / 4;
  } else if (stage == Stage::kMain && mode_ == Mode::kFast) {
    share = std::min(share / 2, kFastExpansions);
  } else if (stage == Stage::kMain && mode_ == Mode::kBest) {
    share =
        incumbent_.status == PlanStatus::kFound ? std::min(share, kProofRound) : share - share / 4;
  }
  stage_ = stage;
  stage_end_ = expanded_ + share;
}

bool Portfolio::PdbsReachGoal() const {
  const PdbCollection& pdbs = instance_.problem().pdbs;
  return !pdbs.empty() && pdbs.RespectsMutexes(instance_.start()) &&
         instance_.Distance<false>(instance_.start()) * pdbs.unit >= best_first_.initial_bound();
}

void Portfolio::StartInvestments() {
  const Task& task = instance_.task();
  run_actions_.clear();
  run_extra_costs_.clear();
  for (uint32_t op = 0; op < task.operator_count(); ++op) {
    if (!instance_.enabled(op)) continue;
    run_actions_.push_back(task.action(op));
    run_extra_costs_.push_back(instance_.extra_cost(op));
  }
  investments_.Start({.domain = &goal_->rules->domain(),
                      .start = &start_,
                      .old = &old_,
                      .wants = goal_->wants,
                      .actions = run_actions_,
                      .extra_costs = run_extra_costs_,
                      .cost_callbacks = instance_.callbacks()},
                     mode_, budget_.bytes / 2);
}

PlanStatus Portfolio::TakeIncumbent(bool proven, Plan& plan) const {
  plan.steps = incumbent_.steps;
  plan.cost = incumbent_.cost;
  plan.optimal = proven;
  return PlanStatus::kFound;
}

// The work of A* grows at least with the square of the cost that it has ruled out, since both the
// length of a run and the place of each purchase in it vary.
bool Portfolio::ProofIsOutOfReach() const {
  const double progress = (best_first_.lower_bound() - best_first_.initial_bound()) /
                          (incumbent_.cost - best_first_.initial_bound());
  const auto left = static_cast<double>(budget_.expansions - expanded_);
  const auto spent = static_cast<double>(best_first_.expanded());
  return left == 0 || spent > progress * progress * (spent + left);
}

}  // namespace goap::internal::inline planner
