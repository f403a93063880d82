#include "agents/src/crowd/deferred_writes.h"

#include <span>

namespace goap::internal::inline agents {

void DeferredWrites::Add(const SharedWrite& write, const Writer& writer) {
  changes_.push_back({StampOf(writer.time), writer, write.apply, write.shared, bytes_.size()});
  const auto* bytes = static_cast<const std::byte*>(write.change);
  bytes_.insert(bytes_.end(), bytes, bytes + write.size);
}

void DeferredWrites::Apply(const Change& change, Courier& courier) const {
  change.apply(change.shared, &bytes_[change.offset], change.writer, courier);
}

void DeferredWrites::FlushPoses(RuntimeData& runtime) {
  for (const Pose& pose : std::span(poses_).first(pose_count_)) {
    runtime.Guard([&] {
      pose.facing ? world_->SetFacing(pose.entity, pose.value)
                  : world_->SetPosition(pose.entity, pose.value);
    });
  }
  first_pose_ = pose_count_ = 0;
}

void DeferredWrites::Perform(const Show& show, std::string_view text) {
  switch (show.kind) {
    case Show::Kind::kPlay:
      return world_->Play(show.entity, text);
    case Show::Kind::kLine:
      return draw_->Line(show.at, show.to, show.color);
    case Show::Kind::kCircle:
      return draw_->Circle(show.at, show.radius, show.axes, show.color);
    case Show::Kind::kPoint:
      return draw_->Point(show.at, text, show.color);
  }
}

void DeferredWrites::Flush(RuntimeData& runtime) {
  std::string_view rest = text_;
  for (const Show& show : shows_) {
    runtime.Guard([&] { Perform(show, rest.substr(0, show.text_size)); });
    rest.remove_prefix(show.text_size);
  }
  shows_.clear();
  text_.clear();
  changes_.clear();
  bytes_.clear();
}

void DeferredWrites::AddPose(Entity entity, glm::vec3 value, bool facing) {
  // A long turn offline moves its agent again and again, and only the last move counts.
  constexpr size_t kFewPoses = 8;
  if (pose_count_ - first_pose_ >= kFewPoses) {
    if (const Pose* known = FindPose(entity, facing)) {
      poses_[known - poses_.data()].value = value;
      return;
    }
  }
  if (pose_count_ == poses_.size()) poses_.resize(2 * pose_count_ + 1);
  // Field by field, because copying a struct that was just put together stalls the processor.
  Pose& pose = poses_[pose_count_++];
  pose.entity = entity;
  pose.value.x = value.x;
  pose.value.y = value.y;
  pose.value.z = value.z;
  pose.facing = facing;
}

const DeferredWrites::Pose* DeferredWrites::FindPose(Entity entity, bool facing) const {
  for (size_t i = pose_count_; i-- > first_pose_;) {
    if (poses_[i].entity == entity && poses_[i].facing == facing) return &poses_[i];
  }
  return nullptr;
}

std::optional<glm::vec3> DeferredWrites::Position(Entity entity) const {
  const Pose* pose = FindPose(entity, /*facing=*/false);
  return pose != nullptr ? pose->value : world_->Position(entity);
}

std::optional<glm::vec3> DeferredWrites::Facing(Entity entity) const {
  // A world that keeps no facing does not gain one.
  const std::optional<glm::vec3> facing = world_->Facing(entity);
  const Pose* pose = facing ? FindPose(entity, /*facing=*/true) : nullptr;
  return pose != nullptr ? pose->value : facing;
}

std::optional<glm::vec3> DeferredWrites::SpawnPoint(Entity entity) const {
  return world_->SpawnPoint(entity);
}

Axes DeferredWrites::axes() const { return world_->axes(); }

void DeferredWrites::SetPosition(Entity entity, glm::vec3 position) {
  AddPose(entity, position, /*facing=*/false);
}

void DeferredWrites::SetFacing(Entity entity, glm::vec3 direction) {
  AddPose(entity, direction, /*facing=*/true);
}

void DeferredWrites::Play(Entity entity, std::string_view activity) {
  shows_.push_back({.kind = Show::Kind::kPlay, .entity = entity, .text_size = activity.size()});
  text_ += activity;
}

void DeferredWrites::Line(glm::vec3 from, glm::vec3 to, Color color) {
  shows_.push_back({.kind = Show::Kind::kLine, .color = color, .at = from, .to = to});
}

void DeferredWrites::Circle(glm::vec3 center, float radius, Axes axes, Color color) {
  shows_.push_back(
      {.kind = Show::Kind::kCircle, .axes = axes, .color = color, .at = center, .radius = radius});
}

void DeferredWrites::Point(glm::vec3 at, std::string_view label, Color color) {
  shows_.push_back(
      {.kind = Show::Kind::kPoint, .color = color, .at = at, .text_size = label.size()});
  text_ += label;
}

}  // namespace goap::internal::inline agents
