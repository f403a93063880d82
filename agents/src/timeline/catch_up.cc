#include "agents/src/timeline/catch_up.h"

#include <memory>
#include <utility>
#include <vector>

#include "agents/src/data/summary_changes.h"

namespace goap::internal::inline agents {
namespace {

// Returns whether the backlog is over.
bool PassAndSummarize(Team team, Summary& summary, int64_t budget) {
  AgentData& keeper = team.keeper();
  RuntimeData& runtime = *keeper.runtime;
  const BusyScope busy(runtime);
  BeginSummary(keeper.type(), summary);
  std::vector<State> before = {team.first().facts};
  for (size_t i = 1; i < team.size(); ++i) before.push_back(team[i].facts);
  const Time start = keeper.now;

  runtime.summary = &summary;
  runtime.work = 0;
  const bool finished = PassBacklog(team, budget);
  runtime.summary = nullptr;

  summary.elapsed += keeper.now - start;
  summary.remaining = keeper.backlog;
  summary.work += runtime.work;
  for (uint32_t i = 0; i < before.size(); ++i) {
    AddChanges(i, before[i], i == 0 ? team.first().facts : team[i].facts, summary);
  }
  return finished;
}

void AddUnreported(AgentData& keeper, Summary& summary) {
  const std::unique_ptr<Summary> part = TakeUnreported(keeper);
  if (!part) return;
  BeginSummary(keeper.type(), summary);
  AddCounts(*part, summary);
  for (const FactChange& change : part->changes) AddChange(change, summary);
  summary.elapsed += part->elapsed;
  summary.remaining = {};
}

}  // namespace

AdvanceStatus CatchUp(Team team, Time away, Summary& summary, int64_t budget) {
  AgentData& keeper = team.keeper();
  const AdvanceStatus status = Admit(team, away);
  if (status == AdvanceStatus::kDone || status == AdvanceStatus::kPaused) {
    AddUnreported(keeper, summary);
  }
  if (status != AdvanceStatus::kDone) return status;
  keeper.backlog += away;
  const bool finished = PassAndSummarize(team, summary, budget);
  if (keeper.runtime->abandoned()) return AdvanceStatus::kDone;
  return finished ? StatusAtEnd(team) : AdvanceStatus::kUnfinished;
}

void BeginSummary(const AgentTypeData& type, Summary& summary) {
  FitCounts(type.domain(), summary);
  for (const ActionId action : type.untimed) AddSorted(summary.untimed, action);
}

void PassOwedTime(AgentData& agent) {
  AgentData& keeper = KeeperOf(agent);
  if (keeper.backlog == Time::zero() || keeper.runtime->busy) return;
  // The time away came before the pause.
  const bool paused = agent.group == nullptr && std::exchange(keeper.paused, false);
  std::unique_ptr<Summary>& unreported = keeper.MakeExtras().unreported;
  if (!unreported) unreported = std::make_unique<Summary>();
  PassAndSummarize(TeamOf(agent), *unreported, kNoBudget);
  keeper.paused = keeper.paused || paused;
}

}  // namespace goap::internal::inline agents
