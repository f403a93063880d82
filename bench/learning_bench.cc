// The cost of a Q-learner's pick as its table grows, and of inference in a batch or one by one.
// The latter needs ONNX Runtime, which scripts/test installs.

#include <chrono>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "benchmark/benchmark.h"
#include "goap/agent.h"
#include "goap/q_learning.h"

#ifdef ONNX_RUNTIME
#include "goap/onnx.h"
#endif

namespace goap {
namespace {

// Each iteration puts the agent in a random one of all the states, where it learns from its last
// pick and makes the next.
void QLearningPick(benchmark::State& state) {
  const int64_t rows = state.range(0) / 100;
  DomainBuilder builder;
  const Whole x = builder.AddWhole("x", {.max = 99});
  const Whole y = builder.AddWhole("y", {.max = rows - 1});
  builder.AddChoice("way", {.one_of = {"north", "east", "south", "west"}});
  const Domain domain = *builder.Build();
  constexpr Time kTurn = std::chrono::seconds(1);
  const QLearner learner =
      *QLearner::Create(domain, {.state = {{x}, {y}},
                                 .alternatives = {{"north"}, {"east"}, {"south"}, {"west"}},
                                 .pick_into = "way",
                                 .gain = x,
                                 .every = kTurn});
  Runtime runtime;
  Agent agent(*AgentType::Create(domain, {.faculties = {learner.faculty()}}), runtime);
  Random random;
  for (auto _ : state) {
    std::ignore = agent.Set(x, random.Between(0, 99));
    std::ignore = agent.Set(y, random.Between(0, rows - 1));
    agent.Advance(kTurn);
  }
  if (learner.lessons() != state.iterations()) state.SkipWithError("a pick was missed");
  state.counters["states"] = static_cast<double>(learner.state_count());
}
BENCHMARK(QLearningPick)->Arg(1'000)->Arg(10'000)->Arg(100'000);

#ifdef ONNX_RUNTIME

// Scores 1,000 agents, that many to a call, with reading their features and setting their tactics.
void OnnxInference(benchmark::State& state) {
  constexpr size_t kAgents = 1000;
  DomainBuilder builder;
  ScorerOptions options = {.outputs = {{"attack"}, {"retreat"}, {"take_cover"}},
                           .best_into = "tactic"};
  std::vector<Real> facts;
  for (const char* name : {"health", "threat", "distance", "cover"}) {
    options.features.push_back({facts.emplace_back(builder.AddReal(name))});
  }
  builder.AddChoice("tactic", {.one_of = {"attack", "retreat", "take_cover"}});
  const Domain domain = *builder.Build();
  const auto model = OnnxRuntime::Load(ONNX_RUNTIME).value().LoadModel(ONNX_MODELS "/tactics.onnx");
  Scorer scorer = Scorer::Create(domain, model.value(), options).value();

  const AgentType type(domain);
  Runtime runtime;
  Random random;
  std::vector<Agent> agents;
  agents.reserve(kAgents);
  std::vector<Agent*> everyone(kAgents);
  for (Agent*& agent : everyone) {
    agent = &agents.emplace_back(type, runtime);
    for (const Real fact : facts) std::ignore = agent->Set(fact, random.Fraction());
  }
  const auto batch = static_cast<size_t>(state.range(0));
  for (auto _ : state) {
    for (size_t first = 0; first < kAgents; first += batch) {
      if (!scorer.Score(std::span(everyone).subspan(first, batch)).ok()) {
        state.SkipWithError("the model failed");
      }
    }
  }
  state.SetItemsProcessed(state.iterations() * int64_t{kAgents});
}
BENCHMARK(OnnxInference)->Arg(1)->Arg(10)->Arg(1000)->Unit(benchmark::kMicrosecond);

#endif

}  // namespace
}  // namespace goap
