#include "agents/src/data/shared_log.h"

#include <algorithm>
#include <utility>

#include "agents/src/data/lists.h"

namespace goap::internal::inline agents {

void SharedLog::Series::Add(const Change& change) {
  changes_.push_back(change);
  while (!peaks_.empty() && peaks_.back().size <= change.size) peaks_.pop_back();
  peaks_.push_back(change);
}

void SharedLog::Series::Clear() {
  changes_.clear();
  peaks_.clear();
}

std::span<const SharedLog::Change> SharedLog::Series::Since(size_t place) const {
  return {std::ranges::lower_bound(changes_, place, {}, &Change::place), changes_.end()};
}

double SharedLog::Series::LargestSince(size_t place) const {
  return std::ranges::lower_bound(peaks_, place, {}, &Change::place)->size;
}

void SharedLog::Open(size_t members) { heard_.assign(members, 0); }

void SharedLog::Close() {
  heard_.clear();
  used_ = size_ = 0;
  listener = nullptr;
}

void SharedLog::Add(FactId fact, Scalar before, bool higher, double size) {
  const std::span<History> used = std::span(histories_).first(used_);
  History* history = FindEntry(used, fact, &History::fact);
  if (history == nullptr) {
    if (used_ == histories_.size()) histories_.emplace_back();
    history = &histories_[used_++];
    history->fact = fact;
    for (Series* series : {&history->all, &history->rises, &history->falls}) series->Clear();
  }
  const Change change = {size_++, before, size};
  history->all.Add(change);
  (higher ? history->rises : history->falls).Add(change);
}

size_t SharedLog::MarkHeard(uint32_t member) { return std::exchange(heard_[member], size_); }

}  // namespace goap::internal::inline agents
