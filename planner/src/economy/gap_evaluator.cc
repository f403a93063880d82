#include "planner/src/economy/gap_evaluator.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "planner/src/task/costs.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline planner {
namespace {

// A typical trial first takes there to be so much of a stock that is drained.
constexpr int64_t kPlenty = 1 << 20;

// `a - b`, rounded only once.
double Difference(Scalar a, Scalar b) {
  const Scalar exact = Compute(Op::kSubtract, a, b);
  return exact.has_value() ? exact.real() : a.real() - b.real();
}

uint64_t WordOf(const Field& field, Scalar value) {
  return field.type == Type::kReal ? std::bit_cast<uint64_t>(value.real())
                                   : static_cast<uint64_t>(value.bits);
}

}  // namespace

void GapEvaluator::Reset(const Query& query, const EconomyModel& economy) {
  economy_ = &economy;
  work_ = query.work;
  packed_ = Packing::Fields(query.domain->schema());
  fields_.assign(packed_.begin(), packed_.end());
  old_.resize(fields_.size());
  now_.resize(fields_.size());
  for (uint32_t fact = 0; fact < fields_.size(); ++fact) {
    Field& field = fields_[fact];
    field.mask = ~uint64_t{0};
    field.word = fact;
    field.shift = 0;
    field.min = 0;
    Unpack(query.old != nullptr ? *query.old : *query.start, fact, old_);
  }
  Load(*query.start);
}

void GapEvaluator::Load(const State& state) {
  for (size_t fact = 0; fact < now_.size(); ++fact) Unpack(state, fact, now_);
  after_ = now_;
  work_->used += 3 * std::ssize(now_);
  tried_ = nullptr;
}

void GapEvaluator::Update(const State& state, std::span<const Effect> effects) {
  for (const Effect& effect : effects) {
    Unpack(state, Index(effect.fact), now_);
    after_[Index(effect.fact)] = now_[Index(effect.fact)];
  }
}

double GapEvaluator::Gap(const Subgoal& subgoal) const {
  if (subgoal.kind == Subgoal::Kind::kLogic) return Holds(subgoal, now_) ? 0 : 1;
  const Scalar more = Side(subgoal, subgoal.more, now_);
  const Scalar less = Side(subgoal, subgoal.less, now_);
  if (!more.has_value() || !less.has_value()) return kInfinity;
  double gap = Difference(less, more);
  if (subgoal.kind == Subgoal::Kind::kEqual) return std::abs(gap);
  const bool strict = subgoal.kind == Subgoal::Kind::kAbove;
  if (strict && more.kind() == Scalar::Kind::kWhole && less.kind() == Scalar::Kind::kWhole)
    gap += 1;
  // Rounding must not decide whether it holds.
  const bool holds = Compute(strict ? Op::kGreater : Op::kGreaterEqual, more, less).is_true();
  return holds ? std::min(gap, 0.0) : std::max(gap, std::numeric_limits<double>::min());
}

bool GapEvaluator::Try(const Achiever& achiever, Trial trial) {
  if (tried_ != nullptr) {
    for (const Effect& effect : tried_->effects) {
      after_[Index(effect.fact)] = now_[Index(effect.fact)];
    }
  }
  tried_ = &achiever;
  trial_ = trial;
  if (trial == Trial::kActual || achiever.drained_fact == kNoIndex) return TryEffects();
  if (fields_[achiever.drained_fact].type == Type::kWhole) {
    return TryDraining(Scalar::Whole(kPlenty)) || TryDraining(Scalar::Whole(1));
  }
  // Among reals it must be enough not to be lost in rounding.
  const auto is_notable = [&](const Effect& effect) {
    const size_t fact = Index(effect.fact);
    if (fields_[fact].type != Type::kReal) return true;
    if (fact != achiever.drained_fact &&
        !Reads(Postfix::Nodes(effect.value), FactId{achiever.drained_fact})) {
      return true;
    }
    const Scalar now = Read(fact, now_);
    return std::abs(Difference(Read(fact, after_), now)) * kPlenty >= std::abs(now.real());
  };
  for (double plenty = kPlenty; plenty < kInfinity; plenty *= 0x1p64) {
    if (!TryDraining(Scalar::Real(plenty))) break;
    if (!achiever.drains_all || std::ranges::all_of(achiever.effects, is_notable)) return true;
  }
  return TryDraining(Scalar::Real(kPlenty)) || TryDraining(Scalar::Real(1));
}

// Tries the effects with `plenty` of the drained stock, and takes what they use from what there is.
bool GapEvaluator::TryDraining(Scalar plenty) {
  const size_t fact = tried_->drained_fact;
  const Scalar kept = Read(fact, now_);
  now_[fact] = after_[fact] = WordOf(fields_[fact], plenty);
  const bool has_values = TryEffects();
  const Scalar left =
      Compute(Op::kSubtract, kept, Compute(Op::kSubtract, plenty, Read(fact, after_)));
  now_[fact] = WordOf(fields_[fact], kept);
  after_[fact] = WordOf(fields_[fact], left);
  return has_values && left.has_value();
}

bool GapEvaluator::TryEffects() {
  for (const Effect& effect : tried_->effects) {
    const size_t fact = Index(effect.fact);
    const Field& field = packed_[fact];
    const Scalar value = ValueOf(Postfix::Nodes(effect.value), now_);
    const bool fits_word =
        field.type == Type::kReal ? value.has_value() : value.kind() == Scalar::Kind::kWhole;
    if (IsNumber(field.type) && fits_word && (!field.clamp || trial_ == Trial::kTypical)) {
      after_[fact] = WordOf(field, value);
    } else if (const std::optional<uint64_t> bits = Encode(field, value)) {
      after_[fact] = IsNumber(field.type) ? WordOf(field, Decode(field, *bits)) : *bits;
    } else {
      return false;
    }
  }
  return true;
}

double GapEvaluator::Gain(const Subgoal& subgoal) const {
  if (subgoal.kind == Subgoal::Kind::kLogic) {
    return tried_->action == kNoIndex || Holds(subgoal, after_) ? 1 : -1;
  }
  const Scalar more = Side(subgoal, subgoal.more, now_);
  const Scalar less = Side(subgoal, subgoal.less, now_);
  const Scalar next_more = Side(subgoal, subgoal.more, after_);
  const Scalar next_less = Side(subgoal, subgoal.less, after_);
  if (!next_more.has_value() || !next_less.has_value()) return 0;
  if (!more.has_value() || !less.has_value()) return kInfinity;
  // Side by side, because a gap of 1e300 would swallow a gain of 1.
  const double gain = Difference(next_more, more) - Difference(next_less, less);
  if (subgoal.kind == Subgoal::Kind::kEqual) {
    const double gap = Difference(less, more);
    return gap == 0 ? -std::abs(gain) : gap > 0 ? gain : -gain;
  }
  if (trial_ == Trial::kActual || Difference(next_more, next_less) < 0) return gain;
  // A refill such as `energy = 15` typically starts from empty.
  const bool refills = std::ranges::any_of(tried_->effects, [&](const Effect& effect) {
    return (economy_->stock_bit(effect.fact) & subgoal.stocks) != 0 &&
           Index(effect.fact) != tried_->drained_fact &&
           !Reads(Postfix::Nodes(effect.value), effect.fact);
  });
  return refills && gain >= 0 ? Difference(next_more, next_less) + 1 : gain;
}

double GapEvaluator::TimesToFill(const Subgoal& subgoal) const {
  double times = kInfinity;
  for (const Effect& effect : tried_->effects) {
    if ((economy_->stock_bit(effect.fact) & subgoal.stocks) == 0) continue;
    const size_t fact = Index(effect.fact);
    const Scalar now = Read(fact, now_);
    const double change = Difference(Read(fact, after_), now);
    if (!Reads(Postfix::Nodes(effect.value), effect.fact)) return 1;
    if (change == 0 || !packed_[fact].clamp) continue;
    const Scalar end = {change > 0 ? packed_[fact].max : packed_[fact].min, now.kind()};
    times = std::min(times, std::ceil(Difference(end, now) / change));
  }
  return times;
}

double GapEvaluator::TimesToDouble() const {
  double times = kInfinity;
  for (const Effect& effect : tried_->effects) {
    const size_t fact = Index(effect.fact);
    if (economy_->stock_bit(effect.fact) != 0 || after_[fact] == now_[fact]) continue;
    if (!IsNumber(fields_[fact].type)) return 0;
    const Scalar now = Read(fact, now_);
    times = std::min(times, std::abs(now.real() / Difference(Read(fact, after_), now)));
  }
  return times;
}

double GapEvaluator::Amount(const Subgoal& subgoal, Code side) const {
  const Scalar value = Side(subgoal, side, now_);
  return value.has_value() ? value.real() : 0;
}

Scalar GapEvaluator::ValueOf(Code code, const std::vector<uint64_t>& words) const {
  work_->used += 4 + kTicksPerNode / 2 * std::ssize(code);
  return Evaluate(code, fields_.data(), words.data(), old_.data());
}

Scalar GapEvaluator::Side(const Subgoal& subgoal, Code side,
                          const std::vector<uint64_t>& words) const {
  work_->used += 5;
  if (side.size() == 1 && side[0].op == Op::kFact) return Read(side[0].bits, words);
  return side.empty() ? subgoal.bound : ValueOf(side, words);
}

bool GapEvaluator::Holds(const Subgoal& subgoal, const std::vector<uint64_t>& words) const {
  const Scalar truth = ValueOf(subgoal.code, words);
  return truth.has_value() && truth.is_true() != subgoal.negated;
}

Scalar GapEvaluator::Read(size_t fact, const std::vector<uint64_t>& words) const {
  return Decode(fields_[fact], words[fact]);
}

void GapEvaluator::Unpack(const State& state, size_t fact, std::vector<uint64_t>& words) const {
  const Field& field = packed_[fact];
  const uint64_t bits = field.Read(Packing::Words(state).data());
  words[fact] = field.type == Type::kWhole ? WordOf(field, Decode(field, bits)) : bits;
}

}  // namespace goap::internal::inline planner
