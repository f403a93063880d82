#include "agents/src/jobs/exchange.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

namespace goap::internal::inline agents {
namespace {

constexpr int kMostSweeps = 8;
// Less than this is rounding.
constexpr double kLeastGain = 1e-6;

// The walks between the shares of each winner. Those within a share stay as they are.
class Tours {
 public:
  Tours(std::span<const Bidder> bidders, std::vector<Bid>& now, std::vector<Bid>& ahead,
        Appraiser& appraiser)
      : appraiser_(appraiser) {
    for (Bid& bid : now) {
      tours_.push_back({&bidders[bid.bidder], slots_.size()});
      AddSlot(bid, tours_.size() - 1);
    }
    for (Bid& bid : ahead) {
      tours_[bid.bidder].second = slots_.size();
      AddSlot(bid, bid.bidder);
    }
  }

  bool Sweep() {
    bool has_gained = false;
    for (size_t a = 0; a < slots_.size(); ++a) {
      for (size_t b = 0; b < a; ++b) has_gained = TrySwap(slots_[a], slots_[b]) || has_gained;
    }
    return has_gained;
  }

 private:
  struct Slot {
    Bid* bid;
    size_t tour;
    // Of its first and last targets.
    std::pair<Point, Point> ends;
    size_t first_step;
  };
  struct Tour {
    const Bidder* bidder;
    size_t first;
    std::optional<size_t> second = {};
  };

  void AddSlot(Bid& bid, size_t tour) {
    const auto has_target = [](const Step& step) { return step.target != Entity::kNone; };
    const auto position = [&](const Step& step) {
      return appraiser_.Find(step.target, ObjectWorld::Promises::kIgnored)->position;
    };
    const auto first = std::ranges::find_if(bid.steps, has_target);
    const auto last = std::find_if(bid.steps.rbegin(), bid.steps.rend(), has_target);
    slots_.push_back({&bid,
                      tour,
                      {position(*first), position(*last)},
                      static_cast<size_t>(first - bid.steps.begin())});
  }

  double LegTo(const Tour& tour, const Point& from, const Slot& slot, bool measured) {
    return measured ? appraiser_.Length(*tour.bidder, from, slot.bid->steps[slot.first_step])
                    : StraightDistance(from, slot.ends.first);
  }

  double LengthOf(const Slot& a, const Slot& b, bool measured) {
    double length = 0;
    for (const size_t index : {a.tour, b.tour}) {
      const Tour& tour = tours_[index];
      const Slot& first = slots_[tour.first];
      length += LegTo(tour, tour.bidder->position, first, measured);
      if (tour.second) length += LegTo(tour, first.ends.second, slots_[*tour.second], measured);
    }
    return length;
  }

  bool TrySwap(Slot& a, Slot& b) {
    const auto is_alike = [](const Step& x, const Step& y) {
      return x.action == y.action && x.times == y.times;
    };
    if (a.bid->part != b.bid->part || !std::ranges::equal(a.bid->steps, b.bid->steps, is_alike)) {
      return false;
    }
    const auto swap = [&] {
      std::swap(a.bid->steps, b.bid->steps);
      std::swap(a.bid->share.target, b.bid->share.target);
      std::swap(a.ends, b.ends);
    };
    // The terrain is asked only once the straight lines promise a gain.
    for (const bool measured : {false, true}) {
      const double before = LengthOf(a, b, measured);
      swap();
      const bool gains = LengthOf(a, b, measured) < before - kLeastGain;
      if (!gains || !measured) swap();
      if (!gains) return false;
    }
    a.bid->share.exchanged = b.bid->share.exchanged = true;
    return true;
  }

  Appraiser& appraiser_;
  std::vector<Slot> slots_;
  std::vector<Tour> tours_;
};

}  // namespace

bool ExchangeShares(std::span<const Bidder> bidders, std::vector<Bid>& now, std::vector<Bid>& ahead,
                    Appraiser& appraiser) {
  Tours tours(bidders, now, ahead, appraiser);
  for (int sweep = 0; sweep < kMostSweeps && tours.Sweep();) ++sweep;
  return std::ranges::any_of(now, [](const Bid& bid) { return bid.share.exchanged; });
}

}  // namespace goap::internal::inline agents
