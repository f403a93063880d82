#ifndef GOAP_AGENTS_SRC_DATA_SHARED_LOG_H_
#define GOAP_AGENTS_SRC_DATA_SHARED_LOG_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "goap/schema.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline agents {

struct AgentData;

// The changes of a group's shared facts during one pass over its members. Telling every member of
// each at once would take time in the square of their number. With a log, a member hears of all
// that it has missed in one go, before its turn and at the end of the pass.
class SharedLog {
 public:
  struct Change {
    // Among all changes in the log.
    size_t place;
    Scalar before;
    double size;
  };

  // Some of the changes of one fact, in order.
  class Series {
   public:
    void Add(const Change& change);
    void Clear();
    // Those from that place on, and the size of the largest. There must be one for the latter.
    std::span<const Change> Since(size_t place) const;
    double LargestSince(size_t place) const;

   private:
    std::vector<Change> changes_;
    // Those that are larger than every later one.
    std::vector<Change> peaks_;
  };

  struct History {
    FactId fact = FactId::kNone;
    Series all = {};
    Series rises = {};
    Series falls = {};
  };

  void Open(size_t members);
  void Close();
  bool is_open() const { return !heard_.empty(); }

  void Add(FactId fact, Scalar before, bool higher, double size);
  std::span<const History> histories() const { return std::span(histories_).first(used_); }
  size_t size() const { return size_; }

  // For a member that joins while the log is open, with the present values.
  void AddMember() { heard_.push_back(size_); }
  // Notes that the member has now heard of all, and returns the place of the first that it had not.
  size_t MarkHeard(uint32_t member);

  // The member whose turn it is, which hears of every change at once.
  AgentData* listener = nullptr;

 private:
  // Those from `used_` on only keep their memory.
  std::vector<History> histories_;
  size_t used_ = 0;
  size_t size_ = 0;
  // By member.
  std::vector<size_t> heard_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_SHARED_LOG_H_
