#include "goap/group.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "agents/src/context/api_call.h"
#include "agents/src/context/changes.h"
#include "agents/src/context/variables.h"
#include "agents/src/data/agent_data.h"
#include "agents/src/save/agent_record.h"
#include "agents/src/timeline/catch_up.h"
#include "agents/src/timeline/timeline.h"

namespace goap {

using internal::AgentData;
using internal::BusyScope;
using internal::Team;

namespace {

void Enroll(AgentData& agent, internal::GroupData& group) {
  agent.group = &group;
  RescheduleTimers(agent);
}

bool IsShared(const State& facts, FactId fact) {
  return Index(fact) < facts.schema().fact_count() && facts.schema()[fact].shared;
}

}  // namespace

internal::GroupData::GroupData(AgentType type, RuntimeData& runtime, Time birth)
    : commons(std::move(type), runtime, {}, birth) {
  commons.paused = true;
  Enroll(commons, *this);
}

void internal::GroupData::SetCommons(AgentData data) {
  commons = std::move(data);
  commons.paused = true;
  Enroll(commons, *this);
}

AgentData internal::GroupData::MakeMember(const AgentOptions& options) {
  AgentData agent(commons.type_handle, *commons.runtime, options, commons.now);
  agent.random = Random(SeedOf(options), joined++);
  CopyShared(commons.facts, agent.facts);
  CopyVariables(commons, agent, /*shared_only=*/true);
  return agent;
}

void internal::GroupData::Admit(AgentData& agent) {
  agent.member = static_cast<uint32_t>(members.size());
  Enroll(agent, *this);
  members.push_back(&agent);
}

void internal::GroupData::Dismiss(const AgentData& agent) {
  members.erase(members.begin() + agent.member);
  for (size_t i = agent.member; i < members.size(); ++i) --members[i]->member;
}

Group::Group(AgentType type, Runtime& runtime)
    : data_(std::make_unique<internal::GroupData>(std::move(type),
                                                  internal::RuntimeData::Of(runtime))) {}

Group::Group(Group&&) noexcept = default;

Group& Group::operator=(Group&& other) noexcept {
  Dispose(std::exchange(data_, std::move(other.data_)));
  return *this;
}

Group::~Group() { Dispose(std::move(data_)); }

Agent& Group::Add(const AgentOptions& options) {
  return *FromOutside(data_->commons, [&](AgentData& commons) {
    return &Join(*commons.group, std::make_unique<AgentData>(commons.group->MakeMember(options)));
  });
}

Agent& Group::Join(internal::GroupData& group, std::unique_ptr<AgentData> agent) {
  AgentData& member = *agent;
  Agent& joined = *group.agents.emplace_back(std::make_unique<Agent>(Agent(std::move(agent))));
  group.Admit(member);
  return joined;
}

bool Group::Remove(size_t member) {
  if (member >= size() || data_->commons.runtime->busy) return false;
  return Serve(data_->commons, [&](AgentData& commons) {
    internal::GroupData& group = *commons.group;
    PassOwedTime(commons);
    std::ignore = group.agents[member]->Stop();
    group.Dismiss(*group.members[member]);
    group.agents.erase(group.agents.begin() + static_cast<ptrdiff_t>(member));
    return true;
  });
}

size_t Group::size() const { return data_->members.size(); }
Agent& Group::operator[](size_t member) { return *data_->agents[member]; }
const Agent& Group::operator[](size_t member) const { return *data_->agents[member]; }
const State& Group::facts() const { return data_->commons.facts; }
Time Group::time() const { return data_->commons.now; }

bool Group::Set(FactId fact, const Value& value) {
  return IsShared(facts(), fact) && FromOutside(data_->commons, [&](AgentData& commons) {
           return SetFact(commons, fact, value);
         });
}

bool Group::Add(FactId fact, const Value& amount) {
  return IsShared(facts(), fact) && FromOutside(data_->commons, [&](AgentData& commons) {
           return AddToFact(commons, fact, amount);
         });
}

AdvanceStatus Group::Advance(Time elapsed) {
  return Serve(data_->commons, [&](AgentData& commons) {
    return internal::Advance(Team(*commons.group), elapsed);
  });
}

AdvanceStatus Group::CatchUp(Time away, Summary& summary, int64_t budget) {
  return Serve(data_->commons, [&](AgentData& commons) {
    return internal::CatchUp(Team(*commons.group), away, summary, budget);
  });
}

bool Group::Reset(std::span<const FactId> keep) {
  if (data_->commons.runtime->busy) return false;
  return Serve(data_->commons, [&](AgentData& commons) {
    PassOwedTime(commons);
    const BusyScope busy(*commons.runtime);
    const Team team(*commons.group);
    for (size_t i = 0; i < team.size(); ++i) internal::Reset(team[i], keep);
    internal::Reset(commons, keep);
    return true;
  });
}

Record Group::Save() const { return internal::Save(Team(*data_)); }

absl::StatusOr<RestoreNotes> Group::Restore(const Record& save) {
  absl::StatusOr<internal::Restored> restored = internal::Restore(Team(*data_), save);
  if (!restored.ok()) return restored.status();
  data_->SetCommons(std::move(*restored->keeper));
  data_->joined = restored->joined;

  const size_t kept = std::min(size(), restored->members.size());
  data_->members.resize(kept);
  data_->agents.resize(kept);
  for (size_t i = 0; i < restored->members.size(); ++i) {
    if (i < kept) {
      Enroll(*data_->members[i] = std::move(*restored->members[i]), *data_);
    } else {
      Join(*data_, std::move(restored->members[i]));
    }
  }
  return std::move(restored->notes);
}

}  // namespace goap
