#ifndef GOAP_AGENTS_SRC_TIMELINE_COURIER_H_
#define GOAP_AGENTS_SRC_TIMELINE_COURIER_H_

#include <map>
#include <string_view>

#include "goap/shared.h"

namespace goap::internal::inline agents {

struct AgentData;

// A courier, but for the way in which agents are found.
class AgentCourier : public Courier {
 public:
  bool Send(Entity to, std::string_view channel, const Datum& payload) final;
  bool Set(Entity of, std::string_view variable, const Datum& value) final;
  bool Wake(Entity entity) final;
  bool Refuse(Entity entity, ActionId action) final;

 protected:
  ~AgentCourier() = default;

 private:
  // The agent, ready to be changed, or null.
  virtual AgentData* Reach(Entity entity) = 0;
};

// The agents of one runtime that are in no crowd.
class Directory final : public AgentCourier {
 public:
  void Add(AgentData& agent);
  void Remove(const AgentData& agent);

 private:
  AgentData* Reach(Entity entity) override;

  std::multimap<Entity, AgentData*> agents_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_TIMELINE_COURIER_H_
