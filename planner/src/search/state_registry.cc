#include "planner/src/search/state_registry.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace goap::internal::inline planner {
namespace {

// The first page grows fourfold, from the one size to the other, before it is split.
constexpr uint32_t kFirstPageSize = 64;
constexpr uint32_t kFullPageSize = 4096;

}  // namespace

void StateRegistry::Clear(size_t word_count) {
  word_count_ = word_count;
  state_shift_ = std::max(kWordShift - static_cast<int>(std::bit_width(word_count - 1)), 0);
  nodes_.Clear();
  page_count_ = 0;
  page_size_ = kFirstPageSize;
  depth_ = 0;
  directory_.assign(1, &AddPage(0));
}

void StateRegistry::MakeRoom(size_t segment) {
  if (segment == words_.size()) words_.emplace_back();
  if (words_[segment].size() < word_count_ << state_shift_)
    words_[segment].resize(word_count_ << state_shift_);
}

StateRegistry::Page& StateRegistry::AddPage(int depth) {
  if (page_count_ == pages_.size()) pages_.push_back(std::make_unique<Page>());
  Page& page = *pages_[page_count_++];
  page.slots.assign(page_size_, {});
  page.count = 0;
  page.depth = depth;
  return page;
}

// Makes room in the page of that hash.
void StateRegistry::Grow(uint32_t hash) {
  Page& page = PageOf(hash);
  moving_.resize(page.count + 1);
  size_t count = 0;
  for (const Slot slot : page.slots) {
    moving_[count] = slot;
    count += slot.node != kNone;
  }
  if (page_size_ < kFullPageSize) {
    page_size_ *= 4;
  } else {
    Split(page, hash);
  }
  page.slots.assign(page_size_, {});
  page.count = 0;
  for (const Slot slot : std::span(moving_).first(count)) {
    Page& home = PageOf(slot.hash);
    uint32_t index = slot.hash;
    while (home.slots[index & (page_size_ - 1)].node != kNone) ++index;
    home.slots[index & (page_size_ - 1)] = slot;
    ++home.count;
  }
}

// Gives the upper half of the page's hashes to a new one.
void StateRegistry::Split(Page& page, uint32_t hash) {
  if (page.depth == depth_) {
    ++depth_;
    directory_.resize(2 * directory_.size());
    for (size_t i = directory_.size(); i-- > 0;) directory_[i] = directory_[i / 2];
  }
  const size_t half = size_t{1} << (depth_ - ++page.depth);
  const size_t first = ((uint64_t{hash} << depth_) >> 32) / (2 * half) * (2 * half);
  std::fill_n(&directory_[first + half], half, &AddPage(page.depth));
}

}  // namespace goap::internal::inline planner
