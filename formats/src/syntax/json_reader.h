#ifndef GOAP_FORMATS_SRC_SYNTAX_JSON_READER_H_
#define GOAP_FORMATS_SRC_SYNTAX_JSON_READER_H_

#include <cstddef>
#include <string_view>

#include "formats/internal/document.h"

namespace goap::internal::inline formats {

// Reads the source from `begin` on. Beyond the standard, it takes comments, and the spellings of
// flags and numbers that YAML files have. Throws a `Fault` at a syntax error.
Document ReadJson(std::string_view source, size_t begin = 0);

// Whether `ReadJson` would find no syntax error.
bool IsJson(std::string_view source);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_SYNTAX_JSON_READER_H_
