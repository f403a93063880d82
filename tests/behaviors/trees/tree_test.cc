#include "goap/tree.h"

#include <chrono>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "goap/group.h"
#include "gtest/gtest.h"
#include "tests/behaviors/trees/tree_fixture.h"
#include "tests/support/allocation_counter.h"

namespace goap {
namespace {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)
using namespace nodes;                 // NOLINT(google-build-using-namespace)

class Trees : public testing::Test, public Stage {
 protected:
  // Logs "yes" or "no" when the tree ends, and then waits.
  AgentType TypeFor(const TreeNode& tree) {
    const TreeNode once = Selector({Sequence({tree, Act("yes", 1e9)}), Act("no", 1e9)});
    return AgentType::Create(domain, {.root = Compile(once, domain, registry, library).value(),
                                      .skip_behaviors = true})
        .value();
  }
  void Start(const TreeNode& tree) {
    agent.emplace(TypeFor(tree), runtime);
    log.clear();
  }
  void Start(const Machine& machine) {
    Add("machine", machine);
    Start(Subtree("machine"));
  }
  void Add(std::string_view name, const Library::Definition& definition) {
    EXPECT_TRUE(library.Add(name, definition).ok());
  }

  // What was logged in that time.
  std::string Play(Time time = {}) {
    EXPECT_EQ(agent->Advance(time, kNoBudget), AdvanceStatus::kDone);
    return Logged();
  }
  std::string Play(const TreeNode& tree, Time time) {
    Start(tree);
    return Play(time);
  }
  std::string Logged() {
    std::string text;
    for (const std::string& entry : std::exchange(log, {}))
      text += (text.empty() ? "" : " ") + entry;
    return text;
  }
  std::string Reported(EventKind kind) const {
    std::string text;
    for (const Event& event : events)
      text += event.kind == kind ? event.ToString(domain) + ";" : "";
    return text;
  }
  std::string Error(const TreeNode& tree) {
    return std::string(Compile(tree, domain, registry, library).status().message());
  }

  std::optional<Agent> agent;
};

using Machines = Trees;
using Variables = Trees;

TEST_F(Variables, AreReadAndWrittenByHandleOrNameAndRefuseWhatDoesNotFit) {
  Start(Wait(1));
  EXPECT_TRUE(agent->Set("fear", 2));
  EXPECT_EQ(agent->Get(fear), 2.0);
  EXPECT_TRUE(agent->Set(route, {{1, 2, 3}}));
  EXPECT_EQ(ToString(*agent->blackboard().Get("route")), "[(1, 2, 3)]");
  EXPECT_FALSE(agent->Set("count", 0.5) || agent->Set("nothing", 1) || agent->Set("ping", true));
  EXPECT_FALSE(agent->Set(fear, std::nan("")) || agent->Set(route, {{INFINITY, 0, 0}}));
  EXPECT_FALSE(agent->Send("hit", "text") || agent->Send("count", 1));
  EXPECT_TRUE(FindVariable<double>(domain, "fear") && FindChannel<int64_t>(domain, "hit"));
  EXPECT_FALSE(FindVariable<bool>(domain, "fear") || FindChannel(domain, "alert"));
  agent->Reset();
  EXPECT_TRUE(agent->Get(route).empty());
}

TEST_F(Variables, AreSharedByAGroupOrEachMembersOwnAlsoInSaves) {
  const AgentType type = TypeFor(WaitFor(hit));
  Group group(type, runtime);
  group.Add().Set(fear, 0.5);
  group.Add().Set(route, {{1, 2, 3}, {4, 5, 6}});
  group[1].Send(hit, 7);
  Group copy(type, runtime);
  ASSERT_TRUE(copy.Restore(group.Save()).value().empty());
  EXPECT_EQ(copy[1].Get(fear), 0.5);
  EXPECT_EQ(copy[1].Get(route), group[1].Get(route));
  EXPECT_TRUE(copy[0].Get(route).empty());
  copy.Advance(0s);
  EXPECT_EQ(Logged(), "+yes +yes");
  EXPECT_EQ(copy[0].Get(hit), 7);
}

TEST_F(Variables, ThatAreGoneOrRetypedGiveNotesOnRestoring) {
  AddVariable<std::string>(builder, "old", "x");
  AddVariable<double>(builder, "size", 0.5);
  const Record save = Agent(AgentType(*builder.Build()), runtime).Save();
  AddVariable<Entity>(builder, "size");
  const RestoreNotes notes = Agent(AgentType(*builder.Build()), runtime).Restore(save).value();
  ASSERT_EQ(notes.size(), 2U);
  EXPECT_EQ(notes[0].message, "the variable \"old\" no longer exists");
  EXPECT_EQ(notes[1].kind, RestoreNote::Kind::kUnfit);
}

TEST_F(Variables, SteerGoalsOnlineAndOfflineButNotThePlanner) {
  const Whole gold = builder.AddWhole("gold");
  const auto greed = AddVariable<double>(builder, "greed");
  builder.AddAction("mine", {.duration = 1, .effects = {gold.Add(1)}});
  builder.AddGoal("some", {.wants = {gold >= 1000}, .priority = 1});
  const GoalId more = builder.AddGoal(
      "more", {.when = {greed > 0}, .wants = {gold >= 2000}, .priority = greed * gold});
  Agent miner(AgentType(builder.Build().value()), runtime);
  miner.Advance(5s);
  EXPECT_NE(miner.goal(), more);
  miner.Set(greed, 0.01);
  Summary summary;
  miner.CatchUp(95s, summary);
  EXPECT_NE(miner.goal(), more);
  miner.CatchUp(1s, summary);
  EXPECT_EQ(miner.goal(), more);

  builder.AddAction("rob", {.needs = {AddVariable<bool>(builder, "bold")}});
  EXPECT_EQ(builder.Build().status().message(),
            "cannot read the variable \"bold\" in the needs of \"rob\"; make it a fact, or read it "
            "in a goal's priority or when");
}

TEST_F(Trees, CompositesEndAsTheirChildrenDo) {
  const TreeNode bad = Act("bad", 2, false);
  EXPECT_EQ(Play(Sequence({Act("a"), bad, Act("c")}), 9s), "+a -a +bad -bad +no");
  EXPECT_EQ(Play(Selector({bad, Act("b"), Act("c")}), 9s), "+bad -bad +b -b +yes");
  EXPECT_EQ(Play(Parallel({Act("a"), bad, Act("c", 3)}), 9s), "+a +bad +c -a -bad !c +no");
  EXPECT_EQ(Play(Parallel({Act("a", 3), bad, Act("c", 4)}, 1), 9s), "+a +bad +c -bad -a !c +yes");
}

TEST_F(Trees, DecoratorsShapeTheirChildsRuns) {
  const TreeNode bad = Act("bad", 1, false);
  EXPECT_EQ(Play(Sequence({Invert(bad), ForceSuccess(bad), ForceFailure(Act("a"))}), 9s),
            "+bad -bad +bad -bad +a -a +no");
  EXPECT_EQ(Play(Repeat(2, Act("a", 0)), 0s), "+a -a +a -a +yes");
  EXPECT_EQ(Play(Retry(2, bad), 9s), "+bad -bad +bad -bad +no");
  EXPECT_EQ(Play(Timeout(1, Act("a", 2)), 1s), "+a !a +no");
  EXPECT_EQ(Play(Timeout(1, Act("a", 1)), 1s), "+a -a +yes");
  EXPECT_EQ(Play(Retry(Cooldown(5, bad)), 6s - 1us), "+bad -bad");
  EXPECT_EQ(Play(1us), "+bad");
}

TEST_F(Trees, CooldownOutlastsTheRunOfItsTree) {
  EXPECT_EQ(Play(Cooldown(5, Act("a")), 1s), "+a -a +yes");
  agent->Stop();
  EXPECT_EQ(Play(1s), "!yes +no");
}

TEST_F(Trees, HigherBranchStopsTheLowerFirstAndThatStartsAfresh) {
  EXPECT_EQ(
      Play(ReactiveSelector({Guard(alert, Act("fight", 9)), Sequence({Act("a"), Act("b")})}), 1s),
      "+a -a +b");
  agent->Set(alert, true);
  EXPECT_EQ(Play(), "!b +fight");
  agent->Set(alert, false);
  EXPECT_EQ(Play(), "!fight +a");
}

TEST_F(Trees, BranchThatHasFailedAbortsAgainOnlyWhenItsConditionsTurn) {
  EXPECT_EQ(Play(ReactiveSelector({Guard(!alert, Act("a", 1, false)), Act("b", 9)}), 2s),
            "+a -a +b");
  agent->Set(alert, true);
  EXPECT_EQ(Play(1s), "");
  agent->Set(alert, false);
  EXPECT_EQ(Play(), "!b +a");
}

TEST_F(Trees, ReactiveSequenceWatchesTheGamesConditionsEachFrame) {
  bool lit = true;
  ASSERT_TRUE(registry.AddCondition("lit", [&](const Context&) { return lit; }).ok());
  EXPECT_EQ(Play(ReactiveSequence({Do("lit"), Act("a"), Act("b", 9)}), 2s), "+a -a +b");
  lit = false;
  EXPECT_EQ(Play(1ms), "!b +no");
}

TEST_F(Trees, LeafThatWritesEachFrameIsUpdatedOnceAFrame) {
  ASSERT_TRUE(registry
                  .Add("tally", MakeBehavior([&](Context& context) {
                         context.Set(count, context.Get(count) + context.elapsed() / 1ms);
                         return Progress::Running();
                       }))
                  .ok());
  EXPECT_EQ(Play(Guard(count < 30, Do("tally")), 20ms), "");
  EXPECT_EQ(Play(15ms), "+no");
  EXPECT_EQ(agent->Get(count), 35);
}

TEST_F(Trees, ScoreSelectorChangesOnlyBeyondItsMargin) {
  EXPECT_EQ(
      Play(ScoreSelector({Scored(fear, Act("flee", 1, false)), Scored(1, Act("eat", 9))}, 0.5), 0s),
      "+eat");
  agent->Set(fear, 1.5);
  EXPECT_EQ(Play(), "");
  agent->Set(fear, 1.6);
  EXPECT_EQ(Play(1s), "!eat +flee -flee +eat");
}

TEST_F(Trees, RandomNodesFollowWeightsAndTryEachChildOnce) {
  Play(Repeat(4000, RandomSelector(
                        {Scored(3, Set(count, count + 1)), Wait(0), Scored(0, Set(alert, true))})),
       0s);
  EXPECT_NEAR(static_cast<double>(agent->Get(count)), 3000, 100);
  EXPECT_FALSE(agent->Get(alert));
  Play(RandomSequence({Set(count, count + 1), Set(count, count + 10), Set(count, count + 100)}),
       0s);
  EXPECT_EQ(agent->Get(count), 111);
}

TEST_F(Trees, EndlessLoopThatTakesNoTimeSleepsOrIsReported) {
  EXPECT_EQ(Play(Retry(Condition(alert)), 9s), "");
  agent->Set(alert, true);
  EXPECT_EQ(Play(), "+yes");
  Start(Repeat(Set(count, count + 1)));
  EXPECT_EQ(agent->Advance(1s), AdvanceStatus::kLoop);
}

TEST_F(Trees, SetWritesFactsAndFailsOutsideTheirRange) {
  EXPECT_EQ(Play(Sequence({Set(place, "forest"), Set(Ref{"wood"}, 9), Set(mode, "x"),
                           Set(wood, wood + 1)}),
                 0s),
            "+no");
  EXPECT_EQ(agent->facts().Get(place), Option("forest"));
  EXPECT_EQ(agent->facts().Get(wood), 9);
  EXPECT_EQ(agent->Get(mode), "x");
}

TEST_F(Trees, MessagesArriveOneByOneInOrderAndOnlyWhileANodeListens) {
  Start(
      Sequence({AbortOn(ping, Repeat(Sequence({WaitFor(hit), Command(hit, hit * 10)}))), Wait(1)}));
  agent->Send(hit, 1);
  agent->Send(hit, 1);
  agent->Send(hit, 2);
  agent->Send(ping);
  agent->Send(hit, 3);
  EXPECT_EQ(Play(), "+no");
  EXPECT_EQ(Reported(EventKind::kCommand), "commands hit 10;commands hit 10;commands hit 20;");
  EXPECT_EQ(Reported(EventKind::kMessage),
            "heard hit 1;heard hit 1;heard hit 2;heard ping true;heard hit 3;");
  EXPECT_EQ(Play(Sequence({Send(ping), Wait(1), WaitFor(ping)}), 9s), "");
}

TEST_F(Trees, SubtreesTakeArgumentsAtEachUseAndAreSwappedByAVariable) {
  Add("easy", Tree{.root = Guard(count < Param<double>("limit"), Act("easy", Ref{"limit"})),
                   .parameters = {{"limit", 1.0}}});
  Add("hard", Tree{.root = Act("hard", 9)});
  EXPECT_EQ(Play(Sequence({Subtree("easy"), Subtree("easy", {{"limit", count + 3}})}), 4s - 1us),
            "+easy -easy +easy");
  EXPECT_EQ(Play(1us), "-easy +yes");

  Start(Swappable(mode, {"easy", "hard"}, {{"limit", 5}}));
  agent->Set(mode, "easy");
  EXPECT_EQ(Play(2s), "+easy");
  agent->Set(mode, "hard");
  EXPECT_EQ(Play(), "!easy +hard");
  agent->Set(mode, "other");
  EXPECT_EQ(Play(), "!hard +no");
}

TEST_F(Trees, LeafPlansAndItsActionIsATree) {
  Add("chopping", Tree{.root = Sequence({Act("swing"), Wait(1)})});
  const BehaviorPtr root =
      Compile(Sequence({Reach("stock"), Act("rest", 9)}), domain, registry).value();
  agent.emplace(
      AgentType::Create(domain, {.registry = &registry, .library = &library, .root = root}).value(),
      runtime);
  EXPECT_EQ(Play(6s), "+swing -swing +swing -swing +swing -swing +rest");
  EXPECT_EQ(agent->facts().Get(wood), 3);
}

TEST_F(Trees, ChangedTreeStartsAfreshAndSaysSoButANoteIsNoChange) {
  TreeNode tree = Sequence({Act("a"), Act("b", 5)});
  Play(tree, 2s);
  const Record save = agent->Save();
  tree.note = "the same";
  Start(tree);
  EXPECT_TRUE(agent->Restore(save).value().empty());
  EXPECT_EQ(Play(4s), "-b +yes");
  Start(Sequence({Act("a"), Act("b", 6)}));
  EXPECT_EQ(agent->Restore(save).value().at(0).message,
            "the behavior of \"root\" starts afresh, because \"root.run.fingerprint\" shows that "
            "the tree has changed since "
            "the save");
  EXPECT_EQ(Play(), "+a");
}

TEST_F(Trees, FaultsAreRefusedWithTheirPlace) {
  const std::pair<TreeNode, const char*> cases[] = {
      {Sequence({Wait(1), Do("jbo")}),
       "sequence/2:jbo: unknown node \"jbo\"; the registry has: job"},
      {{.kind = "invert"}, "invert: \"invert\" takes one child, but has 0"},
      {Do("wait", {{"seconds", 1}, {"x", 1}}),
       "wait: unknown parameter \"x\" of \"wait\"; it has: seconds"},
      {Do("job"), "job: the behavior \"job\" needs the parameter \"name\""},
      {Do("job", {{"name", mode}}), "job: the parameter \"name\" takes only a constant"},
      {Wait(-1), "wait: the parameter \"seconds\" must be at least 0"},
      {Condition(count), "condition: the parameter \"condition\" is a flag, not a whole number"},
      {Condition(Param<bool>("p")), "condition: unknown parameter \"p\""},
      {Set(Ref{"x"}, 1),
       "set: unknown variable \"x\"; there are: alert, count, fear, mode, route, ping, hit"},
      {Set(mode, 1), "set: the parameter \"value\" is text, not a whole number"},
      {Set(place, "moon"), "set: \"moon\" is not an option of \"place\""},
      {Set(ping, true), "set: only a variable or a fact can be set"},
      {Send(hit), "send: the parameter \"payload\" is a whole number, not a flag"},
      {WaitFor(alert), "wait_for: the parameter \"channel\" takes only a channel"},
      {Reach("fame"), "reach: unknown goal \"fame\""},
      {Subtree("x"), "subtree: unknown tree \"x\"; the library has: none"},
  };
  for (const auto& [tree, message] : cases) EXPECT_EQ(Error(tree), message);
}

TEST_F(Trees, CyclesAndRunawaySizesAreRefused) {
  Add("a", Tree{.root = Invert(Subtree("b"))});
  Add("b", Tree{.root = Subtree("a")});
  EXPECT_EQ(Error(Subtree("a")), "b/subtree: \"a\" uses itself: a -> b -> a");
  Add("t0", Tree{.root = Wait(1)});
  for (int i = 1; i <= 40; ++i) {
    const TreeNode half = Subtree("t" + std::to_string(i - 1));
    Add("t" + std::to_string(i), Tree{.root = Sequence({half, half})});
  }
  EXPECT_EQ(Error(Subtree("t40")), "more than 65535 nodes, which is the limit");
}

TEST_F(Trees, OfALibraryHaveALimitTogether) {
  Add("wide", Tree{.root = Sequence(std::vector<TreeNode>(60'000, Wait(1)))});
  for (int i = 0; i < 17; ++i) Add("use" + std::to_string(i), Tree{.root = Subtree("wide")});
  EXPECT_EQ(library.Check(domain, registry).back().message,
            "more than 1048560 nodes in all the trees together, which is the limit");
}

TEST_F(Trees, DescribedNodesCanBeCheckedButNotCompiled) {
  const Parameter target = {
      .name = "to", .default_value = Entity::kNone, .accepts = Accepts::kTarget, .required = true};
  ASSERT_TRUE(registry.Add("fly", {.parameters = {target}, .sentence = "Fly to {to}"}).ok());
  Add("trip", Tree{.root = Do("fly", {{"to", Ref{"to"}}}), .parameters = {target}});
  EXPECT_TRUE(library.Check(domain, registry).empty());
  EXPECT_EQ(Error(Subtree("trip", {{"to", glm::vec3(1)}})),
            "trip/fly: the behavior \"fly\" is only described; register it with a factory");
  TreeNode bad = Do("fly", {{"to", 3}});
  bad.origin = 42;
  Add("bad", Tree{.root = Invert(bad)});
  const std::vector<LibraryError> expected = {
      {"bad", 42, "invert/1:fly", "to",
       "the parameter \"to\" is a point or an entity, not a whole number"}};
  EXPECT_TRUE(library.Check(domain, registry) == expected);
}

TEST_F(Trees, TickAllocatesNothing) {
  Add("machine",
      Machine{
          .states = {{.name = "a", .update = Wait(0.1)},
                     {.name = "a_state_with_a_long_name", .update = Send(hit, count)}},
          .transitions = {{.from = "a", .to = "a_state_with_a_long_name", .after = After::kSuccess},
                          {.to = "a", .on = hit}},
          .variable = mode});
  const TreeNode busy = RandomSequence({Wait(0.05), Set(count, count + 1), Command(ping)});
  Start(Parallel(
      {Subtree("machine"), Repeat(ReactiveSelector({Cooldown(0.3, Wait(0.1)),
                                                    ScoreSelector({Scored(count, busy)})}))}));
  int64_t allocations = 0;
  for (int frame = 0; frame < 1000; ++frame) {
    if (frame == 500) allocations = AllocationsSoFar();
    agent->Advance(16ms);
    events.clear();
  }
  EXPECT_EQ(AllocationsSoFar(), allocations);
  EXPECT_GT(agent->Get(count), 100);
}

TEST_F(Machines, ChangeStateOnConditionsMessagesResultsAndRequests) {
  Start(Machine{
      .states = {{.name = "idle", .enter = Act("in"), .update = Act("idle", 9), .exit = Act("out")},
                 {.name = "fight", .update = Act("fight", 2, false)},
                 {.name = "dead", .update = Condition(false), .final = true}},
      .transitions = {{.to = "dead", .when = {hit > 5}, .on = hit},
                      {.from = "idle", .to = "fight", .when = {alert}},
                      {.from = "fight", .to = "dead", .after = After::kSuccess},
                      {.from = "fight", .to = "idle", .after = After::kFailure}},
      .variable = mode});
  EXPECT_EQ(Play(1s), "+in -in +idle");
  agent->Set(alert, true);
  EXPECT_EQ(Play(1s), "!idle +out -out +fight");
  EXPECT_EQ(agent->Get(mode), "fight");
  agent->Set(alert, false);
  agent->Send(hit, 5);
  EXPECT_EQ(Play(2s), "-fight +in");
  agent->Set(mode, "fight");
  EXPECT_EQ(Play(1s), "!in +out -out +fight");
  agent->Send(hit, 6);
  EXPECT_EQ(Play(), "!fight +no");
  EXPECT_EQ(agent->Get(mode), "");
}

TEST_F(Machines, ExitTheirStateWhenTheyAreStopped) {
  Start(Machine{.states = {{.name = "on", .update = Act("on"), .exit = Act("off", 0)}}});
  EXPECT_EQ(Play(), "+on");
  agent->Stop();
  EXPECT_EQ(Logged(), "!on +off -off");
}

TEST_F(Machines, FaultsAreRefusedWithTheirPlace) {
  const Machine machine = {.states = {{.name = "a", .exit = Do("x")}, {.name = "a"}},
                           .transitions = {{.to = "b", .when = {count}}}};
  EXPECT_EQ(Compile(machine, domain).status().message(),
            "a/exit/x: unknown node \"x\"; the registry has: none\n"
            "a: duplicate state \"a\"\n"
            "transition 1: unknown state \"b\"; the states are: a\n"
            "transition 1: the parameter \"when\" is a flag, not a whole number");
}

}  // namespace
}  // namespace goap
