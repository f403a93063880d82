#include "formats/internal/names.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/fault.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline formats {
namespace {

template <typename Id>
Id Known(std::optional<Id> id, std::string_view kind, std::string_view name, size_t count,
         const Domain& domain) {
  if (id) return *id;
  RefuseLookalikes(name);
  std::vector<std::string_view> known;
  known.reserve(count);
  for (size_t i = 0; i < count; ++i) known.emplace_back(domain.name(static_cast<Id>(i)));
  // A domain that was built in C++ has its names as they were given.
  const auto same = std::ranges::find(known, Composed(name), Composed);
  if (same != known.end()) return static_cast<Id>(same - known.begin());
  throw Fault{0, Cat("unknown ", kind, " ", Shown(name)),
              CureAmong(name, known, Cat("the ", kind, "s are "))};
}

}  // namespace

std::string_view AsDeclared(std::string_view name, const Schema& schema) {
  if (Packing::Normalizer(schema) != nullptr || IsAscii(name) || schema.FindFact(name)) return name;
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    if (Composed(schema[FactId{i}].name) == name) return schema[FactId{i}].name;
  }
  for (uint32_t i = 0; i < schema.input_count(); ++i) {
    if (Composed(schema[InputId{i}].name) == name) return schema[InputId{i}].name;
  }
  for (uint32_t i = 0; i < schema.derived_count(); ++i) {
    if (Composed(schema[DerivedId{i}].name) == name) return schema[DerivedId{i}].name;
  }
  return name;
}

FactId FactNamed(std::string_view name, const Domain& domain) {
  if (domain.schema().FindDerived(name)) {
    throw Fault{0, Cat(Shown(name), " is a derived value"), "name a fact that it is made of"};
  }
  return Known(domain.FindFact(name), "fact", name, domain.schema().fact_count(), domain);
}

ActionId ActionNamed(std::string_view name, const Domain& domain) {
  return Known(domain.FindAction(name), "action", name, domain.action_count(), domain);
}

KindId KindNamed(std::string_view name, const Domain& domain) {
  return Known(domain.FindKind(name), "kind", name, domain.kind_count(), domain);
}

GoalId GoalNamed(std::string_view name, const Domain& domain) {
  if (!domain.FindGoal(name) && domain.FindJob(name)) {
    throw Fault{0, Cat(Shown(name), " is a job, which only a game can post"), "name a goal"};
  }
  return Known(domain.FindGoal(name), "goal", name, domain.goal_count(), domain);
}

}  // namespace goap::internal::inline formats
