#ifndef GOAP_MEMORY_H_
#define GOAP_MEMORY_H_

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "glm/vec3.hpp"
#include "goap/agent.h"
#include "goap/decaying.h"
#include "goap/faculty.h"

namespace goap {

// Where something was last known to be.
struct Sighting {
  // `kNone` for a noise, or anything else that has no name.
  Entity entity = Entity::kNone;
  glm::vec3 position = {0, 0, 0};
  // How sure it was, above 0 and at most 1, and when.
  Decaying confidence = {.value = 1};

  friend bool operator==(const Sighting&, const Sighting&) = default;
};

// How much a memory holds, and for how long.
struct Retention {
  // One sighting an entity, up to 64. A new one displaces the least sure, if it is surer.
  int capacity = 4;
  Time half_life = std::chrono::seconds(5);
  // A sighting is forgotten as soon as its confidence is below this, which is above 0.
  double threshold = 0.1;
};

// The facts or variables that describe the surest sighting, or the nearest of several as sure. Any
// may be left out. With nothing remembered, `position` and `age` stay as they were.
struct MemoryFeeds {
  std::string remembers = {};   // A flag.
  std::string entity = {};      // An entity.
  std::string position = {};    // A point.
  std::string confidence = {};  // A real.
  std::string age = {};         // A real, in seconds.
};

struct MemoryOptions {
  // The faculty's.
  std::string name = "memory";
  Retention retention = {};
  MemoryFeeds feeds = {};
  // How often the feeds follow the decay. News and forgetting reach them at once.
  Time every = std::chrono::milliseconds(250);
  // A channel of points, each of which is noted as a noise with that confidence.
  std::string hears = {};
  double noise = 0.5;
};

// An agent's short-term memory. Confidence is computed from the time when it is read, so no frame
// rate changes it. An entity that has left the world is forgotten. A copy is a cheap reference to
// the same one.
class Memory {
 public:
  // Fails on an option that is out of range, or a name that does not fit the domain.
  static absl::StatusOr<Memory> Create(const Domain& domain, const MemoryOptions& options);

  // For `AgentTypeOptions::faculties`.
  FacultyPtr faculty() const;
  const Retention& retention() const;

  // Notes that the entity is there now. Returns false if the agent's type does not have this
  // memory, the position is not finite, or the confidence is not above 0 and at most 1.
  [[nodiscard]] bool Note(Context& context, Entity entity, glm::vec3 position,
                          double confidence = 1) const;
  [[nodiscard]] bool Note(Agent& agent, Entity entity, glm::vec3 position,
                          double confidence = 1) const;
  void Forget(Context& context, Entity entity) const;
  void Forget(Agent& agent, Entity entity) const;

  // As it was noted. `confidence.At(now, half_life)` is how sure it is now.
  std::optional<Sighting> Recall(const Context& context, Entity entity) const;
  std::optional<Sighting> Recall(const Agent& agent, Entity entity) const;

 private:
  class Keeper;

  explicit Memory(std::shared_ptr<const Keeper> keeper);

  std::shared_ptr<const Keeper> keeper_;
};

}  // namespace goap

#endif  // GOAP_MEMORY_H_
