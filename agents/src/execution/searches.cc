#include "agents/src/execution/searches.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <tuple>
#include <utility>

#include "agents/src/context/agent_context.h"
#include "agents/src/context/agent_surroundings.h"
#include "agents/src/context/drive.h"
#include "agents/src/context/faculties.h"
#include "agents/src/data/tally_uses.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/checks.h"
#include "planner/internal/goal_interest.h"
#include "planner/internal/search_state.h"

namespace goap::internal::inline agents {
namespace {

// An agent that spent its whole budget on each plan that cannot be proven would fall ever further
// behind.
constexpr int64_t kBudgetPerPatience = 20;
// In expansions. A shorter one is not worth remembering.
constexpr int64_t kLongSearch = 1000;
// Loops can be skipped while it is away, and take less room in a save.
constexpr int64_t kLongestList = 1000;

// Fills in the runtime's disabled actions and extra costs. Returns whether a callback said no,
// which unlike the other causes can change without the agent being told.
bool RunChecks(AgentData& agent, const GoalInfo& goal, AgentSurroundings* surroundings) {
  RuntimeData& runtime = *agent.runtime;
  runtime.search.disabled.clear();
  runtime.search.costs.extra.clear();
  runtime.search.costs.surcharges.clear();
  const bool has_own_limits =
      agent.extras && (!agent.extras->checks.empty() || !agent.extras->back_offs.empty());
  if (!agent.type().restricts_actions && !has_own_limits) return false;
  bool refused = false;
  for (const ActionId action : goal.prepared.actions()) {
    Check check;
    const double surcharge = SurchargeOf(agent, action, &check);
    if (surcharge > 0) runtime.search.costs.surcharges.push_back({action, surcharge});
    if (surcharge == kLeftOut) {
      runtime.search.disabled.push_back(action);
      refused = refused || (AsksCallback(agent, action) && !IsSetAside(agent, action));
      continue;
    }
    const bool is_routed =
        surroundings != nullptr && agent.type().objects->SiteOf(action).kind != KindId::kNone;
    if (is_routed && !agent.type().objects->Finds(action)) {
      surroundings->SetTarget(action, check.target);
    }
    const double cost =
        (is_routed ? std::max(check.extra_cost, 0.0) : surcharge) + FacultyCost(agent, action);
    if (cost > 0 || surcharge > 0) runtime.search.costs.extra.push_back({action, cost});
  }
  return refused;
}

SearchResult ResultOf(const Plan& plan, Time retry) {
  if (plan.status == PlanStatus::kFound) return {.reason = Reason::kSucceeded};
  const bool proven = plan.status == PlanStatus::kUnreachable;
  return {.reason = proven ? Reason::kUnreachable : Reason::kLimitReached,
          .retry = retry,
          .work = plan.expanded};
}

// For a search that has ended in the runtime's own planner.
SearchResult Conclude(SearchScratch& search, Time retry) {
  SearchResult result = ResultOf(search.plan, retry);
  if (result.reason == Reason::kUnreachable) result.proof = FactsInProof(*search.planner);
  ReleaseIfLarge(search.planner);
  return result;
}

SearchResult AwaitPlan(RuntimeData& runtime) {
  if (!runtime.abandoned()) runtime.turn.waiting = Waiting::kForPlan;
  return {};
}

int64_t WorkLeft(const TurnState& turn) {
  return turn.limits.searches == kNoBudget ? kNoBudget : turn.limits.searches - turn.work;
}

int64_t Slice(const TurnState& turn) { return std::max(WorkLeft(turn), turn.limits.least_slice); }

void Charge(TurnState& turn, int64_t work) {
  turn.work += work;
  turn.search_work += work;
}

// Whether the pool has a place for one more search. Outside a crowd the turn works to free one.
bool FindPlace(RuntimeData& runtime) {
  TurnState& turn = runtime.turn;
  if (turn.crowd_pool != nullptr) return turn.limits.has_place;
  SearchPool& pool = runtime.search_pool;
  while (pool.running() >= SearchPool::kPlaces && WorkLeft(turn) > 0) {
    Charge(turn, pool.RunLeader(WorkLeft(turn)));
  }
  return pool.running() < SearchPool::kPlaces;
}

// Goes on with a search that has had its place, and takes its result if it ends.
SearchResult ResumeSearch(AgentData& agent, PausedSearch& paused) {
  RuntimeData& runtime = *agent.runtime;
  TurnState& turn = runtime.turn;
  if (paused.running() && WorkLeft(turn) > 0) {
    Charge(turn, paused.pool->Run(paused, WorkLeft(turn)));
  }
  while (paused.running() && turn.crowd_pool == nullptr && WorkLeft(turn) > 0) {
    Charge(turn, paused.pool->RunLeader(WorkLeft(turn)));
  }
  if (paused.running()) return AwaitPlan(runtime);
  // A failure may be out of date. It stands until the next retry all the same, since searching
  // again at once might never end.
  const bool outdated = paused.woken || paused.start != agent.facts;
  SearchResult result = ResultOf(paused.plan, outdated ? RetryTime(agent) : paused.retry);
  result.outdated = outdated;
  result.proof = paused.proof;
  runtime.search.plan = paused.plan;
  std::swap(runtime.search.costs, paused.costs);
  DropSearch(agent);
  return result;
}

// Keeps the search in the runtime's planner for later, in place of any other of the team's. Without
// a place in the pool it has to begin again when there is one.
SearchResult PauseSearch(AgentData& agent, const SearchKey& key, Time retry, size_t bytes) {
  RuntimeData& runtime = *agent.runtime;
  SearchPool& pool =
      runtime.turn.crowd_pool != nullptr ? *runtime.turn.crowd_pool : runtime.search_pool;
  SearchPool::Handle& handle = ClockOwnerOf(agent).MakeExtras().search;
  const bool had_place = handle && handle->running();
  handle.reset();
  handle = pool.Make(key);
  PausedSearch& paused = *handle;
  if (!had_place && !FindPlace(runtime)) {
    paused.tried = bytes < SearchPool::kShare ? runtime.search.plan.expanded : kNoBudget;
    return AwaitPlan(runtime);
  }
  paused.plan = runtime.search.plan;
  paused.bytes = bytes;
  paused.rank = runtime.turn.limits.rank;
  paused.start = agent.facts;
  paused.retry = retry;
  paused.costs = runtime.search.costs;
  paused.woken = false;
  pool.Admit(paused, runtime.search.planner);
  return ResumeSearch(agent, paused);
}

// Whether the search depends on nothing but its goal and its two states.
bool CanRecall(const AgentData& agent, const GoalInfo& goal) {
  const SearchScratch& search = agent.runtime->search;
  return agent.offline && agent.runtime->turn.crowd_pool == nullptr && !IsOrder(goal.id) &&
         goal.has_choice && !goal.depends_on_moment &&
         (!goal.simulated || agent.type().timers.empty()) && search.disabled.empty() &&
         search.costs.extra.empty() && !PlansRoutes(agent, goal);
}

// Gives the plan of the last long search if this one is the same, and else notes what this one is.
bool Recall(AgentData& agent, const GoalInfo& goal, const State& start, const State& old) {
  if (!agent.extras || !agent.extras->recent_search) return false;
  RecentSearch& recent = *agent.extras->recent_search;
  if (recent.plan.status == PlanStatus::kFound && recent.goal == goal.id && recent.start == start &&
      recent.old == old) {
    agent.runtime->search.plan = recent.plan;
    return true;
  }
  recent = {goal.id, start, old, {.status = PlanStatus::kSearching}};
  return false;
}

void Remember(AgentData& agent, const GoalInfo& goal) {
  const Plan& plan = agent.runtime->search.plan;
  if (!agent.offline || plan.expanded < kLongSearch) return;
  std::unique_ptr<RecentSearch>& recent = agent.MakeExtras().recent_search;
  if (!recent) recent = std::make_unique<RecentSearch>();
  if (recent->goal == goal.id && recent->plan.status == PlanStatus::kSearching) recent->plan = plan;
}

// Null if the agent is nowhere.
AgentSurroundings* LookAround(AgentData& agent) {
  AgentSurroundings& surroundings = OwnSurroundings(agent);
  if (surroundings.Reset(agent, AgentSurroundings::Ways::kMeasured)) return &surroundings;
  std::ignore = AgentContext(agent).Locate(agent.entity);  // Which reports a missing body.
  return nullptr;
}

// A share has the plan that has won it, and no other.
SearchResult PlanOfShare(AgentData& agent, const ShareInfo& share) {
  if (share.plan.empty()) return {.reason = Reason::kPlanBroken};
  SearchScratch& search = agent.runtime->search;
  search.costs = {};
  share.plan.Unpack(search.plan.steps);
  search.plan.cost = share.share.cost;
  return {.reason = Reason::kSucceeded};
}

SearchResult BeginSearch(AgentData& agent, const SearchKey& key, const GoalInfo& goal,
                         const State* old) {
  TurnState& turn = agent.runtime->turn;
  SearchScratch& search = agent.runtime->search;
  AgentSurroundings* const surroundings = PlansRoutes(agent, goal) ? LookAround(agent) : nullptr;
  // Objects come and go without the agent's being told.
  const bool may_change =
      RunChecks(agent, goal, surroundings) || (goal.has_objects && agent.type().objects);
  const Time retry = may_change ? RetryTime(agent) : kNever;
  const AgentTypeOptions& options = agent.type().options;
  const State* start = &agent.facts;
  if (!goal.rebased.empty()) {
    Rebase(goal.rebased, search.start = *start, search.old = old != nullptr ? *old : *start);
    start = &search.start;
    old = &search.old;
  }
  if (CanRecall(agent, goal)) {
    if (Recall(agent, goal, *start, old != nullptr ? *old : *start))
      return {.reason = Reason::kSucceeded};
  } else if (agent.extras && agent.extras->recent_search) {
    agent.extras->recent_search->goal = GoalId::kNone;
  }
  const Request request = {.mode = options.mode,
                           .budget = options.budget,
                           .disabled = search.disabled,
                           .extra_costs = search.costs.extra,
                           .old = old,
                           .patience = options.budget.expansions / kBudgetPerPatience,
                           .longest_list = kLongestList,
                           .surroundings = surroundings};
  if (!search.planner) search.planner.emplace(agent.type().prepared);
  if (goal.simulated) {
    Clockwork clockwork = ClockworkOf(agent);
    if (!goal.depends_on_moment) clockwork.Restart();
    UseClockwork(*search.planner, std::move(clockwork));
  }
  search.depends_on_moment = search.depends_on_moment || goal.depends_on_moment;
  size_t bytes = 0;
  if (turn.limits.searches == kNoBudget) {
    search.planner->Find(*start, goal.prepared, search.plan, request);
  } else {
    search.planner->Start(*start, goal.prepared, request);
    search.plan.expanded = 0;
    SearchWithinShare(*search.planner, Slice(turn), search.plan, bytes);
  }
  Charge(turn, search.plan.expanded);
  if (search.plan.status == PlanStatus::kSearching) return PauseSearch(agent, key, retry, bytes);
  if (search.plan.expanded <= turn.limits.least_slice) turn.search_work -= search.plan.expanded;
  return Conclude(search, retry);
}

SearchResult Search(AgentData& agent, const Pursuit& pursuit, const GoalInfo& goal,
                    const State* old) {
  RuntimeData& runtime = *agent.runtime;
  if (runtime.turn.limits.searches == 0) return AwaitPlan(runtime);
  const SearchKey key = {&agent, &pursuit, goal.id, agent.now, agent.offline, old != nullptr};
  if (PausedSearch* paused = PausedSearchOf(agent); paused != nullptr && paused->key == key) {
    // The decision that leads here is made again in each call, and must not starve the search.
    int64_t& limit = runtime.turn.limits.searches;
    if (limit != kNoBudget) limit = std::max(limit, runtime.turn.work + 1 + limit / 2);
    if (paused->running() || paused->ended()) return ResumeSearch(agent, *paused);
    // Without a place, another try is worth while only with a much longer slice.
    const bool may_begin = runtime.turn.limits.searches == kNoBudget || FindPlace(runtime) ||
                           Slice(runtime.turn) / 2 >= paused->tried;
    if (!may_begin) return AwaitPlan(runtime);
    DropSearch(agent);
  }
  return BeginSearch(agent, key, goal, old);
}

}  // namespace

bool PlansRoutes(const AgentData& agent, const GoalInfo& goal) {
  const ObjectWorld* world = agent.type().objects.get();
  if (world == nullptr || goal.has_objects) return world != nullptr;
  return !NeedsPlaying(goal.prepared) &&
         std::ranges::any_of(goal.prepared.actions(), [&](ActionId action) {
           return world->SiteOf(action).kind != KindId::kNone &&
                  agent.type().action(action).InWorld(agent.offline);
         });
}

SearchResult FindPlan(AgentData& agent, const Pursuit& pursuit, const GoalInfo& goal,
                      const State* old) {
  if (goal.share) return PlanOfShare(agent, *goal.share);
  const SearchResult result = Search(agent, pursuit, goal, old);
  if (result.reason == Reason::kSucceeded) Remember(agent, goal);
  return result;
}

}  // namespace goap::internal::inline agents
