#include "goap/prepared.h"

#include <limits>
#include <utility>

#include "planner/internal/goal_interest.h"
#include "planner/src/preparation/prepared_goal_data.h"
#include "planner/src/preparation/saved_tables.h"
#include "planner/src/preparation/table_builder.h"

namespace goap {
namespace internal::inline planner {

bool MightHelp(const PreparedGoal& goal, FactId fact, bool higher) {
  const PreparedGoalData& data = *PreparedGoalData::Of(goal);
  if (data.simulated && data.economy->timed[Index(fact)] != 0) return false;
  const Relevance& relevance = data.problem.task.relevance();
  return (relevance.interests[Index(fact)] & (higher ? kUp : kDown)) != 0;
}

bool Matters(const PreparedGoal& goal, FactId fact) {
  return PreparedGoalData::Of(goal)->problem.task.relevance().interests[Index(fact)] != 0;
}

bool IsSimulated(const PreparedGoal& goal) { return PreparedGoalData::Of(goal)->simulated; }
bool NeedsPlaying(const PreparedGoal& goal) { return PreparedGoalData::Of(goal)->needs_playing; }

std::vector<PreparedGoal> PrepareForSubjects(const Domain& domain, std::vector<Goal> goals) {
  TableBuilder builder(domain, std::move(goals), {});
  builder.Resume(std::numeric_limits<int64_t>::max());
  return builder.goals();
}

}  // namespace internal::inline planner

namespace {

using internal::PreparedGoalData;

constexpr int64_t kAllAtOnce = std::numeric_limits<int64_t>::max();

}  // namespace

PreparedGoal::PreparedGoal(std::shared_ptr<const PreparedGoalData> data) : data_(std::move(data)) {}

absl::StatusOr<PreparedGoal> PreparedGoal::Create(const Domain& domain, std::vector<Expr> wants,
                                                  const PrepareOptions& options) {
  return ForGoal(domain, {.wants = std::move(wants)}, options);
}

absl::StatusOr<PreparedGoal> PreparedGoal::ForGoal(const Domain& domain, Goal goal,
                                                   const PrepareOptions& options) {
  if (absl::Status status = domain.Check(goal); !status.ok()) return status;
  internal::TableBuilder builder(domain, {std::move(goal)}, options);
  builder.Resume(kAllAtOnce);
  return builder.goals().front();
}

const Domain& PreparedGoal::domain() const { return data_->rules->domain(); }
const Goal& PreparedGoal::goal() const { return data_->goal; }
std::span<const Expr> PreparedGoal::wants() const { return data_->goal.wants; }
std::span<const ActionId> PreparedGoal::actions() const { return data_->relevance.actions; }
std::span<const FactId> PreparedGoal::facts() const { return data_->relevance.facts; }
size_t PreparedGoal::table_bytes() const { return data_->table_bytes(); }

PreparedDomain::PreparedDomain(Domain domain, const PrepareOptions& options)
    : PreparedDomain(*Preparation(std::move(domain), options).Resume(kAllAtOnce)) {}

PreparedDomain::PreparedDomain(std::vector<PreparedGoal> goals, Domain domain)
    : domain_(std::move(domain)),
      goals_(std::make_shared<const std::vector<PreparedGoal>>(std::move(goals))) {}

size_t PreparedDomain::table_bytes() const {
  size_t bytes = 0;
  for (const PreparedGoal& goal : *goals_) bytes += goal.table_bytes();
  return bytes;
}

std::string PreparedDomain::SaveTables() const { return internal::WriteTables(*goals_); }

absl::StatusOr<PreparedDomain> PreparedDomain::LoadTables(Domain domain, std::string_view saved,
                                                          const PrepareOptions& options) {
  absl::StatusOr<std::vector<PreparedGoal>> goals =
      internal::ReadTables(domain, saved, options.cost_reads);
  if (!goals.ok()) return goals.status();
  return PreparedDomain(std::move(*goals), std::move(domain));
}

Preparation::Preparation(Domain domain, const PrepareOptions& options) {
  std::vector<Goal> goals;
  goals.reserve(domain.goal_count());
  for (uint32_t i = 0; i < domain.goal_count(); ++i) goals.push_back(domain.goal(GoalId{i}));
  builder_ = std::make_unique<internal::TableBuilder>(std::move(domain), std::move(goals), options);
}
Preparation::Preparation(Preparation&&) noexcept = default;
Preparation& Preparation::operator=(Preparation&&) noexcept = default;
Preparation::~Preparation() = default;

std::optional<PreparedDomain> Preparation::Resume(int64_t effort) {
  if (!builder_->Resume(effort)) return std::nullopt;
  return PreparedDomain(builder_->goals(), builder_->domain());
}

double Preparation::progress() const { return builder_->progress(); }

}  // namespace goap
