#include "goap/crowd.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "agents/src/context/agent_context.h"
#include "agents/src/context/api_call.h"
#include "agents/src/crowd/backlogs.h"
#include "agents/src/crowd/crowd_data.h"
#include "agents/src/crowd/crowd_record.h"
#include "agents/src/crowd/frame.h"
#include "agents/src/crowd/requests.h"
#include "agents/src/crowd/roster.h"
#include "agents/src/data/lists.h"
#include "agents/src/timeline/catch_up.h"
#include "base/internal/text.h"
#include "behaviors/internal/data.h"

namespace goap {
namespace internal::inline agents {
namespace {

bool IsValid(const FrameBudget& budget) {
  return budget.agents >= 1 && (budget.expansions >= 1 || budget.expansions == kPacedBudget);
}
bool IsPeriod(Time time) { return time >= Time::zero() && time <= kEndOfTime; }

absl::Status CheckCrowdOptions(const CrowdOptions& options) {
  constexpr size_t kMostPausedSearches = 1 << 20;
  if (!IsValid(options.budget)) return Invalid("each limit of the frame budget must be at least 1");
  if (options.paused_searches < 1 || options.paused_searches > kMostPausedSearches) {
    return Invalid("paused_searches must be from 1 to ", kMostPausedSearches);
  }
  if (!(options.hysteresis >= 0) || std::isinf(options.hysteresis)) {
    return Invalid("the hysteresis must be finite and at least 0");
  }
  if (!IsPeriod(options.review_every)) return Invalid("review_every must be from 0 to kEndOfTime");
  const std::vector<Level>& levels = options.levels;
  if (levels.size() > kMaxLevels) return Invalid("there can be at most ", kMaxLevels, " levels");
  for (size_t i = 0; i < levels.size(); ++i) {
    if (!IsPeriod(levels[i].every)) {
      return Invalid("the period of level ", i, " must be from 0 to kEndOfTime");
    }
    const float inner = i > 0 ? levels[i - 1].distance : 0;
    if (i + 1 < levels.size() &&
        (!(levels[i].distance > inner) || std::isinf(levels[i].distance))) {
      return Invalid("the distance of level ", i, " must be finite and above ", inner);
    }
  }
  return absl::OkStatus();
}

AdvanceStatus CheckCrowdAdvance(const CrowdData& crowd, Time time) {
  if (crowd.busy()) return AdvanceStatus::kRefused;
  const bool valid = time >= Time::zero() && time <= kEndOfTime - crowd.now;
  return valid ? AdvanceStatus::kDone : AdvanceStatus::kInvalidTime;
}

// Adds a request under the lock, and carries it out unless this is a callback.
template <typename Append>
auto SubmitRequest(CrowdData& crowd, Append append) {
  std::unique_lock lock(crowd.requests.mutex);
  const auto result = append(crowd.requests);
  lock.unlock();
  if (!crowd.busy()) {
    const BusyScope busy(crowd.home);
    ApplyRequests(crowd);
  }
  return result;
}

// Whether the agent or group is there, or is going to be.
bool IsExpected(const CrowdData& crowd, AgentId id, bool group) {
  const auto* arrival = FindEntry(crowd.requests.arrivals, id, &PendingRequests::Arrival::id);
  return arrival != nullptr ? (arrival->group == id) == group
                            : crowd.roster->Find(id, group) != nullptr;
}

// Who is in a group matters to what it does while it is away.
void CompleteGroupsCatchUp(CrowdData& crowd, const Cell* cell) {
  if (!crowd.catching_up || cell == nullptr || cell->data.group == nullptr) return;
  SyncClock(crowd, UnitOf(cell->data));
  FromOutside(cell->data.group->shared_data, [](AgentData& /*shared_data*/) { return true; });
}

bool RequestRemoval(CrowdData& crowd, AgentId id, bool group) {
  if (!crowd.busy()) CompleteGroupsCatchUp(crowd, crowd.roster->Find(id));
  return SubmitRequest(crowd, [&](PendingRequests& requests) {
    if (!IsExpected(crowd, id, group)) return false;
    requests.departures.push_back(id);
    return true;
  });
}

template <typename Write, typename Perform>
size_t WriteAll(CrowdData& crowd, std::span<const Write> writes, Perform perform) {
  if (crowd.in_wave) return writes.size();
  const bool was_eventful = crowd.home.instant.eventful;
  size_t refused = 0;
  for (const Write& write : writes) {
    Cell* cell = crowd.roster->Find(write.agent);
    if (cell == nullptr) {
      ++refused;
      continue;
    }
    const uint32_t unit = UnitOf(cell->data);
    SyncClock(crowd, unit);
    crowd.home.instant.eventful = false;
    if (!perform(cell->agent, write)) ++refused;
    if (crowd.home.instant.eventful) Schedule(crowd, unit);
  }
  crowd.home.instant.eventful = was_eventful;
  return refused;
}

}  // namespace

}  // namespace internal::inline agents

using internal::PendingRequests;

absl::StatusOr<Crowd> Crowd::Create(CrowdOptions options) {
  if (absl::Status status = internal::CheckCrowdOptions(options); !status.ok()) return status;
  return Crowd(std::make_unique<internal::CrowdData>(std::move(options)));
}

Crowd::Crowd(std::unique_ptr<internal::CrowdData> data) : data_(std::move(data)) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

absl::StatusOr<TypeId> Crowd::AddType(std::string_view name, AgentType type) {
  auto& types = data_->types;
  if (absl::Status status = CheckNewType(*data_, type, types.size()); !status.ok()) return status;
  if (internal::FindEntry(types, name, &internal::CrowdData::NamedType::name) != nullptr) {
    return internal::Invalid("the crowd has a type named ", internal::Quoted(name), " already");
  }
  types.push_back({std::string(name), std::move(type)});
  return static_cast<TypeId>(types.size() - 1);
}

AgentId Crowd::Add(TypeId type, const AgentOptions& options) {
  if (Index(type) >= data_->types.size()) return AgentId::kNone;
  return internal::SubmitRequest(*data_, [&](PendingRequests& requests) {
    requests.arrivals.push_back({.id = data_->roster->Reserve(), .type = type, .options = options});
    return requests.arrivals.back().id;
  });
}

GroupId Crowd::AddGroup(TypeId type) {
  if (Index(type) >= data_->types.size()) return GroupId::kNone;
  return internal::SubmitRequest(*data_, [&](PendingRequests& requests) {
    const AgentId id = data_->roster->Reserve();
    requests.arrivals.push_back({.id = id, .type = type, .group = id});
    return static_cast<GroupId>(id);
  });
}

AgentId Crowd::Add(GroupId group, const AgentOptions& options) {
  const auto joined = static_cast<AgentId>(group);
  if (!data_->busy()) {
    internal::CompleteGroupsCatchUp(*data_, data_->roster->Find(joined, /*group=*/true));
  }
  return internal::SubmitRequest(*data_, [&](PendingRequests& requests) {
    if (!internal::IsExpected(*data_, joined, /*group=*/true)) return AgentId::kNone;
    requests.arrivals.push_back(
        {.id = data_->roster->Reserve(), .group = joined, .options = options});
    return requests.arrivals.back().id;
  });
}

bool Crowd::Remove(AgentId agent) {
  return internal::RequestRemoval(*data_, agent, /*group=*/false);
}

bool Crowd::Remove(GroupId group) {
  return internal::RequestRemoval(*data_, static_cast<AgentId>(group), /*group=*/true);
}

bool Crowd::Hurry(AgentId agent) {
  return internal::SubmitRequest(*data_, [&](PendingRequests& requests) {
    if (!internal::IsExpected(*data_, agent, /*group=*/false)) return false;
    requests.hurried.push_back(agent);
    return true;
  });
}

bool Crowd::Contains(AgentId agent) const { return data_->roster->Find(agent) != nullptr; }

size_t Crowd::size() const { return data_->roster->agent_count; }

std::vector<AgentId> Crowd::agents() const {
  const internal::Roster& roster = *data_->roster;
  std::vector<AgentId> ids;
  ids.reserve(size());
  roster.units.ForEach([&](uint32_t unit) {
    const internal::Team team = roster.TeamOf(unit);
    for (size_t i = 0; i < team.size(); ++i) ids.push_back(team[i].id);
  });
  return ids;
}

const Agent* Crowd::Find(AgentId agent) const {
  const internal::Cell* cell = data_->roster->Find(agent);
  return cell != nullptr ? &cell->agent : nullptr;
}

Agent* Crowd::Edit(AgentId agent) {
  internal::Cell* cell = data_->in_wave ? nullptr : data_->roster->Find(agent);
  if (cell == nullptr) return nullptr;
  SyncClock(*data_, UnitOf(cell->data));
  BankOwedTime(*data_, UnitOf(cell->data));
  Schedule(*data_, UnitOf(cell->data));
  return &cell->agent;
}

Agent* Crowd::Edit(Context& context) {
  internal::Cell* cell = data_->roster->Find(context.agent());
  if (cell == nullptr || &cell->data != &internal::AgentContext::AgentOf(context)) return nullptr;
  cell->data.runtime->instant.eventful = true;
  return &cell->agent;
}

Courier& Crowd::courier() { return *data_->home.courier; }

size_t Crowd::Set(std::span<const FactWrite> writes) {
  return internal::WriteAll(*data_, writes, [](Agent& agent, const FactWrite& write) {
    return agent.Set(write.fact, write.value);
  });
}

size_t Crowd::Set(std::span<const InputWrite> writes) {
  return internal::WriteAll(*data_, writes, [](Agent& agent, const InputWrite& write) {
    return agent.Set(write.input, write.value) || agent.Send(write.input, write.value);
  });
}

size_t Crowd::Set(std::span<const CheckWrite> writes) {
  return internal::WriteAll(*data_, writes, [](Agent& agent, const CheckWrite& write) {
    return agent.SetCheck(write.action, write.check);
  });
}

FrameReport Crowd::Advance(Time elapsed) {
  internal::CrowdData& crowd = *data_;
  FrameReport report = {.status = internal::CheckCrowdAdvance(crowd, elapsed)};
  if (report.status != AdvanceStatus::kDone) return report;
  RunApiCall(crowd.home, nullptr, [&] { report = internal::PlayFrame(crowd, elapsed); });
  return report;
}

AdvanceStatus Crowd::CatchUp(Time away, std::vector<Summary>& summaries, int64_t budget) {
  internal::CrowdData& crowd = *data_;
  AdvanceStatus status = internal::CheckCrowdAdvance(crowd, away);
  if (status != AdvanceStatus::kDone) return status;
  RunApiCall(crowd.home, nullptr,
             [&] { status = internal::PassTimeAway(crowd, away, summaries, budget); });
  return status;
}

Time Crowd::time() const { return data_->now; }

bool Crowd::SetBudget(const FrameBudget& budget) {
  if (data_->busy() || !internal::IsValid(budget)) return false;
  data_->options.budget = budget;
  return true;
}

void Crowd::SetViewers(std::span<const glm::vec3> viewers) {
  if (data_->busy()) return;
  data_->viewers.clear();
  for (const glm::vec3 at : viewers) {
    if (internal::IsFinite(at)) data_->viewers.push_back(at);
  }
}

int Crowd::level(AgentId agent) const {
  const internal::Cell* cell = data_->roster->Find(agent);
  return cell != nullptr ? cell->data.level : -1;
}

Record Crowd::Save() const { return SaveCrowd(*data_); }

absl::StatusOr<RestoreNotes> Crowd::Restore(const Record& save) {
  return RestoreCrowd(*data_, save);
}

absl::StatusOr<RestoreNotes> Crowd::Reload(TypeId id, AgentType type) {
  return ReloadType(*data_, id, std::move(type));
}

}  // namespace goap
