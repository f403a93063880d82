#include "tools/server/history.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace goap::tool {
namespace {

using internal::Json;
using internal::Role;

constexpr size_t kLongestWaits = 5;
constexpr size_t kMostMarks = 20'000;

Json SecondsJson(std::optional<Time> time) { return time ? Json(ToSeconds(*time)) : Json(); }

// Whether there is a moment at which it is first met, as there is not for one that comes again.
bool IsMilestone(const Goal& goal) {
  const auto reads_old = [](const Expr& want) { return !want.OldReads().empty(); };
  return !goal.maximize && (goal.once || std::ranges::none_of(goal.wants, reads_old));
}

bool IsMet(const Agent& agent, GoalId id) {
  const Goal& goal = agent.domain().goal(id);
  const auto holds = [&](const Expr& want) { return agent.Evaluate(want) == Value(true); };
  return goal.once ? agent.reached(id)
                   : IsMilestone(goal) && std::ranges::all_of(goal.wants, holds);
}

}  // namespace

History::History(const Domain& domain, Time resolution)
    : domain_(domain),
      resolution_(resolution),
      roles_(internal::RolesOf(domain)),
      actions_(domain.action_count()),
      goals_(domain.goal_count()) {}

bool History::IsMarked(ActionId action) const {
  return roles_[Index(action)] == Role::kInvestment || roles_[Index(action)] == Role::kPrestige;
}

void History::See(const Agent& agent) {
  const Time now = agent.time();
  idleness_.See(agent);
  for (uint32_t i = 0; i < actions_.size(); ++i) {
    const ActionId action{i};
    Progress& progress = actions_[i];
    const int64_t times = agent.completed(action) - progress.completed;
    if (times == 0) {
      if (!progress.first && !progress.affordable && agent.CanTap(action))
        progress.affordable = now;
      continue;
    }
    if (IsMarked(action)) NotePurchase(action, times, now);
    progress.completed += times;
    progress.first = progress.first.value_or(now);
  }
  for (uint32_t i = 0; i < goals_.size(); ++i) {
    if (!goals_[i] && IsMet(agent, GoalId{i})) goals_[i] = now;
  }
}

void History::NotePurchase(ActionId action, int64_t times, Time now) {
  Progress& progress = actions_[Index(action)];
  const bool is_near =
      progress.first && now - marks_[progress.mark].time < std::min(resolution_, now / 100);
  if (is_near || (progress.first && marks_.size() >= kMostMarks)) {
    marks_[progress.mark].times += times;
  } else {
    progress.mark = marks_.size();
    marks_.push_back({now, action, times});
  }

  const Wait wait = {last_purchase_, now - last_purchase_, action};
  last_purchase_ = now;
  if (wait.length == Time::zero()) return;
  waits_.insert(std::ranges::upper_bound(waits_, wait.length, std::greater(), &Wait::length), wait);
  if (waits_.size() > kLongestWaits) waits_.pop_back();
}

// Goals, and the first of each purchase that has been made.
Json History::Milestones() const {
  Json list = Json::array();
  for (uint32_t i = 0; i < goals_.size(); ++i) {
    if (!IsMilestone(domain_.goal(GoalId{i}))) continue;
    list.push_back(
        {{"kind", "goal"}, {"name", domain_.name(GoalId{i})}, {"time", SecondsJson(goals_[i])}});
  }
  for (uint32_t i = 0; i < actions_.size(); ++i) {
    if (!IsMarked(ActionId{i}) || !actions_[i].first) continue;
    list.push_back({{"kind", roles_[i] == Role::kPrestige ? "prestige" : "purchase"},
                    {"name", domain_.name(ActionId{i})},
                    {"time", SecondsJson(actions_[i].first)}});
  }
  return list;
}

void History::Describe(const Agent& agent, Json& json) const {
  json["milestones"] = Milestones();
  json["marks"] = json["waits"] = json["unused"] = Json::array();
  for (const auto& [time, action, times] : marks_) {
    json["marks"].push_back(
        {{"kind", roles_[Index(action)] == Role::kPrestige ? "prestige" : "purchase"},
         {"name", domain_.name(action)},
         {"time", ToSeconds(time)},
         {"times", times}});
  }
  std::vector<Wait> waits = waits_;
  if (!marks_.empty())
    waits.push_back({last_purchase_, agent.time() - last_purchase_, ActionId::kNone});
  for (const auto& [from, length, action] : waits) {
    json["waits"].push_back(
        {{"from", ToSeconds(from)},
         {"seconds", ToSeconds(length)},
         {"action", action != ActionId::kNone ? Json(domain_.name(action)) : Json()}});
  }
  for (uint32_t i = 0; i < actions_.size(); ++i) {
    if (actions_[i].first || agent.action() == ActionId{i}) continue;
    json["unused"].push_back({{"action", domain_.name(ActionId{i})},
                              {"affordable", SecondsJson(actions_[i].affordable)}});
  }
  // In the middle of a search, it has no goal either.
  if (!idleness_.since || agent.deciding()) return;
  json["stuck"] = {{"since", ToSeconds(*idleness_.since)}, {"because", Idleness::Causes(agent)}};
}

}  // namespace goap::tool
