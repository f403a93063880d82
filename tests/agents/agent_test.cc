#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "goap/goal_behaviors.h"
#include "goap/library.h"
#include "goap/registry.h"
#include "gtest/gtest.h"
#include "tests/agents/fixture.h"
#include "tests/support/allocation_counter.h"

namespace goap {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr std::string_view kVillager = R"(
facts: {wood: 0, danger: false, safe: false, energy: 1, axe: true, shelter: true}
actions:
  chop: {duration: 2, needs: [axe], effects: [wood += 1]}
  gather: {cost: 3, duration: 5, effects: [wood += 1]}
  hide: {duration: 1, needs: [shelter], effects: [safe]}
goals:
  stock: {keep_while: [energy > 0], wants: [wood >= 3], priority: 1}
  survive: {when: [danger], wants: [safe], priority: 5})";

AgentTypeOptions Chopping(Binding binding) { return {.actions = {{"chop", std::move(binding)}}}; }

TEST(Goals, AgentReportsEachDecisionAndItsReason) {
  Scene scene(kVillager);
  scene.agent.Advance(3s);
  scene.agent.Set(scene.flag("danger"), true);
  scene.agent.Advance(1s);
  EXPECT_THAT(
      scene.Log(),
      ElementsAre("chose stock at priority 1: it is the most urgent goal that has a plan",
                  "planned stock at cost 3, starting with chop x3: the goal is new", "chop started",
                  "chop ended", "chop started", "chop stopped: something more urgent came up",
                  "dropped stock: something more urgent came up",
                  "chose survive at priority 5: it is the most urgent goal that has a plan",
                  "planned survive at cost 1, starting with hide: the goal is new", "hide started",
                  "hide ended", "reached survive",
                  "chose stock at priority 1: it is the most urgent goal that has a plan",
                  "planned stock at cost 2, starting with chop x2: the goal is new",
                  "chop started"));
  EXPECT_EQ(scene.Get("wood"), 1);
  EXPECT_EQ(scene.agent.step_elapsed(), 0s);
}

TEST(Goals, UrgentGoalInterruptsOnlyOnceItHasAPlan) {
  Scene scene(kVillager);
  scene.agent.Set(scene.flag("shelter"), false);
  scene.agent.Set(scene.flag("danger"), true);
  scene.Frames(30);
  EXPECT_EQ(scene.Doing(), "chop");
  EXPECT_THAT(scene.Log(EventKind::kNoPlan),
              ElementsAre("no plan for survive: no available actions reach it"));
  scene.agent.Set(scene.flag("shelter"), true);
  scene.agent.Advance(0s);
  EXPECT_EQ(scene.Doing(), "hide");
}

TEST(Goals, CommittedStepEndsBeforeTheUrgentGoalTakesOver) {
  Scene scene(R"(
facts: {n: 0, danger: false}
actions:
  work: {duration: 4, committed: true, effects: [n += 1]}
  hide: {duration: 1, effects: [not danger]}
goals: {g: {wants: [n >= 9]}, survive: {wants: [not danger], priority: 1}})");
  scene.agent.Advance(1s);
  scene.agent.Set(scene.flag("danger"), true);
  scene.agent.Advance(2s);
  EXPECT_EQ(scene.Doing(), "work");
  scene.agent.Advance(1s);
  EXPECT_EQ(scene.Get("n"), 1);
  EXPECT_EQ(scene.Doing(), "hide");
}

constexpr std::string_view kRivals = R"(
facts: {a: false, b: false, urge_a: 0, urge_b: 0}
actions: {do_a: {duration: 9, effects: [a]}, do_b: {duration: 9, effects: [b]}}
goals: {ga: {wants: [a], priority: urge_a}, gb: {wants: [b], priority: urge_b}})";

std::string DoingAt(Scene& scene, int urge_a, int urge_b) {
  scene.agent.Set(scene.whole("urge_a"), urge_a);
  scene.agent.Set(scene.whole("urge_b"), urge_b);
  scene.agent.Advance(1ms);
  return scene.Doing();
}

TEST(Goals, TieGoesToTheCurrentGoalElseTheEarlier) {
  Scene scene(kRivals);
  EXPECT_EQ(DoingAt(scene, 1, 1), "do_a");
  EXPECT_EQ(DoingAt(scene, 0, 1), "do_b");
  EXPECT_EQ(DoingAt(scene, 1, 1), "do_b");
}

TEST(Goals, ChallengerMustExceedTheMargin) {
  const Domain domain = Parse(kRivals);
  for (const BehaviorPtr& root :
       {ChooseGoal({.margin = 2}), OrDie(Compile(nodes::Choose(2), domain))}) {
    Scene scene(domain, {.root = root});
    EXPECT_EQ(DoingAt(scene, 1, 0), "do_a");
    EXPECT_EQ(DoingAt(scene, 1, 3), "do_a");
    EXPECT_EQ(DoingAt(scene, 1, 4), "do_b");
  }
}

TEST(Goals, KeepWhileDropsTheGoalAtOnceButWhenDoesNot) {
  Scene scene(kVillager);
  scene.agent.Advance(1s);
  scene.agent.Set(scene.whole("energy"), 0);
  scene.agent.Advance(0s);
  EXPECT_EQ(scene.agent.goal(), GoalId::kNone);
  scene.agent.Set(scene.flag("danger"), true);
  scene.agent.Advance(500ms);
  scene.agent.Set(scene.flag("danger"), false);
  scene.agent.Advance(500ms);
  EXPECT_EQ(scene.Done("hide"), 1);
}

TEST(Goals, RunningStepFinishesWhenTheGoalComesTrueFromOutside) {
  Scene scene(kVillager);
  scene.agent.Advance(1s);
  scene.agent.Add(scene.whole("wood"), 10);
  scene.agent.Advance(1h);
  EXPECT_EQ(scene.Get("wood"), 11);
}

TEST(Steps, ChangeThatBreaksTheRestLeadsToANewPlanBetweenSteps) {
  Scene scene(kVillager);
  scene.agent.Advance(1s);
  scene.Log();
  scene.agent.Set(scene.flag("axe"), false);
  scene.agent.Advance(1s);
  EXPECT_THAT(scene.Log(),
              ElementsAre("chop ended",
                          "planned stock at cost 6, starting with gather x2: the old plan no "
                          "longer works",
                          "gather started"));
}

TEST(Steps, StopsOldStepBeforeStartingNext) {
  std::vector<std::string> log;
  Scene scene(kVillager,
              {.actions = {{"chop", {.behavior = std::make_shared<Chore>("chop", 2, log)}},
                           {"hide", {.behavior = std::make_shared<Chore>("hide", 9, log)}}}});
  scene.Frames(3);
  scene.agent.Set(scene.flag("danger"), true);
  scene.Frames(1);
  EXPECT_TRUE(scene.agent.Stop());
  EXPECT_THAT(log, ElementsAre("start chop", "stop chop: it succeeded", "start chop",
                               "stop chop: something more urgent came up", "start hide",
                               "stop hide: the game canceled it"));
}

TEST(Steps, BehaviorIsUpdatedOnlyWhenItAsks) {
  std::vector<Time> updates;
  Scene scene(kVillager, Chopping({.behavior = MakeBehavior([&](Context& context) {
                                     updates.push_back(context.time());
                                     return updates.size() == 1 ? Progress::RunningUntil(250ms)
                                                                : Progress::Watching();
                                   })}));
  scene.Frames(10);
  scene.agent.Add(scene.whole("energy"), 1);
  scene.Frames(10);
  EXPECT_THAT(updates, ElementsAre(0s, 250ms, 1s));
}

TEST(Steps, FailingStepBacksOffSoThatOthersGetATurn) {
  Scene scene(kVillager,
              Chopping({.behavior = MakeBehavior([](Context&) { return Progress::Failure(); })}));
  scene.agent.Advance(0s);
  EXPECT_EQ(scene.Log(EventKind::kStepFailed).size(), 2);
  EXPECT_EQ(scene.Doing(), "gather");
}

TEST(Steps, BackOffDoublesUpToTheLongestAndASuccessEndsIt) {
  bool works = false;
  Scene scene("{facts: {n: 0}, actions: {try: {effects: [n += 1]}}, goals: {g: {wants: [n > 0]}}}",
              {.actions = {{"try", {.behavior = MakeBehavior([&](Context&) {
                                      return works ? Progress::Success() : Progress::Failure();
                                    })}}},
               .back_off = {.max = 5s}});
  const auto failures = [&](Time time) {
    scene.events.clear();
    scene.agent.Advance(time);
    std::vector<Time> times;
    for (const Event& event : scene.events) {
      if (event.kind == EventKind::kStepFailed) times.push_back(event.time);
    }
    return times;
  };
  EXPECT_THAT(failures(17s), ElementsAre(0s, 0s, 1s, 3s, 7s, 12s, 17s));
  works = true;
  EXPECT_THAT(failures(5s), IsEmpty());
  works = false;
  scene.agent.Set(scene.whole("n"), 0);
  EXPECT_THAT(failures(1s), ElementsAre(22s, 22s, 23s));
}

TEST(Checks, RunOncePerPlanAndAtTheStartOfEachRepeat) {
  int chops = 0;
  int hides = 0;
  const auto counting = [](int& calls) {
    return Binding{.check = [&calls](const Context&) {
      ++calls;
      return Check();
    }};
  };
  Scene scene(kVillager, {.actions = {{"chop", counting(chops)}, {"hide", counting(hides)}}});
  scene.Frames(100);
  EXPECT_EQ(scene.Get("wood"), 3);
  EXPECT_EQ(chops, 1 + 3);
  EXPECT_EQ(hides, 0);
}

TEST(Checks, SteerThePlan) {
  const auto choice = [](Check check) {
    Scene scene(kVillager, Chopping({.check = [=](const Context&) { return check; }}));
    scene.agent.Advance(0s);
    return scene.Doing();
  };
  EXPECT_EQ(choice({.extra_cost = 1.5}), "chop");
  EXPECT_EQ(choice({.extra_cost = -100}), "chop");
  EXPECT_EQ(choice({.extra_cost = 2.5}), "gather");
  EXPECT_EQ(choice({.extra_cost = std::numeric_limits<double>::quiet_NaN()}), "gather");
  EXPECT_EQ(choice({.available = false}), "gather");
}

constexpr std::string_view kErrand = R"(
facts: {done: false, open: true}
actions: {visit: {duration: 1, needs: [open], effects: [done]}}
goals: {errand: {wants: [done]}})";

TEST(Checks, ThatFailedAreTriedAgainWhenDueOrWhenTheGameSaysSo) {
  std::vector<Time> calls;
  const auto check = [&](const Context& context) {
    calls.push_back(context.time());
    return Check{.available = false};
  };
  Scene scene(kErrand, {.actions = {{"visit", {.check = check}}}, .check_retry = 2s});
  scene.Frames(25);
  scene.agent.Wake();
  scene.Frames(25);
  EXPECT_THAT(calls, ElementsAre(0s, 2s, 2500ms, 4500ms));
}

TEST(Checks, CanBeFilledInByTheGame) {
  Scene scene(kErrand);
  EXPECT_TRUE(scene.agent.SetCheck(scene.action("visit"), {.available = false}));
  EXPECT_FALSE(scene.agent.SetCheck(ActionId{7}, {}));
  scene.agent.Advance(5s);
  EXPECT_EQ(scene.Doing(), "");
  scene.agent.SetCheck(scene.action("visit"), {});
  scene.agent.Advance(0s);
  EXPECT_EQ(scene.Doing(), "visit");
}

AgentTypeOptions Visiting() {
  const auto check = [](const Context& context) {
    return Check{.available = context.Locate(kOther).has_value(), .target = kOther};
  };
  return {.actions = {{"visit", {.check = check, .range = 1}}}, .speed = 2};
}

TEST(Moving, FollowsAMovingTargetAndThenTakesTheDuration) {
  Scene scene(kErrand, Visiting());
  scene.world.positions[kOther] = {10, 0, 0};
  scene.Frames(10);
  EXPECT_NEAR(scene.world.positions[kSelf].x, 2, 1e-4);
  scene.world.positions[kOther] = {2, 4.9F, 0};
  scene.Frames(20);
  EXPECT_NEAR(scene.world.positions[kSelf].y, 3.9, 1e-4);
  scene.Frames(9);
  EXPECT_EQ(scene.Done("visit"), 0);
  scene.Frames(1);
  EXPECT_EQ(scene.Done("visit"), 1);
}

TEST(Moving, NeedsAreReadAgainOnArrival) {
  Scene scene(kErrand, Visiting());
  scene.world.positions[kOther] = {3, 0, 0};
  scene.Frames(1);
  scene.agent.Set(scene.flag("open"), false);
  scene.Frames(20);
  EXPECT_THAT(scene.Log(EventKind::kStepFailed),
              ElementsAre("visit failed: its needs no longer hold"));
}

TEST(Moving, TargetThatVanishesOnTheWayOrAtWorkFailsTheStep) {
  for (const float distance : {0.5F, 50.0F}) {
    Scene scene(kErrand, Visiting());
    scene.world.positions[kOther] = {distance, 0, 0};
    scene.Frames(2);
    scene.world.positions.erase(kOther);
    scene.Frames(1);
    EXPECT_THAT(scene.Log(EventKind::kStepFailed), ElementsAre("visit failed: its target is gone"));
    EXPECT_EQ(scene.agent.goal(), GoalId::kNone);
  }
}

TEST(Moving, GoesThroughTheGamesMover) {
  struct Puppet : Mover {
    MoveStatus Step(World& /*world*/, const Move& /*move*/) override { return status; }
    void Halt(World& /*world*/, Entity /*entity*/) override { ++halts; }
    MoveStatus status = MoveStatus::kMoving;
    int halts = 0;
  } mover;
  Scene scene(kErrand, Visiting(), &mover);
  scene.world.positions[kOther] = {50, 0, 0};
  scene.Frames(2);
  scene.agent.Stop();
  EXPECT_EQ(mover.halts, 1);
  mover.status = MoveStatus::kBlocked;
  scene.Frames(1);
  EXPECT_THAT(scene.Log(), Contains("visit failed: the way to its target is blocked"));
  mover.status = MoveStatus::kArrived;
  scene.Frames(30);
  EXPECT_EQ(scene.Done("visit"), 1);
  EXPECT_EQ(scene.world.positions[kSelf].x, 0);
}

TEST(Idle, RunsWhileThereIsNothingToDoUntilAFactChanges) {
  std::vector<std::string> log;
  Scene scene(kErrand, {.root = ChooseGoal({.idle = std::make_shared<Chore>("hum", 2, log)})});
  scene.agent.Set(scene.flag("done"), true);
  scene.Frames(3);
  scene.agent.Set(scene.flag("done"), false);
  scene.Frames(1);
  EXPECT_THAT(log, ElementsAre("start hum", "stop hum: it succeeded", "start hum",
                               "stop hum: something more urgent came up"));
  EXPECT_EQ(scene.Log(EventKind::kIdle).size(), 1);
}

TEST(Game, PauseAndResumeLoseNoProgress) {
  Scene scene(kVillager);
  scene.agent.Advance(1500ms);
  scene.agent.Pause();
  EXPECT_EQ(scene.agent.Advance(1h), AdvanceStatus::kPaused);
  scene.agent.Resume();
  scene.agent.Advance(500ms);
  EXPECT_EQ(scene.Get("wood"), 1);
  EXPECT_EQ(scene.agent.time(), 2s);
}

TEST(Game, ValuesThatDoNotFitChangeNothing) {
  Scene scene(kVillager);
  EXPECT_FALSE(scene.agent.Set(scene.fact("wood"), -1));
  EXPECT_FALSE(scene.agent.Set(scene.fact("wood"), true));
  EXPECT_FALSE(scene.agent.Set(FactId{99}, 1));
  EXPECT_FALSE(scene.agent.Add(scene.fact("wood"), 0.5));
  EXPECT_FALSE(scene.agent.Add(scene.fact("axe"), 1));
  EXPECT_FALSE(scene.agent.Add(scene.whole("energy"), std::numeric_limits<int64_t>::max()));
  EXPECT_EQ(scene.agent.facts(), scene.domain.start());
}

TEST(Game, TapAppliesAnActionBesideTheRunningStep) {
  Scene scene(kVillager);
  scene.agent.Advance(1s);
  EXPECT_TRUE(scene.agent.Tap(scene.action("chop")));
  EXPECT_EQ(scene.Get("wood"), 1);
  scene.agent.Set(scene.flag("axe"), false);
  EXPECT_FALSE(scene.agent.Tap(scene.action("chop")));
  scene.agent.Advance(1s);
  EXPECT_EQ(scene.Get("wood"), 2);
  EXPECT_EQ(scene.Done("chop"), 1);
}

TEST(Game, OrderCompetesByPriorityAndStandsUntilMet) {
  Scene scene(kVillager);
  scene.agent.Advance(1s);
  const GoalId later = OrDie(scene.agent.Order({.wants = {scene.whole("wood") >= 4}}));
  const GoalId now = OrDie(scene.agent.Order({.wants = {scene.flag("safe")}, .priority = 2}));
  scene.agent.Advance(0s);
  EXPECT_EQ(scene.agent.goal(), now);
  scene.agent.Advance(2s);
  EXPECT_THAT(scene.agent.orders(), ElementsAre(later));
  scene.agent.Advance(1h);
  EXPECT_THAT(scene.Log(EventKind::kGoalReached),
              ElementsAre("reached order 2", "reached stock", "reached order 1"));
  EXPECT_FALSE(scene.agent.CancelOrder(later));
}

TEST(Game, CancelingAnOrderStopsItsStep) {
  Scene scene(kVillager);
  const GoalId order = OrDie(scene.agent.Order({.wants = {scene.flag("safe")}, .priority = 2}));
  scene.agent.Advance(500ms);
  EXPECT_TRUE(scene.agent.CancelOrder(order));
  scene.agent.Advance(0s);
  EXPECT_THAT(scene.Log(), Contains("hide stopped: the game canceled it"));
  EXPECT_EQ(scene.Doing(), "chop");
  EXPECT_FALSE(scene.agent.Order({.wants = {scene.whole("wood") + 1}}).ok());
}

TEST(Game, SensedFactsComeFromTheGameAlone) {
  Scene scene(R"(
facts: {enemies: 2, gold: 0}
actions: {attack: {effects: [enemies -= 1, gold += 5]}}
goals: {clear: {wants: [enemies == 0]}}
timers: {spawn: {every: 0.1, effects: [enemies += 1]}})",
              {.sensed = {"enemies"}});
  scene.Frames(1);
  EXPECT_EQ(scene.Get("enemies"), 2);
  EXPECT_EQ(scene.Get("gold"), 5);
  scene.Log();
  scene.agent.Set(scene.whole("enemies"), 1);
  scene.Frames(1);
  scene.agent.Set(scene.whole("enemies"), 0);
  scene.Frames(1);
  EXPECT_THAT(scene.Log(),
              ElementsAre("attack started", "attack ended", "reached clear", "has nothing to do"));
}

TEST(Game, CallbackMayChangeFactsAndOrdersButNotRunTheAgent) {
  Agent* agent = nullptr;
  const BehaviorPtr meddler = MakeBehavior([&](Context&) {
    EXPECT_EQ(agent->Advance(1s), AdvanceStatus::kRefused);
    EXPECT_FALSE(agent->Tap(ActionId{0}));
    EXPECT_FALSE(agent->Stop());
    EXPECT_FALSE(agent->Reset());
    EXPECT_FALSE(agent->Restore(agent->Save()).ok());
    EXPECT_TRUE(agent->CancelOrder(agent->goal()));
    EXPECT_TRUE(agent->Order({.wants = {Whole(FactId{0}) >= 9}}).ok());
    EXPECT_TRUE(agent->Add(FactId{0}, 7));
    return Progress::Running();
  });
  Scene scene(kVillager, {.actions = {{"hide", {.behavior = meddler}}}});
  agent = &scene.agent;
  OrDie(agent->Order({.wants = {scene.flag("safe")}, .priority = 2}));
  agent->Advance(1h);
  EXPECT_EQ(scene.Get("wood"), 9);
  EXPECT_EQ(scene.Done("hide"), 0);
}

TEST(Game, BehaviorThatNeverLetsTimePassIsALoop) {
  Scene scene(kErrand, {.root = MakeBehavior([](Context& context) {
                          return Progress::RunningUntil(context.time());
                        })});
  EXPECT_EQ(scene.agent.Advance(1s), AdvanceStatus::kLoop);
}

TEST(Nesting, StepCanPlanAndIsStoppedFromTheInsideOut) {
  Scene scene(R"(
facts: {wood: 0, house: false, lit: false}
actions:
  chop: {duration: 2, effects: [wood += 1]}
  build: {effects: [house]}
goals:
  home: {wants: [house]}
  timber: {when: [lit], wants: [wood >= 2]})",
              {.actions = {{"build", {.behavior = ReachGoal("timber")}}}});
  scene.agent.Advance(3s);
  const Record save = scene.agent.Save();
  scene.Log();
  scene.agent.Stop();
  EXPECT_THAT(scene.Log(EventKind::kStepStopped),
              ElementsAre(HasSubstr("chop"), HasSubstr("build")));
  EXPECT_THAT(OrDie(scene.agent.Restore(save)), IsEmpty());
  scene.agent.Advance(1s);
  EXPECT_EQ(scene.Done("chop"), 2);
  EXPECT_EQ(scene.Done("build"), 1);
}

TEST(AgentType, ActionNamesItsBehaviorInTheRegistry) {
  const Domain domain = Parse(
      "{facts: {n: 0}, actions: {a: {behavior: dig, effects: [n = 1]}}, goals: {g: {wants: n > "
      "0}}}");
  Registry registry;
  EXPECT_THAT(std::string(AgentType::Create(domain, {.registry = &registry}).status().message()),
              HasSubstr("in the action \"a\": unknown behavior \"dig\""));
  std::vector<std::string> log;
  ASSERT_TRUE(registry.Add("dig", std::make_shared<Chore>("dig", 1, log)).ok());
  Scene(domain, {.registry = &registry}).Frames(1);
  EXPECT_THAT(log, ElementsAre("start dig", "stop dig: it succeeded"));
}

TEST(AgentType, NamesWhatIsWrongWithItsOptions) {
  const auto error = [domain = Parse(kErrand)](AgentTypeOptions options) {
    return std::string(AgentType::Create(domain, std::move(options)).status().message());
  };
  EXPECT_THAT(error({.actions = {{"vist", {}}}}), HasSubstr("unknown action \"vist\""));
  EXPECT_THAT(error({.actions = {{"visit", {}}, {"visit", {}}}}), HasSubstr("bound twice"));
  EXPECT_THAT(error({.actions = {{"visit", {.range = -1}}}}), HasSubstr("range"));
  EXPECT_THAT(error({.sensed = {"opn"}}), HasSubstr("unknown fact \"opn\""));
  EXPECT_THAT(error({.speed = -1}), HasSubstr("speed"));
  EXPECT_THAT(error({.check_retry = 0s}), HasSubstr("check_retry"));
}

TEST(Runtime, ServesAgentsOfDifferentDomains) {
  Runtime runtime;
  Agent villager(TypeOf(Parse(kVillager)), runtime);
  Agent woodcutter(TypeOf(LoadData("idle/woodcutter.yaml")), runtime);
  for (Agent* agent : {&villager, &woodcutter, &villager, &woodcutter}) agent->Advance(45s);
  EXPECT_EQ(WholeOf(villager, "wood"), 3);
  EXPECT_EQ(WholeOf(woodcutter, "gold"), 50);
}

TEST(Memory, WarmAgentAllocatesNothing) {
  int attempts = 0;
  const Binding harvest = {
      .check = [](const Context&) { return Check{.target = kOther, .extra_cost = 0.5}; },
      .range = 1,
      .behavior = MakeBehavior([&](Context& context) {
        if (context.elapsed() == Time::zero()) return Progress::Running();
        return ++attempts % 20 < 2 ? Progress::Failure() : Progress::Success();
      })};
  Scene scene(LoadData("idle/homestead.yaml"), {.actions = {{"harvest", harvest}}});
  scene.events.reserve(100);
  const auto play = [&] {
    attempts = 0;
    scene.agent.Reset();
    for (int frame = 0; frame < 20'000; ++frame) {
      scene.world.positions[kOther] = {frame / 100 % 5, 0, 0};
      scene.agent.Advance(250ms);
      scene.events.clear();
    }
  };
  play();
  play();
  const int64_t sales = scene.Done("sell");
  const int64_t before = AllocationsSoFar();
  play();
  EXPECT_EQ(AllocationsSoFar(), before);
  EXPECT_GT(scene.Done("sell"), sales + 50);
}

}  // namespace
}  // namespace goap
