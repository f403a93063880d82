#include "goap/evolution.h"

#include <cmath>
#include <set>
#include <string>
#include <vector>

#include "tests/learning/bestiary.h"

namespace goap {
namespace {

class Evolving : public Bestiary {
 protected:
  Evolution Start(TreeNode ancestor, EvolutionOptions options) const {
    return Evolution::Create(std::move(ancestor), domain_, {}, content_.library, std::move(options))
        .value();
  }

  // Has every sort of argument, and places where a careless change would be invalid.
  TreeNode Varied() const {
    TreeNode noted = nodes::Set(Ref{"post"}, glm::vec3(1, 0, 2));
    noted.note = "Home.";
    noted.position = glm::vec2(3, 4.5);
    return nodes::Repeat(nodes::Selector(
        {nodes::ScoreSelector(
             {nodes::Scored(Formula("triangle(health, 10, 11, 12) * 2.5"), nodes::Subtree("slash")),
              nodes::Scored(Formula("logistic(aggression, 0.5, 4)"), nodes::Wait(2))},
             0.1),
         nodes::Parallel(
             {nodes::Timeout(3, nodes::WaitFor(*FindChannel<glm::vec3>(domain_, "noise"))),
              nodes::Invert(noted)},
             2),
         nodes::Guard(Formula("at == camp"), nodes::Swappable(Ref{"doing"}, {"stab", "heal"}))}));
  }

  static void SelectAtRandom(Evolution& evolution, Random& random) {
    std::vector<double> fitness(evolution.size());
    for (double& each : fitness) each = random.Fraction();
    ASSERT_TRUE(evolution.Select(fitness).ok());
  }

  static size_t NodesIn(const TreeNode& node) {
    size_t count = 1;
    for (const TreeNode& child : node.children) count += NodesIn(child);
    return count;
  }

  const std::vector<TreeNode> parts_ = {nodes::Subtree("heal"), nodes::Subtree("slash"),
                                        nodes::Sequence({nodes::Wait(1), nodes::Subtree("rage")})};
};

TEST_F(Evolving, EveryResultIsAValidTreeThatLoadsAgainAsItself) {
  Evolution evolution = Start(
      Varied(), {.population = 8, .parts = parts_, .mutations = 4, .step = 1, .max_nodes = 20});
  Random random(3);
  std::set<std::string> seen;
  for (int generation = 1; generation <= 25; ++generation) {
    SelectAtRandom(evolution, random);
    for (size_t i = 0; i < evolution.size(); ++i) {
      if (evolution.born(i) != generation) continue;
      EXPECT_LE(NodesIn(evolution.tree(i)), 20U);
      Library library = content_.library;
      ASSERT_TRUE(library.Add("mutant", Tree{.root = evolution.tree(i)}).ok());
      const std::string text = LibraryToYaml(library, domain_).value();
      EXPECT_EQ(LibraryToYaml(ParseLibrary(text, domain_).value(), domain_).value(), text);
      seen.insert(text);
    }
  }
  EXPECT_GT(seen.size(), 90U);
}

TEST_F(Evolving, EachKindOfMutationDoesItsOwnWork) {
  const TreeNode ancestor = nodes::Sequence({nodes::Wait(2), nodes::Subtree("stab")});
  const auto children = [&](double tune, double swap, double rewire) {
    const Evolution evolution = Start(ancestor, {.population = 30,
                                                 .parts = {nodes::Subtree("heal")},
                                                 .mutations = 1,
                                                 .tune = tune,
                                                 .swap = swap,
                                                 .rewire = rewire});
    std::set<std::string> shapes;
    for (size_t i = 1; i < evolution.size(); ++i) {
      std::string shape = evolution.tree(i).kind;
      for (const TreeNode& child : evolution.tree(i).children) {
        shape += " " + ToString(std::get<Datum>(child.arguments.begin()->second.data()));
      }
      shapes.insert(shape);
    }
    return shapes;
  };
  for (const std::string& shape : children(1, 0, 0)) {
    EXPECT_NEAR(std::stod(shape.substr(9)), 2, 0.6);
    EXPECT_TRUE(shape.ends_with(" \"stab\"") && shape != "sequence 2 \"stab\"") << shape;
  }
  EXPECT_EQ(children(0, 1, 0),
            std::set<std::string>({"random_sequence 2 \"stab\"", "reactive_sequence 2 \"stab\"",
                                   "sequence \"heal\" \"stab\"", "sequence 2 \"heal\""}));
  const std::set<std::string> rewired = children(0, 0, 1);
  for (const char* shape : {"sequence \"stab\" 2", "sequence 2", "sequence 2 \"heal\" \"stab\""}) {
    EXPECT_TRUE(rewired.contains(shape)) << shape;
  }
}

TEST_F(Evolving, ClimbsToTheBestThatTheRangesAllow) {
  Evolution evolution = Start(nodes::Repeat(nodes::Subtree("slash")), {.swap = 0, .rewire = 0});
  const auto damage = [&](size_t member) {
    Agent agent = Running(evolution.tree(member));
    agent.Advance(milliseconds(19'999));
    return *Formula("dealt").Number(agent.facts());
  };
  EXPECT_EQ(damage(0), 10);
  for (int generation = 0; generation < 25; ++generation) {
    std::vector<double> fitness(evolution.size());
    for (size_t i = 0; i < fitness.size(); ++i) fitness[i] = damage(i);
    ASSERT_TRUE(evolution.Select(fitness).ok());
  }
  EXPECT_EQ(damage(evolution.best()), 80);
}

TEST_F(Evolving, ReplacesOnlyTheWorseHalf) {
  Evolution evolution = Start(Varied(), {.population = 5});
  const BehaviorPtr kept = evolution.behavior(3);
  EXPECT_EQ(MessageOf(evolution.Select(std::vector<double>(4))),
            "there are 5 members, but 4 values of fitness");
  ASSERT_TRUE(evolution.Select(std::vector<double>{NAN, -1, -5, INFINITY, 0}).ok());
  std::vector<int64_t> born(evolution.size());
  for (size_t i = 0; i < born.size(); ++i) born[i] = evolution.born(i);
  EXPECT_EQ(born, std::vector<int64_t>({1, 0, 1, 0, 0}));
  EXPECT_EQ(evolution.best(), 3U);
  EXPECT_EQ(evolution.behavior(3), kept);
}

TEST_F(Evolving, GoesOnFromASaveAsIfThereHadBeenNone) {
  Evolution straight = Start(Varied(), {.population = 6, .seed = 5, .parts = parts_});
  Record save = straight.Save();
  Random first(1);
  Random second(1);
  for (int generation = 0; generation < 8; ++generation) {
    SelectAtRandom(straight, first);
    Evolution resumed = Start(nodes::Wait(1), {.population = 2, .parts = parts_});
    ASSERT_EQ(MessageOf(resumed.Restore(ThroughJson(save))), "");
    SelectAtRandom(resumed, second);
    save = resumed.Save();
    EXPECT_EQ(Yaml(resumed.tree(resumed.best())), Yaml(straight.tree(straight.best())));
  }
  EXPECT_EQ(save, straight.Save());
}

TEST_F(Evolving, ASaveThatDoesNotFitChangesNothing) {
  Evolution evolution = Start(Varied(), {.population = 2});
  const Record save = evolution.Save();
  const auto with_nodes = [&](const std::string& kind, int64_t children) {
    Record damaged = save;
    Record& member = damaged["members"].Append();
    member["born"] = Record(int64_t{0});
    Record& node = member["nodes"].Append();
    node["kind"] = Record(kind);
    node["children"] = Record(children);
    node["arguments"] = Record(Record::List());
    return MessageOf(evolution.Restore(damaged));
  };
  EXPECT_TRUE(Contains(with_nodes("sequence", 1), "children\" are missing or too deep"));
  EXPECT_TRUE(Contains(with_nodes("dance", 0), "member 2: dance: unknown node"));
  EXPECT_FALSE(evolution.Restore(Record()).ok());
  EXPECT_EQ(evolution.Save(), save);
}

TEST_F(Evolving, RefusesWhatCannotEvolve) {
  const auto error = [&](TreeNode ancestor, EvolutionOptions options) {
    return MessageOf(
        Evolution::Create(std::move(ancestor), domain_, {}, content_.library, std::move(options)));
  };
  EXPECT_TRUE(Contains(error(nodes::Do("dance"), {}), "the ancestor: dance: unknown node"));
  EXPECT_TRUE(Contains(error(Varied(), {.max_nodes = 5}), "more than 5 nodes"));
  EXPECT_TRUE(Contains(error(Varied(), {.parts = {nodes::Subtree("x")}}), "part 1: "));
  EXPECT_NE(error(Varied(), {.population = 1}), "");
  EXPECT_NE(error(Varied(), {.tune = NAN}), "");
  EXPECT_NE(error(Varied(), {.max_depth = 25}), "");
  // Nothing in it can change, so its children are copies.
  EXPECT_EQ(error(nodes::Choose(), {}), "");
}

}  // namespace
}  // namespace goap
