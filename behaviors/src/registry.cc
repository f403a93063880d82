#include "goap/registry.h"

#include <array>
#include <set>
#include <utility>

#include "goap/schema.h"
#include "worldstate/src/text.h"

namespace goap {
namespace {

using internal::Cat;
using internal::Invalid;
using internal::Quoted;

std::string_view DescribeType(const Argument& argument) {
  constexpr std::array<std::string_view, std::variant_size_v<Argument>> kNames = {
      "a flag", "a whole number", "a real number", "text", "a point", "an entity"};
  return kNames[argument.index()];
}

template <typename Map>
std::string Keys(const Map& map) {
  std::string keys;
  for (const auto& [key, value] : map) keys += Cat(keys.empty() ? "" : ", ", key);
  return keys.empty() ? "none" : keys;
}

}  // namespace

absl::Status Registry::Add(std::string_view name, BehaviorKind kind) {
  if (absl::Status status = CheckName(name); !status.ok()) return status;
  if (kinds_.contains(name)) return Invalid("the behavior ", Quoted(name), " is registered twice");
  if (!kind.create) return Invalid("the behavior ", Quoted(name), " has nothing to create it");
  std::set<std::string_view> names;
  for (const Parameter& parameter : kind.parameters) {
    if (!names.insert(parameter.name).second) {
      return Invalid("the behavior ", Quoted(name), " has two parameters called ",
                     Quoted(parameter.name));
    }
  }
  kinds_.emplace(name, std::move(kind));
  return absl::OkStatus();
}

absl::Status Registry::Add(std::string_view name, BehaviorPtr behavior) {
  BehaviorKind kind;
  if (behavior != nullptr) {
    kind.create = [behavior = std::move(behavior)](const Arguments&) { return behavior; };
  }
  return Add(name, std::move(kind));
}

absl::StatusOr<BehaviorPtr> Registry::Create(std::string_view name,
                                             const Arguments& arguments) const {
  const auto kind = kinds_.find(name);
  if (kind == kinds_.end()) {
    return Invalid("unknown behavior ", Quoted(name), "; the registry has: ", Keys(kinds_));
  }
  Arguments complete;
  for (const Parameter& parameter : kind->second.parameters) {
    complete.emplace(parameter.name, parameter.default_value);
  }
  for (const auto& [key, argument] : arguments) {
    const auto slot = complete.find(key);
    if (slot == complete.end()) {
      return Invalid("unknown parameter ", Quoted(key), " of the behavior ", Quoted(name),
                     "; it has: ", Keys(complete));
    }
    Argument& value = slot->second;
    if (std::holds_alternative<double>(value) && std::holds_alternative<int64_t>(argument)) {
      value = static_cast<double>(std::get<int64_t>(argument));
    } else if (value.index() == argument.index()) {
      value = argument;
    } else {
      return Invalid("the parameter ", Quoted(key), " of the behavior ", Quoted(name), " is ",
                     DescribeType(value), ", not ", DescribeType(argument));
    }
  }
  absl::StatusOr<BehaviorPtr> behavior = kind->second.create(complete);
  if (behavior.ok() && *behavior == nullptr) {
    return Invalid("creating the behavior ", Quoted(name), " gave nothing");
  }
  return behavior;
}

}  // namespace goap
