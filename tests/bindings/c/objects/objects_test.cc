#include <map>

#include "tests/bindings/c/host.h"

namespace goap {
namespace {

class CObjects : public Host {
 public:
  static constexpr goap_entity kCutter = 1;
  static constexpr goap_entity kAxe = 2;
  static constexpr goap_entity kNearTree = 3;
  static constexpr goap_entity kFarTree = 4;
  static constexpr goap_body kBodies[] = {
      {kCutter}, {kAxe, 1, {3, 0, 0}}, {kNearTree, 2, {6, 0, 0}}, {kFarTree, 2, {12, 0, 0}}};

  CObjects() { Load(kWoods); }

  void PlantInTheLibrary() {
    MakeWorld({.tags = "axe, tree, log"});
    Ok(goap_world_add(goap, world, kBodies, std::size(kBodies)));
    objects = MakeObjects();
  }
  void PlantInTheHost() {
    for (const goap_body& body : kBodies) own[body.entity] = body;
    MakeWorld({.tags = "axe, tree, log",
               .user = this,
               .position = Position,
               .set_position = SetPosition,
               .query = Query});
    objects = MakeObjects({.user = this, .change = Change});
  }

  goap_status SetHeight(goap_entity tree, int64_t height) const {
    return goap_objects_set(goap, objects, tree, Fact("tree.height"), Ptr(WholeOf(height)));
  }
  int64_t HeightOf(goap_entity tree) const {
    goap_value height = {};
    Ok(goap_objects_get(goap, objects, tree, Fact("tree.height"), &height));
    return height.as.whole;
  }
  goap_id KindOf(goap_entity entity) const {
    goap_id kind = 0;
    Ok(goap_objects_kind(goap, objects, entity, &kind));
    return kind;
  }

  goap_objects objects = 0;
  std::map<goap_entity, goap_body> own;
  std::vector<std::string> changes;
  std::function<void()> on_position = [] {};

 private:
  static uint32_t Position(void* user, goap_entity entity, goap_vec3* position) {
    CObjects& host = *static_cast<CObjects*>(user);
    host.on_position();
    if (!host.own.contains(entity)) return 0;
    *position = host.own[entity].position;
    return 1;
  }
  static void SetPosition(void* user, goap_entity entity, const goap_vec3* position) {
    static_cast<CObjects*>(user)->own[entity].position = *position;
  }
  static uint32_t Query(void* user, const goap_area* area, const goap_neighbor** found) {
    CObjects& host = *static_cast<CObjects*>(user);
    host.found_.clear();
    for (const auto& [entity, body] : host.own) {
      if ((body.tags & area->tags) != 0) host.found_.push_back({entity, body.position});
    }
    *found = host.found_.data();
    return static_cast<uint32_t>(host.found_.size());
  }
  static void Change(void* user, goap_entity entity, uint64_t from, uint64_t to) {
    CObjects& host = *static_cast<CObjects*>(user);
    host.changes.push_back(std::to_string(entity) + ": " + std::to_string(from) + " to " +
                           std::to_string(to));
    host.own[entity].tags = to;
    if (to == 0) host.own.erase(entity);
  }

  std::vector<goap_neighbor> found_;
};

TEST_F(CObjects, LetAnAgentPlanByTheirFactsAndUseThemUp) {
  PlantInTheLibrary();
  Ok(SetHeight(kNearTree, 1));
  const goap_agent agent = Spawn(MakeType({.objects = objects}), kCutter);
  Advance(0.25);
  goap_step steps[3] = {};
  uint32_t count = 0;
  Ok(goap_agent_plan(goap, agent, steps, 3, &count));
  EXPECT_THAT((std::vector{steps[0].target, steps[1].target, steps[2].target}),
              ElementsAre(kAxe, kFarTree, kFarTree));
  Advance(0.25, 60);
  EXPECT_EQ(Whole(agent, "wood"), 1);
  EXPECT_EQ(KindOf(kFarTree), 0U);
  EXPECT_EQ(KindOf(kNearTree), Kind("tree"));
}

TEST_F(CObjects, HaveTheHostChangeItsOwnEntities) {
  PlantInTheHost();
  const goap_agent agent = Spawn(MakeType({.objects = objects}), kCutter);
  const goap_id wood = Fact("wood");
  for (const goap_handle handle : {objects, world, domain}) Ok(goap_destroy(goap, handle));
  Advance(0.25, 40);
  EXPECT_EQ(Get(agent, wood).as.whole, 1);
  EXPECT_THAT(changes, ElementsAre("2: 1 to 0", "3: 2 to 4", "3: 4 to 0"));
}

TEST_F(CObjects, TakeTheRangeAndThePerformerOfABinding) {
  PlantInTheLibrary();
  const goap_binding fell = {.flags = GOAP_REPORTED, .range = 2, .action = "fell"};
  const goap_agent agent = Spawn(MakeType({.objects = objects}, {fell}), kCutter);
  Advance(0.25, 40);
  EXPECT_FLOAT_EQ(PositionOf(kCutter).x, 4);
  const goap_event asked = Drain().back();
  EXPECT_EQ(asked.kind, GOAP_EVENT_PERFORM);
  EXPECT_EQ(asked.payload.as.entity, kNearTree);
  Ok(goap_agents_report(goap, Ptr(goap_report{agent, Action("fell"), 1}), 1));
  Advance(0.25);
  EXPECT_EQ(KindOf(kNearTree), Kind("log"));
}

TEST_F(CObjects, SeatAsManyAsTheirCapacityAndKeepTheSeats) {
  Load(R"(
facts: {seated: false}
kinds: {bench: {}}
actions: {sit: {at: bench, effects: [seated]}}
goals: {rest: {wants: [seated]}}
)");
  MakeWorld({.tags = "bench"});
  const goap_entity bench = 9;
  Place(bench, {3, 0, 0}, 1);
  Ok(goap_world_set(goap, world, &bench, 1, GOAP_CAPACITY, Ptr(2U)));
  const goap_agent_type type = MakeType(
      {.objects = MakeObjects()}, {{.flags = GOAP_RESERVE | GOAP_KEEP_TARGET, .action = "sit"}});
  for (const goap_entity entity : {1, 2, 3}) {
    Place(entity, {0, 0, 0});
    Spawn(type, entity);
  }
  Advance(0.25, 40);
  int seated = 0;
  for (const goap_agent agent : Agents()) seated += Get(agent, Fact("seated")).as.flag;
  EXPECT_EQ(seated, 2);
  EXPECT_EQ(PropertyOf<uint32_t>(bench, GOAP_HOLDER_COUNT), 2U);
}

TEST_F(CObjects, AreReleasedByOneHolderOrByAll) {
  PlantInTheLibrary();
  const goap_entity targets[] = {kAxe, kAxe, kAxe};
  const goap_entity holders[] = {7, 8, 9};
  Ok(goap_world_set(goap, world, &kAxe, 1, GOAP_CAPACITY, Ptr(3U)));
  Ok(goap_world_set(goap, world, targets, 3, GOAP_HOLDER, holders));
  EXPECT_TRUE(Fails(goap_world_set(goap, world, &kAxe, 1, GOAP_CAPACITY, Ptr(2U)), GOAP_REFUSED,
                    "more hold it"));
  Ok(goap_world_release(goap, world, kAxe, 8));
  EXPECT_TRUE(Fails(goap_world_release(goap, world, kAxe, 8), GOAP_NOT_FOUND, "for entity 8"));
  EXPECT_EQ(PropertyOf<uint32_t>(kAxe, GOAP_HOLDER_COUNT), 2U);
  Ok(goap_world_set(goap, world, &kAxe, 1, GOAP_HOLDER, Ptr(goap_entity{0})));
  EXPECT_EQ(PropertyOf<uint32_t>(kAxe, GOAP_HOLDER_COUNT), 0U);
  const uint32_t number = 0;
  EXPECT_EQ(PropertyOf<uint32_t>(kAxe, GOAP_CAPACITY), 3U);
  EXPECT_TRUE(Fails(goap_world_set(goap, world, &kAxe, 1, GOAP_HOLDER_COUNT, &number),
                    GOAP_BAD_ARGUMENT, "only be read"));
}

TEST_F(CObjects, AreSavedAndRefuseTheSaveOfSomethingElse) {
  PlantInTheLibrary();
  Ok(SetHeight(kNearTree, 7));
  const std::string save = Save(objects);
  objects = MakeObjects();
  EXPECT_EQ(HeightOf(kNearTree), 3);
  Ok(goap_restore(goap, objects, save.c_str(), nullptr));
  EXPECT_EQ(goap_restore(goap, objects, Save(world).c_str(), nullptr), GOAP_BAD_CONTENT);
  EXPECT_EQ(HeightOf(kNearTree), 7);
}

TEST_F(CObjects, AreKeptApartFromTheFactsOfAgents) {
  PlantInTheLibrary();
  const goap_agent agent = Spawn(MakeType({.objects = objects}), kCutter);
  const goap_id height = Fact("tree.height");
  goap_value value = WholeOf(1);
  EXPECT_TRUE(Fails(SetHeight(kAxe, 1), GOAP_NOT_FOUND, R"(is no object of the kind "tree")"));
  EXPECT_TRUE(Fails(SetHeight(kNearTree, 10), GOAP_REFUSED, "from 0 to 9"));
  EXPECT_TRUE(Fails(goap_objects_set(goap, objects, kAxe, Fact("wood"), &value), GOAP_BAD_ARGUMENT,
                    "an agent's"));
  EXPECT_TRUE(Fails(goap_agent_set(goap, agent, height, &value), GOAP_BAD_ARGUMENT, "an object's"));
  EXPECT_TRUE(Fails(goap_agents_set(goap, &agent, 1, height, GOAP_WHOLE, &value.as.whole),
                    GOAP_BAD_ARGUMENT, "an object's"));
  EXPECT_TRUE(Fails(goap_agent_get(goap, agent, Fact("count(axe)"), &value), GOAP_BAD_ARGUMENT,
                    "the library's own"));
}

TEST_F(CObjects, LetTheWorldsCallbacksChangeNothingBetweenFramesEither) {
  PlantInTheHost();
  const goap_agent agent = Spawn(MakeType({.objects = objects}), kCutter);
  Advance(0.25);
  int calls = 0;
  on_position = [&] {
    ++calls;
    EXPECT_EQ(SetHeight(kFarTree, 1), GOAP_BUSY);
    EXPECT_EQ(goap_agent_hurry(goap, agent), GOAP_BUSY);
    EXPECT_EQ(goap_close(goap), GOAP_BUSY);
  };
  const char* text = nullptr;
  Ok(goap_agent_explain(goap, agent, &text));
  EXPECT_THAT(text, HasSubstr("pick_up at #2"));
  Ok(SetHeight(kNearTree, 5));
  EXPECT_THAT(Save(objects), HasSubstr("height"));
  EXPECT_GE(calls, 3);
  on_position = [&] { Ok(goap_destroy(goap, objects)); };
  EXPECT_EQ(HeightOf(kNearTree), 5);
  EXPECT_TRUE(Fails(SetHeight(kNearTree, 1), GOAP_BAD_HANDLE, "expected objects"));
}

TEST_F(CObjects, NeverCallTheWorldWhileTheInstanceCouldBeClosed) {
  PlantInTheHost();
  goap_job_board board = 0;
  Ok(goap_job_board_create(goap, domain, &board));
  const goap_agent_type type = MakeType({.objects = objects, .jobs = board});
  int calls = 0;
  on_position = [&] {
    ++calls;
    EXPECT_EQ(SetHeight(kFarTree, 1), GOAP_BUSY);
  };
  const goap_agent agent = Spawn(type, kCutter);
  Advance(0.25, 12);
  Set(agent, Fact("armed"), FlagOf(false));
  Ok(goap_agents_set(goap, &agent, 1, Fact("armed"), GOAP_FLAG, Ptr(uint8_t{1})));
  Ok(goap_agent_pause(goap, agent));
  Ok(goap_agent_resume(goap, agent));
  Ok(goap_agent_wake(goap, agent));
  goap_time time = 0;
  Ok(goap_agent_time_until_ready(goap, agent, Action("fell"), &time));
  for (const goap_handle handle : {world, objects, agent, crowd}) {
    Ok(goap_restore(goap, handle, Save(handle).c_str(), nullptr));
  }
  Ok(goap_agent_stop(goap, agent));
  Ok(goap_destroy(goap, agent));
  EXPECT_GT(calls, 0);
}

TEST_F(CObjects, SayWhatTheirWorldLacks) {
  const auto create = [&](goap_objects_options options) {
    options.domain = domain;
    options.world = world;
    return goap_objects_create(goap, Ptr(WithSize(options)), &objects);
  };
  EXPECT_TRUE(Fails(create({}), GOAP_BAD_HANDLE, "expected a world"));
  MakeWorld({.tags = "axe, tree"});
  EXPECT_TRUE(Fails(create({}), GOAP_BAD_ARGUMENT, "log"));
  EXPECT_TRUE(Fails(create({.change = [](void*, goap_entity, uint64_t, uint64_t) {}}),
                    GOAP_BAD_ARGUMENT, "the library keeps these"));
  MakeWorld({.position = [](void*, goap_entity, goap_vec3*) { return 0U; }});
  EXPECT_TRUE(Fails(create({}), GOAP_BAD_ARGUMENT, "query"));
}

TEST_F(CObjects, SayWhatIsWrongWithAType) {
  PlantInTheHost();
  goap_agent_type type = 0;
  const auto bind = [&](const goap_binding& fell) {
    return TryType({.objects = objects}, {fell}, &type);
  };
  EXPECT_TRUE(Fails(TryType({}, {}, &type), GOAP_BAD_ARGUMENT, "the type has no objects"));
  EXPECT_TRUE(Fails(TryType({.objects = MakeObjects()}, {}, &type), GOAP_BAD_ARGUMENT, "changes"));
  EXPECT_TRUE(Fails(bind({.tags = "tree", .action = "fell"}), GOAP_BAD_ARGUMENT, "leave out tags"));
  EXPECT_TRUE(Fails(bind({.safe_zone = EntityOf(kAxe), .action = "fell"}), GOAP_BAD_ARGUMENT,
                    "leave out safe_zone"));
  EXPECT_TRUE(Fails(bind({.flags = GOAP_KEEP_TARGET, .action = "fell"}), GOAP_BAD_ARGUMENT,
                    "needs GOAP_RESERVE"));
  MakeWorld();
  EXPECT_TRUE(Fails(bind({.action = "fell"}), GOAP_BAD_ARGUMENT, "not that of the objects"));
}

}  // namespace
}  // namespace goap
