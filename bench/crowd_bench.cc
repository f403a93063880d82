// Holds the crowd scheduler to its targets, at 1,000, 10,000 and 100,000 agents. Each figure is a
// ratio of times taken by turns within one run.

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "bench/workload.h"
#include "benchmark/benchmark.h"
#include "goap/crowd.h"
#include "goap/save_file.h"
#include "tests/support/allocation_counter.h"

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace goap::bench {
namespace {

constexpr Time kCrowdFrame = std::chrono::milliseconds(16);
constexpr int64_t kTurnsInARun = 100'000;

double Percentile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values[static_cast<size_t>(share * static_cast<double>(values.size() - 1))];
}

// The calling thread's own time, where there is such a clock, so that other programs count less.
template <typename Function>
double ThreadSecondsFor(Function function) {
#if defined(CLOCK_THREAD_CPUTIME_ID)
  timespec start = {};
  timespec end = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
  function();
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
  return static_cast<double>(end.tv_sec - start.tv_sec) +
         static_cast<double>(end.tv_nsec - start.tv_nsec) * 1e-9;
#else
  return SecondsFor(function);
#endif
}

enum class Clock : uint8_t { kThread, kWall };

// The median time of a call of each function. They take turns, in runs that warm the cache first.
template <typename... Frames>
std::array<double, sizeof...(Frames)> MedianSeconds(Clock clock, int64_t agents, Frames... frame) {
  constexpr int kRuns = 21;
  const int64_t calls = kTurnsInARun / agents;
  std::array<std::vector<double>, sizeof...(Frames)> times;
  for (int i = 0; i < kRuns; ++i) {
    size_t which = 0;
    const auto time = [&](auto function) {
      const auto run = [&] {
        for (int64_t call = 0; call < calls; ++call) function();
      };
      function();
      const double seconds = clock == Clock::kThread ? ThreadSecondsFor(run) : SecondsFor(run);
      times[which++].push_back(seconds / static_cast<double>(calls));
    };
    (time(frame), ...);
  }
  std::array<double, sizeof...(Frames)> medians = {};
  std::ranges::transform(times, medians.begin(), [](auto& own) { return Percentile(own, 0.5); });
  return medians;
}

class Meadow final : public World {
 public:
  explicit Meadow(int64_t entities) : positions_(entities + 1, glm::vec3(0)) {}

  std::optional<glm::vec3> Position(Entity entity) const override {
    return positions_[Index(entity)];
  }
  void SetPosition(Entity entity, glm::vec3 position) override {
    positions_[Index(entity)] = position;
  }

 private:
  std::vector<glm::vec3> positions_;
};

// The least that a step can do: it counts the time.
class Tally final : public BehaviorWith<Time> {
  Progress OnUpdate(Context& context, Time& worked) const override {
    worked += context.elapsed();
    return worked < kEndOfTime ? Progress::Running() : Progress::Success();
  }
  void OnPersist(Archive& archive, Time& worked) const override { archive.Field("worked", worked); }
};

enum StepKind : uint8_t { kTally, kWalk };

BehaviorPtr StepOf(int64_t kind) {
  if (kind == kTally) return std::make_shared<Tally>();
  return MakeBehavior([](Context& context) {
    const bool moving = context.MoveToward(glm::vec3(1e6F, 0, 1e6F), 1) == MoveStatus::kMoving;
    return moving ? Progress::Running() : Progress::Success();
  });
}

// Guards on their way to their first goal. Every action has that behavior.
AgentType GuardType(const BehaviorPtr& behavior, bool count_steps = false) {
  static const auto* const prepared = new PreparedDomain(LoadDomain("game/guard"));
  AgentTypeOptions options = {.count_steps = count_steps};
  for (uint32_t i = 0; i < prepared->domain().action_count(); ++i) {
    options.actions.push_back({prepared->domain().name(ActionId{i}), {.behavior = behavior}});
  }
  return *AgentType::Create(*prepared, std::move(options));
}

struct Garrison {
  Garrison(const AgentType& type, int64_t agents, CrowdOptions options = {})
      : world(agents), crowd(*Crowd::Create(InWorld(std::move(options)))) {
    const TypeId guard = *crowd.AddType("guard", type);
    for (int64_t i = 1; i <= agents; ++i) crowd.Add(guard, {.entity = static_cast<Entity>(i)});
    while (crowd.Advance(Time()).status == AdvanceStatus::kUnfinished) continue;
    Play();
  }
  CrowdOptions InWorld(CrowdOptions options) {
    options.runtime.world = &world;
    return options;
  }
  void Play() { crowd.Advance(kCrowdFrame); }

  Meadow world;
  Crowd crowd;
};

// All that a bare loop needs to call a behavior: one context, moved from entity to entity.
class BareContext final : public Context {
 public:
  BareContext(World& world, const Domain& domain)
      : Context(kCrowdFrame, {}, {}),
        world_(world),
        facts_(domain.start()),
        board_(domain.schema()) {}

  Entity body = Entity::kNone;

 private:
  Time time() const override { return kCrowdFrame; }
  bool offline() const override { return false; }
  const State& facts() const override { return facts_; }
  bool Set(FactId /*fact*/, const Value& /*value*/) override { return false; }
  const Blackboard& blackboard() const override { return board_; }
  bool Set(InputId /*variable*/, const Datum& /*value*/) override { return false; }
  bool Send(InputId /*channel*/, const Datum& /*payload*/) override { return false; }
  InputId arriving() const override { return InputId::kNone; }
  bool Command(InputId /*channel*/, const Datum& /*payload*/) override { return false; }
  const std::byte* ReadBytes(const Faculty& /*faculty*/) const override { return nullptr; }
  std::byte* EditBytes(const Faculty& /*faculty*/) override { return nullptr; }
  Random& random() override { return random_; }
  Entity entity() const override { return body; }
  AgentId agent() const override { return AgentId::kNone; }
  int level() const override { return 0; }
  Time CooldownEnd(uint64_t /*key*/) const override { return {}; }
  void StartCooldown(uint64_t /*key*/, Time /*end*/) override {}
  Host host() const override { return {.world = &world_}; }
  const uint32_t& change_count() const override { return change_count_; }
  const Behavior& Pursuer(GoalId /*goal*/) const override { return *pursuer_; }
  void Submit(const internal::SharedWrite& /*write*/, bool /*wait*/) override {}

  World& world_;
  State facts_;
  Blackboard board_;
  Random random_;
  uint32_t change_count_ = 0;
  BehaviorPtr pursuer_ = MakeBehavior({});
};

void Sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgName("agents")->Arg(1'000)->Arg(10'000)->Arg(100'000)->Iterations(1);
  benchmark->Unit(benchmark::kMillisecond);
}

void SizesAndSteps(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"agents", "walks"})
      ->ArgsProduct({{1'000, 10'000, 100'000}, {kTally, kWalk}});
  benchmark->Iterations(1)->Unit(benchmark::kMillisecond);
}

// Targets: `vs_bare` at most 5, `vs_tenth` at most 13, and no allocations.
void CrowdMidStep(benchmark::State& state) {
  const int64_t agents = state.range(0);
  const BehaviorPtr step = StepOf(state.range(1));
  const AgentType type = GuardType(step);
  Garrison garrison(type, agents);
  Garrison tenth(type, agents / 10);
  Meadow world(agents);
  BareContext context(world, type.domain());
  std::vector<uint64_t> runs(agents);
  const auto bare = [&] {
    const Behavior* behavior = step.get();
    benchmark::DoNotOptimize(behavior);
    for (size_t i = 0; i < runs.size(); ++i) {
      context.body = static_cast<Entity>(i + 1);
      const RunState run(reinterpret_cast<std::byte*>(&runs[i]));
      if (!behavior->Update(context, run).running()) state.SkipWithError("the step ended");
    }
  };
  for (auto _ : state) {
    const auto [whole, loop, small] = MedianSeconds(
        Clock::kThread, agents, [&] { garrison.Play(); }, bare, [&] { tenth.Play(); });
    state.counters["ns_per_agent"] = whole * 1e9 / static_cast<double>(agents);
    state.counters["vs_bare"] = whole / loop;
    state.counters["vs_tenth"] = whole / small;
  }
  const int64_t before = AllocationsSoFar();
  garrison.Play();
  const int64_t allocations = AllocationsSoFar() - before;
  state.counters["allocations"] = static_cast<double>(allocations);
}
BENCHMARK(CrowdMidStep)->Apply(SizesAndSteps);

// Target: `speedup` at least 1.7.
void CrowdTwoThreads(benchmark::State& state) {
  const int64_t agents = state.range(0);
  const AgentType type = GuardType(StepOf(kWalk));
  ThreadPool pool(2);
  Garrison one(type, agents);
  Garrison two(type, agents, {.threads = &pool, .parallel_moves = true});
  for (auto _ : state) {
    const auto [single, both] =
        MedianSeconds(Clock::kWall, agents, [&] { one.Play(); }, [&] { two.Play(); });
    state.counters["speedup"] = single / both;
  }
}
BENCHMARK(CrowdTwoThreads)->Apply(Sizes);

struct Storm {
  std::vector<double> seconds;
  // Until every agent had a plan again.
  int frames = 0;
};

// A third of the way in, every agent loses its plan.
Storm PlayStorm(Garrison& garrison, int frames) {
  const std::vector<AgentId> ids = garrison.crowd.agents();
  Storm storm;
  auto planless = ids.end();
  for (int frame = 0; frame < frames; ++frame) {
    if (frame == frames / 3) {
      for (const AgentId id : ids) std::ignore = garrison.crowd.Edit(id)->Stop();
      planless = ids.begin();
    }
    storm.seconds.push_back(ThreadSecondsFor([&] { garrison.Play(); }));
    if (planless != ids.end()) ++storm.frames;
    planless = std::find_if(planless, ids.end(), [&](AgentId id) {
      return garrison.crowd.Find(id)->action() == ActionId::kNone;
    });
  }
  return storm;
}

// The budget lets half of the agents walk in a frame, and gives searches no more time than that.
// Target: `p99_vs_median` at most 2. `unbudgeted` is the worst frame to the median without one.
void CrowdReplanStorm(benchmark::State& state) {
  const int64_t agents = state.range(0);
  const AgentType type = GuardType(StepOf(kWalk));
  for (auto _ : state) {
    Garrison free(type, agents);
    const std::vector<double> spiky = PlayStorm(free, 30).seconds;
    state.counters["unbudgeted"] = Percentile(spiky, 1) / Percentile(spiky, 0.5);
    Garrison garrison(type, agents, {.budget = {.agents = agents / 2, .expansions = agents / 8}});
    const Storm storm = PlayStorm(garrison, 600);
    const double median = Percentile(storm.seconds, 0.5);
    state.counters["median_us"] = median * 1e6;
    state.counters["p99_vs_median"] = Percentile(storm.seconds, 0.99) / median;
    state.counters["storm_frames"] = storm.frames;
  }
}
BENCHMARK(CrowdReplanStorm)->Apply(Sizes);

// What a frame costs while every agent waits for its step's behavior to wake.
void CrowdWaiting(benchmark::State& state) {
  const BehaviorPtr wait =
      MakeBehavior([](Context&) { return Progress::RunningUntil(kEndOfTime); });
  Garrison garrison(GuardType(wait), state.range(0));
  for (auto _ : state) {
    state.counters["frame_ns"] =
        MedianSeconds(Clock::kThread, 1'000, [&] { garrison.Play(); })[0] * 1e9;
  }
}
BENCHMARK(CrowdWaiting)->Apply(Sizes);

#if defined(__GLIBC__)
// All that the heap has grown by, with the allocator's own overhead and the crowd's scratch memory.
// Target: `bytes` at most 512.
void CrowdMemory(benchmark::State& state) {
  const auto bytes_each = [&](bool count_steps) {
    const auto in_use = [] {
      return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd);
    };
    const AgentType type = GuardType(StepOf(kTally), count_steps);
    const double before = in_use();
    const Garrison garrison(type, state.range(0));
    return (in_use() - before) / static_cast<double>(state.range(0)) - sizeof(glm::vec3);
  };
  for (auto _ : state) {
    state.counters["bytes"] = bytes_each(false);
    state.counters["bytes_counting_steps"] = bytes_each(true);
  }
}
BENCHMARK(CrowdMemory)->Apply(Sizes);
#endif

// Through JSON and back.
void CrowdSaveAndRestore(benchmark::State& state) {
  Garrison garrison(GuardType(StepOf(kTally)), state.range(0));
  for (auto _ : state) {
    const absl::StatusOr<std::string> json = SaveToJson(garrison.crowd.Save());
    const absl::StatusOr<Record> save = json.ok() ? ParseSave(*json) : json.status();
    if (!save.ok() || !garrison.crowd.Restore(*save).ok()) return state.SkipWithError("it failed");
    state.counters["json_bytes"] = static_cast<double>(json->size());
  }
}
BENCHMARK(CrowdSaveAndRestore)->Apply(Sizes);

}  // namespace
}  // namespace goap::bench
