// Paused searches share a bounded amount of memory, and every one of them ends.

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "bench/soak/heap.h"
#include "tests/agents/crowd_fixture.h"
#include "tests/agents/puzzles.h"

namespace goap {
namespace {

constexpr int kSearchers = 6;

// Its search goes on until it has filled its memory.
AgentType Glutton() {
  return TypeWithoutTables(
      kFermat,
      {.mode = Mode::kOptimal, .budget = {.expansions = 1'000'000'000, .bytes = size_t{8} << 20}});
}

struct Memory {
  size_t peak = 0;
  size_t end = 0;
};

// Plays frames until one returns true.
template <typename Frame>
Memory MemoryOf(Frame frame) {
  const size_t start = soak::LiveHeapBytes();
  Memory memory;
  for (bool done = false; !done;) {
    done = frame();
    memory.end = std::max(soak::LiveHeapBytes(), start) - start;
    memory.peak = std::max(memory.peak, memory.end);
  }
  return memory;
}

Memory MemoryOfAgents(const AgentType& type, int count) {
  std::vector<Event> events;
  Runtime runtime({.outbox = &events});
  std::vector<Agent> agents;
  agents.reserve(count);
  for (int i = 0; i < count; ++i) agents.emplace_back(type, runtime);
  const Memory memory = MemoryOf([&] {
    const auto done = [](Agent& agent) { return agent.Advance(0s) == AdvanceStatus::kDone; };
    return std::ranges::count_if(agents, done) == count;
  });
  EXPECT_EQ(std::ranges::count(events, Reason::kLimitReached, &Event::reason), count);
  return memory;
}

TEST(SearchPool, ManyLargeSearchesTakeLittleMoreThanOneAndGiveItBack) {
  const AgentType type = Glutton();
  const size_t one = MemoryOfAgents(type, 1).peak;
  ASSERT_GT(one, size_t{4} << 20);

  Town town(type, kSearchers, {});
  const Memory in_crowd = MemoryOf([&] { return town.crowd.Advance(0s).waiting == 0; });
  EXPECT_EQ(town.Count(EventKind::kNoPlan), kSearchers);
  for (const Memory& memory : {in_crowd, MemoryOfAgents(type, kSearchers)}) {
    EXPECT_LT(memory.peak, kSearchers * one / 2);
    EXPECT_LT(memory.end, one / 4);
  }
}

TEST(SearchPool, SearchWithoutABudgetGivesItsMemoryBack) {
  Runtime runtime;
  Agent agent(Glutton(), runtime);
  const auto frame = [&] { return agent.Advance(0s, kNoBudget) == AdvanceStatus::kDone; };
  EXPECT_LT(MemoryOf(frame).end, size_t{1} << 20);
}

TEST(SearchPool, AgentsThatAreNoLongerAdvancedHoldNobodyUp) {
  const AgentType type = TypeWithoutTables(kPuzzle);
  Runtime runtime;
  Agent expected(type, runtime);
  expected.Advance(0s, kNoBudget);
  std::vector<Agent> agents;
  agents.reserve(70);
  for (int i = 0; i < 70; ++i) {
    ASSERT_EQ(agents.emplace_back(type, runtime).Advance(0s, 1), AdvanceStatus::kUnfinished);
  }
  for (auto agent = agents.rbegin(); agent != agents.rend(); ++agent) {
    Drain(*agent, 1);
    EXPECT_EQ(agent->Save(), expected.Save());
  }
}

TEST(SearchPool, PausedAgentsHoldNobodyUpInACrowd) {
  Town town(TypeWithoutTables(kPuzzle), 2, {.budget = {.expansions = 2}, .paused_searches = 1});
  town.Frames(1);
  ASSERT_TRUE(town.crowd.Find(town.ids[0])->deciding());
  town.crowd.Edit(town.ids[0])->Pause();
  town.Drain();
  EXPECT_NE(town.Doing(1), "");
}

}  // namespace
}  // namespace goap
