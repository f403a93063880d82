#include "agents/src/skip/motion.h"

#include <algorithm>
#include <cstddef>
#include <numeric>

#include "actions/internal/domain_data.h"
#include "agents/src/context/changes.h"
#include "base/internal/stable_sort.h"

namespace goap::internal::inline agents {
namespace {

// How many pulses a `Drift` follows.
constexpr size_t kMostPulses = 64;

// Disjoint sets of the facts that move (union-find).
class Ties {
 public:
  // A set can be named by any of its facts. This stands for the agent's decisions.
  size_t decisions() const { return moving_.size(); }

  explicit Ties(const std::vector<bool>& moving) : moving_(moving), parents_(moving.size() + 1) {
    std::iota(parents_.begin(), parents_.end(), size_t{0});
  }

  size_t Find(size_t fact) {
    while (parents_[fact] != fact) fact = parents_[fact] = parents_[parents_[fact]];
    return fact;
  }

  // Each joins the moving facts that it is given to `set`, or begins that with them.
  void Tie(FactId fact, std::optional<size_t>& set) {
    if (!moving_[Index(fact)]) return;
    const size_t root = Find(Index(fact));
    if (set) parents_[root] = Find(*set);
    set = root;
  }
  void Tie(const Expr& expr, std::optional<size_t>& set) {
    for (const Node& node : Postfix::Nodes(expr)) {
      if (node.op == Op::kFact || node.op == Op::kOld) Tie(static_cast<FactId>(node.bits), set);
    }
  }
  void Tie(const Effect& effect, std::optional<size_t>& set) {
    Tie(effect.fact, set);
    Tie(effect.value, set);
  }
  void TieAll(const auto& parts, std::optional<size_t>& set) {
    for (const auto& part : parts) Tie(part, set);
  }

 private:
  const std::vector<bool>& moving_;
  std::vector<size_t> parents_;
};

void TieDecisions(const AgentData& agent, Ties& ties) {
  std::optional<size_t> set = ties.decisions();
  const AgentTypeData& type = agent.type();
  for (uint32_t i = 0; i < type.actions.size(); ++i) {
    const ActionInfo& info = type.actions[i];
    ties.TieAll(info.conditions, set);
    ties.TieAll(PlannedEffects(type.domain(), ActionId{i}), set);
    ties.Tie(info.action->cost, set);
    ties.Tie(info.action->duration, set);
    for (const Outcome& outcome : info.action->outcomes) {
      ties.Tie(outcome.chance, set);
      ties.TieAll(outcome.effects, set);
    }
  }
  for (uint32_t i = 0; type.dynamics && i < type.unread.size(); ++i) {
    if (type.rates().steering[i] || type.dynamics->in_period[i] || IsBesideFlow(agent, FactId{i})) {
      ties.Tie(FactId{i}, set);
    }
  }
  for (size_t i = 0; i < GoalCount(agent); ++i) {
    const Goal& goal = GoalAt(agent, i).goal;
    for (const auto* part : {&goal.when, &goal.keep_while, &goal.wants}) ties.TieAll(*part, set);
    ties.Tie(goal.priority, set);
  }
}

// The facts that a pulse would change if it landed now.
std::vector<bool> MovingFacts(const State& facts, std::span<const GuardedPulse> pulses) {
  std::vector<bool> moving(facts.schema().fact_count());
  std::vector<Scalar> results;
  for (const auto& [pulse, when] : pulses) {
    if (!ResultsOf(pulse.effects, facts, results)) continue;
    for (size_t i = 0; i < results.size(); ++i) {
      const FactId fact = pulse.effects[i].fact;
      if (results[i] != ValueOf(facts, fact)) moving[Index(fact)] = true;
    }
  }
  return moving;
}

}  // namespace

void WatchConjunction(Drift& drift, const State& facts, std::span<const Expr> conditions,
                      const State* old) {
  for (const Expr& condition : conditions) {
    if (!condition.Holds(facts, old)) return drift.Watch(condition, old);
  }
  drift.Watch(conditions, old);
}

Motion::Motion(const AgentData& agent, std::span<const GuardedPulse> pulses, int64_t limit)
    : facts_(agent.facts) {
  std::vector<bool> moving;
  if (pulses.size() <= kMostPulses) {
    covered_.guarded.assign(pulses.begin(), pulses.end());
  } else {
    moving = Separate(agent, pulses);
  }
  // A drift is large, so those of the others are not kept.
  for (Strand& strand : others_) {
    Follow(strand, moving, limit);
    limit = drift_->horizon();
  }
  Follow(covered_, moving, limit);
}

void Motion::AdvanceCovered(int64_t time, State& state) const {
  drift_->Advance(time, state);
  covered_.bundles.Correct(time, state);
}

void Motion::Advance(int64_t time, State& state) const {
  AdvanceCovered(time, state);
  for (const Strand& strand : others_) {
    Drift(facts_, strand.pulses, time).Advance(time, state);
    strand.bundles.Correct(time, state);
  }
}

std::vector<bool> Motion::Separate(const AgentData& agent, std::span<const GuardedPulse> pulses) {
  std::vector<bool> moving = MovingFacts(facts_, pulses);
  Ties ties(moving);
  TieDecisions(agent, ties);
  std::vector<std::optional<size_t>> sets(pulses.size());
  for (size_t i = 0; i < pulses.size(); ++i) {
    ties.TieAll(pulses[i].pulse.effects, sets[i]);
    ties.TieAll(pulses[i].when, sets[i]);
  }
  std::vector<Strand*> strands(moving.size() + 1);
  strands[ties.Find(ties.decisions())] = &covered_;
  for (size_t i = 0; i < pulses.size(); ++i) {
    // One that touches no moving fact does nothing now, and so will go on doing nothing.
    if (!sets[i]) continue;
    Strand*& strand = strands[ties.Find(*sets[i])];
    if (strand == nullptr) strand = &others_.emplace_back();
    strand->guarded.push_back(pulses[i]);
  }
  return moving;
}

// Makes `drift_` the strand's.
void Motion::Follow(Strand& strand, const std::vector<bool>& moving, int64_t limit) {
  for (const auto& [pulse, when] : strand.guarded) {
    if (!pulse.effects.empty()) strand.pulses.push_back(pulse);
  }
  if (strand.pulses.size() > kMostPulses) {
    limit = std::min(limit, strand.bundles.Replace(facts_, moving, strand.pulses));
  }
  // A drift stops before the pulses that it has no room for.
  StableSort(strand.pulses, &Pulse::first);
  Drift& drift = drift_.emplace(facts_, strand.pulses, limit);
  for (const auto& [pulse, when] : strand.guarded) {
    if (pulse.first <= drift.horizon()) WatchConjunction(drift, facts_, when);
  }
}

}  // namespace goap::internal::inline agents
