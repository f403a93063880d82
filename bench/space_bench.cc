// The spatial index against brute force, for entities that all move in every frame.

#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "benchmark/benchmark.h"
#include "glm/geometric.hpp"
#include "goap/random.h"
#include "goap/spatial_index.h"
#include "tests/support/allocation_counter.h"

namespace goap {
namespace {

// One entity in a thousand has the rare tag.
constexpr Tags kCommonTag = 1;
constexpr Tags kRareTag = 2;
// Each entity has this much ground, so that a radius of 4 holds about a dozen.
constexpr double kGroundEach = 4;

// Entities that drift over a square at a walk, and turn back at its edges.
class Drifters {
 public:
  explicit Drifters(int64_t count)
      : side_(static_cast<float>(std::sqrt(kGroundEach * static_cast<double>(count)))) {
    Random random(1);
    const auto point = [&] { return glm::vec3{random.Fraction(), 0, random.Fraction()}; };
    for (int64_t i = 0; i < count; ++i) {
      positions.push_back(point() * side_);
      steps_.push_back((point() - glm::vec3(0.5F, 0, 0.5F)) * 0.1F);
    }
  }

  static Entity EntityOf(size_t i) { return Entity{i + 1}; }
  static Tags TagsOf(size_t i) { return i % 1000 == 0 ? kCommonTag | kRareTag : kCommonTag; }

  void AddTo(SpatialIndex& index) const {
    for (size_t i = 0; i < positions.size(); ++i) {
      if (!index.Add(EntityOf(i), positions[i], TagsOf(i))) std::abort();
    }
  }
  void Frame(SpatialIndex& index) {
    for (size_t i = 0; i < positions.size(); ++i) {
      const glm::vec3 at = positions[i] += steps_[i];
      if (at.x < 0 || at.z < 0 || at.x > side_ || at.z > side_) steps_[i] = -steps_[i];
      if (!index.SetPosition(EntityOf(i), at)) std::abort();
    }
  }

  std::vector<glm::vec3> positions;

 private:
  float side_;
  std::vector<glm::vec3> steps_;
};

// What a game without an index does: one pass over an array, with squared distances.
class Scan final : public Space {
 public:
  explicit Scan(const Drifters& drifters)
      : Space({.axes = Axes::kXZ}), positions_(drifters.positions) {
    for (size_t i = 0; i < positions_.size(); ++i) tags_.push_back(Drifters::TagsOf(i));
  }

 private:
  void Visit(const Area& area, Visitor visit) const override {
    float most = area.radius * area.radius;
    for (size_t i = 0; i < positions_.size(); ++i) {
      const glm::vec3 offset = positions_[i] - area.center;
      if ((tags_[i] & area.tags) == 0 || glm::dot(offset, offset) > most) continue;
      const double reach = visit(Drifters::EntityOf(i), positions_[i]);
      most = static_cast<float>(reach * reach * 1.0001);
    }
  }

  std::vector<glm::vec3> positions_;
  std::vector<Tags> tags_;
};

// An item is one entity's move.
void MoveEntities(benchmark::State& state) {
  Drifters drifters(state.range(0));
  SpatialIndex index({.axes = Axes::kXZ});
  drifters.AddTo(index);
  int64_t allocations = 0;
  for (auto _ : state) {
    const int64_t before = AllocationsSoFar();
    drifters.Frame(index);
    allocations += AllocationsSoFar() - before;
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
  state.counters["allocations"] = static_cast<double>(allocations);
}
BENCHMARK(MoveEntities)->RangeMultiplier(10)->Range(1000, 100'000)->Unit(benchmark::kMicrosecond);

enum class Question : uint8_t { kNearest, kNearestRare, kEightNearest, kWithinRadius };

// Each entity asks in turn, after a second's drifting.
void QuerySpace(benchmark::State& state, Question question) {
  Drifters drifters(state.range(0));
  SpatialIndex index({.axes = Axes::kXZ});
  drifters.AddTo(index);
  for (int frame = 0; frame < 60; ++frame) drifters.Frame(index);
  const Scan scan(drifters);
  const Space& space = state.range(1) != 0 ? static_cast<const Space&>(index) : scan;

  std::array<Neighbor, 8> room;
  std::vector<Neighbor> found;
  size_t asker = 0;
  for (auto _ : state) {
    asker = (asker + 1) % drifters.positions.size();
    Area area = {.center = drifters.positions[asker],
                 .tags = question == Question::kNearestRare ? kRareTag : kCommonTag,
                 .except = Drifters::EntityOf(asker)};
    if (question == Question::kWithinRadius) {
      area.radius = 4;
      space.Within(area, found);
    } else {
      benchmark::DoNotOptimize(
          space.Nearest(area, std::span(room).first(question == Question::kEightNearest ? 8 : 1)));
    }
  }
}

void AtEachSize(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"entities", "index"});
  for (const int64_t count : {1000, 10'000, 100'000}) benchmark->Args({count, 0})->Args({count, 1});
}
BENCHMARK_CAPTURE(QuerySpace, nearest, Question::kNearest)->Apply(AtEachSize);
BENCHMARK_CAPTURE(QuerySpace, nearest_rare, Question::kNearestRare)->Apply(AtEachSize);
BENCHMARK_CAPTURE(QuerySpace, eight_nearest, Question::kEightNearest)->Apply(AtEachSize);
BENCHMARK_CAPTURE(QuerySpace, within_radius, Question::kWithinRadius)->Apply(AtEachSize);

}  // namespace
}  // namespace goap
