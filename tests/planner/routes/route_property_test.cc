#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "goap/domain_file.h"
#include "goap/object.h"
#include "goap/planner.h"
#include "goap/surroundings.h"
#include "gtest/gtest.h"
#include "tests/support/parse.h"

namespace goap {
namespace {

constexpr double kNoRoute = std::numeric_limits<double>::infinity();

// Each action uses something up, or fills hands that another must empty, so all routes can be
// tried.
Domain RandomYard(std::mt19937& random) {
  const auto up_to = [&](uint32_t most) { return static_cast<uint32_t>(random() % (most + 1)); };
  const uint32_t travel = up_to(4);
  const uint32_t hands = 1 + up_to(1);
  const uint32_t felling = up_to(9);
  const uint32_t wanted = 1 + up_to(2);
  const char* const lifting = up_to(1) == 0 ? "" : ", same_as: fell";
  return Parse(absl::StrCat("travel_cost: ", travel * 0.5, "\nfacts: {carried: {start: 0, max: ",
                            hands, "}, stored: {start: 0, max: 4}, axe: false}\n", R"(
kinds: {pile: {amount: 1}, depot: {open: true}, rack: {}, tree: {}, log: {}}
actions:
  take: {at: pile, needs: [pile.amount >= 1], effects: [pile.amount -= 1, carried += 1]}
  unlock: {at: depot, needs: [not depot.open], effects: [depot.open], cost: 5}
  store: {at: depot, needs: [depot.open, carried >= 1], effects: [stored += carried, carried = 0]}
  arm: {at: rack, needs: [not axe], effects: [axe]}
  fell: {at: tree, needs: [axe], becomes: log, cost: )",
                            felling, R"(}
  lift: {at: log, effects: [carried += 1], removes: true)",
                            lifting, "}\ngoals: {stock: {wants: [stored >= ", wanted, "]}}\n"));
}

ObjectList RandomScene(const Domain& domain, std::mt19937& random) {
  ObjectList scene;
  for (const std::string kind : {"pile", "pile", "depot", "depot", "rack", "tree", "tree"}) {
    if (random() % 6 == 0) continue;
    State facts = domain.start();
    EXPECT_TRUE(facts.Set(*domain.Find<Whole>("pile.amount"), static_cast<int64_t>(random() % 3)));
    EXPECT_TRUE(facts.Set(*domain.Find<Flag>("depot.open"), random() % 2 == 0));
    scene.objects.push_back({.entity = Entity{scene.objects.size() + 1},
                             .kind = *domain.FindKind(kind),
                             .position = {static_cast<double>(random() % 40) - 20,
                                          static_cast<double>(random() % 40) - 20, 0},
                             .facts = facts});
  }
  return scene;
}

// A route so far, played by the rules as the manual states them.
struct Trip {
  const Domain* domain;
  State state;
  std::vector<Object> objects;
  Point place = {};
  Entity felled = Entity::kNone;
  double cost = 0;

  bool Do(ActionId action, size_t index) {
    Object& object = objects[index];
    const Action& stated = domain->action(action);
    if (object.kind != stated.at) return false;
    if (stated.same_as != ActionId::kNone && object.entity != felled) return false;
    const std::optional<double> own = ApplyAt(*domain, action, state, object);
    if (!own) return false;
    cost += *own + (domain->travel_cost() *
                    std::hypot(object.position[0] - place[0], object.position[1] - place[1]));
    place = object.position;
    if (domain->name(action) == "fell") felled = object.entity;
    return true;
  }
  bool done() const { return AllHold(domain->goal(GoalId{0}).wants, state); }
};

void TryAllRoutes(const Trip& trip, double& least) {
  if (trip.cost >= least) return;
  if (trip.done()) {
    least = trip.cost;
    return;
  }
  for (uint32_t action = 0; action < trip.domain->action_count(); ++action) {
    for (size_t i = 0; i < trip.objects.size(); ++i) {
      if (trip.objects[i].kind != trip.domain->action(ActionId{action}).at) continue;
      Trip next = trip;
      if (next.Do(ActionId{action}, i)) TryAllRoutes(next, least);
    }
  }
}

// What the plan really costs, or `kNoRoute` if it is invalid.
double CostOfRoute(Trip trip, const Plan& plan) {
  for (const Step& step : plan.steps) {
    for (int64_t i = 0; i < step.times; ++i) {
      if (!trip.Do(step.action, static_cast<size_t>(step.target) - 1)) return kNoRoute;
    }
  }
  return trip.done() ? trip.cost : kNoRoute;
}

TEST(RouteProperty, PlansAreValidAndProvenOnesAreTheCheapestOfAllRoutes) {
  int solved = 0;
  for (uint32_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Domain domain = RandomYard(random);
    const ObjectList scene = RandomScene(domain, random);
    const Trip start = {.domain = &domain, .state = domain.start(), .objects = scene.objects};
    double least = kNoRoute;
    TryAllRoutes(start, least);
    solved += least < kNoRoute ? 1 : 0;

    Planner planner(domain);
    for (const Mode mode : {Mode::kFast, Mode::kBest, Mode::kOptimal}) {
      Request request = {.mode = mode};
      request.surroundings = &scene;
      Plan plan;
      planner.Find(domain.start(), GoalId{0}, plan, request);
      if (least == kNoRoute) {
        EXPECT_EQ(plan.status, PlanStatus::kUnreachable);
        continue;
      }
      ASSERT_EQ(plan.status, PlanStatus::kFound);
      EXPECT_NEAR(CostOfRoute(start, plan), plan.cost, 1e-6) << plan.ToString(domain);
      EXPECT_LE(plan.lower_bound, least + 1e-6);
      EXPECT_TRUE(plan.optimal || mode == Mode::kFast);
      EXPECT_TRUE(!plan.optimal || std::abs(plan.cost - least) < 1e-6)
          << plan.cost << " for " << least;
    }
  }
  EXPECT_GT(solved, 30);
  EXPECT_LT(solved, 60);
}

}  // namespace

}  // namespace goap
