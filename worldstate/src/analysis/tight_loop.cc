#include "worldstate/internal/tight_loop.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline worldstate {
namespace {

constexpr double kLargest = std::numeric_limits<double>::max();
// The places of a term that are filled once it has its divisor, its addend and its ceiling.
constexpr uint32_t kDivided = 4;
constexpr uint32_t kAdded = 5;
constexpr uint32_t kCeiled = 6;

double RealIn(const Scalar& scalar) { return std::bit_cast<double>(scalar.bits); }

}  // namespace

TightLoop::TightLoop(const State& state, Round round, Watches watched,
                     std::span<const FactId> moving)
    : state_(state), registers_{Scalar::Real(0), Scalar::Real(1)} {
  for (const std::span<const Effect> effects : round) {
    for (const Effect& effect : effects) {
      if (Find(effect.fact) != nullptr) continue;
      const Register start = Add(ValueOf(state, effect.fact));
      variables_.push_back(
          {effect.fact, start, start, FieldOf(state, effect.fact).type == Type::kReal});
    }
  }
  for (const std::span<const Effect> effects : round) {
    Land(effects);
    for (const Watched& each : watched) {
      const auto changes = [&](const Effect& effect) { return Reads(each.code, effect.fact); };
      if (std::ranges::any_of(effects, changes)) Watch(each);
    }
  }
  for (const FactId fact : moving) {
    if (const Variable* variable = Find(fact)) {
      Emit({.kind = Instruction::Kind::kDiffers, .term = {{variable->start, variable->latest}}});
    }
  }
}

int64_t TightLoop::Play(int64_t limit, State& state) {
  Scalar* const registers = registers_.data();
  const std::span<const Instruction> code(code_.data(), code_.size());
  const std::span<const Variable> variables(variables_.data(), variables_.size());
  const auto play_round = [&] {
    for (const Instruction& instruction : code) {
      if (instruction.kind != Instruction::Kind::kTerm) {
        if (!Execute(instruction)) return false;
        continue;
      }
      // An overflow or a division by zero on the way leaves the result infinite or NaN.
      const auto& [factors, divisor, addend, ceiling, filled] = instruction.term;
      const double exact = RealIn(registers[factors[0]]) * RealIn(registers[factors[1]]) *
                               RealIn(registers[factors[2]]) / RealIn(registers[divisor]) +
                           RealIn(registers[addend]);
      double result = exact;
      if (!(exact >= instruction.low && exact <= std::min(instruction.high, ceiling))) {
        result = ceiling;
        if (!(exact > ceiling && exact <= kLargest && ceiling >= instruction.low &&
              ceiling <= instruction.high)) {
          return false;
        }
      }
      registers[instruction.result].bits = std::bit_cast<int64_t>(result);
    }
    return true;
  };
  int64_t rounds = 0;
  for (; rounds < limit && play_round(); ++rounds) {
    for (const Variable& variable : variables) {
      if (variable.is_real) {
        registers[variable.start].bits = registers[variable.latest].bits;
      } else {
        registers[variable.start] = registers[variable.latest];
      }
    }
  }
  for (const Variable& variable : variables) {
    worldstate::Store(variable.fact, registers[variable.start], state);
  }
  return rounds;
}

bool TightLoop::Execute(const Instruction& instruction) {
  const Scalar first = registers_[instruction.term.factors[0]];
  const Scalar second = registers_[instruction.term.factors[1]];
  Scalar& result = registers_[instruction.result];
  if (instruction.kind == Instruction::Kind::kCompute) {
    const Op op = instruction.op;
    result = Arity(op) == 1 ? Compute(op, first) : Compute(op, first, second);
    return true;
  }
  if (instruction.kind != Instruction::Kind::kFit) {
    return (first == second) == (instruction.kind == Instruction::Kind::kSame);
  }
  const std::optional<Scalar> fitted = Fit(*instruction.field, first);
  if (fitted) result = *fitted;
  return fitted.has_value();
}

void TightLoop::Land(std::span<const Effect> effects) {
  absl::InlinedVector<Register, 16> results;
  for (const Effect& effect : effects) {
    results.push_back(
        Store(FieldOf(state_, effect.fact), Compile(Postfix::Nodes(effect.value), nullptr)));
  }
  for (size_t i = 0; i < effects.size(); ++i) Find(effects[i].fact)->latest = results[i];
}

// The register is always a new one, so the facts can take their values in any order.
TightLoop::Register TightLoop::Store(const Field& field, const Operand& value) {
  if (field.type != Type::kReal || field.clamp || !value.is_real) {
    return Emit({.kind = Instruction::Kind::kFit, .term = {{InRegister(value)}}, .field = &field});
  }
  const Register result = EmitTerm(value.term);
  code_.back().low = std::bit_cast<double>(field.min);
  code_.back().high = std::bit_cast<double>(field.max);
  return result;
}

void TightLoop::Watch(const Watched& watched) {
  const Scalar present = Evaluate(watched.code, state_, watched.old);
  Operand value;
  if (const std::optional<Order> order = AsOrder({watched.code})) {
    const Operand more = Compile(order->more, watched.old);
    const Operand less = Compile(order->less, watched.old);
    const Op turned = order->op == Op::kGreater ? Op::kLess : Op::kLessEqual;
    const bool is_order = order->op == Op::kGreater || order->op == Op::kGreaterEqual;
    if (is_order && present.has_value() &&
        ((less.constant && WatchByRange(order->op, more, *less.constant, present.is_true())) ||
         (more.constant && WatchByRange(turned, less, *more.constant, present.is_true())))) {
      return;
    }
    value = Combine(order->op, more, less);
  } else {
    value = Compile(watched.code, watched.old);
  }
  Emit({.kind = Instruction::Kind::kSame, .term = {{InRegister(value), Add(present)}}});
}

// A real that is compared with a constant needs no more than a narrower range for its term.
bool TightLoop::WatchByRange(Op comparison, const Operand& real, Scalar bound, bool holds) {
  const double limit = bound.real();
  if (!real.is_real || Compare(bound, Scalar::Real(limit)) != 0) return false;
  const Register result = InRegister(real);
  const auto source = std::ranges::find(code_, result, &Instruction::result);
  if (source == code_.end() || source->kind != Instruction::Kind::kTerm) return false;
  const bool is_greater = comparison == Op::kGreater || comparison == Op::kGreaterEqual;
  const bool is_strict = (comparison == Op::kGreater || comparison == Op::kLess) == holds;
  if (is_greater == holds) {
    source->low = std::max(source->low, is_strict ? std::nextafter(limit, HUGE_VAL) : limit);
  } else {
    source->high = std::min(source->high, is_strict ? std::nextafter(limit, -HUGE_VAL) : limit);
  }
  return true;
}

TightLoop::Operand TightLoop::Compile(Code code, const State* old) {
  struct Visitor {
    Operand operator()(const Node& node) const { return loop.Leaf(node, old); }
    Operand operator()(const Node& node, const Operand& operand) const {
      if (operand.constant) return {Compute(node.op, *operand.constant)};
      return {.term = {{loop.Emit({.kind = Instruction::Kind::kCompute,
                                   .op = node.op,
                                   .term = {{loop.InRegister(operand)}}}),
                        kOne, kOne}}};
    }
    Operand operator()(const Node& node, const Operand& left, const Operand& right) const {
      return loop.Combine(node.op, left, right);
    }

    TightLoop& loop;
    const State* old;
  };
  setup_ += 2 * std::ssize(code);
  return Fold<Operand, absl::InlinedVector<Operand, 16>>(code, Visitor{*this, old});
}

TightLoop::Operand TightLoop::Leaf(const Node& node, const State* old) {
  const Variable* variable = node.op == Op::kFact ? Find(static_cast<FactId>(node.bits)) : nullptr;
  if (variable == nullptr) return {Evaluate({&node, 1}, state_, old)};
  return {.term = {{variable->latest, kOne, kOne}}, .is_real = variable->is_real};
}

TightLoop::Operand TightLoop::Combine(Op op, Operand left, Operand right) {
  if (left.constant && right.constant) return {Compute(op, *left.constant, *right.constant)};
  const auto is_small = [](const Operand& operand) {
    return operand.constant ? operand.constant->kind() <= Scalar::Kind::kReal : operand.is_real;
  };
  if (op == Op::kMin && left.constant) std::swap(left, right);
  if ((op == Op::kMin || op == Op::kCapped) && left.is_real && right.constant && is_small(right)) {
    return Capped(left, right.constant->real());
  }
  if (op < Op::kAdd || op > Op::kDivide || !is_small(left) || !is_small(right)) {
    const Term operands = {{InRegister(left), InRegister(right)}};
    const Register result = Emit({.kind = Instruction::Kind::kCompute, .op = op, .term = operands});
    return {.term = {{result, kOne, kOne}}};
  }
  if (op == Op::kSubtract) {
    return Combine(Op::kAdd, left, Combine(Op::kMultiply, right, {Scalar::Real(-1)}));
  }
  for (Operand* operand : {&left, &right}) {
    if (!operand->constant) continue;
    *operand = {.term = {{Add(Scalar::Real(operand->constant->real())), kOne, kOne}},
                .is_real = true};
  }
  // In `x + amount` it is x that becomes the addend, so that it waits for no division.
  const bool swaps = op != Op::kDivide && (right.term.filled >= left.term.filled ||
                                           (op == Op::kAdd && left.term.filled >= kAdded));
  return {.term = swaps ? Extended(op, right, left) : Extended(op, left, right), .is_real = true};
}

TightLoop::Operand TightLoop::Capped(const Operand& real, double ceiling) {
  Operand capped = real;
  capped.term.ceiling = std::min(real.term.ceiling, ceiling);
  capped.term.filled = kCeiled;
  return capped;
}

TightLoop::Term TightLoop::Extended(Op op, const Operand& term, const Operand& other) {
  const Register operand = InRegister(other);
  const uint32_t most = op == Op::kAdd ? kAdded : op == Op::kDivide ? kDivided : kDivided - 1;
  Term result = term.term.filled < most ? term.term : Term{{InRegister(term), kOne, kOne}};
  if (op == Op::kMultiply) {
    result.factors[result.filled++] = operand;
  } else {
    (op == Op::kAdd ? result.addend : result.divisor) = operand;
    result.filled = most;
  }
  return result;
}

TightLoop::Register TightLoop::Add(Scalar value) {
  registers_.push_back(value);
  return static_cast<Register>(registers_.size() - 1);
}

TightLoop::Register TightLoop::Emit(Instruction instruction) {
  round_weight_ += instruction.kind == Instruction::Kind::kTerm ? 1 : 3;
  instruction.result = Add(Scalar::Real(0));
  return code_.emplace_back(instruction).result;
}

TightLoop::Register TightLoop::EmitTerm(const Term& term) {
  return Emit({.term = term, .low = -kLargest, .high = kLargest});
}

TightLoop::Register TightLoop::InRegister(const Operand& operand) {
  if (operand.constant) return Add(*operand.constant);
  return operand.term.filled == 1 ? operand.term.factors[0] : EmitTerm(operand.term);
}

TightLoop::Variable* TightLoop::Find(FactId fact) {
  const auto found = std::ranges::find(variables_, fact, &Variable::fact);
  return found != variables_.end() ? &*found : nullptr;
}

}  // namespace goap::internal::inline worldstate
