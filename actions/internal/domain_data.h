#ifndef GOAP_ACTIONS_INTERNAL_DOMAIN_DATA_H_
#define GOAP_ACTIONS_INTERNAL_DOMAIN_DATA_H_

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/internal/unicode.h"
#include "goap/domain.h"
#include "worldstate/internal/packing.h"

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
  // By action: its effects and then those that it expects. Empty if it expects none.
  std::vector<std::vector<Effect>> combined_effects;
  // By action: its needs and then its `keep_while`. Empty if it has no `keep_while`.
  std::vector<std::vector<Expr>> combined_needs;
  Renames renames;
};

// An action's needs followed by its `keep_while`: all that must hold for it to start.
const std::vector<Expr>& PlannedNeeds(const Domain& domain, ActionId id);

// An action's effects followed by those that it expects: all that the planner assumes of it.
const std::vector<Effect>& PlannedEffects(const Domain& domain, ActionId id);

// What `DomainBuilder::AddRename` was given.
const Renames& RenamesOf(const Domain& domain);

}  // namespace goap::internal::inline actions

#endif  // GOAP_ACTIONS_INTERNAL_DOMAIN_DATA_H_
