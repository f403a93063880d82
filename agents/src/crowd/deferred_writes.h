#ifndef GOAP_AGENTS_SRC_CROWD_DEFERRED_WRITES_H_
#define GOAP_AGENTS_SRC_CROWD_DEFERRED_WRITES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agents/src/data/runtime_data.h"
#include "goap/debug_draw.h"
#include "goap/shared.h"
#include "goap/world.h"

namespace goap::internal::inline agents {

// When something happened by the crowd's clock, and in whose turn.
struct Stamp {
  Time time = {};
  uint32_t slot = 0;

  friend auto operator<=>(const Stamp&, const Stamp&) = default;
};

// What one job's agents write to things that they share, kept until no job is reading any more. It
// stands in for the game's world and debug drawing, and shows each turn its own moves.
class DeferredWrites final : public World, public DebugDraw, public WriteQueue {
 public:
  struct Change {
    Stamp stamp;
    Writer writer;
    SharedWrite::Apply apply;
    void* shared;
    size_t offset;
  };

  DeferredWrites(World* world, DebugDraw* draw) : world_(world), draw_(draw) {}

  // `ahead` is how far the crowd's clock is ahead of the agent's.
  void BeginTurn(uint32_t slot, Time ahead) {
    turn_ = {ahead, slot};
    first_pose_ = pose_count_;
  }
  Stamp StampOf(Time agent_time) const { return {agent_time + turn_.time, turn_.slot}; }

  void Add(const SharedWrite& write, const Writer& writer) override;
  const std::vector<Change>& changes() const { return changes_; }
  void Apply(const Change& change, Courier& courier) const;

  bool has_poses() const { return pose_count_ > 0; }

  // Each hands its part to the game, and what that throws to the runtime. `Flush` also forgets the
  // changes.
  void FlushPoses(RuntimeData& runtime);
  void Flush(RuntimeData& runtime);

  std::optional<glm::vec3> Position(Entity entity) const override;
  std::optional<glm::vec3> Facing(Entity entity) const override;
  std::optional<glm::vec3> SpawnPoint(Entity entity) const override;
  Axes axes() const override;
  void SetPosition(Entity entity, glm::vec3 position) override;
  void SetFacing(Entity entity, glm::vec3 direction) override;
  void Play(Entity entity, std::string_view activity) override;

  void Line(glm::vec3 from, glm::vec3 to, Color color) override;
  void Circle(glm::vec3 center, float radius, Axes axes, Color color) override;
  void Point(glm::vec3 at, std::string_view label, Color color) override;

 private:
  struct Pose {
    Entity entity;
    glm::vec3 value;
    bool facing;
  };
  // A call that only shows something.
  struct Show {
    enum class Kind : uint8_t { kPlay, kLine, kCircle, kPoint };

    Kind kind = Kind::kPlay;
    Axes axes = Axes::kXYZ;
    Color color = {};
    Entity entity = Entity::kNone;
    glm::vec3 at = {};
    glm::vec3 to = {};
    float radius = 0;
    // Its text follows that of the call before.
    size_t text_size = 0;
  };

  void Perform(const Show& show, std::string_view text);
  void AddPose(Entity entity, glm::vec3 value, bool facing);
  const Pose* FindPose(Entity entity, bool facing) const;

  World* world_;
  DebugDraw* draw_;
  Stamp turn_;
  // Those from `first_pose_` to `pose_count_` are this turn's.
  size_t first_pose_ = 0;
  size_t pose_count_ = 0;
  std::vector<Pose> poses_;
  std::vector<Show> shows_;
  std::string text_;
  std::vector<Change> changes_;
  std::vector<std::byte> bytes_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CROWD_DEFERRED_WRITES_H_
