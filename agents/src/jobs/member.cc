#include "agents/src/jobs/member.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <iterator>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "agents/src/context/agent_context.h"
#include "agents/src/context/changes.h"
#include "agents/src/execution/goals.h"
#include "agents/src/execution/promises.h"
#include "agents/src/execution/step.h"
#include "agents/src/jobs/auction.h"
#include "agents/src/timeline/courier.h"
#include "base/internal/text.h"
#include "behaviors/internal/data.h"
#include "behaviors/internal/optional_field.h"
#include "goap/random.h"
#include "planner/internal/goal_interest.h"

namespace goap::internal::inline agents {
namespace {

constexpr Time kFirstSpread = std::chrono::milliseconds(32);
// After finding nothing open.
constexpr Time kQuietTime = std::chrono::milliseconds(250);
// A member whose clock is further behind the board's is on another clock.
constexpr Time kLongestWait = std::chrono::seconds(2);

// Offline, where little changes for an idle member, each vain round so far doubles its rest.
constexpr uint32_t kMostVainRounds = 7;

constexpr double kUnoccupied = -std::numeric_limits<double>::infinity();

struct Membership {
  Time next_call = {};
  // It has left a share unused, and gets no other before this.
  Time declines_until = {};
  // Over how long its next call is spread, while it keeps finding the board busy.
  Time spread = {};
  // As in `AuctionResult`.
  uint64_t passed_over = 0;
  // How often in a row it has gone through all the postings in vain, and when it last did.
  uint32_t vain_rounds = 0;
  Time last_vain_round = {};
  // Whether the next call follows the end of a share, or is its first.
  bool has_news = true;
  // The job of its last share, which may be done now.
  Entity last_target = Entity::kNone;
};

// The priority that a job must exceed. Nothing if it can take no share at all.
std::optional<double> OccupationOf(const AgentData& agent) {
  if (agent.paused || agent.stalled) return std::nullopt;
  const GoalInfo* share = StandingShare(agent);
  if (share != nullptr && !share->share->plan.empty()) return std::nullopt;
  if (!agent.root.lifecycle.running()) return kUnoccupied;
  std::optional<double> occupation;
  ForEachPursuit(agent, [&](const Pursuit& pursuit) {
    if (pursuit.owner->choice() == nullptr || IsCommitted(agent, pursuit)) return;
    const bool is_busy = pursuit.goal != nullptr && !pursuit.goal->over && !pursuit.plan.empty();
    occupation = is_busy ? PriorityOf(agent, *pursuit.goal).value_or(kUnoccupied) +
                               pursuit.owner->choice()->margin
                         : kUnoccupied;
  });
  return occupation;
}

bool IsWaiting(Time until, Time now) { return until > now && until - now <= kLongestWait; }

void GiveShare(const BoardData& board, const Bid& bid, AgentData& agent) {
  Extras& extras = agent.MakeExtras();
  const auto id = static_cast<GoalId>(Index(kFirstOrder) + extras.orders_given);
  if (!IsOrder(id)) return;
  ++extras.orders_given;
  GoalInfo& order = *extras.orders.emplace_back(
      std::make_unique<GoalInfo>(id,
                                 Goal{.wants = {false},
                                      .priority = board.domain.job(bid.share.job).priority,
                                      .note = board.domain.name(bid.share.job)},
                                 *board.endless));
  order.simulated = IsSimulated(bid.part->goal);
  order.share.emplace(ShareInfo{bid.share}).plan.Assign(bid.steps);
  PublishPromises(agent);
  ChooseAgain(agent);
}

// Answers the members' calls.
class Desk {
 public:
  struct Call {
    AgentData* caller = nullptr;
  };

  explicit Desk(JobBoard& board) : board_(board), data_(BoardData::Of(board)) {}

  void Apply(const Call& call, const Writer& /*writer*/, Courier& courier) const {
    AgentData& caller = *call.caller;
    Membership& own = MembershipOf(caller);
    own.next_call = caller.now + caller.type().options.check_retry;
    const std::optional<Bidder> first = AsBidder(caller, /*is_caller=*/true);
    if (!first) return;
    ReviewJobsAt(std::exchange(own.last_target, Entity::kNone), caller);
    auto& agents = static_cast<AgentCourier&>(courier);
    const AgentCourier::Stretch present = agents.Present(caller);
    if (IsWaiting(data_.busy_until, present.end)) {
      // Otherwise all who wait would call again at one instant.
      own.spread = std::min(2 * own.spread + kFirstSpread, caller.type().options.check_retry);
      Random random(static_cast<uint64_t>(caller.entity), caller.now.count());
      own.next_call = caller.now + (data_.busy_until - present.end) +
                      Time(random.Between(0, own.spread.count()));
      return;
    }
    own.spread = {};
    std::vector<Bidder> bidders = {*first};
    int64_t members = 0;
    agents.ForEachAgent([&](AgentData& agent) {
      if (&agent == &caller || agent.type().options.jobs != &board_) return;
      ++members;
      // Those who may be able to do what the caller passes over are left to that.
      const Membership& other = MembershipOf(agent);
      if (own.passed_over > 0 && other.passed_over == 0 && other.vain_rounds == 0) return;
      const std::optional<Bidder> bidder = AsBidder(agent, /*is_caller=*/false, caller.now);
      if (bidder) bidders.push_back(*bidder);
    });
    const AuctionResult result =
        HoldAuction(data_, bidders, {!own.has_news, static_cast<size_t>(own.passed_over)});
    own.passed_over = result.passed_over;
    if (result.passed_over == 0) {
      own.vain_rounds = std::min(own.vain_rounds + 1, kMostVainRounds);
      own.last_vain_round = caller.now;
    }
    for (const Bid& bid : result.awards) {
      AgentData& winner = *bidders[bid.bidder].agent;
      if (&winner != &caller) agents.Reach(winner.entity);
      GiveShare(data_, bid, winner);
      MembershipOf(winner).passed_over = MembershipOf(winner).vain_rounds = 0;
    }
    if (result.is_cut_short || own.passed_over > 0) own.next_call = caller.now + Time(1);
    own.has_news = result.is_cut_short;
    data_.quiet_until = result.has_open_work ? Time() : caller.now + kQuietTime;
    const Time from = std::clamp(data_.busy_until, std::max(present.start, Time()), present.end);
    data_.busy_until = from + (result.work + members / 2) * kTimePerUnit;
  }

 private:
  static Membership& MembershipOf(const AgentData& agent) {
    return FacultyState(agent, agent.type().faculties.back()).As<Membership>();
  }

  // The caller is one even if it is free for nothing.
  std::optional<Bidder> AsBidder(AgentData& agent, bool is_caller, Time now = {}) const {
    const bool declines = MembershipOf(agent).declines_until > std::max(now, agent.now);
    const std::optional<double> occupation = declines ? std::nullopt : OccupationOf(agent);
    const World* world = agent.runtime->options.world;
    const bool is_free = occupation && *occupation < data_.highest_priority;
    if ((!is_free && !is_caller) || world == nullptr) return std::nullopt;
    const std::optional<glm::vec3> here = world->Position(agent.entity);
    if (!here || !IsFinite(*here)) return std::nullopt;
    HearAnyLoggedChanges(agent);
    return Bidder{&agent, occupation.value_or(-kUnoccupied), ToPoint(*here, world->axes())};
  }

  // So that the game learns of a job's end however busy the board is.
  void ReviewJobsAt(Entity target, const AgentData& caller) const {
    auto entry = data_.postings.lower_bound({target, JobId{0}});
    while (entry != data_.postings.end() && entry->first.first == target) {
      const std::optional<Object> object = caller.type().objects->Find(
          {.world = caller.runtime->options.world}, target, ObjectWorld::Promises::kIgnored);
      entry = data_.Review(*entry, object) ? std::next(entry) : data_.postings.erase(entry);
    }
  }

  JobBoard& board_;
  BoardData& data_;
};

class BoardMember final : public FacultyWith<Membership> {
 public:
  explicit BoardMember(JobBoard& board)
      : FacultyWith({.name = "jobs",
                     .offline = true,
                     .events = {EventKind::kGoalReached, EventKind::kGoalDropped, EventKind::kIdle,
                                EventKind::kGoalChosen}}),
        board_(board),
        data_(BoardData::Of(board)),
        desk_(board) {}

 private:
  Progress OnUpdate(Context& context, Membership& own) const override {
    AgentData& agent = AgentContext::AgentOf(context);
    const Time period = agent.type().options.check_retry;
    GoalInfo* share = StandingShare(agent);
    if (share != nullptr && !IsWanted(context, share->share->share)) {
      share->over = true;
      ChooseAgain(agent);
    }
    if (own.next_call > agent.now) return Progress::RunningUntil(own.next_call);
    // It waits to see what the agent makes of what has just ended.
    if (agent.root.wake <= agent.now && agent.root.lifecycle.running()) {
      return Progress::RunningUntil(agent.now);
    }
    if (agent.root.lifecycle.running() && ReturnUnusedShares(agent)) {
      own.declines_until = agent.now + period;
      own.has_news = true;
    }
    if (!ShouldCall(agent, own)) return Progress::RunningUntil(own.next_call = agent.now + period);
    context.Ask(desk_, Desk::Call{&agent});
    return Progress::RunningUntil(agent.now);
  }

  bool IsWanted(const Context& context, const Share& share) const {
    return board_.stage(share.job, share.target) && context.Locate(share.target);
  }

  bool ShouldCall(const AgentData& agent, const Membership& own) const {
    if (data_.postings.empty()) return false;
    const bool rests = (agent.now - own.last_vain_round) * 2 / (1 << own.vain_rounds) <
                       agent.type().options.check_retry;
    if (agent.offline && own.vain_rounds > 0 && rests && !own.has_news && own.passed_over == 0)
      return false;
    const std::optional<double> occupation = OccupationOf(agent);
    return own.has_news || (occupation && *occupation < data_.highest_priority &&
                            !IsWaiting(data_.quiet_until, agent.now));
  }

  void OnObserve(Context& context, Membership& own, const Event& event) const override {
    const AgentData& agent = AgentContext::AgentOf(context);
    if (event.kind == EventKind::kIdle) own.next_call = agent.now;
    for (size_t i = 0; agent.extras && i < agent.extras->orders.size(); ++i) {
      const GoalInfo& order = *agent.extras->orders[i];
      const bool has_ended = order.id == event.goal && event.kind != EventKind::kGoalChosen;
      const bool is_passed_over = order.id != event.goal && event.kind == EventKind::kGoalChosen;
      if (!order.share || !(has_ended || (is_passed_over && !order.over))) continue;
      own.next_call = agent.now;
      own.has_news = true;
      own.last_target = order.share->share.target;
    }
  }

  void OnPersist(Archive& archive, Membership& own) const override {
    archive.Field("next_call", own.next_call);
    OptionalField(archive, "declines_until", own.declines_until);
    OptionalField(archive, "spread", own.spread);
    OptionalField(archive, "passed_over", own.passed_over);
    OptionalField(archive, "vain_rounds", own.vain_rounds);
    own.vain_rounds = std::min(own.vain_rounds, kMostVainRounds);
    OptionalField(archive, "last_vain_round", own.last_vain_round);
    OptionalField(archive, "has_news", own.has_news);
    OptionalField(archive, "last_target", own.last_target);
  }

  const JobBoard& board_;
  const BoardData& data_;
  // Only the board changes through it.
  mutable Desk desk_;
};

}  // namespace

absl::StatusOr<FacultyPtr> MakeBoardMember(JobBoard& board, const AgentTypeData& type) {
  if (&BoardData::Of(board).domain.schema() != &type.domain().schema()) {
    return Invalid("the job board is of another domain than the agent type");
  }
  if (!type.objects) return Invalid("a type with a job board needs objects; call AddTargets");
  return std::make_shared<BoardMember>(board);
}

}  // namespace goap::internal::inline agents
