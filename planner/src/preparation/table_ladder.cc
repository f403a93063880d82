#include "planner/src/preparation/table_ladder.h"

#include <algorithm>
#include <cstddef>
#include <mutex>
#include <optional>
#include <utility>

#include "planner/src/pattern_db/cost_partitioning.h"

namespace goap::internal::inline planner {

size_t TableLadder::bytes() const {
  const std::lock_guard lock(mutex_);
  size_t total = 0;
  for (const std::unique_ptr<const Level>& level : levels_)
    total += level ? level->pdbs.bytes() : 0;
  return total;
}

const TableLadder::Level* TableLadder::Find(int level) const {
  const std::lock_guard lock(mutex_);
  return levels_[level].get();
}

Coroutine<const TableLadder::Level*> TableLadder::Build(int level, Work& work) const {
  // The first levels are too small to tell the splits apart, and the later ones too dear to try
  // both.
  constexpr int kLevelOfComparison = 2;
  std::optional<GoalSplit> split;
  if (level != kLevelOfComparison)
    split = level == 0 ? GoalSplit::kJoint : Find(level - 1)->pdbs.split;
  size_t bytes = bytes_;
  for (int below = 0; below < level; ++below) bytes -= Find(below)->pdbs.bytes();
  const BuildBudget budget = {level + 1 < kLevels ? bytes / 2 : bytes, EffortOf(level)};

  const FiniteDomainTask fdr(problem_.task, problem_.numeric_goals, start_);
  work.used += fdr.ticks();
  PdbCollection pdbs =
      co_await BuildPdbCollection(problem_.task, fdr, starts_, split, budget, work);
  const std::lock_guard lock(mutex_);
  if (!levels_[level])
    levels_[level] = std::make_unique<const Level>(Level{std::move(pdbs), work.used});
  co_return levels_[level].get();
}

const PdbCollection* TableClimb::Resume(Work& work) {
  const Ticks allowed = std::max<Ticks>(work.limit - work.used, 0);
  const TableLadder::Level* level = ladder_->Find(next_);
  // Building keeps ahead of what has been paid, so the payments do not show who built it.
  while (level == nullptr && allowed > 0 && (!job_ || building_.used <= paid_ + allowed)) {
    if (!job_) {
      building_.used = 0;
      job_.emplace(ladder_->Build(next_, building_));
    }
    building_.limit = paid_ + allowed + 1;
    if (job_->Resume()) level = job_->TakeResult();
  }
  const Ticks payment = level != nullptr ? std::min(allowed, level->ticks - paid_) : allowed;
  paid_ += payment;
  work.used += payment;
  if (level == nullptr || paid_ < level->ticks) return nullptr;

  job_.reset();
  paid_ = 0;
  // Past a level that has nothing to mend, or that did not use its effort, there is no better one.
  const bool is_last = (!level->pdbs.empty() && level->pdbs.flaw_score == 0) ||
                       (next_ > 1 && 8 * level->ticks < next_ticks());
  if (++next_ == TableLadder::kLevels || is_last) ladder_ = nullptr;
  return &level->pdbs;
}

}  // namespace goap::internal::inline planner
