#include "planner/src/relevance.h"

#include <algorithm>

namespace goap::internal {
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
    pending_.push_back(fact);
  }

  void MarkNeeds(const Rule& rule) {
    for (const Test& test : rule.tests) MarkTest(test);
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
      const FactId fact = pending_.back();
      pending_.pop_back();
      for (const ActionId action : rules_.writers(fact)) {
        const Change& change = *rules_[action].FindChange(fact);
        if (taken_[Index(action)]) {
          MarkInputs(change);
        } else if (MightHelp(change)) {
          taken_[Index(action)] = true;
          result_.actions.push_back(action);
          MarkNeeds(rules_[action]);
        }
      }
    }
  }

 private:
  bool MightHelp(const Change& change) const {
    const uint8_t marks = result_.interests[Index(change.fact)];
    return ((marks & kMore) == kMore && change.gain.high > 0) ||
           ((marks & kLess) == kLess && change.gain.low < 0);
  }

  void MarkTest(const Test& test) {
    const Field& field = rules_.domain().schema().fields()[Index(test.fact)];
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
  std::vector<FactId> pending_;
};

}  // namespace

Relevance::Relevance(const Rules& rules, const Rule& goal, std::span<const FactId> cost_reads,
                     Counters counters)
    : interests(rules.domain().schema().size()) {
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

}  // namespace goap::internal
