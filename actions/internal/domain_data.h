#ifndef GOAP_ACTIONS_INTERNAL_DOMAIN_DATA_H_
#define GOAP_ACTIONS_INTERNAL_DOMAIN_DATA_H_

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "actions/internal/period.h"
#include "actions/internal/rates.h"
#include "base/internal/unicode.h"
#include "goap/domain.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline worldstate {
class Reachability;
}  // namespace goap::internal::inline worldstate

namespace goap::internal::inline actions {

// Declarations of one kind, by id and by name.
template <typename Id, typename Item>
struct Catalog {
  Id Add(std::string_view name, Item item) {
    const auto id = static_cast<Id>(items.size());
    items.push_back(std::move(item));
    names.emplace_back(name);
    ids.emplace(name, id);
    return id;
  }

  std::optional<Id> Find(std::string_view name, const Schema& schema) const {
    const auto found = FindName(ids, name, Packing::Normalizer(schema));
    if (found == ids.end()) return std::nullopt;
    return found->second;
  }

  std::vector<Item> items;
  std::vector<std::string> names;
  std::map<std::string, Id, std::less<>> ids;
};

// From the former name to the present one.
using Renames = std::map<std::string, std::string, std::less<>>;

struct DomainData {
  static const DomainData& Of(const Domain& domain) { return *domain.data_; }

  Schema schema;
  State start;
  Catalog<ActionId, Action> actions;
  Catalog<GoalId, Goal> goals;
  Catalog<TimerId, Timer> timers;
  Catalog<MoodId, Mood> moods;
  Catalog<KindId, ObjectKind> kinds;
  Catalog<JobId, Job> jobs;
  double travel_cost = 1;
  // For each action that another is the `same_as`: the flag that it has been done.
  std::map<ActionId, FactId> done_flags;
  AwayRules away;
  Rates rates;
  std::vector<Period> periods;  // By timer.
  // By action: its effects and then its implicit ones. Empty unless it `HasImplicitEffects`.
  std::vector<std::vector<Effect>> applied_effects;
  // By action: the same and then those that it expects. Empty if it expects none.
  std::vector<std::vector<Effect>> combined_effects;
  // By action: its `PlannedNeeds`. Empty if it has neither `keep_while` nor `at`.
  std::vector<std::vector<Expr>> combined_needs;
  // By action: the same and then what keeps its effects in range. Empty if nothing has to.
  std::vector<std::vector<Expr>> readiness;
  Renames renames;
};

// Whether it may do more than its `effects` say: by a reset, or to the object that it is at.
inline bool HasImplicitEffects(const Action& action) {
  return action.reset || action.at != KindId::kNone;
}

// An action's needs, its `keep_while` and that it has an object: all that must hold for it to
// start.
const std::vector<Expr>& PlannedNeeds(const Domain& domain, ActionId id);

// The same, and that its effects take no number out of its range: all there is to wait for.
const std::vector<Expr>& Readiness(const Domain& domain, ActionId id);

// An action's effects followed by its implicit ones: all that a step is sure to do.
const std::vector<Effect>& AppliedEffects(const Domain& domain, ActionId id);

// The same followed by those that it expects: all that the planner assumes of it.
const std::vector<Effect>& PlannedEffects(const Domain& domain, ActionId id);

// What a plan foresees besides rates, and what it assumes of an action.
enum class Foresight : uint8_t {
  kRates,   // Actions bring what they expect.
  kTimers,  // Timers fire instead.
};

inline Foresight ForesightOf(const Goal& goal) {
  return goal.minimize == Minimize::kTime ? Foresight::kTimers : Foresight::kRates;
}

// With what `maximize` implies filled in. It must have been checked.
Goal Completed(Goal goal);

// Tells a reachability of all that a plan may count on of the action, and of time.
void AddTransitions(const Domain& domain, ActionId id, Foresight foresight, Reachability& reach);
void AddTimeTransitions(const Domain& domain, Foresight foresight, Reachability& reach);

inline const Rates& RatesOf(const Domain& domain) { return DomainData::Of(domain).rates; }

// What `DomainBuilder::AddRename` was given.
const Renames& RenamesOf(const Domain& domain);

}  // namespace goap::internal::inline actions

#endif  // GOAP_ACTIONS_INTERNAL_DOMAIN_DATA_H_
