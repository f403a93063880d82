#include "agents/src/data/packed_plan.h"

namespace goap::internal::inline agents {

void PackedPlan::Unpack(std::vector<Step>& steps) const {
  steps.clear();
  Unpack(words_.data(), words_.data() + words_.size(), steps);
}

void PackedPlan::Unpack(const uint16_t* begin, const uint16_t* end, std::vector<Step>& steps) {
  while (end != begin) {
    Step& step = steps.emplace_back(*Iterator(end));
    const size_t body = step.is_loop() ? ReadLong(end).code : 0;
    end -= WordsOfEntry(end);
    Unpack(end - body, end, step.repeat);
    end -= body;
  }
}

void PackedPlan::SetWait(Time wait, bool deliberate) {
  if (!empty() && front().is_wait()) PopFront();
  if (wait > Time::zero()) PushFront(Step::Wait(wait, deliberate));
  EnterLoops();
}

void PackedPlan::PushLongStep(const Step& step) {
  if (step.is_wait()) {
    return PushLong(
        {static_cast<uint32_t>(step.action), (step.deliberate ? -1 : 1) * step.wait.count()},
        kMarker);
  }
  if (step.target != Entity::kNone) {
    words_.resize(words_.size() + kTargetWords);
    std::memcpy(&words_[words_.size() - kTargetWords], &step.target, sizeof(step.target));
    return PushLong({static_cast<uint32_t>(step.action) + kTargeted, step.times}, kMarker);
  }
  if (!step.is_loop()) return PushLong({static_cast<uint32_t>(step.action), step.times}, kMarker);
  const size_t before = words_.size();
  PushFront(step.repeat);
  if (words_.size() == before) return;
  PushLong({static_cast<uint32_t>(words_.size() - before), step.times}, kLoopMarker);
}

void PackedPlan::PushLong(Long entry, uint16_t marker) {
  const size_t at = words_.size();
  words_.resize(at + kLongWords, marker);
  std::memcpy(&words_[at], &entry.code, sizeof(entry.code));
  std::memcpy(&words_[at + kCodeWords], &entry.count, sizeof(entry.count));
}

void PackedPlan::EnterLoops() {
  while (!empty() && words_.back() == kLoopMarker) {
    const auto [length, times] = ReadLong(words_.data() + words_.size());
    words_.resize(words_.size() - kLongWords);
    if (times == 1) continue;
    const size_t body = words_.size() - length;
    PushLong({length, times - 1}, kLoopMarker);
    for (size_t i = 0; i < length; ++i) words_.push_back(uint16_t{words_[body + i]});
  }
}

}  // namespace goap::internal::inline agents
