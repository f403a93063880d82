#ifndef GOAP_BENCH_SOAK_SOAK_H_
#define GOAP_BENCH_SOAK_SOAK_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "bench/soak/content.h"
#include "goap/crowd.h"
#include "goap/random.h"

namespace goap::soak {

// What a soak has been through.
struct Tally {
  int64_t turns = 0;
  int64_t disturbances = 0;
  int64_t orders = 0;
  int64_t removals = 0;
  int64_t events = 0;
  int64_t failed_steps = 0;
  int64_t restores = 0;
  int64_t reloads = 0;
  // The most at any audit.
  size_t reservations = 0;
};

// A crowd of a constant size in a world, and a game that will not leave it alone.
class Soak {
 public:
  Soak(size_t agents, uint64_t seed);

  // Disturbs the crowd, and plays one frame.
  void PlayFrame();
  // Checks that the reservations and the runs under way belong to living agents.
  void Audit();
  // Takes everything through its text and back.
  void SaveAndRestore();
  // Moves the agents over to the next edition of the content.
  void Reload();
  // Removes every agent, and checks that nothing of theirs is left.
  void Disband();

  const Tally& tally() const { return tally_; }
  int64_t runs() const { return commons_.ledger.starts; }

 private:
  struct Citizen {
    size_t kind = 0;
    GroupId household = GroupId::kNone;
    AgentId id = AgentId::kNone;
    Entity body = Entity::kNone;
  };

  template <typename T>
  T& Any(std::vector<T>& all) {
    return all[random_.Between(0, std::ssize(all) - 1)];
  }
  glm::vec3 Anywhere();

  void Settle(Citizen& citizen);
  void Evict(const Citizen& citizen);
  void Disturb();
  void Disturb(Agent& agent);
  void Meddle(Context& context);
  void GiveOrder(Agent& agent);
  Record Save() const;

  Random random_;
  // Of the square world.
  float side_;
  glm::vec3 viewer_;
  Commons commons_;
  std::vector<Event> events_;
  Crowd crowd_;
  std::vector<TypeId> types_;
  std::vector<Citizen> citizens_;
  std::vector<Entity> trees_;
  Tally tally_;
};

}  // namespace goap::soak

#endif  // GOAP_BENCH_SOAK_SOAK_H_
