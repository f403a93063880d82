#ifndef GOAP_AGENTS_SRC_TIMELINE_MEMBER_PASS_H_
#define GOAP_AGENTS_SRC_TIMELINE_MEMBER_PASS_H_

#include <cstddef>

#include "agents/src/context/changes.h"
#include "agents/src/data/team.h"

namespace goap::internal::inline agents {

// Held while a team's members take turns in which each may change shared facts. For a large group
// it keeps a `SharedLog`, which changes no result.
class MemberPass {
 public:
  explicit MemberPass(Team team)
      : group_(team.size() > kSmallGroup ? team.clock_owner().group : nullptr) {
    if (group_ != nullptr) group_->log.Open(team.size());
  }
  MemberPass(const MemberPass&) = delete;
  MemberPass& operator=(const MemberPass&) = delete;
  ~MemberPass() {
    if (group_ == nullptr) return;
    if (group_->log.size() > 0) {
      for (AgentData* member : group_->members) HearLoggedChanges(*member);
    }
    group_->log.Close();
  }

  void BeginTurn(AgentData& member) const {
    if (group_ == nullptr) return;
    HearLoggedChanges(member);
    group_->log.listener = &member;
  }

 private:
  // Up to so many members, telling each of every change is quicker.
  static constexpr size_t kSmallGroup = 8;

  GroupData* group_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_TIMELINE_MEMBER_PASS_H_
