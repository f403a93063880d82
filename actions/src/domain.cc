#include "goap/domain.h"

#include "actions/src/checker.h"
#include "actions/src/domain_data.h"

namespace goap {

Domain::Domain(std::shared_ptr<const internal::DomainData> data) : data_(std::move(data)) {}

const Schema& Domain::schema() const { return data_->schema; }
const State& Domain::start() const { return data_->start; }

size_t Domain::action_count() const { return data_->actions.items.size(); }
size_t Domain::goal_count() const { return data_->goals.items.size(); }
size_t Domain::timer_count() const { return data_->timers.items.size(); }

const Action& Domain::action(ActionId id) const { return data_->actions.items[Index(id)]; }
const Goal& Domain::goal(GoalId id) const { return data_->goals.items[Index(id)]; }
const Timer& Domain::timer(TimerId id) const { return data_->timers.items[Index(id)]; }

const std::string& Domain::name(FactId id) const { return data_->schema[id].name; }
const std::string& Domain::name(ActionId id) const { return data_->actions.names[Index(id)]; }
const std::string& Domain::name(GoalId id) const { return data_->goals.names[Index(id)]; }
const std::string& Domain::name(TimerId id) const { return data_->timers.names[Index(id)]; }

std::optional<FactId> Domain::FindFact(std::string_view name) const {
  return data_->schema.Find(name);
}
std::optional<ActionId> Domain::FindAction(std::string_view name) const {
  return data_->actions.Find(name);
}
std::optional<GoalId> Domain::FindGoal(std::string_view name) const {
  return data_->goals.Find(name);
}
std::optional<TimerId> Domain::FindTimer(std::string_view name) const {
  return data_->timers.Find(name);
}

size_t Domain::mood_count() const { return data_->moods.items.size(); }
const Mood& Domain::mood(MoodId id) const { return data_->moods.items[Index(id)]; }
const std::string& Domain::name(MoodId id) const { return data_->moods.names[Index(id)]; }
std::optional<MoodId> Domain::FindMood(std::string_view name) const {
  return data_->moods.Find(name);
}

std::string_view Domain::Renamed(std::string_view former) const {
  const auto found = data_->renames.find(former);
  return found == data_->renames.end() ? std::string_view() : found->second;
}

absl::Status Domain::Check(const Goal& goal) const {
  std::vector<BuildError> errors;
  internal::Check(schema(), "", goal, errors);
  return internal::ToStatus(errors);
}

const std::vector<Effect>& Domain::planned_effects(ActionId id) const {
  return action(id).expects.empty() ? action(id).effects : data_->combined_effects[Index(id)];
}

std::optional<double> Domain::Apply(ActionId id, State& state) const {
  if (!AllHold(action(id).needs, state)) return std::nullopt;
  const std::optional<double> cost = action(id).cost.Number(state);
  if (!cost || *cost < 0 || !ApplyEffects(planned_effects(id), state)) return std::nullopt;
  return cost;
}

}  // namespace goap
