#include "goap/player_style.h"

#include <algorithm>
#include <utility>

#include "agents/internal/save_format.h"
#include "base/internal/text.h"
#include "goap/agent.h"
#include "goap/archive.h"
#include "learning/src/numbers.h"
#include "worldstate/internal/names.h"

namespace goap {
namespace {

constexpr double kHeaviest = 1e12;

}  // namespace

absl::StatusOr<PlayerStyle> PlayerStyle::Create(const PlayerStyleOptions& options) {
  if (options.half_life <= Time::zero()) return internal::Invalid("the half-life must be positive");
  if (!(options.prior_weight > 0 && options.prior_weight <= kHeaviest)) {
    return internal::Invalid("the prior weight must be positive, and at most 1e12");
  }
  PlayerStyle style;
  style.half_life_ = options.half_life;
  style.prior_weight_ = options.prior_weight;
  for (const std::string& name : options.traits) {
    if (absl::Status status = internal::CheckName(name); !status.ok()) return status;
    if (style.Get(name, {})) return internal::Invalid("duplicate trait ", internal::Quoted(name));
    style.traits_.push_back({.name = name});
  }
  return style;
}

bool PlayerStyle::Observe(std::string_view trait, double sample, Time now, double weight) {
  const auto found = std::ranges::find(traits_, trait, &Trait::name);
  if (found == traits_.end() || !internal::IsShare(sample) ||
      !internal::IsShare(weight / kHeaviest) || now < Time::zero() || now > kEndOfTime) {
    return false;
  }
  now = std::max(now, found->weight.since);
  found->sum = {found->sum.At(now, half_life_) + weight * sample, now};
  found->weight = {found->weight.At(now, half_life_) + weight, now};
  return true;
}

double PlayerStyle::Mean(const Trait& trait, Time now) const {
  return (trait.sum.At(now, half_life_) + prior_weight_ / 2) /
         (trait.weight.At(now, half_life_) + prior_weight_);
}

std::optional<double> PlayerStyle::Get(std::string_view trait, Time now) const {
  const auto found = std::ranges::find(traits_, trait, &Trait::name);
  if (found == traits_.end()) return std::nullopt;
  return Mean(*found, now);
}

bool PlayerStyle::Tell(Agent& opponent, Time now) const {
  bool all = true;
  for (const Trait& trait : traits_) all &= opponent.Set(trait.name, Mean(trait, now));
  return all;
}

Record PlayerStyle::Save() const {
  Record save = internal::NewSave("player_style");
  Archive traits = Archive::Saving(save).Part("traits");
  for (Trait trait : traits_) {
    Archive part = traits.Part(trait.name);
    part.Field("sum", trait.sum);
    part.Field("weight", trait.weight);
  }
  return save;
}

absl::Status PlayerStyle::Restore(const Record& save) {
  absl::Status status = internal::CheckHeader(save, "player_style");
  if (!status.ok()) return status;
  Archive traits = Archive::Restoring(save, status).Part("traits");
  std::vector<Trait> restored;
  for (const Trait& known : traits_) {
    Trait& trait = restored.emplace_back(Trait{.name = known.name});
    if (!traits.Has(trait.name, true)) continue;
    Archive part = traits.Part(trait.name);
    part.Field("sum", trait.sum);
    part.Field("weight", trait.weight);
    if (trait.sum.value < 0 || trait.sum.value > trait.weight.value ||
        trait.sum.since != trait.weight.since) {
      part.Fail("sum", "does not fit its weight");
    }
  }
  if (!status.ok()) return internal::Damaged(status);
  traits_ = std::move(restored);
  return absl::OkStatus();
}

}  // namespace goap
