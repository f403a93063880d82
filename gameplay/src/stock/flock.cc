#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "base/internal/text.h"
#include "gameplay/src/common/geometry.h"
#include "gameplay/src/stock/actor.h"
#include "gameplay/src/stock/kinds.h"
#include "goap/flocking.h"

namespace goap::internal::inline gameplay {
namespace {

constexpr Color kFlockColor{0x1f8f9c};
constexpr int64_t kMostMates = 32;

struct FlockRun {
  void Fields(Archive& archive) { archive.Field("velocity", velocity); }

  glm::vec3 velocity = {0, 0, 0};
};

class Flock final : public Acting<FlockRun> {
 public:
  Flock(const Settings& settings, const Lookup& mates)
      : Acting({}, kFlockColor),
        mates_(mates),
        most_(settings.Get<int64_t>("neighbors")),
        cohesion_(settings.Bind<double>("cohesion")),
        alignment_(settings.Bind<double>("alignment")),
        separation_(settings.Bind<double>("separation")),
        spacing_(settings.Bind<double>("spacing")),
        attraction_(settings.Bind<double>("attraction")),
        top_speed_(settings.Bind<double>("top_speed")),
        target_(settings.Bind<Target>("target")) {}

 private:
  Progress Act(Actor& actor, FlockRun& run) const override {
    const FlockOptions options = {.cohesion = actor.Read(cohesion_),
                                  .alignment = actor.Read(alignment_),
                                  .separation = actor.Read(separation_),
                                  .spacing = actor.Read(spacing_),
                                  .attraction = actor.Read(attraction_),
                                  .target = actor.context().Locate(actor.Aim(target_)),
                                  .top_speed = actor.Read(top_speed_),
                                  .axes = actor.axes()};
    actor.DrawRange(actor.here(), options.spacing, actor.axes());
    if (!actor.has_time()) return Progress::Running();

    Context& context = actor.context();
    std::array<Boid, kMostMates> room;
    run.velocity = Steer({context.entity(), actor.here(), run.velocity},
                         Mates(actor, options.top_speed, room), options, context.elapsed_online());
    if (!Drift(actor, run.velocity)) run.velocity = {0, 0, 0};
    return Progress::Running();
  }

  // The world has no velocities, so a mate is taken to go at top speed the way that it faces.
  std::span<const Boid> Mates(const Actor& actor, double top_speed, std::span<Boid> room) const {
    std::array<Neighbor, kMostMates> found;
    size_t count = 0;
    for (const Neighbor& mate :
         mates_.space->Nearest(mates_.Around(actor), std::span(found).first(most_))) {
      const glm::vec3 facing = actor.context().world()->Facing(mate.entity).value_or(glm::vec3(0));
      const glm::dvec3 heading = Direction({0, 0, 0}, facing, actor.axes()).value_or(glm::dvec3(0));
      room[count++] = {mate.entity, mate.position, glm::vec3(heading * top_speed)};
    }
    return room.first(count);
  }

  // Goes by way of the mover, which may slide it along a wall. Returns false if that is blocked.
  static bool Drift(Actor& actor, glm::vec3 velocity) {
    const Context& context = actor.context();
    const auto speed = static_cast<float>(Distance({0, 0, 0}, velocity, Axes::kXYZ));
    if (speed == 0) return true;
    const std::optional<glm::vec3> next = context.Reachable(
        Shift(actor.here(), glm::dvec3(velocity) * ToSeconds(context.elapsed_online())));
    return next && actor.Go(*next, 0, speed) != MoveStatus::kBlocked;
  }

  Lookup mates_;
  size_t most_;
  Amount cohesion_;
  Amount alignment_;
  Amount separation_;
  Amount spacing_;
  Amount attraction_;
  Amount top_speed_;
  Setting<Target> target_;
};

}  // namespace

BehaviorKind FlockKind(const StockOptions& options) {
  const FlockOptions usual;
  return LookupKind(
      {.parameters = {{"neighbors", int64_t{7}, "How many of the nearest it heeds, up to 32."},
                      Tunable("cohesion", usual.cohesion, "The urge toward their middle."),
                      Tunable("alignment", usual.alignment, "The urge to go their way."),
                      Tunable("separation", usual.separation, "The urge away from each."),
                      Tunable("spacing", usual.spacing, "How near is too near."),
                      Place("target", "What draws the flock. By default the step's target."),
                      Tunable("attraction", usual.attraction, "The urge toward the target."),
                      Tunable("top_speed", usual.top_speed, "World units a second.")},
       .note = "Moves with the nearest of those that have the tags, and never ends.",
       .sentence = "Flock with {tags}",
       .category = "Movement"},
      options, [](const Settings& settings, const Lookup& mates) -> absl::StatusOr<BehaviorPtr> {
        if (settings.Get<int64_t>("neighbors") > kMostMates) {
          return Invalid("\"neighbors\" is more than ", kMostMates);
        }
        return std::make_shared<Flock>(settings, mates);
      });
}

}  // namespace goap::internal::inline gameplay
