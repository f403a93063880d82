#include "worldstate/internal/packing.h"

#include <algorithm>

namespace goap::internal::inline worldstate {
namespace {

// Up to here, going through a choice's options beats a binary search.
constexpr int64_t kFewOptions = 32;

std::optional<uint64_t> FindAmongMany(const Field& choice, uint64_t id) {
  const std::span<const uint64_t> positions(choice.options + choice.max + 1, choice.max + 1);
  const auto found = std::ranges::lower_bound(
      positions, id, {}, [&](uint64_t position) { return choice.options[position]; });
  if (found == positions.end() || choice.options[*found] != id) return std::nullopt;
  return *found;
}

}  // namespace

std::optional<uint64_t> Encode(const Field& field, Scalar value) {
  if (value.kind() == Scalar::Kind::kUndefined) return std::nullopt;
  if (field.type == Type::kChoice) {
    const uint64_t* end = field.options + field.max + 1;
    const auto id = static_cast<uint64_t>(value.bits);
    if (field.max >= kFewOptions) return FindAmongMany(field, id);
    const uint64_t* found = std::find(field.options, end, id);
    if (found == end) return std::nullopt;
    return found - field.options;
  }
  const std::optional<Scalar> fitted = Fit(field, value);
  if (!fitted) return std::nullopt;
  return static_cast<uint64_t>(fitted->bits) -
         (field.type == Type::kReal ? 0 : static_cast<uint64_t>(field.min));
}

std::optional<Scalar> Fit(const Field& field, Scalar value) {
  if (value.kind() == Scalar::Kind::kUndefined) return std::nullopt;
  if (field.type == Type::kChoice)
    return Encode(field, value) ? std::optional(value) : std::nullopt;
  const Scalar min = Bound(field, /*upper=*/false);
  const Scalar max = Bound(field, /*upper=*/true);
  const bool low = value.has_value() ? IsLess(value, min) : value.kind() == Scalar::Kind::kTooLow;
  const bool high = value.has_value() ? IsLess(max, value) : value.kind() == Scalar::Kind::kTooHigh;
  if (low || high) return field.clamp ? std::optional(low ? min : max) : std::nullopt;
  if (value.kind() == min.kind()) return value;
  if (field.type == Type::kBig) return Scalar::Big(value.big());
  return field.type == Type::kReal ? Scalar::Real(value.real())
                                   : Scalar::Whole(static_cast<int64_t>(value.real()));
}

}  // namespace goap::internal::inline worldstate
