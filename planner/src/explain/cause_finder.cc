#include "planner/src/explain/cause_finder.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_join.h"
#include "actions/internal/domain_data.h"
#include "goap/planner.h"
#include "planner/internal/find_once.h"
#include "planner/src/explain/limits.h"
#include "planner/src/task/costs.h"
#include "planner/src/task/steps.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/run.h"

namespace goap::internal::inline planner {
namespace {

using Kind = Cause::Kind;

// These bound the time that an explanation takes, and its length.
constexpr int kMaxSearches = 512;
constexpr int64_t kLeastExpansions = 40'000;
constexpr int kMaxCauses = 64;
// An action is followed through so many runs, each of so many jumps, to see where it gives out.
constexpr int kMaxRuns = 16;
constexpr int64_t kMaxJumps = 10'000;

template <typename T>
std::vector<T> Pick(std::span<const T> items, std::span<const size_t> positions) {
  std::vector<T> picked;
  for (const size_t position : positions) picked.push_back(items[position]);
  return picked;
}

}  // namespace

CauseFinder::CauseFinder(const Domain& domain, const State& start, const Goal& goal,
                         const Request& request, int64_t effort)
    : domain_(domain),
      influence_(domain.schema()),
      goal_{.minimize = Completed(goal).minimize},
      request_(request),
      searches_left_(kMaxSearches),
      causes_left_(kMaxCauses) {
  request_.mode = Mode::kFast;
  request_.budget.expansions =
      std::min(request.budget.expansions, std::max(kLeastExpansions, 4 * effort));
  if (request_.old == nullptr) request_.old = &start;
}

std::optional<Expr> CauseFinder::FindUnreachable(std::span<const Expr> conditions,
                                                 const State& from) {
  for (const Expr& condition : conditions) {
    if (Search({&condition, 1}, from) == PlanStatus::kUnreachable) return condition;
  }
  return std::nullopt;
}

std::vector<Cause> CauseFinder::Explain(std::span<const Expr> conditions, const State& from) {
  return ExplainMinimal(Pick<Expr>(conditions, Minimize(conditions, from)), from);
}

std::optional<Cause> CauseFinder::ExplainNeverApplies(ActionId action, const State& from) {
  Cause cause = {.kind = Kind::kDisabled, .action = action};
  if (IsDisabled(action) || FindObstacle({}, from, cause)) return cause;
  return std::nullopt;
}

PlanStatus CauseFinder::Search(std::span<const Expr> conditions, const State& from) {
  plan_.steps.clear();
  if (AllHold(conditions, from, request_.old)) return plan_.status = PlanStatus::kFound;
  if (influence_.FindContradiction(conditions)) return plan_.status = PlanStatus::kUnreachable;
  if (searches_left_ == 0) {
    truncated_ = true;
    return plan_.status = PlanStatus::kLimitReached;
  }
  --searches_left_;
  goal_.wants.assign(conditions.begin(), conditions.end());
  return FindOnce(domain_, from, goal_, plan_, request_);
}

// The positions of some of the unreachable conditions, of which none can be shown to be spare.
std::vector<size_t> CauseFinder::Minimize(std::span<const Expr> conditions, const State& from) {
  if (conditions.size() == 1) return {0};
  for (size_t i = 0; i < conditions.size(); ++i) {
    if (Search(conditions.subspan(i, 1), from) == PlanStatus::kUnreachable) return {i};
  }
  std::vector<size_t> kept(conditions.size());
  std::iota(kept.begin(), kept.end(), 0);
  for (size_t i = kept.size(); i-- > 0 && kept.size() > 2;) {
    std::vector<size_t> fewer = kept;
    fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(i));
    if (Search(Pick<Expr>(conditions, fewer), from) == PlanStatus::kUnreachable) kept.swap(fewer);
  }
  return kept;
}

std::vector<Cause> CauseFinder::ExplainMinimal(const std::vector<Expr>& conditions,
                                               const State& from) {
  if (influence_.FindContradiction(conditions)) {
    return {{.kind = Kind::kNeverHolds, .conditions = conditions}};
  }
  std::vector<std::string> texts;
  texts.reserve(conditions.size());
  for (const Expr& condition : conditions) texts.push_back(condition.ToString(domain_.schema()));
  std::ranges::sort(texts);
  const auto [entry, is_new] = traced_.emplace(absl::StrJoin(texts, ","), true);
  if (!is_new && entry->second) return {{.kind = Kind::kCircular, .conditions = conditions}};
  if (!is_new) return {};

  std::vector<Cause> causes;
  for (size_t i = 0; i < conditions.size(); ++i) {
    std::vector<Expr> others = conditions;
    others.erase(others.begin() + static_cast<ptrdiff_t>(i));
    bool has_helper = false;
    for (uint32_t action = 0; action < domain_.action_count() && !truncated_; ++action) {
      if (!MayHelp(ActionId{action}, conditions[i])) continue;
      has_helper = true;
      truncated_ = causes_left_-- <= 0;
      if (!truncated_)
        causes.push_back(ExplainHelper(ActionId{action}, conditions[i], others, from));
    }
    for (const Influence::Push& driver : influence_.Drivers(conditions[i], kUp)) {
      const auto fact = static_cast<FactId>(driver.quantity);
      if (Index(fact) >= domain_.schema().fact_count() || !RatesOf(domain_).Flows(fact)) continue;
      has_helper = true;
      if (causes_left_-- > 0)
        causes.push_back(ExplainRate(fact, driver.directions, conditions[i], from));
    }
    if (!has_helper && !truncated_) {
      Cause& cause = causes.emplace_back(Cause{.conditions = {conditions[i]}});
      for (uint32_t timer = 0; timer < domain_.timer_count() && !cause.timer; ++timer) {
        if (influence_.MayHelp(domain_.timer(TimerId{timer}).effects, conditions[i])) {
          cause.timer = TimerId{timer};
        }
      }
    }
  }
  entry->second = false;
  std::optional<Cause> outer = conditions.size() == 1
                                   ? ExplainByBounds(conditions.front(), from)
                                   : Cause{.kind = Kind::kConflict, .conditions = conditions};
  if (!outer) return causes;
  outer->causes = std::move(causes);
  return {std::move(*outer)};
}

std::optional<Cause> CauseFinder::ExplainByBounds(const Expr& condition, const State& from) const {
  if (!AsOrder({Postfix::Nodes(condition)})) return std::nullopt;
  Reachability reach;
  reach.Start(domain_.schema(), StateBox(from), StateBox(*request_.old));
  for (uint32_t i = 0; i < domain_.action_count(); ++i) {
    const ActionId id{i};
    if (!IsDisabled(id)) AddTransitions(domain_, id, ForesightOf(goal_), reach);
  }
  AddTimeTransitions(domain_, ForesightOf(goal_), reach);
  return reach.Finish(kMostOperations) ? FindLimit(condition, reach) : std::nullopt;
}

bool CauseFinder::MayHelp(ActionId action, const Expr& condition) const {
  const auto helps = [&](const Outcome& x) { return influence_.MayHelp(x.effects, condition); };
  return influence_.MayHelp(PlannedEffects(domain_, action), condition) ||
         std::ranges::any_of(domain_.action(action).outcomes, helps);
}

// Why the fact's flow does not give the condition, which wants it to move in those directions.
Cause CauseFinder::ExplainRate(FactId fact, Directions wanted, const Expr& condition,
                               const State& from) {
  const Fact& declared = domain_.schema()[fact];
  const Expr moves = wanted == kUp     ? *declared.rate > 0
                     : wanted == kDown ? *declared.rate < 0
                                       : *declared.rate != 0;
  Cause cause = {.kind = Kind::kRateStops, .conditions = {condition}, .fact = fact};
  if (Search({&moves, 1}, from) == PlanStatus::kUnreachable) {
    cause.kind = Kind::kRateNeeds;
    cause.obstacles = {moves};
    cause.causes = ExplainMinimal(cause.obstacles, from);
  } else if (wanted == kUp && declared.cap) {
    cause.obstacles = {*declared.cap};
  }
  return cause;
}

// Why the action cannot give the condition while the others hold.
Cause CauseFinder::ExplainHelper(ActionId action, const Expr& condition,
                                 std::span<const Expr> others, const State& from) {
  Cause cause = {.kind = Kind::kDisabled, .conditions = {condition}, .action = action};
  if (IsDisabled(action)) return cause;
  const std::span<const Effect> effects = PlannedEffects(domain_, action);
  std::vector<Expr> untouched;
  for (const Expr& other : others) {
    if (influence_.MayHelp(effects, other)) continue;
    (influence_.MayHelp(effects, !other) ? cause.obstacles : untouched).push_back(other);
  }
  cause.kind = cause.obstacles.empty() ? Kind::kFallsShort : Kind::kUndoes;
  if (cause.kind == Kind::kUndoes || FindObstacle(untouched, from, cause)) return cause;
  // Following it takes no account of time and chance.
  const bool plain = RatesOf(domain_).all.empty() && domain_.action(action).outcomes.empty();
  if (others.empty() && plain) FindWhereItGivesOut(from, cause);
  return cause;
}

// Fills in the cause if its action is proven not to apply anywhere that the others hold. Otherwise
// `plan_` is the outcome of looking for such a state.
bool CauseFinder::FindObstacle(std::span<const Expr> others, const State& from, Cause& cause) {
  const std::vector<Requirement> requirements = RequirementsOf(*cause.action);
  std::vector<Expr> conditions;
  conditions.reserve(requirements.size() + others.size());
  for (const Requirement& requirement : requirements) conditions.push_back(requirement.condition);
  conditions.insert(conditions.end(), others.begin(), others.end());
  if (Search(conditions, from) != PlanStatus::kUnreachable) return false;

  const std::vector<size_t> minimal = Minimize(conditions, from);
  cause.kind = Kind::kNeeds;
  for (const size_t position : minimal) {
    if (position >= requirements.size()) break;
    const Requirement& requirement = requirements[position];
    if (requirement.kind == Kind::kNeeds) {
      cause.obstacles.push_back(requirement.condition);
      continue;
    }
    // An overflow is a value past the maximum, but a division by zero is none at all.
    const Code value = Left(Postfix::Nodes(requirement.condition));
    const bool undefined = Evaluate(value, from).kind() == Scalar::Kind::kUndefined;
    cause.kind = undefined && requirement.fact ? Kind::kNoValue : requirement.kind;
    cause.fact = requirement.fact;
    cause.obstacles.clear();
    return true;
  }
  if (cause.obstacles.empty()) {
    cause.kind = Kind::kFallsShort;
  } else {
    cause.causes = ExplainMinimal(Pick<Expr>(conditions, minimal), from);
  }
  return true;
}

// Applies the action for as long as some plan makes that possible, and explains what then stops it.
void CauseFinder::FindWhereItGivesOut(const State& from, Cause& cause) {
  State state = from;
  std::vector<Step> steps;
  for (int run = 0; run < kMaxRuns && plan_.status == PlanStatus::kFound; ++run) {
    for (const Step& step : plan_.steps) {
      Repeat(step.action, step.times, kForever, state);
      Append(step, steps);
    }
    const auto refuses = [&](const CostCallback& callback) {
      return callback.action == cause.action && callback.cost &&
             Sanitized(callback.cost(state)) == kInfinity;
    };
    if (std::ranges::any_of(request_.cost_callbacks, refuses)) {
      cause.kind = Kind::kDisabled;
      cause.after = steps;
      return;
    }
    const int64_t times = Repeat(*cause.action, kForever, kMaxJumps, state);
    if (times == 0) return;
    Append({*cause.action, times}, steps);
    if (FindObstacle({}, state, cause)) {
      cause.after = steps;
      return;
    }
  }
}

std::vector<CauseFinder::Requirement> CauseFinder::RequirementsOf(ActionId action) const {
  std::vector<Requirement> requirements;
  for (Expr& need : SplitConditions(PlannedNeeds(domain_, action))) {
    requirements.push_back({.condition = std::move(need)});
  }
  for (const Effect& effect : PlannedEffects(domain_, action)) {
    for (Influence::Bound& bound : influence_.BoundsAtRisk(effect)) {
      requirements.push_back({std::move(bound.condition),
                              bound.is_max ? Kind::kAboveMax : Kind::kBelowMin, effect.fact});
    }
  }
  const Expr& cost = domain_.action(action).cost;
  if (const Interval range = influence_.RangeOf(cost);
      IsLess(range.low, kZero) || range.may_fail()) {
    requirements.push_back({.condition = cost >= 0, .kind = Kind::kBadCost});
  }
  return requirements;
}

bool CauseFinder::IsDisabled(ActionId action) const {
  const auto forbids = [&](const ExtraCost& extra) {
    return extra.action == action && Sanitized(extra.cost) == kInfinity;
  };
  return std::ranges::find(request_.disabled, action) != request_.disabled.end() ||
         std::ranges::any_of(request_.extra_costs, forbids);
}

// Applies the action up to `limit` times, while that is allowed and changes something.
int64_t CauseFinder::Repeat(ActionId id, int64_t limit, int64_t max_jumps, State& state) const {
  const Action& action = domain_.action(id);
  int64_t done = 0;
  for (int64_t jump = 0; jump < max_jumps && done < limit; ++jump) {
    State next = state;
    if (!domain_.Apply(id, next) || next == state) break;
    Run run(state, PlannedEffects(domain_, id), limit - done);
    run.Watch(PlannedNeeds(domain_, id));
    run.Watch(action.cost);
    done += run.times();
    run.Apply(run.times(), state);
  }
  return done;
}

}  // namespace goap::internal::inline planner
