#include "agents/src/execution/object_step.h"

#include <optional>
#include <vector>

#include "actions/internal/object_view.h"
#include "agents/src/context/agent_context.h"
#include "agents/src/context/agent_surroundings.h"
#include "agents/src/execution/apply_action.h"
#include "agents/src/execution/promises.h"

namespace goap::internal::inline agents {
namespace {

std::optional<Object> ObjectOf(AgentData& agent, Entity entity) {
  const ObjectWorld* world = agent.type().objects.get();
  std::optional<Object> object;
  if (world == nullptr || agent.runtime->options.world == nullptr) return object;
  agent.runtime->Guard([&] {
    object = world->Find({agent.entity, agent.runtime->options.world}, entity,
                         ObjectWorld::Promises::kIgnored);
  });
  return object;
}

std::optional<Object> FacedObject(AgentData& agent, const Pursuit& pursuit) {
  std::optional<Object> object = ObjectOf(agent, pursuit.plan.front().target);
  if (!object || object->kind != agent.type().action(pursuit.action()).action->at) return {};
  BringIntoView(agent.type().domain(), *object, agent.facts);
  return object;
}

// What the step has made of a fact, applied to what others have made of it meanwhile.
Scalar Merged(Field field, Scalar before, Scalar after, Scalar now) {
  if (after == before) return now;
  if (now == before || !IsNumber(field.type)) return after;
  field.clamp = true;
  return Fit(field, Compute(Op::kAdd, now, Compute(Op::kSubtract, after, before))).value_or(after);
}

struct Lander {
  struct Effects {
    AgentData* agent = nullptr;
    Pursuit* pursuit = nullptr;
  };
  struct Differences {
    AgentData* agent = nullptr;
    Entity object = Entity::kNone;
  };

  static void Apply(const Effects& effects, const Writer& /*writer*/, Courier& /*courier*/) {
    AgentData& agent = *effects.agent;
    Pursuit& pursuit = *effects.pursuit;
    if (pursuit.step.landing != LandingState::kAsked) return;
    pursuit.step.landing = LandingState::kLost;
    // A step that has used its object up by itself goes by what it last saw.
    const std::optional<Object> object = FacedObject(agent, pursuit);
    if (!object && !pursuit.step.consumes_target) return;
    pursuit.step.landing = LandingState::kFailed;
    if (ApplyAction(agent, pursuit.action(), {}, agent.offline, &pursuit) != Reason::kSucceeded)
      return;
    pursuit.step.landing = LandingState::kLanded;
    if (object) agent.type().objects->Store(*object, agent.facts);
    PublishPromises(agent);
  }

  static void Apply(const Differences& differences, const Writer& /*writer*/,
                    Courier& /*courier*/) {
    AgentData& agent = *differences.agent;
    const Domain& domain = agent.type().domain();
    RouteState& route = RouteOf(agent);
    const KindId kind = KindInView(domain, route.before);
    const std::optional<Object> object = ObjectOf(agent, differences.object);
    if (!object || object->kind != kind) return;
    for (const FactId fact : domain.kind(kind).facts) {
      const Scalar now = ValueOf(object->facts ? *object->facts : domain.start(), fact);
      Store(fact,
            Merged(FieldOf(agent.facts, fact), ValueOf(route.before, fact),
                   ValueOf(route.after, fact), now),
            route.after);
    }
    agent.type().objects->Store(*object, route.after);
  }
};

// The agent makes no decision until it has the answer.
template <typename Change>
void AskToLand(AgentData& agent, const Change& change) {
  static constinit Lander lander;
  agent.runtime->Guard([&] { AgentContext(agent).Ask(lander, change); });
  if (agent.runtime->turn.deferred != nullptr) agent.runtime->turn.world_stale = true;
}

}  // namespace

bool FaceObject(AgentData& agent, const Pursuit& pursuit) {
  return FacedObject(agent, pursuit).has_value();
}

void LeaveObject(AgentData& agent) { ClearView(agent.type().domain(), agent.facts); }

Reason CheckObject(AgentData& agent, const Pursuit& pursuit) {
  const ActionInfo& info = agent.type().action(pursuit.action());
  if (!info.has_object()) return Reason::kNone;
  if (!FaceObject(agent, pursuit)) return Reason::kTargetLost;
  return AllHold(info.conditions, agent.facts) ? Reason::kNone : Reason::kNeedsUnmet;
}

void LandEffects(AgentData& agent, Pursuit& pursuit) {
  pursuit.step.landing = LandingState::kAsked;
  AskToLand(agent, Lander::Effects{&agent, &pursuit});
}

bool PrepareObjectEffects(AgentData& agent, const Pursuit& pursuit) {
  const Schema& schema = agent.facts.schema();
  RouteState& route = RouteOf(agent);
  route.before = route.after = agent.facts;
  std::vector<Effect> effects;
  for (const Effect& effect : agent.type().action(pursuit.action()).effects.all) {
    if (schema[effect.fact].kind != KindId::kNone) effects.push_back(effect);
  }
  return ApplyEffects(effects, route.after);
}

void LandObjectEffects(AgentData& agent, Pursuit& pursuit) {
  RouteState& route = RouteOf(agent);
  const Domain& domain = agent.type().domain();
  for (const FactId fact : domain.kind(domain.action(pursuit.action()).at).facts) {
    const Scalar value = ValueOf(agent.facts, fact);
    if (value != ValueOf(route.before, fact)) Store(fact, value, route.after);
  }
  if (route.after == route.before) return;
  AskToLand(agent, Lander::Differences{&agent, pursuit.plan.front().target});
}

void NoteObject(AgentData& agent, const Pursuit& pursuit) {
  const auto& done_flags = DomainData::Of(agent.type().domain()).done_flags;
  const auto done = done_flags.find(pursuit.action());
  if (done == done_flags.end()) return;
  NoteVisit({pursuit.action(), pursuit.plan.front().target}, RouteOf(agent).visits);
  Store(done->second, Scalar::Whole(1), agent.facts);
}

}  // namespace goap::internal::inline agents
