// The behaviors that pick an entity or a place for themselves.

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

#include "base/internal/text.h"
#include "gameplay/src/common/path_length.h"
#include "gameplay/src/stock/actor.h"
#include "gameplay/src/stock/kinds.h"
#include "gameplay/src/stock/maneuver.h"
#include "goap/tactics.h"

namespace goap::internal::inline gameplay {
namespace {

class FindNearest final : public Acting<> {
 public:
  FindNearest(const Settings& settings, const Lookup& lookup)
      : Acting({}, kManeuverColor), lookup_(lookup), into_(settings.Bind<Entity>("into")) {}

 private:
  Progress Act(Actor& actor, NoRun& /*run*/) const override {
    const std::optional<Neighbor> found = lookup_.space->Nearest(lookup_.Around(actor));
    std::ignore = into_.Set(actor.context(), found ? found->entity : Entity::kNone);
    return found ? Progress::Success() : Progress::Failure();
  }

  Lookup lookup_;
  Setting<Entity> into_;
};

struct CoverSearch {
  // The game has placed the spots, so only those that all but coincide are one.
  static float room() { return 0.25F; }

  std::optional<Post> operator()(Claims::IsFree is_free) const {
    const std::optional<Neighbor> found =
        FindCover(*space, *terrain, spots, options,
                  [&](const Neighbor& spot) { return is_free({spot.position, spot.entity}); });
    return found ? std::optional(Post{found->position, found->entity}) : std::nullopt;
  }

  const Space* space = nullptr;
  const Terrain* terrain = nullptr;
  Area spots = {};
  CoverOptions options = {};
};

// With nothing to test a line of sight, the game's word that a spot is cover stands.
struct Sheltered final : Terrain {
  bool Sees(glm::vec3 /*from*/, glm::vec3 /*to*/) const override { return false; }
};

class TakeCover final : public Maneuver<CoverSearch> {
 public:
  TakeCover(const Settings& settings, const Lookup& spots, const Terrain* terrain)
      : Maneuver(settings, spots.space, "cover"),
        spots_(spots),
        terrain_(terrain),
        keep_away_(settings.Bind<double>("keep_away")) {}

 private:
  CoverSearch SearchFor(const Actor& actor, glm::vec3 threat) const override {
    return {.space = spots_.space,
            .terrain = terrain_ != nullptr ? terrain_ : &sheltered_,
            .spots = spots_.Around(actor),
            .options = {.threat = threat, .keep_away = actor.Read(keep_away_)}};
  }

  Lookup spots_;
  const Terrain* terrain_;
  Sheltered sheltered_;
  Amount keep_away_;
};

struct FlankSearch {
  // A body's width, or less where the points are close.
  float room() const { return std::min(0.8F, options.distance / 4); }

  std::optional<Post> operator()(Claims::IsFree is_free) const {
    const std::optional<glm::vec3> found =
        FindFlank(*terrain, options, [&](glm::vec3 point) { return is_free({point}); });
    return found ? std::optional(Post{*found}) : std::nullopt;
  }

  const Terrain* terrain = nullptr;
  FlankOptions options = {};
};

class Flank final : public Maneuver<FlankSearch> {
 public:
  Flank(const Settings& settings, const Space* space, const Terrain* terrain, Side side)
      : Maneuver(settings, space, "flank"),
        terrain_(OrOpenGround(terrain)),
        side_(side),
        distance_(settings.Bind<double>("distance")),
        front_(settings.Bind<Target>("front")) {}

 private:
  FlankSearch SearchFor(const Actor& actor, glm::vec3 threat) const override {
    return {&terrain_,
            {.from = actor.here(),
             .threat = threat,
             .front = Front(actor, threat),
             .distance = actor.Read(distance_),
             .side = side_,
             .axes = actor.axes()}};
  }

  glm::vec3 Front(const Actor& actor, glm::vec3 threat) const {
    const Context& context = actor.context();
    if (front_.given()) return context.Locate(front_.Get(context)).value_or(threat) - threat;
    const Entity entity = ThreatOf(actor);
    return (entity != Entity::kNone ? context.world()->Facing(entity) : std::nullopt)
        .value_or(glm::vec3(0));
  }

  const Terrain& terrain_;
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
       .note = "Goes to the nearest free spot that the threat cannot see. Fails without one.",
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
       .create = [space = options.space, terrain = options.terrain](
                     const Settings& settings) -> absl::StatusOr<BehaviorPtr> {
         const auto make = [&](Side side) {
           return std::make_shared<Flank>(settings, space, terrain, side);
         };
         const auto& side = settings.Get<std::string>("side");
         if (side == "either") return make(Side::kEither);
         if (side == "left") return make(Side::kLeft);
         if (side == "right") return make(Side::kRight);
         return Invalid("\"side\" is ", Quoted(side), "; use left, right or either");
       },
       .note = "Goes to a free point beside the threat, in sight of it. Fails if there is none.",
       .sentence = "Flank {threat}",
       .category = "Combat"});
}

}  // namespace goap::internal::inline gameplay
