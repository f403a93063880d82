// Plans among objects, and teams that share them out.

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bench/workload.h"
#include "benchmark/benchmark.h"
#include "glm/geometric.hpp"
#include "goap/crowd.h"
#include "goap/domain_file.h"
#include "goap/job_board.h"
#include "goap/objects.h"
#include "goap/planner.h"
#include "goap/random.h"
#include "goap/targets.h"

namespace goap::bench {
namespace {

constexpr Time kHaulFrame = std::chrono::milliseconds(16);
constexpr Tags kPileTag = 1;
// Each pile has this much ground.
constexpr double kGroundPerPile = 50;

const PreparedDomain& Haulers() {
  static const PreparedDomain kPrepared(ParseDomain(R"(
facts: {carrying: false, hauled: 0, quota: 0}
kinds: {pile: {amount: 1}, site: {stock: 0, wanted: 0}}
actions:
  take: {at: pile, needs: [not carrying, pile.amount >= 1], effects: [pile.amount -= 1, carrying], duration: 1}
  drop: {at: site, needs: [carrying], effects: [not carrying, hauled += 1, site.stock += 1], duration: 1}
goals:
  haul: {when: [quota == 8], wants: [hauled >= 8]}
  toil: {when: [quota == 1], wants: [hauled >= old(hauled) + 1]}
jobs:
  supply: {at: site, wants: [site.stock >= site.wanted]}
)")
                                            .value());
  return kPrepared;
}

// Piles and sites at random on a square.
struct HaulMap {
  HaulMap(int64_t piles, int64_t site_count, uint64_t seed)
      : random(seed), side(std::sqrt(kGroundPerPile * static_cast<double>(piles))) {
    for (int64_t i = 0; i < piles; ++i) list.objects.push_back(Add(KindId{0}));
    for (int64_t i = 0; i < site_count; ++i)
      sites.push_back(list.objects.emplace_back(Add(KindId{1})).entity);
  }

  glm::vec3 Anywhere() { return {side * random.Fraction(), 0, side * random.Fraction()}; }
  Object Add(KindId kind) {
    const glm::vec3 at = Anywhere();
    return {world.Add({at, objects.tags(kind)}), kind, {at.x, at.y, at.z}};
  }
  AgentType Type(AgentTypeOptions options) {
    const TargetOptions targets = {
        .rules = {{.action = "take", .range = 0}, {.action = "drop", .range = 0}},
        .objects = &objects};
    if (!AddTargets(options, domain, targets).ok()) std::abort();
    return AgentType::Create(Haulers(), std::move(options)).value();
  }
  void Post(int64_t wanted) {
    for (const Entity site : sites) {
      if (!objects.Set(site, *domain.FindFact("site.wanted"), wanted) ||
          !board.Post(JobId{0}, site))
        std::abort();
    }
  }
  void SetQuota(Agent& agent, int64_t quota) const {
    if (!agent.Set(*domain.FindFact("quota"), quota)) std::abort();
  }

  const Domain& domain = Haulers().domain();
  Random random;
  double side;
  BasicWorld world{{.axes = Axes::kXZ, .tags = {"pile", "site"}}};
  Objects objects = Objects::Create(domain, world).value();
  JobBoard board{domain};
  ObjectList list;
  std::vector<Entity> sites;
};

// The cost of the best plan that half a second of search finds.
double BestKnownCost(HaulMap& map, glm::vec3 start) {
  map.list.position = {start.x, start.y, start.z};
  Plan plan;
  Planner(Haulers()).Find(map.domain.start(), GoalId{0}, plan,
                          {.budget = {.expansions = 2'000'000}, .surroundings = &map.list});
  return plan.cost;
}

// An agent's whole decision for 8 loads, with a site for every 200 piles.
void PlanEightLoads(benchmark::State& state, Mode mode) {
  constexpr int kMaps = 10;
  constexpr int kStarts = 4;
  const int64_t piles = state.range(0);
  double seconds = 0;
  double query_seconds = 0;
  double excess = 0;
  for ([[maybe_unused]] const auto pass : state) {
    for (int i = 0; i < kMaps; ++i) {
      HaulMap map(piles, piles / 200, i + 1);
      std::vector<Event> events;
      Runtime runtime({.world = &map.world, .outbox = &events});
      const AgentType type = map.Type({.mode = mode});
      for (int start = 0; start < kStarts; ++start) {
        const glm::vec3 at = map.Anywhere();
        std::array<double, 3> times = {};
        std::array<double, 3> query_times = {};
        for (size_t run = 0; run < times.size(); ++run) {
          Agent agent(type, runtime, {.entity = map.world.Add({at})});
          map.SetQuota(agent, 8);
          times[run] = SecondsFor([&] { agent.Advance({}, kNoBudget); });
          std::array<Neighbor, 32> room;
          query_times[run] = SecondsFor(
              [&] { map.world.space().Nearest({map.Anywhere(), kAnyDistance, kPileTag}, room); });
        }
        seconds += std::ranges::min(times);
        query_seconds += std::ranges::min(query_times);
        const auto planned = std::ranges::find(events, EventKind::kPlanMade, &Event::kind);
        if (planned == events.end()) std::abort();
        if (piles == 200) excess += planned->value / BestKnownCost(map, at) - 1;
        events.clear();
      }
    }
  }
  state.counters["plan_s"] = seconds / (kMaps * kStarts);
  state.counters["in_queries"] = seconds / query_seconds;
  if (piles == 200) state.counters["above_best_percent"] = 100 * excess / (kMaps * kStarts);
}
void AtEachPileCount(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgName("piles")->Arg(200)->Arg(2000)->Arg(20'000)->Iterations(1);
}
BENCHMARK_CAPTURE(PlanEightLoads, best, Mode::kBest)
    ->Name("Objects/eight_loads/best")
    ->Apply(AtEachPileCount);
BENCHMARK_CAPTURE(PlanEightLoads, fast, Mode::kFast)
    ->Name("Objects/eight_loads/fast")
    ->Apply(AtEachPileCount);

// The least that the workers can walk to bring so many of the piles to the site. A pile is some
// worker's first, or else is fetched from the site, and the best choice for each is exact.
double ShortestTeamWalk(const HaulMap& map, const std::vector<glm::vec3>& workers, size_t loads,
                        size_t fewest_at_work) {
  constexpr double kNoWay = std::numeric_limits<double>::infinity();
  const glm::vec3 site = *map.world.Position(map.sites[0]);
  const size_t sets = size_t{1} << workers.size();
  // By the number of piles taken, and the set of workers that have had their first.
  std::vector<double> least((loads + 1) * sets, kNoWay);
  least[0] = 0;
  for (const Object& pile : map.list.objects) {
    if (pile.kind != KindId{0}) continue;
    const glm::vec3 at = *map.world.Position(pile.entity);
    const double back = glm::distance(at, site);
    for (size_t entry = loads * sets; entry-- > 0;) {
      const auto relax = [&](size_t next, double there) {
        least[next + sets] = std::min(least[next + sets], least[entry] + there + back);
      };
      relax(entry, back);
      for (size_t i = 0; i < workers.size(); ++i) {
        if ((entry >> i & 1) == 0) relax(entry | size_t{1} << i, glm::distance(workers[i], at));
      }
    }
  }
  double shortest = kNoWay;
  for (size_t set = 1; set < sets; ++set) {
    if (std::cmp_greater_equal(std::popcount(set), fewest_at_work))
      shortest = std::min(shortest, least[loads * sets + set]);
  }
  return shortest;
}

// Ten workers bring some or all of twenty piles to one site, on each of 100 maps.
void ShareTwentyPiles(benchmark::State& state) {
  constexpr int kMaps = 100;
  const auto loads = static_cast<size_t>(state.range(0));
  double walked = 0;
  double shortest = 0;
  double shortest_at_once = 0;
  double worst = 0;
  int64_t fetches = 0;
  for ([[maybe_unused]] const auto pass : state) {
    for (int i = 0; i < kMaps; ++i) {
      HaulMap map(20, 1, i + 1);
      Crowd crowd = Crowd::Create({.runtime = {.world = &map.world}}).value();
      const TypeId type =
          crowd.AddType("worker", map.Type({.speed = 2, .jobs = &map.board})).value();
      std::vector<glm::vec3> places(10);
      for (glm::vec3& place : places)
        crowd.Add(type, {.entity = map.world.Add({place = map.Anywhere()})});
      const double best = ShortestTeamWalk(map, places, loads, 1);
      shortest_at_once += ShortestTeamWalk(map, places, loads, std::min(loads, places.size()));
      double length = 0;
      map.Post(state.range(0));
      while (map.board.size() > 0) {
        if (crowd.Advance(kHaulFrame); crowd.time() > std::chrono::hours(1)) std::abort();
        for (size_t j = 0; const AgentId agent : crowd.agents()) {
          const glm::vec3 now = *map.world.Position(crowd.Find(agent)->entity());
          length += glm::distance(std::exchange(places[j++], now), now);
        }
      }
      for (const AgentId agent : crowd.agents())
        fetches += crowd.Find(agent)->completed(ActionId{0});
      walked += length;
      shortest += best;
      worst = std::max(worst, length / best);
    }
  }
  state.counters["above_best_percent"] = 100 * (walked / shortest - 1);
  state.counters["above_best_with_all_at_work_percent"] = 100 * (walked / shortest_at_once - 1);
  state.counters["worst_map_percent"] = 100 * (worst - 1);
  state.counters["fetches"] = static_cast<double>(fetches) / kMaps;
}
BENCHMARK(ShareTwentyPiles)
    ->Name("Objects/ten_workers")
    ->ArgName("loads")
    ->Arg(8)
    ->Arg(20)
    ->Iterations(1);

// A minute of 1,000 workers among 10,000 piles and 100 sites, with a budget of 4,000 a frame. They
// take shares from a board, or else haul for a goal of their own.
void RunThousandWorkers(benchmark::State& state) {
  constexpr size_t kFrames = 3750;
  const bool has_board = state.range(0) != 0;
  // A crowd is deterministic, so each frame's least time leaves out only the system's pauses.
  std::vector<double> frames(kFrames, 1e9);
  for ([[maybe_unused]] const auto pass : state) {
    HaulMap map(10'000, 100, 1);
    Crowd crowd =
        Crowd::Create({.runtime = {.world = &map.world}, .budget = {.expansions = 4000}}).value();
    const TypeId type =
        crowd.AddType("worker", map.Type({.speed = 4, .jobs = has_board ? &map.board : nullptr}))
            .value();
    for (int i = 0; i < 1000; ++i) {
      map.SetQuota(*crowd.Edit(crowd.Add(type, {.entity = map.world.Add({map.Anywhere()})})),
                   has_board ? 0 : 1);
    }
    if (has_board) map.Post(100);
    int64_t busy = 0;
    for (size_t frame = 0; frame < kFrames; ++frame) {
      frames[frame] = std::min(frames[frame], SecondsFor([&] { crowd.Advance(kHaulFrame); }));
      if (frame % 50 != 49) continue;
      for (const AgentId agent : crowd.agents())
        busy += crowd.Find(agent)->action() != ActionId::kNone ? 1 : 0;
    }
    int64_t loads = 0;
    for (const AgentId agent : crowd.agents()) loads += crowd.Find(agent)->completed(ActionId{1});
    state.counters["loads"] = static_cast<double>(loads);
    state.counters["busy_percent"] = static_cast<double>(busy) / (kFrames / 50.0) / 10;
  }
  std::ranges::sort(frames);
  state.counters["median_s"] = frames[kFrames / 2];
  state.counters["p99_s"] = frames[kFrames * 99 / 100];
  state.counters["longest_s"] = frames.back();
  state.counters["longest_in_guard_requests"] = frames.back() / TextbookSeconds("guard");
}
BENCHMARK(RunThousandWorkers)
    ->Name("Objects/thousand_workers")
    ->ArgName("board")
    ->Arg(0)
    ->Arg(1)
    ->Iterations(3);

}  // namespace

}  // namespace goap::bench
