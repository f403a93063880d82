#ifndef GOAP_AGENTS_SRC_DATA_ROUTE_STATE_H_
#define GOAP_AGENTS_SRC_DATA_ROUTE_STATE_H_

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "agents/internal/object_world.h"
#include "goap/surroundings.h"

namespace goap::internal::inline agents {

// Promises that others count on for as long as this lives.
class Commitment {
 public:
  explicit Commitment(std::shared_ptr<const ObjectWorld> world) : world_(std::move(world)) {}
  Commitment(const Commitment&) = delete;
  Commitment& operator=(const Commitment&) = delete;
  ~Commitment() { world_->Withdraw(this, promises_); }

  std::span<const Promise> promises() const { return promises_; }
  void Replace(Entity holder, std::span<const Promise> promises);

 private:
  std::shared_ptr<const ObjectWorld> world_;
  std::vector<Promise> promises_;
};

// What an agent keeps if its plans have targets.
struct RouteState {
  explicit RouteState(std::shared_ptr<const ObjectWorld> world) : commitment(std::move(world)) {}

  // Of all its plans.
  Commitment commitment;
  std::vector<LastVisit> visits;
  // Those of its latest search.
  std::unique_ptr<Surroundings> surroundings;
  // The view before and after an outcome callback, until the difference has landed.
  State before;
  State after;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_ROUTE_STATE_H_
