#ifndef GOAP_TESTS_AGENTS_CROWD_FIXTURE_H_
#define GOAP_TESTS_AGENTS_CROWD_FIXTURE_H_

#include <gtest/gtest.h>

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "goap/crowd.h"
#include "tests/agents/fixture.h"

namespace goap {

// Chops three logs, sells them, and grows tired meanwhile.
inline constexpr std::string_view kLumber = R"(
format: 1
facts: {logs: {start: 0, max: 3}, gold: 0, tired: {start: 0, max: 100}, alarm: false}
actions:
  chop: {duration: 1, effects: [logs += 1]}
  sell: {duration: 0.5, needs: [logs >= 3], effects: [logs = 0, gold += 5]}
  nap: {duration: 2, effects: [tired = 0]}
  hide: {duration: 3, effects: [not alarm]}
goals:
  survive: {priority: 9, wants: [not alarm]}
  rest: {priority: 5, when: [tired >= 4], wants: [tired == 0]}
  earn: {priority: 1, wants: [gold >= old(gold) + 5]}
timers:
  tire: {every: 1.7, effects: [tired += 1]}
)";

// A crowd of one type in a world. The agent at place i has the entity i + 1, at x = i.
struct Town {
  explicit Town(std::string_view yaml, int count, AgentTypeOptions type_options = {},
                CrowdOptions options = {})
      : Town(TypeOf(Parse(yaml), std::move(type_options)), count, std::move(options)) {}
  Town(const AgentType& agent_type, int count, CrowdOptions options)
      : domain(agent_type.domain()),
        crowd(OrDie(Crowd::Create(Linked(std::move(options))))),
        type(OrDie(crowd.AddType("worker", agent_type))) {
    for (uint64_t i = 0; std::cmp_less(i, count); ++i) {
      world.positions[Entity{i + 1}] = {static_cast<float>(i), 0, 0};
      ids.push_back(crowd.Add(type, {.entity = Entity{i + 1}, .seed = i}));
    }
  }

  CrowdOptions Linked(CrowdOptions options) {
    options.runtime.world = &world;
    options.runtime.outbox = &events;
    return options;
  }

  FactId fact(std::string_view name) const { return domain.FindFact(name).value(); }
  int64_t Get(size_t place, std::string_view name) const {
    return WholeOf(*crowd.Find(ids[place]), name);
  }
  std::string Doing(size_t place) const {
    const Agent& agent = *crowd.Find(ids[place]);
    return agent.action() == ActionId::kNone ? "" : agent.domain().name(agent.action());
  }
  int64_t Count(EventKind kind) const { return std::ranges::count(events, kind, &Event::kind); }

  // Returns the turns taken.
  int64_t Frames(int count, Time each = 100ms) {
    int64_t turns = 0;
    for (int i = 0; i < count; ++i) turns += crowd.Advance(each).turns;
    return turns;
  }
  // Updates without time until nobody is waiting.
  void Drain() {
    for (int frames = 0; crowd.Advance(0s).status == AdvanceStatus::kUnfinished; ++frames) {
      ASSERT_LT(frames, 100'000);
    }
  }
  // One agent's events, as they would be outside a crowd.
  std::vector<Event> EventsOf(size_t place) const {
    std::vector<Event> own;
    for (const Event& event : events) {
      if (event.agent == ids[place]) own.emplace_back(event).agent = AgentId::kNone;
    }
    return own;
  }

  Domain domain;
  PlainWorld world;
  std::vector<Event> events;
  Crowd crowd;
  TypeId type;
  std::vector<AgentId> ids;
};

// Works in every frame and never ends, and adds the time that it is given to its entity's entry.
inline BehaviorPtr Toil(std::vector<Time>& worked) {
  return MakeBehavior([&worked](Context& context) {
    worked[Index(context.entity()) - 1] += context.elapsed();
    return Progress::Running();
  });
}

inline constexpr std::string_view kOneJob = R"(
format: 1
facts: {done: false}
actions:
  work: {duration: 1000, effects: [done]}
goals:
  finish: {wants: [done]}
)";

}  // namespace goap

#endif  // GOAP_TESTS_AGENTS_CROWD_FIXTURE_H_
