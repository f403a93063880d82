#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "goap/explain.h"
#include "goap/planner.h"
#include "goap/scene_file.h"
#include "goap/surroundings.h"
#include "gtest/gtest.h"
#include "tests/support/parse.h"

namespace goap {
namespace {

constexpr std::string_view kWoods = R"(
facts: {armed: false, wood: 0}
kinds: {axe: {}, tree: {}, log: {}}
actions:
  pick_up: {at: axe, effects: [armed], removes: true, cost: 0}
  fell: {at: tree, needs: [armed], becomes: log, cost: 0, duration: 4}
  lift: {at: log, effects: [wood += 1], removes: true, cost: 0}
goals:
  near: {wants: [wood >= 1]}
  soon: {wants: [wood >= 1], minimize: time}
  much: {wants: [wood >= 2]}
)";

constexpr std::string_view kClearing = R"(
objects:
  - {name: west, kind: axe, position: [-19, 0]}
  - {name: east, kind: axe, position: [20, 0]}
  - {name: oak, kind: tree, position: [30, 0]}
)";

// The way to the east axe is as long as the test says.
class Marsh final : public Surroundings {
 public:
  Marsh(const ObjectList& list, std::optional<double> to_east) : list_(list), to_east_(to_east) {}

  void Nearest(KindId kind, const Point& center, size_t count,
               std::vector<Object>& found) const override {
    list_.Nearest(kind, center, count, found);
  }
  std::optional<Object> Find(Entity entity) const override { return list_.Find(entity); }
  std::optional<double> PathLength(const Point& from, const Point& to,
                                   double /*range*/) const override {
    return to[0] == 20 ? to_east_ : StraightDistance(from, to);
  }

 private:
  const ObjectList& list_;
  std::optional<double> to_east_;
};

class Routes : public testing::Test {
 protected:
  Plan Find(std::string_view goal, const Surroundings* surroundings) {
    Request request;
    request.surroundings = surroundings;
    Plan plan;
    planner_.Find(domain_.start(), *domain_.FindGoal(goal), plan, request);
    return plan;
  }
  std::string Text(const Plan& plan) const { return ToString(plan.steps, domain_, scene_.namer()); }

  Domain domain_ = Parse(kWoods);
  ObjectScene scene_ = ParseScene(kClearing, domain_).value();
  Planner planner_ = Planner(domain_);
};

TEST_F(Routes, CountTheWholeWalkAndUseObjectsThatDoNotExistYet) {
  const Plan plan = Find("near", &scene_.surroundings);
  EXPECT_EQ(Text(plan), "pick_up at east, fell at oak, lift at oak");
  EXPECT_EQ(plan.cost, 30);
  EXPECT_TRUE(plan.optimal);
}

TEST_F(Routes, TakeTheirTimeAtTheAgentsSpeed) {
  scene_.surroundings.speed = 2;
  EXPECT_EQ(Find("soon", &scene_.surroundings).cost, 15 + 4);
}

TEST_F(Routes, GoByTheLengthsOfPaths) {
  const auto cost = [&](std::optional<double> to_east) {
    const Marsh marsh(scene_.surroundings, to_east);
    return Find("near", &marsh).cost;
  };
  EXPECT_EQ(cost(40), 50);
  EXPECT_EQ(cost(70), 68);
  EXPECT_EQ(cost(std::nullopt), 68);
}

TEST_F(Routes, FollowObjectsThatComeAndGoWithoutPreparingAgain) {
  EXPECT_EQ(Find("much", &scene_.surroundings).status, PlanStatus::kUnreachable);
  std::vector<Object>& objects = scene_.surroundings.objects;
  objects.push_back(
      {.entity = Entity{9}, .kind = *domain_.FindKind("log"), .position = {35, 0, 0}});
  EXPECT_EQ(Find("much", &scene_.surroundings).cost, 35);
  objects.erase(objects.begin() + 1);
  EXPECT_EQ(Find("much", &scene_.surroundings).cost, 73);
  EXPECT_EQ(Find("near", nullptr).status, PlanStatus::kUnreachable);
}

ObjectList Scattered(const Domain& domain, std::string_view kind, uint64_t count) {
  ObjectList list;
  for (uint64_t i = 1; i <= count; ++i) {
    list.objects.push_back(
        {Entity{i},
         *domain.FindKind(kind),
         {static_cast<double>(i * 37 % 101), static_cast<double>(i * 59 % 103), 0}});
  }
  return list;
}

TEST_F(Routes, AreSoonProvenOutOfReachAmongManyObjectsThatNothingCanTurn) {
  const ObjectList forest = Scattered(domain_, "tree", 3000);
  const Plan plan = Find("near", &forest);
  EXPECT_EQ(plan.status, PlanStatus::kUnreachable);
  EXPECT_LT(plan.expanded, 500);
}

TEST(LongRoutes, AreFoundWhereEveryLoadHasToBeMadeFirst) {
  const Domain domain = Parse(R"(
facts: {carrying: false, stored: 0, quota: 0}
kinds: {tree: {}, log: {}, home: {}}
actions:
  fell: {at: tree, becomes: log}
  lift: {at: log, needs: [not carrying], effects: [carrying], removes: true}
  store: {at: home, needs: [carrying], effects: [not carrying, stored += 1]}
goals: {stock: {wants: [stored >= quota]}})");
  ObjectList woods = Scattered(domain, "tree", 70);
  woods.objects.push_back({Entity{99}, *domain.FindKind("home"), {50, 50, 0}});
  Planner planner(domain);
  for (const int quota : {20, 35, 60}) {
    State start = domain.start();
    ASSERT_TRUE(start.Set(*domain.FindFact("quota"), quota));
    Plan plan;
    EXPECT_EQ(
        planner.Find(
            start, GoalId{0}, plan,
            {.mode = Mode::kFast, .budget = {.expansions = 1'000'000}, .surroundings = &woods}),
        PlanStatus::kFound)
        << quota;
  }
}

TEST(RoutePatience, EndsALongProofAtTheSamePointHoweverTheWorkIsSliced) {
  const Domain domain = Parse(R"(
facts: {wood: 0}
kinds: {log: {}}
actions: {lift: {at: log, effects: [wood += 1], removes: true}}
goals: {stock: {wants: [wood >= 20]}})");
  const ObjectList logs = Scattered(domain, "log", 3000);
  const Request request = {.patience = 200'000, .surroundings = &logs};
  Planner planner(domain);
  Plan whole;
  planner.Find(domain.start(), GoalId{0}, whole, request);
  EXPECT_FALSE(whole.optimal);
  EXPECT_LT(whole.expanded, 20'000);
  for (const int64_t slice : {1, 37, 1000}) {
    Plan sliced;
    planner.Start(domain.start(), GoalId{0}, request);
    while (planner.Resume(slice, sliced) == PlanStatus::kSearching) {
    }
    EXPECT_EQ(sliced.steps, whole.steps) << slice;
    EXPECT_EQ(sliced.expanded, whole.expanded) << slice;
  }
}

TEST_F(Routes, ExplainWhatATargetSaves) {
  const Plan plan = Find("near", &scene_.surroundings);
  Request request;
  request.surroundings = &scene_.surroundings;
  const TargetExplanation why = ExplainTarget(domain_, domain_.start(), domain_.goal(GoalId{0}),
                                              plan, plan.steps.at(0), request);
  EXPECT_EQ(why.saving, 38);
  EXPECT_EQ(why.instead, Entity{1});
}

}  // namespace

}  // namespace goap
