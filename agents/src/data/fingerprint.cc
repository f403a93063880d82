#include "agents/src/data/fingerprint.h"

#include <string_view>
#include <vector>

#include "actions/internal/domain_data.h"
#include "goap/random.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline agents {
namespace {

class Fingerprint {
 public:
  explicit Fingerprint(const Domain& domain) : domain_(domain) {}

  // Small enough for JSON to hold as a number.
  uint64_t value() const { return (hash_ >> 12) | 1; }

  Fingerprint& Add(uint64_t bits) {
    hash_ = Random(hash_ ^ bits).Next();
    return *this;
  }
  Fingerprint& AddName(std::string_view name) { return Add(Option(name).id()); }

  Fingerprint& Add(const Expr& expr) {
    for (const Node& node : Postfix::Nodes(expr)) {
      if (node.op == Op::kFact || node.op == Op::kOld) {
        AddName(domain_.name(static_cast<FactId>(node.bits))).Add(uint64_t{node.op == Op::kOld});
      } else {
        node.op == Op::kConstant ? Add(node.bits) : AddName(Spelling(node.op));
      }
    }
    return *this;
  }
  Fingerprint& Add(const Effect& effect) {
    return AddName(domain_.name(effect.fact)).Add(effect.value);
  }

  template <typename T>
  Fingerprint& Add(const std::vector<T>& list) {
    for (const T& entry : list) Add(entry);
    return Add(uint64_t{list.size()});
  }

 private:
  const Domain& domain_;
  uint64_t hash_ = 0;
};

// 0 if there are none.
uint64_t RatesFingerprint(const Domain& domain) {
  uint64_t sum = 0;
  for (const Rate& rate : RatesOf(domain).all) {
    const Fact& fact = domain.schema()[rate.fact];
    sum += Fingerprint(domain)
               .AddName(fact.name)
               .Add(std::vector<Expr>{*fact.rate, fact.cap.value_or(0), fact.min, fact.max,
                                      fact.shared})
               .value();
  }
  return sum;
}

}  // namespace

uint64_t StepFingerprint(const Domain& domain, ActionId action) {
  return Fingerprint(domain)
      .Add(domain.action(action).duration)
      .Add(PlannedNeeds(domain, action))
      .Add(uint64_t{domain.action(action).refills})
      .value();
}

uint64_t FlowFingerprint(const Domain& domain, const std::vector<Expr>& conditions) {
  uint64_t sum = RatesFingerprint(domain);
  for (const Expr& condition : conditions) sum += Fingerprint(domain).Add(condition).value();
  for (uint32_t i = 0; i < domain.goal_count(); ++i) {
    const Goal& goal = domain.goal(GoalId{i});
    sum += Fingerprint(domain).Add(goal.wants).Add(goal.keep_while).Add(goal.priority).value();
  }
  return Fingerprint(domain).Add(sum).value();
}

uint64_t PlanningFingerprint(const Domain& domain) {
  uint64_t sum = RatesFingerprint(domain);
  for (uint32_t i = 0; i < domain.action_count(); ++i) {
    const ActionId id{i};
    for (const Outcome& outcome : domain.action(id).outcomes) {
      sum += Fingerprint(domain)
                 .AddName(domain.name(id))
                 .Add(outcome.chance)
                 .Add(outcome.effects)
                 .value();
    }
    sum += Fingerprint(domain)
               .AddName(domain.name(id))
               .Add(StepFingerprint(domain, id))
               .Add(domain.action(id).cost)
               .Add(PlannedEffects(domain, id))
               .value();
  }
  for (uint32_t i = 0; i < domain.goal_count(); ++i) {
    sum += Fingerprint(domain)
               .AddName(domain.name(GoalId{i}))
               .Add(domain.goal(GoalId{i}).wants)
               .value();
    if (domain.goal(GoalId{i}).minimize == Minimize::kTime) {
      sum += Fingerprint(domain).AddName(domain.name(GoalId{i})).value();
    }
  }
  return Fingerprint(domain).Add(sum).value();
}

}  // namespace goap::internal::inline agents
