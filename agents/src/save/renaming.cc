#include "agents/internal/renaming.h"

#include <string>

#include "actions/internal/domain_data.h"

namespace goap::internal::inline agents {

Record SaveRenames(const Domain& domain) {
  Record formers = Record(Record::List());
  for (const auto& [former, present] : RenamesOf(domain)) formers.Append(Record(former));
  return formers;
}

Renaming::Renaming(const Domain& domain, const Record* applied)
    : domain_(&domain), recorded_(applied != nullptr && applied->AsList() != nullptr) {
  if (!recorded_) return;
  for (const Record& former : *applied->AsList()) {
    if (const std::string* name = former.AsText()) applied_.insert(*name);
  }
}

void Renaming::AddSavedNames(const Record* map) {
  if (map == nullptr || map->AsMap() == nullptr || RenamesOf(*domain_).empty()) return;
  for (const Record::Entry& entry : *map->AsMap()) saved_names_.insert(entry.key);
}

std::string_view Renaming::Next(std::string_view name) const {
  const auto found = RenamesOf(*domain_).find(name);
  return found == RenamesOf(*domain_).end() ? std::string_view() : found->second;
}

bool Renaming::IsNew(std::string_view former) const {
  return !Next(former).empty() &&
         (recorded_ ? !applied_.contains(former) : saved_names_.contains(former));
}

// A value moves only to a name that the save does not have, or whose own value moves on.
bool Renaming::Moves(std::string_view name) const {
  if (!IsNew(name)) return false;
  for (std::set<std::string_view> seen; seen.insert(name).second;) {
    name = Next(name);
    if (saved_names_.contains(name)) {
      if (!IsNew(name)) return false;
    } else if (Next(name).empty() || domain_->FindFact(name) || domain_->schema().FindInput(name)) {
      return true;
    }
  }
  // Whether names have been swapped already shows only in the record.
  return recorded_;
}

std::optional<FactId> Renaming::FindFact(std::string_view name) const {
  return Follow(name, [&](std::string_view next) { return domain_->FindFact(next); });
}

std::optional<InputId> Renaming::FindInput(std::string_view name) const {
  return Follow(name, [&](std::string_view next) { return domain_->schema().FindInput(next); });
}

std::optional<Option> Renaming::FindOption(std::string_view name) const {
  return Follow(name, [&](std::string_view next) {
    const Option option(next);
    return domain_->schema().OptionName(option).empty() ? std::nullopt : std::optional(option);
  });
}

}  // namespace goap::internal::inline agents
