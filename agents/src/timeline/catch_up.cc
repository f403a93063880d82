#include "agents/src/timeline/catch_up.h"

#include <cstddef>
#include <vector>

#include "agents/src/data/lists.h"
#include "agents/src/data/summary_changes.h"
#include "agents/src/timeline/timeline.h"

namespace goap::internal::inline agents {
namespace {

// Returns whether the backlog is over.
bool PassAndSummarize(Team team, Summary& summary, int64_t budget) {
  AgentData& clock_owner = team.clock_owner();
  RuntimeData& runtime = *clock_owner.runtime;
  const BusyScope busy(runtime);
  BeginSummary(clock_owner.type(), summary);
  std::vector<State> before = {team.first().facts};
  for (size_t i = 1; i < team.size(); ++i) before.push_back(team[i].facts);
  const Time start = clock_owner.now;

  runtime.report.summary = &summary;
  const LimitScope limits(runtime, WorkLimits::Within(budget));
  const bool finished = PassBacklog(team);
  runtime.report.summary = nullptr;

  summary.elapsed += clock_owner.now - start;
  summary.remaining = clock_owner.backlog;
  summary.work += runtime.turn.work;
  for (uint32_t i = 0; i < before.size(); ++i) {
    AddChanges(i, before[i], i == 0 ? team.first().facts : team[i].facts, summary);
  }
  return finished;
}

void AddUnreported(AgentData& clock_owner, Summary& summary) {
  const std::unique_ptr<Summary> part = TakeUnreported(clock_owner);
  if (!part) return;
  BeginSummary(clock_owner.type(), summary);
  AddCounts(*part, summary);
  for (const FactChange& change : part->changes) AddChange(change, summary);
  summary.elapsed += part->elapsed;
  summary.remaining = {};
}

}  // namespace

AdvanceStatus CatchUp(Team team, Time away, Summary& summary, int64_t budget) {
  AgentData& clock_owner = team.clock_owner();
  const AdvanceStatus status = CheckAdvance(team, away);
  if (status == AdvanceStatus::kDone || status == AdvanceStatus::kPaused) {
    AddUnreported(clock_owner, summary);
  }
  if (status != AdvanceStatus::kDone) return status;
  summary.forfeited += AddToBacklog(team, away);
  const bool finished = PassAndSummarize(team, summary, budget);
  if (clock_owner.runtime->abandoned()) return AdvanceStatus::kDone;
  return finished ? StatusAtEnd(team) : AdvanceStatus::kUnfinished;
}

void BeginSummary(const AgentTypeData& type, Summary& summary) {
  FitCounts(type.domain(), summary);
  for (const ActionId action : type.untimed) AddSorted(summary.untimed, action);
}

void CompleteCatchUp(AgentData& agent) {
  AgentData& clock_owner = ClockOwnerOf(agent);
  if (!clock_owner.catching_up || clock_owner.runtime->call.busy) return;
  // The time away came before the pause.
  const bool paused = agent.group == nullptr && std::exchange(clock_owner.paused, false);
  std::unique_ptr<Summary>& unreported = clock_owner.MakeExtras().unreported;
  if (!unreported) unreported = std::make_unique<Summary>();
  PassAndSummarize(TeamOf(agent), *unreported, kNoBudget);
  clock_owner.paused = clock_owner.paused || paused;
}

}  // namespace goap::internal::inline agents
