#include "goap/dot.h"

#include <cstdint>
#include <map>
#include <span>
#include <string_view>

#include "actions/internal/domain_data.h"
#include "base/internal/text.h"
#include "formats/internal/characters.h"

namespace goap {
namespace {

using internal::Cat;

// Labels hold only names and expressions, and neither can contain a quote or a backslash. Nodes are
// numbered, since a fact and an action may have one name.
class Graph {
 public:
  explicit Graph(const Schema& schema) : schema_(schema) {}

  // The node that the following edges belong to.
  void Node(std::string_view kind, uint32_t index, std::string_view label, std::string_view look) {
    node_ = Cat(kind, index);
    text_ += Cat("  ", node_, " [label=\"", label, "\", ", look, "];\n");
  }

  void Conditions(std::span<const Expr> conditions, std::string_view style,
                  std::string_view prefix = {}) {
    std::map<FactId, std::string> labels;
    for (const Expr& condition : conditions) {
      const std::string text = Shortened(condition.ToString(schema_));
      for (const FactId fact : condition.Reads()) labels[fact] += Cat(prefix, text, "\\n");
    }
    for (const auto& [fact, label] : labels)
      Edge(Cat("fact", Index(fact)), node_, label, style, "#666666");
  }

  void Effects(std::span<const Effect> effects, std::string_view style) {
    for (const Effect& effect : effects) {
      Edge(node_, Cat("fact", Index(effect.fact)), Shortened(effect.ToString(schema_)), style,
           "#2255aa");
    }
  }

  const std::string& text() const { return text_; }

 private:
  // A long condition would otherwise be written out once for every fact in it.
  static std::string Shortened(std::string_view text) { return internal::Shortened(text, 80); }

  void Edge(std::string_view from, std::string_view to, std::string_view label,
            std::string_view style, std::string_view color) {
    text_ += Cat("  ", from, " -> ", to, " [label=\"", label, "\", style=", style, ", color=\"",
                 color, "\", fontcolor=\"", color, "\"];\n");
  }

  const Schema& schema_;
  std::string node_;
  std::string text_;
};

}  // namespace

std::string DomainToDot(const Domain& domain) {
  Graph graph(domain.schema());
  for (uint32_t i = 0; i < domain.schema().fact_count(); ++i) {
    graph.Node("fact", i, domain.name(FactId{i}), "shape=ellipse, fillcolor=\"#f2f2f2\"");
    const Fact& fact = domain.schema()[FactId{i}];
    if (fact.rate) graph.Conditions({&*fact.rate, 1}, "bold", "rate: ");
    if (fact.cap) graph.Conditions({&*fact.cap, 1}, "bold", "cap: ");
  }
  for (uint32_t i = 0; i < domain.action_count(); ++i) {
    const Action& action = domain.action(ActionId{i});
    graph.Node("action", i, domain.name(ActionId{i}), "shape=box, fillcolor=\"#d6e4f7\"");
    graph.Conditions(internal::PlannedNeeds(domain, ActionId{i}), "solid");
    graph.Effects(internal::AppliedEffects(domain, ActionId{i}), "solid");
    for (const Outcome& outcome : action.outcomes) graph.Effects(outcome.effects, "dotted");
    graph.Effects(action.expects, "dashed");
  }
  for (uint32_t i = 0; i < domain.goal_count(); ++i) {
    const Goal& goal = domain.goal(GoalId{i});
    graph.Node("goal", i, domain.name(GoalId{i}), "shape=doubleoctagon, fillcolor=\"#fde3c0\"");
    graph.Conditions(goal.wants, "solid");
    graph.Conditions(goal.when, "dashed");
    graph.Conditions(goal.keep_while, "dashed");
  }
  for (uint32_t i = 0; i < domain.timer_count(); ++i) {
    const Timer& timer = domain.timer(TimerId{i});
    graph.Node("timer", i, domain.name(TimerId{i}), "shape=diamond, fillcolor=\"#dcefd8\"");
    graph.Conditions(timer.when, "solid");
    graph.Conditions({&timer.every, 1}, "bold", "every: ");
    graph.Effects(timer.effects, "solid");
  }
  return Cat(
      "digraph domain {\n  rankdir=LR;\n  node [style=filled, fontname=\"sans-serif\"];\n"
      "  edge [fontname=\"sans-serif\", fontsize=10];\n",
      graph.text(), "}\n");
}

}  // namespace goap
