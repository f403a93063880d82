#ifndef GOAP_SQUAD_MEMBER_H_
#define GOAP_SQUAD_MEMBER_H_

#include <chrono>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/domain.h"
#include "goap/faculty.h"
#include "goap/memory.h"
#include "goap/squads.h"

namespace goap {

// The reals that get the parts of one of the squads' figures. Any may be left out.
struct FigureFeeds {
  std::string figure = {};
  std::string sum = {};
  std::string mean = {};
  std::string min = {};
  std::string max = {};
};

// The facts, variables and channel through which an agent knows its squad. Any may be left out.
struct SquadMemberOptions {
  // The faculty's.
  std::string name = "squad";
  // How often the feeds are brought up to date. Orders, losses and newly seen entities do not wait.
  Time every = std::chrono::milliseconds(250);

  // Whole numbers: how many members there are, and its rank from 0. Both are 0 outside a squad.
  std::string size = {};
  std::string rank = {};
  // A flag.
  std::string leads = {};
  MemoryFeeds memory = {};
  std::vector<FigureFeeds> figures = {};

  // An order sets this point variable, and then its name arrives on this channel of text.
  std::string order_position = {};
  std::string orders = {};
  // Each name that arrives there sets this choice, on which goals can depend. It must have the
  // option `none`, which also stands for any order that it has no option for. A goal whose
  // wants read it answers the order: done when it is reached, and failed when it is given up.
  std::string order = {};
  // `form_up` gives each member its place in a wedge, this many world units from the next.
  float spacing = 1.5F;
  // An order sets this entity variable too.
  std::string order_target = {};
  // Whole numbers: how many members' last orders are pending, are done and have failed.
  std::string pending = {};
  std::string done = {};
  std::string failed = {};
};

// The faculty that reports the squads' figures, as far as the domain has numbers of those names,
// and feeds the agent what its squad knows. The squads must outlive it. Fails on an option that is
// out of range, or a name that does not fit.
absl::StatusOr<FacultyPtr> MakeSquadMember(const Domain& domain, Squads& squads,
                                           const SquadMemberOptions& options);

}  // namespace goap

#endif  // GOAP_SQUAD_MEMBER_H_
