#ifndef GOAP_DATUM_H_
#define GOAP_DATUM_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "glm/vec3.hpp"
#include "goap/world.h"

namespace goap {

// The value of a variable, a parameter or a payload: a flag, a whole number, a real number, text, a
// point, an entity, or a list of one of these.
using Datum = std::variant<bool, int64_t, double, std::string, glm::vec3, Entity, std::vector<bool>,
                           std::vector<int64_t>, std::vector<double>, std::vector<std::string>,
                           std::vector<glm::vec3>, std::vector<Entity>>;

// For logs, such as `[(1, 0, 2), (3, 0, 4)]`. Different values of one type give different text.
std::string ToString(const Datum& datum);

}  // namespace goap

#endif  // GOAP_DATUM_H_
