#include "goap/prepared.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "planner/src/prepared_goal_data.h"
#include "planner/src/run_search.h"

namespace goap {
namespace internal {

Problem::Problem(const Rules& rules, std::span<const Expr> wants,
                 std::span<const FactId> cost_reads, Counters counters)
    : task(rules, rules.CompileGoal(wants), cost_reads, counters),
      relaxation(task),
      quotas(Quota::FindAll(task, wants)) {}

void Problem::Prepare(const State& start, Starts starts, Allowance& allowance) {
  tables = BuildTables(task, start, starts, allowance);
  if (tables.empty() || task.reads_old()) return;
  // The tables know better than a quota on a fact with so few values.
  std::erase_if(quotas, [this](const Quota& quota) { return task.field(quota.fact()).mask < 256; });
}

PreparedGoalData::PreparedGoalData(std::shared_ptr<const Rules> all_rules,
                                   std::vector<Expr> conditions, std::span<const FactId> cost_reads)
    : rules(std::move(all_rules)),
      wants(std::move(conditions)),
      problem(*rules, wants, cost_reads, Counters::kHaveHeadroom),
      relevance(*rules, problem.task.goal(), cost_reads, Counters::kMayOverflow),
      has_runs(RunSearch::Suits(rules->domain(), problem.task.relevance().actions, wants)) {}

}  // namespace internal

namespace {

using internal::PreparedGoalData;

int StateBits(const PreparedGoalData* goal) {
  const internal::Task& task = goal->problem.task;
  int bits = 0;
  for (const FactId fact : task.relevance().facts) bits += std::popcount(task.field(fact).mask);
  return bits;
}

// Each goal may use an equal share of what is left. The simplest go first, since they leave most.
void Prepare(std::vector<PreparedGoalData*> goals, const PrepareOptions& options) {
  std::ranges::stable_sort(goals, {}, StateBits);
  internal::Allowance left = {options.table_bytes, std::max<int64_t>(options.effort, 0)};
  auto waiting = static_cast<int64_t>(goals.size());
  for (PreparedGoalData* goal : goals) {
    const internal::Allowance share = {left.bytes / waiting, left.effort / waiting};
    internal::Allowance unspent = share;
    goal->problem.Prepare(goal->rules->domain().start(), internal::Starts::kAny, unspent);
    left.bytes -= share.bytes - unspent.bytes;
    left.effort -= share.effort - unspent.effort;
    --waiting;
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
size_t PreparedGoal::table_bytes() const { return data_->problem.tables.bytes(); }

PreparedDomain::PreparedDomain(Domain domain, const PrepareOptions& options)
    : domain_(std::move(domain)) {
  const auto rules = std::make_shared<const internal::Rules>(domain_);
  auto goals = std::make_shared<std::vector<PreparedGoal>>();
  std::vector<PreparedGoalData*> unprepared;
  for (uint32_t i = 0; i < domain_.goal_count(); ++i) {
    auto data = std::make_shared<PreparedGoalData>(rules, domain_.goal(GoalId{i}).wants,
                                                   options.cost_reads);
    unprepared.push_back(data.get());
    goals->emplace_back(std::move(data));
  }
  Prepare(std::move(unprepared), options);
  goals_ = std::move(goals);
}

size_t PreparedDomain::table_bytes() const {
  size_t bytes = 0;
  for (const PreparedGoal& goal : *goals_) bytes += goal.table_bytes();
  return bytes;
}

}  // namespace goap
