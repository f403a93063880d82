#include "planner/src/task/mutex_groups.h"

#include <algorithm>
#include <optional>

namespace goap::internal::inline planner {
namespace {

// A smaller group saves too little to make up for the starts that break it.
constexpr size_t kSmallestGroup = 4;
constexpr size_t kLargestGroup = 64;

bool Stores(const Change& change, bool value) {
  return change.kind == Change::Kind::kSet && change.bits == uint64_t{value};
}

bool Needs(const Rule& rule, FactId flag, bool value) {
  const Test* test = rule.FindTest(flag);
  return test != nullptr && !test->allowed.Contains(value ? 0 : 1);
}

class GroupFinder {
 public:
  GroupFinder(const Task& task, const State& start)
      : start_(start), writers_(task.schema().fact_count()), free_(task.schema().fact_count()) {
    for (const FactId fact : task.relevance().facts) {
      free_[Index(fact)] =
          task.field(fact).type == Type::kFlag && task.schema()[fact].kind == KindId::kNone;
    }
    for (const Rule& rule : task.rules()) {
      for (const Change& change : rule.changes) {
        writers_[Index(change.fact)].push_back(&rule);
        if (change.kind != Change::Kind::kSet) free_[Index(change.fact)] = false;
      }
    }
  }

  std::optional<MutexGroup> GroupAround(FactId seed) {
    if (!free_[Index(seed)]) return std::nullopt;
    MutexGroup group = {.flags = {seed}};
    for (size_t i = 0; i < group.flags.size(); ++i) {
      if (group.flags.size() > kLargestGroup) return std::nullopt;
      for (const Rule* rule : writers_[Index(group.flags[i])]) {
        if (Stores(*rule->FindChange(group.flags[i]), true))
          AddExclusiveFlags(*rule, group.flags[i], group);
      }
    }
    if (group.flags.size() < kSmallestGroup || !Verify(group)) return std::nullopt;
    for (const FactId flag : group.flags) free_[Index(flag)] = false;
    return group;
  }

 private:
  // Adds the flags that `member` seems to take the place of when `rule` sets it.
  void AddExclusiveFlags(const Rule& rule, FactId member, MutexGroup& group) const {
    const auto is_member = [&](FactId flag) { return std::ranges::count(group.flags, flag) > 0; };
    std::optional<FactId> handed_over;
    bool has_source = false;
    for (const Change& change : rule.changes) {
      if (!free_[Index(change.fact)] || !Stores(change, false)) continue;
      if (!is_member(change.fact) && AlwaysClears(change.fact, member)) {
        group.flags.push_back(change.fact);
      }
      if (!Needs(rule, change.fact, true)) continue;
      has_source = has_source || is_member(change.fact);
      if (!handed_over) handed_over = change.fact;
    }
    if (!has_source && handed_over) group.flags.push_back(*handed_over);
  }

  // Whether something sets `flag`, and whatever does clears `other`.
  bool AlwaysClears(FactId flag, FactId other) const {
    bool set = false;
    for (const Rule* rule : writers_[Index(flag)]) {
      if (!Stores(*rule->FindChange(flag), true)) continue;
      const Change* change = rule->FindChange(other);
      if (change == nullptr || !Stores(*change, false)) return false;
      set = true;
    }
    return set;
  }

  bool Verify(MutexGroup& group) const {
    const auto size = static_cast<int>(group.flags.size());
    const auto held =
        std::ranges::count_if(group.flags, [this](FactId flag) { return start_.Get(Flag(flag)); });
    if (held > 1) return false;
    group.may_be_empty = held == 0;
    std::vector<const Rule*> rules;
    for (const FactId flag : group.flags) {
      rules.insert(rules.end(), writers_[Index(flag)].begin(), writers_[Index(flag)].end());
    }
    std::ranges::sort(rules);
    rules.erase(std::unique(rules.begin(), rules.end()), rules.end());
    for (int value = 0; value < size + (group.may_be_empty ? 1 : 0); ++value) {
      for (const Rule* rule : rules) {
        const int outcome = ApplyToGroup(*rule, group.flags, value);
        if (outcome == kBreaksGroup) return false;
        if (outcome == size) group.may_be_empty = true;
      }
    }
    return true;
  }

  const State& start_;
  std::vector<std::vector<const Rule*>> writers_;
  // The flags that are in no group yet, and that are only ever set to constants.
  std::vector<bool> free_;
};

}  // namespace

std::vector<MutexGroup> FindMutexGroups(const Task& task, const State& start) {
  GroupFinder finder(task, start);
  std::vector<MutexGroup> groups;
  for (const FactId fact : task.relevance().facts) {
    if (std::optional<MutexGroup> group = finder.GroupAround(fact)) groups.push_back(*group);
  }
  return groups;
}

int ApplyToGroup(const Rule& rule, std::span<const FactId> flags, int held) {
  const auto none = static_cast<int>(flags.size());
  const auto position = [&](FactId fact) {
    return static_cast<int>(std::ranges::find(flags, fact) - flags.begin());
  };
  for (const Test& test : rule.tests) {
    const int flag = position(test.fact);
    if (flag != none && !test.allowed.Contains(flag == held ? 1 : 0)) return kDoesNotApply;
  }
  int kept = held;
  int set = none;
  for (const Change& change : rule.changes) {
    const int flag = position(change.fact);
    if (flag == none) continue;
    if (flag == held) kept = none;
    if (change.bits == 0) continue;
    if (set != none) return kBreaksGroup;
    set = flag;
  }
  return set == none ? kept : kept == none ? set : kBreaksGroup;
}

}  // namespace goap::internal::inline planner
