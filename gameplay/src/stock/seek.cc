#include <optional>
#include <utility>
#include <variant>

#include "gameplay/src/common/geometry.h"
#include "gameplay/src/stock/actor.h"
#include "gameplay/src/stock/kinds.h"
#include "gameplay/src/stock/legs.h"
#include "goap/decaying.h"

namespace goap::internal::inline gameplay {
namespace {

constexpr Color kSeekColor{0x8a4fb8};

struct SeekRun {
  void Fields(Archive& archive) {
    leg.Fields(archive);
    archive.Field("center", center);
    archive.Field("suspicion", suspicion);
    archive.Field("known", known);
  }

  Leg leg;
  glm::vec3 center = {0, 0, 0};
  Decaying suspicion;
  // What the parameter held after the last update. Anything else there is news.
  double known = 0;
};

class Seek final : public Acting<SeekRun> {
 public:
  Seek(const Settings& settings, Locomotion locomotion)
      : Acting(std::move(locomotion), kSeekColor),
        legs_(settings),
        last_seen_(settings.Bind<Target>("last_seen")),
        radius_(settings.Bind<double>("radius")),
        suspicion_(settings.Bind<double>("suspicion")),
        half_life_(settings.Bind<double>("half_life")),
        threshold_(settings.Bind<double>("threshold")) {}

 private:
  bool Begin(Actor& actor, SeekRun& run) const override {
    const std::optional<glm::vec3> center = actor.context().Locate(actor.Aim(last_seen_));
    if (center) Legs::SetOff(actor, run.leg, run.center = *center);
    return center.has_value();
  }

  Progress Act(Actor& actor, SeekRun& run) const override {
    if (!StillSuspects(actor, run)) return Progress::Failure();
    // An entity is not followed, or the agent would know where it hides.
    const Target last_seen = actor.Aim(last_seen_);
    const auto* point = std::get_if<glm::vec3>(&last_seen);
    if (point != nullptr && *point != run.center) {
      run.center = run.leg.stop = *point;
      if (run.leg.waiting) Legs::SetOff(actor, run.leg, *point);
    }

    const float radius = actor.Read(radius_);
    actor.DrawRange(run.center, radius, Ground(actor.axes()));
    actor.DrawPoint(run.center, "last seen");
    Progress progress = legs_.Try(actor, run.leg);
    if (!progress.running()) {
      Legs::SetOff(actor, run.leg, PickStop(actor, run.center, radius));
      progress = legs_.Try(actor, run.leg);
    }
    progress.each_frame = progress.watch = true;
    return progress;
  }

  // Lets suspicion decay, and keeps its variable, if it has one, up to date.
  bool StillSuspects(const Actor& actor, SeekRun& run) const {
    Context& context = actor.context();
    if (const double given = suspicion_.Get(context); given != run.known) {
      run.suspicion = {.value = given, .since = actor.time()};
      run.known = given;
    }
    const double left = run.suspicion.At(actor.time(), actor.ReadTime(half_life_));
    const bool suspects = left > 0 && left >= threshold_.Get(context);
    const double shown = suspects ? left : 0;
    if (suspicion_.Set(context, shown)) run.known = shown;
    return suspects;
  }

  Legs legs_;
  Setting<Target> last_seen_;
  Amount radius_;
  Amount suspicion_;
  Amount half_life_;
  Amount threshold_;
};

}  // namespace

BehaviorKind SeekKind() {
  return ActingKind<Seek>(Legs::WithParameters(
      {.parameters = {Place("last_seen", "Where to look first. By default the step's target."),
                      Tunable("radius", 4.0, "How far around that place it looks."),
                      Tunable("suspicion", 1.0,
                              "At the start. A real variable is kept up to date."),
                      Tunable("half_life", 5.0, "The seconds in which suspicion halves."),
                      Tunable("threshold", 0.25, "Gives up when suspicion is below this.")},
       .note = "Searches around a place, and fails when suspicion has decayed.",
       .sentence = "Seek around {last_seen}",
       .category = "Combat"}));
}

}  // namespace goap::internal::inline gameplay
