#include <cmath>

#include "tests/bindings/c/host.h"

namespace goap {
namespace {

constexpr char kClearing[] = R"(
objects:
  - {name: west_axe, kind: axe, position: [-19, 0]}
  - {name: east_axe, kind: axe, position: [20, 0]}
  - {name: oak, kind: tree, position: [30, 0]}
)";

class CScene : public Host {
 public:
  CScene() { Ok(goap_planner_create(goap, Load(kWoods), &planner)); }

  goap_status TryScene(goap_scene_options options, const std::vector<goap_object>& objects = {}) {
    options.domain = domain;
    options.objects = objects.data();
    options.object_count = static_cast<uint32_t>(objects.size());
    return goap_scene_create(goap, Ptr(WithSize(options)), &request.surroundings);
  }
  std::vector<goap_entity> Targets() const {
    std::vector<goap_step> steps(plan.step_count);
    uint32_t count = 0;
    Ok(goap_planner_steps(goap, planner, steps.data(), plan.step_count, &count));
    std::vector<goap_entity> targets(count);
    for (uint32_t i = 0; i < count; ++i) targets[i] = steps[i].target;
    return targets;
  }
  goap_status Find(int64_t slice = 0) {
    return goap_planner_find(goap, planner, &request, slice, &plan);
  }

  goap_planner planner = 0;
  goap_request request = {.size = sizeof(request), .goal = GOAP_ID(GOAP_GOAL, 0)};
  goap_plan plan = {.size = sizeof(plan)};
};

TEST_F(CScene, GivesEachStepTheObjectThatMakesTheWholeWalkShortest) {
  const goap_setting sapling = {.value = WholeOf(1), .id = Fact("tree.height")};
  Ok(TryScene({.position = {0, 0, 4}},
              {{.entity = 5, .kind = Kind("axe"), .position = {-19, 0, 4}},
               {.entity = 6, .kind = Kind("axe"), .position = {20, 0, 4}},
               {.entity = 7,
                .kind = Kind("tree"),
                .position = {21, 0, 4},
                .fact_count = 1,
                .facts = &sapling},
               {.entity = 8, .kind = Kind("tree"), .position = {30, 0, 4}}}));
  Ok(Find());
  EXPECT_THAT(Targets(), ElementsAre(6, 8, 8));
  EXPECT_EQ(plan.cost, 40);
  const char* text = nullptr;
  Ok(goap_scene_name(goap, request.surroundings, 8, &text));
  EXPECT_STREQ(text, "#8");
  Ok(goap_planner_explain_target(goap, planner, 1, &text));
  EXPECT_THAT(text, HasSubstr("fell at #8: there is no plan without it"));
}

TEST_F(CScene, TimesTheWalkByItsSpeed) {
  Load(R"(
facts: {fed: false}
kinds: {bush: {}}
actions: {eat: {at: bush, duration: 1, effects: [fed]}}
goals: {dine: {wants: [fed], minimize: time}}
)");
  Ok(goap_planner_create(goap, domain, &planner));
  Ok(TryScene({.speed = 4}, {{.entity = 1, .kind = Kind("bush"), .position = {20, 0, 0}}}));
  Ok(Find());
  EXPECT_EQ(plan.cost, 6);
}

TEST_F(CScene, ExplainsByTheNamesOfItsFile) {
  const char* text = nullptr;
  EXPECT_TRUE(
      Fails(goap_planner_explain_target(goap, planner, 0, &text), GOAP_BAD_ARGUMENT, "no plan"));
  Ok(goap_domain_explain(goap, domain, &request, 0, &text));
  EXPECT_THAT(text, HasSubstr("there is no "));

  Ok(TryScene({.text = kClearing}));
  Ok(Find());
  Ok(goap_planner_explain_target(goap, planner, 0, &text));
  EXPECT_THAT(text, HasSubstr("with pick_up at west_axe in its place costs 38 more"));
  EXPECT_TRUE(
      Fails(goap_planner_explain_target(goap, planner, 3, &text), GOAP_BAD_ARGUMENT, "no step 3"));
  Ok(goap_domain_explain(goap, domain, &request, Action("fell"), &text));
  EXPECT_THAT(text, HasSubstr("fell at oak"));
  Ok(goap_scene_name(goap, request.surroundings, 2, &text));
  EXPECT_STREQ(text, "east_axe");
  EXPECT_TRUE(
      Fails(goap_scene_name(goap, request.surroundings, 4, &text), GOAP_NOT_FOUND, "entity 4"));
}

TEST_F(CScene, OutlastsItsHandleAndARefusedRequestWhileASearchIsPaused) {
  Ok(TryScene({.text = kClearing}));
  Ok(Find(1));
  ASSERT_EQ(plan.status, GOAP_PLAN_SEARCHING);
  Ok(goap_destroy(goap, request.surroundings));
  EXPECT_TRUE(
      Fails(Find(), GOAP_BAD_HANDLE, "expected a scene, found one that has been destroyed"));
  request = {.size = sizeof(request), .wants = "wod > 0"};
  EXPECT_TRUE(Fails(Find(), GOAP_BAD_CONTENT, "wod"));
  Ok(goap_destroy(goap, domain));
  Ok(goap_planner_find(goap, planner, nullptr, 0, &plan));
  EXPECT_THAT(Targets(), ElementsAre(2, 3, 3));
}

TEST_F(CScene, SaysWhichObjectIsWrong) {
  const goap_object axe = {.entity = 1, .kind = Kind("axe")};
  const auto with = [&](const char* kind, const char* fact, goap_value value) {
    const goap_setting setting = {.value = value, .id = Fact(fact)};
    return TryScene({}, {{.entity = 1, .kind = Kind(kind), .fact_count = 1, .facts = &setting}});
  };
  EXPECT_TRUE(Fails(TryScene({}, {axe, axe}), GOAP_BAD_ARGUMENT, "object 1: entity 1 is in the"));
  EXPECT_TRUE(Fails(TryScene({}, {{.kind = axe.kind}}), GOAP_BAD_ARGUMENT, "entity is 0"));
  EXPECT_TRUE(Fails(TryScene({}, {{.entity = 1}}), GOAP_BAD_ARGUMENT, "is no kind"));
  EXPECT_TRUE(Fails(TryScene({}, {{1, axe.kind, {NAN, 0, 0}}}), GOAP_BAD_ARGUMENT, "not finite"));
  EXPECT_TRUE(Fails(with("axe", "tree.height", WholeOf(1)), GOAP_BAD_ARGUMENT, R"(kind "axe")"));
  EXPECT_TRUE(Fails(with("axe", "wood", WholeOf(1)), GOAP_BAD_ARGUMENT, "an agent's"));
  EXPECT_TRUE(Fails(with("tree", "tree.height", WholeOf(10)), GOAP_REFUSED, "from 0 to 9"));
}

TEST_F(CScene, RefusesASourceThatIsUnfitAndAnotherDomain) {
  EXPECT_TRUE(Fails(TryScene({.speed = GOAP_ZERO}), GOAP_BAD_ARGUMENT, "more than 0"));
  EXPECT_TRUE(Fails(TryScene({.speed = 2, .text = kClearing}), GOAP_BAD_ARGUMENT, "either"));
  EXPECT_TRUE(Fails(TryScene({.path = "no_such_scene.yaml"}), GOAP_NOT_FOUND, "no_such_scene"));
  EXPECT_TRUE(Fails(TryScene({.text = "speed: 0", .name = "glade"}), GOAP_BAD_CONTENT, "glade:1"));
  Load(kWoods);
  Ok(TryScene({.text = kClearing}));
  EXPECT_TRUE(Fails(Find(), GOAP_BAD_ARGUMENT, "of another domain"));
}

}  // namespace
}  // namespace goap
