#include "goap/group.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <tuple>
#include <utility>

#include "agents/src/context/api_call.h"
#include "agents/src/context/changes.h"
#include "agents/src/execution/reset.h"
#include "agents/src/save/agent_record.h"
#include "agents/src/timeline/catch_up.h"
#include "agents/src/timeline/timeline.h"
#include "worldstate/internal/state_box.h"

namespace goap {

using internal::AgentData;
using internal::BusyScope;
using internal::Team;

namespace {

bool IsShared(const State& facts, FactId fact) {
  return Index(fact) < facts.schema().fact_count() && facts.schema()[fact].shared;
}

}  // namespace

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
  return *FromOutside(data_->shared_data, [&](AgentData& shared_data) {
    return &Join(*shared_data.group,
                 std::make_unique<AgentData>(shared_data.group->MakeMember(options)));
  });
}

Agent& Group::Join(internal::GroupData& group, std::unique_ptr<AgentData> agent) {
  AgentData& member = *agent;
  Agent& joined = *group.agents.emplace_back(std::make_unique<Agent>(Agent(std::move(agent))));
  group.AddMember(member);
  return joined;
}

bool Group::Remove(size_t member) {
  if (member >= size() || data_->shared_data.runtime->call.busy) return false;
  return RunApiCall(data_->shared_data, [&](AgentData& shared_data) {
    internal::GroupData& group = *shared_data.group;
    CompleteCatchUp(shared_data);
    std::ignore = group.agents[member]->Stop();
    group.RemoveMember(*group.members[member]);
    group.agents.erase(group.agents.begin() + static_cast<ptrdiff_t>(member));
    return true;
  });
}

size_t Group::size() const { return data_->members.size(); }
Agent& Group::operator[](size_t member) { return *data_->agents[member]; }
const Agent& Group::operator[](size_t member) const { return *data_->agents[member]; }
const State& Group::facts() const { return data_->shared_data.facts; }
Time Group::time() const { return data_->shared_data.now; }
Time Group::owed() const { return Owed(data_->shared_data); }

bool Group::Set(FactId fact, const Value& value) {
  return IsShared(facts(), fact) && FromOutside(data_->shared_data, [&](AgentData& shared_data) {
           return SetFact(shared_data, fact, value);
         });
}

bool Group::Add(FactId fact, const Value& amount) {
  return IsShared(facts(), fact) && FromOutside(data_->shared_data, [&](AgentData& shared_data) {
           return AddToFact(shared_data, fact, amount);
         });
}

AdvanceStatus Group::Advance(Time elapsed, int64_t budget) {
  return RunApiCall(data_->shared_data, [&](AgentData& shared_data) {
    return internal::Advance(Team(*shared_data.group), elapsed, budget);
  });
}

AdvanceStatus Group::CatchUp(Time away, Summary& summary, int64_t budget) {
  return RunApiCall(data_->shared_data, [&](AgentData& shared_data) {
    return internal::CatchUp(Team(*shared_data.group), away, summary, budget);
  });
}

bool Group::Reset(std::span<const FactId> keep) {
  if (data_->shared_data.runtime->call.busy) return false;
  return RunApiCall(data_->shared_data, [&](AgentData& shared_data) {
    CompleteCatchUp(shared_data);
    const BusyScope busy(*shared_data.runtime);
    const Team team(*shared_data.group);
    for (size_t i = 0; i < team.size(); ++i) internal::Reset(team[i], keep);
    internal::Reset(shared_data, keep);
    return true;
  });
}

Record Group::Save() const { return internal::Save(Team(*data_)); }

absl::StatusOr<RestoreNotes> Group::Restore(const Record& save) {
  absl::StatusOr<internal::Restored> restored = internal::Restore(Team(*data_), save);
  if (!restored.ok()) return restored.status();
  data_->SetSharedData(std::move(*restored->clock_owner));
  data_->joined = restored->joined;

  const size_t kept = std::min(size(), restored->members.size());
  data_->members.resize(kept);
  data_->agents.resize(kept);
  for (size_t i = 0; i < restored->members.size(); ++i) {
    if (i < kept) {
      data_->Attach(*data_->members[i] = std::move(*restored->members[i]));
    } else {
      Join(*data_, std::move(restored->members[i]));
    }
  }
  return std::move(restored->notes);
}

}  // namespace goap
