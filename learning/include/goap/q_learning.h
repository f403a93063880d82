#ifndef GOAP_Q_LEARNING_H_
#define GOAP_Q_LEARNING_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "goap/behavior.h"
#include "goap/domain.h"
#include "goap/expr.h"
#include "goap/faculty.h"
#include "goap/game_time.h"
#include "goap/record.h"

namespace goap {

class Agent;

inline constexpr size_t kMaxAlternatives = 64;
// States times alternatives. Each takes 8 bytes.
inline constexpr size_t kMaxQValues = size_t{1} << 20;

// One thing that a learner tells states apart by.
struct Observation {
  // A condition, a choice fact, a whole fact with a small range, or any number with `cuts`.
  Expr value = false;
  // In rising order. Each begins a new band, and a number without a value is in the first.
  std::vector<double> cuts = {};
};

// A goal or a branch that a learner can pick.
struct Alternative {
  std::string name = {};
  Expr when = true;
};

// A rate from 0 to 1 that is multiplied by `decay` with every lesson, until it is down to `min`.
struct Schedule {
  double start = 0;
  double decay = 1;
  double min = 0;
};

struct QLearningOptions {
  std::vector<Observation> state = {};
  // A tie goes to the earlier, so an untrained learner that does not explore picks the first.
  std::vector<Alternative> alternatives = {};
  // The choice fact or text variable that gets the name of the pick.
  std::string pick_into = {};
  // A pick's reward is by how much this grows until the next: `gold`, or `health - enemy_health`.
  Expr gain = 0;
  // Ends an episode as soon as it holds. Nothing is picked until it no longer does.
  Expr terminal = false;

  Schedule learning_rate = {.start = 0.1};
  // What a reward is worth if it comes one pick later, from 0 to 1.
  double discount = 0.9;
  // How likely a pick is to be random.
  Schedule exploration = {.start = 0.5, .decay = 0.999, .min = 0.02};

  // Besides when `QLearner::behavior` runs, it picks this long after its last pick, and whenever
  // the agent reaches a goal. With either, it also picks as an episode begins. With only
  // `after_goals`, an agent that has been idle for a second tries the other alternatives in turn.
  Time every = kNever;
  bool after_goals = false;

  // The key of an agent's last pick in its save. Learners of one agent type need different ones.
  std::string name = "q_learning";
};

namespace internal::inline learning {
class QFaculty;
class QTable;
}  // namespace internal::inline learning

// Learns which alternative pays best in which state. All agents that have its faculty share one
// table, and in a crowd their lessons reach it in a fixed order. A copy refers to the same table.
// Call `SetLearning` and `Restore` only while no agent is advancing.
class QLearner {
 public:
  // Fails if a name or an expression does not fit the domain, or an option is out of range.
  static absl::StatusOr<QLearner> Create(const Domain& domain, QLearningOptions options);

  // For `AgentTypeOptions::faculties`. It does nothing in an agent of another domain.
  FacultyPtr faculty() const;
  // A leaf that learns from the last pick, makes the next and succeeds at once. It fails in a
  // terminal state, if no alternative is allowed, or if the agent lacks the faculty.
  BehaviorPtr behavior() const;

  // While it is off, the table stays as it is and every pick is the best known.
  void SetLearning(bool learning);

  // What the alternative is thought to be worth in the agent's state. Nothing if there is none of
  // that name, or the agent is of another domain.
  std::optional<double> ValueOf(const Agent& agent, std::string_view alternative) const;
  size_t state_count() const;
  int64_t lessons() const;
  double exploration() const;

  // The table and its rates.
  Record Save() const;
  // Alternatives go by name, and a new one starts at 0. A save that is damaged, or has other
  // observations, changes nothing.
  absl::Status Restore(const Record& save);

 private:
  explicit QLearner(std::shared_ptr<internal::QTable> table);

  std::shared_ptr<internal::QTable> table_;
  std::shared_ptr<const internal::QFaculty> faculty_;
};

}  // namespace goap

#endif  // GOAP_Q_LEARNING_H_
