#ifndef GOAP_SUMMARY_H_
#define GOAP_SUMMARY_H_

#include <cstdint>
#include <string>
#include <vector>

#include "goap/domain.h"
#include "goap/game_time.h"

namespace goap {

struct FactChange {
  // The agent's place in its group. A shared fact is listed once, under 0.
  uint32_t member = 0;
  FactId fact = {};
  Value before = false;
  Value after = false;

  friend bool operator==(const FactChange&, const FactChange&) = default;
};

// What happened while the player was away. Each catch-up that is given it adds to it.
struct Summary {
  Time elapsed = {};
  // What is still to be caught up on; after a loop, what was given up.
  Time remaining = {};
  // Steps, indexed by action, of all of a group's members together.
  std::vector<int64_t> completed = {};
  std::vector<int64_t> failed = {};
  // The facts that differ from what they were, by member and then by fact.
  std::vector<FactChange> changes = {};
  // The actions of the loop that stopped the catch-up, if one did.
  std::vector<ActionId> loop = {};
  // The budget used. Unlike the rest, it depends on how the time was split.
  int64_t work = 0;

  // From 0 to 1, for a progress bar.
  double progress() const;

  // One line for each action done and each fact changed.
  std::string ToString(const Domain& domain) const;
};

}  // namespace goap

#endif  // GOAP_SUMMARY_H_
