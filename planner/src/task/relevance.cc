#include "planner/src/task/relevance.h"

#include <algorithm>
#include <iterator>

#include "actions/internal/domain_data.h"
#include "planner/src/task/backchaining.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline planner {
namespace {

class RelevanceMarker {
 public:
  RelevanceMarker(const Rules& rules, Counters counters, Foresight foresight)
      : rules_(rules),
        counters_(counters),
        foresight_(foresight),
        chain_(rules.domain().schema().fact_count()),
        is_relevant_(rules.domain().action_count()) {}

  const std::vector<uint8_t>& interests() const { return chain_.marks(); }

  void Mark(FactId fact, Directions helpful) { chain_.Mark(Index(fact), kRead | helpful); }

  void MarkNeeds(const Rule& rule) {
    for (const Test& test : rule.tests) {
      if (!OnlyGuardsOwnEffect(rule, test)) MarkTest(test);
    }
    if (counters_ == Counters::kMayOverflow) {
      for (const Test& test : rule.overflow_tests) MarkTest(test);
    }
    for (const Formula& formula : rule.formulas) MarkFormula(formula);
    MarkReads(rule.variable_cost);
    for (const Change& change : rule.changes) {
      if (change.may_fail) Mark(change.fact, 0);
      if (interests()[Index(change.fact)] != 0) MarkInputs(change);
    }
  }

  void MarkReads(Code code) {
    for (const Node& node : code) {
      if (node.op == Op::kFact) Mark(static_cast<FactId>(node.bits), kEitherWay);
    }
  }

  // Returns the actions that are newly found to help.
  std::vector<ActionId> Propagate() {
    std::vector<ActionId> actions;
    chain_.Run([&](size_t index, Directions added) {
      const auto fact = static_cast<FactId>(index);
      const Fact& declared = rules_.domain().schema()[fact];
      if (declared.rate) MarkReads(Postfix::Nodes(*declared.rate));
      if (declared.rate && declared.cap) MarkReads(Postfix::Nodes(*declared.cap));
      if (foresight_ == Foresight::kTimers) MarkTimersOf(fact);
      for (const ActionId action : rules_.writers(fact)) {
        const Rule& rule = rules_[action];
        const Change& change = *rule.FindChange(fact);
        if (is_relevant_[Index(action)]) MarkInputs(change);
        if ((added & change.delta.directions()) == 0) continue;
        // If all that `rest` is good for is `not tired`, its needing `tired` is no reason to tire.
        for (const Test& test : rule.tests) {
          if (test.fact != fact && OnlyGuardsOwnEffect(rule, test)) MarkTest(test);
        }
        if (is_relevant_[Index(action)]) continue;
        is_relevant_[Index(action)] = true;
        actions.push_back(action);
        MarkNeeds(rule);
      }
    });
    return actions;
  }

 private:
  // A firing is skipped whole, so all its effects matter.
  void MarkTimersOf(FactId fact) {
    for (uint32_t i = 0; i < rules_.domain().timer_count(); ++i) {
      const Timer& timer = rules_.domain().timer(TimerId{i});
      if (std::ranges::count(timer.effects, fact, &Effect::fact) == 0) continue;
      MarkReads(Postfix::Nodes(timer.every));
      for (const Expr& condition : timer.when) MarkReads(Postfix::Nodes(condition));
      for (const Effect& effect : timer.effects) MarkReads(Postfix::Nodes(effect.value));
    }
  }

  // Whether the test only asks that the fact does not have the value yet that the rule gives it.
  bool OnlyGuardsOwnEffect(const Rule& rule, const Test& test) const {
    const Change* change = rule.FindChange(test.fact);
    return change != nullptr && change->kind == Change::Kind::kSet &&
           Top(Packing::Fields(rules_.domain().schema())[Index(test.fact)]) == 1 &&
           !test.allowed.Contains(change->bits);
  }

  void MarkTest(const Test& test) {
    const Field& field = Packing::Fields(rules_.domain().schema())[Index(test.fact)];
    const std::span<const Range> ranges = test.allowed.ranges();
    Mark(test.fact, 0);
    if (ranges.empty()) return;
    if (ranges.back().low > 0) Mark(test.fact, kUp);
    if (ranges.front().high < Top(field)) Mark(test.fact, kDown);
  }

  void MarkFormula(const Formula& formula) {
    for (const Node& node : formula.code) {
      if (node.op == Op::kOld) Mark(static_cast<FactId>(node.bits), 0);
    }
    for (const Dependence& read : formula.dependences) Mark(read.fact, read.fact_directions());
  }

  // Setting and adding keep a better value better. Anything else needs its exact inputs.
  void MarkInputs(const Change& change) {
    if (change.kind >= Change::Kind::kMap) MarkReads(change.code);
    for (const Code code : change.draws) MarkReads(code);
  }

  const Rules& rules_;
  Counters counters_;
  Foresight foresight_;
  Backchaining chain_;
  std::vector<bool> is_relevant_;  // By action.
};

}  // namespace

Relevance::Relevance(const Rules& rules, const Rule& goal, std::span<const FactId> cost_reads,
                     Counters counters) {
  RelevanceMarker marker(rules, counters, goal.foresight);
  marker.MarkNeeds(goal);
  for (const FactId fact : cost_reads) {
    if (Index(fact) < marker.interests().size()) marker.Mark(fact, kEitherWay);
  }
  actions = marker.Propagate();
  const auto flows = [&](const Rate& rate) { return marker.interests()[Index(rate.fact)] != 0; };
  const auto time_matters = [&] {
    return goal.foresight == Foresight::kTimers ||
           std::ranges::any_of(RatesOf(rules.domain()).all, flows);
  };
  for (size_t known = 0; known < actions.size() && time_matters();) {
    for (; known < actions.size(); ++known) {
      marker.MarkReads(Postfix::Nodes(rules.domain().action(actions[known]).duration));
    }
    std::ranges::copy(marker.Propagate(), std::back_inserter(actions));
  }
  interests = marker.interests();
  std::ranges::sort(actions);
  for (uint32_t i = 0; i < interests.size(); ++i) {
    if (interests[i] == 0) continue;
    facts.push_back(FactId{i});
    has_flows = has_flows || RatesOf(rules.domain()).Flows(FactId{i});
  }
  for (const ActionId action : actions) {
    for (const Change& change : rules[action].changes) {
      has_draws = has_draws || (!change.draws.empty() && interests[Index(change.fact)] != 0);
    }
  }
}

}  // namespace goap::internal::inline planner
