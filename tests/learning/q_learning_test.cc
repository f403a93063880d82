#include "goap/q_learning.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "goap/library.h"
#include "tests/learning/fixture.h"
#include "tests/support/allocation_counter.h"

namespace goap {
namespace {

// Six cells in a row. Reaching the left end pays 2, the right end pays 10, and both end the
// episode. Each move costs 1, and may slip the other way.
class Corridor : public WithContent {
 protected:
  static constexpr int kLast = 5;
  static constexpr double kDiscount = 0.75;
  using Values = std::array<std::array<double, 2>, kLast + 1>;

  Corridor()
      : WithContent(R"(
facts: {cell: {start: 2, max: 5}, way: {one_of: [left, right]}, heat: 0.0}
blackboard: {earned: 0.0}
channels: {turn: })") {}

  static int Next(int cell, int way) { return cell + 2 * way - 1; }
  static bool Ends(int cell) { return cell == 0 || cell == kLast; }
  static double Pay(int cell) { return (cell == 0 ? 2 : cell == kLast ? 10 : 0) - 1; }

  static Values ValueIteration(double slip) {
    Values values = {};
    const auto worth = [&](int cell) {
      return Pay(cell) + kDiscount * std::max(values[cell][0], values[cell][1]);
    };
    for (int sweep = 0; sweep < 200; ++sweep) {
      for (int cell = 1; cell < kLast; ++cell) {
        for (const int way : {0, 1}) {
          values[cell][way] =
              (1 - slip) * worth(Next(cell, way)) + slip * worth(Next(cell, 1 - way));
        }
      }
    }
    return values;
  }

  Agent Walker(const QLearner& learner, uint64_t seed = 1) {
    Registry registry;
    EXPECT_TRUE(registry.Add("pick", learner.behavior()).ok());
    const TreeNode turn = nodes::Sequence({nodes::WaitFor(Ref{"turn"}), nodes::Do("pick")});
    const BehaviorPtr root = *Compile(nodes::Repeat(nodes::ForceSuccess(turn)), domain_, registry);
    return {AgentType::Create(domain_, {.root = root, .faculties = {learner.faculty()}}).value(),
            runtime_,
            {.seed = seed}};
  }

  void Walk(Agent& agent, int moves, double slip, Random& dice) const {
    for (; moves > 0; --moves) {
      if (Ends(static_cast<int>(agent.facts().Get(cell_)))) agent.Set(cell_, dice.Between(1, 4));
      agent.Send("turn");
      agent.Advance({});
      const bool right = (agent.facts().Get(way_) == Option("right")) != dice.Chance(slip);
      const int cell = Next(static_cast<int>(agent.facts().Get(cell_)), right ? 1 : 0);
      agent.Set(cell_, int64_t{cell});
      agent.Set("earned", RealOf(agent, "earned") + Pay(cell));
      agent.Advance({});
    }
  }

  void ExpectConvergence(int moves, double slip, double tolerance) {
    const QLearner learner = QLearner::Create(domain_, options_).value();
    Agent agent = Walker(learner);
    Walk(agent, moves, slip, dice_);
    const Values exact = ValueIteration(slip);
    for (int64_t cell = 1; cell < kLast; ++cell) {
      agent.Set(cell_, cell);
      EXPECT_NEAR(*learner.ValueOf(agent, "left"), exact[cell][0], tolerance) << cell;
      EXPECT_NEAR(*learner.ValueOf(agent, "right"), exact[cell][1], tolerance) << cell;
    }
  }

  const Whole cell_ = *domain_.Find<Whole>("cell");
  const Choice way_ = *domain_.Find<Choice>("way");
  QLearningOptions options_ = {.state = {{cell_}},
                               .alternatives = {{"left"}, {"right"}},
                               .pick_into = "way",
                               .gain = Formula("earned"),
                               .terminal = Formula("cell == 0 or cell == 5"),
                               .learning_rate = {.start = 0.5},
                               .discount = kDiscount,
                               .exploration = {.start = 1, .decay = 0.999, .min = 0.6}};
  Random dice_{7};
};

TEST_F(Corridor, ConvergesToTheValuesOfValueIteration) { ExpectConvergence(3000, 0, 1e-9); }

TEST_F(Corridor, ConvergesWhenMovesSlip) {
  options_.learning_rate = {.start = 0.2, .decay = 0.9998, .min = 0.001};
  ExpectConvergence(40'000, 0.2, 0.15);
}

TEST_F(Corridor, ExploresLessAndLessAndNotAtAllWhenFrozen) {
  QLearner learner = QLearner::Create(domain_, options_).value();
  Agent agent = Walker(learner);
  Walk(agent, 100, 0, dice_);
  EXPECT_NEAR(learner.exploration(), std::pow(0.999, learner.lessons()), 1e-12);
  Walk(agent, 1000, 0, dice_);
  EXPECT_EQ(learner.exploration(), 0.6);

  learner.SetLearning(false);
  const Record before = learner.Save();
  for (int i = 0; i < 20; ++i) {
    agent.Set(cell_, int64_t{2});
    Walk(agent, 3, 0, dice_);
    EXPECT_EQ(agent.facts().Get(cell_), kLast);
  }
  EXPECT_EQ(learner.Save(), before);
}

TEST_F(Corridor, NeitherPicksNorCountsOnWhatIsNotAllowed) {
  options_.alternatives[1].when = Formula("cell != 4");
  const QLearner learner = QLearner::Create(domain_, options_).value();
  Agent agent = Walker(learner);
  Walk(agent, 3000, 0, dice_);
  agent.Set(cell_, int64_t{4});
  EXPECT_EQ(learner.ValueOf(agent, "right"), 0);
  const double back = *learner.ValueOf(agent, "left");
  ASSERT_LT(back, -1);
  agent.Set(cell_, int64_t{3});
  EXPECT_NEAR(*learner.ValueOf(agent, "right"), -1 + kDiscount * back, 1e-9);
}

TEST_F(Corridor, GoesOnFromASaveAsIfThereHadBeenNone) {
  const QLearner straight = QLearner::Create(domain_, options_).value();
  Agent first = Walker(straight);
  Walk(first, 600, 0.2, dice_);

  Random dice(7);
  QLearner resumed = QLearner::Create(domain_, options_).value();
  Agent second = Walker(resumed);
  for (int part = 0; part < 20; ++part) {
    Walk(second, 30, 0.2, dice);
    const Record table = ThroughJson(resumed.Save());
    const Record agent = ThroughJson(second.Save());
    resumed = QLearner::Create(domain_, options_).value();
    second = Walker(resumed, 99);
    ASSERT_TRUE(resumed.Restore(table).ok());
    ASSERT_TRUE(second.Restore(agent).value().empty());
  }
  EXPECT_EQ(resumed.Save(), straight.Save());
}

TEST_F(Corridor, RestoresAlternativesByNameAndRefusesOtherTables) {
  QLearner learner = QLearner::Create(domain_, options_).value();
  Agent agent = Walker(learner);
  Walk(agent, 200, 0, dice_);
  agent.Set(cell_, int64_t{4});
  const Record save = learner.Save();

  std::ranges::reverse(options_.alternatives);
  QLearner reordered = QLearner::Create(domain_, options_).value();
  ASSERT_TRUE(reordered.Restore(save).ok());
  EXPECT_EQ(reordered.ValueOf(agent, "right"), learner.ValueOf(agent, "right"));

  options_.state = {{cell_, {1, 2, 3, 4, 5}}};
  EXPECT_TRUE(Contains(MessageOf(QLearner::Create(domain_, options_)->Restore(save)),
                       "the table was learned over \"cell: 0 to 5\""));
  Record damaged = save;
  damaged["values"]["right"].Append(Record(1.0));
  EXPECT_EQ(MessageOf(learner.Restore(damaged)),
            "the save is damaged: \"values.right\" does not have a value for each state");
  EXPECT_FALSE(learner.Restore(Record()).ok());
  EXPECT_EQ(learner.Save(), save);
}

TEST_F(Corridor, TellsStatesApartByBandsChoicesAndConditions) {
  options_.state = {{Formula("heat"), {1, 2}}, {way_}, {Formula("cell > 2")}};
  options_.learning_rate = {.start = 1};
  options_.exploration = {};
  const QLearner learner = QLearner::Create(domain_, options_).value();
  EXPECT_EQ(learner.state_count(), 12U);
  Agent agent = Walker(learner);
  SetFact(agent, "heat", 1.0);
  agent.Set(cell_, int64_t{1});
  Walk(agent, 1, 0, dice_);
  for (const double heat : {0.9, 1.0, 1.9, 2.0}) {
    SetFact(agent, "heat", heat);
    EXPECT_EQ(learner.ValueOf(agent, "left"), heat >= 1 && heat < 2 ? 1 : 0) << heat;
  }
}

TEST_F(Corridor, AllocatesNothingOnceWarm) {
  Agent agent = Walker(QLearner::Create(domain_, options_).value());
  Walk(agent, 10, 0, dice_);
  const auto before = AllocationsSoFar();
  Walk(agent, 100, 0, dice_);
  EXPECT_EQ(AllocationsSoFar(), before);
}

TEST_F(Corridor, RefusesOptionsThatDoNotFit) {
  const QLearningOptions good = options_;
  const auto error = [&] {
    return MessageOf(QLearner::Create(domain_, std::exchange(options_, good)));
  };
  options_.state = {{Formula("heat")}};
  EXPECT_EQ(error(), "observation 1: a number that is not a whole fact needs cuts");
  options_.state = {{cell_, {2, 2}}};
  EXPECT_EQ(error(), "observation 1: the cuts must be finite and rise");
  options_.state.resize(9, {cell_});
  EXPECT_TRUE(Contains(error(), "observation 8: the table would have more than 524288 states"));
  options_.alternatives.push_back({"up"});
  EXPECT_EQ(error(), "\"up\" is not an option of \"way\"");
  options_.alternatives.push_back({"left"});
  EXPECT_EQ(error(), "\"left\" is listed twice");
  options_.gain = Formula("cell > 1");
  EXPECT_EQ(error(), "the gain: expected a number, not a flag");
  options_.discount = NAN;
  EXPECT_EQ(error(), "the discount must be from 0 to 1");
}

// Fish pay better in the rain, and game in the sun.
class Forager : public WithContent {
 protected:
  Forager()
      : WithContent(R"(
facts: {food: 0, fish: 0, game: 0, rain: false, plan: {one_of: [fishing, hunting]}}
actions:
  angle: {duration: 1, effects: [fish += 1, food += 1 + floor(4 * degree(rain))]}
  hunt: {duration: 1, effects: [game += 1, food += 3]}
goals:
  fishing: {wants: fish > old(fish), priority: degree(plan == fishing)}
  hunting: {wants: game > old(game), priority: degree(plan == hunting)}
timers:
  weather: {every: 20, effects: rain = not rain})") {}

  QLearner Learner(Time every) const {
    return QLearner::Create(domain_, {.state = {{Formula("rain")}},
                                      .alternatives = {{"fishing"}, {"hunting"}},
                                      .pick_into = "plan",
                                      .gain = Formula("food"),
                                      .discount = 0,
                                      .every = every,
                                      .after_goals = every == kNever})
        .value();
  }

  AgentType TypeOf(const QLearner& learner) const {
    return AgentType::Create(domain_, {.faculties = {learner.faculty()}}).value();
  }
};

TEST_F(Forager, LearnsWhichGoalPaysWhenInAnyFrames) {
  for (const Time every : {kNever, Time(seconds(2))}) {
    QLearner learner = Learner(every);
    Agent agent(TypeOf(learner), runtime_);
    agent.Advance(seconds(1001));

    const QLearner twin = Learner(every);
    Agent in_frames(TypeOf(twin), runtime_);
    for (int frame = 0; frame < 1430; ++frame) in_frames.Advance(milliseconds(700));
    EXPECT_EQ(twin.Save(), learner.Save());

    learner.SetLearning(false);
    agent.Advance(seconds(10));
    EXPECT_EQ(domain_.name(agent.goal()), "hunting");
    agent.Advance(seconds(20));
    EXPECT_EQ(domain_.name(agent.goal()), "fishing");
  }
}

class Stranded : public WithContent {
 protected:
  Stranded()
      : WithContent(R"(
facts: {food: 0, boat: false, plan: {one_of: [sailing, resting, hunting]}}
actions:
  sail: {needs: boat, duration: 1, effects: food += 9}
  hunt: {duration: 1, effects: food += 3}
goals:
  sailing: {when: plan == sailing, wants: [boat, food > old(food)]}
  hunting: {when: plan == hunting, wants: food > old(food)})") {}
};

TEST_F(Stranded, PicksAgainWhenAPickLeadsToNoGoal) {
  QLearner learner =
      QLearner::Create(domain_, {.alternatives = {{"sailing"}, {"resting"}, {"hunting"}},
                                 .pick_into = "plan",
                                 .gain = Formula("food"),
                                 .after_goals = true})
          .value();
  // Frozen, it holds the first to be the best for ever.
  learner.SetLearning(false);
  const AgentType type = AgentType::Create(domain_, {.faculties = {learner.faculty()}}).value();
  Agent agent(type, runtime_);
  ASSERT_EQ(agent.Advance(milliseconds(1500)), AdvanceStatus::kDone);
  Agent restored(type, runtime_);
  ASSERT_TRUE(restored.Restore(agent.Save()).value().empty());
  for (Agent* each : {&agent, &restored}) {
    ASSERT_EQ(each->Advance(milliseconds(28'500)), AdvanceStatus::kDone);
    EXPECT_TRUE(Holds(*each, "food == 30"));
  }
}

}  // namespace
}  // namespace goap
