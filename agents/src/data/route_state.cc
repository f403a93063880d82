#include "agents/src/data/route_state.h"

#include <algorithm>
#include <span>

namespace goap::internal::inline agents {
void Commitment::Replace(Entity holder, std::span<const Promise> promises) {
  if (std::ranges::equal(promises, promises_)) return;
  world_->Withdraw(this, promises_);
  promises_.assign(promises.begin(), promises.end());
  world_->Publish(this, holder, promises_);
}

}  // namespace goap::internal::inline agents
