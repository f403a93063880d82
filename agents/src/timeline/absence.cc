#include "agents/src/timeline/absence.h"

#include <algorithm>

#include "agents/src/context/changes.h"

namespace goap::internal::inline agents {
namespace {

void SetAwayFlags(Team team, bool away) {
  const FactId flag = team.clock_owner().type().domain().away().flag.id();
  for (size_t i = 0; i < team.size(); ++i) SetFact(team[i], flag, away);
}

// A limit without a value limits nothing.
Time LimitOf(const AwayRules& rules, const State& facts) {
  const std::optional<double> seconds = rules.limit ? rules.limit->Number(facts) : std::nullopt;
  return seconds ? std::max(Seconds(*seconds), Time::zero()) : kNever;
}

}  // namespace

Time CountAbsence(Team team, Time away) {
  AgentData& clock_owner = team.clock_owner();
  const AwayRules* rules = clock_owner.type().away;
  if (rules == nullptr) return away;
  std::optional<Time>& left = clock_owner.MakeExtras().away_left;
  if (!left) left = LimitOf(*rules, team.first().facts);
  SetAwayFlags(team, true);
  const Time counted = std::min(away, *left);
  if (*left != kNever) *left -= counted;
  return counted;
}

void EndAbsence(Team team) {
  team.clock_owner().extras->away_left.reset();
  SetAwayFlags(team, false);
}

}  // namespace goap::internal::inline agents
