#include "tests/fuzz/game.h"

#include <chrono>
#include <utility>

#include "goap/crowd.h"
#include "goap/goal_behaviors.h"
#include "goap/learned_costs.h"
#include "goap/parse.h"
#include "goap/senses.h"
#include "goap/squad_member.h"
#include "goap/stock_behaviors.h"
#include "goap/targets.h"
#include "tests/fuzz/checks.h"

namespace goap::fuzz {
namespace {

constexpr std::string_view kLoads = "the game loads";
constexpr Tags kTree = 1;
constexpr Tags kFoe = 2;

Registry StockNodes(const Space& space, Squads& squads) {
  Registry registry;
  const auto strike = [](const Blow& /*blow*/) { return false; };
  Must(AddStockBehaviors(registry, {.strike = strike, .space = &space, .squads = &squads}), kLoads);
  return registry;
}

Expr Parsed(std::string_view text, const Domain& domain) {
  return Must(ParseExpr(text, domain.schema()), kLoads);
}

QLearner MakeLearner(const Domain& domain) {
  return Must(QLearner::Create(domain, {.state = {{Parsed("alert", domain)}},
                                        .alternatives = {{"bold"}, {"wary"}},
                                        .pick_into = "tactic",
                                        .gain = Parsed("health", domain),
                                        .every = std::chrono::milliseconds(600)}),
              kLoads);
}

Evolution MakeEvolution(const Content& content, const Registry& registry) {
  TreeNode ancestor =
      nodes::Sequence({nodes::Guard(Parsed("health > suspicion", content.domain), nodes::Wait(0.5)),
                       nodes::Do("chase", {{"target", Ref{"enemy"}}}), nodes::Subtree("rounds")});
  ancestor.note = "The first of them";
  ancestor.position = {1, 2};
  return Must(Evolution::Create(std::move(ancestor), content.domain, registry, content.library,
                                {.population = 2}),
              kLoads);
}

}  // namespace

Game::Game()
    : world({.axes = Axes::kXZ, .tags = {"tree", "foe"}}),
      squads(Must(Squads::Create({.figures = {"health"}}), kLoads)),
      registry(StockNodes(world.space(), squads)),
      content(Must(LoadContentFile(GOAP_SOURCE_DIR "/tests/fuzz/game.yaml", registry), kLoads)),
      learner(MakeLearner(content.domain)),
      evolution(MakeEvolution(content, registry)),
      style(Must(PlayerStyle::Create(), kLoads)) {
  for (int i = 0; i < 5; ++i) world.Add({.position = {i, 0, 1}});
  // The monster leads.
  for (const uint64_t member : {3, 1, 2, 4, 5}) {
    Require(squads.Join(SquadId{1}, Entity{member}), kLoads);
  }
  world.Add({.position = {1, 0, 4}, .tags = kTree});
  world.Add({.position = {4, 0, 4}, .tags = kTree});
  world.Add({.position = {3, 0, -2}, .tags = kFoe});

  const Domain& domain = content.domain;
  const auto compile = [&](std::string_view name) {
    return Must(content.library.Compile(name, domain, registry), kLoads);
  };
  const Memory memory =
      Must(Memory::Create(
               domain, {.retention = {.capacity = 2},
                        .feeds = {.remembers = "alert", .entity = "enemy", .position = "last_seen"},
                        .hears = "noise"}),
           kLoads);
  const FacultyPtr sight =
      Must(MakeSight(domain,
                     {.space = &world.space(), .tags = "foe", .memory = memory, .squads = &squads}),
           kLoads);
  const FacultyPtr member =
      Must(MakeSquadMember(
               domain, squads,
               {.rank = "rank", .order_position = "post", .orders = "orders", .order = "order"}),
           kLoads);
  const FacultyPtr costs = Must(LearnedCosts::Create(domain), kLoads).faculty();
  types = {MakeType(ChooseGoal({.idle = compile("rounds")}), {costs, learner.faculty()}),
           MakeType(compile("sentry"), {memory.faculty(), sight}),
           MakeType(ByLevel({compile("monster"), ChooseGoal()}), {member})};

  start_ = Record(Record::List{world.Save(), reservations.Save(), squads.Save(), learner.Save()});
}

AgentType Game::MakeType(BehaviorPtr root, std::vector<FacultyPtr> faculties) {
  AgentTypeOptions options = {.registry = &registry,
                              .library = &content.library,
                              .root = std::move(root),
                              .speed = 6,
                              .budget = kSmallBudget,
                              .faculties = std::move(faculties)};
  const TargetRule rule = {.action = "chop", .tags = "tree", .reserve = true};
  Must(AddTargets(options, content.domain,
                  {.space = &world.space(), .reservations = &reservations, .rules = {rule}}),
       kLoads);
  return Must(AgentType::Create(PreparedDomain(content.domain, {.effort = 0}), std::move(options)),
              kLoads);
}

Game& Game::Loaded() {
  static Game game;
  return game;
}

Game& Game::Fresh() {
  Game& game = Loaded();
  const Record::List& start = *game.start_.AsList();
  Must(game.world.Restore(start[0]), kLoads);
  Must(game.reservations.Restore(start[1]), kLoads);
  Must(game.squads.Restore(start[2]), kLoads);
  Must(game.learner.Restore(start[3]), kLoads);
  return game;
}

void Game::Disturb(Agent& agent, int turn) const {
  const Domain& domain = content.domain;
  switch (turn % 6) {
    case 0:
      agent.Send("noise", glm::vec3(1, 0, 1));
      agent.SetCheck(*domain.FindAction("sell"), {.target = glm::vec3(2, 0, 2), .extra_cost = 1});
      return;
    case 2:
      agent.Send("hit", int64_t{6});
      return;
    case 4:
      // A save can say that the agent has had all the orders that it can.
      agent
          .Order({.wants = {Parsed("debt > old(debt) and at == camp", domain)},
                  .priority = Parsed(
                      "3 + rising(suspicion, 0, 2) + logistic(wood, 1, degree(alert))", domain)})
          .IgnoreError();
      return;
    default:
      agent.Set("omen", turn % 6 == 5);
  }
}

}  // namespace goap::fuzz
