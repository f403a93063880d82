#ifndef GOAP_PLANNER_SRC_TASK_TASK_H_
#define GOAP_PLANNER_SRC_TASK_TASK_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "planner/src/task/relevance.h"
#include "planner/src/task/rule.h"
#include "planner/src/task/work.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline planner {

// Neighboring fields of a packed state, few enough bits to index a small table.
struct Chunk {
  uint64_t Read(const uint64_t* words) const { return (words[word] >> shift) & mask; }

  uint32_t word = 0;
  uint32_t shift = 0;
  uint64_t mask = 0;
};

// One goal's planning problem: only the facts that matter to it, packed afresh, and only the
// actions that can help, as operators on that packing. Immutable.
//
// The templates take `kOneWord`, which must be false unless `word_count()` is 1.
class Task {
 public:
  static constexpr uint32_t kNoOperator = ~0U;

  Task(const Rules& rules, const Rule& goal, std::span<const FactId> cost_reads, Counters counters);

  const Schema& schema() const { return *schema_; }
  const Relevance& relevance() const { return relevance_; }
  size_t word_count() const { return word_count_; }
  // Only for the facts that matter.
  const Field& field(FactId fact) const { return fields_[Index(fact)]; }
  std::span<const Chunk> chunks() const { return chunks_; }

  // Operators are numbered from 0, in the order of their actions.
  uint32_t operator_count() const { return static_cast<uint32_t>(operators_.size()); }
  ActionId action(uint32_t op) const { return relevance_.actions[op]; }
  uint32_t FindOperator(ActionId action) const {
    return Index(action) < operator_of_.size() ? operator_of_[Index(action)] : kNoOperator;
  }
  // The operators' rules, without changes to facts that do not matter.
  std::span<const Rule> rules() const { return rules_; }
  const Rule& goal() const { return goal_; }

  // A set of operators is this many words, one bit each.
  size_t set_size() const { return all_operators_.size(); }
  std::span<const uint64_t> all_operators() const { return all_operators_; }

  // Whether the task is right for this start: no counter that it ignores is near overflowing.
  bool Admits(const State& start) const {
    for (const Field& counter : assumed_counters_) {
      if (counter.Read(Packing::Words(start).data()) >= kCounterHeadroom) return false;
    }
    return true;
  }

  // Packs the facts that matter of a state of the domain.
  template <bool kOneWord>
  void Pack(const State& state, uint64_t* words) const {
    const uint64_t* from = Packing::Words(state).data();
    if (kOneWord || word_count_ == 1) {
      uint64_t word = 0;
      for (const FieldCopy& copy : copies_) word |= copy.source.Read(from) << copy.shift;
      words[0] = word;
    } else {
      std::fill_n(words, word_count_, 0);
      for (const FieldCopy& copy : copies_)
        words[copy.word] |= copy.source.Read(from) << copy.shift;
    }
  }

  // One word of the set of operators that might apply. `Apply` has the last word.
  template <bool kOneWord>
  uint64_t Candidates(const uint64_t* words, size_t index) const {
    uint64_t candidates = ~uint64_t{0};
    for (const Filter& filter : filters_) {
      const uint64_t value = (words[kOneWord ? 0 : filter.chunk.word] >> filter.chunk.shift);
      candidates &= filter.sets[index * (filter.chunk.mask + 1) + (value & filter.chunk.mask)];
    }
    return candidates;
  }

  // Writes the successor by one of the candidates and returns its cost, or a negative number if
  // it does not apply after all.
  template <bool kOneWord>
  double Apply(uint32_t index, const uint64_t* from, uint64_t* to) const {
    const Operator& op = operators_[index];
    if constexpr (kOneWord) {
      to[0] = op.patch(from[0]);
    } else {
      std::copy_n(from, word_count_, to);
      for (const auto& [word, patch] : op.patches) to[word] = patch(from[word]);
    }
    if (op.kind == Operator::kPatches) [[likely]] {
      return op.cost;
    }
    const auto read = [from](const Chunk& part) {
      return (from[kOneWord ? 0 : part.word] >> part.shift) & part.mask;
    };
    for (const auto& [part, range] : op.guards) {
      if (!range.Contains(read(part))) return -1;
    }
    for (const auto& [part, range] : op.clamps) {
      const uint64_t inside = std::min(std::max(read(part), range.low), range.high);
      to[kOneWord ? 0 : part.word] += (inside - read(part)) << part.shift;
    }
    if (op.kind == Operator::kBounds) return op.cost;
    // The copies let the caller keep one-word states in registers.
    if constexpr (kOneWord) {
      const uint64_t before = from[0];
      uint64_t after = to[0];
      const double cost = ApplyRest(index, &before, &after);
      to[0] = after;
      return cost;
    }
    return ApplyRest(index, from, to);
  }

  // What `Candidates` takes for all the operators, and `Apply` and `GoalHolds` on average.
  Ticks candidate_ticks() const { return candidate_ticks_; }
  Ticks apply_ticks() const { return apply_ticks_; }
  Ticks goal_ticks() const { return goal_ticks_; }

  // Whether a state is one word, and every operator is a mask and an add at a constant cost.
  // `ApplyPlain` then does for any candidate what `Apply` does.
  bool is_plain() const { return is_plain_; }
  double ApplyPlain(uint32_t index, uint64_t from, uint64_t& to) const {
    to = operators_[index].patch(from);
    return operators_[index].cost;
  }

  // False if the step changed nothing, or only flags, each the way that cannot help.
  template <bool kOneWord>
  bool Improves(const uint64_t* from, const uint64_t* to) const {
    uint64_t gains = 0;
    for (size_t i = 0; i < (kOneWord ? 1 : word_count_); ++i) {
      gains |=
          (to[i] & ~from[i] & helpful_bits_[i].set) | (from[i] & ~to[i] & helpful_bits_[i].cleared);
    }
    return gains != 0;
  }

  // The operators that a cheapest plan might use right after this one, as one word of a set.
  uint64_t AllowedAfter(uint32_t op, size_t index) const {
    return allowed_after_.empty() ? ~uint64_t{0} : allowed_after_[op * set_size() + index];
  }

  // `old` is the packed state that `old(x)` reads. It is not used unless `reads_old()`.
  bool GoalHolds(const uint64_t* words, const uint64_t* old) const {
    for (const auto& [word, mask, bits] : goal_bits_) {
      if ((words[word] & mask) != bits) return false;
    }
    return goal_is_bits_ || (Passes(goal_.tests, words) && Hold(goal_.formulas, words, old));
  }
  bool reads_old() const { return !goal_.formulas.empty(); }

  Scalar Evaluate(Code code, const uint64_t* words, const uint64_t* old) const {
    return internal::Evaluate(code, fields_.data(), words, old);
  }

 private:
  // All the constants that an operator stores in one word, and all that it adds.
  struct Patch {
    uint64_t operator()(uint64_t word) const { return (word & keep) + add; }

    uint64_t keep = ~uint64_t{0};
    uint64_t add = 0;
  };
  struct FieldRange {
    Chunk field;
    Range range;
  };
  struct Operator {
    // What there is to it beyond the filters. Each kind includes those before it.
    enum Kind : uint8_t { kPatches, kBounds, kGeneral };

    Patch patch;  // Of the first word.
    double cost = 0;
    Kind kind = kPatches;
    std::vector<FieldRange> guards;  // Tests of fields that have no filter.
    std::vector<FieldRange>
        clamps;  // They correct the patches of fields that stop at their bounds.
    std::vector<std::pair<uint32_t, Patch>> patches;
    std::vector<Test> other_tests;
  };
  // For each value of a chunk, the operators whose tests it passes.
  struct Filter {
    Chunk chunk;
    std::vector<uint64_t> sets;
  };
  struct FieldCopy {
    Chunk source;
    uint32_t word;
    uint32_t shift;
  };
  // The bits of one word whose being set, or cleared, might help.
  struct HelpfulBits {
    uint64_t set = 0;
    uint64_t cleared = 0;
  };
  struct WordTest {
    uint32_t word;
    uint64_t mask;
    uint64_t bits;
  };

  void LayOut();
  // Returns, by fact, whether a filter takes care of its tests.
  std::vector<bool> BuildFilters();
  Operator Compile(const Rule& rule, const std::vector<bool>& filtered) const;
  void CompileGoal();
  void EstimateTicks();

  double ApplyRest(uint32_t index, const uint64_t* from, uint64_t* to) const;
  bool Passes(std::span<const Test> tests, const uint64_t* words) const;
  bool Hold(std::span<const Formula> formulas, const uint64_t* words, const uint64_t* old) const;

  const Schema* schema_;
  Relevance relevance_;
  Rule goal_;
  std::vector<Rule> rules_;
  std::vector<uint32_t> operator_of_;
  std::vector<Field> assumed_counters_;  // In the domain's packing.

  size_t word_count_ = 1;
  std::vector<Field> fields_;
  std::vector<FieldCopy> copies_;
  std::vector<Chunk> chunks_;
  std::vector<HelpfulBits> helpful_bits_;

  std::vector<uint64_t> all_operators_;
  std::vector<Filter> filters_;
  std::vector<Operator> operators_;
  std::vector<uint64_t> allowed_after_;
  std::vector<WordTest> goal_bits_;
  bool goal_is_bits_ = true;
  bool is_plain_ = false;
  Ticks candidate_ticks_ = 0;
  Ticks apply_ticks_ = 0;
  Ticks goal_ticks_ = 0;
};

// Whether the field lies within the chunk.
inline bool Covers(const Chunk& chunk, const Field& field) {
  return field.word == chunk.word && field.shift >= chunk.shift &&
         (chunk.mask >> (field.shift - chunk.shift)) >= field.mask;
}

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_TASK_TASK_H_
