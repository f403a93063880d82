#include <utility>

#include "tests/bindings/c/host.h"
#include "tests/support/allocation_counter.h"

namespace goap {
namespace {

class CBulk : public Host {
 public:
  std::vector<goap_event> Requests() const {
    std::vector<goap_event> events = Drain();
    std::erase_if(events, [](const goap_event& event) { return event.kind != GOAP_EVENT_PERFORM; });
    return events;
  }
  goap_status Report(goap_agent agent, bool succeeded) const {
    return goap_agents_report(goap, Ptr(goap_report{agent, Action("chop"), succeeded ? 1U : 0U}),
                              1);
  }
};

TEST_F(CBulk, WritesAndReadsColumnsOfEveryType) {
  Load(R"(
facts: {flag: false, choice: {one_of: [a, b]}, whole: 0, real: 0.0}
blackboard: {spot: point, name: text}
channels: {hit: entity}
)");
  const goap_agent_type type = MakeType();
  const goap_agent agents[] = {Spawn(type), Spawn(type)};
  const auto round_trip = [&]<typename T>(goap_id id, uint32_t kind, T first, T second) {
    const T written[] = {first, second};
    T read[2] = {};
    Ok(goap_agents_set(goap, agents, 2, id, kind, static_cast<const void*>(written)));
    Advance(0);
    Ok(goap_agents_get(goap, agents, 2, id, kind, static_cast<void*>(read)));
    return read[1];
  };
  EXPECT_EQ(round_trip(Fact("flag"), GOAP_FLAG, uint8_t{0}, uint8_t{1}), 1);
  EXPECT_EQ(round_trip(Fact("choice"), GOAP_CHOICE, 0U, 1U), 1U);
  EXPECT_EQ(round_trip(Fact("whole"), GOAP_WHOLE, int64_t{3}, INT64_MAX), INT64_MAX);
  EXPECT_EQ(round_trip(Fact("real"), GOAP_REAL, 0.25, 0.5), 0.5);
  EXPECT_EQ(round_trip(Variable("spot"), GOAP_POINT, goap_vec3{}, goap_vec3{1, 2, 3}).z, 3);
  EXPECT_STREQ(round_trip(Variable("name"), GOAP_TEXT, +"x", +"y"), "y");
  EXPECT_EQ(round_trip(Variable("hit"), GOAP_ENTITY, goap_entity{5}, goap_entity{6}), 6U);
}

TEST_F(CBulk, SkipsEntriesThatFailAndDoesTheRest) {
  const goap_agent_type type = (Load(kWoodcutter), MakeType());
  const goap_agent agents[] = {Spawn(type), Spawn(type), Spawn(type), Spawn(type)};
  Ok(goap_destroy(goap, agents[2]));
  int64_t wood[] = {1, -2, 3, 4};
  EXPECT_EQ(goap_agents_set(goap, agents, 4, Fact("wood"), GOAP_WHOLE, wood), GOAP_REFUSED);
  EXPECT_THAT(message(), ::testing::MatchesRegex(".*entry 1: .*-2.*2 entries failed."));
  EXPECT_TRUE(Fails(goap_agents_get(goap, agents, 4, Fact("wood"), GOAP_WHOLE, wood),
                    GOAP_BAD_HANDLE, "entry 2: "));
  EXPECT_THAT(wood, ElementsAre(1, 0, 0, 4));
  EXPECT_TRUE(Fails(goap_agents_get(goap, agents, 1, Fact("wood"), GOAP_FLAG, wood),
                    GOAP_BAD_ARGUMENT, "not of the type 1"));
}

TEST_F(CBulk, KeepsEventsWhenTheBufferIsShort) {
  Spawn((Load(kWoodcutter), MakeType()));
  goap_frame_report frame = {.size = sizeof(goap_frame_report)};
  Ok(goap_crowd_advance(goap, crowd, 0, &frame));
  EXPECT_EQ(frame.event_count, 3U);
  goap_event events[2];
  uint32_t count = 0;
  EXPECT_EQ(goap_crowd_drain(goap, crowd, events, 2, &count), GOAP_SHORT_BUFFER);
  EXPECT_EQ(count, 3U);
  EXPECT_EQ(Drain().size(), 3U);
  EXPECT_THAT(Drain(), IsEmpty());
}

TEST_F(CBulk, LetsAHostWithoutCallbacksPerformSteps) {
  MakeWorld();
  Load(kWoodcutter);
  Place(1, {0, 0, 0});
  Place(50, {5, 0, 0});
  const goap_agent agent =
      Spawn(MakeType({.speed = 2}, {{.flags = GOAP_REPORTED, .range = 1, .action = "chop"}}), 1);
  Ok(goap_agents_set_checks(goap, &agent, 1, Action("chop"),
                            Ptr(goap_check{.target = EntityOf(50), .available = 1})));
  Advance(1);
  EXPECT_THAT(Requests(), IsEmpty());
  EXPECT_TRUE(Fails(Report(agent, true), GOAP_REFUSED, "not waiting for the end of \"chop\""));

  Advance(1, 5);
  const std::vector<goap_event> requests = Requests();
  ASSERT_EQ(requests.size(), 1U);
  EXPECT_EQ(requests[0].agent, agent);
  EXPECT_EQ(requests[0].action, Action("chop"));
  EXPECT_EQ(requests[0].time, 2 * GOAP_SECOND);
  EXPECT_EQ(requests[0].value, 1);
  EXPECT_EQ(requests[0].payload.as.entity, 50U);
  EXPECT_EQ(PositionOf(1).x, 4);

  Ok(Report(agent, true));
  EXPECT_EQ(Report(agent, true), GOAP_REFUSED);
  Advance(1);
  EXPECT_THAT(Log(), ElementsAre("chop completed", "chop started", "asked the game to chop"));
  Ok(Report(agent, false));
  Advance(1);
  EXPECT_THAT(Log(), Contains("chop failed: the game says that it failed"));
  EXPECT_EQ(Whole(agent, "wood"), 1);

  Set(agent, Fact("tired"), FlagOf(true));
  Advance(1);
  EXPECT_THAT(Log(), Contains("chop stopped: something more urgent came up"));
  EXPECT_EQ(Report(agent, true), GOAP_REFUSED);
}

TEST_F(CBulk, AsksAgainForAStepThatIsRestored) {
  Spawn((Load(kWoodcutter), MakeType({}, {{.flags = GOAP_REPORTED, .action = "chop"}})));
  Advance(1);
  EXPECT_EQ(Requests().size(), 1U);
  Ok(goap_restore(goap, crowd, Save(crowd).c_str(), nullptr));
  Advance(1);
  const std::vector<goap_event> requests = Requests();
  ASSERT_EQ(requests.size(), 1U);
  Ok(Report(requests[0].agent, true));
  Advance(0);
  EXPECT_EQ(Whole(Agents()[0], "wood"), 1);
}

TEST_F(CBulk, ASteadyFrameAllocatesNothing) {
  constexpr uint32_t kCount = 50;
  MakeWorld();
  Load(R"(
facts: {wood: 0, luck: 0.0}
actions: {chop: {effects: [wood += 1]}}
goals: {more: {wants: [wood >= old(wood) + 2]}}
)");
  const goap_agent_type type = MakeType({}, {{.flags = GOAP_REPORTED, .action = "chop"}});
  std::vector<goap_agent> agents;
  std::vector<goap_entity> entities;
  for (goap_entity entity = 1; entity <= kCount; ++entity) {
    Place(entities.emplace_back(entity), {0, 0, 0});
    agents.push_back(Spawn(type, entity));
  }
  const goap_id luck = Fact("luck");
  const goap_id chop = Action("chop");
  std::vector<double> lucks(kCount);
  std::vector<goap_vec3> positions(kCount);
  std::vector<goap_check> checks(kCount, {.available = 1});
  std::vector<goap_event> events(size_t{kCount} * 8);
  std::vector<goap_report> reports(kCount);
  uint32_t performed = 0;
  const auto play = [&] {
    for (double& value : lucks) ++value;
    uint32_t count = 0;
    goap_status status =
        goap_agents_set(goap, agents.data(), kCount, luck, GOAP_REAL, lucks.data());
    status |= goap_agents_set_checks(goap, agents.data(), kCount, chop, checks.data());
    status |= goap_world_set(goap, world, entities.data(), kCount, GOAP_POSITION, positions.data());
    status |= goap_agents_report(goap, reports.data(), std::exchange(performed, 0));
    status |= goap_crowd_advance(goap, crowd, 1000, nullptr);
    status |= goap_crowd_drain(goap, crowd, events.data(), kCount * 8, &count);
    status |= goap_world_get(goap, world, entities.data(), kCount, GOAP_POSITION, positions.data());
    for (uint32_t i = 0; i < count; ++i) {
      if (events[i].kind == GOAP_EVENT_PERFORM) reports[performed++] = {events[i].agent, chop, 1};
    }
    return status;
  };
  for (int i = 0; i < 6; ++i) Ok(play());
  const int64_t before = AllocationsSoFar();
  goap_status status = play();
  status |= play();
  EXPECT_EQ(AllocationsSoFar(), before);
  Ok(status);
  EXPECT_EQ(Whole(agents.back(), "wood"), 7);
}

}  // namespace
}  // namespace goap
