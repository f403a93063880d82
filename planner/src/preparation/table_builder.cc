#include "planner/src/preparation/table_builder.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "planner/src/pattern_db/cost_partitioning.h"

namespace goap::internal::inline planner {

TableBuilder::TableBuilder(Domain domain, std::vector<Goal> goals, PrepareOptions options)
    : rules_(std::make_shared<const Rules>(std::move(domain))), options_(std::move(options)) {
  constexpr int64_t kTrialFraction = 16;
  if (goals.empty()) return;
  trial_ = {options_.table_bytes / goals.size(),
            options_.effort / std::ssize(goals) / kTrialFraction};
  entries_.reserve(goals.size());
  for (Goal& goal : goals) {
    Entry& entry = entries_.emplace_back(Entry{std::move(goal)});
    entry.job.emplace(RunTrial(entry));
    pending_.push_back(&entry);
  }
}

bool TableBuilder::Resume(int64_t effort) {
  constexpr int64_t kEndlessEffort = int64_t{1} << 50;
  const size_t threads =
      options_.threads != nullptr ? std::max<size_t>(options_.threads->concurrency(), 1) : 1;
  for (Ticks left = std::clamp<int64_t>(effort, 0, kEndlessEffort) * kTicksPerEffort;
       left > 0 && !pending_.empty();) {
    // With no slice to keep to, a thread need not wait for the others before it takes the next
    // goal.
    left -= RunJobs(effort >= kEndlessEffort ? pending_.size() : std::min(threads, pending_.size()),
                    left);
    if (pending_.empty() && std::exchange(in_trials_, false)) ShareOutTheRest();
  }
  return pending_.empty();
}

double TableBuilder::progress() const {
  if (pending_.empty()) return 1;
  double used = 0;
  for (const Entry& entry : entries_)
    used += static_cast<double>(entry.work.used) / kTicksPerEffort;
  return std::min(used / std::max(static_cast<double>(options_.effort), 1.0), 0.99);
}

std::vector<PreparedGoal> TableBuilder::goals() const {
  std::vector<PreparedGoal> goals;
  goals.reserve(entries_.size());
  for (const Entry& entry : entries_) goals.push_back(PreparedGoalData::Wrap(entry.data));
  return goals;
}

Ticks TableBuilder::RunJobs(size_t count, Ticks ticks) {
  std::vector<Ticks> spent(count);
  const auto run = [&](size_t i) {
    Entry& entry = *pending_[pending_.size() - 1 - i];
    const Ticks before = entry.work.used;
    entry.work.limit = before + ticks;
    if (entry.job->Resume()) entry.job.reset();
    spent[i] = entry.work.used - before;
  };
  if (options_.threads != nullptr && count > 1) {
    options_.threads->Run(count, run);
  } else {
    for (size_t i = 0; i < count; ++i) run(i);
  }
  const auto is_done = [](const Entry* entry) { return !entry->job; };
  pending_.erase(
      std::remove_if(pending_.end() - static_cast<ptrdiff_t>(count), pending_.end(), is_done),
      pending_.end());
  return std::ranges::max(spent);
}

Coroutine<> TableBuilder::RunTrial(Entry& entry) {
  entry.data =
      std::make_shared<PreparedGoalData>(rules_, std::move(entry.goal), options_.cost_reads);
  PreparedGoalData& goal = *entry.data;
  entry.work.used += 10'000 + 3000 * Ticks{goal.problem.task.operator_count()};
  // Tables know costs, and nothing of time.
  if (trial_.bytes == 0 || goal.goal.minimize == Minimize::kTime) co_return {};
  if (trial_.effort <= 0) {
    goal.ladder.emplace(goal.problem, domain().start(), StartStates::kAny, trial_.bytes);
    co_return {};
  }
  co_await Pause(entry.work);
  entry.fdr.emplace(goal.problem.task, goal.problem.numeric_goals, domain().start());
  co_await Build(entry, std::nullopt, trial_);
  co_return {};
}

Coroutine<> TableBuilder::Build(Entry& entry, std::optional<GoalSplit> split, BuildBudget budget) {
  PreparedGoalData& goal = *entry.data;
  entry.work.used += entry.fdr->ticks();
  goal.pdbs = co_await BuildPdbCollection(goal.problem.task, *entry.fdr, StartStates::kAny, split,
                                          budget, entry.work);
  goal.policy = Policy(goal.problem, goal.pdbs, domain().start(), budget.bytes - goal.pdbs.bytes());
  entry.work.used += goal.policy.ticks();
  co_return {};
}

void TableBuilder::ShareOutTheRest() {
  BuildBudget left = {options_.table_bytes, options_.effort};
  double total = 0;
  std::multimap<double, Entry*> by_need;
  for (Entry& entry : entries_) {
    left.bytes -= entry.data->table_bytes();
    left.effort -= std::min(entry.work.used / kTicksPerEffort, 2 * trial_.effort);
    // The work of a search grows faster than its flaws do.
    const double need = entry.data->pdbs.flaw_score * std::sqrt(entry.data->pdbs.flaw_score);
    total += need;
    if (need > 0) by_need.emplace(need, &entry);
  }
  // A share too small to be of use goes to the harder goals.
  for (const auto& [need, entry] : by_need) {
    const double part = 0.999 * need / std::max(total, need);
    total -= need;
    const BuildBudget share = {static_cast<size_t>(static_cast<double>(left.bytes) * part),
                               static_cast<int64_t>(static_cast<double>(left.effort) * part)};
    if (share.effort < 2 * trial_.effort) continue;
    left = {left.bytes - share.bytes, left.effort - share.effort};
    entry->job.emplace(Build(*entry, entry->data->pdbs.split,
                             {share.bytes + entry->data->table_bytes(), share.effort}));
    pending_.push_back(entry);
  }
}

}  // namespace goap::internal::inline planner
