#ifndef GOAP_JOB_BOARD_H_
#define GOAP_JOB_BOARD_H_

#include <cstddef>
#include <memory>
#include <optional>

#include "absl/status/status.h"
#include "goap/domain.h"
#include "goap/entity.h"
#include "goap/record.h"

namespace goap {

// A member's part in a job, and why it has been given it.
struct Share {
  JobId job = JobId::kNone;
  Entity target = Entity::kNone;
  // Of its plan, as it was given.
  double cost = 0;
  // The free member that came next, if there was one, which would have cost at least that much.
  Entity rival = Entity::kNone;
  double rival_cost = 0;
  // Whether it has changed places with another share since, because the team then walks less.
  bool exchanged = false;

  friend bool operator==(const Share&, const Share&) = default;
};

namespace internal::inline agents {
struct BoardData;
}  // namespace internal::inline agents

// The jobs that a game wants done. Its members are the agents of one runtime or crowd whose types
// have it as their `jobs`. The work is split into shares, each of which goes to the free member
// that can do it cheapest. A share returns to the board when its member fails, is interrupted or is
// removed.
//
// The game changes it between frames.
class JobBoard {
 public:
  // Its members' types must have that same domain.
  explicit JobBoard(const Domain& domain);
  JobBoard(const JobBoard&) = delete;
  JobBoard& operator=(const JobBoard&) = delete;
  ~JobBoard();

  // Returns false if the job is not the domain's, or is posted for that target already. It is taken
  // off the board when it is done, or when its target is gone or of another kind.
  [[nodiscard]] bool Post(JobId job, Entity target);
  // Members give up their shares of it within their `check_retry`. Returns false if it is not
  // posted.
  bool Cancel(JobId job, Entity target);

  // The stage that is being worked on, from 0. Nothing if the job is not posted for that target.
  std::optional<size_t> stage(JobId job, Entity target) const;
  size_t size() const;

  // Shares are saved with their members. Jobs are saved by name, and one whose name is gone is
  // dropped. A damaged save is refused, and the board stays as it was.
  Record Save() const;
  absl::Status Restore(const Record& save);

 private:
  friend struct internal::BoardData;

  std::unique_ptr<internal::BoardData> data_;
};

}  // namespace goap

#endif  // GOAP_JOB_BOARD_H_
