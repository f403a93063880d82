#ifndef GOAP_PLANNER_SRC_PREPARATION_TABLE_LADDER_H_
#define GOAP_PLANNER_SRC_PREPARATION_TABLE_LADDER_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "planner/src/pattern_db/pattern_database.h"
#include "planner/src/search/problem.h"
#include "planner/src/task/coroutine.h"

namespace goap::internal::inline planner {

// The PDBs of a goal that was not prepared beforehand: levels of ever more effort, each built when
// some search first needs it. A level is the same whoever builds it. Any thread may use this.
class TableLadder {
 public:
  static constexpr int kLevels = 7;
  static constexpr int64_t EffortOf(int level) { return int64_t{250} << (2 * level); }

  struct Level {
    PdbCollection pdbs;
    Ticks ticks = 0;  // What it took to build.
  };

  // `start` is what samples are drawn around. All the levels together stay within `bytes`.
  TableLadder(const Problem& problem, State start, StartStates starts, size_t bytes)
      : problem_(problem), start_(std::move(start)), starts_(starts), bytes_(bytes) {}

  // Whether it serves many searches, which share the time of building.
  bool is_shared() const { return starts_ == StartStates::kAny; }
  size_t room() const { return bytes_; }
  size_t bytes() const;

  // Null if it is not built yet. A level lasts as long as the ladder.
  const Level* Find(int level) const;
  // The level below must be built. `work` must count nothing else.
  Coroutine<const Level*> Build(int level, Work& work) const;

 private:
  const Problem& problem_;
  const State start_;
  const StartStates starts_;
  const size_t bytes_;

  mutable std::mutex mutex_;
  mutable std::array<std::unique_ptr<const Level>, kLevels> levels_;
};

// One search's way up a ladder. It is charged the same for a level whether it builds that or finds
// it built, so what was planned before changes only the time that it takes.
class TableClimb {
 public:
  // The ladder may be null.
  void Start(const TableLadder* ladder) {
    ladder_ = ladder;
    next_ = 0;
    job_.reset();
    paid_ = 0;
  }

  bool has_next() const { return ladder_ != nullptr; }
  // These are for when it has.
  bool is_shared() const { return ladder_->is_shared(); }
  Ticks next_ticks() const { return TableLadder::EffortOf(next_) * kTicksPerEffort; }
  // Works toward the next level. Returns null until it is there.
  const PdbCollection* Resume(Work& work);

 private:
  const TableLadder* ladder_ = nullptr;
  int next_ = 0;
  Ticks paid_ = 0;
  Work building_;
  std::optional<Coroutine<const TableLadder::Level*>> job_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PREPARATION_TABLE_LADDER_H_
