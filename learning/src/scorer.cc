#include "goap/scorer.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/internal/text.h"
#include "behaviors/internal/chooser.h"
#include "behaviors/internal/data.h"
#include "goap/agent.h"
#include "learning/src/outputs.h"

namespace goap {

using internal::Cat;
using internal::CheckReadable;
using internal::Invalid;
using internal::Quoted;
using internal::Wanted;

namespace {

internal::Scalar ValueIn(const Agent& agent, const Expr& expr) {
  return internal::Evaluate(expr, agent.facts(), agent.blackboard());
}

float Normalized(const Feature& feature, const Agent& agent) {
  const internal::Scalar value = ValueIn(agent, feature.value);
  if (!value.has_value()) return 0;
  constexpr double kLargest = std::numeric_limits<float>::max();
  const double share = (value.real() - feature.low) / (feature.high - feature.low);
  return static_cast<float>(feature.clamp ? std::clamp(share, 0.0, 1.0)
                                          : std::clamp(share, -kLargest, kLargest));
}

absl::Status CheckFeatures(const Domain& domain, std::span<const Feature> features) {
  for (size_t i = 0; i < features.size(); ++i) {
    const std::string what = Cat("feature ", i + 1);
    absl::Status status = CheckReadable(domain, features[i].value, Wanted::kEither, what);
    if (!status.ok()) return status;
    if (!std::isnormal(features[i].high - features[i].low)) {
      return Invalid(what, ": low and high must be finite and differ");
    }
  }
  return absl::OkStatus();
}

}  // namespace

struct Scorer::Data {
  absl::Status Connect() {
    std::vector<std::string> names;
    for (const ModelOutput& output : options.outputs) {
      const absl::StatusOr<internal::ScoreOutput> score =
          internal::ScoreOutput::Find(domain, output.into);
      if (!score.ok()) return score.status();
      score_outputs.push_back(*score);
      names.push_back(output.name);
    }
    absl::StatusOr<internal::ChoiceOutput> output =
        internal::ChoiceOutput::Find(domain, options.best_into, names);
    if (!output.ok()) return output.status();
    best_output = *std::move(output);

    for (const ModelRule& rule : options.rules) {
      const std::string what = Cat("rule ", ruled.size() + 1);
      absl::Status status = CheckReadable(domain, rule.when, Wanted::kCondition, what);
      if (rule.score) status.Update(CheckReadable(domain, *rule.score, Wanted::kNumber, what));
      if (!status.ok()) return status;
      ruled.push_back(std::ranges::find(names, rule.output) - names.begin());
      if (ruled.back() == names.size()) return Invalid(what, ": no output ", Quoted(rule.output));
      if (!rule.score && options.best_into.empty()) {
        return Invalid(what, ": nothing takes the best output; give it a score, or set best_into");
      }
    }
    return absl::OkStatus();
  }

  // Applies the rules to `row`, and returns the output that one of them makes the best.
  std::optional<size_t> Overrule(const Agent& agent) {
    std::optional<size_t> forced;
    for (size_t i = options.rules.size(); i-- > 0;) {
      const ModelRule& rule = options.rules[i];
      if (!ValueIn(agent, rule.when).is_true()) continue;
      if (!rule.score) {
        forced = ruled[i];
      } else if (const internal::Scalar score = ValueIn(agent, *rule.score); score.has_value()) {
        row[ruled[i]] = score.real();
      }
    }
    return forced;
  }

  size_t Best(const Agent& agent) {
    const std::optional<size_t> held = best_output.Read(agent.facts(), agent.blackboard());
    held ? chooser.Open(row[*held], options.margin) : chooser.Open();
    size_t best = held.value_or(0);
    for (size_t i = 0; i < row.size(); ++i) {
      if (!chooser.Beats(row[i])) continue;
      chooser.Open(row[i], 0);
      best = i;
    }
    return best;
  }

  Domain domain;
  std::shared_ptr<const Model> model;
  ScorerOptions options;
  std::vector<internal::ScoreOutput> score_outputs = {};
  internal::ChoiceOutput best_output = {};
  std::vector<size_t> ruled = {};  // By rule: its output.

  // Scratch.
  std::vector<float> features = {};
  std::vector<float> scores = {};
  std::vector<double> row = {};
  internal::Chooser chooser = {};
  bool busy = false;
};

absl::StatusOr<Scorer> Scorer::Create(const Domain& domain, std::shared_ptr<const Model> model,
                                      ScorerOptions options) {
  if (model == nullptr) return Invalid("there is no model");
  if (options.features.size() != model->feature_count() ||
      options.outputs.size() != model->score_count()) {
    return Invalid("the model takes ", model->feature_count(), " features and gives ",
                   model->score_count(), " scores, but the scorer has ", options.features.size(),
                   " features and ", options.outputs.size(), " outputs");
  }
  if (options.outputs.empty()) return Invalid("the model gives no score");
  if (!(options.margin >= 0)) return Invalid("the margin must be at least 0");
  auto data = std::make_unique<Data>(Data{domain, std::move(model), std::move(options)});
  absl::Status status = CheckFeatures(domain, data->options.features);
  status.Update(data->Connect());
  if (!status.ok()) return status;
  return Scorer(std::move(data));
}

Scorer::Scorer(std::unique_ptr<Data> data) : data_(std::move(data)) {}
Scorer::Scorer(Scorer&&) noexcept = default;
Scorer& Scorer::operator=(Scorer&&) noexcept = default;
Scorer::~Scorer() = default;

absl::Status Scorer::Score(std::span<Agent* const> agents) {
  Data& data = *data_;
  if (data.busy) return absl::FailedPreconditionError("a model may not use its own scorer");
  if (agents.empty()) return absl::OkStatus();
  data.features.clear();
  for (size_t i = 0; i < agents.size(); ++i) {
    if (agents[i] == nullptr || &agents[i]->facts().schema() != &data.domain.schema()) {
      return Invalid("agent ", i, " is null or of another domain");
    }
    for (const Feature& feature : data.options.features) {
      data.features.push_back(Normalized(feature, *agents[i]));
    }
  }

  const size_t width = data.options.outputs.size();
  data.scores.assign(agents.size() * width, 0);
  data.busy = true;
  absl::Status status = data.model->Run(data.features, data.scores);
  data.busy = false;
  if (!status.ok()) return status;
  for (size_t i = 0; i < data.scores.size(); ++i) {
    if (std::isfinite(data.scores[i])) continue;
    return Invalid("the model's score ", i % width + 1, " for agent ", i / width, " is not finite");
  }

  std::span<const float> rest = data.scores;
  for (Agent* agent : agents) {
    data.row.assign(rest.begin(), rest.begin() + std::ssize(data.options.outputs));
    rest = rest.subspan(width);
    const std::optional<size_t> forced = data.Overrule(*agent);
    data.best_output.Write(*agent, forced ? *forced : data.Best(*agent));
    for (size_t i = 0; i < width; ++i) data.score_outputs[i].Write(*agent, data.row[i]);
  }
  return absl::OkStatus();
}

}  // namespace goap
