// A frame of a host without callbacks, through the C interface and from C++. Each writes two facts,
// a check and a position for every agent, updates, takes the events and reads the positions.

#include <cstdint>
#include <ctime>
#include <vector>

#include "benchmark/benchmark.h"
#include "goap/basic_world.h"
#include "goap/crowd.h"
#include "goap/domain_file.h"
#include "goap/goap.h"

namespace goap {
namespace {

constexpr uint32_t kHaulers = 10'000;
constexpr goap_time kHaulFrame = GOAP_SECOND / 50;
constexpr char kHaulerDomain[] = R"(
facts: {hurt: false, danger: 0.0, loads: 0}
actions:
  haul: {duration: 2, needs: [not hurt], effects: [loads += 1]}
  hide: {duration: 1, effects: [not hurt]}
goals:
  work: {wants: [loads >= old(loads) + 3], priority: 1}
  recover: {wants: [not hurt], priority: 1 + danger}
)";

// The game's own arrays.
struct HaulColumns {
  // In each frame, one agent in `every` has new facts and a new target.
  void Change(uint32_t every) {
    ++frame;
    for (uint32_t i = frame % every; i < kHaulers; i += every) {
      danger[i] = frame % 7;
      hurt[i] = (frame + i) % 211 == 0 ? 1 : 0;
      const goap_vec3 near = {positions[i].x + 1, 0, positions[i].z};
      checks[i].target = {.type = GOAP_POINT, .count = 0, .as = {.point = near}};
    }
  }

  uint32_t frame = 0;
  std::vector<uint8_t> hurt = std::vector<uint8_t>(kHaulers);
  std::vector<double> danger = std::vector<double>(kHaulers);
  std::vector<goap_check> checks;
  std::vector<goap_vec3> positions;
  int64_t events = 0;
};

HaulColumns NewColumns() {
  HaulColumns columns;
  for (uint32_t i = 0; i < kHaulers; ++i) {
    const uint32_t row = i / 100;
    const goap_vec3 at = {static_cast<float>(i % 100) * 3, 0, static_cast<float>(row) * 3};
    columns.positions.push_back(at);
    columns.checks.push_back({{GOAP_POINT, 0, {.point = at}}, 0, 1, 0});
  }
  return columns;
}

class CppHaulers {
 public:
  CppHaulers() {
    const AgentType type = *AgentType::Create(domain_, {.actions = {{"haul", {.range = 0.1F}}}});
    const TypeId id = *crowd_.AddType("hauler", type);
    for (const goap_vec3 at : columns.positions) {
      entities_.push_back(world_.Add({.position = {at.x, at.y, at.z}}));
      agents_.push_back(crowd_.Add(id, {.entity = entities_.back()}));
    }
  }

  void Frame() {
    facts_.clear();
    checks_.clear();
    for (uint32_t i = 0; i < kHaulers; ++i) {
      const goap_vec3 at = columns.positions[i];
      const goap_vec3 to = columns.checks[i].target.as.point;
      facts_.push_back({agents_[i], hurt_, columns.hurt[i] != 0});
      facts_.push_back({agents_[i], danger_, columns.danger[i]});
      checks_.push_back({agents_[i], haul_, {.target = glm::vec3(to.x, to.y, to.z)}});
      world_.SetPosition(entities_[i], {at.x, at.y, at.z});
    }
    crowd_.Set(facts_);
    crowd_.Set(checks_);
    crowd_.Update(Time(kHaulFrame));
    columns.events += std::ssize(outbox_);
    outbox_.clear();
    for (uint32_t i = 0; i < kHaulers; ++i) {
      const glm::vec3 at = *world_.Position(entities_[i]);
      columns.positions[i] = {at.x, at.y, at.z};
    }
  }

  HaulColumns columns = NewColumns();

 private:
  Domain domain_ = *ParseDomain(kHaulerDomain);
  FactId hurt_ = *domain_.FindFact("hurt");
  FactId danger_ = *domain_.FindFact("danger");
  ActionId haul_ = *domain_.FindAction("haul");
  BasicWorld world_;
  std::vector<Event> outbox_;
  Crowd crowd_ = *Crowd::Create({.runtime = {.world = &world_, .outbox = &outbox_}});
  std::vector<Entity> entities_;
  std::vector<AgentId> agents_;
  std::vector<FactWrite> facts_;
  std::vector<CheckWrite> checks_;
};

template <typename Options>
Options Defaults() {
  Options options = {};
  options.size = sizeof(Options);
  return options;
}

class CHaulers {
 public:
  CHaulers() {
    auto domain = Defaults<goap_domain_options>();
    auto binding = Defaults<goap_binding>();
    auto type = Defaults<goap_type_options>();
    auto crowd = Defaults<goap_crowd_options>();
    auto agent = Defaults<goap_agent_options>();
    const auto world = Defaults<goap_world_options>();
    domain.text = kHaulerDomain;
    binding.action = "haul";
    binding.flags = GOAP_TRAVELS;
    binding.range = 0.1F;
    type.bindings = &binding;
    type.binding_count = 1;
    status |= goap_open(&goap_);
    status |= goap_domain_create(&goap_, &domain, &type.domain);
    status |= goap_domain_find(&goap_, type.domain, GOAP_FACT, "hurt", &hurt_);
    status |= goap_domain_find(&goap_, type.domain, GOAP_FACT, "danger", &danger_);
    status |= goap_domain_find(&goap_, type.domain, GOAP_ACTION, "haul", &haul_);
    status |= goap_type_create(&goap_, &type, &agent.type);
    status |= goap_world_create(&goap_, &world, &crowd.world);
    status |= goap_crowd_create(&goap_, &crowd, &crowd_);
    world_ = crowd.world;
    for (const goap_vec3 at : columns.positions) {
      const goap_body body = {entities_.emplace_back(++agent.entity), 0, at, {}};
      status |= goap_world_add(&goap_, world_, &body, 1);
      status |= goap_agent_create(&goap_, crowd_, &agent, &agents_.emplace_back());
    }
  }
  ~CHaulers() { goap_close(&goap_); }

  void Frame() {
    const goap_agent* const agents = agents_.data();
    const goap_entity* const entities = entities_.data();
    goap_vec3* const positions = columns.positions.data();
    uint32_t count = 0;
    status |= goap_world_set(&goap_, world_, entities, kHaulers, GOAP_POSITION, positions);
    status |= goap_agents_set(&goap_, agents, kHaulers, hurt_, GOAP_FLAG, columns.hurt.data());
    status |= goap_agents_set(&goap_, agents, kHaulers, danger_, GOAP_REAL, columns.danger.data());
    status |= goap_agents_set_checks(&goap_, agents, kHaulers, haul_, columns.checks.data());
    status |= goap_crowd_update(&goap_, crowd_, kHaulFrame, nullptr);
    status |= goap_crowd_drain(&goap_, crowd_, events_.data(), kMostEvents, &count);
    status |= goap_world_get(&goap_, world_, entities, kHaulers, GOAP_POSITION, positions);
    columns.events += count;
  }

  HaulColumns columns = NewColumns();
  goap_status status = GOAP_OK;

 private:
  static constexpr uint32_t kMostEvents = 8 * kHaulers;

  goap_instance goap_ = {};
  goap_world world_ = 0;
  goap_crowd crowd_ = 0;
  goap_id hurt_ = 0;
  goap_id danger_ = 0;
  goap_id haul_ = 0;
  std::vector<goap_entity> entities_;
  std::vector<goap_agent> agents_;
  std::vector<goap_event> events_ = std::vector<goap_event>(kMostEvents);
};

// The two take turns, so that both meet the same load on the machine.
void FrameThroughC(benchmark::State& state) {
  constexpr int kFramesInARow = 20;
  CppHaulers in_cpp;
  CHaulers in_c;
  const auto play = [&](auto& haulers) {
    const std::clock_t start = std::clock();
    for (int i = 0; i < kFramesInARow; ++i) {
      haulers.columns.Change(static_cast<uint32_t>(state.range(0)));
      haulers.Frame();
    }
    return static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC / kFramesInARow;
  };
  play(in_cpp);
  play(in_c);
  double cpp_us = 0;
  double c_us = 0;
  while (state.KeepRunning()) {
    cpp_us += play(in_cpp);
    c_us += play(in_c);
  }
  if (in_c.status != GOAP_OK || in_c.columns.events != in_cpp.columns.events) {
    return state.SkipWithError("the two did not play the same frames");
  }
  state.counters["cpp_us"] = {cpp_us, benchmark::Counter::kAvgIterations};
  state.counters["c_us"] = {c_us, benchmark::Counter::kAvgIterations};
  state.counters["ratio"] = c_us / cpp_us;
}
BENCHMARK(FrameThroughC)
    ->ArgName("changes_one_in")
    ->Arg(1)
    ->Arg(100)
    ->Arg(kHaulers)
    ->Iterations(20);

}  // namespace
}  // namespace goap
