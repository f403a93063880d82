#include "agents/src/skip/tallies.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "actions/internal/domain_data.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/scalar.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal::inline agents {
namespace {

// Starts from every whole fact, and strikes out those that are used in any other way.
class TallyFinder {
 public:
  explicit TallyFinder(Team team)
      : team_(team),
        type_(team.clock_owner().type()),
        fields_(Packing::Fields(type_.domain().schema())),
        reach_(team.first().facts),
        usable_(type_.actions.size()) {
    tallies_.largest_gain.resize(fields_.size());
    for (uint32_t i = 0; i < fields_.size(); ++i) {
      if (fields_[i].type == Type::kWhole) tallies_.largest_gain[i] = 0;
    }
  }

  Tallies Find() && {
    for (size_t member = 0; member < team_.size(); ++member) {
      const AgentData& agent = team_[member];
      for (size_t i = 0; i < GoalCount(agent); ++i) ReadGoal(GoalAt(agent, i));
      for (uint32_t i = 0; i < fields_.size(); ++i) {
        const FactId fact{i};
        reach_[fact] = Join(reach_[fact], Interval::Exactly(ValueOf(agent.facts, fact)));
      }
    }
    for (const TimerInfo& info : type_.timers) {
      StrikeReads(info.timer->when);
      ReadEffects(info.effects.all);
    }
    for (const auto& [fact, amount] : gains_) {
      std::optional<int64_t>& largest = tallies_.largest_gain[Index(fact)];
      if (!largest) continue;
      const Interval bounds = reach_.Enclose(amount);
      if (!bounds.may_fail() && bounds.high.kind == Scalar::Kind::kWhole &&
          !IsLess(bounds.low, kZero)) {
        largest = std::max(*largest, bounds.high.bits);
      } else {
        largest.reset();
      }
    }
    return std::move(tallies_);
  }

 private:
  void Strike(FactId fact) { tallies_.largest_gain[Index(fact)].reset(); }

  void StrikeReads(Code code) {
    for (const Node& node : code) {
      if (node.op == Op::kFact || node.op == Op::kOld) Strike(static_cast<FactId>(node.bits));
    }
  }
  void StrikeReads(std::span<const Expr> conditions) {
    for (const Expr& condition : conditions) StrikeReads(Postfix::Nodes(condition));
  }

  // Accepts `base` and `base + amount`, where the base is the fact as `read` reads it.
  bool ReadGain(Code code, Op read, FactId fact) {
    if (code.back().op == read && code.back().bits == Index(fact)) return true;
    const std::optional<Increment> gain = AsIncrement(code, fact, read);
    if (!gain || gain->op != Op::kAdd || code.back().type != Type::kWhole) return false;
    StrikeReads(gain->amount);
    gains_.emplace_back(fact, gain->amount);
    return true;
  }

  void ReadEffects(std::span<const Effect> effects) {
    for (const Effect& effect : effects) {
      reach_[effect.fact] = RangeOf(fields_[Index(effect.fact)]);
      if (ReadGain(Postfix::Nodes(effect.value), Op::kFact, effect.fact)) continue;
      Strike(effect.fact);
      StrikeReads(Postfix::Nodes(effect.value));
    }
  }

  void ReadWant(Code want) {
    const std::optional<Comparison> least = AsComparison(want);
    if (!least || (least->op != Op::kGreater && least->op != Op::kGreaterEqual) ||
        !ReadGain(least->other, Op::kOld, least->fact)) {
      StrikeReads(want);
    }
  }

  void ReadAction(ActionId id) {
    if (usable_[Index(id)]) return;
    usable_[Index(id)] = true;
    const ActionInfo& info = type_.action(id);
    if (info.Usable(/*offline=*/true) && info.CallsGame(/*offline=*/true))
      tallies_.calls_game = true;
    StrikeReads(info.conditions);
    StrikeReads(Postfix::Nodes(info.action->cost));
    StrikeReads(Postfix::Nodes(info.action->duration));
    ReadEffects(PlannedEffects(type_.domain(), id));
  }

  void ReadGoal(const GoalInfo& info) {
    StrikeReads(info.goal.when);
    StrikeReads(info.goal.keep_while);
    StrikeReads(Postfix::Nodes(info.goal.priority));
    for (const Expr& want : info.goal.wants) ReadWant(Postfix::Nodes(want));
    const std::span<const ActionId> actions = info.prepared.actions();
    for (const ActionId action : actions) ReadAction(action);
    if (actions.size() <= 1) return;
    // Which of several plans a search settles on may depend on any value that it sees.
    for (const FactId fact : info.prepared.facts()) Strike(fact);
    for (const FactId fact : info.old_reads) Strike(fact);
    for (const ActionId action : actions) {
      for (const Effect& effect : PlannedEffects(type_.domain(), action)) Strike(effect.fact);
    }
  }

  Team team_;
  const AgentTypeData& type_;
  std::span<const Field> fields_;
  // Every state that a member can come to be in.
  StateBox reach_;
  std::vector<bool> usable_;  // By action.
  std::vector<std::pair<FactId, Code>> gains_;
  Tallies tallies_;
};

}  // namespace

Tallies FindTallies(Team team) { return TallyFinder(team).Find(); }

}  // namespace goap::internal::inline agents
