#include "goap/templates.h"

#include <cmath>
#include <set>
#include <string>

#include "goap/player_style.h"
#include "tests/learning/bestiary.h"

namespace goap {
namespace {

class Generation : public Bestiary {
 protected:
  absl::StatusOr<TreeNode> Generate(const Recipe& recipe) const {
    return GenerateTree(recipe, content_.library, domain_);
  }

  // The templates that any of several seeds uses.
  std::string Repertoire(const std::string& kind, double difficulty) const {
    std::string trees;
    for (uint64_t seed = 0; seed < 10; ++seed)
      trees += Yaml(Generate({kind, difficulty, seed}).value());
    std::string used;
    for (const auto& [name, definition] : content_.library.definitions()) {
      if (Contains(trees, "tree: " + name)) used += name + " ";
    }
    return used;
  }
};

TEST_F(Generation, DrawsOnlyWhatSuitsTheKindAndTheDifficulty) {
  EXPECT_EQ(Repertoire("brute", 0), "slash stab ");
  EXPECT_EQ(Repertoire("archer", 0.7), "heal shoot slash stab ");
  EXPECT_EQ(Repertoire("brute", 1), "heal rage slash stab ");
}

TEST_F(Generation, TunesParametersByDifficulty) {
  Recipe recipe = {.difficulty = 0.75, .slots = {{"attack", 2, 2}}, .variety = 0};
  EXPECT_TRUE(Contains(Yaml(*Generate(recipe)), "{tree: slash, blows: 3, rest: 1.5}"));
  recipe.variety = 0.2;
  std::set<std::string> trees;
  for (recipe.seed = 0; recipe.seed < 5; ++recipe.seed) {
    EXPECT_EQ(Yaml(*Generate(recipe)), Yaml(*Generate(recipe)));
    trees.insert(Yaml(*Generate(recipe)));
  }
  EXPECT_EQ(trees.size(), 5U);
}

TEST_F(Generation, AnEarlierSlotInterruptsALaterOne) {
  Agent agent = Running(*Generate({.difficulty = 1}));
  EXPECT_EQ(Doing(agent), "rage");
  std::set<std::string> attacks;
  for (int second = 0; second < 9; ++second) {
    agent.Advance(seconds(1));
    attacks.insert(Doing(agent));
  }
  EXPECT_EQ(attacks, std::set<std::string>({"slash", "stab"}));
  SetFact(agent, "health", int64_t{10});
  agent.Advance({});
  EXPECT_EQ(Doing(agent), "heal");
}

TEST_F(Generation, SaysWhyItCannot) {
  EXPECT_EQ(MessageOf(Generate({.kind = "imp", .slots = {{"special"}}})),
            "no template with the tag \"special\" is left for the kind \"imp\" at difficulty 0.5");
  EXPECT_EQ(MessageOf(Generate({.difficulty = NAN})), "the difficulty must be from 0 to 1");
  EXPECT_FALSE(Generate({.slots = {}}).ok());
  EXPECT_FALSE(Generate({.slots = {{"attack", -1, 2}}}).ok());
  const Content needy =
      *ParseContent("trees: {t: {tags: attack, parameters: {s: real}, root: {wait: s}}}");
  EXPECT_TRUE(Contains(MessageOf(GenerateTree({}, needy.library, needy.domain)),
                       "the template \"t\" needs an argument for \"s\""));
  EXPECT_FALSE(GenerateCounters({}, content_.library, domain_).ok());
}

class Adaptation : public Bestiary {
 protected:
  std::string Against(double aggression, double patience) {
    opponent_.Set("aggression", aggression);
    opponent_.Set("patience", patience);
    opponent_.Advance(seconds(20));
    return Doing(opponent_);
  }

  Agent opponent_ = Running(
      GenerateCounters({.usual = nodes::Subtree("stab")}, content_.library, domain_).value());
  PlayerStyle style_ = PlayerStyle::Create({.half_life = seconds(10)}).value();
};

TEST_F(Adaptation, PicksAndTunesTheCounterWithoutDithering) {
  EXPECT_EQ(Against(0.5, 0.5), "stab");
  EXPECT_EQ(Against(0.72, 0.28), "stab");
  EXPECT_EQ(Against(0.875, 0.25), "parry");
  EXPECT_EQ(RealOf(opponent_, "pause"), 8.75);
  EXPECT_EQ(Against(0.68, 0.32), "parry");
  EXPECT_EQ(Against(0.3, 0.9), "feint");
  SetFact(opponent_, "health", int64_t{0});
  EXPECT_EQ(Against(1, 0), "stab");
}

TEST_F(Adaptation, FollowsAPlayerWhoChangesStyle) {
  const auto play = [&](double aggression) {
    for (int turn = 0; turn < 40; ++turn) {
      EXPECT_TRUE(style_.Observe("aggression", aggression, opponent_.time()));
      EXPECT_TRUE(style_.Observe("patience", 1 - aggression, opponent_.time()));
      EXPECT_TRUE(style_.Tell(opponent_, opponent_.time()));
      opponent_.Advance(seconds(1));
    }
    return Doing(opponent_);
  };
  EXPECT_EQ(play(1), "parry");
  EXPECT_EQ(play(0), "feint");
}

TEST_F(Adaptation, ThePictureIsAMeanThatFades) {
  EXPECT_TRUE(style_.Observe("aggression", 1, seconds(0), 4));
  EXPECT_EQ(style_.Get("aggression", seconds(0)), 5.0 / 6);
  EXPECT_TRUE(style_.Observe("aggression", 0, seconds(10), 4));
  EXPECT_EQ(style_.Get("aggression", seconds(10)), 3.0 / 8);
  EXPECT_EQ(style_.Get("aggression", seconds(100'000)), 0.5);

  const Record save = style_.Save();
  EXPECT_FALSE(style_.Observe("luck", 1, {}));
  EXPECT_FALSE(style_.Observe("patience", NAN, {}));
  EXPECT_FALSE(style_.Observe("patience", 1, {}, -1));
  EXPECT_FALSE(style_.Observe("patience", 1, seconds(-1)));
  Record damaged = save;
  damaged["traits"]["patience"]["sum"]["value"] = Record(3.0);
  EXPECT_FALSE(style_.Restore(damaged).ok());
  EXPECT_EQ(style_.Save(), save);

  PlayerStyle other = *PlayerStyle::Create({.traits = {"greed", "aggression"}});
  ASSERT_TRUE(other.Restore(ThroughJson(save)).ok());
  EXPECT_EQ(other.Get("aggression", seconds(10)), 3.0 / 8);
  EXPECT_FALSE(other.Tell(opponent_, {}));
}

}  // namespace
}  // namespace goap
