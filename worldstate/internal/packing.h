#ifndef GOAP_WORLDSTATE_INTERNAL_PACKING_H_
#define GOAP_WORLDSTATE_INTERNAL_PACKING_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "goap/schema.h"
#include "goap/state.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline worldstate {

// Where a schema puts its facts, and the words of a state that hold them.
struct Packing {
  // Adds a fact, an input or a derived value.
  static auto Declare(Schema& schema, auto declaration) {
    return schema.Add(std::move(declaration));
  }
  static Fact& Edit(Schema& schema, FactId fact) { return schema.facts_[Index(fact)]; }
  // The function with which the names were normalized, or null.
  static auto& Normalizer(auto& schema) { return schema.normalize_; }
  static std::span<const Field> Fields(const Schema& schema) { return schema.fields_; }
  static size_t WordCount(const Schema& schema) { return schema.bits_used_.size(); }
  static const uint64_t* InputStarts(const Schema& schema) { return schema.input_starts_.data(); }

  static std::span<const uint64_t> Words(const State& state) {
    return {state.words_.data(), state.words_.size()};
  }
  static std::span<uint64_t> Words(State& state) {
    return {state.words_.data(), state.words_.size()};
  }
};

// The greatest bits that a flag, a choice or a whole number can have.
inline uint64_t Top(const Field& field) {
  return static_cast<uint64_t>(field.max) - static_cast<uint64_t>(field.min);
}

// Puts the field in the first word that has room for it. `bits_used` has an entry for each word.
inline void Place(Field& field, std::vector<int>& bits_used) {
  const int width = std::popcount(field.mask);
  field.word = 0;
  if (field.type == Type::kBig) {
    field.word = static_cast<uint32_t>(bits_used.size());
    bits_used.insert(bits_used.end(), 2, width);
    return;
  }
  while (field.word < bits_used.size() && bits_used[field.word] + width > 64) ++field.word;
  if (field.word == bits_used.size()) bits_used.push_back(0);
  field.shift = static_cast<uint8_t>(bits_used[field.word]);
  bits_used[field.word] += width;
}

// The value that a field's bits stand for. This and `Encode` are not for big numbers.
inline Scalar Decode(const Field& field, uint64_t bits) {
  if (field.type == Type::kReal) return {static_cast<int64_t>(bits), Scalar::Kind::kReal};
  if (field.type == Type::kChoice) return Scalar::Whole(static_cast<int64_t>(field.options[bits]));
  return Scalar::Whole(static_cast<int64_t>(bits + static_cast<uint64_t>(field.min)));
}

// The bits that stand for `value`, clamped if the field clamps; nothing if it does not fit.
std::optional<uint64_t> Encode(const Field& field, Scalar value);

// The same for a field of any type. `Fit` gives the value that the field would then have, and only
// such a value may be stored.
inline Scalar Load(const Field& field, const uint64_t* words) {
  if (field.type != Type::kBig) return Decode(field, field.Read(words));
  return {static_cast<int64_t>(words[field.word]), Scalar::Kind::kBig,
          static_cast<int64_t>(words[field.word + 1])};
}
std::optional<Scalar> Fit(const Field& field, Scalar value);
inline void Store(const Field& field, Scalar value, uint64_t* words) {
  auto bits = static_cast<uint64_t>(value.bits);
  if (field.type == Type::kChoice) bits = *Encode(field, value);
  if (field.type == Type::kWhole) bits -= static_cast<uint64_t>(field.min);
  if (field.type == Type::kBig) words[field.word + 1] = static_cast<uint64_t>(value.scale());
  field.Write(words, bits);
}

// The ends of the range of a flag or a number.
inline Scalar Bound(const Field& field, bool upper) {
  const int64_t bits = upper ? field.max : field.min;
  if (field.type != Type::kBig) {
    return {bits, field.type == Type::kReal ? Scalar::Kind::kReal : Scalar::Kind::kWhole};
  }
  return {bits, Scalar::Kind::kBig, static_cast<int64_t>(field.options[upper ? 1 : 0])};
}

inline const Field& FieldOf(const State& state, FactId fact) {
  return Packing::Fields(state.schema())[Index(fact)];
}

inline Scalar ValueOf(const State& state, FactId fact) {
  return Load(FieldOf(state, fact), Packing::Words(state).data());
}

inline void Store(FactId fact, Scalar value, State& state) {
  Store(FieldOf(state, fact), value, Packing::Words(state).data());
}

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_PACKING_H_
