#ifndef GOAP_AGENTS_SRC_DATA_PACKED_PLAN_H_
#define GOAP_AGENTS_SRC_DATA_PACKED_PLAN_H_

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "goap/plan.h"

namespace goap::internal::inline agents {

// What is left of a plan, in two bytes for a single step. A dozen of those need no allocation.
//
// It never begins with a loop. When it comes to one, it writes one pass out ahead of that.
//
// The steps lie last to first, so that the one that is done comes off the end. One that does not
// fit in a word is stored whole, under a marker. A wait has its length in place of a count, negated
// if it is deliberate. A loop has the number of its body's words in place of an action. A step's
// target lies beneath it.
class PackedPlan {
 public:
  // Gives each step once. A loop comes without its body, whose steps follow it.
  class Iterator {
   public:
    using value_type = Step;
    using difference_type = ptrdiff_t;

    Iterator() = default;
    explicit Iterator(const uint16_t* end) : end_(end) {}

    Step operator*() const {
      if (end_[-1] < kLoopMarker) return {.action = ActionId{end_[-1]}};
      const auto [code, count] = ReadLong(end_);
      if (end_[-1] == kLoopMarker) return {ActionId::kLoop, count};
      if (HasTarget(code)) {
        Step step = {ActionId{code - kTargeted}, count};
        std::memcpy(&step.target, end_ - kLongWords - kTargetWords, sizeof(step.target));
        return step;
      }
      if (ActionId{code} != ActionId::kWait) return {ActionId{code}, count};
      return Step::Wait(Time(std::abs(count)), /*deliberate=*/count < 0);
    }
    Iterator& operator++() {
      end_ -= WordsOfEntry(end_);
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
  friend bool operator==(const PackedPlan&, const PackedPlan&) = default;

  // Both keep the storage.
  void Clear() { words_.resize(0); }
  void Assign(std::span<const Step> steps) {
    Clear();
    PushFront(steps);
    EnterLoops();
  }
  // With the bodies in their loops.
  void Unpack(std::vector<Step>& steps) const;

  // Takes off that many repeats of the first step, which must have them.
  void CountDown(int64_t times) {
    Step first = PopFront();
    first.times -= times;
    if (first.times > 0) return PushFront(first);
    if (!empty() && words_.back() == kLoopMarker) EnterLoops();
  }

  // Makes the plan begin with that wait, in place of any that it has. One of no length is left out.
  void SetWait(Time wait, bool deliberate);

  // Of the first step that is an action, or `kNone`.
  ActionId FirstAction() const {
    for (const Step& step : *this) {
      if (step.is_action()) return step.action;
    }
    return ActionId::kNone;
  }

 private:
  static constexpr uint16_t kLoopMarker = 0xFFFE;
  static constexpr uint16_t kMarker = 0xFFFF;
  static constexpr size_t kCodeWords = sizeof(uint32_t) / sizeof(uint16_t);
  static constexpr size_t kLongWords = kCodeWords + sizeof(int64_t) / sizeof(uint16_t) + 1;

  static constexpr size_t kTargetWords = sizeof(Entity) / sizeof(uint16_t);
  // Added to the action of a step that has a target.
  static constexpr uint32_t kTargeted = 1 << 16;

  struct Long {
    uint32_t code;
    int64_t count;
  };

  static Long ReadLong(const uint16_t* end) {
    Long entry = {};
    std::memcpy(&entry.code, end - kLongWords, sizeof(entry.code));
    std::memcpy(&entry.count, end - kLongWords + kCodeWords, sizeof(entry.count));
    return entry;
  }
  static bool HasTarget(uint32_t code) { return code / kTargeted == 1; }
  static size_t WordsOfEntry(const uint16_t* end) {
    if (end[-1] < kLoopMarker) return 1;
    return kLongWords + (end[-1] == kMarker && HasTarget(ReadLong(end).code) ? kTargetWords : 0);
  }
  static void Unpack(const uint16_t* begin, const uint16_t* end, std::vector<Step>& steps);

  Step PopFront() {
    Step first = front();
    words_.resize(words_.size() - WordsOfEntry(words_.data() + words_.size()));
    return first;
  }
  void PushFront(std::span<const Step> steps) {
    for (size_t i = steps.size(); i-- > 0;) PushFront(steps[i]);
  }
  void PushFront(const Step& step) {
    if (step.times != 1 || Index(step.action) >= kLoopMarker || step.target != Entity::kNone) {
      return PushLongStep(step);
    }
    words_.push_back(static_cast<uint16_t>(step.action));
  }
  void PushLongStep(const Step& step);
  void PushLong(Long entry, uint16_t marker);
  void EnterLoops();

  absl::InlinedVector<uint16_t, 12> words_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_PACKED_PLAN_H_
