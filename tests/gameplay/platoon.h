#ifndef GOAP_TESTS_GAMEPLAY_PLATOON_H_
#define GOAP_TESTS_GAMEPLAY_PLATOON_H_

#include <string_view>
#include <utility>

#include "goap/senses.h"
#include "goap/squad_member.h"
#include "goap/targets.h"
#include "tests/gameplay/yard.h"

namespace goap {

// A leader who learns of a foe sends the next in rank at it, and has the rest form up.
inline constexpr std::string_view kSoldier = R"(
facts:
  order: {one_of: [none, attack, hold, form_up]}
  health: {start: 10, max: 10}
  alert: false
  leads: false
  briefed: false
blackboard:
  {rank: 0, size: 0, post: point, last_seen: point, age: 0.0, total: 0.0, mean: 0.0, lowest: 0.0}
channels: {orders: text}
actions:
  brief: {effects: [briefed], behavior: briefing}
  obey_$kind:
    for: [{kind: attack}, {kind: hold}, {kind: form_up}]
    needs: [order == $kind]
    effects: [order = none]
goals:
  lead: {when: [leads, alert], wants: [briefed]}
  follow_$kind:
    for: [{kind: attack}, {kind: hold}, {kind: form_up}]
    keep_while: [order == $kind]
    when: [order == $kind]
    wants: [order == none]
trees:
  briefing:
    root:
      sequence:
        - give_order: {order: attack, position: last_seen, count: 1}
        - give_order: {order: form_up, first: 2}
)";

inline AgentType SoldierType(const Space& space, Squads& squads) {
  Registry registry;
  EXPECT_TRUE(AddStockBehaviors(registry, {.squads = &squads}).ok());
  const Content content = OrDie(ParseContent(kSoldier, registry));
  const Domain& domain = content.domain;
  const SquadMemberOptions member = {
      .size = "size",
      .rank = "rank",
      .leads = "leads",
      .memory = {.remembers = "alert", .position = "last_seen", .age = "age"},
      .figures = {{"health", "total", "mean", "lowest"}},
      .order_position = "post",
      .orders = "orders",
      .order = "order",
      .spacing = 2};
  AgentTypeOptions options = {
      .registry = &registry,
      .library = &content.library,
      .speed = 4,
      .faculties = {
          OrDie(MakeSight(domain, {.space = &space, .tags = "foe", .range = 3, .squads = &squads})),
          OrDie(MakeSquadMember(domain, squads, member))}};
  TargetOptions targets;
  for (const char* action : {"obey_attack", "obey_hold", "obey_form_up"}) {
    targets.rules.push_back({.action = action, .variable = "post", .range = 0});
  }
  EXPECT_TRUE(AddTargets(options, domain, targets).ok());
  return TypeOf(domain, std::move(options));
}

}  // namespace goap

#endif  // GOAP_TESTS_GAMEPLAY_PLATOON_H_
