#ifndef GOAP_BENCH_SOAK_CONTENT_H_
#define GOAP_BENCH_SOAK_CONTENT_H_

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string_view>

#include "goap/agent_type.h"
#include "goap/basic_world.h"
#include "goap/reservations.h"

// The idle game that the soak plays: workers that plan, sentries that run a tree, and beasts that
// run a machine.

namespace goap::soak {

inline constexpr auto kKinds = std::to_array<std::string_view>({"worker", "sentry", "beast"});

inline constexpr Tags kTree = 1;
inline constexpr Tags kBeast = 2;

// The runs of the game's own behavior. No agent has two at once.
struct Ledger {
  // The number of the run that each entity has under way.
  std::map<Entity, int64_t> open;
  int64_t starts = 0;
};

// What the agents share. It must outlive their types.
struct Commons {
  BasicWorld world{{.axes = Axes::kXZ, .tags = {"tree", "beast"}}};
  Reservations reservations;
  Ledger ledger;
  // Called in every update of the game's own behavior.
  std::function<void(Context&)> meddle;
};

// A type for each of `kKinds`. Editions differ in costs and durations, and share their handles.
std::array<AgentType, kKinds.size()> LoadTypes(Commons& commons, int64_t edition);

}  // namespace goap::soak

#endif  // GOAP_BENCH_SOAK_CONTENT_H_
