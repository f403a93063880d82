#ifndef GOAP_PLANNER_SRC_TASK_SEGMENTED_VECTOR_H_
#define GOAP_PLANNER_SRC_TASK_SEGMENTED_VECTOR_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace goap::internal::inline planner {

// A vector that grows without moving what it holds, so that no step of a search has to copy all
// that came before. Clearing it keeps the storage.
template <typename T>
class SegmentedVector {
 public:
  SegmentedVector() = default;
  SegmentedVector(const SegmentedVector&) = delete;
  SegmentedVector& operator=(const SegmentedVector&) = delete;

  bool empty() const { return size_ == 0; }
  uint32_t size() const { return size_; }
  // Budgets count it, so `T` must have one size on every platform: no pointer, no `size_t`, and
  // `alignas(8)` if it has a double, which 32-bit x86 aligns to 4.
  size_t bytes() const { return size_ * sizeof(T); }

  T& operator[](uint32_t i) { return (*segments_[i / kSegmentSize])[i % kSegmentSize]; }
  const T& operator[](uint32_t i) const { return (*segments_[i / kSegmentSize])[i % kSegmentSize]; }

  void Clear() { size_ = 0; }
  // Returns its index.
  uint32_t Push(const T& item) {
    if (size_ == capacity_) [[unlikely]] {
      AddSegments();
    }
    (*this)[size_] = item;
    return size_++;
  }
  T Pop() { return (*this)[--size_]; }

 private:
  static constexpr uint32_t kSegmentSize = 128;
  using Segment = std::array<T, kSegmentSize>;

  // Many at once when there are many, or freeing them all would take milliseconds.
  void AddSegments() {
    const size_t count = std::clamp<size_t>(segments_.size() / 4, 1, 32);
    for (Segment& segment : slabs_.emplace_back(count)) segments_.push_back(&segment);
    capacity_ += static_cast<uint32_t>(count) * kSegmentSize;
  }

  std::vector<std::vector<Segment>> slabs_;
  std::vector<Segment*> segments_;
  uint32_t size_ = 0;
  uint32_t capacity_ = 0;
};

// The most that one search may use, so that all that it stores can be numbered in 32 bits.
inline constexpr uint64_t kMostSearchBytes = uint64_t{15} << 30;

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_TASK_SEGMENTED_VECTOR_H_
