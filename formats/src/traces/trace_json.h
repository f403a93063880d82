#ifndef GOAP_FORMATS_SRC_TRACES_TRACE_JSON_H_
#define GOAP_FORMATS_SRC_TRACES_TRACE_JSON_H_

#include "formats/internal/json.h"
#include "goap/event.h"
#include "goap/library.h"

// The values of a trace's keys, as JSON.
namespace goap::internal::inline formats {

Json EventJson(const Event& event, const Domain& domain);
// Both are to a thousandth of a unit, or null if not finite.
Json LengthJson(double length);
Json PointJson(glm::vec3 point);
// Its `trees` and `machines`, as a domain file has them, with what a picture of them shows.
Json OutlineJson(const Library& library, const Schema& schema);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_TRACES_TRACE_JSON_H_
