#ifndef GOAP_AGENTS_SRC_CONTEXT_AGENT_SURROUNDINGS_H_
#define GOAP_AGENTS_SRC_CONTEXT_AGENT_SURROUNDINGS_H_

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "agents/src/data/agent_data.h"
#include "goap/surroundings.h"

namespace goap::internal::inline agents {

// An agent's surroundings for the planner. It refers to the agent.
class AgentSurroundings final : public Surroundings {
 public:
  // Straight ways are enough to see what a plan does, and cost the game nothing.
  enum class Ways : bool { kStraight, kMeasured };

  // Returns false if the agent is nowhere. Its type must have an `ObjectWorld`.
  bool Reset(const AgentData& agent, Ways ways);
  // For an action whose check gives the only target.
  void SetTarget(ActionId action, const Target& target);
  // As they will be when the agent's plans are done, which then count as anybody's.
  void LookAhead(const Point& end);

  const ObjectWorld::Asker& asker() const { return asker_; }

  void Nearest(KindId kind, const Point& center, size_t count,
               std::vector<Object>& found) const override;
  std::optional<Object> Find(Entity entity) const override;
  std::optional<double> PathLength(const Point& from, const Point& to, double range) const override;
  bool Allows(ActionId action, Entity object) const override;
  Site SiteOf(const Domain& domain, ActionId action) const override;

 private:
  // A paused search may go on under another runtime, whose world is another stand-in.
  ObjectWorld::Asker Asking() const;
  // With the coordinate that does not count, if it is a place that has been handed out.
  glm::vec3 InWorld(const Point& point) const;

  const AgentData* agent_ = nullptr;
  ObjectWorld::Asker asker_;
  Ways ways_ = Ways::kStraight;
  std::vector<std::pair<KindId, glm::vec3>> sole_targets_;
  mutable std::vector<glm::vec3> places_;
};

// The type must have an `ObjectWorld`.
RouteState& RouteOf(AgentData& agent);

// Those of its latest search, and the runtime's scratch ones.
AgentSurroundings& OwnSurroundings(AgentData& agent);
AgentSurroundings& ScratchSurroundings(const AgentData& agent);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CONTEXT_AGENT_SURROUNDINGS_H_
