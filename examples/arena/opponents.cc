#include "examples/arena/opponents.h"

#include <string>
#include <vector>

#include "examples/arena/duel.h"
#include "goap/evolution.h"
#include "goap/parse.h"
#include "goap/q_learning.h"
#include "goap/templates.h"

namespace arena {
namespace {

namespace nodes = goap::nodes;

constexpr int kCheckpoints = 20;

goap::Expr Parsed(const std::string& text, const goap::Content& content) {
  return goap::ParseExpr(text, content.domain.schema()).value();
}

goap::TreeNode Make(const std::string& move) { return nodes::Subtree("make", {{"made", move}}); }

goap::TreeNode Endless(goap::TreeNode turn) {
  return nodes::Repeat(nodes::ForceSuccess(std::move(turn)));
}

goap::AgentType TypeWith(goap::BehaviorPtr root, const goap::Content& content,
                         std::vector<goap::FacultyPtr> faculties = {}) {
  return goap::AgentType::Create(content.domain,
                                 {.root = std::move(root), .faculties = std::move(faculties)})
      .value();
}

}  // namespace

goap::TreeNode FixedTree(const goap::Content& content) {
  return goap::GenerateTree({.difficulty = 1, .variety = 0}, content.library, content.domain)
      .value();
}

goap::AgentType TypeOf(const goap::TreeNode& tree, const goap::Content& content) {
  return TypeWith(goap::Compile(tree, content.domain, {}, content.library).value(), content);
}

goap::AgentType Learn(const goap::Content& content, uint64_t seed, int duels,
                      const Observer& observe) {
  const auto expr = [&](const std::string& text) { return Parsed(text, content); };
  goap::QLearner learner =
      goap::QLearner::Create(content.domain,
                             {.state = {{expr("foe_last")},
                                        {expr("stamina"), {1, 3}},
                                        {expr("foe_stamina"), {1, 3, 6}}},
                              .alternatives = {{"usual"},
                                               {"rest"},
                                               {"strike", expr("stamina >= 1")},
                                               {"heavy", expr("stamina >= 3")},
                                               {"block"}},
                              .pick_into = "pick",
                              .gain = expr("lead"),
                              .terminal = expr("over"),
                              .learning_rate = {.start = 0.1, .decay = 0.9999, .min = 0.01},
                              .discount = 0.7,
                              .exploration = {.start = 0.6, .decay = 0.9999, .min = 0.1}})
          .value();
  goap::Registry registry;
  registry.Add("pick", learner.behavior()).IgnoreError();
  std::vector<goap::TreeNode> branches = {nodes::Guard(expr("pick == usual"), FixedTree(content))};
  for (const std::string move : {"rest", "strike", "heavy", "block"}) {
    branches.push_back(nodes::Guard(expr("pick == " + move), Make(move)));
  }
  const goap::TreeNode tree = nodes::Parallel(
      {Endless(nodes::Sequence({nodes::WaitFor(goap::Ref{"look"}), nodes::Do("pick")})),
       Endless(nodes::ReactiveSelector(branches))});
  goap::AgentType type =
      TypeWith(goap::Compile(tree, content.domain, registry, content.library).value(), content,
               {learner.faculty()});

  goap::Random seeds(seed);
  for (int duel = 0;; ++duel) {
    learner.SetLearning(false);
    if (duel % (duels / kCheckpoints) == 0) observe(duel, type);
    if (duel == duels) return type;
    learner.SetLearning(true);
    Series(kStyles[duel % kStyles.size()], seeds.Next()).Duel(type);
  }
}

goap::TreeNode Evolve(const goap::Content& content, uint64_t seed, int generations,
                      const Observer& observe) {
  constexpr int kDuelsPerStyle = 5;
  goap::EvolutionOptions options = {.population = 12, .seed = seed, .tune = 1, .rewire = 2};
  for (const std::string move : {"rest", "strike", "heavy", "block"}) {
    options.parts.push_back(Make(move));
    for (const std::string seen : {"strike", "block", "rest"}) {
      options.parts.push_back(nodes::Guard(Parsed("foe_last == " + seen, content), Make(move)));
    }
  }
  goap::Evolution evolution =
      goap::Evolution::Create(FixedTree(content), content.domain, {}, content.library, options)
          .value();

  goap::Random seeds(seed, 1);
  int duels = 0;
  for (int generation = 0;; ++generation) {
    if (generation % (generations / kCheckpoints) == 0) {
      observe(duels, TypeWith(evolution.behavior(evolution.best()), content));
    }
    if (generation == generations) return evolution.tree(evolution.best());
    // All members meet the same players, and every generation new ones.
    const uint64_t players = seeds.Next();
    std::vector<double> fitness(evolution.size());
    for (size_t member = 0; member < fitness.size(); ++member) {
      const goap::AgentType type = TypeWith(evolution.behavior(member), content);
      for (const Style style : kStyles) {
        Series series(style, players);
        for (int i = 0; i < kDuelsPerStyle; ++i, ++duels) {
          const int lead = series.Duel(type);
          fitness[member] += lead + (lead > 0 ? 100 : 0);
        }
      }
    }
    evolution.Select(fitness).IgnoreError();
  }
}

goap::TreeNode AdaptingTree(const goap::Content& content) {
  return goap::GenerateCounters({.usual = FixedTree(content), .min_fit = 0.85, .margin = 0.02},
                                content.library, content.domain)
      .value();
}

}  // namespace arena
