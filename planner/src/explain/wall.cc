#include "planner/src/explain/wall.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "planner/src/economy/means.h"
#include "planner/src/preparation/prepared_goal_data.h"

namespace goap::internal::inline planner {
namespace {

// For each subgoal. One that takes more is only slow, for all that is known.
constexpr Ticks kTicksToTheWall = 20'000'000;
// In seconds, or units of cost.
constexpr double kLongWhile = 1e8;
constexpr size_t kMostBlockedActions = 8;

bool Finish(Coroutine<bool> job) {
  while (!job.Resume()) continue;
  return job.TakeResult();
}

Cause::Limit LimitOf(const Order& order, const State& facts, const State* old) {
  using enum Cause::Limit::Comparison;
  const bool rises = !IsConstant(order.more);
  const bool is_strict = order.op == Op::kGreater;
  const Expr number = Postfix::From(rises ? order.more : order.less);
  const Expr bound = Postfix::From(rises ? order.less : order.more);
  return {number, number.Evaluate(facts, old).value_or(Value()),
          rises ? (is_strict ? kMoreThan : kAtLeast) : (is_strict ? kLessThan : kAtMost),
          bound.Evaluate(facts, old).value_or(Value())};
}

class WallFinder {
 public:
  explicit WallFinder(Moves& moves) : moves_(moves), means_(moves, /*rebalances=*/true) {}

  // Takes the position through the subgoals, and describes the first that it cannot meet.
  std::optional<Cause> FindStop(Subgoals subgoals, Position& position) {
    for (const Subgoal& subgoal : subgoals) {
      const Limits limits = means_.Within(kInfinity, kTicksToTheWall);
      if (Finish(means_.Reach({&subgoal, 1}, limits, position))) continue;
      if (moves_.work().used >= limits.deadline) break;
      Cause stop = {.kind = Cause::Kind::kNeeds, .conditions = {subgoal.condition}};
      const std::optional<Order> order = subgoal.order();
      if (order && !SidesOf(subgoal, position, moves_).is_equation) {
        Finish(means_.Earn(subgoal, means_.Within(2 * position.cost + kLongWhile, kTicksToTheWall),
                           position));
        if (moves_.Holds(subgoal.condition, position)) break;
        stop.kind = Cause::Kind::kStopsAt;
        stop.limit = LimitOf(*order, position.simulation.facts(), moves_.query().old);
      }
      return stop;
    }
    return std::nullopt;
  }

  std::vector<Cause> FindBlockedActions(const Position& wall) {
    std::vector<Cause> blocked;
    for (const ActionId action : moves_.query().actions) {
      Position branch = {static_cast<const Spot&>(wall)};
      std::optional<Cause> stop = FindStop(moves_.task().needs[Index(action)], branch);
      if (!stop) continue;
      Cause& cause = blocked.emplace_back(
          Cause{.kind = Cause::Kind::kNeeds, .action = action, .obstacles = stop->conditions});
      if (stop->limit) cause.causes.push_back(*std::move(stop));
      if (blocked.size() == kMostBlockedActions) break;
    }
    return blocked;
  }

 private:
  Moves& moves_;
  Means means_;
};

}  // namespace

std::vector<Cause> FindWall(const Domain& domain, const State& start, const Goal& goal,
                            const Request& request) {
  if (goal.maximize) return {};
  const PreparedGoalData prepared(std::make_shared<const Rules>(domain), goal, {});
  if (!prepared.economy) return {};
  std::vector<ActionId> actions = prepared.problem.task.relevance().actions;
  std::erase_if(actions, [&](ActionId id) { return std::ranges::count(request.disabled, id) > 0; });
  const std::vector<double> extra_costs(actions.size());
  Work work;
  const Query query = {.domain = &prepared.domain(),
                       .start = &start,
                       .old = request.old != nullptr ? request.old : &start,
                       .wants = prepared.goal.wants,
                       .actions = actions,
                       .extra_costs = extra_costs,
                       .work = &work,
                       .foresight = ForesightOf(prepared.goal)};
  Moves moves(query, *prepared.economy, request.budget.bytes);
  Position position = {{{moves.Start(std::nullopt)}}};
  WallFinder finder(moves);
  std::optional<Cause> wall = finder.FindStop(prepared.economy->wants, position);
  if (!wall || !wall->limit || !moves.HasRoom(position)) return {};
  wall->causes = finder.FindBlockedActions(position);
  return {*std::move(wall)};
}

}  // namespace goap::internal::inline planner
