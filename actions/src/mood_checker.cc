#include <algorithm>
#include <optional>

#include "actions/internal/domain_data.h"
#include "actions/src/checker.h"
#include "base/internal/text.h"

namespace goap::internal::inline actions {
namespace {

// Empty if the mood fact can have that name.
std::string MoodFactError(const Schema& schema, std::string_view name) {
  const std::optional<FactId> id = schema.FindFact(kMoodFact);
  if (!id || std::ranges::count(schema[*id].options, name) == 0) {
    return Cat("the mood ", Quoted(name), " needs a choice fact ", Quoted(kMoodFact),
               " with that option");
  }
  if (schema[*id].start == Value(Option(name))) {
    return Cat(Quoted(name), " is the start of ", Quoted(kMoodFact),
               ", which stands for no mood; choose another name");
  }
  return schema[*id].shared ? Cat("the fact ", Quoted(kMoodFact), " cannot be shared") : "";
}

// Empty if the domain has what the cause names.
std::string_view MissingKind(const DomainData& domain, const MoodCause& cause) {
  if (cause.kind == MoodCause::Kind::kMessage) {
    const std::optional<InputId> id = domain.schema.FindInput(cause.name);
    return id && domain.schema[*id].channel ? "" : "channel";
  }
  if (cause.kind == MoodCause::Kind::kReached)
    return domain.goals.Find(cause.name, domain.schema) ? "" : "goal";
  return domain.actions.Find(cause.name, domain.schema) ? "" : "action";
}

}  // namespace

void CheckAmong(const DomainData& domain, std::string_view name, const Mood& mood,
                std::vector<BuildError>& errors) {
  if (std::string error = MoodFactError(domain.schema, name); !error.empty()) {
    errors.push_back({.message = std::move(error)});
  }
  if (domain.moods.items.size() == kMaxMoods) {
    errors.push_back({.message = Cat("more than ", kMaxMoods, " moods, which is the limit")});
  }
  for (size_t i = 0; i < mood.raised_by.size(); ++i) {
    const std::string_view kind = MissingKind(domain, mood.raised_by[i]);
    if (kind.empty()) continue;
    errors.push_back({"raised_by", i,
                      Cat("unknown ", kind, " ", Quoted(mood.raised_by[i].name),
                          " in the raised_by of ", Quoted(name))});
  }
}

}  // namespace goap::internal::inline actions
