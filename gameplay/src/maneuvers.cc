// The behaviors that pick an entity or a place for themselves.

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "gameplay/src/actor.h"
#include "gameplay/src/kinds.h"
#include "gameplay/src/paths.h"
#include "goap/tactics.h"
#include "worldstate/src/text.h"

namespace goap::internal {
namespace {

constexpr Color kManeuverColor{0xb0407a};

class FindNearest final : public Acting<> {
 public:
  FindNearest(const Settings& settings, const Lookup& lookup)
      : Acting({}, kManeuverColor), lookup_(lookup), into_(settings.Bind<Entity>("into")) {}

 private:
  Progress Act(Actor& actor, NoRun& /*run*/) const override {
    const std::optional<Neighbor> found = lookup_.space->Nearest(lookup_.Around(actor));
    into_.Set(actor.context(), found ? found->entity : Entity::kNone);
    return found ? Progress::Success() : Progress::Failure();
  }

  Lookup lookup_;
  Setting<Entity> into_;
};

struct ManeuverRun {
  void Fields(Archive& archive) { archive.Field("place", place); }

  glm::vec3 place = {0, 0, 0};
};

// Picks a place by where a threat is when it starts, and goes there.
class Maneuver : public Acting<ManeuverRun> {
 protected:
  Maneuver(const Settings& settings, const Terrain* terrain, std::string_view label)
      : Acting({}, kManeuverColor),
        terrain_(OrOpenGround(terrain)),
        label_(label),
        threat_(settings.Bind<Target>("threat")),
        arrival_(settings.Bind<double>("arrival")) {}

  virtual std::optional<glm::vec3> Pick(const Actor& actor, glm::vec3 threat) const = 0;

  const Terrain& terrain() const { return terrain_; }
  Target Threat(const Actor& actor) const { return actor.Aim(threat_); }

 private:
  bool Begin(Actor& actor, ManeuverRun& run) const final {
    const std::optional<glm::vec3> threat = actor.context().Locate(Threat(actor));
    const std::optional<glm::vec3> place = threat ? Pick(actor, *threat) : std::nullopt;
    if (place) run.place = *place;
    return place.has_value();
  }

  Progress Act(Actor& actor, ManeuverRun& run) const final {
    return Approach(actor, run.place, actor.Read(arrival_), label_);
  }

  const Terrain& terrain_;
  std::string_view label_;
  Setting<Target> threat_;
  Amount arrival_;
};

class TakeCover final : public Maneuver {
 public:
  TakeCover(const Settings& settings, const Lookup& spots, const Terrain* terrain)
      : Maneuver(settings, terrain, "cover"),
        spots_(spots),
        keep_away_(settings.Bind<double>("keep_away")) {}

 private:
  std::optional<glm::vec3> Pick(const Actor& actor, glm::vec3 threat) const override {
    const std::optional<Neighbor> spot =
        FindCover(*spots_.space, terrain(), spots_.Around(actor),
                  {.threat = threat, .keep_away = actor.Read(keep_away_)});
    return spot ? std::optional(spot->position) : std::nullopt;
  }

  Lookup spots_;
  Amount keep_away_;
};

class Flank final : public Maneuver {
 public:
  Flank(const Settings& settings, const Terrain* terrain, Side side)
      : Maneuver(settings, terrain, "flank"),
        side_(side),
        distance_(settings.Bind<double>("distance")),
        front_(settings.Bind<Target>("front")) {}

 private:
  std::optional<glm::vec3> Pick(const Actor& actor, glm::vec3 threat) const override {
    return FindFlank(terrain(), {.from = actor.here(),
                                 .threat = threat,
                                 .front = Front(actor, threat),
                                 .distance = actor.Read(distance_),
                                 .side = side_,
                                 .axes = actor.axes()});
  }

  glm::vec3 Front(const Actor& actor, glm::vec3 threat) const {
    const Context& context = actor.context();
    if (front_.given()) return context.Locate(front_.Get(context)).value_or(threat) - threat;
    const Target target = Threat(actor);
    const auto* entity = std::get_if<Entity>(&target);
    return (entity != nullptr ? context.world()->Facing(*entity) : std::nullopt)
        .value_or(glm::vec3(0));
  }

  Side side_;
  Amount distance_;
  Setting<Target> front_;
};

Parameter ThreatParameter() {
  return Place("threat", "A point or an entity. By default the step's target.");
}

}  // namespace

BehaviorKind FindNearestKind(const StockOptions& options) {
  return LookupKind(
      {.parameters = {{"into", Entity::kNone, "The variable that gets it.", Accepts::kVariable}},
       .note = "Finds the nearest entity that has one of the tags. Fails if there is none.",
       .sentence = "Find the nearest {tags}",
       .category = "Movement"},
      options, [](const Settings& settings, const Lookup& lookup) {
        return std::make_shared<FindNearest>(settings, lookup);
      });
}

BehaviorKind TakeCoverKind(const StockOptions& options) {
  return LookupKind(
      {.parameters = {ThreatParameter(),
                      Tunable("keep_away", 0.0, "Spots nearer to the threat do not count."),
                      Arrival()},
       .note = "Goes to the nearest tagged spot that the threat cannot see. Fails without one.",
       .sentence = "Take cover from {threat}",
       .category = "Combat"},
      options, [terrain = options.terrain](const Settings& settings, const Lookup& spots) {
        return std::make_shared<TakeCover>(settings, spots, terrain);
      });
}

BehaviorKind FlankKind(const StockOptions& options) {
  return CheckedKind(
      {.parameters = {ThreatParameter(),
                      Tunable("distance", 5.0, "How far from the threat it ends."),
                      {"side", std::string("either"), "left, right or either."},
                      Place("front", "What the threat attends to. By default, what it faces."),
                      Arrival()},
       .create = [terrain =
                      options.terrain](const Settings& settings) -> absl::StatusOr<BehaviorPtr> {
         const auto& side = settings.Get<std::string>("side");
         if (side == "either") return std::make_shared<Flank>(settings, terrain, Side::kEither);
         if (side == "left") return std::make_shared<Flank>(settings, terrain, Side::kLeft);
         if (side == "right") return std::make_shared<Flank>(settings, terrain, Side::kRight);
         return Invalid("\"side\" is ", Quoted(side), "; use left, right or either");
       },
       .note = "Goes to a point beside the threat, in sight of it. Fails if there is none.",
       .sentence = "Flank {threat}",
       .category = "Combat"});
}

}  // namespace goap::internal
