#include "agents/src/skip/tallies.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "actions/internal/domain_data.h"
#include "agents/src/data/lists.h"
#include "agents/src/data/tally_uses.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/scalar.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal::inline agents {
namespace {

class TallyFinder {
 public:
  explicit TallyFinder(Team team)
      : team_(team),
        type_(team.clock_owner().type()),
        fields_(Packing::Fields(type_.domain().schema())),
        reach_(team.first().facts),
        usable_(type_.actions.size()),
        uses_(type_.domain().schema()) {
    tallies_.largest_gain.resize(fields_.size());
    for (const Field& field : fields_) tallies_.most.push_back(field.max);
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
      uses_.ReadConditions(info.timer->when);
      uses_.StrikeReads(Postfix::Nodes(info.timer->every));
      ReadEffects(info.effects.all);
    }
    for (uint32_t i = 0; i < fields_.size(); ++i) {
      tallies_.least.push_back(uses_.floor(FactId{i}));
      if (uses_.is_tally(FactId{i}) && !type_.rates().steering[i]) tallies_.largest_gain[i] = 0;
    }
    for (const auto& [fact, amount] : uses_.gains()) {
      std::optional<int64_t>& largest = tallies_.largest_gain[Index(fact)];
      if (!largest) continue;
      const Interval bounds = reach_.Enclose(amount);
      if (!bounds.may_fail() && bounds.high.kind() == Scalar::Kind::kWhole &&
          !IsLess(bounds.low, kZero)) {
        largest = std::max(*largest, bounds.high.bits);
      } else {
        largest.reset();
      }
    }
    return std::move(tallies_);
  }

 private:
  void ReadEffects(std::span<const Effect> effects) {
    for (const Effect& effect : effects) reach_[effect.fact] = RangeOf(fields_[Index(effect.fact)]);
    uses_.ReadEffects(effects);
  }

  void ReadAction(ActionId id) {
    if (usable_[Index(id)]) return;
    usable_[Index(id)] = true;
    const ActionInfo& info = type_.action(id);
    if (info.Usable(/*offline=*/true) && info.CallsGame(/*offline=*/true))
      tallies_.calls_game = true;
    uses_.ReadConditions(info.conditions);
    uses_.StrikeReads(Postfix::Nodes(info.action->cost));
    uses_.StrikeReads(Postfix::Nodes(info.action->duration));
    ReadEffects(PlannedEffects(type_.domain(), id));
    for (const OutcomeInfo& outcome : info.outcomes) {
      for (const Effect& effect : outcome.effects.all) {
        reach_[effect.fact] = RangeOf(fields_[Index(effect.fact)]);
      }
    }
  }

  void ReadGoal(const GoalInfo& info) {
    uses_.ReadConditions(info.goal.when);
    uses_.StrikeReads(info.goal.keep_while);
    uses_.StrikeReads(Postfix::Nodes(info.goal.priority));
    uses_.ReadWants(info.goal.wants);
    const std::span<const ActionId> actions = info.prepared.actions();
    for (const ActionId action : actions) ReadAction(action);
    if (!info.has_choice) return;
    // Which of several plans a search settles on may depend on any value that it sees.
    const auto sees = [&](FactId fact) {
      if (FindEntry(info.rebased, fact, &RebasedFact::fact) != nullptr) {
        tallies_.most[Index(fact)] = kMostRebased;
      } else {
        uses_.Strike(fact);
      }
    };
    std::ranges::for_each(info.prepared.facts(), sees);
    std::ranges::for_each(info.old_reads, sees);
    for (const ActionId action : actions) {
      std::ranges::for_each(PlannedEffects(type_.domain(), action), sees, &Effect::fact);
    }
  }

  Team team_;
  const AgentTypeData& type_;
  std::span<const Field> fields_;
  // Every state that a member can come to be in.
  StateBox reach_;
  std::vector<bool> usable_;  // By action.
  TallyUses uses_;
  Tallies tallies_;
};

}  // namespace

Tallies FindTallies(Team team) { return TallyFinder(team).Find(); }

}  // namespace goap::internal::inline agents
