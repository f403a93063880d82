#include "gameplay/src/stock/actor.h"

#include <algorithm>

#include "gameplay/src/common/geometry.h"

namespace goap::internal::inline gameplay {

float Read(const Context& context, const Amount& amount) {
  return static_cast<float>(NonNegative(amount.Get(context)));
}

void BodyState::Fields(Archive& archive) {
  archive.Field("begun", begun);
  archive.Field("moving", moving);
  archive.Field("playing", playing);
}

void BodyState::Halt(Context& context) {
  if (std::exchange(moving, false)) context.Halt();
}

void BodyState::EndActivity(Context& context) {
  if (std::exchange(playing, false) && context.Locate(context.entity())) {
    context.world()->Play(context.entity(), {});
  }
}

Actor::Actor(Context& context, BodyState& body, const Locomotion& locomotion, glm::vec3 here,
             Color color)
    : context_(context),
      body_(body),
      locomotion_(locomotion),
      world_(*context.world()),
      draw_(context.debug_draw()),
      here_(here),
      elapsed_(context.elapsed_online()),
      color_(color),
      axes_(locomotion.axes.value_or(world_.axes())),
      beginning_(!body.begun) {}

Time Actor::ReadTime(const Amount& seconds) const {
  return std::max(Seconds(seconds.Get(context_)), Time::zero());
}

Time Actor::After(Time span) const { return std::min(time() + span, kNever); }

Target Actor::Aim(const Setting<Target>& target) const {
  return target.given() ? target.Get(context_) : context_.target();
}

std::optional<glm::vec3> Actor::Home(const Setting<Target>& home) const {
  if (home.given()) return context_.Locate(home.Get(context_));
  const std::optional<glm::vec3> spawn = world_.SpawnPoint(context_.entity());
  return spawn ? context_.Locate(*spawn) : std::nullopt;
}

bool Actor::IsWithin(glm::vec3 point, float range) const {
  return goap::IsWithin(here_, point, range, axes_);
}

MoveStatus Actor::Go(glm::vec3 destination, float range) {
  return Go(destination, range, Read(locomotion_.speed));
}

MoveStatus Actor::Go(glm::vec3 destination, float range, float speed) {
  const MoveStatus status =
      context_.MoveToward(destination, range, {.speed = speed, .axes = axes_, .elapsed = elapsed_});
  // A journey that is blocked is given up, so the mover is still owed a halt.
  body_.moving = status != MoveStatus::kArrived;
  if (status == MoveStatus::kBlocked) body_.Halt(context_);
  here_ = context_.Locate(context_.entity()).value_or(here_);
  return status;
}

bool Actor::Face(glm::vec3 point, float degrees_per_second) {
  const std::optional<glm::dvec3> wanted = Direction(here_, point, axes_);
  if (!wanted) return true;
  const std::optional<glm::dvec3> facing =
      Direction({0, 0, 0}, world_.Facing(context_.entity()).value_or(glm::vec3(0)), axes_);
  const glm::dvec3 turned =
      facing && degrees_per_second > 0
          ? TurnToward(*facing, *wanted, degrees_per_second * ToSeconds(elapsed_), axes_)
          : *wanted;
  if (has_time() || turned == *wanted) world_.SetFacing(context_.entity(), glm::vec3(turned));
  return turned == *wanted;
}

void Actor::Play(std::string_view activity) {
  body_.EndActivity(context_);
  body_.playing = !activity.empty();
  if (body_.playing) world_.Play(context_.entity(), activity);
}

void Actor::DrawLine(glm::vec3 from, glm::vec3 to) const {
  if (draw_ != nullptr) draw_->Line(from, to, color_);
}

void Actor::DrawRange(glm::vec3 center, float radius, Axes axes) const {
  if (draw_ != nullptr && radius > 0) draw_->Circle(center, radius, axes, color_);
}

void Actor::DrawPoint(glm::vec3 at, std::string_view label) const {
  if (draw_ != nullptr) draw_->Point(at, label, color_);
}

Progress Approach(Actor& actor, const std::optional<glm::vec3>& destination, float range,
                  std::string_view label) {
  if (!destination) return Progress::Failure();
  const MoveStatus status = actor.Go(*destination, range);
  actor.DrawLine(actor.here(), *destination);
  actor.DrawRange(*destination, range, actor.axes());
  actor.DrawPoint(*destination, label);
  if (status == MoveStatus::kMoving) return Progress::Running();
  return status == MoveStatus::kArrived ? Progress::Success() : Progress::Failure();
}

}  // namespace goap::internal::inline gameplay
