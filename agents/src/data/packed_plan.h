#ifndef GOAP_AGENTS_SRC_DATA_PACKED_PLAN_H_
#define GOAP_AGENTS_SRC_DATA_PACKED_PLAN_H_

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <span>

#include "absl/container/inlined_vector.h"
#include "goap/plan.h"

namespace goap::internal::inline agents {

// What is left of a plan, in two bytes for a single step. A dozen of those need no allocation.
//
// The steps lie last to first, so that the one that is done comes off the end. One that does not
// fit in a word is stored whole, under a marker. A wait has its length in place of a count, negated
// if it is deliberate.
class PackedPlan {
 public:
  class Iterator {
   public:
    using value_type = Step;
    using difference_type = ptrdiff_t;

    Iterator() = default;
    explicit Iterator(const uint16_t* end) : end_(end) {}

    Step operator*() const {
      if (end_[-1] != kMarker) return {.action = ActionId{end_[-1]}};
      Step step;
      std::memcpy(&step.action, end_ - kLongWords, sizeof(step.action));
      std::memcpy(&step.times, end_ - kLongWords + kActionWords, sizeof(step.times));
      if (!step.is_wait()) return step;
      return {.wait = Time(std::abs(step.times)), .deliberate = step.times < 0};
    }
    Iterator& operator++() {
      end_ -= end_[-1] == kMarker ? kLongWords : 1;
      return *this;
    }
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    friend bool operator==(Iterator, Iterator) = default;

   private:
    const uint16_t* end_ = nullptr;
  };

  Iterator begin() const { return Iterator(words_.data() + words_.size()); }
  Iterator end() const { return Iterator(words_.data()); }
  bool empty() const { return words_.empty(); }
  Step front() const { return *begin(); }

  // Both keep the storage.
  void Clear() { words_.resize(0); }
  void Assign(std::span<const Step> steps) {
    Clear();
    for (size_t i = steps.size(); i-- > 0;) PushFront(steps[i]);
  }

  // Takes off that many repeats of the first step, which must have them.
  void CountDown(int64_t times) {
    const Step first = front();
    words_.resize(words_.size() - (words_.back() == kMarker ? kLongWords : 1));
    if (first.times > times) PushFront({first.action, first.times - times});
  }

  // Makes the plan begin with that wait, in place of any that it has. One of no length is left out.
  void SetWait(Time wait, bool deliberate) {
    if (!empty() && front().is_wait()) CountDown(1);
    if (wait > Time::zero()) PushFront({.wait = wait, .deliberate = deliberate});
  }

  // Of the first step that is no wait, or `kNone`.
  ActionId FirstAction() const {
    for (const Step& step : *this) {
      if (!step.is_wait()) return step.action;
    }
    return ActionId::kNone;
  }

 private:
  static constexpr uint16_t kMarker = 0xFFFF;
  static constexpr size_t kActionWords = sizeof(ActionId) / sizeof(uint16_t);
  static constexpr size_t kLongWords = kActionWords + sizeof(int64_t) / sizeof(uint16_t) + 1;

  void PushFront(Step step) {
    if (step.times == 1 && Index(step.action) < kMarker) {
      return words_.push_back(static_cast<uint16_t>(step.action));
    }
    if (step.is_wait()) step.times = step.deliberate ? -step.wait.count() : step.wait.count();
    const size_t at = words_.size();
    words_.resize(at + kLongWords, kMarker);
    std::memcpy(&words_[at], &step.action, sizeof(step.action));
    std::memcpy(&words_[at + kActionWords], &step.times, sizeof(step.times));
  }

  absl::InlinedVector<uint16_t, 12> words_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_PACKED_PLAN_H_
