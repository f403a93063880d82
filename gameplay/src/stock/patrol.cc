// The three ways to patrol: in place, at random and along a path.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "gameplay/src/common/geometry.h"
#include "gameplay/src/stock/actor.h"
#include "gameplay/src/stock/kinds.h"
#include "gameplay/src/stock/legs.h"

namespace goap::internal::inline gameplay {
namespace {

constexpr Color kPatrolColor{0x2e7d4f};

Parameter Stops() { return Tunable("stops", int64_t{0}, "Succeeds after so many, or never if 0."); }

// Counts a stop, and returns whether it was the last.
bool CountStop(const Actor& actor, const Setting<int64_t>& stops, uint64_t& made) {
  const int64_t most = stops.Get(actor.context());
  ++made;
  return most > 0 && std::cmp_greater_equal(made, most);
}

struct StayRun {
  void Fields(Archive& archive) { archive.Field("until", until); }

  Time until = kNever;
};

class Stay final : public Acting<StayRun> {
 public:
  explicit Stay(const Settings& settings)
      : Acting({}, kPatrolColor),
        activity_(settings.Bind<std::string>("activity")),
        seconds_(settings.Bind<double>("seconds")) {}

 private:
  bool Begin(Actor& actor, StayRun& run) const override {
    const Time span = actor.ReadTime(seconds_);
    if (span > Time::zero()) run.until = actor.After(span);
    actor.Play(activity_.Get(actor.context()));
    return true;
  }

  Progress Act(Actor& actor, StayRun& run) const override {
    actor.DrawPoint(actor.here(), activity_.Get(actor.context()));
    return actor.time() >= run.until ? Progress::Success() : Progress::RunningUntil(run.until);
  }

  Setting<std::string> activity_;
  Amount seconds_;
};

struct WanderRun {
  void Fields(Archive& archive) {
    leg.Fields(archive);
    archive.Field("start", start);
    archive.Field("stops", stops);
  }

  Leg leg;
  glm::vec3 start = {0, 0, 0};
  uint64_t stops = 0;
};

class Wander final : public Acting<WanderRun> {
 public:
  Wander(const Settings& settings, Locomotion locomotion)
      : Acting(std::move(locomotion), kPatrolColor),
        legs_(settings),
        radius_(settings.Bind<double>("radius")),
        home_(settings.Bind<Target>("home")),
        stops_(settings.Bind<int64_t>("stops")) {}

 private:
  bool Begin(Actor& actor, WanderRun& run) const override {
    run.start = actor.here();
    SetOff(actor, run);
    return true;
  }

  Progress Act(Actor& actor, WanderRun& run) const override {
    actor.DrawRange(Center(actor, run), actor.Read(radius_), Ground(actor.axes()));
    const Progress progress = legs_.Try(actor, run.leg);
    if (progress.running() || CountStop(actor, stops_, run.stops)) return progress;
    SetOff(actor, run);
    return legs_.Try(actor, run.leg);
  }

  glm::vec3 Center(const Actor& actor, const WanderRun& run) const {
    return actor.Home(home_).value_or(run.start);
  }

  void SetOff(Actor& actor, WanderRun& run) const {
    Legs::SetOff(actor, run.leg, PickStop(actor, Center(actor, run), actor.Read(radius_)));
  }

  Legs legs_;
  Amount radius_;
  Setting<Target> home_;
  Setting<int64_t> stops_;
};

struct PatrolRun {
  void Fields(Archive& archive) {
    leg.Fields(archive);
    archive.Field("place", place);
    archive.Field("stops", stops);
  }

  Leg leg;
  // In one lap, which goes on past the last point if it comes back.
  uint64_t place = 0;
  uint64_t stops = 0;
};

class Patrol final : public Acting<PatrolRun> {
 public:
  Patrol(const Settings& settings, Locomotion locomotion)
      : Acting(std::move(locomotion), kPatrolColor),
        legs_(settings),
        path_(settings.Bind<Path>("path")),
        stops_(settings.Bind<int64_t>("stops")),
        there_and_back_(settings.Get<bool>("there_and_back")),
        from_nearest_(settings.Get<bool>("from_nearest")) {}

 private:
  using Path = std::vector<glm::vec3>;

  bool Begin(Actor& actor, PatrolRun& run) const override {
    const Path& path = path_.Get(actor.context());
    if (path.empty()) return false;
    if (from_nearest_) {
      const auto away = [&](glm::vec3 point) {
        return Distance(actor.here(), point, actor.axes());
      };
      run.place = std::ranges::min_element(path, {}, away) - path.begin();
    }
    SetOff(actor, run);
    return true;
  }

  Progress Act(Actor& actor, PatrolRun& run) const override {
    if (actor.context().debug_draw() != nullptr) Draw(actor);
    const Progress progress = legs_.Follow(actor, run.leg);
    if (progress.status != Progress::Status::kSuccess || CountStop(actor, stops_, run.stops)) {
      return progress;
    }
    if (path_.Get(actor.context()).empty()) return Progress::Failure();
    ++run.place;
    SetOff(actor, run);
    return legs_.Follow(actor, run.leg);
  }

  // The path is read anew for each leg, since it may be a variable. It must have a point.
  void SetOff(Actor& actor, PatrolRun& run) const {
    const Path& path = path_.Get(actor.context());
    const uint64_t lap = there_and_back_ && path.size() > 1 ? 2 * (path.size() - 1) : path.size();
    run.place %= lap;
    Legs::SetOff(actor, run.leg, path[run.place < path.size() ? run.place : lap - run.place]);
  }

  void Draw(const Actor& actor) const {
    const Path& path = path_.Get(actor.context());
    for (size_t i = 0; i < path.size(); ++i) {
      actor.DrawPoint(path[i], std::to_string(i + 1));
      if (i > 0) actor.DrawLine(path[i - 1], path[i]);
    }
    if (!there_and_back_ && path.size() > 2) actor.DrawLine(path.back(), path.front());
  }

  Legs legs_;
  Setting<Path> path_;
  Setting<int64_t> stops_;
  bool there_and_back_;
  bool from_nearest_;
};

}  // namespace

BehaviorKind StayKind() {
  return CheckedKind(
      {.parameters = {Tunable("activity", std::string(), "What it plays."),
                      Tunable("seconds", 0.0, "Succeeds after so long, or never if 0.")},
       .create = [](const Settings& settings) { return std::make_shared<Stay>(settings); },
       .note = "Stays in place and plays an activity.",
       .sentence = "Stay and play {activity}",
       .category = "Patrol"});
}

BehaviorKind WanderKind() {
  return ActingKind<Wander>(Legs::WithParameters(
      {.parameters = {Tunable("radius", 5.0, "Of the circle around home."),
                      Place("home", "By default the spawn point, or else where it began."),
                      Stops()},
       .note = "Goes to random reachable points in a circle, and waits at each.",
       .sentence = "Wander within {radius}",
       .category = "Patrol"}));
}

BehaviorKind PatrolKind() {
  Parameter path = Tunable("path", std::vector<glm::vec3>(), "The points, in order.");
  path.required = true;
  return ActingKind<Patrol>(Legs::WithParameters(
      {.parameters = {path,
                      {"there_and_back", false, "Goes 1, 2, 3, 2, 1 in place of 1, 2, 3, 1."},
                      {"from_nearest", false, "Starts at the nearest point in place of the first."},
                      Stops()},
       .note = "Follows a path, and waits at each point. Fails if it is empty or blocked.",
       .sentence = "Patrol along {path}",
       .category = "Patrol"}));
}

}  // namespace goap::internal::inline gameplay
