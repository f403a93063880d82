#ifndef GOAP_TOOLS_SERVER_HISTORY_H_
#define GOAP_TOOLS_SERVER_HISTORY_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "formats/internal/json.h"
#include "goap/agent.h"
#include "planner/internal/role.h"
#include "tools/idleness.h"

namespace goap::tool {

// What a designer asks of a game that is played: when things are bought and reached, and the waits
// in between. What happens within a jump counts as at its end.
class History {
 public:
  // Purchases of one kind that are closer than `resolution`, or than a hundredth of the time so
  // far, share a mark.
  History(const Domain& domain, Time resolution);

  // Call it at the end of each instant.
  void See(const Agent& agent);

  // Adds "marks", "milestones", "waits", "unused" and "stuck", as the page's api/types.ts has them.
  void Describe(const Agent& agent, internal::Json& json) const;

 private:
  struct Mark {
    Time time;
    ActionId action;
    int64_t times;
  };
  // From one purchase to the next.
  struct Wait {
    Time from;
    Time length;
    ActionId action;
  };
  struct Progress {
    int64_t completed = 0;
    std::optional<Time> first = {};
    std::optional<Time> affordable = {};  // When it first was, while it is not done.
    size_t mark = 0;                      // Its last one.
  };

  bool IsMarked(ActionId action) const;
  void NotePurchase(ActionId action, int64_t times, Time now);
  internal::Json Milestones() const;

  Domain domain_;
  Time resolution_;
  std::vector<internal::Role> roles_;
  std::vector<Progress> actions_;
  std::vector<std::optional<Time>> goals_;  // When each was first met.
  std::vector<Mark> marks_;
  std::vector<Wait> waits_;  // The longest, longest first.
  Time last_purchase_ = {};
  Idleness idleness_;
};

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SERVER_HISTORY_H_
