#include "goap/prepared.h"

#include <algorithm>
#include <map>
#include <utility>

#include "planner/internal/goal_interest.h"
#include "planner/src/search/prepared_goal_data.h"

namespace goap {
namespace internal::inline planner {

bool MightHelp(const PreparedGoal& goal, FactId fact, bool higher) {
  const Relevance& relevance = PreparedGoalData::Of(goal)->problem.task.relevance();
  return (relevance.interests[Index(fact)] & (higher ? kUp : kDown)) != 0;
}

}  // namespace internal::inline planner

namespace {

using internal::PreparedGoalData;

// Every goal gets a small trial. Those whose PDBs then fall short share the rest by how much.
void Prepare(const std::vector<PreparedGoalData*>& goals, const PrepareOptions& options) {
  constexpr int64_t kTrialFraction = 16;
  internal::BuildBudget left = {options.table_bytes, std::max<int64_t>(options.effort, 0)};
  const auto prepare = [&left](PreparedGoalData* goal, auto method, internal::BuildBudget share) {
    const int64_t granted = share.effort;
    (goal->*method)(goal->rules->domain().start(), internal::StartStates::kAny, share);
    left.effort -= granted - share.effort;
    left.bytes -= goal->table_bytes();
  };
  if (goals.empty()) return;

  const internal::BuildBudget trial = {left.bytes / goals.size(),
                                       left.effort / std::ssize(goals) / kTrialFraction};
  double total = 0;
  // The easy ones go first, since they may leave some of their share.
  std::multimap<double, PreparedGoalData*> by_flaw_score;
  for (PreparedGoalData* goal : goals) {
    prepare(goal, &PreparedGoalData::PrepareWithBestSplit, trial);
    const double flaw_score = goal->problem.pdbs.flaw_score;
    total += flaw_score;
    if (flaw_score > 0) by_flaw_score.emplace(flaw_score, goal);
  }
  for (const auto& [flaw_score, goal] : by_flaw_score) {
    const double part = flaw_score / std::max(total, flaw_score);
    total -= flaw_score;
    const auto effort = static_cast<int64_t>(static_cast<double>(left.effort) * part * 0.999);
    if (effort < 2 * trial.effort) continue;
    const auto more = static_cast<size_t>(static_cast<double>(left.bytes) * part * 0.999);
    const size_t own = goal->table_bytes();
    left.bytes += own;
    prepare(goal, &PreparedGoalData::Prepare, {own + more, effort});
  }
}

}  // namespace

PreparedGoal::PreparedGoal(std::shared_ptr<const PreparedGoalData> data) : data_(std::move(data)) {}

absl::StatusOr<PreparedGoal> PreparedGoal::Create(const Domain& domain, std::vector<Expr> wants,
                                                  const PrepareOptions& options) {
  Goal goal = {.wants = std::move(wants)};
  if (absl::Status status = domain.Check(goal); !status.ok()) return status;
  auto data = std::make_shared<PreparedGoalData>(std::make_shared<const internal::Rules>(domain),
                                                 std::move(goal.wants), options.cost_reads);
  Prepare({data.get()}, options);
  return PreparedGoal(std::move(data));
}

const Domain& PreparedGoal::domain() const { return data_->rules->domain(); }
std::span<const Expr> PreparedGoal::wants() const { return data_->wants; }
std::span<const ActionId> PreparedGoal::actions() const { return data_->relevance.actions; }
std::span<const FactId> PreparedGoal::facts() const { return data_->relevance.facts; }
size_t PreparedGoal::table_bytes() const { return data_->table_bytes(); }

PreparedDomain::PreparedDomain(Domain domain, const PrepareOptions& options)
    : domain_(std::move(domain)) {
  const auto rules = std::make_shared<const internal::Rules>(domain_);
  auto goals = std::make_shared<std::vector<PreparedGoal>>();
  std::vector<PreparedGoalData*> unprepared;
  for (uint32_t i = 0; i < domain_.goal_count(); ++i) {
    auto data = std::make_shared<PreparedGoalData>(rules, domain_.goal(GoalId{i}).wants,
                                                   options.cost_reads);
    unprepared.push_back(data.get());
    goals->push_back(internal::PreparedGoalData::Wrap(std::move(data)));
  }
  Prepare(unprepared, options);
  goals_ = std::move(goals);
}

size_t PreparedDomain::table_bytes() const {
  size_t bytes = 0;
  for (const PreparedGoal& goal : *goals_) bytes += goal.table_bytes();
  return bytes;
}

}  // namespace goap
