#ifndef GOAP_LEARNING_SRC_Q_TABLE_H_
#define GOAP_LEARNING_SRC_Q_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "goap/q_learning.h"
#include "goap/random.h"
#include "goap/shared.h"
#include "learning/src/outputs.h"
#include "learning/src/state_index.h"

namespace goap::internal::inline learning {

// A bit for each alternative.
using AlternativeSet = uint64_t;

// What came of one pick.
struct Experience {
  uint32_t state = 0;
  uint32_t pick = 0;
  double reward = 0;
  uint32_t next_state = 0;
  // Empty if the episode has ended.
  AlternativeSet next_allowed = 0;
};

// All that the agents of one learner share. Only the values and the rates ever change.
class QTable {
 public:
  QTable(Domain domain, QLearningOptions options, StateIndex index, ChoiceOutput output);

  const Domain& domain() const { return domain_; }
  const QLearningOptions& options() const { return options_; }
  const StateIndex& index() const { return index_; }
  const ChoiceOutput& output() const { return output_; }
  // The number of alternatives, if there is none of that name.
  size_t Find(std::string_view alternative) const;

  double value(uint32_t state, size_t pick) const { return values_[state * width_ + pick]; }
  int64_t lessons() const { return lessons_; }
  double exploration() const { return learning_ ? exploration_ : 0; }
  bool learning() const { return learning_; }
  void set_learning(bool learning) { learning_ = learning; }

  // One of `allowed`, which must not be empty.
  uint32_t Pick(uint32_t state, AlternativeSet allowed, Random& random) const;
  // For `Context::Write`.
  void Apply(const Experience& experience, Writer writer, Courier& courier);

  Record Save() const;
  absl::Status Restore(const Record& save);

 private:
  uint32_t Best(uint32_t state, AlternativeSet allowed) const;

  Domain domain_;
  QLearningOptions options_;
  StateIndex index_;
  ChoiceOutput output_;
  size_t width_;

  std::vector<double> values_;  // A row for each state.
  int64_t lessons_ = 0;
  double learning_rate_;
  double exploration_;
  bool learning_ = true;
};

}  // namespace goap::internal::inline learning

#endif  // GOAP_LEARNING_SRC_Q_TABLE_H_
