#ifndef GOAP_AGENTS_SRC_TIMELINE_COURIER_H_
#define GOAP_AGENTS_SRC_TIMELINE_COURIER_H_

#include <string_view>

#include "absl/functional/function_ref.h"
#include "agents/src/context/changes.h"
#include "agents/src/data/work_limits.h"
#include "goap/shared.h"

namespace goap::internal::inline agents {

// Implements `Courier`. A subclass says how an agent is found.
class AgentCourier : public Courier {
 public:
  bool Send(Entity to, std::string_view channel, const Datum& payload) final;
  bool Set(Entity of, std::string_view variable, const Datum& value) final;
  bool Wake(Entity entity) final;
  bool Refuse(Entity entity, ActionId action) final;

  // The agent, ready to be changed, or null.
  virtual AgentData* Reach(Entity entity) = 0;
  // Visits each agent that has an entity, in a fixed order. Their clocks may be behind.
  virtual void ForEachAgent(absl::FunctionRef<void(AgentData&)> visit) = 0;

  // The game time that is being played.
  struct Stretch {
    Time start;
    Time end;
  };
  virtual Stretch Present(const AgentData& caller) const {
    return {caller.now - kShortestFrame, caller.now};
  }

 protected:
  ~AgentCourier() = default;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_TIMELINE_COURIER_H_
