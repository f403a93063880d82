// A game written against goap 1.0, in C++ and with no files.

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "expect.h"
#include "goap/all.h"

namespace {

using compat::Must;
using std::chrono::milliseconds;
using std::chrono::seconds;
namespace nodes = goap::nodes;

constexpr goap::Entity kKeeper{1};

struct Apiary {
  goap::DomainBuilder builder;
  goap::Whole honey = builder.AddWhole("honey", {.start = 0, .min = 0, .max = 1000});
  goap::Whole coins = builder.AddWhole("coins", {.shared = true, .note = "The common purse."});
  goap::Real calm = builder.AddReal("calm", {.start = 1, .max = 1, .clamp = true});
  goap::Flag veiled = builder.AddFlag("veiled");
  goap::Choice at = builder.AddChoice("at", {.one_of = {"shed", "hives"}, .start = "shed"});
  goap::Variable<double> patience = goap::AddVariable<double>(builder, "patience", 2);
  goap::Channel<> bell = goap::AddChannel(builder, "bell");
  goap::ActionId dress = builder.AddAction("dress", {.duration = 1, .effects = {veiled.Set()}});
  goap::ActionId walk = builder.AddAction(
      "walk",
      {.cost = 2, .duration = 2, .needs = {veiled && at == "shed"}, .effects = {at.Set("hives")}});
  goap::ActionId harvest = builder.AddAction(
      "harvest",
      {.duration = 3, .needs = {at != "shed"}, .effects = {honey.Add(2)}, .committed = true});
  goap::ActionId sell = builder.AddAction(
      "sell",
      {.needs = {honey >= 4}, .effects = {honey.Subtract(4), coins.Add(goap::Max(honey, 5))}});
  goap::GoalId earn = builder.AddGoal("earn", {.when = {calm > 0},
                                               .wants = {coins >= Old(coins) + 5},
                                               .priority = goap::Rising(calm, 0, 1)});
  goap::TimerId buzz = builder.AddTimer("buzz", {.every = 10, .effects = {calm.Multiply(0.5)}});
  goap::Domain domain = Must(builder.Build());
};

void Plans(const Apiary& game) {
  const goap::PreparedDomain prepared(game.domain, {.table_bytes = 1 << 16, .effort = 100});
  goap::Planner planner(prepared);
  goap::Plan plan;
  goap::State start = game.domain.start();
  EXPECT(planner.Find(start, game.earn, plan) == goap::PlanStatus::kFound);
  EXPECT(plan.optimal && plan.cost == 6 && plan.steps[2] == goap::Step{game.harvest, 2});

  const goap::ExtraCost toll[] = {{.action = game.walk, .cost = 4}};
  const goap::CostCallback haggle[] = {
      {game.sell, {game.honey.id()}, [&](const goap::State& state) {
         return static_cast<double>(state.Get(game.honey)) / 4;
       }}};
  planner.Start(start, game.earn,
                {.mode = goap::Mode::kOptimal, .extra_costs = toll, .cost_callbacks = haggle});
  while (planner.Resume(1, plan) == goap::PlanStatus::kSearching) {
  }
  EXPECT(plan.cost == 11);

  const goap::ActionId broken[] = {game.dress};
  const goap::PlanExplanation why = goap::ExplainPlan(
      game.domain, start, game.domain.goal(game.earn).wants, {.disabled = broken});
  EXPECT(why.plan.status == goap::PlanStatus::kUnreachable && !why.causes.empty());
  EXPECT(goap::ExplainGoals(game.domain, start).chosen == game.earn);

  EXPECT(start.Set(game.at, "hives"));
  const goap::PreparedGoal jar = Must(goap::PreparedGoal::Create(game.domain, {game.honey >= 9}));
  goap::ThreadPool pool(2);
  const goap::BatchItem items[] = {{.start = &start, .goal = &jar}, {.goal = game.earn}};
  std::vector<goap::Plan> plans;
  goap::BatchPlanner(prepared, &pool).Find(items, plans);
  EXPECT(plans[0].cost == 5 && plans[1].cost == 6);
}

class Orchard : public goap::World {
 public:
  std::optional<glm::vec3> Position(goap::Entity entity) const override {
    return places.at(entity);
  }
  void SetPosition(goap::Entity entity, glm::vec3 position) override { places[entity] = position; }

  std::map<goap::Entity, glm::vec3> places = {{kKeeper, {0, 0, 0}}};
};

class Stroll : public goap::Mover {
 public:
  goap::MoveStatus Step(goap::World& world, const goap::Move& move) override {
    return goap::MoveStraight(world, move);
  }
};

// Takes the action's duration.
class Smoke : public goap::BehaviorWith<goap::Time> {
  void OnStart(goap::Context& context, goap::Time& end) const override {
    end = context.time() + context.step_duration();
  }
  goap::Progress OnUpdate(goap::Context& context, goap::Time& end) const override {
    return context.time() >= end ? goap::Progress::Success() : goap::Progress::RunningUntil(end);
  }
  void OnPersist(goap::Archive& archive, goap::Time& end) const override {
    archive.Field("end", end);
  }
};

class Tally : public goap::FacultyWith<int> {
 public:
  Tally() : FacultyWith({.name = "tally", .events = {goap::EventKind::kGoalReached}}) {}

 private:
  void OnObserve(goap::Context& /*context*/, int& goals,
                 const goap::Event& /*event*/) const override {
    ++goals;
  }
  void OnPersist(goap::Archive& archive, int& goals) const override {
    archive.Field("goals", goals);
  }
};

void Agents(const Apiary& game) {
  Orchard orchard;
  Stroll stroll;
  std::vector<goap::Event> events;
  goap::Runtime runtime({.world = &orchard, .mover = &stroll, .outbox = &events});
  const auto tally = std::make_shared<Tally>();
  const auto to_hives = [](const goap::Context&) {
    return goap::Check{.target = glm::vec3(5, 0, 0)};
  };
  const goap::AgentType type = Must(goap::AgentType::Create(
      game.domain, {.actions = {{"walk", {.check = to_hives, .range = 1.0F}},
                                {"harvest", {.behavior = std::make_shared<Smoke>()}}},
                    .root = goap::ChooseGoal({.margin = 0.1}),
                    .speed = 4,
                    .faculties = {tally}}));

  // Dressing takes a second, the way there another, and the walk's own duration two.
  goap::Agent keeper(type, runtime, {.entity = kKeeper, .seed = 7});
  for (int frame = 0; frame < 11; ++frame) keeper.Advance(milliseconds(500));
  EXPECT(keeper.goal() == game.earn && keeper.action() == game.harvest &&
         keeper.step_progress() == 0.5);
  EXPECT(keeper.Get(game.at) == "hives" && orchard.places[kKeeper].x == 4);
  EXPECT(events.front().kind == goap::EventKind::kGoalChosen && events.front().entity == kKeeper);

  goap::Agent twin(type, runtime, {.entity = kKeeper});
  EXPECT(Must(twin.Restore(Must(goap::ParseSave(Must(goap::SaveToJson(keeper.Save())))))).empty());
  EXPECT(twin.Advance(milliseconds(4500)) == goap::AdvanceStatus::kDone);
  EXPECT(twin.Get(game.coins) == 5 && twin.Get(game.calm) == 0.5 && *twin.Read(*tally) == 1);

  goap::Summary away;
  twin.CatchUp(seconds(60), away);
  EXPECT(away.completed[game.sell] == 10 && away.Gain(game.coins) == 50 && away.progress() == 1);
  EXPECT(twin.Add(game.honey, 4) && twin.CanTap(game.sell) && twin.Tap(game.sell));
  const goap::GoalId order = Must(twin.Order({.wants = {!game.veiled}, .priority = 9}));
  EXPECT(goap::IsOrder(order) && twin.CancelOrder(order));
  EXPECT(twin.Reset({game.coins.id()}) && twin.Get(game.coins) == 60 && !twin.Get(game.veiled));
  EXPECT(twin.action() == goap::ActionId::kNone && !goap::ExplainAgent(twin).empty());

  goap::Group family(goap::AgentType(game.domain), runtime);
  family.Add();
  family.Add();
  family.Advance(seconds(9));
  for (const goap::Agent& member : family) EXPECT(member.Get(game.coins) == 10);
}

struct Ledger {
  void Apply(int amount, const goap::Writer& /*writer*/, goap::Courier& /*courier*/) {
    total += amount;
  }

  int total = 0;
};

void TreesInACrowd(const Apiary& game) {
  Ledger ledger;
  goap::Registry registry;
  const auto make_pay = [&](const goap::Settings& settings) -> absl::StatusOr<goap::BehaviorPtr> {
    return goap::MakeBehavior(
        [&, amount = settings.Bind<int64_t>("amount")](goap::Context& context) {
          context.Write(ledger, static_cast<int>(amount.Get(context)));
          return goap::Progress::Success();
        });
  };
  Must(registry.Add("pay", goap::BehaviorKind{.parameters = {{.name = "amount",
                                                              .default_value = int64_t{1},
                                                              .accepts = goap::Accepts::kAnything}},
                                              .create = make_pay}));
  goap::Library library;
  Must(library.Add(
      "shift", goap::Tree{.root = nodes::Sequence({nodes::Reach("earn"), nodes::Wait(game.patience),
                                                   nodes::Do("pay", {{"amount", game.coins}})})}));
  Must(library.Add(
      "day",
      goap::Machine{
          .states = {{.name = "asleep"}, {.name = "awake", .update = nodes::Subtree("shift")}},
          .transitions = {{.from = "asleep", .to = "awake", .on = game.bell},
                          {.from = "awake", .to = "asleep", .after = goap::After::kSuccess}}}));

  goap::ThreadPool pool(2);
  goap::Crowd crowd = Must(goap::Crowd::Create({.threads = &pool, .budget = {.agents = 64}}));
  const goap::TypeId type = Must(crowd.AddType(
      "keeper", Must(goap::AgentType::Create(
                    game.domain, {.root = Must(library.Compile("day", game.domain, registry))}))));
  const goap::AgentId early = crowd.Add(type);
  const goap::AgentId late = crowd.Add(type);
  crowd.Advance(seconds(1));
  EXPECT(crowd.Edit(early)->Send(game.bell));
  for (int frame = 0; frame < 20; ++frame) crowd.Advance(seconds(1));
  EXPECT(ledger.total == 5 && crowd.Find(late)->Get(game.coins) == 0);
  EXPECT(crowd.Remove(late) && !crowd.Contains(late) && crowd.size() == 1);
}

class Fog : public goap::Terrain {
 public:
  bool Sees(glm::vec3 from, glm::vec3 to) const override {
    return goap::IsWithin(from, to, 6, goap::Axes::kXZ);
  }
};

class Doubler : public goap::Model {
 public:
  size_t feature_count() const override { return 1; }
  size_t score_count() const override { return 1; }
  absl::Status Run(std::span<const float> features, std::span<float> scores) const override {
    for (size_t i = 0; i < scores.size(); ++i) scores[i] = 2 * features[i];
    return absl::OkStatus();
  }
};

void SensesAndScores(const Apiary& game) {
  goap::BasicWorld world({.axes = goap::Axes::kXZ, .tags = {"bear"}});
  const goap::Tags bears = Must(world.space().FindTags("bear"));
  const goap::Entity close = world.Add({.position = {3, 0, 4}, .tags = bears});
  world.Add({.position = {0, 0, 9}, .tags = bears});
  EXPECT(world.space().Nearest({.tags = bears})->entity == close);

  const Fog fog;
  const goap::Memory memory =
      Must(goap::Memory::Create(game.domain, {.retention = {.capacity = 2}}));
  const goap::FacultyPtr sight =
      Must(goap::MakeSight(game.domain, {.space = &world.space(),
                                         .terrain = &fog,
                                         .tags = "bear",
                                         .feeds = {.count = "honey", .distance = "patience"},
                                         .memory = memory}));
  goap::Runtime runtime({.world = &world});
  goap::Agent keeper(
      Must(goap::AgentType::Create(game.domain, {.faculties = {sight, memory.faculty()}})), runtime,
      {.entity = world.Add({})});
  keeper.Advance(milliseconds(100));
  EXPECT(keeper.Get(game.honey) == 1 && keeper.Get(game.patience) == 5 &&
         memory.Recall(keeper, close).has_value());

  goap::Scorer scorer =
      Must(goap::Scorer::Create(game.domain, std::make_shared<Doubler>(),
                                {.features = {{.value = game.honey, .high = 4}},
                                 .outputs = {{.name = "wait", .into = "patience"}}}));
  goap::Agent* const agents[] = {&keeper};
  Must(scorer.Score(agents));
  EXPECT(keeper.Get(game.patience) == 0.5);
}

}  // namespace

int main() {
  const Apiary game;
  Plans(game);
  Agents(game);
  TreesInACrowd(game);
  SensesAndScores(game);
}
