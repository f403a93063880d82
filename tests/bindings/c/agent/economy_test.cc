// Taps, quotes, waits, milestones and the limit on time away.

#include <numeric>
#include <utility>

#include "tests/bindings/c/host.h"

namespace goap {
namespace {

class CEconomy : public Host {
 public:
  static constexpr char kMills[] = R"(
facts:
  cash: {start: 0.0, rate: 1 + mills, cap: 1000}
  wood: 100
  mills: 0
  bells: 0
blackboard: {aim: 30.0}
actions:
  build: {needs: [cash >= 10], effects: [cash -= 10, wood -= 2, mills += 1]}
  dream: {needs: [cash >= 2000], effects: [bells += 1]}
  burn: {effects: [wood -= 1]}
timers:
  ring: {every: 60, effects: [bells += 1]}
)";
  static constexpr char kMilestone[] = "goals: {pair: {wants: [mills >= 2], once: true}}\n";

  void Start(const std::string& more = "") {
    Load((kMills + more).c_str());
    type = MakeType();
    agent = Spawn(type);
    build = Action("build");
  }
  goap_time Until(const char* conditions) const {
    goap_time time = -1;
    Ok(goap_agent_time_until(goap, agent, conditions, &time));
    return time;
  }
  goap_time UntilReady(goap_id action) const {
    goap_time time = -1;
    Ok(goap_agent_time_until_ready(goap, agent, action, &time));
    return time;
  }

  goap_agent_type type = 0;
  goap_agent agent = 0;
  goap_id build = 0;
};

TEST_F(CEconomy, QuotesTapsAndThenMakesThem) {
  Start();
  Set(agent, Fact("cash"), RealOf(75));
  int64_t times = 0;
  goap_price prices[2] = {};
  uint32_t count = 0;
  EXPECT_EQ(goap_agent_quote_taps(goap, agent, build, 3, &times, nullptr, 0, &count),
            GOAP_SHORT_BUFFER);
  EXPECT_EQ(times, 3);
  EXPECT_EQ(count, 2U);
  Ok(goap_agent_quote_taps(goap, agent, build, GOAP_ALL_AFFORDABLE, &times, prices, 2, &count));
  EXPECT_EQ(times, 7);
  EXPECT_EQ(prices[0].fact, Fact("cash"));
  EXPECT_EQ(BigText(prices[0].total), "70");
  EXPECT_EQ(prices[1].fact, Fact("wood"));
  EXPECT_EQ(BigText(prices[1].total), "14");

  for (const auto& [asked, made] :
       {std::pair<int64_t, int64_t>{0, 0}, {2, 2}, {GOAP_ALL_AFFORDABLE, 5}, {1, 0}}) {
    Ok(goap_agent_tap_many(goap, agent, build, asked, &times));
    EXPECT_EQ(times, made);
  }
  EXPECT_EQ(Whole(agent, "mills"), 7);
}

TEST_F(CEconomy, CountsARunOfTapsInOneEvent) {
  Start();
  int64_t times = 0;
  Ok(goap_agent_tap_many(goap, agent, Action("burn"), GOAP_ALL_AFFORDABLE, &times));
  EXPECT_EQ(times, 100);
  std::vector<int64_t> runs;
  for (const goap_event& event : Drain()) {
    if (event.kind == GOAP_EVENT_TAPPED) runs.push_back(event.times);
  }
  EXPECT_EQ(std::accumulate(runs.begin(), runs.end(), int64_t{0}), 100);
  EXPECT_LT(runs.size(), 5U);
}

TEST_F(CEconomy, SaysHowLongUntilAnActionIsReadyOrConditionsHold) {
  Start();
  Advance(1, 4);
  EXPECT_EQ(UntilReady(build), 6 * GOAP_SECOND);
  EXPECT_EQ(UntilReady(Action("dream")), GOAP_NEVER);
  EXPECT_EQ(Until("cash >= aim"), 26 * GOAP_SECOND);
  EXPECT_EQ(Until("cash >= min(5, 6), bells >= 2"), 116 * GOAP_SECOND);
  EXPECT_EQ(Until("wood == 100"), 0);
  EXPECT_EQ(Until("cash >= old(cash) + 3"), 3 * GOAP_SECOND);
  EXPECT_EQ(Until("mills > 0"), GOAP_NEVER);
}

TEST_F(CEconomy, LosesNoIncomeBetweenTheTicksOfALevel) {
  const goap_level slow = WithSize(goap_level{.every = 100 * GOAP_SECOND});
  MakeCrowd({.level_count = 1, .levels = &slow});
  Start();
  Advance(1, 4);
  Ok(goap_agent_add(goap, agent, Fact("cash"), Ptr(RealOf(100))));
  EXPECT_EQ(Get(agent, Fact("cash")).as.real, 104);
  Ok(goap_agent_add(goap, agent, Fact("cash"), Ptr(RealOf(5000))));
  EXPECT_EQ(Get(agent, Fact("cash")).as.real, 1000);
}

TEST_F(CEconomy, TellsAWaitFromAnActionInAPlan) {
  Start(kMilestone);
  goap_planner planner = 0;
  goap_plan plan = {.size = sizeof(plan)};
  Ok(goap_planner_create(goap, domain, &planner));
  Ok(goap_planner_find(goap, planner, Ptr(WithSize(goap_request{.goal = Id(GOAP_GOAL, "pair")})), 0,
                       &plan));
  goap_step steps[4] = {};
  uint32_t count = 0;
  const auto expect_plan = [&] {
    ASSERT_EQ(count, 4U);
    EXPECT_EQ(steps[0].action, 0U);
    EXPECT_EQ(steps[0].wait, 10 * GOAP_SECOND);
    EXPECT_EQ(steps[0].deliberate, 0U);
    EXPECT_EQ(steps[1].action, build);
    EXPECT_EQ(steps[1].wait, 0);
    EXPECT_EQ(steps[2].wait, 5 * GOAP_SECOND);
  };
  Ok(goap_planner_steps(goap, planner, steps, 4, &count));
  expect_plan();
  Advance(1, 4);
  Ok(goap_agent_plan(goap, agent, steps, 4, &count));
  expect_plan();
  const goap_agent_info info = Describe(agent);
  EXPECT_EQ(info.action, 0U);
  EXPECT_EQ(info.step_elapsed, 4 * GOAP_SECOND);
  EXPECT_EQ(info.step_duration, 10 * GOAP_SECOND);
}

TEST_F(CEconomy, GivesALoopAsOneStepThatIsNoAction) {
  Load(R"(
facts: {wood: {max: 3}, gold: 0}
actions:
  chop: {duration: 1, effects: [wood += 1]}
  sell: {duration: 1, needs: [wood == 3], effects: [wood = 0, gold += 1]}
goals: {rich: {wants: [gold >= 1000000]}})");
  goap_planner planner = 0;
  goap_plan plan = {.size = sizeof(plan)};
  Ok(goap_planner_create(goap, domain, &planner));
  const goap_request request =
      WithSize(goap_request{.mode = GOAP_MODE_FAST, .goal = Id(GOAP_GOAL, "rich")});
  Ok(goap_planner_find(goap, planner, &request, 0, &plan));
  goap_step loop = {};
  goap_step body[2] = {};
  uint32_t count = 0;
  Ok(goap_planner_steps(goap, planner, &loop, 1, &count));
  EXPECT_EQ(loop.action, 0U);
  EXPECT_EQ(loop.times, 1000000);
  Ok(goap_loop_steps(goap, loop.loop, body, 2, &count));
  EXPECT_EQ(body[0].times, 3);
  EXPECT_EQ(body[1].action, Action("sell"));
  EXPECT_EQ(goap_loop_steps(goap, body[1].loop, body, 2, &count), GOAP_BAD_ARGUMENT);
}

TEST_F(CEconomy, ReportsMilestonesAndTheTimePastTheLimit) {
  Load(kWoodcutter);
  const goap_agent_type unlimited = MakeType({.name = "woodcutter"});
  Spawn(unlimited);
  Start(std::string(kMilestone) + "away: {limit: 100}\n");
  const goap_id pair = Id(GOAP_GOAL, "pair");
  uint32_t reached = 9;
  Ok(goap_agent_reached(goap, agent, pair, &reached));
  EXPECT_EQ(reached, 0U);

  goap_summary summary = {.size = sizeof(summary)};
  Ok(goap_crowd_catch_up(goap, crowd, 3600 * GOAP_SECOND, 0, &summary));
  EXPECT_EQ(summary.elapsed, 100 * GOAP_SECOND);
  EXPECT_EQ(summary.forfeited, 3500 * GOAP_SECOND);
  Ok(goap_agent_reached(goap, agent, pair, &reached));
  EXPECT_EQ(reached, 1U);
  goap_id goal = 0;
  uint32_t count = 0;
  Ok(goap_crowd_reached(goap, crowd, type, &goal, 1, &count));
  EXPECT_EQ(count, 1U);
  EXPECT_EQ(goal, pair);
  Ok(goap_crowd_reached(goap, crowd, unlimited, nullptr, 0, &count));
  EXPECT_EQ(count, 0U);
}

TEST_F(CEconomy, SaysWhatIsWrongWithAQuestion) {
  Start();
  int64_t number = 0;
  uint32_t count = 0;
  const auto until = [&](const char* text) {
    return goap_agent_time_until(goap, agent, text, &number);
  };
  EXPECT_TRUE(Fails(until(nullptr), GOAP_BAD_ARGUMENT, "conditions is null"));
  EXPECT_TRUE(Fails(until(" "), GOAP_BAD_ARGUMENT, "conditions is empty"));
  EXPECT_TRUE(Fails(until("cash"), GOAP_BAD_CONTENT, "a real number, not a condition"));
  EXPECT_TRUE(Fails(until("cahs > 1"), GOAP_BAD_CONTENT, "did you mean \"cash\"?"));
  EXPECT_EQ(number, GOAP_NEVER);
  EXPECT_TRUE(Fails(goap_agent_tap_many(goap, agent, build, -1, &number), GOAP_BAD_ARGUMENT,
                    "times is -1"));
  EXPECT_TRUE(Fails(goap_agent_tap_many(goap, agent, build, 1, nullptr), GOAP_BAD_ARGUMENT,
                    "tapped is null"));
  EXPECT_TRUE(
      Fails(goap_agent_quote_taps(goap, agent, Fact("cash"), 1, &number, nullptr, 0, &count),
            GOAP_BAD_ARGUMENT, "is no action"));
  EXPECT_TRUE(Fails(goap_agent_time_until_ready(goap, crowd, build, &number), GOAP_BAD_HANDLE,
                    "found a crowd"));
  EXPECT_TRUE(
      Fails(goap_agent_reached(goap, agent, build, &count), GOAP_BAD_ARGUMENT, "is no goal"));
}

TEST_F(CEconomy, RefusesTapsAndForecastsFromACallback) {
  std::vector<goap_status> statuses;
  Register({.name = "shop"}, {.update = [&](const goap_context& context, goap_time&) {
             int64_t number = 0;
             uint32_t count = 0;
             statuses = {
                 goap_agent_tap_many(goap, context.agent, build, 1, &number),
                 goap_agent_quote_taps(goap, context.agent, build, 1, &number, nullptr, 0, &count),
                 goap_agent_time_until_ready(goap, context.agent, build, &number),
                 goap_agent_time_until(goap, context.agent, "cash > 1", &number)};
             return GOAP_RUNNING;
           }});
  Start();
  Spawn(MakeType({.name = "shopper", .root = "shop"}));
  Advance(1);
  EXPECT_THAT(statuses, ElementsAre(GOAP_BUSY, GOAP_BUSY, GOAP_BUSY, GOAP_BUSY));
}

}  // namespace
}  // namespace goap
