#include "planner/src/portfolio/portfolio.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/internal/misuse.h"
#include "planner/src/task/costs.h"
#include "planner/src/task/steps.h"

namespace goap::internal::inline planner {
namespace {

constexpr double kFastWeight = 1.5;
// Of PDBs over the last ones.
constexpr double kNotableGain = 1.1;
// What A* gets by itself.
constexpr Ticks kProbeTicks = 50'000;
constexpr Ticks kPatiencePerSettling = 8;
constexpr double kLeastEconomyExpansions = 1000;
constexpr int64_t kExpansionsPerReport = 40'000;

const PdbCollection kNoPdbs;

bool HasNumbers(const Task& task) {
  return std::ranges::any_of(task.relevance().facts,
                             [&](FactId fact) { return IsNumber(task.field(fact).type); });
}

}  // namespace

Portfolio::~Portfolio() {
  if (calling_back_) Abort("a callback has destroyed the planner that called it");
}

void Portfolio::Start(const PreparedGoal& goal, const State& start, const Request& request) {
  goal_ = PreparedGoalData::Of(goal).get();
  const Schema* schema = &goal_->problem.task.schema();
  if (&start.schema() != schema || (request.old != nullptr && &request.old->schema() != schema)) {
    Abort("a search was given a state of another domain than its goal's");
  }
  mode_ = request.mode;
  most_ticks_ =
      std::clamp<int64_t>(request.budget.expansions, 0, kMostExpansions) * kTicksPerExpansion;
  most_bytes_ = static_cast<size_t>(std::min<uint64_t>(request.budget.bytes, kMostSearchBytes));
  patience_ = std::clamp<int64_t>(request.patience, 0, kMostExpansions) * kTicksPerExpansion;
  const bool usual = request.cost_callbacks.empty() && goal_->problem.task.Admits(start);
  const Problem& problem = usual ? goal_->problem : special_problems_.For(goal, start, request);
  instance_.Reset(problem, &problem == &goal_->problem ? goal_->pdbs : kNoPdbs, start, request);
  start_ = start;
  has_old_ = request.old != nullptr;
  if (has_old_) old_ = *request.old;

  stage_ = Stage::kDescent;
  work_.used = 0;
  stage_end_ = most_ticks_;
  started_ = {};
  best_.cost = kInfinity;
  lower_bound_ = 0;
  facts_in_proof_ = ~uint64_t{0};
  longest_list_ = request.longest_list;
  calls_game_ = !request.cost_callbacks.empty();
  if (request.surroundings != nullptr &&
      HasSites(problem.task, goal.domain(), *request.surroundings)) {
    return StartRoutes(goal, request);
  }
  if (!goal_->simulated) return descent_.Start(instance_);
  stage_ = Stage::kSimulation;
  PoseQuery();
  StartEconomy();
  lower_bound_ = economy_->lower_bound();
}

void Portfolio::StartRoutes(const PreparedGoal& goal, const Request& request) {
  stage_ = Stage::kRoutes;
  calls_game_ = true;
  if (!routes_) {
    routes_ = std::make_unique<RoutePortfolio>(
        []() -> std::unique_ptr<Sketcher> { return std::make_unique<Portfolio>(); });
  }
  routes_->Start({goal, instance_, start_, has_old_ ? old_ : start_, std::exchange(clockwork_, {}),
                  subject_, most_ticks_, patience_, most_bytes_},
                 request, best_, work_);
}

PlanStatus Portfolio::RunRoutes() {
  if (instance_.task().goal().impossible) return PlanStatus::kUnreachable;
  const bool has_ended = routes_->Resume(work_);
  lower_bound_ = routes_->lower_bound();
  if (!has_ended) return PlanStatus::kSearching;
  return !has_plan() && lower_bound_ == kInfinity ? PlanStatus::kUnreachable : Settle();
}

void Portfolio::StartEconomy() {
  economy_.emplace(
      query_, *goal_->economy, instance_, clockwork_,
      EconomySearch::Options{
          .is_alone = goal_->simulated, .budget = most_ticks_, .most_bytes = most_bytes_});
  clockwork_.reset();
}

PlanStatus Portfolio::RunEconomy() {
  if (mode_ == Mode::kFast && economy_->is_settled()) return PlanStatus::kLimitReached;
  const bool was_settled = economy_->is_settled();
  const PlanStatus outcome = economy_->Resume();
  if (!was_settled) settled_at_ = work_.used;
  schedule_.NoteEconomy(economy_->longest_way(), economy_->is_settled());
  return outcome;
}

PlanStatus Portfolio::EndSimulation(PlanStatus outcome) {
  if (outcome == PlanStatus::kUnreachable) return outcome;
  lower_bound_ = economy_->lower_bound();
  if (outcome != PlanStatus::kFound) return Settle();
  best_ = economy_->best();
  if (is_proven()) return Settle();
  if (!economy_->is_settled()) return PlanStatus::kSearching;
  if (mode_ == Mode::kFast) return Settle();
  if (mode_ == Mode::kBest && patience_ < most_ticks_) {
    stage_end_ = std::min(economy_->settled_at() + EconomyPatience(), most_ticks_);
  }
  return PlanStatus::kSearching;
}

// The work that a caller with little patience gives an economy once it is settled. Such a plan is
// seldom proven and may go on gaining a little for long. So it gets an expansion for each second or
// four steps that it has, or some times what it took if there may be much to gain.
Ticks Portfolio::EconomyPatience() const {
  const double size =
      goal_->goal.minimize == Minimize::kTime ? best_.cost : LengthOf(best_.steps).singles / 4;
  const double by_size = std::max(size, kLeastEconomyExpansions) * kTicksPerExpansion;
  const Ticks by_work =
      economy_->is_near_best() ? 0 : kPatiencePerSettling * economy_->settled_at();
  return std::min(
      std::max(static_cast<Ticks>(std::min(by_size, static_cast<double>(patience_))), by_work),
      patience_);
}

template <typename Call>
void Portfolio::WatchCallbacks(Call call) {
  calling_back_ = true;
  CallWatching(call, [&] {
    calling_back_ = false;
    Abandon();
  });
  calling_back_ = false;
}

PlanStatus Portfolio::Find(const PreparedGoal& goal, const State& start, const Request& request,
                           Plan& plan) {
  Start(goal, start, request);
  if (!request.on_progress) return Resume(kMostExpansions, plan);
  bool goes_on = true;
  while (Resume(kExpansionsPerReport, plan) == PlanStatus::kSearching) {
    WatchCallbacks([&] { goes_on = request.on_progress(plan); });
    if (!goes_on) return Stop(plan);
  }
  return plan.status;
}

PlanStatus Portfolio::Resume(int64_t expansions, Plan& plan) {
  if (stage_ == Stage::kDone) return Stop(plan);
  if (!calls_game_) return Continue(expansions, plan);
  WatchCallbacks([&] { Continue(expansions, plan); });
  return plan.status;
}

PlanStatus Portfolio::Stop(Plan& plan) {
  if (stage_ != Stage::kDone) return Report(Settle(), plan);
  plan = {.status = PlanStatus::kLimitReached};
  return plan.status;
}

PlanStatus Portfolio::Continue(int64_t expansions, Plan& plan) {
  const Ticks pause =
      work_.used + std::clamp<int64_t>(expansions, 0, kMostExpansions) * kTicksPerExpansion;
  while (true) {
    work_.limit = std::min(pause, stage_end_);
    const PlanStatus outcome = RunStage();
    if (outcome == PlanStatus::kSearching && work_.used < stage_end_) return Report(outcome, plan);
    if (const PlanStatus status = EndStage(outcome); status != PlanStatus::kSearching)
      return Report(status, plan);
  }
}

PlanStatus Portfolio::RunStage() {
  if (stage_ == Stage::kDescent) {
    return instance_.task().goal().impossible ? PlanStatus::kUnreachable : descent_.Resume(work_);
  }
  if (stage_ == Stage::kProbe) return table_search_.Resume(work_, kInfinity, most_bytes_);
  if (stage_ == Stage::kTurns) return RunMethod();
  if (stage_ == Stage::kSimulation) return economy_->Resume();
  if (stage_ == Stage::kRoutes) return RunRoutes();
  const PdbCollection* pdbs = climb_.Resume(work_);
  if (pdbs == nullptr) return PlanStatus::kSearching;
  const double before = instance_.pdbs().heuristic_sum;
  climb_has_paid_ = pdbs->heuristic_sum >= before * kNotableGain;
  if (pdbs->empty() || pdbs->heuristic_sum < before) return PlanStatus::kLimitReached;
  instance_.UsePdbs(*pdbs);
  return PlanStatus::kFound;
}

PlanStatus Portfolio::EndStage(PlanStatus outcome) {
  if (stage_ == Stage::kClimb) {
    searched_at_climb_ = Searched();
    if (outcome == PlanStatus::kFound) {
      StartTableSearch();
      schedule_.NoteRestart(Method::kTables);
    }
    return StartNextTurn();
  }
  if (stage_ == Stage::kTurns) return EndTurn(outcome);
  if (stage_ == Stage::kSimulation) return EndSimulation(outcome);
  if (stage_ == Stage::kRoutes) return outcome == PlanStatus::kSearching ? Settle() : outcome;
  if (outcome == PlanStatus::kUnreachable) return outcome;
  if (outcome == PlanStatus::kFound && stage_ == Stage::kDescent) {
    descent_.GetPlan(best_);
    lower_bound_ = best_.cost;
    return outcome;
  }
  if (stage_ == Stage::kDescent) {
    stage_ = Stage::kProbe;
    stage_start_ = work_.used;
    StartTableSearch();
    stage_end_ = std::min(stage_start_ + kProbeTicks, most_ticks_ / 4);
    return PlanStatus::kSearching;
  }
  lower_bound_ = table_search_.lower_bound();
  if (outcome == PlanStatus::kFound) {
    table_search_.GetPlan(best_);
    return outcome;
  }
  const double estimate = instance_.QuickEstimate<false>(instance_.start());
  schedule_.Start(
      mode_, most_ticks_,
      {.has_runs = goal_->economy.has_value(),
       .has_prices = goal_->economy && goal_->economy->has_prices,
       .has_numbers = HasNumbers(instance_.task()),
       .pdbs_reach_goal =
           instance_.has_pdbs() &&
           instance_.Distance<false>(instance_.start()) * instance_.pdbs().unit >= estimate});
  schedule_.NoteBound(Method::kTables, estimate);
  climb_.Start(goal_->ladder && &instance_.problem() == &goal_->problem ? &*goal_->ladder
                                                                        : nullptr);
  searched_at_climb_ = 0;
  climb_has_paid_ = true;
  query_ = {};
  method_ = Method::kTables;
  return EndTurn(outcome);
}

PlanStatus Portfolio::EndTurn(PlanStatus outcome) {
  schedule_.NoteWork(method_, work_.used - stage_start_);
  peak_bytes_ = std::max(peak_bytes_, bytes());
  const bool is_a_star = method_ == Method::kTables || method_ == Method::kLandmarks;
  if (is_a_star && has_started(method_)) {
    const double bound =
        (method_ == Method::kTables ? table_search_ : landmark_search_).lower_bound();
    schedule_.NoteBound(method_, bound);
    lower_bound_ = std::max(lower_bound_, bound);
  }
  if (outcome == PlanStatus::kUnreachable) {
    if (method_ == Method::kBounds) {
      facts_in_proof_ = 0;
      for (const FactId fact : instance_.task().relevance().facts) {
        facts_in_proof_ |= uint64_t{bounds_.RestsOn(fact, instance_.task().relevance())}
                           << (Index(fact) % 64);
      }
    }
    lower_bound_ = kInfinity;
    return has_plan() ? PlanStatus::kFound : outcome;
  }
  if (outcome == PlanStatus::kFound) TakeFoundPlan();
  if (outcome == PlanStatus::kLimitReached || (outcome == PlanStatus::kFound && is_a_star))
    schedule_.NoteEnd(method_);
  return StartNextTurn();
}

PlanStatus Portfolio::StartNextTurn() {
  const std::optional<Method> next = schedule_.Next();
  if (is_proven() || work_.used >= most_ticks_ || HasLostPatience()) return Settle();
  stage_start_ = work_.used;
  if (ShouldClimb()) {
    stage_ = Stage::kClimb;
    stage_end_ = most_ticks_;
    return PlanStatus::kSearching;
  }
  if (!next) return Settle();
  stage_ = Stage::kTurns;
  method_ = *next;
  stage_end_ = std::min(work_.used + schedule_.turn_ticks(), most_ticks_);
  return PlanStatus::kSearching;
}

bool Portfolio::HasLostPatience() const {
  const Ticks fruitless = work_.used - found_at_;
  if (mode_ != Mode::kBest || !has_plan()) return false;
  if (patience_ < most_ticks_ && started_[static_cast<size_t>(Method::kEconomy)] &&
      (schedule_.single_steps() > Schedule::kProvablePlan || goal_->economy->has_prices)) {
    if (economy_->is_settled() && work_.used - settled_at_ >= EconomyPatience()) return true;
    // The habits are part of what any mode promises.
    if (!economy_->is_settled() && goal_->economy->has_prices) return false;
  }
  return fruitless >= patience_ && fruitless / 3 >= found_at_;
}

// Better PDBs are due once A* has spent half of what they would take, or twice as much if the last
// were no better than those before. Those that other searches will share are due much sooner.
bool Portfolio::ShouldClimb() const {
  if (!climb_.has_next() || work_.used + 3 * climb_.next_ticks() > most_ticks_ ||
      (mode_ == Mode::kFast && has_plan()))
    return false;
  if (schedule_.has_ended(Method::kTables)) return !has_plan();
  const bool can_wait = has_plan() || mode_ == Mode::kOptimal;
  const Ticks searched = Searched() - searched_at_climb_;
  if (climb_.is_shared()) return searched * (can_wait ? 64 : 4) >= climb_.next_ticks();
  return searched * (climb_has_paid_ ? 4 : 1) >= 2 * climb_.next_ticks();
}

// PDBs for this search alone must be earned by the method that uses them.
Ticks Portfolio::Searched() const {
  return climb_.has_next() && climb_.is_shared() ? schedule_.spent_on_proof()
                                                 : schedule_.spent(Method::kTables);
}

void Portfolio::StartTableSearch() {
  has_started(Method::kTables) = true;
  table_search_.Start(instance_, mode_ == Mode::kFast ? kFastWeight : 1,
                      BestFirstSearch::Guidance::kTables, work_);
}

void Portfolio::StartMethod() {
  has_started(method_) = true;
  const Task& task = instance_.task();
  work_.used += 1000 + 50 * Ticks{task.operator_count()};
  if (method_ == Method::kLandmarks)
    return landmark_search_.Start(instance_, 1, BestFirstSearch::Guidance::kLandmarks, work_);
  if (method_ == Method::kGreedy) return greedy_.Start(instance_, work_);
  if (method_ == Method::kNeighbors) return neighbors_.Start(instance_, best_, work_);
  if (query_.domain == nullptr) PoseQuery();
  if (method_ == Method::kBounds) return bounds_.Start(query_, work_);
  StartEconomy();
}

PlanStatus Portfolio::RunMethod() {
  if (!has_started(method_)) {
    if (work_.exhausted()) return PlanStatus::kSearching;
    StartMethod();
  }
  if (method_ == Method::kBounds) return bounds_.Resume(work_);
  if (method_ == Method::kEconomy) return RunEconomy();
  if (method_ == Method::kNeighbors)
    return neighbors_.Resume(work_, std::min(RoomFor(method_), most_bytes_ / 4));
  if (method_ == Method::kGreedy) return greedy_.Resume(work_, best_.cost, RoomFor(method_));
  return (method_ == Method::kTables ? table_search_ : landmark_search_)
      .Resume(work_, best_.cost, RoomFor(method_));
}

size_t Portfolio::BytesOf(Method method) const {
  if (!started_[static_cast<size_t>(method)] || method == Method::kBounds) return 0;
  if (method == Method::kEconomy) return economy_->bytes();
  if (method == Method::kGreedy) return greedy_.bytes();
  if (method == Method::kNeighbors) return neighbors_.bytes();
  return (method == Method::kTables ? table_search_ : landmark_search_).bytes();
}

size_t Portfolio::bytes() const {
  if (stage_ == Stage::kSimulation) return economy_->bytes();
  if (stage_ == Stage::kRoutes) return routes_->bytes();
  size_t total = 0;
  for (size_t i = 0; i < kMethodCount; ++i) total += BytesOf(static_cast<Method>(i));
  return total;
}

// A* by PDBs fills memory soonest, so it leaves a part to the methods that are still at work.
size_t Portfolio::RoomFor(Method method) const {
  size_t taken = bytes() - BytesOf(method);
  if (method == Method::kTables &&
      !(schedule_.has_ended(Method::kGreedy) && schedule_.has_ended(Method::kLandmarks))) {
    taken = std::max(taken, most_bytes_ / (mode_ == Mode::kOptimal ? 4 : 2));
  }
  return most_bytes_ - std::min(taken, most_bytes_);
}

void Portfolio::PoseQuery() {
  const Task& task = instance_.task();
  query_actions_.clear();
  query_costs_.clear();
  for (uint32_t op = 0; op < task.operator_count(); ++op) {
    if (!instance_.enabled(op)) continue;
    query_actions_.push_back(task.action(op));
    query_costs_.push_back(instance_.extra_cost(op));
  }
  query_ = {.domain = &goal_->domain(),
            .start = &start_,
            .old = has_old_ ? &old_ : &start_,
            .wants = goal_->goal.wants,
            .actions = query_actions_,
            .extra_costs = query_costs_,
            .cost_callbacks = instance_.callbacks(),
            .work = &work_,
            .foresight = ForesightOf(goal_->goal)};
}

void Portfolio::TakeFoundPlan() {
  if (method_ == Method::kEconomy) {
    found_ = economy_->best();
  } else if (method_ == Method::kGreedy) {
    greedy_.GetPlan(found_);
  } else if (method_ == Method::kNeighbors) {
    neighbors_.GetPlan(found_);
  } else {
    (method_ == Method::kTables ? table_search_ : landmark_search_).GetPlan(found_);
  }
  if (!(found_.cost < best_.cost)) return;
  has_started(Method::kNeighbors) = false;
  best_.steps = found_.steps;
  UnrollUpTo(NeighborhoodSearch::kLongestPlan, best_.steps);
  JoinPasses(best_.steps);
  best_.cost = found_.cost;
  found_at_ = work_.used;
  schedule_.NotePlan(method_, best_);
}

PlanStatus Portfolio::Settle() const {
  return is_proven() || (has_plan() && mode_ != Mode::kOptimal) ? PlanStatus::kFound
                                                                : PlanStatus::kLimitReached;
}

PlanStatus Portfolio::Report(PlanStatus status, Plan& plan) {
  const bool has_steps = status == PlanStatus::kFound || (status == PlanStatus::kSearching &&
                                                          has_plan() && mode_ != Mode::kOptimal);
  plan.steps.clear();
  if (has_steps) plan.steps.assign(best_.steps.begin(), best_.steps.end());
  if (goal_->economy) UnrollUpTo(longest_list_, plan.steps);
  plan.cost = has_steps ? best_.cost : 0;
  plan.optimal = status == PlanStatus::kFound && is_proven();
  plan.lower_bound = plan.optimal                         ? plan.cost
                     : status == PlanStatus::kUnreachable ? kInfinity
                                                          : lower_bound_;
  plan.expanded = (std::min(work_.used, most_ticks_) + kTicksPerExpansion - 1) / kTicksPerExpansion;
  if (stage_ != Stage::kDescent) peak_bytes_ = std::max(peak_bytes_, bytes());
  if (status != PlanStatus::kSearching) stage_ = Stage::kDone;
  return plan.status = status;
}

}  // namespace goap::internal::inline planner
