#ifndef GOAP_GAMEPLAY_SRC_SQUADS_DATA_H_
#define GOAP_GAMEPLAY_SRC_SQUADS_DATA_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "goap/squads.h"

namespace goap::internal {

struct SquadData {
  // By rank.
  std::vector<Entity> members = {};
  std::vector<Sighting> sightings = {};
};

struct MemberData {
  SquadId squad = SquadId::kNone;
  Time born = {};
  SquadOrder order = {};
  // The order's number, which no other has. 0 until there is one.
  uint64_t serial = 0;
  // What it last reported, by figure.
  std::vector<std::optional<double>> values = {};
};

struct SquadsData {
  // What only the members' faculty writes.
  struct Tally {
    size_t figure = 0;
    double value = 0;
  };
  struct Loss {
    Entity member = Entity::kNone;
  };

  // Null if there is none.
  SquadData* Find(SquadId squad);
  MemberData* Find(Entity member);

  Figure FigureOf(const SquadData& squad, size_t figure);
  bool Remove(Entity member);

  void Apply(const Tally& tally, const Writer& writer, Courier& courier);
  void Apply(const Loss& loss, const Writer& writer, Courier& courier);

  SquadsOptions options = {};
  absl::flat_hash_map<SquadId, SquadData> squads = {};
  absl::flat_hash_map<Entity, MemberData> members = {};
  uint64_t orders_given = 0;
};

}  // namespace goap::internal

#endif  // GOAP_GAMEPLAY_SRC_SQUADS_DATA_H_
