#include "goap/senses.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>

#include "base/internal/text.h"
#include "gameplay/src/common/geometry.h"
#include "gameplay/src/common/path_length.h"
#include "gameplay/src/senses/feed.h"
#include "gameplay/src/senses/squads_data.h"
#include "glm/geometric.hpp"
#include "goap/squads.h"

namespace goap {
namespace {

constexpr int kMostInSight = 64;
// Forgives the rounding of a direction that is on the edge of the field of view.
constexpr double kEdgeOfView = 1e-9;

// Its state is when it is next due, so that an update for another reason does not set it off.
class Sensor final : public FacultyWith<Time> {
 public:
  explicit Sensor(SensorOptions options)
      : FacultyWith({.name = std::move(options.name)}),
        every_(options.every),
        sense_(std::move(options.sense)) {}

 private:
  Progress OnUpdate(Context& context, Time& due) const override {
    if (context.time() >= due) {
      due = internal::NextUpdateTime(context, every_);
      sense_(context);
    }
    return Progress::RunningUntil(due);
  }
  void OnPersist(Archive& archive, Time& due) const override { archive.Field("due", due); }

  Time every_;
  std::function<void(Context&)> sense_;
};

// How many sightings its memory or its squads have room for.
size_t CountKept(const SightOptions& options) {
  const int own = options.memory ? options.memory->retention().capacity : 1;
  if (options.squads == nullptr) return own;
  return std::max(own, internal::SquadsData::Of(*options.squads).options.retention.capacity);
}

class Eyes {
 public:
  Eyes(internal::OptionBinder& binder, const SightOptions& options, Tags tags)
      : options_(options),
        tags_(tags),
        kept_(std::min<size_t>(options.max_count, CountKept(options))),
        sought_(options.feeds.count.empty() ? kept_ : options.max_count),
        least_cosine_(internal::Cosine(options.field_of_view / 2) - kEdgeOfView),
        sees_(binder.FeedFor("sees", options.feeds.sees, false)),
        count_(binder.FeedFor("count", options.feeds.count, int64_t{0})),
        entity_(binder.FeedFor("entity", options.feeds.entity, Entity::kNone)),
        distance_(binder.FeedFor("distance", options.feeds.distance, 0.0)),
        position_(binder.FeedFor("position", options.feeds.position, glm::vec3(0))) {}

  void operator()(Context& context) const {
    std::array<Neighbor, kMostInSight> room;
    const std::span<const Neighbor> seen = LookUp(context, std::span(room).first(sought_));
    sees_.Write(context, !seen.empty());
    count_.Write(context, static_cast<int64_t>(seen.size()));
    entity_.Write(context, seen.empty() ? Entity::kNone : seen.front().entity);
    if (seen.empty()) return;
    distance_.Write(context, seen.front().distance);
    position_.Write(context, seen.front().position);
    // A sighting is always fit, so only a type without the memory refuses it.
    for (const Neighbor& one : seen.first(std::min(seen.size(), kept_))) {
      if (options_.memory) std::ignore = options_.memory->Note(context, one.entity, one.position);
      if (options_.squads == nullptr) continue;
      context.Write(*options_.squads, Sighting{one.entity, one.position, {1, context.time()}});
    }
  }

 private:
  std::span<Neighbor> LookUp(const Context& context, std::span<Neighbor> room) const {
    const std::optional<glm::vec3> here = context.Locate(context.entity());
    if (!here) return {};
    const Axes axes = options_.space->options().axes;
    const std::optional<glm::dvec3> facing = internal::Direction(
        {0, 0, 0}, context.world()->Facing(context.entity()).value_or(glm::vec3(0)), axes);
    const Terrain& terrain = internal::OrOpenGround(options_.terrain);
    const auto visible = [&](const Neighbor& other) {
      const glm::dvec3 offset = Offset(*here, other.position, axes);
      return (!facing || glm::dot(*facing, offset) >= least_cosine_ * other.distance) &&
             terrain.Sees(*here, other.position);
    };
    return options_.space->Nearest({*here, options_.range, tags_, context.entity()}, room, visible);
  }

  SightOptions options_;
  Tags tags_;
  // Each costs a test of the line of sight, so it looks for no more than it has a use for.
  size_t kept_;
  size_t sought_;
  double least_cosine_;
  internal::Feed sees_;
  internal::Feed count_;
  internal::Feed entity_;
  internal::Feed distance_;
  internal::Feed position_;
};

}  // namespace

absl::StatusOr<FacultyPtr> MakeSensor(SensorOptions options) {
  if (!options.sense || options.every <= Time::zero() || options.every > kEndOfTime) {
    return internal::Invalid("the faculty ", internal::Quoted(options.name),
                             " needs a callback, and a positive, finite time in \"every\"");
  }
  return std::make_shared<Sensor>(std::move(options));
}

absl::StatusOr<FacultyPtr> MakeSight(const Domain& domain, const SightOptions& options) {
  internal::OptionBinder binder(domain, options.name);
  binder.Require(options.space != nullptr, "space", "is missing");
  binder.Require(options.range >= 0, "range", "must be 0 or more");
  binder.Require(options.field_of_view >= 0 && options.field_of_view <= 360, "field_of_view",
                 "must be from 0 to 360 degrees");
  binder.Require(options.max_count >= 1 && options.max_count <= kMostInSight, "max_count",
                 "must be from 1 to 64");
  binder.RequirePeriod("every", options.every);
  if (!binder.status().ok()) return binder.status();
  const absl::StatusOr<Tags> tags = options.space->FindTags(options.tags);
  binder.Require(tags.ok(), "tags", internal::Cat("has the ", tags.status().message()));
  Eyes eyes(binder, options, tags.value_or(0));
  if (!binder.status().ok()) return binder.status();
  return MakeSensor({.name = options.name, .every = options.every, .sense = std::move(eyes)});
}

}  // namespace goap
