#ifndef GOAP_WORLDSTATE_INTERNAL_TIGHT_LOOP_H_
#define GOAP_WORLDSTATE_INTERNAL_TIGHT_LOOP_H_

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "absl/container/inlined_vector.h"
#include "goap/effect.h"
#include "goap/state.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/run.h"

namespace goap::internal::inline worldstate {

// Repeats effects that have no closed form, one landing after another and to the same bits as
// `ApplyEffects`. It compiles them for the state at hand, so that what they do not change is
// computed once, and most arithmetic on reals takes one instruction for each effect.
class TightLoop {
 public:
  // Lists of effects, which land in that order.
  using Round = std::span<const std::span<const Effect>>;

  // What is `watched` must keep its value after each landing, and each of the `moving` facts must
  // change in each round.
  TightLoop(const State& state, Round round, Watches watched, std::span<const FactId> moving = {});

  // Plays up to `limit` rounds on the constructor's state or a copy, and returns how many. It stops
  // before one that breaks those rules or whose effects cannot apply, and may do so before one in
  // which a part of an expression has no value.
  int64_t Play(int64_t limit, State& state);

  // About how many operations of `Evaluate` take as long as compiling and so many rounds.
  int64_t Operations(int64_t rounds) const { return setup_ + rounds * (1 + round_weight_ / 3); }

 private:
  using Register = uint32_t;
  static constexpr Register kZero = 0;
  static constexpr Register kOne = 1;

  // The real `factors[0] * factors[1] * factors[2] / divisor + addend`, computed from the left, and
  // at most `ceiling`. Factors and divisors of 1 and addends of 0 change no bit, so this one form
  // has them all.
  struct Term {
    std::array<Register, 3> factors = {kOne, kOne, kOne};
    Register divisor = kOne;
    Register addend = kZero;
    double ceiling = std::numeric_limits<double>::infinity();
    // How many of those six places are taken or passed over.
    uint32_t filled = 1;
  };

  struct Instruction {
    enum class Kind : uint8_t {
      kTerm,     // Stops unless the result is from `low` to `high`.
      kCompute,  // `op` of the first factor, or the first two.
      kFit,      // The first factor as `field` takes it. Stops if that refuses.
      kSame,     // Stops unless the first two factors are the same.
      kDiffers,  // Stops if they are.
    };

    Kind kind = Kind::kTerm;
    Op op = Op::kAdd;
    Register result = kZero;
    Term term = {};
    double low = 0;
    double high = 0;
    const Field* field = nullptr;
  };

  // A part of an expression: a constant, or else a term that is yet to be computed.
  struct Operand {
    std::optional<Scalar> constant = {};
    Term term = {};
    bool is_real = false;
  };

  // A fact that the round changes.
  struct Variable {
    FactId fact;
    Register start;
    Register latest;
    bool is_real;
  };

  void Land(std::span<const Effect> effects);
  Register Store(const Field& field, const Operand& value);
  void Watch(const Watched& watched);
  bool WatchByRange(Op comparison, const Operand& real, Scalar bound, bool holds);
  Operand Compile(Code code, const State* old);
  Operand Leaf(const Node& node, const State* old);
  Operand Combine(Op op, Operand left, Operand right);
  Operand Capped(const Operand& real, double ceiling);
  Term Extended(Op op, const Operand& term, const Operand& other);
  Register Add(Scalar value);
  Register Emit(Instruction instruction);
  Register EmitTerm(const Term& term);
  Register InRegister(const Operand& operand);
  Variable* Find(FactId fact);
  bool Execute(const Instruction& instruction);

  const State& state_;
  absl::InlinedVector<Scalar, 64> registers_;
  absl::InlinedVector<Instruction, 24> code_;
  absl::InlinedVector<Variable, 16> variables_;
  int64_t setup_ = 40;
  int64_t round_weight_ = 0;
};

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_TIGHT_LOOP_H_
