#ifndef GOAP_PLANNER_SRC_PATTERN_DB_PATTERN_DATABASE_H_
#define GOAP_PLANNER_SRC_PATTERN_DB_PATTERN_DATABASE_H_

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "planner/src/heuristics/numeric_goal.h"
#include "planner/src/pattern_db/build_options.h"
#include "planner/src/task/task.h"

namespace goap::internal::inline planner {

// A pattern database: the exact goal distances of a projection of the task, in cost units.
struct PatternDatabase {
  static constexpr uint32_t kDeadEnd = 1 << 24;
  static constexpr uint32_t kPageSize = 128;

  // What a chunk of the state adds to the position of its entry.
  struct ChunkTerm {
    Chunk chunk;
    std::vector<uint32_t> offsets;
  };
  // The same for a field too wide for a chunk, or one that is measured from a numeric goal's
  // threshold.
  struct WideTerm {
    Chunk field;
    std::optional<uint32_t> numeric_goal;
    Range window;
    uint32_t stride;
  };

  // A variable of the `FiniteDomainTask`, and the values of it that are told apart.
  struct Axis {
    uint32_t var;
    Range window;
  };

  // The position of a state's entry is the sum of these two.
  template <bool kOneWord>
  uint32_t ChunkPosition(const uint64_t* words) const {
    uint32_t position = 0;
    for (const auto& [chunk, offsets] : chunk_terms) {
      position += offsets[(words[kOneWord ? 0 : chunk.word] >> chunk.shift) & chunk.mask];
    }
    return position;
  }
  uint32_t WidePosition(const uint64_t* words, std::span<const NumericGoal> numeric_goals) const;

  uint32_t Distance(uint32_t position) const {
    const uint8_t* entry = entries.data() + pages[position / kPageSize] + position % kPageSize;
    const uint32_t distance = (entry[0] | entry[1] << 8) & entry_mask;
    return distance == entry_mask ? kDeadEnd : distance;
  }

  uint32_t entry_bytes() const { return entry_mask == 0xff ? 1 : 2; }
  size_t cell_bytes() const { return entries.size() + pages.size() * sizeof(uint32_t); }
  size_t bytes() const {
    size_t total = cell_bytes();
    for (const ChunkTerm& term : chunk_terms) total += term.offsets.size() * sizeof(uint32_t);
    return total;
  }

  // The first varies fastest. The terms follow from these.
  std::vector<Axis> axes;
  std::vector<ChunkTerm> chunk_terms;
  std::vector<WideTerm> wide_terms;
  // Of one or two bytes each, the low one first, and a spare byte. All ones is a dead end.
  std::vector<uint8_t> entries;
  // Where each page of positions starts in `entries`. Most facts matter only now and then, so many
  // pages are the same, and those are stored once.
  std::vector<uint32_t> pages;
  uint32_t entry_mask = 0xff;
};

// PDBs that share out the operators' costs, so that their sum never overestimates. That still
// holds when a request disables actions or adds to their costs.
struct PdbCollection {
  // Their sum cannot overflow.
  static constexpr size_t kMostDatabases = 128;

  // Flags that the PDBs treat as one choice.
  struct MutexMask {
    std::vector<Chunk> parts;  // Masks of its flags, one for each word that has any.
    bool may_be_empty;
  };

  bool empty() const { return databases.empty(); }

  // Whether the state respects the groups. If so, so does every state that follows from it.
  bool RespectsMutexes(const uint64_t* words) const {
    return std::ranges::all_of(groups, [words](const MutexMask& group) {
      int held = 0;
      for (const Chunk& part : group.parts) {
        const uint64_t bits = part.Read(words);
        held += (bits != 0) + ((bits & (bits - 1)) != 0);
      }
      return held == 1 || (held == 0 && group.may_be_empty);
    });
  }

  // In units, and at least `PatternDatabase::kDeadEnd` if the goal is out of reach. The state must
  // respect the mutex groups.
  template <bool kOneWord>
  uint32_t Distance(const uint64_t* words, std::span<const NumericGoal> numeric_goals) const {
    uint32_t distance = 0;
    for (const PatternDatabase& pdb : databases) {
      uint32_t position = pdb.ChunkPosition<kOneWord>(words);
      if (!pdb.wide_terms.empty()) [[unlikely]] {
        const uint64_t first = words[0];  // Lets the caller keep its word in a register.
        position += pdb.WidePosition(kOneWord ? &first : words, numeric_goals);
      }
      distance += pdb.Distance(position);
    }
    return distance;
  }

  size_t bytes() const {
    size_t total = 0;
    for (const PatternDatabase& pdb : databases) total += pdb.bytes();
    return total;
  }

  std::vector<PatternDatabase> databases;
  std::vector<MutexMask> groups;
  Ticks lookup_ticks = 0;  // What `Distance` takes.
  GoalSplit split = GoalSplit::kJoint;
  // The cost that a unit stands for, and each operator's least cost in units, rounded down.
  double unit = 1;
  std::vector<uint32_t> costs;
  // How much searching they seem to leave, to compare goals by: the mean square length of the
  // sample plans of the first PDB, where only plans that fail count.
  double flaw_score = 0;
  // The sum of their distances from the samples, to compare PDBs for one goal by.
  double heuristic_sum = 0;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PATTERN_DB_PATTERN_DATABASE_H_
