#include "agents/src/jobs/bids.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "actions/internal/object_view.h"
#include "agents/src/context/drive.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/checks.h"
#include "agents/src/execution/promises.h"
#include "planner/internal/goal_interest.h"
#include "planner/internal/search_state.h"

namespace goap::internal::inline agents {
namespace {

// Five milliseconds or so. A share is a short plan.
constexpr int64_t kBidExpansions = 20'000;
constexpr int64_t kWorkPerLook = 2;

// No callback is asked. An action whose check fails is soon set aside.
bool IsRuledOut(const AgentData& agent, ActionId action) {
  const ActionInfo& info = agent.type().action(action);
  if (!info.Usable(agent.offline) || info.lacks_behavior || IsSetAside(agent, action)) return true;
  const auto* given =
      agent.extras ? FindEntry(agent.extras->checks, action, &std::pair<ActionId, Check>::first)
                   : nullptr;
  return given != nullptr && !Passes(given->second);
}

// For half of the share, a quarter and so on, as long as that is still some progress.
std::vector<State> LesserMarks(const Domain& domain, const Object& object, FactId fact,
                               State mark) {
  constexpr size_t kMostHalvings = 6;
  const Scalar now = ValueOf(object.facts ? *object.facts : domain.start(), fact);
  const bool is_whole = domain.schema()[fact].type() == Type::kWhole;
  std::vector<State> marks;
  while (marks.size() < kMostHalvings) {
    const Scalar size = Compute(Op::kSubtract, ValueOf(mark, fact), now);
    const Scalar half = is_whole ? Scalar::Whole(size.bits - size.bits / 2)
                                 : Compute(Op::kMultiply, size, Scalar::Real(0.5));
    const std::optional<Scalar> next = Fit(FieldOf(mark, fact), Compute(Op::kAdd, now, half));
    if (!next || *next == now || *next == ValueOf(mark, fact)) break;
    Store(fact, *next, mark);
    marks.push_back(mark);
  }
  return marks;
}

}  // namespace

Appraiser::Appraiser(const BoardData& board, std::optional<Planner>& planner, AgentData& caller,
                     int64_t& work)
    : board_(board), planner_(planner), caller_(caller), work_(work) {}

std::optional<Object> Appraiser::Find(Entity entity, ObjectWorld::Promises promises) const {
  work_ += kWorkPerLook;
  return caller_.type().objects->Find({.world = caller_.runtime->options.world}, entity, promises);
}

std::optional<State> Appraiser::NextMark(const OpenWork& work) const {
  const Domain& domain = board_.domain;
  const JobPart& part = work.part->part;
  const std::optional<Object> object = Find(work.target, ObjectWorld::Promises::kCounted);
  if (!object || object->kind == KindId::kNone) return std::nullopt;
  State promised = domain.start();
  BringIntoView(domain, object->kind, object->promised ? object->promised : object->facts,
                promised);
  if (part.want.Holds(promised)) return std::nullopt;
  State mark = domain.start();
  BringIntoView(domain, *object, mark);
  if (part.want.Holds(mark)) return std::nullopt;
  if (!part.quantity) return mark;

  const auto& [fact, rises, wanted] = *part.quantity;
  const bool is_whole = domain.schema()[fact].type() == Type::kWhole;
  const double size = domain.job(work.job).share;
  const Scalar most = Scalar::Real(is_whole ? std::ceil(size) : size);
  const Scalar goal = Evaluate(Postfix::Nodes(wanted), promised);
  const Scalar lack = Compute(Op::kAbs, Compute(Op::kSubtract, goal, ValueOf(promised, fact)));
  const Scalar next =
      Compute(rises ? Op::kAdd : Op::kSubtract, ValueOf(mark, fact), Compute(Op::kMin, lack, most));
  const std::optional<Scalar> fitted = Fit(FieldOf(mark, fact), next);
  if (!fitted || *fitted == ValueOf(mark, fact)) return std::nullopt;
  Store(fact, *fitted, mark);
  return mark;
}

bool Appraiser::LookAround(const Bidder& bidder, AgentSurroundings::Ways ways) {
  if (!surroundings_.Reset(*bidder.agent, ways)) return false;
  if (bidder.facts_ahead) surroundings_.LookAhead(bidder.position);
  return true;
}

bool Appraiser::MakeBid(const Bidder& bidder, const OpenWork& work, Bid& bid) {
  const AgentData& agent = *bidder.agent;
  const State& facts = bidder.facts_ahead ? *bidder.facts_ahead : agent.facts;
  if (!AllHold(board_.domain.job(work.job).when, facts)) return false;
  const std::optional<State> mark = NextMark(work);
  if (!mark || !LookAround(bidder, AgentSurroundings::Ways::kMeasured)) return false;
  disabled_.clear();
  for (const ActionId action : work.part->goal.actions()) {
    if (IsRuledOut(agent, action)) disabled_.push_back(action);
  }
  bid.mark = mark;
  if (Plans(bidder, work, *mark, bid)) return true;
  if (!work.part->part.quantity) return false;
  // From the least on, so that one who can do nothing is asked only once more.
  const std::vector<State> lesser =
      LesserMarks(board_.domain, *Find(work.target, ObjectWorld::Promises::kIgnored),
                  work.part->part.quantity->fact, *mark);
  const auto fails = [&](const State& each) { return !Plans(bidder, work, each, bid); };
  return std::find_if(lesser.rbegin(), lesser.rend(), fails) != lesser.rbegin();
}

// It leaves the bid as it is unless there is a plan.
bool Appraiser::Plans(const Bidder& bidder, const OpenWork& work, const State& mark, Bid& bid) {
  const AgentData& agent = *bidder.agent;
  const State& facts = bidder.facts_ahead ? *bidder.facts_ahead : agent.facts;
  const PreparedGoal& goal = work.part->goal;
  if (!planner_) planner_.emplace(agent.type().prepared);
  UseSubject(*planner_, work.target);
  if (IsSimulated(goal) && !bidder.facts_ahead) UseClockwork(*planner_, ClockworkOf(agent));
  planner_->Find(facts, goal, plan_,
                 {.mode = Mode::kFast,
                  .budget = {.expansions = kBidExpansions},
                  .disabled = disabled_,
                  .old = &mark,
                  .surroundings = &surroundings_});
  work_ += plan_.expanded;
  if (plan_.status != PlanStatus::kFound || plan_.steps.empty()) return false;
  bid.share = {.job = work.job, .target = work.target, .cost = plan_.cost};
  bid.part = work.part;
  bid.steps = plan_.steps;
  return true;
}

std::optional<Appraiser::Prospect> Appraiser::Foresee(const Bidder& bidder, const Bid& bid) {
  AgentData& agent = *bidder.agent;
  if (!LookAround(bidder, AgentSurroundings::Ways::kStraight)) return std::nullopt;
  work_ += 4 * kWorkPerLook * std::ssize(bid.steps);
  PackedPlan plan;
  plan.Assign(bid.steps);
  Rehearsal rehearsal(agent,
                      bidder.facts_ahead
                          ? Simulation(board_.domain, *bidder.facts_ahead)
                          : PresentOf(agent, IsSimulated(bid.part->goal), Foresight::kRates),
                      &surroundings_);
  Prospect prospect;
  if (!AddPromises(agent, rehearsal, surroundings_, plan, prospect.promises)) return std::nullopt;
  prospect.facts = rehearsal.facts();
  prospect.cost = rehearsal.cost();
  prospect.position = agent.runtime->scratch.walk.position();
  return prospect;
}

double Appraiser::Length(const Bidder& bidder, const Point& from, const Step& step) {
  if (!surroundings_.Reset(*bidder.agent, AgentSurroundings::Ways::kMeasured)) return kLeftOut;
  const std::optional<Object> there = surroundings_.Find(step.target);
  work_ += kWorkPerLook;
  if (!there) return kLeftOut;
  return WayLength(surroundings_, from, there->position,
                   surroundings_.SiteOf(board_.domain, step.action), Leg::kLater);
}

}  // namespace goap::internal::inline agents
