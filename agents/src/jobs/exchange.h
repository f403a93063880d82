#ifndef GOAP_AGENTS_SRC_JOBS_EXCHANGE_H_
#define GOAP_AGENTS_SRC_JOBS_EXCHANGE_H_

#include <span>
#include <vector>

#include "agents/src/jobs/bids.h"

namespace goap::internal::inline agents {

// Lets shares with the same actions change places while that shortens the team's walk. Taking the
// cheapest first sends everyone to what is near the site, and leaves the far objects for later.
//
// `ahead` has the shares that the winners of `now` would take next, whose `bidder` is the index of
// that first bid. Returns whether one of `now` has changed.
bool ExchangeShares(std::span<const Bidder> bidders, std::vector<Bid>& now, std::vector<Bid>& ahead,
                    Appraiser& appraiser);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_JOBS_EXCHANGE_H_
