#ifndef GOAP_FORMATS_SRC_SYNTAX_YAML_READER_H_
#define GOAP_FORMATS_SRC_SYNTAX_YAML_READER_H_

#include <string_view>

#include "formats/internal/document.h"

namespace goap::internal::inline formats {

// Throws a `Fault` at a syntax error.
Document ReadYaml(std::string_view source);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_SYNTAX_YAML_READER_H_
