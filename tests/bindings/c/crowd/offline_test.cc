// Time away pays what live play would, and comes before whatever the host does next.

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "tests/bindings/c/host.h"

namespace goap {
namespace {

constexpr goap_time kHour = 3600 * GOAP_SECOND;

class COffline : public Host {
 public:
  static constexpr goap_entity kWorker = 1;

  // Two mines that pay 100 and 1 a second.
  void LoadMines(const std::string& more_of_rich = "") {
    Load(("facts: {gold: 0}\nactions:\n  rich: {duration: 1, effects: [gold += 100]" +
          more_of_rich +
          "}\n  poor: {duration: 1, cost: 5, effects: [gold += 1]}\n"
          "goals: {earn: {wants: [gold > old(gold)]}}")
             .c_str());
  }
  goap_summary CatchUp(goap_time away, int64_t budget = 0) const {
    goap_summary summary = {.size = sizeof(summary)};
    Ok(goap_crowd_catch_up(goap, crowd, away, budget, &summary));
    return summary;
  }
  std::string Problems(goap_agent_type type) const {
    const char* text = "";
    Ok(goap_crowd_problems(goap, crowd, type, &text));
    return text;
  }
};

void Locked(void* /*user*/, const goap_context* /*context*/, goap_check* check) {
  check->available = 0;
}

TEST_F(COffline, CountsACheck) {
  LoadMines();
  const goap_agent by_callback =
      Spawn(MakeType({.name = "a"}, {{.action = "rich", .check = Locked}}));
  const goap_agent by_result = Spawn(MakeType({.name = "b"}));
  Ok(goap_agents_set_checks(goap, &by_result, 1, Action("rich"), Ptr(goap_check{})));
  CatchUp(kHour);
  EXPECT_EQ(Whole(by_callback, "gold"), 3600);
  EXPECT_EQ(Whole(by_result, "gold"), 3600);
}

TEST_F(COffline, HasNoCheckForAnActionThatRefills) {
  LoadMines(", refills: true");
  const goap_agent agent = Spawn(MakeType({}, {{.action = "rich", .check = Locked}}));
  CatchUp(kHour);
  EXPECT_EQ(Whole(agent, "gold"), 360'000);
}

TEST_F(COffline, GivesAnOutcomeItsTarget) {
  const auto fell = [](void* user, const goap_context* context) {
    const Host& host = *static_cast<Host*>(user);
    EXPECT_EQ(context->offline, 1U);
    EXPECT_EQ(context->target.type, GOAP_ENTITY);
    host.Ok(goap_world_remove(host.goap, host.world, &context->target.as.entity, 1));
    host.Ok(goap_agent_add(host.goap, context->agent, host.Fact("wood"), Ptr(WholeOf(1))));
    return 1U;
  };
  MakeWorld({.tags = "tree"});
  Place(kWorker, {0, 0, 0});
  Place(2, {5, 0, 0}, 1);
  Place(3, {10, 0, 0}, 1);
  Load(kWoodcutter);
  const goap_agent agent = Spawn(
      MakeType(
          {},
          {{.tags = "tree", .action = "chop", .user = static_cast<Host*>(this), .outcome = fell}}),
      kWorker);
  CatchUp(kHour);
  EXPECT_EQ(Whole(agent, "wood"), 2);
  EXPECT_FLOAT_EQ(PositionOf(kWorker).x, 9);
}

constexpr char kUntimed[] = R"(
facts: {gold: 0}
actions: {dig: {effects: [gold += 1]}}
goals: {earn: {wants: [gold > old(gold)]}}
)";

TEST_F(COffline, PaysNothingForAnActionWithoutADurationAndSaysWhy) {
  Load(kUntimed);
  const goap_agent_type type = MakeType({}, {{.flags = GOAP_REPORTED, .action = "dig"}});
  const char* warnings = "";
  Ok(goap_agent_type_warnings(goap, type, &warnings));
  EXPECT_THAT(warnings, HasSubstr("\"dig\" has no duration"));
  const goap_agent agent = Spawn(type);
  EXPECT_EQ(Problems(type), "");
  CatchUp(kHour);
  EXPECT_EQ(Whole(agent, "gold"), 0);
  EXPECT_EQ(Problems(type), "dig was left out: it has no duration to take offline");
}

TEST_F(COffline, LetsAnOfflineBehaviorPerformTheStep) {
  MakeRegistry({.flags = GOAP_STOCK});
  Load((std::string(kUntimed) + "trees: {slowly: {root: {wait: 60}}}").c_str());
  const goap_agent_type type =
      MakeType({}, {{.flags = GOAP_REPORTED, .action = "dig", .offline_behavior = "slowly"}});
  const goap_agent agent = Spawn(type);
  CatchUp(kHour);
  EXPECT_EQ(Whole(agent, "gold"), 60);
  EXPECT_EQ(Problems(type), "");
}

TEST_F(COffline, CountsAndNamesSkippedFirings) {
  Load("{facts: {gold: {start: 0, max: 10}}, timers: {wage: {every: 1, effects: [gold += 1]}}}");
  const goap_agent_type type = MakeType();
  Spawn(type);
  CatchUp(kHour);
  int64_t firings = 0;
  Ok(goap_crowd_skipped(goap, crowd, type, Id(GOAP_TIMER, "wage"), &firings));
  EXPECT_EQ(firings, 3590);
  EXPECT_THAT(Problems(type), HasSubstr("the timer wage was skipped x3590"));
}

// A miner in a squad whose outcome is the host's, and who is owed most of 200 seconds.
class CSlices : public COffline {
 public:
  static constexpr goap_time kAway = 200 * GOAP_SECOND;
  static constexpr uint64_t kSquad = 1;

  CSlices() {
    const auto pay = [](void* user, const goap_context* context) {
      CSlices& host = *static_cast<CSlices*>(user);
      host.Ok(goap_agent_add(host.goap, context->agent, host.Fact("gold"), Ptr(WholeOf(1))));
      host.after_paying(context->agent);
      return 1U;
    };
    MakeWorld();
    Place(kWorker, {0, 0, 0});
    Ok(goap_world_set(goap, world, &kWorker, 1, GOAP_SQUAD, &kSquad));
    Load(R"(
facts: {gold: 0, fish: 0, spin: false, turns: 0}
blackboard: {mark: 0}
actions:
  dig: {duration: 1, effects: [gold += 1]}
  angle: {duration: 2, effects: [fish += 1]}
  turn: {needs: [spin], effects: [turns += 1]}
goals:
  earn: {wants: [gold > old(gold)]}
  whirl: {when: [spin, gold >= 100], wants: [turns > old(turns)], priority: 1}
)");
    type = MakeType({}, {{.action = "dig", .user = this, .outcome = pay},
                         {.flags = GOAP_REPORTED, .action = "angle"}});
  }

  void Leave(bool spin = false) {
    MakeCrowd();
    agent = Spawn(type, kWorker);
    Set(agent, Fact("spin"), FlagOf(spin));
    ASSERT_EQ(CatchUp(kAway, 10).finished, 0U);
  }

  std::function<void(goap_agent)> after_paying = [](goap_agent) {};
  goap_agent_type type = 0;
  goap_agent agent = 0;
};

TEST_F(CSlices, AnOrderTakesEffectAfterTheTimeThatIsOwed) {
  Leave();
  Ok(goap_agent_order(goap, agent,
                      Ptr(WithSize(goap_goal_options{.wants = "fish >= 1000", .priority = "9"})),
                      nullptr));
  const goap_summary summary = CatchUp(0, 10);
  EXPECT_EQ(summary.finished, 1U);
  EXPECT_EQ(summary.elapsed, kAway);
  EXPECT_EQ(Whole(agent, "gold"), 200);
  EXPECT_EQ(Whole(agent, "fish"), 0);
  goap_tally tallies[3] = {};
  uint32_t count = 0;
  Ok(goap_crowd_tallies(goap, crowd, type, tallies, 3, &count));
  EXPECT_EQ(tallies[0].completed, 200);
  Advance(1);
  EXPECT_EQ(Describe(agent).action, Action("angle"));
}

TEST_F(CSlices, EveryChangeComesAfterTheTimeThatIsOwed) {
  const int64_t one = 1;
  const std::vector<std::pair<const char*, std::function<goap_status()>>> changes = {
      {"set", [&] { return goap_agent_set(goap, agent, Fact("fish"), Ptr(WholeOf(1))); }},
      {"variable", [&] { return goap_agent_set(goap, agent, Variable("mark"), Ptr(WholeOf(1))); }},
      {"add", [&] { return goap_agent_add(goap, agent, Fact("gold"), Ptr(WholeOf(0))); }},
      {"pause", [&] { return goap_agent_pause(goap, agent); }},
      {"tap", [&] { return goap_agent_tap(goap, agent, Action("angle")); }},
      {"bulk", [&] { return goap_agents_set(goap, &agent, 1, Fact("fish"), GOAP_WHOLE, &one); }},
      {"checks",
       [&] { return goap_agents_set_checks(goap, &agent, 1, Action("angle"), Ptr(goap_check{})); }},
      {"squad order",
       [&] {
         return goap_squad_order(
             goap, crowd, kSquad,
             Ptr(WithSize(goap_squad_order_options{.kind = GOAP_SQUAD_ORDER_HOLD})));
       }},
      {"sighting", [&] {
         return goap_squad_report(goap, crowd, kSquad,
                                  Ptr(goap_sighting{.entity = 9, .confidence = 1}));
       }}};
  for (const auto& [name, change] : changes) {
    SCOPED_TRACE(name);
    Leave();
    Ok(change());
    EXPECT_EQ(Whole(agent, "gold"), 200);
    EXPECT_EQ(CatchUp(0).elapsed, kAway);
  }
  Leave();
  EXPECT_EQ(goap_agents_report(goap, Ptr(goap_report{agent, Action("angle"), 1}), 1), GOAP_REFUSED);
  EXPECT_EQ(Whole(agent, "gold"), 200);
}

TEST_F(CSlices, ReadingPassesNoTime) {
  Leave();
  const int64_t gold = Whole(agent, "gold");
  EXPECT_LT(Describe(agent).time, kAway);
  Save(agent);
  Save(crowd);
  EXPECT_EQ(Whole(agent, "gold"), gold);
}

TEST_F(CSlices, ASaveKeepsTheTimeThatIsOwed) {
  Leave();
  const std::string of_crowd = Save(crowd);
  const std::string of_agent = Save(agent);
  Advance(0);
  Ok(goap_restore(goap, crowd, of_crowd.c_str(), nullptr));
  EXPECT_LT(Describe(agent).time, kAway);
  Ok(goap_agent_wake(goap, agent));
  EXPECT_EQ(Whole(agent, "gold"), 200);

  MakeCrowd();
  agent = Spawn(type, kWorker);
  Ok(goap_restore(goap, agent, of_agent.c_str(), nullptr));
  Ok(goap_agent_wake(goap, agent));
  EXPECT_EQ(Whole(agent, "gold"), 200);
}

TEST_F(CSlices, TheNextCatchUpReportsALoopInTheTimeThatAChangePassed) {
  Leave(/*spin=*/true);
  Set(agent, Fact("spin"), FlagOf(false));
  EXPECT_TRUE(Fails(goap_crowd_catch_up(goap, crowd, 0, 0, nullptr), GOAP_LOOP, "time has passed"));
  EXPECT_EQ(Problems(type), "turn is in a loop that takes no time");
  EXPECT_EQ(Whole(agent, "gold"), 200);
}

TEST_F(CSlices, AChangeIsRefusedIfTheAgentDoesNotLiveToSeeIt) {
  Leave();
  after_paying = [&](goap_agent paid) { Ok(goap_destroy(goap, paid)); };
  EXPECT_TRUE(Fails(goap_agent_wake(goap, agent), GOAP_BAD_HANDLE, "destroyed the agent"));
  EXPECT_THAT(Agents(), IsEmpty());
}

}  // namespace
}  // namespace goap
