#ifndef GOAP_LEARNING_SRC_OUTPUTS_H_
#define GOAP_LEARNING_SRC_OUTPUTS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/blackboard.h"
#include "goap/domain.h"

// The facts and variables in which a learner leaves its answers. `Holder` is an `Agent` or a
// `Context`.

namespace goap::internal::inline learning {

// A real variable, or a real fact that clamps. Either takes any finite score.
class ScoreOutput {
 public:
  // An empty name gives one that drops its score.
  static absl::StatusOr<ScoreOutput> Find(const Domain& domain, std::string_view name);

  template <typename Holder>
  void Write(Holder& holder, double score) const {
    if (fact_) std::ignore = holder.Set(*fact_, score);
    if (variable_ != InputId::kNone) std::ignore = holder.Set(variable_, score);
  }

 private:
  std::optional<FactId> fact_;
  InputId variable_ = InputId::kNone;
};

// A choice fact or a text variable, which names one of several alternatives.
class ChoiceOutput {
 public:
  // An empty name gives one that names none.
  static absl::StatusOr<ChoiceOutput> Find(const Domain& domain, std::string_view name,
                                           const std::vector<std::string>& alternatives);

  // Nothing if it names something else.
  std::optional<size_t> Read(const State& facts, const Blackboard& blackboard) const;

  template <typename Holder>
  void Write(Holder& holder, size_t alternative) const {
    if (fact_) std::ignore = holder.Set(*fact_, options_[alternative]);
    if (variable_ != InputId::kNone) std::ignore = holder.Set(variable_, texts_[alternative]);
  }

 private:
  std::optional<FactId> fact_;
  InputId variable_ = InputId::kNone;
  std::vector<Value> options_;
  std::vector<Datum> texts_;
};

// Fails unless an agent of the domain can evaluate it. The message begins with `what`.
enum class Wanted : uint8_t { kNumber, kCondition, kEither };
absl::Status CheckReadable(const Domain& domain, const Expr& expr, Wanted wanted,
                           std::string_view what);

}  // namespace goap::internal::inline learning

#endif  // GOAP_LEARNING_SRC_OUTPUTS_H_
