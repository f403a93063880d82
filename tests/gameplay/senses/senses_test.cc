#include "goap/senses.h"

#include <set>
#include <vector>

#include "tests/gameplay/yard.h"
#include "tests/support/allocation_counter.h"

namespace goap {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kLookout = R"(
facts:
  sees: false
  remembers: false
  foes: {start: 0, max: 3}
  sure: 0.0
blackboard: {foe: entity, known: entity, last_seen: point, away: 0.0, age: 0.0}
channels: {noise: point}
actions:
  search: {duration: 100, expects: [not remembers]}
goals:
  find: {when: [remembers, not sees], keep_while: [remembers], wants: [not remembers]}
)";

// One agent at the origin, which looks along x.
struct Watch : Yard {
  explicit Watch(const Terrain* ground = nullptr, float field_of_view = 90) : Yard(ground) {
    const FacultyPtr sight = OrDie(MakeSight(domain, {.space = &world.space(),
                                                      .terrain = terrain,
                                                      .tags = "foe",
                                                      .field_of_view = field_of_view,
                                                      .every = 100ms,
                                                      .feeds = {"sees", "foes", "foe", "away"},
                                                      .memory = memory}));
    Add(TypeOf(domain, {.faculties = {memory.faculty(), sight}}), {.facing = {2, 0, 0}});
  }

  bool Is(std::string_view flag) const { return agents[0].facts().Get(*domain.Find<Flag>(flag)); }
  double sure() const { return agents[0].facts().Get(*domain.Find<Real>("sure")); }

  Domain domain = Parse(kLookout);
  Memory memory = OrDie(
      Memory::Create(domain, {.retention = {.capacity = 2, .half_life = 2s, .threshold = 0.25},
                              .feeds = {"remembers", "known", "last_seen", "sure", "age"},
                              .hears = "noise"}));
};

TEST(Sight, NeedsRangeFieldOfViewAndALineOfSight) {
  const auto sees = [](glm::vec3 point, float field_of_view = 90,
                       const Terrain* terrain = nullptr) {
    Watch watch(terrain, field_of_view);
    watch.world.Add({point, kFoe});
    watch.world.Add({{1, 0, 0}, kTree});
    watch.Frames(1);
    return watch.Is("sees");
  };
  EXPECT_TRUE(sees({10, 50, 0}));
  EXPECT_FALSE(sees({10.01F, 0, 0}));
  EXPECT_TRUE(sees({3, 0, -3}));
  EXPECT_FALSE(sees({3, 0, 3.01F}));
  EXPECT_TRUE(sees({0, 0, 3}, 180));
  EXPECT_FALSE(sees({-3, 0, 0}, 359));
  EXPECT_TRUE(sees({-3, 0, 0}, 360));
  EXPECT_TRUE(sees({0, 0, 0}, 0));
  const Wall wall;
  EXPECT_TRUE(sees({4, 0, 0}, 90, &wall));
  EXPECT_FALSE(sees({6, 0, 0}, 90, &wall));
}

TEST(Sight, CountsAllThatItSees) {
  Yard yard;
  const Domain domain = Parse("blackboard: {foes: 0}");
  const SightOptions sight = {.space = &yard.world.space(), .feeds = {.count = "foes"}};
  yard.Add(TypeOf(domain, {.faculties = {OrDie(MakeSight(domain, sight))}}), {});
  for (int i = 0; i < 10; ++i) yard.world.Add({{i, 0, 1}});
  yard.Frames(1);
  EXPECT_EQ(yard.Get<int64_t>("foes"), 10);
}

TEST(Sight, FeedsTheNearestAndACountThatFitsItsFact) {
  Watch watch;
  for (const int x : {9, 8, 7, 6}) watch.world.Add({{x, 0, 0}, kFoe});
  const Entity behind = watch.world.Add({{-2, 0, 0}, kFoe});
  watch.world.SetFacing(kSelf, {0, 0, 0});
  watch.Frames(1);
  EXPECT_EQ(WholeOf(watch.agents[0], "foes"), 3);
  EXPECT_EQ(watch.Get<Entity>("foe"), behind);
  EXPECT_EQ(watch.Get<Entity>("known"), behind);
  EXPECT_EQ(watch.Get<double>("away"), 2);
  // The memory knows before the agent decides, though its turn comes first.
  EXPECT_EQ(std::ranges::count(watch.events, EventKind::kGoalChosen, &Event::kind), 0);

  const int64_t before = AllocationsSoFar();
  watch.Frames(10);
  EXPECT_EQ(AllocationsSoFar(), before);
  EXPECT_TRUE(watch.world.Remove(kSelf));
  watch.Frames(1);
  EXPECT_EQ(watch.Get<Entity>("foe"), Entity::kNone);
}

TEST(Sensor, KeepsItsOwnRateWhateverTheFramesAndSpreadsACrowd) {
  const auto moments = [](uint64_t entity, int frames) {
    std::vector<Time> seen;
    const auto sense = [&](Context& context) { seen.push_back(context.time()); };
    const FacultyPtr sensor = OrDie(MakeSensor({.every = 300ms, .sense = sense}));
    Runtime runtime;
    Agent agent(TypeOf(Parse("facts: {a: 0}"), {.faculties = {sensor}}), runtime, {Entity{entity}});
    for (int i = 0; i < frames; ++i) agent.Advance(Time(3s) / frames);
    return seen;
  };
  const std::vector<Time> one = moments(1, 1);
  ASSERT_EQ(one.size(), 11);
  EXPECT_EQ(one[0], 0s);
  EXPECT_EQ(one[10] - one[1], 2700ms);
  EXPECT_EQ(moments(1, 375), one);
  std::set<int64_t> frames;
  for (uint64_t entity = 1; entity <= 20; ++entity) frames.insert(moments(entity, 1)[1] / 30ms);
  EXPECT_GE(frames.size(), 7);
}

TEST(Memory, DecaysByTimeAndForgetsAtAnExactMoment) {
  std::vector<std::string> saves;
  for (const Time frame : {Time(4ms), Time(250ms), Time(2s)}) {
    Watch watch;
    const Entity foe = watch.world.Add({{3, 0, 1}, kFoe});
    watch.Frames(1, 0s);
    watch.world.SetPosition(foe, {-5, 0, 0});
    watch.Frames(static_cast<int>(2s / frame), frame);
    EXPECT_EQ(watch.memory.Recall(watch.agents[0], foe), (Sighting{foe, {3, 0, 1}, {1, 0s}}));
    EXPECT_EQ(watch.Get<glm::vec3>("last_seen"), glm::vec3(3, 0, 1));
    EXPECT_NEAR(watch.sure(), std::exp2(-watch.Get<double>("age") / 2), 1e-12);
    EXPECT_NEAR(watch.sure(), 0.52, 0.03);
    EXPECT_EQ(watch.Doing(), "search");
    saves.push_back(StateOf(watch.agents[0]));

    watch.Frames(static_cast<int>(2s / frame), frame);
    EXPECT_TRUE(watch.Is("remembers"));
    watch.Frames(1, Time(1));
    EXPECT_FALSE(watch.Is("remembers"));
    EXPECT_FALSE(watch.memory.Recall(watch.agents[0], foe));
    EXPECT_EQ(watch.Doing(), "");
  }
  EXPECT_THAT(saves, testing::Each(saves[0]));
}

TEST(Memory, KeepsTheSurestAndForgetsWhatIsGone) {
  Watch watch;
  Agent& agent = watch.agents[0];
  const Memory& memory = watch.memory;
  const Entity things[] = {watch.world.Add({}), watch.world.Add({}), watch.world.Add({})};
  ASSERT_TRUE(memory.Note(agent, things[0], {1, 0, 0}, 0.6));
  ASSERT_TRUE(memory.Note(agent, things[1], {2, 0, 0}, 0.9));
  EXPECT_TRUE(memory.Note(agent, things[1], {7, 0, 0}, 0.5));
  EXPECT_TRUE(memory.Note(agent, things[2], {3, 0, 0}, 0.5));
  EXPECT_FALSE(memory.Recall(agent, things[2]));
  EXPECT_TRUE(memory.Note(agent, things[2], {3, 0, 0}, 0.7));
  EXPECT_FALSE(memory.Recall(agent, things[0]));
  EXPECT_FALSE(memory.Note(agent, things[0], {kNan, 0, 0}));
  EXPECT_FALSE(memory.Note(agent, things[0], {0, 0, 0}, kNan));
  EXPECT_FALSE(Watch().memory.Note(agent, things[0], {0, 0, 0}));
  watch.Frames(1);
  EXPECT_EQ(watch.Get<glm::vec3>("last_seen"), glm::vec3(2, 0, 0));

  EXPECT_TRUE(watch.world.Remove(things[1]));
  watch.Frames(3);
  EXPECT_EQ(watch.Get<Entity>("known"), things[2]);
  memory.Forget(agent, things[2]);
  watch.Frames(1, 0s);
  EXPECT_FALSE(watch.Is("remembers"));
}

TEST(Memory, HearsNoisesAndGoesOnFromASave) {
  Watch first;
  Watch second;
  first.agents[0].Send("noise", glm::vec3(0, 0, 8));
  first.Frames(1, 0s);
  EXPECT_EQ(first.sure(), 0.5);
  first.Frames(7);
  second.RestoreFrom(first);
  for (int i = 0; i < 20; ++i) {
    EXPECT_EQ(second.Is("remembers"), i <= 13);
    first.Frames(1);
    second.Frames(1);
    ASSERT_EQ(StateOf(second.agents[0]), StateOf(first.agents[0]));
  }
}

TEST(Senses, SayWhichOptionIsUnfit) {
  const Watch watch;
  const auto why = [&](SightOptions options) {
    options.space = &watch.world.space();
    return MessageOf(MakeSight(watch.domain, options).status());
  };
  EXPECT_EQ(
      why({.feeds = {.sees = "foes"}}),
      "the faculty \"sight\": \"sees\" is \"foes\", but no fact or variable of that name holds "
      "a flag");
  EXPECT_THAT(why({.feeds = {.position = "noise"}}), HasSubstr("\"position\" is \"noise\""));
  EXPECT_THAT(why({.tags = "fo"}), HasSubstr("unknown tag \"fo\""));
  EXPECT_THAT(why({.range = kNan}), HasSubstr("\"range\""));
  EXPECT_THAT(why({.every = 0s}), HasSubstr("\"every\""));
  EXPECT_FALSE(MakeSight(watch.domain, {}).ok());
  EXPECT_FALSE(MakeSensor({}).ok());
  EXPECT_THAT(MessageOf(Memory::Create(watch.domain, {.retention = {.capacity = 0}}).status()),
              HasSubstr("capacity from 1 to 64"));
  EXPECT_THAT(MessageOf(Memory::Create(watch.domain, {.hears = "last_seen"}).status()),
              HasSubstr("no channel"));
}

}  // namespace
}  // namespace goap
