#ifndef GOAP_GAMEPLAY_SRC_SENSES_SQUADS_DATA_H_
#define GOAP_GAMEPLAY_SRC_SENSES_SQUADS_DATA_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "goap/squads.h"

namespace goap::internal::inline gameplay {

struct SquadData {
  // By rank.
  std::vector<Entity> members = {};
  std::vector<Sighting> sightings = {};
};

struct MemberData {
  SquadId squad = SquadId::kNone;
  Time born = {};
  // The squads' time when it joined, until `born` has been worked out from that. Otherwise 0.
  Time joined = {};
  SquadOrder order = {};
  // The order's number, which no other has. 0 until there is one.
  uint64_t serial = 0;
  SquadAnswer answer = SquadAnswer::kNone;
  // The member and the number of the order that it is `during`.
  Entity partner = Entity::kNone;
  uint64_t partner_serial = 0;
  // What it last reported, by figure.
  std::vector<std::optional<double>> values = {};
};

struct SquadsData {
  static SquadsData& Of(const Squads& squads) { return *squads.data_; }

  // What only the members' faculty writes.
  struct Tally {
    size_t figure = 0;
    double value = 0;
  };
  struct Loss {
    Entity member = Entity::kNone;
  };
  // For the order of that number, if it is still the writer's. With `kNone` it is taken back.
  struct Reply {
    uint64_t serial = 0;
    SquadAnswer answer = SquadAnswer::kNone;
  };
  // Tells the time, for an agent that is in no crowd.
  struct Clock {};

  // Null if there is none.
  SquadData* Find(SquadId squad);
  MemberData* Find(Entity member);

  Figure FigureOf(const SquadData& squad, size_t figure);
  bool Remove(Entity member);
  std::string_view NameOf(SquadOrderKind kind) const;
  // Whether the order that the member's is `during` is no longer pending.
  bool HasLostPartner(const MemberData& member);
  void TakeBack(MemberData& member);
  // Takes back each order that has lost its partner, and wakes the squad if there is `news`.
  void Settle(const SquadData& squad, bool news, Courier& courier);

  // The writer's time by the squads' clock. It must be that member.
  static Time TimeOf(MemberData& member, const Writer& writer);

  void Apply(const Clock& clock, const Writer& writer, Courier& courier);
  void Apply(const Tally& tally, const Writer& writer, Courier& courier);
  void Apply(const Reply& reply, const Writer& writer, Courier& courier);
  void Apply(const Loss& loss, const Writer& writer, Courier& courier);

  SquadsOptions options = {};
  absl::flat_hash_map<SquadId, SquadData> squads = {};
  absl::flat_hash_map<Entity, MemberData> members = {};
  uint64_t orders_given = 0;
  // The latest time that a member has told.
  Time now = {};
};

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_SENSES_SQUADS_DATA_H_
