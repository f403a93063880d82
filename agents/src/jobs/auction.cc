#include "agents/src/jobs/auction.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>

#include "agents/src/execution/checks.h"
#include "agents/src/jobs/exchange.h"

namespace goap::internal::inline agents {
namespace {

// These keep one auction to a millisecond or two. What is left waits for the next call.
constexpr size_t kMostOpenWork = 32;
constexpr size_t kBiddersPerWork = 16;
constexpr size_t kMostAwards = 16;
constexpr int64_t kMostWork = 6000;
constexpr int kMostFailedTries = 6;

// The holder of what is promised for the shares that are only looked ahead to.
constexpr Entity kLater{~uint64_t{0}};

// The work that one auction shares out.
struct Agenda {
  std::vector<OpenWork> open;
  // Work that is as urgent may have been left out from this far from the caller on.
  double horizon = kLeftOut;
  // The rank of the first posting that has been left out, or 0.
  size_t rest = 0;
};

// Reviews the postings from the most urgent and nearest on, until there is enough to share out.
Agenda FindOpenWork(BoardData& board, const Bidder& caller, size_t passed_over,
                    Appraiser& appraiser, int64_t& work) {
  using Entry = BoardData::Postings::iterator;
  const World& world = *caller.agent->runtime->options.world;
  std::vector<std::pair<std::tuple<double, double, size_t>, Entry>> ranked;
  for (auto entry = board.postings.begin(); entry != board.postings.end(); ++entry) {
    const auto [target, job] = entry->first;
    const std::optional<glm::vec3> there = world.Position(target);
    const double distance =
        there ? StraightDistance(caller.position, ToPoint(*there, world.axes())) : 0;
    ranked.push_back(
        {{-board.domain.job(job).priority, distance < kLeftOut ? distance : 0, ranked.size()},
         entry});
  }
  work += std::ssize(ranked) / 2;
  std::ranges::sort(ranked, {}, [](const auto& each) { return each.first; });
  std::vector<OpenWork> open;
  size_t place = std::min(passed_over, ranked.size());
  for (const auto& [rank, entry] : std::span(ranked).subspan(place)) {
    if (open.size() >= kMostOpenWork) {
      const bool is_as_urgent = -std::get<0>(rank) == board.domain.job(open.back().job).priority;
      return {std::move(open), is_as_urgent ? std::get<1>(rank) : kLeftOut, place};
    }
    const auto [target, job] = entry->first;
    const std::optional<Object> object = appraiser.Find(target, ObjectWorld::Promises::kIgnored);
    if (!board.Review(*entry, object)) {
      board.postings.erase(entry);
      continue;
    }
    for (const PreparedPart& part : board.parts[Index(job)]) {
      const OpenWork candidate = {job, target, object->position, &part, place};
      if (part.part.stage == entry->second.stage && appraiser.NextMark(candidate)) {
        open.push_back(candidate);
      }
    }
    ++place;
  }
  return {std::move(open)};
}

// One sequence of awards, whose promises stand for as long as it lives.
class Bidding {
 public:
  Bidding(const Domain& domain, std::span<const Bidder> bidders, const Agenda& agenda,
          Appraiser& appraiser)
      : domain_(domain),
        bidders_(bidders),
        open_(agenda.open),
        appraiser_(appraiser),
        has_won_(bidders.size()) {
    for (size_t work = 0; work < open_.size(); ++work) Invite(work, agenda.horizon);
  }

  // Tries the work in turn, until the first bidder can do some or has failed a few times. Returns
  // the index of the first that it has not tried, or nothing if it can.
  std::optional<size_t> HearCaller() {
    int failures = 0;
    for (size_t work = 0; work < open_.size(); ++work) {
      if (failures >= kMostFailedTries && open_[work].rank != open_[work - 1].rank) return work;
      if (!IsFreeFor(0, work)) continue;
      if (Hear({.work = work})) return std::nullopt;
      ++failures;
    }
    return open_.size();
  }

  // Once it is spent it makes no award that an unheard bid might have won, unless that is the
  // first.
  void Run() {
    while (!queue_.empty() && awards_.size() < kMostAwards) {
      const Entry entry = queue_.top();
      queue_.pop();
      if (has_won_[entry.bidder]) continue;
      const std::optional<State> mark = appraiser_.NextMark(open_[entry.work]);
      if (!mark || (entry.bid && bids_[*entry.bid].mark == mark && Award(entry))) continue;
      if (!is_spent()) {
        Hear(entry);
      } else if (!awards_.empty()) {
        return;
      }
    }
  }

  bool is_spent() const { return appraiser_.work() >= kMostWork || awards_.size() == kMostAwards; }
  std::vector<Bid>& awards() { return awards_; }
  // Each winner, as it will be after its share.
  std::span<const Bidder> winners_ahead() const { return winners_ahead_; }

 private:
  // A bid, or until that has been made a lower bound on it.
  struct Entry {
    double urgency = 0;
    double cost = 0;
    size_t bidder = 0;
    size_t work = 0;
    std::optional<size_t> bid = {};

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  double PriorityOf(size_t work) const { return domain_.job(open_[work].job).priority; }
  bool IsFreeFor(size_t bidder, size_t work) const {
    return PriorityOf(work) > bidders_[bidder].occupation;
  }

  // A member that may be nearer to work beyond the horizon is left to its own call.
  void Invite(size_t work, double horizon) {
    std::vector<Entry> entries;
    for (size_t i = 0; i < bidders_.size(); ++i) {
      if (!IsFreeFor(i, work)) continue;
      const double distance = StraightDistance(bidders_[i].position, open_[work].position);
      if (i > 0 &&
          distance + StraightDistance(bidders_[i].position, bidders_[0].position) > horizon)
        continue;
      entries.push_back({-PriorityOf(work), distance, i, work});
    }
    const auto end = entries.begin() + std::min<ptrdiff_t>(kBiddersPerWork, std::ssize(entries));
    std::partial_sort(entries.begin(), end, entries.end());
    for (Entry& entry : std::span(entries.begin(), end)) {
      entry.cost = LeastCost(*bidders_[entry.bidder].agent, open_[work], entry.cost);
      queue_.push(entry);
    }
  }

  // Every plan for it has to walk to its target.
  static double LeastCost(const AgentData& agent, const OpenWork& work, double distance) {
    double least = kLeftOut;
    for (const ActionId action : work.part->goal.actions()) {
      const Site site = agent.type().objects->SiteOf(action);
      if (site.kind == KindId::kNone) continue;
      least = std::min(least, site.travel_cost * std::max(distance - site.range, 0.0));
    }
    return least;
  }

  bool Hear(const Entry& entry) {
    Bid& bid = bids_.emplace_back(Bid{.bidder = entry.bidder});
    if (!appraiser_.MakeBid(bidders_[entry.bidder], open_[entry.work], bid)) return false;
    queue_.push(
        {-PriorityOf(entry.work), bid.share.cost, entry.bidder, entry.work, bids_.size() - 1});
    return true;
  }

  // Returns false if an earlier award has taken what the bid counts on.
  bool Award(const Entry& entry) {
    const Bidder& bidder = bidders_[entry.bidder];
    std::optional<Appraiser::Prospect> prospect = appraiser_.Foresee(bidder, bids_[*entry.bid]);
    if (!prospect) return false;
    has_won_[entry.bidder] = true;
    commitments_.emplace_back(bidder.agent->type().objects)
        .Replace(bidder.facts_ahead ? kLater : bidder.agent->entity, prospect->promises);
    winners_ahead_.push_back(
        {bidder.agent, bidder.occupation, prospect->position, std::move(prospect->facts)});
    Share& share = awards_.emplace_back(bids_[*entry.bid]).share;
    const Entry* rival = nullptr;
    for (const Entry& other : queue_.entries()) {
      if (other.work == entry.work && !has_won_[other.bidder] &&
          (rival == nullptr || other < *rival)) {
        rival = &other;
      }
    }
    if (rival != nullptr && rival->cost < kLeftOut) {
      share.rival = bidders_[rival->bidder].agent->entity;
      share.rival_cost = rival->cost;
    }
    return true;
  }

  struct Queue : std::priority_queue<Entry, std::vector<Entry>, std::greater<>> {
    const std::vector<Entry>& entries() const { return c; }
  };

  const Domain& domain_;
  std::span<const Bidder> bidders_;
  std::span<const OpenWork> open_;
  Appraiser& appraiser_;
  Queue queue_;
  std::vector<Bid> bids_;
  std::vector<bool> has_won_;
  std::vector<Bid> awards_;
  std::vector<Bidder> winners_ahead_;
  std::deque<Commitment> commitments_;
};

// Gives each bid what it costs its new bidder. Returns false if one of them could not do it.
bool Reappraise(std::span<const Bidder> bidders, std::vector<Bid>& bids, Appraiser& appraiser) {
  std::deque<Commitment> commitments;
  for (Bid& bid : bids) {
    const Bidder& bidder = bidders[bid.bidder];
    const std::optional<Appraiser::Prospect> prospect = appraiser.Foresee(bidder, bid);
    if (!prospect) return false;
    commitments.emplace_back(bidder.agent->type().objects)
        .Replace(bidder.agent->entity, prospect->promises);
    if (!bid.share.exchanged) continue;
    bid.share = {.job = bid.share.job,
                 .target = bid.share.target,
                 .cost = prospect->cost,
                 .exchanged = true};
  }
  return true;
}

}  // namespace

AuctionResult HoldAuction(BoardData& board, std::span<const Bidder> bidders, AuctionRules rules) {
  AuctionResult result;
  Appraiser appraiser(board, board.planner, *bidders.front().agent, result.work);
  const Agenda agenda =
      FindOpenWork(board, bidders.front(), rules.passed_over, appraiser, result.work);
  const std::vector<OpenWork>& open = agenda.open;
  result.has_open_work = !open.empty() || rules.passed_over > 0;
  result.work += std::ssize(open) * std::ssize(bidders) / 8;
  std::vector<Bid> ahead;
  {
    Bidding bidding(board.domain, bidders, agenda, appraiser);
    if (const std::optional<size_t> untried = bidding.HearCaller()) {
      // What follows is no more urgent.
      if (!open.empty() &&
          board.domain.job(open.back().job).priority > bidders.front().occupation) {
        result.passed_over = agenda.rest;
      }
      if (*untried < open.size()) result.passed_over = open[*untried].rank;
      if (rules.needs_caller) return result;
    }
    bidding.Run();
    result.awards = std::move(bidding.awards());
    result.is_cut_short = !result.awards.empty() && result.awards.size() < bidders.size() &&
                          (bidding.is_spent() || open.size() >= kMostOpenWork);
    if (result.awards.size() < 2) return result;
    Bidding next(board.domain, bidding.winners_ahead(), agenda, appraiser);
    next.Run();
    ahead = std::move(next.awards());
  }
  std::vector<Bid> exchanged = result.awards;
  if (ExchangeShares(bidders, exchanged, ahead, appraiser) &&
      Reappraise(bidders, exchanged, appraiser)) {
    result.awards = std::move(exchanged);
  }
  return result;
}

}  // namespace goap::internal::inline agents
