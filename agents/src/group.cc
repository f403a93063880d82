#include "goap/group.h"

#include <algorithm>
#include <utility>

#include "agents/src/agent_data.h"
#include "agents/src/faculties.h"
#include "agents/src/snapshots.h"
#include "agents/src/timeline.h"
#include "agents/src/variables.h"

namespace goap {

using internal::AgentData;
using internal::BusyScope;
using internal::Team;

namespace {

void Enroll(AgentData& agent, internal::GroupData& group) {
  agent.group = &group;
  ScheduleTimers(agent);
}

}  // namespace

internal::GroupData::GroupData(AgentType type, RuntimeData& runtime)
    : commons(std::move(type), runtime, {}) {
  commons.paused = true;
  Enroll(commons, *this);
}

Group::Group(AgentType type, Runtime& runtime)
    : data_(std::make_unique<internal::GroupData>(std::move(type), runtime.data())) {}

Group::Group(Group&&) noexcept = default;
Group& Group::operator=(Group&&) noexcept = default;
Group::~Group() = default;

Agent& Group::Add(const AgentOptions& options) {
  const AgentData& commons = data_->commons;
  auto agent = std::make_unique<AgentData>(commons.type_handle, *commons.runtime, options);
  agent->random = Random(options.seed, data_->joined++);
  agent->now = agent->timers_since = agent->root.wake = agent->root.updated = commons.now;
  CreateFaculties(*agent);
  internal::CopyShared(commons.facts, agent->facts);
  internal::CopyVariables(commons, *agent, /*shared_only=*/true);
  return Join(std::move(agent));
}

Agent& Group::Join(std::unique_ptr<AgentData> agent) {
  agent->member = static_cast<uint32_t>(size());
  Enroll(*agent, *data_);
  data_->members.push_back(agent.get());
  return *data_->agents.emplace_back(std::make_unique<Agent>(Agent(std::move(agent))));
}

bool Group::Remove(size_t member) {
  if (member >= size() || !(*this)[member].Stop()) return false;
  data_->members.erase(data_->members.begin() + static_cast<ptrdiff_t>(member));
  data_->agents.erase(data_->agents.begin() + static_cast<ptrdiff_t>(member));
  for (size_t i = member; i < size(); ++i) --data_->members[i]->member;
  return true;
}

size_t Group::size() const { return data_->members.size(); }
Agent& Group::operator[](size_t member) { return *data_->agents[member]; }
const Agent& Group::operator[](size_t member) const { return *data_->agents[member]; }
const State& Group::facts() const { return data_->commons.facts; }
Time Group::time() const { return data_->commons.now; }

AdvanceStatus Group::Advance(Time elapsed) { return internal::Advance(Team(*data_), elapsed); }

AdvanceStatus Group::CatchUp(Time away, Summary& summary, int64_t budget) {
  return internal::CatchUp(Team(*data_), away, summary, budget);
}

bool Group::Reset(std::span<const FactId> keep) {
  if (data_->commons.runtime->busy) return false;
  const BusyScope busy(*data_->commons.runtime);
  const Team team(*data_);
  for (size_t i = 0; i < team.size(); ++i) internal::Reset(team[i], keep);
  internal::Reset(team.keeper(), keep);
  return true;
}

Record Group::Save() const { return internal::Save(Team(*data_)); }

absl::StatusOr<RestoreNotes> Group::Restore(const Record& save) {
  absl::StatusOr<internal::Restored> restored = internal::Restore(Team(*data_), save);
  if (!restored.ok()) return restored.status();
  data_->commons = std::move(*restored->keeper);
  data_->commons.paused = true;
  Enroll(data_->commons, *data_);
  data_->joined = restored->joined;

  const size_t kept = std::min(size(), restored->members.size());
  data_->members.resize(kept);
  data_->agents.resize(kept);
  for (size_t i = 0; i < restored->members.size(); ++i) {
    if (i < kept) {
      Enroll(*data_->members[i] = std::move(*restored->members[i]), *data_);
    } else {
      Join(std::move(restored->members[i]));
    }
  }
  return std::move(restored->notes);
}

}  // namespace goap
