// Random trees and machines, under random changes and messages.

#include <algorithm>
#include <chrono>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "tests/behaviors/trees/tree_fixture.h"

namespace goap {
namespace {

using namespace nodes;  // NOLINT(google-build-using-namespace)

constexpr Time kTick = std::chrono::milliseconds(250);

// Every job has a name of its own. Two may run at once only if a parallel parts their ways.
class Generator {
 public:
  Generator(Stage& stage, uint64_t seed) : stage_(stage), random_(seed) {}

  // `lanes` lists the parallels above the node, each with the child that leads to it.
  using Lanes = std::map<int, int>;

  TreeNode Node(int depth, const Lanes& lanes = {}) {
    if (depth == 0) return Leaf(lanes);
    const auto child = [&] { return Node(depth - 1, lanes); };
    const int64_t kind = Pick(20);
    if (kind < 8) return Composite(kind, depth, lanes);
    if (kind == 8) return Subtree(Define(MachineOf(depth, lanes)));
    if (kind == 9) return Swap(depth, lanes);
    const TreeNode inner = child();
    if (kind == 10) return Invert(inner);
    if (kind == 11) return ForceSuccess(inner);
    if (kind == 12) return Repeat(Pick(3), Sequence({inner, Wait(0.25)}));
    if (kind == 13) return Retry(1 + Pick(3), inner);
    if (kind == 14) return Timeout(Span(), inner);
    if (kind == 15) return Cooldown(Span(), inner);
    if (kind == 16) return AbortOn(stage_.ping, inner);
    if (kind == 17) return Retry(Guard(Test(), ForceSuccess(inner)));
    return Guard(Test(), inner);
  }

  bool MayOverlap(const std::string& a, const std::string& b) const {
    const Lanes& others = lanes_.at(b);
    return std::ranges::any_of(lanes_.at(a), [&](const auto& lane) {
      return others.contains(lane.first) && others.at(lane.first) != lane.second;
    });
  }

 private:
  int64_t Pick(int64_t count) { return random_.Between(0, count - 1); }
  double Span() { return 0.125 * static_cast<double>(Pick(12)); }

  Expr Test() {
    const int64_t kind = Pick(4);
    if (kind < 2) return kind == 0 ? Expr(stage_.alert) : !stage_.alert;
    return kind == 2 ? stage_.count % 3 != Pick(3) : stage_.hit + stage_.wood > Pick(4);
  }

  TreeNode Leaf(const Lanes& lanes) {
    switch (Pick(14)) {
      case 0:
        return Condition(Test());
      case 1:
        return Wait(Span());
      case 2:
        return Sequence({Wait(0.125), Set(stage_.count, stage_.count + 1)});
      case 3:
        return Sequence({Wait(0.125), Send(stage_.ping)});
      case 4:
        return Timeout(2, WaitFor(stage_.hit));
      case 5:
        return Command(stage_.hit, stage_.count);
      case 6:
        return Sequence({Reach("stock"), Wait(0.125), Set(stage_.wood, 1)});
      default: {
        const std::string name = std::to_string(lanes_.size());
        lanes_[name] = lanes;
        const double seconds = Span();
        return Act(name, seconds, Pick(3) > 0);
      }
    }
  }

  TreeNode Composite(int64_t kind, int depth, Lanes lanes) {
    TreeNode node = {.kind = std::string(BuiltInNodes()[kind].name)};
    const int id = ++names_;
    const int64_t count = 2 + Pick(2);
    for (int i = 0; i < count; ++i) {
      if (node.kind == "parallel") lanes[id] = i;
      TreeNode child = Node(depth - 1, lanes);
      if (node.kind == "score_selector") child = Scored((stage_.count + i) % 3, child);
      node.children.push_back(std::move(child));
    }
    if (node.kind == "parallel") node.arguments.emplace("successes", Pick(count));
    return node;
  }

  // Transitions on conditions only lead onward, and the way back takes time, so none can loop.
  Machine MachineOf(int depth, const Lanes& lanes) {
    Machine machine;
    for (const char* name : {"a", "b", "c"}) {
      machine.states.push_back({.name = name,
                                .enter = Leaf(lanes),
                                .update = Sequence({Wait(0.125), Node(depth - 1, lanes)}),
                                .exit = Leaf(lanes),
                                .final = Pick(2) == 0});
    }
    machine.states.back().enter.reset();
    machine.transitions = {{.from = "a", .to = "b", .when = {Test()}},
                           {.to = "c", .when = {Test()}, .on = stage_.hit},
                           {.from = "b", .to = "c", .after = After::kFailure},
                           {.from = "c", .to = "a", .after = After::kSuccess}};
    return machine;
  }

  // Only one can have the names that the variable takes.
  TreeNode Swap(int depth, const Lanes& lanes) {
    if (std::exchange(swaps_, true)) return Subtree(Define(Tree{.root = Node(depth - 1, lanes)}));
    for (const char* name : {"easy", "hard"}) {
      EXPECT_TRUE(stage_.library.Add(name, Tree{.root = Node(depth - 1, lanes)}).ok());
    }
    return Swappable(stage_.mode, {"easy", "hard"});
  }

  std::string Define(const Library::Definition& definition) {
    std::string name = "d" + std::to_string(++names_);
    EXPECT_TRUE(stage_.library.Add(name, definition).ok());
    return name;
  }

  Stage& stage_;
  Random random_;
  std::map<std::string, Lanes> lanes_;
  int names_ = 0;
  bool swaps_ = false;
};

struct Trace {
  std::vector<std::string> log;
  std::vector<Event> events;
};

enum class Manner : uint8_t { kPlain, kSplit, kSaved };

Trace Play(Stage& stage, const AgentType& type, uint64_t seed, Manner manner) {
  Random script(seed, 1);
  Random cuts(seed, 2);
  Agent agent(type, stage.runtime, {.seed = seed});
  for (int tick = 0; tick < 40; ++tick) {
    const int64_t change = script.Between(0, 9);
    if (change == 0) agent.Set(stage.alert, !agent.Get(stage.alert));
    if (change == 1) agent.Set(stage.count, script.Between(0, 5));
    if (change == 2) agent.Set(stage.mode, script.Chance(0.5) ? "easy" : "hard");
    if (change == 3) agent.Send(stage.ping);
    if (change == 3 || change == 4) agent.Send(stage.hit, script.Between(0, 3));
    if (manner == Manner::kSaved) {
      const Record save = agent.Save();
      agent = Agent(type, stage.runtime);
      EXPECT_TRUE(agent.Restore(save).value().empty());
    }
    for (Time left = kTick; left > Time::zero();) {
      const Time part =
          manner == Manner::kSplit ? std::min(left, kTick * cuts.Between(0, 8) / 10) : left;
      EXPECT_EQ(agent.Advance(part), AdvanceStatus::kDone);
      left -= part;
    }
    stage.log.emplace_back("tick");
  }
  agent.Stop();
  return {std::exchange(stage.log, {}), std::exchange(stage.events, {})};
}

TEST(RandomTrees, StopEachStartOnceAndDoNotDependOnSplitsOrSaves) {
  int aborts = 0;
  for (uint64_t seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Stage stage;
    Generator generator(stage, seed);
    const TreeNode tree = Repeat(Sequence({ForceSuccess(generator.Node(4)), Wait(0.125)}));
    const BehaviorPtr root = Compile(tree, stage.domain, stage.registry, stage.library).value();
    const AgentType type =
        AgentType::Create(stage.domain, {.root = root, .skip_behaviors = true}).value();
    const Trace trace = Play(stage, type, seed, Manner::kPlain);

    std::set<std::string> running;
    for (const std::string& entry : trace.log) {
      const std::string name = entry.substr(1);
      if (entry[0] == '+') {
        for (const std::string& other : running) EXPECT_TRUE(generator.MayOverlap(name, other));
        running.insert(name);
      } else if (entry != "tick") {
        EXPECT_EQ(running.erase(name), 1U);
        aborts += entry[0] == '!' ? 1 : 0;
      }
    }
    EXPECT_TRUE(running.empty());

    for (const Manner manner : {Manner::kSplit, Manner::kSaved}) {
      const Trace other = Play(stage, type, seed, manner);
      EXPECT_EQ(other.log, trace.log) << Index(manner);
      EXPECT_TRUE(other.events == trace.events) << Index(manner);
    }
  }
  EXPECT_GT(aborts, 1000);
}

}  // namespace
}  // namespace goap
