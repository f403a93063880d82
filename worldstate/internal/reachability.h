#ifndef GOAP_WORLDSTATE_INTERNAL_REACHABILITY_H_
#define GOAP_WORLDSTATE_INTERNAL_REACHABILITY_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "goap/effect.h"
#include "goap/state.h"
#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal::inline worldstate {

// Encloses the states that can be reached from a start, by abstract interpretation (Cousot and
// Cousot, 1977). Each fact gets an interval, and each whole fact a congruence (Granger, 1989). So
// it can show that a goal is out of reach even where the states are endless.
//
// It reuses its storage, and refers to the transitions that it is given.
class Reachability {
 public:
  // The difference of an equation's sides is always `remainder` plus a multiple of `modulus`.
  struct Parity {
    int64_t remainder;
    int64_t modulus;
  };

  // `old` is what `Old` reads in the conditions that are asked about. It copies both.
  void Start(const Schema& schema, const StateBox& start, const StateBox& old);
  // Whether the effects read a state in which the needs hold, or one that has changed since.
  enum class Needs : uint8_t { kHold, kHeldBefore };
  void AddTransition(std::span<const Expr> needs, std::span<const Effect> effects,
                     Needs when = Needs::kHold) {
    transitions_.push_back({when == Needs::kHold ? needs : std::span<const Expr>(), effects,
                            when == Needs::kHold ? std::span<const Expr>() : needs});
  }

  bool done() const { return unchanged_ >= transitions_.size(); }
  // Follows one transition. Returns about how many operations it evaluated.
  int64_t Step();
  // Steps until it is done, and returns false if that takes more than so many operations.
  bool Finish(int64_t operations = std::numeric_limits<int64_t>::max()) {
    while (!done() && operations > 0) operations -= Step();
    return done();
  }

  // The rest is for when it is done.
  const Interval& operator[](FactId fact) const { return box_[fact]; }
  Interval Enclose(Code code) const { return box_.Enclose(code, &old_); }
  Interval EncloseAtStart(Code code) const { return start_.Enclose(code, &old_); }
  // By fact, whether it has an effect in a transition that might apply.
  const std::vector<bool>& written() const { return written_; }
  // False if it is proven that they never hold together.
  bool MayHold(std::span<const Expr> conditions);
  // Nothing unless the condition is an equation that fails by parity.
  std::optional<Parity> WrongParity(Code condition);
  // Whether parity has ruled anything out since the start.
  bool used_parity() const { return used_parity_; }

 private:
  struct Transition {
    std::span<const Expr> needs;
    std::span<const Effect> effects;
    std::span<const Expr> earlier_needs;
  };

  // Narrows `guarded_` to where the conditions hold, and returns false if that is nowhere.
  bool Guard(std::span<const Expr> conditions);
  bool Narrow(Code number, Op op, Scalar bound);
  void Unguard(std::span<const Expr> conditions);
  Interval Image(const Effect& effect);
  bool Widen(const Transition& transition, const Effect& effect, const Interval& image);
  int64_t StrideOf(std::span<const LinearForm::Term> sum, std::span<const Effect> effects);

  std::span<const Field> fields_;
  std::vector<Transition> transitions_;
  size_t next_ = 0;
  size_t unchanged_ = 0;  // How many transitions in a row have added nothing.
  int64_t operations_ = 0;
  bool used_parity_ = false;

  StateBox start_;
  StateBox box_;
  StateBox old_;
  StateBox guarded_;  // Equal to `box_` between steps.
  std::vector<uint8_t> widenings_;
  std::vector<bool> written_;
  // A whole fact differs from its lowest start by a multiple of this.
  std::vector<int64_t> strides_;

  std::vector<Literal> conjuncts_;
  std::vector<Interval> images_;
  LinearForm equation_;
  LinearForm change_;
};

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_REACHABILITY_H_
