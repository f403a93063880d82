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
  if (value.kind == Scalar::Kind::kUndefined) return std::nullopt;
  if (field.type == Type::kChoice) {
    const uint64_t* end = field.options + field.max + 1;
    const auto id = static_cast<uint64_t>(value.bits);
    if (field.max >= kFewOptions) return FindAmongMany(field, id);
    const uint64_t* found = std::find(field.options, end, id);
    if (found == end) return std::nullopt;
    return found - field.options;
  }
  const auto kind = field.type == Type::kReal ? Scalar::Kind::kReal : Scalar::Kind::kWhole;
  const Scalar min = {field.min, kind};
  const Scalar max = {field.max, kind};
  const bool low = value.has_value() ? IsLess(value, min) : value.kind == Scalar::Kind::kTooLow;
  const bool high = value.has_value() ? IsLess(max, value) : value.kind == Scalar::Kind::kTooHigh;
  if (low || high) {
    if (!field.clamp) return std::nullopt;
    value = low ? min : max;
  }
  if (kind == Scalar::Kind::kReal) return std::bit_cast<uint64_t>(value.real());
  if (value.kind == Scalar::Kind::kReal) value = Scalar::Whole(static_cast<int64_t>(value.real()));
  return static_cast<uint64_t>(value.bits) - static_cast<uint64_t>(field.min);
}

}  // namespace goap::internal::inline worldstate
