#ifndef GOAP_TESTS_AGENTS_VILLAGER_H_
#define GOAP_TESTS_AGENTS_VILLAGER_H_

#include <string_view>
#include <utility>

#include "tests/agents/fixture.h"

namespace goap {

inline constexpr std::string_view kVillager = R"(
facts: {wood: 0, danger: false, safe: false, energy: 1, axe: true, shelter: true}
actions:
  chop: {duration: 2, needs: [axe], effects: [wood += 1]}
  gather: {cost: 3, duration: 5, effects: [wood += 1]}
  hide: {duration: 1, needs: [shelter], effects: [safe]}
goals:
  stock: {keep_while: [energy > 0], wants: [wood >= 3], priority: 1}
  survive: {when: [danger], wants: [safe], priority: 5})";

inline AgentTypeOptions Chopping(Binding binding) {
  return {.actions = {{"chop", std::move(binding)}}};
}

inline constexpr std::string_view kErrand = R"(
facts: {done: false, open: true}
actions: {visit: {duration: 1, needs: [open], effects: [done]}}
goals: {errand: {wants: [done]}})";

}  // namespace goap

#endif  // GOAP_TESTS_AGENTS_VILLAGER_H_
