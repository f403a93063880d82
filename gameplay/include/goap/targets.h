#ifndef GOAP_TARGETS_H_
#define GOAP_TARGETS_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "goap/agent_type.h"
#include "goap/domain.h"
#include "goap/objects.h"
#include "goap/reservations.h"
#include "goap/space.h"
#include "goap/terrain.h"

namespace goap {

// Where one action is done. With neither `tags` nor `variable`, it is done at the kind that its
// `at` names, or else the game's own check chooses.
struct TargetRule {
  std::string action = {};
  // At an entity that has one of these and is not reserved by another, which the plan chooses,
  std::string tags = {};
  // or at the point or entity that this variable holds.
  std::string variable = {};

  // The agent first moves to within this distance of the target.
  float range = 1;
  // Targets that are further away than this, in a straight line, do not count.
  float radius = kAnyDistance;
  // Added to the action's cost in a plan, for each world unit of the path, times the domain's
  // `travel_cost`.
  double path_cost = 1;
  // Whether a plan keeps the step's target, if that is an entity, from all other steps that
  // reserve.
  bool reserve = false;
  // Whether an agent that has got there keeps it so after the step, as it would a seat: until it
  // sets off for another target, or is stopped.
  bool keep = false;
};

// What these point to must outlive the agent type.
struct TargetOptions {
  // Needed by rules that have tags.
  const Space* space = nullptr;
  // Open ground, if null.
  const Terrain* terrain = nullptr;
  // Needed by rules that reserve.
  Reservations* reservations = nullptr;
  std::vector<TargetRule> rules = {};
  // Needed by a domain whose actions are done `at` objects. They need no rules.
  Objects* objects = nullptr;
};

// Has the type's plans choose their targets, and count the whole walk. Each action that has a rule
// or an `at` gets a range, and is left out while there is no target that is free and can be
// reached. The rest of its binding stays, and a check that it had must pass too. Call it once for a
// type. Fails and changes nothing on an unknown name or an unfit rule.
absl::Status AddTargets(AgentTypeOptions& type, const Domain& domain, const TargetOptions& options);

}  // namespace goap

#endif  // GOAP_TARGETS_H_
