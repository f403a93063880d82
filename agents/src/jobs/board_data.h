#ifndef GOAP_AGENTS_SRC_JOBS_BOARD_DATA_H_
#define GOAP_AGENTS_SRC_JOBS_BOARD_DATA_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "actions/internal/job_parts.h"
#include "agents/internal/object_world.h"
#include "goap/game_time.h"
#include "goap/job_board.h"
#include "goap/planner.h"
#include "goap/prepared.h"

namespace goap::internal::inline agents {

// A part of a job, and the goal of a share of it. That of a quantity has its mark in `old`.
struct PreparedPart {
  JobPart part;
  PreparedGoal goal;
};

struct Posting {
  size_t stage = 0;
};

struct BoardData {
  using Postings = std::map<std::pair<Entity, JobId>, Posting>;

  static BoardData& Of(const JobBoard& board) { return *board.data_; }

  explicit BoardData(Domain board_domain);

  // Goes on to the first stage that is not met. Returns false if the job is over.
  bool Review(Postings::value_type& posting, const std::optional<Object>& object) const;

  Domain domain;
  std::vector<std::vector<PreparedPart>> parts;  // By job.
  // For the orders that shares are: a goal that is never met.
  std::optional<PreparedGoal> endless;
  std::optional<Planner> planner;
  double highest_priority = -std::numeric_limits<double>::infinity();

  Postings postings;
  // An auction costs game time, by which the board keeps to a share of the processor.
  Time busy_until = {};
  // Nothing was open lately, so routine calls are not worth answering before this.
  Time quiet_until = {};
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_JOBS_BOARD_DATA_H_
