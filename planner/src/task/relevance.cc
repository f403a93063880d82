#include "planner/src/task/relevance.h"

#include <algorithm>
#include <queue>

#include "worldstate/internal/packing.h"

namespace goap::internal::inline planner {
namespace {

class Marker {
 public:
  Marker(const Rules& rules, Counters counters, Relevance& result)
      : rules_(rules),
        counters_(counters),
        result_(result),
        taken_(rules.domain().action_count()) {}

  void Mark(FactId fact, uint8_t interest) {
    uint8_t& marks = result_.interests[Index(fact)];
    if ((marks | interest) == marks) return;
    marks |= interest;
    pending_.push(fact);
  }

  void MarkNeeds(const Rule& rule) {
    for (const Test& test : rule.tests) {
      if (!Flips(rule, test)) MarkTest(test);
    }
    if (counters_ == Counters::kMayOverflow) {
      for (const Test& test : rule.overflow_tests) MarkTest(test);
    }
    for (const Code check : rule.checks) MarkCheck(check);
    MarkReads(rule.variable_cost);
    for (const Change& change : rule.changes) {
      if (change.may_fail) Mark(change.fact, kRead);
      if (result_.interests[Index(change.fact)] != 0) MarkInputs(change);
    }
  }

  void Propagate() {
    while (!pending_.empty()) {
      const FactId fact = pending_.front();
      pending_.pop();
      for (const ActionId action : rules_.writers(fact)) {
        const Rule& rule = rules_[action];
        const Change& change = *rule.FindChange(fact);
        if (taken_[Index(action)]) MarkInputs(change);
        if (!result_.MightHelp(change)) continue;
        // If all that `rest` is good for is `not tired`, its needing `tired` is no reason to tire.
        for (const Test& test : rule.tests) {
          if (test.fact != fact && Flips(rule, test)) MarkTest(test);
        }
        if (taken_[Index(action)]) continue;
        taken_[Index(action)] = true;
        result_.actions.push_back(action);
        MarkNeeds(rule);
      }
    }
  }

 private:
  // Whether the test only asks that the fact does not have the value yet that the rule gives it.
  bool Flips(const Rule& rule, const Test& test) const {
    const Change* change = rule.FindChange(test.fact);
    return change != nullptr && change->kind == Change::Kind::kSet &&
           Top(Packing::Fields(rules_.domain().schema())[Index(test.fact)]) == 1 &&
           !test.allowed.Contains(change->bits);
  }

  void MarkTest(const Test& test) {
    const Field& field = Packing::Fields(rules_.domain().schema())[Index(test.fact)];
    const std::span<const Range> ranges = test.allowed.ranges();
    Mark(test.fact, kRead);
    if (ranges.empty()) return;
    if (ranges.back().low > 0) Mark(test.fact, kMore);
    if (ranges.front().high < Top(field)) Mark(test.fact, kLess);
  }

  void MarkCheck(Code check) {
    const std::optional<Comparison> comparison = AsComparison(check);
    if (!comparison) return MarkReads(check);
    const Op op = comparison->op;
    if (op != Op::kLess && op != Op::kLessEqual) Mark(comparison->fact, kMore);
    if (op != Op::kGreater && op != Op::kGreaterEqual) Mark(comparison->fact, kLess);
    MarkReads(comparison->other);
  }

  // Setting and adding keep a better value better. Anything else needs its exact inputs.
  void MarkInputs(const Change& change) {
    if (change.kind >= Change::Kind::kMap) MarkReads(change.code);
  }

  void MarkReads(Code code) {
    for (const Node& node : code) {
      if (node.op == Op::kFact) Mark(static_cast<FactId>(node.bits), kExact);
      if (node.op == Op::kOld) Mark(static_cast<FactId>(node.bits), kRead);
    }
  }

  const Rules& rules_;
  Counters counters_;
  Relevance& result_;
  std::vector<bool> taken_;
  std::queue<FactId> pending_;
};

}  // namespace

Relevance::Relevance(const Rules& rules, const Rule& goal, std::span<const FactId> cost_reads,
                     Counters counters)
    : interests(rules.domain().schema().fact_count()) {
  Marker marker(rules, counters, *this);
  marker.MarkNeeds(goal);
  for (const FactId fact : cost_reads) {
    if (Index(fact) < interests.size()) marker.Mark(fact, kExact);
  }
  marker.Propagate();
  std::ranges::sort(actions);
  for (uint32_t i = 0; i < interests.size(); ++i) {
    if (interests[i] != 0) facts.push_back(FactId{i});
  }
}

}  // namespace goap::internal::inline planner
