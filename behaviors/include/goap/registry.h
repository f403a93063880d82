#ifndef GOAP_REGISTRY_H_
#define GOAP_REGISTRY_H_

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "glm/vec3.hpp"
#include "goap/behavior.h"
#include "goap/world.h"

namespace goap {

using Argument = std::variant<bool, int64_t, double, std::string, glm::vec3, Entity>;
using Arguments = std::map<std::string, Argument, std::less<>>;

struct Parameter {
  std::string name = {};
  // Also gives the parameter its type. A real parameter takes a whole number too.
  Argument default_value = false;
  std::string note = {};
};

// How to make one kind of behavior from data.
struct BehaviorKind {
  std::vector<Parameter> parameters = {};
  // Is given every parameter, with a value of its type.
  std::function<absl::StatusOr<BehaviorPtr>(const Arguments&)> create = {};
  std::string note = {};
};

// The behaviors that data can name. The host owns it, and it is only needed while loading.
class Registry {
 public:
  // Fails if the name is unfit or taken, there is no `create`, or two parameters share a name.
  absl::Status Add(std::string_view name, BehaviorKind kind);
  // Adds a ready behavior, as a kind without parameters.
  absl::Status Add(std::string_view name, BehaviorPtr behavior);

  // Fails on an unknown name or parameter, or an argument of the wrong type.
  absl::StatusOr<BehaviorPtr> Create(std::string_view name, const Arguments& arguments = {}) const;

  const std::map<std::string, BehaviorKind, std::less<>>& kinds() const { return kinds_; }

 private:
  std::map<std::string, BehaviorKind, std::less<>> kinds_;
};

}  // namespace goap

#endif  // GOAP_REGISTRY_H_
