#ifndef GOAP_PLANNER_SRC_PATTERN_DB_PROJECTION_H_
#define GOAP_PLANNER_SRC_PATTERN_DB_PROJECTION_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "planner/src/pattern_db/finite_domain_task.h"

namespace goap::internal::inline planner {

// A space seen through a pattern: a grid of cells, and where each operator can lead from each.
class Projection {
 public:
  // A variable that is in the pattern.
  struct Dimension {
    uint32_t var;
    Range window;
    uint32_t size;
    uint32_t stride;

    uint32_t Coordinate(uint64_t value) const {
      return static_cast<uint32_t>(std::clamp(value, window.low, window.high) - window.low);
    }
  };

  // The coordinates from `first` up to but not including `end`. There are several when the end of a
  // window stands for many values, and none when the operator does not apply.
  struct Targets {
    uint16_t first = 0;
    uint16_t end = 0;
  };

  // Where an operator leads along one dimension.
  struct Relation {
    uint32_t dimension;
    uint32_t offset;  // For `targets`.
  };

  // An operator that can change cells. Its relations are in the order of the dimensions.
  struct AbstractOperator {
    uint32_t op;
    std::vector<Relation> relations;
  };

  // A window may have no more values than this.
  static constexpr uint64_t kLargestDimension = 4096;
  static constexpr uint32_t kMostCells = 1 << 26;

  Projection(const FiniteDomainTask& fdr, const Pattern& pattern);

  uint32_t size() const { return size_; }
  // In order of stride. Those that fewest operators touch come first.
  std::span<const Dimension> dimensions() const { return dimensions_; }
  std::span<const AbstractOperator> operators() const { return operators_; }
  // The goal, as an operator that leads from each of its cells to that cell.
  std::span<const Relation> goal() const { return goal_; }

  Targets targets(Relation relation, uint32_t from) const {
    return targets_[relation.offset + from];
  }

  uint32_t Cell(const FiniteDomainTask::Valuation& values) const;

 private:
  // Returns whether any coordinate can change.
  bool Relate(const FiniteDomainTask& fdr, std::span<const FiniteDomainTask::PrePost> pre_posts,
              std::span<const uint32_t> dimension_of, std::vector<Relation>& relations);

  uint32_t size_ = 1;
  std::vector<Dimension> dimensions_;
  std::vector<AbstractOperator> operators_;
  std::vector<Relation> goal_;
  std::vector<Targets> targets_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PATTERN_DB_PROJECTION_H_
