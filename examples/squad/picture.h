#ifndef GOAP_EXAMPLES_SQUAD_PICTURE_H_
#define GOAP_EXAMPLES_SQUAD_PICTURE_H_

#include <span>

#include "examples/squad/field.h"
#include "goap/svg.h"

namespace squad {

// The field from above, with each soldier's track.
goap::Svg Draw(std::span<const Track> tracks);

}  // namespace squad

#endif  // GOAP_EXAMPLES_SQUAD_PICTURE_H_
