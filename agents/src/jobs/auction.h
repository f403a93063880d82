#ifndef GOAP_AGENTS_SRC_JOBS_AUCTION_H_
#define GOAP_AGENTS_SRC_JOBS_AUCTION_H_

#include <cstdint>
#include <span>
#include <vector>

#include "agents/src/jobs/bids.h"

namespace goap::internal::inline agents {

struct AuctionResult {
  // At most one for each bidder.
  std::vector<Bid> awards;
  bool has_open_work = false;
  // Whether it has given out all that one auction may, so that there may be more.
  bool is_cut_short = false;
  // If the caller can do none of what it has tried and there is more: how many of the postings its
  // next call may pass over. Otherwise 0.
  size_t passed_over = 0;
  int64_t work = 0;
};

struct AuctionRules {
  // Whether there is none unless the caller can do some of the work.
  bool needs_caller = true;
  size_t passed_over = 0;
};

// Shares out the open work that is nearest to the first bidder, who is the caller. It is a
// sequential auction (Koenig and others, 2006): the cheapest bid of all wins, what it promises
// counts in the other bids, and so on. A bid is only worked out once the straight way to the job
// makes it look best.
AuctionResult HoldAuction(BoardData& board, std::span<const Bidder> bidders, AuctionRules rules);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_JOBS_AUCTION_H_
