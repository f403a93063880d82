#include "learning/src/state_index.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/internal/text.h"
#include "behaviors/internal/data.h"
#include "learning/src/outputs.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline learning {
namespace {

// Such as "at: camp forest" or "health: 25.0 50.0".
std::string LayoutOf(const Observation& observation, const Schema& schema) {
  std::string text = Cat(observation.value.ToString(schema), ":");
  for (const double cut : observation.cuts) text += Cat(" ", schema.ToString(cut));
  if (!observation.cuts.empty() || observation.value.type() == Type::kFlag) return text;
  const Fact& fact = schema[observation.value.Reads().front()];
  for (const std::string& option : fact.options) text += Cat(" ", option);
  if (!fact.options.empty()) return text;
  return Cat(text, " ", schema.ToString(fact.min), " to ", schema.ToString(fact.max));
}

}  // namespace

absl::StatusOr<StateIndex> StateIndex::Create(const Domain& domain,
                                              const std::vector<Observation>& observations,
                                              size_t limit) {
  StateIndex index;
  for (const Observation& observation : observations) {
    const auto& [value, cuts] = observation;
    const std::string what = Cat("observation ", index.digits_.size() + 1);
    const Node& last = Postfix::Nodes(value).back();
    const bool fact = last.op == Op::kFact && last.type != Type::kReal && cuts.empty();
    // A choice can be read only in a comparison.
    absl::Status status = CheckReadable(domain, fact ? value == Expr(value) : value,
                                        cuts.empty() ? Wanted::kEither : Wanted::kNumber, what);
    if (!status.ok()) return status;
    if (!fact && cuts.empty() && value.type() != Type::kFlag) {
      return Invalid(what, ": a number that is not a whole fact needs cuts");
    }
    if (!std::ranges::all_of(cuts, [](double cut) { return std::isfinite(cut); }) ||
        std::ranges::adjacent_find(cuts, std::greater_equal()) != cuts.end()) {
      return Invalid(what, ": the cuts must be finite and rise");
    }
    const Field* field = fact ? &Packing::Fields(domain.schema())[last.bits] : nullptr;
    const uint64_t top = fact ? Top(*field) : std::max<size_t>(cuts.size(), 1);
    if (top >= limit / index.size_) {
      return Invalid(what, ": the table would have more than ", limit,
                     " states; observe less, or cut a number into bands");
    }
    index.size_ *= static_cast<uint32_t>(top + 1);
    index.digits_.push_back({observation, top + 1, field});
    index.layout_ += Cat(index.layout_.empty() ? "" : "; ", LayoutOf(observation, domain.schema()));
  }
  return index;
}

uint32_t StateIndex::Of(const State& facts, const Blackboard& blackboard) const {
  uint64_t index = 0;
  for (const auto& [observation, base, field] : digits_) {
    index *= base;
    if (field != nullptr) {
      index += field->Read(Packing::Words(facts).data());
    } else if (const Scalar value = Evaluate(observation.value, facts, blackboard);
               value.has_value()) {
      const std::vector<double>& cuts = observation.cuts;
      index +=
          cuts.empty() ? value.bits : std::ranges::upper_bound(cuts, value.real()) - cuts.begin();
    }
  }
  return static_cast<uint32_t>(index);
}

}  // namespace goap::internal::inline learning
