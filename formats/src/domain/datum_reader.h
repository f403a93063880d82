#ifndef GOAP_FORMATS_SRC_DOMAIN_DATUM_READER_H_
#define GOAP_FORMATS_SRC_DOMAIN_DATUM_READER_H_

#include <string_view>
#include <vector>

#include "formats/internal/document.h"
#include "formats/src/syntax/error_log.h"
#include "goap/arguments.h"
#include "goap/datum.h"
#include "goap/domain_builder.h"

// Typed constants, and the declarations that have one: variables, channels and parameters.
namespace goap::internal::inline formats {

// Each reads a constant of the model's type, or throws a `Fault`. A `target` is a point or an
// entity whatever the model.
Datum ReadDatum(std::string_view text, const Datum& model, bool target = false);
Datum ReadDatum(const Item& item, const Source& source, const Datum& model, bool target = false);

// A list of exactly `count` numbers that fit floats.
std::vector<float> ReadCoordinates(const Item& item, const Source& source, size_t count);

// Adds the file's `blackboard` and `channels` to the builder, or logs why not.
void ReadVariables(const Item& root, DomainBuilder& builder, ErrorLog& log);

// The owner's `parameters`, without those whose faults it logs.
std::vector<Parameter> ReadParameters(const Item& owner, Accepts by_default, ErrorLog& log);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_DOMAIN_DATUM_READER_H_
