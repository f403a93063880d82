#ifndef GOAP_SCHEMA_H_
#define GOAP_SCHEMA_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "goap/expr.h"
#include "goap/value.h"

namespace goap {

inline constexpr size_t kMaxFacts = 4096;
inline constexpr size_t kMaxDerived = 65535;

// The declaration of one fact. Its type is that of `start`.
struct Fact {
  std::string name = {};
  Value start = false;
  // The range of a number, both ends included and of the type of `start`.
  Value min = false;
  Value max = true;
  // Whether a value outside the range stops at the bound, instead of being refused.
  bool clamp = false;
  // The option names of a choice.
  std::vector<std::string> options = {};
  // Whether a whole group of agents has one value for it.
  bool shared = false;
  std::string note = {};
  // What it gains each second, and the value at which gains stop. `DomainBuilder` sets both.
  std::optional<Expr> rate = {};
  std::optional<Expr> cap = {};
  // Set if it is an object's. In a state it then stands for the object that a step is at.
  KindId kind = KindId::kNone;
  // Whether the library has declared it, as it does `count(tree)` for a kind.
  bool implicit = false;

  Type type() const { return TypeOf(start); }
  // Whether it is one of those that the domain gives an agent.
  bool is_agents() const { return kind == KindId::kNone && !implicit; }
};

// The declaration of one derived value.
struct DerivedValue {
  std::string name = {};
  // It is written out wherever it is read, and prints as its name there.
  Expr expr = 0;
  std::string note = {};
};

namespace internal::inline worldstate {
struct Packing;
struct RichValue;
}  // namespace internal::inline worldstate

// The declaration of one input, which `AddVariable` and `AddChannel` make. Priorities,
// `when` and the conditions of trees and machines may read those that are scalars. The planner
// reads none.
struct Input {
  std::string name = {};
  // A flag or a number. Nothing if it is of a type that expressions cannot read.
  std::optional<Value> start = {};
  bool shared = false;
  bool channel = false;
  std::string note = {};
  // The start of any other type, which `StartOf` reads.
  std::shared_ptr<const internal::RichValue> rich_start = {};
};

namespace internal::inline worldstate {

// Where one fact lies in a packed state, and how its bits are read. The bits of a flag are 0 or 1,
// of a choice the option's position, of a whole number its distance from `min`, of a real its own.
// A big number has those of its mantissa, and its scale in the next word.
struct Field {
  uint64_t mask = 0;  // Not shifted.
  uint32_t word = 0;
  uint8_t shift = 0;
  Type type = Type::kFlag;
  bool clamp = false;
  int64_t min = 0;  // For a real, the bits of the bound.
  int64_t max = 0;
  // The ids of a choice's `max + 1` options, and after them their positions in the order of the
  // ids.
  // For a big number, the scales of its bounds.
  const uint64_t* options = nullptr;

  uint64_t Read(const uint64_t* words) const { return (words[word] >> shift) & mask; }
  void Write(uint64_t* words, uint64_t bits) const {
    words[word] = (words[word] & ~(mask << shift)) | (bits << shift);
  }
};

}  // namespace internal::inline worldstate

// The facts of a domain, and how they are packed into words.
class Schema {
 public:
  Schema() = default;
  Schema(const Schema&) = delete;
  Schema& operator=(const Schema&) = delete;

  size_t fact_count() const { return facts_.size(); }
  const Fact& operator[](FactId id) const { return facts_[Index(id)]; }
  std::optional<FactId> FindFact(std::string_view name) const;

  // Inputs share one set of names with facts and options.
  size_t input_count() const { return inputs_.size(); }
  const Input& operator[](InputId id) const { return inputs_[Index(id)]; }
  std::optional<InputId> FindInput(std::string_view name) const;

  // So do derived values. The expression of one prints as its definition.
  size_t derived_count() const { return derived_.size(); }
  const DerivedValue& operator[](DerivedId id) const { return derived_[Index(id)]; }
  std::optional<DerivedId> FindDerived(std::string_view name) const;

  // Empty if no choice has the option.
  std::string_view OptionName(Option option) const;

  // The value as a domain file writes it. Reals are written so that they read back exactly.
  std::string ToString(const Value& value) const;

 private:
  friend struct internal::Packing;

  // These declare a fact, an input or a derived value, or say why it cannot be declared and change
  // nothing.
  absl::StatusOr<FactId> Add(Fact fact);
  absl::StatusOr<InputId> Add(Input input);
  absl::StatusOr<DerivedId> Add(DerivedValue derived);

  std::vector<Fact> facts_;
  std::vector<internal::Field> fields_;
  std::vector<std::vector<uint64_t>> option_ids_;
  std::vector<int> bits_used_ = {0};
  std::map<std::string, FactId, std::less<>> ids_;
  std::map<uint64_t, std::string> option_names_;
  std::vector<Input> inputs_;
  std::vector<uint64_t> input_starts_;
  std::map<std::string, InputId, std::less<>> input_ids_;
  std::vector<DerivedValue> derived_;
  std::map<std::string, DerivedId, std::less<>> derived_ids_;
  // Set if the names come from a file, whose reader has normalized them with it.
  std::string (*normalize_)(std::string_view) = nullptr;
};

}  // namespace goap

#endif  // GOAP_SCHEMA_H_
