#include "goap/batch.h"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <random>
#include <thread>
#include <vector>

#include "goap/domain_builder.h"
#include "tests/support/allocation_counter.h"
#include "tests/support/platform.h"

namespace goap {
namespace {

// A host's job system that runs the jobs last to first on the calling thread.
class Backward : public ParallelFor {
 public:
  explicit Backward(size_t concurrency) : concurrency_(concurrency) {}
  size_t concurrency() const override { return concurrency_; }
  void Run(size_t count, absl::FunctionRef<void(size_t)> job) override {
    while (count > 0) job(--count);
  }

 private:
  size_t concurrency_;
};

class Batches : public testing::Test {
 protected:
  Batches() {
    std::mt19937 random(3);
    starts.assign(300, prepared.domain().start());
    for (State& start : starts) {
      start.Set(wood, static_cast<int64_t>(random() % 12));
      start.Set(axe, random() % 4 == 0);
      BatchItem item = {.start = &start, .goal = GoalId{0}};
      if (random() % 3 == 0) item.goal = &made_at_run_time;
      if (random() % 3 == 0) item.request.disabled = disabled;
      if (random() % 3 == 0) item.request.cost_callbacks = callbacks;
      if (random() % 3 == 0) item.request.mode = Mode::kFast;
      items.push_back(item);
    }
    Planner planner(prepared);
    for (const BatchItem& item : items) {
      const bool is_own = std::holds_alternative<GoalId>(item.goal);
      planner.Find(*item.start, is_own ? prepared.goal(GoalId{0}) : made_at_run_time,
                   expected.emplace_back(), item.request);
    }
  }

  Domain Build() {
    builder.AddAction("gather", {.cost = 3, .effects = {wood.Add(1)}});
    builder.AddAction("chop", {.needs = {axe}, .effects = {wood.Add(3)}});
    builder.AddAction("sell", {.effects = {wood.Subtract(2), gold.Add(5)}});
    builder.AddAction("buy_axe", {.effects = {gold.Subtract(15), axe.Set()}});
    builder.AddGoal("save", {.wants = {gold >= 30}});
    return *builder.Build();
  }

  DomainBuilder builder;
  Whole wood = builder.AddWhole("wood", {.max = 20});
  Whole gold = builder.AddWhole("gold", {.max = 60});
  Flag axe = builder.AddFlag("axe");
  PreparedDomain prepared{Build()};
  PreparedGoal made_at_run_time = *PreparedGoal::Create(prepared.domain(), {axe, wood >= 15});
  std::vector<ActionId> disabled = {ActionId{0}};
  std::vector<CostCallback> callbacks = {
      {ActionId{1}, {wood.id()}, [this](const State& s) { return s.Get(wood) > 9 ? 2.0 : 0.0; }}};
  std::vector<State> starts;
  std::vector<BatchItem> items;
  std::vector<Plan> expected;
  std::vector<Plan> plans;
};

TEST_F(Batches, GiveASinglePlannersPlansAtAnyThreadCount) {
  for (const size_t threads : {1, 2, 3, 8}) {
    ThreadPool pool(threads);
    BatchPlanner batch(prepared, &pool);
    for (int round = 0; round < 2; ++round) {
      plans.clear();
      batch.Find(items, plans);
      EXPECT_TRUE(plans == expected) << threads;
    }
  }
}

TEST_F(Batches, RunOnTheHostsJobSystemWhateverConcurrencyItReports) {
  for (const size_t concurrency : {0, 5, 1'000'000}) {
    Backward host(concurrency);
    plans.clear();
    BatchPlanner(prepared, &host).Find(items, plans);
    EXPECT_TRUE(plans == expected) << concurrency;
  }
}

TEST_F(Batches, LeaveOnePlanForEachItem) {
  BatchPlanner batch(prepared);
  batch.Find(items, plans);
  batch.Find(std::vector<BatchItem>(1), plans);
  Plan from_start;
  Planner(prepared).Find(prepared.domain().start(), GoalId{0}, from_start);
  EXPECT_TRUE(plans == std::vector{from_start});
  batch.Find({}, plans);
  EXPECT_TRUE(plans.empty());
}

TEST_F(Batches, AllocateNothingOnceWarm) {
  Backward host(2);
  BatchPlanner batch(prepared, &host);
  batch.Find(items, plans);
  const int64_t allocations = AllocationsSoFar();
  batch.Find(items, plans);
  EXPECT_EQ(AllocationsSoFar(), allocations);
}

TEST(ThreadPool, RunsEachJobOnce) {
  ThreadPool pool(4);
  for (size_t count = 0; count < 200; ++count) {
    std::vector<int> calls(count);
    pool.Run(count, [&](size_t job) { ++calls[job]; });
    ASSERT_EQ(calls, std::vector<int>(count, 1));
  }
}

TEST(ThreadPool, RunsJobsSideBySide) {
  GOAP_NEEDS_THREADS();
  ThreadPool pool(3);
  ASSERT_EQ(pool.concurrency(), 3);
  std::latch all_started(3);
  std::vector<std::thread::id> ids(3);
  pool.Run(3, [&](size_t job) {
    all_started.arrive_and_wait();
    ids[job] = std::this_thread::get_id();
  });
  EXPECT_TRUE(ids[0] != ids[1] && ids[1] != ids[2] && ids[0] != ids[2]);
}

TEST(ThreadPool, TakesCallsFromJobsAndFromSeveralThreads) {
  GOAP_NEEDS_THREADS();
  ThreadPool pool(3);
  std::atomic<int> calls = 0;
  const auto nest = [&] {
    for (int round = 0; round < 50; ++round) {
      pool.Run(4, [&](size_t) { pool.Run(5, [&](size_t) { ++calls; }); });
    }
  };
  std::thread other(nest);
  nest();
  other.join();
  EXPECT_EQ(calls, 2 * 50 * 4 * 5);
}

}  // namespace
}  // namespace goap
