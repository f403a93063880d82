#ifndef GOAP_BEHAVIORS_SRC_TREES_SCOPE_H_
#define GOAP_BEHAVIORS_SRC_TREES_SCOPE_H_

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/internal/text.h"
#include "goap/arguments.h"
#include "goap/registry.h"

namespace goap::internal::inline behaviors {

// Is told the parameter at fault, and what is wrong.
using ErrorSink = std::function<void(std::string_view, std::string)>;

// What names mean inside one use of a tree: its parameters, then variables, then facts.
class Scope {
 public:
  explicit Scope(const Schema& schema, Settings::Values parameters = {})
      : schema_(schema), parameters_(std::move(parameters)) {}

  // The argument with its own type, and with no name or parameter left in it.
  absl::StatusOr<Resolved> Resolve(const Argument& argument) const;
  // The same as an argument of that parameter.
  absl::StatusOr<Resolved> Resolve(const Argument& argument, const Parameter& parameter) const;

  // A value for every parameter. `owner` names whose they are, such as `the behavior "dig"`. What
  // is missing or unfit goes to `report`, and gets a placeholder.
  Settings::Values Bind(std::string_view owner, std::span<const Parameter> parameters,
                        const Arguments& arguments, const ErrorSink& report) const;

 private:
  absl::StatusOr<Resolved> LookUp(const Ref& ref) const;
  absl::StatusOr<Resolved> LookUp(InputId variable) const;
  absl::StatusOr<Resolved> LookUp(const Expr& given) const;

  const Schema& schema_;
  Settings::Values parameters_;
};

// Nothing unless it is a flag, a number or a choice.
std::optional<Expr> AsExpr(const Resolved& resolved);

// Refuses a name that is unfit or repeated, and a default that the parameter would not accept.
absl::Status CheckParameters(std::span<const Parameter> parameters);

// Calls the kind's factory, and checks what it gives.
absl::StatusOr<BehaviorPtr> Create(std::string_view name, const BehaviorKind& kind,
                                   Settings::Values values);

// Lists the first few, for the cure in a message.
template <typename Items, typename Name>
std::string Listed(const Items& items, Name name) {
  constexpr int kMost = 16;
  std::string text;
  int count = 0;
  for (const auto& item : items) {
    if (++count > kMost) return text + ", ...";
    text += Cat(count > 1 ? ", " : "", std::invoke(name, item));
  }
  return count > 0 ? text : "none";
}

template <typename Map>
std::string Keys(const Map& map) {
  return Listed(map, &Map::value_type::first);
}

}  // namespace goap::internal::inline behaviors

#endif  // GOAP_BEHAVIORS_SRC_TREES_SCOPE_H_
