#include "agents/src/jobs/explanation.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "agents/src/execution/goals.h"
#include "agents/src/jobs/bids.h"
#include "base/internal/number_text.h"
#include "base/internal/text.h"
#include "planner/internal/explain_text.h"

namespace goap::internal::inline agents {
namespace {

constexpr size_t kMostJobsExplained = 3;

std::string NumberOf(Entity entity) { return Cat("#", static_cast<uint64_t>(entity)); }

std::string WhyThisMember(const Share& share, const Domain& domain) {
  const std::string why =
      share.exchanged ? "the team walks less if it does this one, though others were cheaper"
      : share.rival == Entity::kNone
          ? "no other member was free and able"
          : Cat("the next member, ", NumberOf(share.rival), ", would have cost at least ",
                Significant(share.rival_cost, 4));
  return Cat("It has a share of ", Quoted(domain.name(share.job)), " at ", NumberOf(share.target),
             ", which cost ", Significant(share.cost, 4), ": ", why, ".\n");
}

std::string WhyNotThisJob(const BoardData& board, const Bidder& bidder, OpenWork work,
                          size_t stage_now, Appraiser& appraiser) {
  const Schema& schema = board.domain.schema();
  for (const Expr& condition : board.domain.job(work.job).when) {
    if (!condition.Holds(bidder.agent->facts))
      return Cat("is only for those with ", Quoted(condition.ToString(schema)));
  }
  std::string open;
  for (const PreparedPart& part : board.parts[Index(work.job)]) {
    work.part = &part;
    if (part.part.stage != stage_now || !appraiser.NextMark(work)) continue;
    if (Bid bid; appraiser.MakeBid(bidder, work, bid)) {
      return Cat("it can do ", ToString(bid.steps, board.domain),
                 ", once it is free and the board has got to it");
    }
    const JobStage& stage = board.domain.job(work.job).stages[part.part.stage];
    open += Cat(open.empty() ? "" : " or ",
                stage.removes ? "removing it"
                : stage.wants.empty()
                    ? Cat("turning it into ", Quoted(board.domain.name(stage.becomes)))
                    : Quoted(part.part.want.ToString(schema)));
  }
  return open.empty() ? "all that is left of this stage is promised"
                      : Cat("it has no plan for ", open);
}

std::string WhyNoShare(BoardData& board, AgentData& agent) {
  if (board.postings.empty()) return "It has no share, and no job is posted.\n";
  AgentSurroundings around;
  if (!around.Reset(agent, AgentSurroundings::Ways::kStraight))
    return "It has no share, since it is nowhere.\n";
  int64_t effort = 0;
  // The board's own is not for other threads.
  std::optional<Planner> planner;
  Appraiser appraiser(board, planner, agent, effort);
  std::vector<std::pair<double, OpenWork>> jobs;
  for (const auto& [key, posting] : board.postings) {
    const std::optional<Object> target = appraiser.Find(key.first, ObjectWorld::Promises::kIgnored);
    if (!target) continue;
    jobs.push_back({StraightDistance(around.position, target->position),
                    {key.second, key.first, target->position}});
  }
  std::ranges::sort(jobs, {}, [](const auto& job) {
    return std::tuple(job.first, job.second.target, job.second.job);
  });
  std::string text =
      Cat("It has no share", jobs.size() > kMostJobsExplained ? ". Of the nearest jobs:\n" : ":\n");
  for (const auto& [distance, work] :
       std::span(jobs).first(std::min(jobs.size(), kMostJobsExplained))) {
    text += Cat("  ", Quoted(board.domain.name(work.job)), " at ", NumberOf(work.target), ": ",
                WhyNotThisJob(board, {.agent = &agent, .position = around.position}, work,
                              board.postings.at({work.target, work.job}).stage, appraiser),
                "\n");
  }
  return text;
}

}  // namespace

std::string ExplainShare(AgentData& agent) {
  if (agent.type().options.jobs == nullptr) return {};
  const GoalInfo* order = StandingShare(agent);
  return order != nullptr ? WhyThisMember(order->share->share, agent.type().domain())
                          : WhyNoShare(BoardData::Of(*agent.type().options.jobs), agent);
}

}  // namespace goap::internal::inline agents
