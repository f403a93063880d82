#ifndef GOAP_FORMATS_SRC_SYNTAX_DOCUMENT_READER_H_
#define GOAP_FORMATS_SRC_SYNTAX_DOCUMENT_READER_H_

#include <cstdint>

#include "formats/internal/document.h"
#include "formats/src/syntax/source.h"

namespace goap::internal::inline formats {

// The version of domain, library and node files.
inline constexpr int64_t kFormat = 1;

// Reads JSON if the source is named so or is JSON, and otherwise YAML. Throws a `Fault` at a syntax
// error, or if `format` is not `kFormat`.
Document ReadDocument(const Source& source);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_SYNTAX_DOCUMENT_READER_H_
