#ifndef GOAP_GAMEPLAY_SRC_STOCK_ACTOR_H_
#define GOAP_GAMEPLAY_SRC_STOCK_ACTOR_H_

#include <optional>
#include <string_view>
#include <utility>

#include "goap/arguments.h"
#include "goap/behavior.h"
#include "goap/debug_draw.h"

// What the stock behaviors have in common.

namespace goap::internal::inline gameplay {

// A distance, a speed or a number of seconds.
using Amount = Setting<double>;

// A variable may hold a negative amount, which counts as 0.
float Read(const Context& context, const Amount& amount);

// How a behavior gets about.
struct Locomotion {
  // 0 for the gait's.
  Amount speed = {};
  // The world's, if there are none.
  std::optional<Axes> axes = {};
};

// The movement and the animation that a run has started in the game's world. It has to end them
// when it stops.
struct BodyState {
  void Fields(Archive& archive);
  void Halt(Context& context);
  void EndActivity(Context& context);

  bool begun = false;
  bool moving = false;
  bool playing = false;
};

// An agent's body in the world, for one update.
class Actor {
 public:
  // The context must have a world.
  Actor(Context& context, BodyState& body, const Locomotion& locomotion, glm::vec3 here,
        Color color);

  Context& context() const { return context_; }
  Time time() const { return context_.time(); }
  // As of the latest move.
  glm::vec3 here() const { return here_; }
  Axes axes() const { return axes_; }
  // Whether this is the run's first update.
  bool is_beginning() const { return beginning_; }

  float Read(const Amount& amount) const { return internal::Read(context_, amount); }
  Time ReadTime(const Amount& seconds) const;
  // The moment that long from now.
  Time After(Time span) const;
  // The parameter if it is given, and else what the step's check chose.
  Target Aim(const Setting<Target>& target) const;
  // The parameter if it is given, and else the spawn point.
  std::optional<glm::vec3> Home(const Setting<Target>& home) const;
  bool IsWithin(glm::vec3 point, float range) const;

  // Travels for the time since the last update.
  MoveStatus Go(glm::vec3 destination, float range);
  MoveStatus Go(glm::vec3 destination, float range, float speed);
  // Says that this time went on something else, so that a move or a turn only starts now.
  void SpendTime() { elapsed_ = Time::zero(); }
  bool has_time() const { return elapsed_ > Time::zero(); }
  // Turns for that time, or at once if the rate is 0. Returns whether it then faces the point.
  bool Face(glm::vec3 point, float degrees_per_second);
  // Lasts until the run stops, or until the next call. An empty name is no activity.
  void Play(std::string_view activity);

  // These do nothing unless the runtime has a `DebugDraw`.
  void DrawLine(glm::vec3 from, glm::vec3 to) const;
  void DrawRange(glm::vec3 center, float radius, Axes axes) const;
  void DrawPoint(glm::vec3 at, std::string_view label = {}) const;

 private:
  Context& context_;
  BodyState& body_;
  const Locomotion& locomotion_;
  World& world_;
  DebugDraw* draw_;
  glm::vec3 here_;
  Time elapsed_;
  Color color_;
  Axes axes_;
  bool beginning_;
};

// Travels, and draws the way. Succeeds on arriving, and fails without a destination or a way.
Progress Approach(Actor& actor, const std::optional<glm::vec3>& destination, float range,
                  std::string_view label);

// The run of a behavior that remembers nothing of its own.
struct NoRun {
  void Fields(Archive& /*archive*/) {}
};

template <typename Run>
struct ActingRun {
  BodyState body;
  Run own;
};

// A behavior that acts through the agent's body. It fails without one, rests while the agent is
// offline, and leaves no journey or activity going when it stops. `Run` has a method `Fields`.
template <typename Run = NoRun>
class Acting : public Behavior {
 protected:
  Acting(Locomotion locomotion, Color color) : locomotion_(std::move(locomotion)), color_(color) {}

  // Comes before the first `Act`. Returns false to fail.
  virtual bool Begin(Actor& /*actor*/, Run& /*run*/) const { return true; }
  virtual Progress Act(Actor& actor, Run& run) const = 0;
  // For a run that has begun, and holds something outside the agent.
  virtual void End(Context& /*context*/, const Run& /*run*/, Reason /*reason*/) const {}
  virtual void WillSave(const Context& /*context*/, Run& /*copy*/) const {}
  virtual void WasRestored(const Context& /*context*/, Run& /*run*/) const {}

 private:
  using Whole = ActingRun<Run>;

  size_t run_size() const final { return RunState::kSizeOf<Whole>; }
  void Start(Context& /*context*/, RunState state) const final { state.Create<Whole>(); }

  Progress Update(Context& context, RunState state) const final {
    if (context.offline()) return Progress::Running();
    const std::optional<glm::vec3> here = context.Locate(context.entity());
    if (!here) return Progress::Failure();
    auto& [body, own] = state.As<Whole>();
    Actor actor(context, body, locomotion_, *here, color_);
    body.begun = true;
    if (actor.is_beginning() && !Begin(actor, own)) return Progress::Failure();
    Progress progress = Act(actor, own);
    if (progress.running() && context.debug_draw() != nullptr) progress.each_frame = true;
    return progress;
  }

  void Stop(Context& context, RunState state, Reason reason) const final {
    auto& [body, own] = state.As<Whole>();
    body.Halt(context);
    body.EndActivity(context);
    if (body.begun) End(context, own, reason);
  }

  void Persist(Context& context, RunState state, Archive& archive) const final {
    Whole run = archive.saving() ? state.As<Whole>() : Whole();
    if (archive.saving() && run.body.begun) WillSave(context, run.own);
    run.body.Fields(archive);
    run.own.Fields(archive);
    if (archive.saving()) return;
    if (archive.ok() && run.body.begun) WasRestored(context, run.own);
    state.Create<Whole>() = run;
  }

  Locomotion locomotion_;
  Color color_;
};

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_STOCK_ACTOR_H_
