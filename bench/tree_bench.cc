// Ticks one tree of 50 nodes for many agents.

#include <chrono>
#include <cstdint>
#include <memory>
#include <tuple>
#include <vector>

#include "benchmark/benchmark.h"
#include "goap/agent.h"
#include "goap/library.h"
#include "tests/support/allocation_counter.h"

namespace goap {
namespace {

constexpr int kAlarms = 6;
constexpr int kFramesOfWork = 8;
constexpr int kFramesBetweenChanges = 32;
constexpr int kWarmUpFrames = 64;

// Each agent's situation changes now and then, and is calm half of the time.
bool AlarmChanges(size_t agent, int64_t frame) {
  return (agent + frame) % kFramesBetweenChanges == 0;
}
int64_t AlarmAt(size_t agent, int64_t frame) {
  const int64_t alarm = Random(agent, frame).Between(-kAlarms + 1, kAlarms);
  return alarm > 0 ? alarm : 0;
}

// A leaf of the game's, which wants every frame.
class Work final : public BehaviorWith<int> {
 public:
  explicit Work(int64_t& updates) : updates_(updates) {}

 private:
  Progress OnUpdate(Context& /*context*/, int& frames) const override {
    ++updates_;
    return ++frames > kFramesOfWork ? Progress::Success() : Progress::Running();
  }
  void OnPersist(Archive& archive, int& frames) const override { archive.Field("frames", frames); }

  int64_t& updates_;
};

// Six branches that can abort those below them, and a routine for when all is calm.
TreeNode GuardTree(Variable<int64_t> alarm, Variable<bool> stunned) {
  std::vector<TreeNode> branches;
  const TreeNode work = nodes::Do("work");
  for (int i = 1; i <= kAlarms; ++i) {
    branches.push_back(nodes::ReactiveSequence({nodes::Condition(alarm == i),
                                                nodes::Invert(nodes::Condition(stunned)),
                                                nodes::Sequence({work, work})}));
  }
  branches.push_back(nodes::Sequence({work, work, work, work, work}));
  return nodes::Repeat(nodes::ReactiveSelector(branches));
}

size_t CountNodes(const TreeNode& node) {
  size_t count = 1;
  for (const TreeNode& child : node.children) count += CountNodes(child);
  return count;
}

// An item is one agent's whole frame.
void TickTree(benchmark::State& state) {
  DomainBuilder builder;
  const auto alarm = AddVariable<int64_t>(builder, "alarm");
  const auto stunned = AddVariable<bool>(builder, "stunned");
  const Domain domain = *builder.Build();
  int64_t updates = 0;
  Registry registry;
  registry.Add("work", std::make_shared<Work>(updates)).IgnoreError();
  const TreeNode tree = GuardTree(alarm, stunned);
  const BehaviorPtr root = *Compile(tree, domain, registry);
  const AgentType type = *AgentType::Create(domain, {.root = root});

  Runtime runtime;
  std::vector<Agent> agents;
  agents.reserve(state.range(0));
  for (int64_t i = 0; i < state.range(0); ++i) agents.emplace_back(type, runtime);
  int64_t frame = 0;
  const auto play = [&] {
    for (size_t i = 0; i < agents.size(); ++i) {
      if (AlarmChanges(i, frame)) std::ignore = agents[i].Set(alarm, AlarmAt(i, frame));
      agents[i].Advance(std::chrono::milliseconds(16));
    }
    ++frame;
  };
  while (frame < kWarmUpFrames) play();

  updates = 0;
  int64_t allocations = 0;
  for (auto _ : state) {
    const int64_t before = AllocationsSoFar();
    play();
    allocations += AllocationsSoFar() - before;
  }
  const int64_t ticks = state.iterations() * state.range(0);
  const auto count = static_cast<double>(CountNodes(tree));
  state.SetItemsProcessed(ticks);
  state.counters["nodes"] = count;
  state.counters["bytes_per_node"] = static_cast<double>(root->run_size()) / count;
  state.counters["allocations"] = static_cast<double>(allocations);
  state.counters["leaves_per_tick"] = static_cast<double>(updates) / static_cast<double>(ticks);
}
BENCHMARK(TickTree)->Arg(10'000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace goap
