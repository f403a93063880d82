// What the variables, trees and machines of a domain file do.

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/internal/text.h"
#include "goap/agent.h"
#include "goap/domain_file.h"
#include "goap/node_file.h"
#include "gtest/gtest.h"
#include "tests/formats/trees/tree_file_samples.h"

namespace goap {
namespace {

using internal::Cat;
using std::chrono::seconds;

class TreeFile : public testing::Test {
 protected:
  // An agent that runs the definition called "main", from its first instant.
  Agent& Start(std::string_view text) {
    const Content content = ParseContent(Cat(kHead, text), registry_).value();
    const BehaviorPtr root = content.library.Compile("main", content.domain, registry_).value();
    agent_.emplace(AgentType::Create(content.domain, {.root = root}).value(), runtime_);
    agent_->Advance({});
    return *agent_;
  }

  Datum Var(std::string_view name) const { return agent_->blackboard().Get(name).value(); }
  Value FactValue(std::string_view name) const {
    return agent_->facts().Get(agent_->domain().FindFact(name).value());
  }
  int64_t Gold() const { return std::get<int64_t>(FactValue("gold")); }

  Registry registry_;
  Runtime runtime_;
  std::optional<Agent> agent_;
};

TEST_F(TreeFile, DeclaresVariablesOfEveryType) {
  const Domain domain = ParseDomain(R"(
blackboard:
  a: yes
  b: -3
  c: 1e-3
  d: {start: calm, shared: true, note: How it feels.}
  e: (1, -2.5, 3)
  f: {type: entity, start: 18446744073709551615}
  g: {type: real, start: 2}
  h: {type: list of points, start: [(1, 2, 3), [4, 5, 6]]}
  i: list of texts
  j: {type: list of flags, start: [true, no]}
channels:
  k: {shared: true}
  l: entity
)")
                            .value();
  const std::vector<Datum> starts = {true,
                                     int64_t{-3},
                                     1e-3,
                                     std::string("calm"),
                                     glm::vec3(1, -2.5, 3),
                                     Entity{~uint64_t{0}},
                                     2.0,
                                     std::vector<glm::vec3>{{1, 2, 3}, {4, 5, 6}},
                                     std::vector<std::string>(),
                                     std::vector<bool>{true, false},
                                     false,
                                     Entity::kNone};
  ASSERT_EQ(domain.schema().input_count(), starts.size());
  for (uint32_t i = 0; i < starts.size(); ++i) {
    const Input& input = domain.schema()[InputId{i}];
    EXPECT_EQ(StartOf(domain.schema(), InputId{i}), starts[i]) << input.name;
    EXPECT_EQ(input.channel, input.name >= "k") << input.name;
    EXPECT_EQ(input.shared, input.name == "d" || input.name == "k") << input.name;
  }
  EXPECT_EQ(domain.schema()[InputId{3}].note, "How it feels.");
}

TEST_F(TreeFile, KeepsNotesAndPositions) {
  const Content content = ParseContent(R"(
trees:
  t:
    note: Rests.
    root: {invert: {wait: 1, note: Why, position: [3, -4.5]}}
machines:
  m:
    note: Flips.
    states: {a: {note: First, position: [1, 2]}, b: }
    transitions: [{from: [a, b], to: b, after: either, note: Onward}]
)")
                              .value();
  const auto& tree = std::get<Tree>(content.library.definitions().at("t"));
  EXPECT_EQ(tree.note, "Rests.");
  EXPECT_EQ(tree.root.children.at(0).note, "Why");
  EXPECT_EQ(tree.root.children.at(0).position, glm::vec2(3, -4.5));
  const auto& machine = std::get<Machine>(content.library.definitions().at("m"));
  EXPECT_EQ(machine.note, "Flips.");
  EXPECT_EQ(machine.states.at(0).note, "First");
  EXPECT_EQ(machine.states.at(0).position, glm::vec2(1, 2));
  ASSERT_EQ(machine.transitions.size(), 2);
  EXPECT_EQ(machine.transitions[1].from, "b");
  EXPECT_EQ(machine.transitions[1].note, "Onward");
}

TEST_F(TreeFile, ShortAndLongFormsDoTheSame) {
  for (const std::string_view root :
       {"{repeat: 3, do: {sequence: [wait: 2, set: gold += 5]}}",
        R"({"repeat": {"times": 3}, "do": [{"sequence": {}, "do": [{"wait": {"seconds": 2}},
            {"set": {"value": "gold + 5", "variable": "gold"}}]}]})"}) {
    Agent& agent = Start(Cat("trees: {main: {root: {sequence: [", root, ", wait: 99]}}}"));
    agent.Advance(seconds(5));
    EXPECT_EQ(Gold(), 10) << root;
    agent.Advance(seconds(5));
    EXPECT_EQ(Gold(), 15) << root;
  }
}

TEST_F(TreeFile, SetTakesTheFormsOfAnEffect) {
  Start(R"(
trees:
  main:
    root:
      sequence:
        - set: alert
        - set: fear = 3
        - set: fear *= 0.5
        - set: fear -= 1 - 0.25
        - set: at = forest
        - set: post = (1, 2, 3)
        - set: foe = 7
        - set: {variable: mood, value: {text: mood}}
        - condition: [alert, at == forest]
        - set: not alert
        - wait: 1
)");
  EXPECT_EQ(Var("alert"), Datum(false));
  EXPECT_EQ(Var("fear"), Datum(0.75));
  EXPECT_EQ(FactValue("at"), Value(Option("forest")));
  EXPECT_EQ(Var("post"), Datum(glm::vec3(1, 2, 3)));
  EXPECT_EQ(Var("foe"), Datum(Entity{7}));
  EXPECT_EQ(Var("mood"), Datum(std::string("mood")));
}

TEST_F(TreeFile, EachUseOfASubtreeHasItsOwnArguments) {
  Start(R"(
trees:
  main:
    root:
      sequence:
        - subtree: pay
        - subtree: {tree: pay, amount: 20, place: forest}
        - subtree: {tree: pay, amount: gold * 10, place: forest}
        - subtree: {tree: mark, spot: post, value: [4, 5, 6]}
        - wait: 1
  pay:
    parameters: {amount: 1, place: {default: camp}}
    root: {sequence: [set: gold += amount, set: at = place, condition: at == place]}
  mark:
    parameters: {spot: {type: point, accepts: variable}, value: point}
    root: {set: spot = value}
)");
  EXPECT_EQ(Gold(), 231);
  EXPECT_EQ(FactValue("at"), Value(Option("forest")));
  EXPECT_EQ(Var("post"), Datum(glm::vec3(4, 5, 6)));
}

TEST_F(TreeFile, AVariableSwapsSubtrees) {
  Agent& agent = Start(R"(
trees:
  main: {root: {sequence: [set: mood = easy, subtree: {tree: mood, one_of: [easy, hard], pay: 7}]}}
  easy: {root: {sequence: [set: gold = 1, wait: 9]}}
  hard: {parameters: {pay: whole}, root: {sequence: [set: gold = pay, wait: 9]}}
)");
  EXPECT_EQ(Gold(), 1);
  agent.Set("mood", std::string("hard"));
  agent.Advance({});
  EXPECT_EQ(Gold(), 7);
}

TEST_F(TreeFile, AGamesNodeReadsTheVariablesThatAreBoundToIt) {
  double seen = 0;
  const auto create = [&](const Settings& settings) {
    return MakeBehavior([&seen, speed = settings.Bind<double>("speed")](Context& context) {
      seen = speed.Get(context);
      return Progress::Running();
    });
  };
  ASSERT_TRUE(registry_
                  .Add("run", BehaviorKind{.parameters = {{.name = "speed",
                                                           .default_value = 1.0,
                                                           .accepts = Accepts::kAnything}},
                                           .create = create})
                  .ok());
  Agent& agent = Start("trees: {main: {root: {run: 2 + fear}}}");
  agent.Set("fear", 0.5);
  agent.Advance(seconds(1));
  EXPECT_EQ(seen, 2.5);
}

TEST_F(TreeFile, AMachineFollowsItsTransitions) {
  Agent& agent = Start(R"(
machines:
  main:
    variable: mood
    start: rest
    states:
      work: {update: {reach: earn}, exit: {set: fear = 0}}
      rest: {update: {repeat: , do: {wait: 5}}}
      paid: {enter: {set: gold += tip}, update: {wait: 99}}
    transitions:
      - {to: paid, on: tip, when: tip > 1}
      - {from: rest, to: work, when: [fear > 0.5]}
      - {from: work, to: rest, after: success}
)");
  EXPECT_EQ(Var("mood"), Datum(std::string("rest")));
  agent.Set("fear", 1.0);
  agent.Advance(seconds(2));
  EXPECT_EQ(Var("mood"), Datum(std::string("work")));
  agent.Advance(seconds(2));
  EXPECT_EQ(Var("mood"), Datum(std::string("rest")));
  agent.Send("tip", int64_t{1});
  agent.Send("tip", int64_t{10});
  agent.Advance({});
  EXPECT_EQ(Gold(), 13);
}

TEST_F(TreeFile, GoalsReadVariablesAndTreesPerformActions) {
  const Content content = ParseContent(R"(
facts: {fed: false, safe: false}
blackboard: {fear: 0.0, hidden: false}
actions:
  eat: {duration: 9, effects: fed}
  hide: {effects: safe, behavior: duck}
goals:
  food: {wants: fed, priority: 1}
  safety: {wants: safe, when: not hidden, priority: fear * 2}
trees:
  duck: {root: {sequence: [wait: 3, set: hidden]}}
)")
                              .value();
  agent_.emplace(AgentType::Create(content.domain, {.library = &content.library}).value(),
                 runtime_);
  agent_->Advance(seconds(1));
  agent_->Set("fear", 1.0);
  agent_->Advance(seconds(2));
  EXPECT_EQ(FactValue("safe"), Value(false));
  agent_->Advance(seconds(1));
  EXPECT_EQ(FactValue("safe"), Value(true));
  EXPECT_EQ(Var("hidden"), Datum(true));
}

}  // namespace
}  // namespace goap
