#ifndef GOAP_SCORER_H_
#define GOAP_SCORER_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "goap/domain.h"
#include "goap/expr.h"

namespace goap {

class Agent;

// Turns rows of features into rows of scores. `OnnxRuntime` loads one, and a game may write its
// own.
class Model {
 public:
  virtual ~Model() = default;

  virtual size_t feature_count() const = 0;
  virtual size_t score_count() const = 0;
  // Both hold the same positive number of rows, one after another.
  virtual absl::Status Run(std::span<const float> features, std::span<float> scores) const = 0;
};

// One column of a model's input.
struct Feature {
  // A number or a condition, over facts and variables. The feature is 0 where it has no value.
  Expr value = 0;
  // What becomes 0, and what becomes 1.
  double low = 0;
  double high = 1;
  // Whether it stays within 0 and 1. For standard scores, turn it off and give the mean, and the
  // mean plus the deviation.
  bool clamp = true;
};

// One column of a model's output.
struct ModelOutput {
  // What rules and `best_into` call it.
  std::string name = {};
  // Gets the score, if it is given: a real variable, which priorities, trees and other models can
  // read, or a real fact that clamps, which costs can read too.
  std::string into = {};
};

// Overrides the model for agents of which `when` holds.
struct ModelRule {
  Expr when = true;
  std::string output = {};
  // Replaces that output's score. Without one, that output is the best whatever the scores.
  std::optional<Expr> score = {};
};

struct ScorerOptions {
  std::vector<Feature> features = {};
  std::vector<ModelOutput> outputs = {};
  // Gets the name of the best output, if it is given: a choice fact or a text variable.
  std::string best_into = {};
  // By how much another output must lead to replace the one that is there.
  double margin = 0;
  // Where two disagree, the earlier wins.
  std::vector<ModelRule> rules = {};
};

// Runs a model for many agents at once, and leaves its answers in their facts and variables. It
// remembers nothing else, so saving the agents saves it. One thread at a time may use it.
class Scorer {
 public:
  // Fails if the model has other numbers of features or outputs, or a name or an expression does
  // not fit the domain.
  static absl::StatusOr<Scorer> Create(const Domain& domain, std::shared_ptr<const Model> model,
                                       ScorerOptions options);
  Scorer(Scorer&&) noexcept;
  Scorer& operator=(Scorer&&) noexcept;
  ~Scorer();

  // Calls the model once. No agent changes if one is null or of another domain, if the model
  // fails, or if it gives a score that is not finite.
  absl::Status Score(std::span<Agent* const> agents);

 private:
  struct Data;
  explicit Scorer(std::unique_ptr<Data> data);

  std::unique_ptr<Data> data_;
};

}  // namespace goap

#endif  // GOAP_SCORER_H_
