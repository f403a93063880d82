#ifndef GOAP_PLANNER_SRC_ROUTES_USE_LIMIT_H_
#define GOAP_PLANNER_SRC_ROUTES_USE_LIMIT_H_

#include <cstdint>
#include <vector>

#include "planner/src/routes/route_task.h"

namespace goap::internal::inline planner {

// Bounds how often one route can apply an operator at one object, by playing it on those of the
// object's facts that nothing can replenish.
class UseLimit {
 public:
  static constexpr uint32_t kUnlimited = ~0U;

  void Reset(RouteTask& task);

  // For the operator of that index, and an object of that kind with those bits.
  uint32_t Find(size_t index, KindId kind, const uint64_t* object);

 private:
  bool IsTracked(FactId fact) const { return tracked_[row_ + Index(fact)]; }
  bool ReadsOnlyTracked(Code code) const;
  bool MayPass(const Rule& rule) const;
  // Returns false if that changes nothing.
  bool Consume(const Rule& rule);

  RouteTask* task_ = nullptr;
  // By operator and fact. The row is that of the operator at hand.
  std::vector<bool> tracked_;
  size_t row_ = 0;
  std::vector<uint64_t> words_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ROUTES_USE_LIMIT_H_
