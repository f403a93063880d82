#ifndef GOAP_STATE_H_
#define GOAP_STATE_H_

#include <concepts>
#include <cstdint>
#include <span>
#include <variant>

#include "absl/container/inlined_vector.h"
#include "goap/facts.h"
#include "goap/schema.h"
#include "goap/value.h"

namespace goap {

// A value for every fact of a schema, packed into words. Every value is always within its range.
// Copying allocates nothing up to 512 bits. A state refers to its schema, so the `Domain` that it
// came from (or a copy of that) must outlive it.
class State {
 public:
  // Has no facts. Assign to it before use.
  State() = default;
  // Every fact at its start value.
  explicit State(const Schema& schema);

  const Schema& schema() const { return *schema_; }

  // The fact must be one of the schema's.
  Value Get(FactId fact) const;
  bool Get(Flag fact) const { return std::get<bool>(Get(fact.id())); }
  Option Get(Choice fact) const { return std::get<Option>(Get(fact.id())); }
  int64_t Get(Whole fact) const { return std::get<int64_t>(Get(fact.id())); }
  double Get(Real fact) const { return std::get<double>(Get(fact.id())); }
  BigNumber Get(Big fact) const { return std::get<BigNumber>(Get(fact.id())); }
  // Nothing while it has no value.
  template <typename T>
  std::optional<T> Get(const Derived<T>& derived) const {
    return derived.Unwrap(derived.expr().Evaluate(*this));
  }
  // The same in its own type. A number that is too large for that comes as a big one.
  std::optional<Value> Get(DerivedId derived) const;

  // Returns false and changes nothing if the fact is unknown, or the value is of the wrong type or
  // outside a range that does not clamp. A number converts to a real or big fact's type, and to
  // a whole one's if it has no fraction.
  [[nodiscard]] bool Set(FactId fact, const Value& value);
  [[nodiscard]] bool Set(Flag fact, bool value) { return Set(fact.id(), value); }
  [[nodiscard]] bool Set(Choice fact, Option value) { return Set(fact.id(), value); }
  [[nodiscard]] bool Set(Whole fact, int64_t value) { return Set(fact.id(), value); }
  [[nodiscard]] bool Set(Whole fact, std::floating_point auto value) {
    return Set(fact.id(), double{value});
  }
  [[nodiscard]] bool Set(Real fact, double value) { return Set(fact.id(), value); }
  [[nodiscard]] bool Set(Big fact, BigNumber value) { return Set(fact.id(), value); }

  friend bool operator==(const State&, const State&) = default;

 private:
  friend struct internal::Packing;

  const Schema* schema_ = nullptr;
  absl::InlinedVector<uint64_t, 8> words_;
};

}  // namespace goap

#endif  // GOAP_STATE_H_
