#ifndef GOAP_JOB_H_
#define GOAP_JOB_H_

#include <cstdint>
#include <string>
#include <vector>

#include "goap/expr.h"

namespace goap {

enum class JobId : uint32_t { kNone = ~0U };

// What is to come about at a job's object. The wants may be worked on side by side.
struct JobStage {
  // They read only the object's facts.
  std::vector<Expr> wants = {};
  // That it is of this kind, or is gone.
  KindId becomes = KindId::kNone;
  bool removes = false;
};

// Work on one object that a team shares out, once the game has posted it on a `JobBoard`.
struct Job {
  KindId at = KindId::kNone;
  // One after another.
  std::vector<JobStage> stages = {};
  // Must hold for a member to be given a share.
  std::vector<Expr> when = {};
  // Of a share, among a member's goals.
  double priority = 0;
  // How far one share takes a number toward what is wanted, if a member has a plan for so much.
  double share = 1;
  std::string note = {};
};

}  // namespace goap

#endif  // GOAP_JOB_H_
