#include "bindings/c/src/world/world.h"

#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "bindings/c/src/convert/values.h"

namespace goap::c {
namespace {

constexpr size_t kMaxTags = 64;

class HostWorld final : public World {
 public:
  explicit HostWorld(const goap_world_options& host) : host_(host) {}

  std::optional<glm::vec3> Position(Entity entity) const override {
    return Read(host_.position, entity);
  }
  void SetPosition(Entity entity, glm::vec3 position) override {
    Write(host_.set_position, entity, ToC(position));
  }
  Axes axes() const override { return static_cast<Axes>(host_.axes); }
  std::optional<glm::vec3> SpawnPoint(Entity entity) const override {
    return Read(host_.spawn_point, entity);
  }
  std::optional<glm::vec3> Facing(Entity entity) const override {
    return Read(host_.facing, entity);
  }
  void SetFacing(Entity entity, glm::vec3 direction) override {
    Write(host_.set_facing, entity, ToC(direction));
  }
  void Play(Entity entity, std::string_view activity) override {
    if (host_.play != nullptr) host_.play(host_.user, ToC(entity), std::string(activity).c_str());
  }

 private:
  std::optional<glm::vec3> Read(decltype(goap_world_options::position) read, Entity entity) const {
    goap_vec3 value = {};
    if (read == nullptr || read(host_.user, ToC(entity), &value) == 0) return std::nullopt;
    return FromC(value);
  }
  void Write(decltype(goap_world_options::set_position) write, Entity entity,
             goap_vec3 value) const {
    if (write != nullptr) write(host_.user, ToC(entity), &value);
  }

  goap_world_options host_;
};

class HostSpace final : public Space {
 public:
  HostSpace(const goap_world_options& host, SpaceOptions options)
      : Space(std::move(options)), host_(host) {}

 private:
  void Visit(const Area& area, Visitor visit) const override {
    const goap_area asked = {area.tags, ToC(area.except), ToC(area.center), area.radius};
    const goap_neighbor* found = nullptr;
    const uint32_t count = host_.query(host_.user, &asked, &found);
    for (uint32_t i = 0; found != nullptr && i < count; ++i) {
      visit(Entity{found[i].entity}, FromC(found[i].position));
    }
  }

  goap_world_options host_;
};

class HostMover final : public Mover {
 public:
  explicit HostMover(const goap_world_options& host) : host_(host) {}

  MoveStatus Step(World& world, const Move& move) override {
    if (host_.move == nullptr) return MoveStraight(world, move);
    const std::optional<glm::vec3> before = world.Position(move.entity);
    if (!before) return MoveStatus::kBlocked;
    const goap_move asked = {.size = sizeof(goap_move),
                             .axes = static_cast<uint32_t>(move.axes),
                             .entity = ToC(move.entity),
                             .elapsed = move.elapsed.count(),
                             .destination = ToC(move.destination),
                             .range = move.range,
                             .speed = move.speed,
                             .running = move.running ? 1U : 0U};
    goap_vec3 after = ToC(*before);
    const uint32_t status = host_.move(host_.user, &asked, &after);
    if (status > GOAP_BLOCKED || !IsFinite(after)) return MoveStatus::kBlocked;
    if (FromC(after) != *before) world.SetPosition(move.entity, FromC(after));
    return static_cast<MoveStatus>(status);
  }
  void Halt(World& /*world*/, Entity entity) override {
    if (host_.halt != nullptr) host_.halt(host_.user, ToC(entity));
  }
  std::optional<glm::vec3> Reachable(World& /*world*/, Entity entity, glm::vec3 point) override {
    if (host_.reachable == nullptr) return point;
    goap_vec3 nearby = ToC(point);
    if (host_.reachable(host_.user, ToC(entity), &nearby) == 0 || !IsFinite(nearby)) {
      return std::nullopt;
    }
    return FromC(nearby);
  }

 private:
  goap_world_options host_;
};

class HostTerrain final : public Terrain {
 public:
  explicit HostTerrain(const goap_world_options& host) : host_(host) {}

  bool Sees(glm::vec3 from, glm::vec3 to) const override {
    const goap_vec3 ends[] = {ToC(from), ToC(to)};
    return host_.sees == nullptr || host_.sees(host_.user, &ends[0], &ends[1]) != 0;
  }
  std::optional<double> PathLength(glm::vec3 from, glm::vec3 to, float range,
                                   Axes axes) const override {
    if (host_.path_length == nullptr) return Terrain::PathLength(from, to, range, axes);
    const goap_vec3 ends[] = {ToC(from), ToC(to)};
    return host_.path_length(host_.user, &ends[0], &ends[1], range);
  }

 private:
  goap_world_options host_;
};

SquadsOptions SquadsOptionsOf(const goap_world_options& options) {
  SquadsOptions squads = {.figures = List(options.figures, "figures"),
                          .orders = List(options.orders, "orders")};
  if (options.squad_memory != nullptr) {
    squads.retention = RetentionOf(Sized(options.squad_memory, "squad_memory"));
  }
  return squads;
}

}  // namespace

WorldObject::WorldObject(const goap_world_options& options)
    : squads_options_(SquadsOptionsOf(options)),
      squads_(Take(Squads::Create(squads_options_), GOAP_BAD_ARGUMENT)) {
  SpaceOptions space = {.axes = EnumOf(options.axes, Axes::kXY, "axes"),
                        .tags = List(options.tags, "tags")};
  AtMost(static_cast<uint32_t>(space.tags.size()), kMaxTags, "the number of tags");
  if (options.position != nullptr) {
    world_ = std::make_unique<HostWorld>(options);
    if (options.query != nullptr) space_ = std::make_unique<HostSpace>(options, std::move(space));
  } else if (options.set_position != nullptr || options.facing != nullptr ||
             options.set_facing != nullptr || options.spawn_point != nullptr ||
             options.play != nullptr || options.query != nullptr) {
    Fail(GOAP_BAD_ARGUMENT, "position is null, and the other callbacks for entities need it");
  } else {
    auto kept = std::make_unique<BasicWorld>(std::move(space));
    kept_ = kept.get();
    world_ = std::move(kept);
  }
  if (options.move != nullptr || options.halt != nullptr || options.reachable != nullptr) {
    mover_ = std::make_unique<HostMover>(options);
  }
  if (options.sees != nullptr || options.path_length != nullptr) {
    terrain_ = std::make_unique<HostTerrain>(options);
  }
}

void WorldObject::RequireQuery(std::string_view who) const {
  if (space() != nullptr) return;
  Fail(GOAP_BAD_ARGUMENT, who, " need the world's query for entities, and it has none");
}

BasicWorld& WorldObject::kept() const {
  if (kept_ == nullptr) Fail(GOAP_BAD_ARGUMENT, "the host keeps this world's entities itself");
  return *kept_;
}

Retention RetentionOf(const goap_memory& memory) {
  const Retention usual;
  return {.capacity = Amount(memory.capacity, usual.capacity, "capacity"),
          .half_life = TimeAmount(memory.half_life, usual.half_life, "half_life"),
          .threshold = Amount(memory.threshold, usual.threshold, "threshold")};
}

Record WorldObject::Save() const {
  Record save;
  if (kept_ != nullptr) save["entities"] = kept_->Save();
  save["reservations"] = reservations_.Save();
  save["squads"] = squads_.Save();
  return save;
}

absl::Status WorldObject::Restore(const Record& save) {
  const auto restore = [&](const Record& from) {
    const auto part = [&](std::string_view key, auto& object) {
      const Record* record = from.Find(key);
      return record != nullptr
                 ? object.Restore(*record)
                 : absl::DataLossError(
                       Cat("it is not this kind of world's save: ", Quoted(key), " is missing"));
    };
    absl::Status status = kept_ != nullptr ? part("entities", *kept_) : absl::OkStatus();
    status.Update(part("reservations", reservations_));
    status.Update(part("squads", squads_));
    return status;
  };
  const Record before = Save();
  absl::Status status = restore(save);
  if (!status.ok()) restore(before).IgnoreError();
  return status;
}

WorldObject& NeededWorld(WorldObject* world, std::string_view name) {
  if (world == nullptr) Fail(GOAP_BAD_ARGUMENT, "the type has no world, which is needed by ", name);
  return *world;
}

}  // namespace goap::c
