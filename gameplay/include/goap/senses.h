#ifndef GOAP_SENSES_H_
#define GOAP_SENSES_H_

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "goap/domain.h"
#include "goap/faculty.h"
#include "goap/memory.h"
#include "goap/space.h"
#include "goap/terrain.h"

// Faculties that look at the world. Each does so in the agent's first instant and then once in
// every period, at exact moments that differ from entity to entity. They rest while it is offline.

namespace goap {

class Squads;

struct SensorOptions {
  // The faculty's.
  std::string name = "sensor";
  Time every = std::chrono::milliseconds(250);
  // Sets facts and variables from the world.
  std::function<void(Context&)> sense = {};
};

// Fails without a callback or a positive period.
absl::StatusOr<FacultyPtr> MakeSensor(SensorOptions options);

// The facts or variables that say what is in sight. Any may be left out.
struct SightFeeds {
  std::string sees = {};    // A flag.
  std::string count = {};   // A whole number, up to `max_count`.
  std::string entity = {};  // The nearest, or none.
  // Reals and points, of the nearest. They stay as they were while there is none.
  std::string distance = {};
  std::string position = {};
};

// What the pointers refer to must outlive the faculty.
struct SightOptions {
  std::string name = "sight";
  const Space* space = nullptr;
  // For its line-of-sight test. Nothing is in the way, if null.
  const Terrain* terrain = nullptr;
  // What it looks for. Without any, every entity but the agent's own counts.
  std::string tags = {};
  // In world units, and in degrees from edge to edge. Both edges are included.
  float range = 10;
  float field_of_view = 360;
  // How many of the nearest it takes in, up to 64.
  int max_count = 64;
  Time every = std::chrono::milliseconds(250);

  SightFeeds feeds = {};
  // Where sightings go. The memory has to be among the type's faculties too.
  std::optional<Memory> memory = {};
  Squads* squads = nullptr;
};

// An agent without a facing sees all around, and one without a position nothing. What is at its own
// position is in its field of view. Fails on an option that is out of range, or an unknown name.
absl::StatusOr<FacultyPtr> MakeSight(const Domain& domain, const SightOptions& options);

}  // namespace goap

#endif  // GOAP_SENSES_H_
