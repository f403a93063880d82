#ifndef GOAP_AGENTS_SRC_TIMELINE_COURIER_H_
#define GOAP_AGENTS_SRC_TIMELINE_COURIER_H_

#include <string_view>

#include "agents/src/context/changes.h"
#include "goap/shared.h"

namespace goap::internal::inline agents {

// Implements `Courier`. A subclass says how an agent is found.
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

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_TIMELINE_COURIER_H_
