#ifndef GOAP_WORLDSTATE_INTERNAL_RUN_H_
#define GOAP_WORLDSTATE_INTERNAL_RUN_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include "absl/container/inlined_vector.h"
#include "goap/effect.h"
#include "goap/expr.h"
#include "goap/state.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/scalar.h"

// Closed forms for repetition. They give bit for bit what single applications give, and where that
// cannot be proven they claim less, down to nothing. A `Run` never allocates, and a `Drift` only
// if its pulses times the facts that they move are some hundreds.
//
// They cover effects that add the same amount each time or that change nothing. That includes a
// real or big fact while it stays between two powers of two, because every sum is rounded alike
// there.

namespace goap::internal::inline worldstate {

inline constexpr int64_t kForever = std::numeric_limits<int64_t>::max();

// The greatest time in [0, limit] that passes, given that 0 does and none does after one that
// fails. It takes about twice the logarithm of the answer.
template <typename Test>
int64_t LastPassing(int64_t limit, Test passes) {
  if (limit == 0 || passes(limit)) return limit;
  int64_t good = 0;
  int64_t bad = limit;
  while (bad - good > 1) {
    const int64_t time = good + std::min(good + 1, (bad - good) / 2);
    (passes(time) ? good : bad) = time;
  }
  return good;
}

// An expression that has to keep its value. `Old` reads `old`, or the present state if that is
// null.
struct Watched {
  Code code;
  const State* old = nullptr;
};
using Watches = std::span<const Watched>;

// Effects that land at the times `first`, `first + period`, ..., in any unit. Both are at least 1.
struct Pulse {
  std::span<const Effect> effects = {};
  int64_t first = 1;
  int64_t period = 1;

  // How often it falls due up to and including `time`.
  int64_t CountBy(int64_t time) const { return time < first ? 0 : (time - first) / period + 1; }
};

// How far several pulses can be jumped over at once, in whatever order they land.
//
//   Drift drift(state, pulses, time_left);
//   drift.Watch(goal.wants, &old);
//   drift.Advance(drift.horizon(), state);  // Then handle the next event singly.
//
// A pulse whose effects cannot apply is skipped whole, and stays so up to the horizon. One that has
// no closed form just ends the horizon before it is first due. Where pulses move a fact in opposite
// directions, each direction is bounded as if the other did not help.
template <size_t kMaxPulses>
class BasicDrift {
 public:
  // Pulses past `kMaxPulses`, and those that would move further facts, count as having no closed
  // form.
  static constexpr size_t kMaxMovers = std::max<size_t>(32, kMaxPulses);
  static_assert(kMaxPulses <= 64, "`skipped_` has a bit for each");

  // Refers to `state` and `pulses`, which must stay as they are until `Advance`.
  BasicDrift(const State& state, std::span<const Pulse> pulses, int64_t limit = kForever);

  // Shortens the horizon so that expressions keep their present value, or lack of one. `Old` reads
  // `old`, or the present state if that is null.
  void Watch(Code code, const State* old = nullptr);
  void Watch(const Expr& expr, const State* old = nullptr) { Watch(Postfix::Nodes(expr), old); }
  void Watch(std::span<const Expr> exprs, const State* old = nullptr);
  // The same for the value of a fact.
  void Watch(FactId fact);

  // A time in [0, limit] such that all that is watched is unchanged after every landing up to and
  // including it.
  int64_t horizon() const { return horizon_; }

  // Whether the effects of the pulse at this position apply. Only for one due by the horizon.
  bool applies(size_t pulse) const { return ((skipped_ >> pulse) & 1) == 0; }

  // Whether a pulse that is due by the horizon changes the fact.
  bool moves(FactId fact) const { return FindMover(Index(fact)) != nullptr; }

  // Lands all that falls due by `time`, which is at most the horizon. `state` is the one given to
  // the constructor or a copy.
  void Advance(int64_t time, State& state) const;

 private:
  friend class Run;

  // What one landing of each pulse adds to a quantity.
  using Slopes = std::span<const int64_t>;

  // A fact that changes. For a real, `base` and its slopes count in its bits.
  struct Mover {
    size_t fact;
    int64_t base;
  };

  // A value that is `base` plus each slope times its pulse's count. Only whole numbers have slopes.
  struct Line {
    Scalar base;
    std::array<int64_t, kMaxPulses> slopes;
  };

  // What to do with a part of an expression that is not a line.
  enum class Curves : uint8_t { kGiveUp, kHoldStill };

  void Measure(size_t pulse);
  void KeepInRange(const Mover& mover);
  void KeepUniform(size_t pulse, const Effect& effect);
  void KeepRealSumUniform(size_t pulse, const Effect& effect, const Mover& mover);
  void KeepBelowCap(size_t pulse, Code capped);
  void KeepSkipped(size_t pulse);
  void KeepOutOfRange(Code code, const Field& field);
  void EndBefore(size_t pulse);

  void Hold(Code code);
  void HoldByBisection(Code code);
  void HoldOrder(Op comparison, const Line& difference);
  void Confine(int64_t base, Slopes slopes, int64_t low, int64_t high);
  bool Trace(Code code, Curves curves, Line& line);
  bool TraceOperation(Code code, Curves curves, Line& line);
  bool Combine(Op op, const Line& left, const Line& right, Line& result) const;
  bool IsFlat(Slopes slopes) const;

  Interval EncloseUntil(Code code, int64_t time) const;
  const Mover* FindMover(size_t fact) const;
  size_t FirstSlopeOf(const Mover& mover) const {
    return static_cast<size_t>(&mover - movers_.data()) * pulses_.size();
  }
  Slopes SlopesOf(const Mover& mover) const {
    return {slopes_.data() + FirstSlopeOf(mover), pulses_.size()};
  }
  bool Moves(Code code) const;
  Scalar Now(Code code) const { return Evaluate(code, fields_, words_, old_words_); }

  const Field* fields_;
  const uint64_t* words_;
  const uint64_t* old_words_;
  std::span<const Pulse> pulses_;
  int64_t horizon_;
  // The time by which no fact has left its range or its power of two.
  int64_t range_horizon_;
  uint64_t skipped_ = 0;
  size_t mover_count_ = 0;
  std::array<Mover, kMaxMovers> movers_;
  // Mover by mover. Room for all would take 32 KB of the stack, half of what WebAssembly has.
  absl::InlinedVector<int64_t, std::min<size_t>(kMaxMovers* kMaxPulses, 384)> slopes_;
};

// Room for pulses costs time whether it is used or not, so a `Run` has room for one.
using Drift = BasicDrift<64>;
extern template class BasicDrift<1>;
extern template class BasicDrift<64>;

// How often one list of effects can be applied at once.
//
//   Run run(state, effects);
//   run.Watch(action.needs);
//   run.Apply(run.times(), state);
class Run {
 public:
  // Refers to `state`, which must stay as it is until `Apply`. `limit` is at least 1.
  Run(const State& state, std::span<const Effect> effects, int64_t limit = kForever)
      : pulse_{.effects = effects}, drift_(state, {&pulse_, 1}, limit) {}
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  // As for `Drift`.
  void Watch(Code code, const State* old = nullptr) { drift_.Watch(code, old); }
  void Watch(const Expr& expr, const State* old = nullptr) { drift_.Watch(expr, old); }
  void Watch(std::span<const Expr> exprs, const State* old = nullptr) { drift_.Watch(exprs, old); }
  void Watch(FactId fact) { drift_.Watch(fact); }

  // So many applications succeed, and each starts with all that is watched unchanged: only the last
  // can change it. It is 0 if the effects do not apply, and otherwise in [1, limit].
  int64_t times() const;

  // Applies the effects `count` times, from 0 to `times()`. `state` is the one given to the
  // constructor or a copy.
  void Apply(int64_t count, State& state) const;

 private:
  Pulse pulse_;
  BasicDrift<1> drift_;
};

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_RUN_H_
