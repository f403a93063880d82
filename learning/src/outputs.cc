#include "learning/src/outputs.h"

#include <algorithm>

#include "base/internal/text.h"
#include "behaviors/internal/blackboard_store.h"

namespace goap::internal::inline learning {
namespace {

template <typename T>
InputId FindWritable(const Domain& domain, std::string_view name) {
  const std::optional<Variable<T>> found = FindVariable<T>(domain, name);
  return found && !domain.schema()[found->id()].channel ? found->id() : InputId::kNone;
}

}  // namespace

absl::StatusOr<ScoreOutput> ScoreOutput::Find(const Domain& domain, std::string_view name) {
  ScoreOutput output;
  output.variable_ = FindWritable<double>(domain, name);
  const std::optional<Real> fact = domain.Find<Real>(name);
  if (fact && domain.schema()[fact->id()].clamp) output.fact_ = fact->id();
  if (name.empty() || output.fact_ || output.variable_ != InputId::kNone) return output;
  return Invalid(Quoted(name), " cannot take a score; make it a real variable, or a real fact ",
                 "that clamps");
}

absl::StatusOr<ChoiceOutput> ChoiceOutput::Find(const Domain& domain, std::string_view name,
                                                const std::vector<std::string>& alternatives) {
  ChoiceOutput output;
  output.variable_ = FindWritable<std::string>(domain, name);
  if (const std::optional<Choice> fact = domain.Find<Choice>(name)) output.fact_ = fact->id();
  if (!name.empty() && !output.fact_ && output.variable_ == InputId::kNone) {
    return Invalid(Quoted(name), " is neither a choice fact nor a text variable");
  }
  for (const std::string& alternative : alternatives) {
    if (!alternative.empty() && std::ranges::count(alternatives, alternative) > 1) {
      return Invalid(Quoted(alternative), " is listed twice");
    }
    if (output.fact_ &&
        std::ranges::count(domain.schema()[*output.fact_].options, alternative) == 0) {
      return Invalid(Quoted(alternative), " is not an option of ", Quoted(name));
    }
    output.options_.emplace_back(Option(alternative));
    output.texts_.emplace_back(alternative);
  }
  return output;
}

std::optional<size_t> ChoiceOutput::Read(const State& facts, const Blackboard& blackboard) const {
  size_t found = options_.size();
  if (fact_) {
    found = std::ranges::find(options_, facts.Get(*fact_)) - options_.begin();
  } else if (variable_ != InputId::kNone) {
    Datum scratch;
    found = std::ranges::find(texts_, BlackboardStore::Borrow(blackboard, variable_, scratch)) -
            texts_.begin();
  }
  return found < options_.size() ? std::optional(found) : std::nullopt;
}

absl::Status CheckReadable(const Domain& domain, const Expr& expr, Wanted wanted,
                           std::string_view what) {
  if (const absl::Status status = expr.Check(domain.schema()); !status.ok()) {
    return Invalid(what, ": ", status.message());
  }
  if (!expr.OldReads().empty()) return Invalid(what, ": old() has no meaning here");
  if (expr.type() == Type::kFlag ? wanted != Wanted::kNumber
                                 : IsNumber(expr.type()) && wanted != Wanted::kCondition) {
    return absl::OkStatus();
  }
  return Invalid(what, ": expected ", wanted == Wanted::kCondition ? "a condition" : "a number",
                 ", not ", Describe(expr.type()));
}

}  // namespace goap::internal::inline learning
