#ifndef GOAP_SQUADS_H_
#define GOAP_SQUADS_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/memory.h"
#include "goap/record.h"
#include "goap/shared.h"

namespace goap {

// The game's own number for a squad, which exists while it has members.
enum class SquadId : uint64_t { kNone = 0 };

// The orders that the game defines are numbered on from these.
enum class SquadOrderKind : uint8_t { kNone, kAttack, kFlank, kSupport, kHold, kRetreat, kFormUp };

// As data has them: "none", "attack", "flank", "support", "hold", "retreat" and "form_up".
std::string_view NameOf(SquadOrderKind kind);
std::optional<SquadOrderKind> FindSquadOrderKind(std::string_view name);

// What has become of a member's last order.
enum class SquadAnswer : uint8_t {
  kNone,  // It has had none, or that has been taken back.
  kPending,
  kDone,
  kFailed,
};

struct SquadOrder {
  static constexpr uint32_t kNoRank = (std::numeric_limits<uint32_t>::max)();

  // `kNone` takes back the order that a member has.
  SquadOrderKind kind = SquadOrderKind::kNone;
  glm::vec3 position = {0, 0, 0};
  // The way that a formation faces. Along the x axis, if it has no length on the ground.
  glm::vec3 heading = {0, 0, 0};
  // The ranks that it is for, both included. The leader's is 0.
  uint32_t first = 1;
  uint32_t last = kNoRank;
  // It is taken back when this is gone from the world,
  Entity target = Entity::kNone;
  // and when the pending order of the member of this rank is answered or replaced.
  uint32_t during = kNoRank;

  friend bool operator==(const SquadOrder&, const SquadOrder&) = default;
};

// A number over the members that have reported it. Without any, all are 0.
struct Figure {
  size_t count = 0;
  double sum = 0;
  double mean = 0;
  double min = 0;
  double max = 0;
};

struct SquadsOptions {
  // Of each squad's shared memory.
  Retention retention = {};
  // The numbers, facts or variables, that members report, such as "health". A flag counts as 0
  // or 1.
  std::vector<std::string> figures = {};
  // The game's own kinds of order, such as "suppress".
  std::vector<std::string> orders = {};
};

namespace internal::inline gameplay {
struct SquadsData;
}  // namespace internal::inline gameplay

// All of a game's squads. Agents take part through the faculty in "goap/squad_member.h". Callbacks
// may read it, and change it by writing a `Sighting`, a `SquadAnswer`, or for a leader a
// `SquadOrder`. The other changes are the game's, between frames.
class Squads {
 public:
  // Fails on a retention that is out of range, or an order that is no name or is there twice.
  static absl::StatusOr<Squads> Create(SquadsOptions options = {});
  // Faculties and behaviors refer to it by address, so it may be moved only before they are made.
  Squads(Squads&&) noexcept;
  Squads& operator=(Squads&&) noexcept;
  ~Squads();

  // The member gets the last rank, and leaves any squad that it was in. `born` is the squads' time
  // when its agent's clock was at 0. Left at 0, it is worked out from the other members' clocks, to
  // within two of their updates. Returns false if either is `kNone`, or `born` is negative or past
  // the end of time.
  [[nodiscard]] bool Join(SquadId squad, Entity member, Time born = {});
  // Later ranks move up, so the second takes over from a leader. Members notice by themselves when
  // one has left the world. Both return false for an entity that is in no squad.
  [[nodiscard]] bool Leave(Entity member);
  [[nodiscard]] bool Promote(Entity member);

  // As `FindSquadOrderKind` and `NameOf`, with the game's own.
  std::optional<SquadOrderKind> FindOrder(std::string_view name) const;
  std::string_view name(SquadOrderKind kind) const;

  // Both return false if there is no such squad, a number is unfit, or an order is `during` one
  // that is not pending. The courier is the runtime's or the crowd's, and the sighting's time is
  // the squads'.
  [[nodiscard]] bool Order(SquadId squad, const SquadOrder& order, Courier& courier);
  [[nodiscard]] bool Report(SquadId squad, const Sighting& sighting, Courier& courier);
  // Returns false unless the member has an order that is not done, and the answer is `kDone` or
  // `kFailed`.
  [[nodiscard]] bool Answer(Entity member, SquadAnswer answer, Courier& courier);

  SquadId squad_of(Entity member) const;
  // By rank. Valid until the squads next change.
  std::span<const Entity> members(SquadId squad) const;
  Entity leader(SquadId squad) const;
  // The last one that it was given.
  SquadOrder order(Entity member) const;
  SquadAnswer answer(Entity member) const;
  Figure figure(SquadId squad, std::string_view name) const;
  std::optional<Sighting> Recall(SquadId squad, Entity entity, Time now) const;

  // Figures are saved by name. A damaged save is refused, and the squads stay as they were.
  Record Save() const;
  absl::Status Restore(const Record& save);

  void Apply(const Sighting& sighting, const Writer& writer, Courier& courier);
  void Apply(const SquadOrder& order, const Writer& writer, Courier& courier);
  void Apply(SquadAnswer answer, const Writer& writer, Courier& courier);

 private:
  friend struct internal::SquadsData;

  explicit Squads(SquadsOptions options);

  std::unique_ptr<internal::SquadsData> data_;
};

}  // namespace goap

#endif  // GOAP_SQUADS_H_
