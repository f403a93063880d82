#ifndef GOAP_GAMEPLAY_SRC_STOCK_MANEUVER_H_
#define GOAP_GAMEPLAY_SRC_STOCK_MANEUVER_H_

#include <optional>
#include <string_view>
#include <variant>

#include "behaviors/internal/optional_field.h"
#include "gameplay/src/stock/actor.h"
#include "gameplay/src/world/claims.h"

namespace goap::internal::inline gameplay {

inline constexpr Color kManeuverColor{0xb0407a};

struct ManeuverRun {
  void Fields(Archive& archive) {
    archive.Field("place", heading.point);
    OptionalField(archive, "leash", heading.leash, kAnyDistance);
    OptionalField(archive, "asking", asking);
  }

  Claims::Heading heading;
  // Whether it waits to hear which post is its own.
  bool asking = false;
  bool claimed = false;
};

// Picks a free post by where a threat is when it starts, claims it, and goes there. `Search` is as
// in `Claims::Request`, and has the `room` that its posts need.
template <typename Search>
class Maneuver : public Acting<ManeuverRun> {
 protected:
  // Without a space it knows of no other agent.
  Maneuver(const Settings& settings, const Space* space, std::string_view label)
      : Acting({}, kManeuverColor),
        space_(space),
        label_(label),
        threat_(settings.Bind<Target>("threat")),
        arrival_(settings.Bind<double>("arrival")) {}

  virtual Search SearchFor(const Actor& actor, glm::vec3 threat) const = 0;

  // `kNone` if the threat is a point.
  Entity ThreatOf(const Actor& actor) const {
    const Target target = actor.Aim(threat_);
    const auto* entity = std::get_if<Entity>(&target);
    return entity != nullptr ? *entity : Entity::kNone;
  }

 private:
  Claims& claims() const { return Claims::Of(*space_); }

  bool Begin(Actor& actor, ManeuverRun& run) const final {
    Context& context = actor.context();
    const std::optional<glm::vec3> threat = context.Locate(actor.Aim(threat_));
    if (!threat) return false;
    const Search search = SearchFor(actor, *threat);
    const Claimant claimant = {context.world(), context.entity(), ThreatOf(actor), search.room(),
                               actor.Read(arrival_)};
    // Failing here, before it has run, interrupts no other branch of a tree.
    const std::optional<Post> post = search(
        [&](const Post& any) { return space_ == nullptr || claims().IsOpen(any, claimant); });
    if (!post) return false;
    run.heading.point = post->point;
    if (space_ == nullptr) return true;
    run.asking = run.claimed = true;
    context.Ask(claims(), Claims::Request<Search>{space_, claimant, *post, search});
    // Outside a crowd the answer is there at once.
    if (context.agent() == AgentId::kNone) return Hear(context, run);
    return true;
  }

  // Takes the post that the claims have for the agent. Returns false if there is none.
  bool Hear(const Context& context, ManeuverRun& run) const {
    const std::optional<Claims::Heading> heading = claims().HeadingOf(context.entity());
    if (heading) run = {.heading = *heading, .claimed = true};
    return heading.has_value();
  }

  Progress Act(Actor& actor, ManeuverRun& run) const final {
    Context& context = actor.context();
    if (space_ != nullptr && !actor.is_beginning() && !Hear(context, run) && !Begin(actor, run)) {
      return Progress::Failure();
    }
    if (run.asking) return Progress::RunningUntil(actor.time());
    const Progress progress = Approach(actor, run.heading.point, actor.Read(arrival_), label_);
    if (run.claimed && progress.running()) {
      context.Write(claims(), run.heading = Claims::Toward(run.heading.point, actor.here()));
    }
    return progress;
  }

  void End(Context& context, const ManeuverRun& run, Reason reason) const final {
    if (!run.claimed) return;
    if (reason == Reason::kSucceeded) {
      context.Write(claims(), Claims::Standing{context.world()});
    } else {
      context.Write(claims(), Claims::Leaving{});
    }
  }

  void WillSave(const Context& context, ManeuverRun& run) const final {
    if (run.asking && space_ != nullptr) Hear(context, run);
  }

  // At once, so that those who start in the next frame find the post taken.
  void WasRestored(const Context& context, ManeuverRun& run) const final {
    run.claimed = space_ != nullptr && !run.asking;
    run.asking = false;
    if (run.claimed) claims().Restore(context.entity(), run.heading);
  }

  const Space* space_;
  std::string_view label_;
  Setting<Target> threat_;
  Amount arrival_;
};

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_STOCK_MANEUVER_H_
