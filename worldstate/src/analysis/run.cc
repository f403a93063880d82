#include "worldstate/internal/run.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline worldstate {
namespace {

constexpr int64_t kLowest = std::numeric_limits<int64_t>::min();
constexpr int64_t kHighest = std::numeric_limits<int64_t>::max();

// The bits of a double below its sign and exponent.
constexpr int64_t kFraction = (int64_t{1} << 52) - 1;

// Bounds the depth of recursion. A longer expression that reads a moving fact ends the horizon.
constexpr size_t kMaxTracedNodes = 256;

bool SameExponent(int64_t a, int64_t b) { return (a & ~kFraction) == (b & ~kFraction); }

uint64_t Distance(int64_t low, int64_t high) {
  return low < high ? static_cast<uint64_t>(high) - static_cast<uint64_t>(low) : 0;
}

// `base + slope * count`. Arithmetic modulo 2^64 is exact whenever the final result fits.
int64_t Extrapolate(int64_t base, int64_t slope, int64_t count) {
  return static_cast<int64_t>(static_cast<uint64_t>(base) +
                              static_cast<uint64_t>(slope) * static_cast<uint64_t>(count));
}

bool InRange(const Field& field, Scalar value) {
  Field strict = field;
  strict.clamp = false;
  return Fit(strict, value).has_value();
}

}  // namespace

template <size_t kMaxPulses>
BasicDrift<kMaxPulses>::BasicDrift(const State& state, std::span<const Pulse> pulses, int64_t limit)
    : fields_(Packing::Fields(state.schema()).data()),
      words_(Packing::Words(state).data()),
      old_words_(words_),
      pulses_(pulses.first(std::min(pulses.size(), kMaxPulses))),
      horizon_(limit),
      range_horizon_(limit) {
  for (const Pulse& pulse : pulses.subspan(pulses_.size())) {
    horizon_ = std::min(horizon_, pulse.first - 1);
  }
  // Guess from one landing that every landing does the same, then prove it by induction.
  for (size_t i = 0; i < pulses_.size(); ++i) {
    if (pulses_[i].first <= horizon_) Measure(i);
  }
  for (size_t i = 0; i < mover_count_; ++i) KeepInRange(movers_[i]);
  range_horizon_ = horizon_;
  for (size_t i = 0; i < pulses_.size(); ++i) {
    if (pulses_[i].first > range_horizon_) continue;
    if (applies(i)) {
      for (const Effect& effect : pulses_[i].effects) KeepUniform(i, effect);
    } else {
      KeepSkipped(i);
    }
  }
}

template <size_t kMaxPulses>
void BasicDrift<kMaxPulses>::Watch(Code code, const State* old) {
  old_words_ = old != nullptr ? Packing::Words(*old).data() : words_;
  Hold(code);
}

template <size_t kMaxPulses>
void BasicDrift<kMaxPulses>::Watch(std::span<const Expr> exprs, const State* old) {
  for (const Expr& expr : exprs) Watch(expr, old);
}

template <size_t kMaxPulses>
void BasicDrift<kMaxPulses>::Watch(FactId fact) {
  if (const Mover* mover = FindMover(Index(fact))) Confine(0, SlopesOf(*mover), 0, 0);
}

template <size_t kMaxPulses>
void BasicDrift<kMaxPulses>::Advance(int64_t time, State& state) const {
  for (const Mover& mover : std::span(movers_).first(mover_count_)) {
    const Field& field = fields_[mover.fact];
    auto bits = static_cast<int64_t>(field.Read(Packing::Words(state).data()));
    for (size_t i = 0; i < pulses_.size(); ++i) {
      bits = Extrapolate(bits, SlopesOf(mover)[i], pulses_[i].CountBy(time));
    }
    field.Write(Packing::Words(state).data(), static_cast<uint64_t>(bits));
  }
}

// Records what one landing adds to each fact.
template <size_t kMaxPulses>
void BasicDrift<kMaxPulses>::Measure(size_t pulse) {
  bool uniform = true;
  for (const Effect& effect : pulses_[pulse].effects) {
    const size_t fact = Index(effect.fact);
    const Field& field = fields_[fact];
    const std::optional<Scalar> result = Fit(field, Now(Postfix::Nodes(effect.value)));
    if (!result) {
      skipped_ |= uint64_t{1} << pulse;
      for (size_t i = 0; i < mover_count_; ++i) slopes_[FirstSlopeOf(movers_[i]) + pulse] = 0;
      while (mover_count_ > 0 && IsFlat(SlopesOf(movers_[mover_count_ - 1]))) --mover_count_;
      return;
    }
    const Scalar present = Load(field, words_);
    if (*result == present) continue;
    const int64_t before = present.bits;
    const int64_t after = result->bits;
    const Scalar slope = Compute(Op::kSubtract, Scalar::Whole(after), Scalar::Whole(before));
    const Mover* known = FindMover(fact);
    if (!IsNumber(field.type) || !slope.has_value() ||
        (field.type >= Type::kReal && !SameExponent(before, after)) ||
        present.scale() != result->scale() || (known == nullptr && mover_count_ == kMaxMovers)) {
      uniform = false;
      continue;
    }
    if (known == nullptr) {
      known = &movers_[mover_count_];
      movers_[mover_count_++] = {fact, before};
      while (slopes_.size() < mover_count_ * pulses_.size()) slopes_.push_back(0);
    }
    slopes_[FirstSlopeOf(*known) + pulse] = slope.bits;
  }
  if (!uniform) EndBefore(pulse);
}

template <size_t kMaxPulses>
void BasicDrift<kMaxPulses>::KeepInRange(const Mover& mover) {
  const Field& field = fields_[mover.fact];
  if (field.type == Type::kWhole) {
    Confine(mover.base, SlopesOf(mover), field.min, field.max);
    return;
  }
  // The power of two itself is left out, because sums just below it are rounded more finely.
  int64_t low = (mover.base & ~kFraction) + 1;
  int64_t high = mover.base | kFraction;
  // The bits of a negative number grow as it falls.
  const auto is_near = [&](Scalar bound) {
    return SameExponent(bound.bits, mover.base) && bound.scale() == Load(field, words_).scale();
  };
  const Scalar inner = Bound(field, /*upper=*/mover.base < 0);
  const Scalar outer = Bound(field, /*upper=*/mover.base >= 0);
  if (is_near(inner)) low = std::max(low, inner.bits);
  if (is_near(outer)) high = outer.bits;
  Confine(mover.base, SlopesOf(mover), low, high);
}

// Keeps the effect adding what `Measure` saw it add.
template <size_t kMaxPulses>
void BasicDrift<kMaxPulses>::KeepUniform(size_t pulse, const Effect& effect) {
  const Code code = Postfix::Nodes(effect.value);
  const Field& field = fields_[Index(effect.fact)];
  const Mover* mover = FindMover(Index(effect.fact));
  const bool clamped = field.clamp && !InRange(field, Now(code));
  Line line;
  if (mover == nullptr) {
    clamped ? KeepOutOfRange(code, field) : Hold(code);
  } else if (!clamped && field.type >= Type::kReal) {
    KeepRealSumUniform(pulse, effect, *mover);
  } else if (clamped || !Trace(code, Curves::kHoldStill, line) ||
             !std::equal(line.slopes.begin(), line.slopes.begin() + pulses_.size(),
                         SlopesOf(*mover).begin())) {
    EndBefore(pulse);
  }
}

template <size_t kMaxPulses>
void BasicDrift<kMaxPulses>::KeepRealSumUniform(size_t pulse, const Effect& effect,
                                                const Mover& mover) {
  const Code code = Postfix::Nodes(effect.value);
  const std::optional<Increment> increment = AsIncrement(Uncapped(code), effect.fact);
  if (!increment) return EndBefore(pulse);
  if (code.back().op == Op::kCapped) KeepBelowCap(pulse, code);
  const auto [op, amount] = *increment;
  Hold(amount);
  // A sum halfway between two doubles goes to the even one, which is uniform only while the fact
  // stays even. Its neighbor shows whether this is such a sum.
  Scalar neighbor = Load(fields_[mover.fact], words_);
  neighbor.bits ^= 1;
  const bool halfway = Compute(op, neighbor, Now(amount)).bits !=
                       Extrapolate(neighbor.bits, SlopesOf(mover)[pulse], 1);
  if (halfway &&
      std::ranges::any_of(SlopesOf(mover), [](int64_t slope) { return slope % 2 != 0; })) {
    EndBefore(pulse);
  }
}

// Keeps a capped effect what it would be without its cap.
template <size_t kMaxPulses>
void BasicDrift<kMaxPulses>::KeepBelowCap(size_t pulse, Code capped) {
  const Code cap = Left(Right(capped));
  const auto is_below = [&](int64_t time) {
    return Compute(Op::kLessEqual, EncloseUntil(Left(capped), time), EncloseUntil(cap, time))
        .always_holds();
  };
  if (!is_below(0)) return EndBefore(pulse);
  horizon_ = LastPassing(horizon_, is_below);
  range_horizon_ = std::min(range_horizon_, horizon_);
}

template <size_t kMaxPulses>
void BasicDrift<kMaxPulses>::KeepSkipped(size_t pulse) {
  for (const Effect& effect : pulses_[pulse].effects) {
    const Field& field = fields_[Index(effect.fact)];
    if (!Fit(field, Now(Postfix::Nodes(effect.value)))) {
      KeepOutOfRange(Postfix::Nodes(effect.value), field);
      return;
    }
  }
}

// Keeps a value that does not fit the field on the same side of its range.
template <size_t kMaxPulses>
void BasicDrift<kMaxPulses>::KeepOutOfRange(Code code, const Field& field) {
  Line line;
  if (field.type != Type::kWhole || Now(code).kind() != Scalar::Kind::kWhole ||
      !Trace(code, Curves::kGiveUp, line)) {
    Hold(code);
  } else if (line.base.bits > field.max) {
    Confine(line.base.bits, line.slopes, field.max + 1, kHighest);
  } else {
    Confine(line.base.bits, line.slopes, kLowest, field.min - 1);
  }
}

template <size_t kMaxPulses>
void BasicDrift<kMaxPulses>::EndBefore(size_t pulse) {
  horizon_ = std::min(horizon_, pulses_[pulse].first - 1);
}

// Keeps the value of `code` what it is.
template <size_t kMaxPulses>
void BasicDrift<kMaxPulses>::Hold(Code code) {
  if (horizon_ == 0 || !Moves(code)) return;
  Line line;
  if (Trace(code, Curves::kGiveUp, line)) {
    Confine(0, line.slopes, 0, 0);
  } else {
    HoldByBisection(code);
  }
}

template <size_t kMaxPulses>
void BasicDrift<kMaxPulses>::HoldByBisection(Code code) {
  if (code.size() <= kMaxTracedNodes && Now(code).has_value()) {
    horizon_ =
        LastPassing(horizon_, [&](int64_t time) { return EncloseUntil(code, time).is_single(); });
    return;
  }
  for (const Node& node : code) {
    if (node.op == Op::kFact) Watch(static_cast<FactId>(node.bits));
  }
}

// Keeps the outcome of comparing `difference` with zero.
template <size_t kMaxPulses>
void BasicDrift<kMaxPulses>::HoldOrder(Op comparison, const Line& difference) {
  const bool zero_is_like_above = comparison == Op::kLess || comparison == Op::kGreaterEqual;
  const bool zero_is_like_below = comparison == Op::kGreater || comparison == Op::kLessEqual;
  const int64_t base = difference.base.bits;
  if (base > 0 || (base == 0 && zero_is_like_above)) {
    Confine(base, difference.slopes, zero_is_like_above ? 0 : 1, kHighest);
  } else if (base < 0 || zero_is_like_below) {
    Confine(base, difference.slopes, kLowest, zero_is_like_below ? 0 : -1);
  } else {
    Confine(0, difference.slopes, 0, 0);
  }
}

// Keeps a line from falling below `low` and from rising above `high`.
template <size_t kMaxPulses>
void BasicDrift<kMaxPulses>::Confine(int64_t base, Slopes slopes, int64_t low, int64_t high) {
  const auto size = [](int64_t slope) { return Distance(0, slope) + Distance(slope, 0); };
  const std::array<uint64_t, 2> room = {Distance(low, base), Distance(base, high)};
  size_t moving = 0;
  for (size_t i = 0; i < pulses_.size(); ++i) {
    if (slopes[i] == 0) continue;
    ++moving;
    // The limit that this pulse would set alone.
    const Pulse& pulse = pulses_[i];
    const uint64_t fitting = room[slopes[i] > 0 ? 1 : 0] / size(slopes[i]);
    if (fitting < static_cast<uint64_t>(pulse.CountBy(horizon_))) {
      horizon_ = pulse.first - 1 + static_cast<int64_t>(fitting) * pulse.period;
    }
  }
  if (moving < 2) return;
  horizon_ = LastPassing(horizon_, [&](int64_t time) {
    std::array<uint64_t, 2> left = room;
    for (size_t i = 0; i < pulses_.size(); ++i) {
      uint64_t& side = left[slopes[i] > 0 ? 1 : 0];
      const uint64_t used = size(slopes[i]) * static_cast<uint64_t>(pulses_[i].CountBy(time));
      if (used > side) return false;
      side -= used;
    }
    return true;
  });
}

// Finds the line that `code` follows, and shortens the horizon to where it stops doing so.
template <size_t kMaxPulses>
bool BasicDrift<kMaxPulses>::Trace(Code code, Curves curves, Line& line) {
  if (Moves(code)) {
    if (code.size() <= kMaxTracedNodes && TraceOperation(code, curves, line)) return true;
    if (curves == Curves::kGiveUp) return false;
    HoldByBisection(code);
  }
  line = {Now(code), {}};
  return true;
}

template <size_t kMaxPulses>
bool BasicDrift<kMaxPulses>::TraceOperation(Code code, Curves curves, Line& line) {
  const Op op = code.back().op;
  if (code.back().type >= Type::kReal || op == Op::kElse) return false;
  if (op == Op::kFact) {
    const Mover& mover = *FindMover(code.back().bits);
    line = {Scalar::Whole(mover.base), {}};
    std::ranges::copy(SlopesOf(mover), line.slopes.begin());
    return true;
  }
  if (op == Op::kNot || op == Op::kAnd || op == Op::kOr) {
    // The right side does not count while the left decides.
    if (op != Op::kNot) Hold(Left(code));
    const bool decided = op != Op::kNot && Now(Left(code)).has_value() &&
                         Now(Left(code)).is_true() == (op == Op::kOr);
    if (!decided) Hold(Right(code));
    line = {Now(code), {}};
    return true;
  }
  Line left = {Scalar::Whole(0), {}};
  Line right;
  if (Arity(op) == 1 ? op != Op::kNegate : !Trace(Left(code), curves, left)) return false;
  if (!Trace(Right(code), curves, right)) return false;
  if (IsComparison(op) || op == Op::kMin || op == Op::kCapped || op == Op::kMax) {
    if (!Combine(Op::kSubtract, left, right, line)) return false;
    if (IsComparison(op)) {
      HoldOrder(op, line);
      line = {Compute(op, left.base, right.base), {}};
    } else {
      const bool left_is_less = line.base.bits < 0;
      HoldOrder(left_is_less ? Op::kLessEqual : Op::kGreaterEqual, line);
      line = left_is_less == (op != Op::kMax) ? left : right;
    }
    return true;
  }
  if (!Combine(op == Op::kNegate ? Op::kSubtract : op, left, right, line)) return false;
  Confine(line.base.bits, line.slopes, kLowest, kHighest);
  return true;
}

// The sum, difference or product of two lines of whole numbers, if that is one too.
template <size_t kMaxPulses>
bool BasicDrift<kMaxPulses>::Combine(Op op, const Line& left, const Line& right,
                                     Line& result) const {
  if (op != Op::kAdd && op != Op::kSubtract && op != Op::kMultiply) return false;
  if (left.base.kind() != Scalar::Kind::kWhole || right.base.kind() != Scalar::Kind::kWhole) {
    return false;
  }
  const bool scales_left = op == Op::kMultiply && IsFlat(right.slopes);
  const bool scales_right = op == Op::kMultiply && !scales_left;
  if (scales_right && !IsFlat(left.slopes)) return false;
  result = {Compute(op, left.base, right.base), {}};
  for (size_t i = 0; i < pulses_.size(); ++i) {
    const Scalar slope = Compute(op, scales_right ? left.base : Scalar::Whole(left.slopes[i]),
                                 scales_left ? right.base : Scalar::Whole(right.slopes[i]));
    if (!slope.has_value()) return false;
    result.slopes[i] = slope.bits;
  }
  return result.base.has_value();
}

template <size_t kMaxPulses>
bool BasicDrift<kMaxPulses>::IsFlat(Slopes slopes) const {
  return std::all_of(slopes.begin(), slopes.begin() + pulses_.size(),
                     [](int64_t slope) { return slope == 0; });
}

// Encloses `code` over every state that can come about by `time`.
template <size_t kMaxPulses>
Interval BasicDrift<kMaxPulses>::EncloseUntil(Code code, int64_t time) const {
  return Enclose(code, [&](const Node& leaf) {
    Interval range = Interval::Exactly(Now({&leaf, 1}));
    const Mover* mover = leaf.op == Op::kFact ? FindMover(leaf.bits) : nullptr;
    for (size_t i = 0; mover != nullptr && i < pulses_.size(); ++i) {
      // The bits of a negative real grow as it falls.
      const bool rises = (SlopesOf(*mover)[i] > 0) != (leaf.type >= Type::kReal && mover->base < 0);
      int64_t& end = rises ? range.high.bits : range.low.bits;
      end = Extrapolate(end, SlopesOf(*mover)[i], pulses_[i].CountBy(time));
    }
    return range;
  });
}

template <size_t kMaxPulses>
auto BasicDrift<kMaxPulses>::FindMover(size_t fact) const -> const Mover* {
  for (size_t i = 0; i < mover_count_; ++i) {
    if (movers_[i].fact == fact) return &movers_[i];
  }
  return nullptr;
}

template <size_t kMaxPulses>
bool BasicDrift<kMaxPulses>::Moves(Code code) const {
  return std::ranges::any_of(code, [&](const Node& node) {
    return node.op == Op::kFact && FindMover(node.bits) != nullptr;
  });
}

template class BasicDrift<1>;
template class BasicDrift<64>;

int64_t Run::times() const {
  if (!drift_.applies(0)) return 0;
  // The application that starts at the horizon still adds the same, if its result fits.
  return drift_.horizon_ < drift_.range_horizon_ ? drift_.horizon_ + 1
                                                 : std::max<int64_t>(drift_.horizon_, 1);
}

void Run::Apply(int64_t count, State& state) const {
  if (count == 1) {
    std::ignore = ApplyEffects(pulse_.effects, state);
  } else {
    drift_.Advance(count, state);
  }
}

}  // namespace goap::internal::inline worldstate
