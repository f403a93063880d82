#include "goap/registry.h"

#include <utility>

#include "base/internal/text.h"
#include "behaviors/internal/built_in_nodes.h"
#include "behaviors/src/trees/scope.h"
#include "goap/schema.h"
#include "goap/tree.h"
#include "worldstate/internal/names.h"

namespace goap {

using internal::Cat;
using internal::Invalid;
using internal::Quoted;

namespace {

BehaviorKind KindOf(BehaviorPtr behavior) {
  return {.create = [behavior = std::move(behavior)](const Settings&) { return behavior; }};
}

}  // namespace

absl::Status Registry::Add(std::string_view name, BehaviorKind kind) {
  if (absl::Status status = internal::CheckName(name); !status.ok()) return status;
  if (kinds_.contains(name)) return Invalid("the behavior ", Quoted(name), " is registered twice");
  if (internal::FindBuiltInNode(name) != nullptr) {
    return Invalid(Quoted(name), " is a built-in node; choose another name");
  }
  if (const absl::Status status = internal::CheckParameters(kind.parameters); !status.ok()) {
    return Invalid("in the behavior ", Quoted(name), ": ", status.message());
  }
  kinds_.emplace(name, std::move(kind));
  return absl::OkStatus();
}

absl::Status Registry::Add(std::string_view name, BehaviorPtr behavior) {
  if (behavior == nullptr) return Invalid("the behavior ", Quoted(name), " is null");
  return Add(name, KindOf(std::move(behavior)));
}

absl::Status Registry::AddCondition(std::string_view name,
                                    std::function<bool(const Context&)> holds) {
  if (!holds) return Invalid("the condition ", Quoted(name), " is null");
  BehaviorKind kind = KindOf(MakeBehavior([holds = std::move(holds)](const Context& context) {
    return holds(context) ? Progress::Success() : Progress::Failure();
  }));
  kind.condition = true;
  return Add(name, std::move(kind));
}

absl::StatusOr<BehaviorPtr> Registry::Create(std::string_view name,
                                             const Arguments& arguments) const {
  const auto kind = kinds_.find(name);
  if (kind == kinds_.end()) {
    return Invalid("unknown behavior ", Quoted(name),
                   "; the registry has: ", internal::Keys(kinds_));
  }
  const Schema nothing;
  absl::Status status;
  Settings::Values values = internal::Scope(nothing).Bind(
      Cat("the behavior ", Quoted(name)), kind->second.parameters, arguments,
      [&](std::string_view, const std::string& message) { status.Update(Invalid(message)); });
  if (!status.ok()) return status;
  return internal::Create(name, kind->second, std::move(values));
}

absl::StatusOr<BehaviorPtr> internal::Create(std::string_view name, const BehaviorKind& kind,
                                             Settings::Values values) {
  if (!kind.create) {
    return Invalid("the behavior ", Quoted(name), " is only described; register it with a factory");
  }
  absl::StatusOr<BehaviorPtr> behavior = kind.create(Settings(std::move(values)));
  if (!behavior.ok()) return behavior;
  if (*behavior == nullptr) return Invalid("creating the behavior ", Quoted(name), " gave nothing");
  if (kind.condition && (*behavior)->run_size() != 0) {
    return Invalid("the condition ", Quoted(name), " has run state; make it with MakeBehavior");
  }
  return behavior;
}

}  // namespace goap
