#ifndef GOAP_FORMATS_SRC_SYNTAX_DOCUMENT_READER_H_
#define GOAP_FORMATS_SRC_SYNTAX_DOCUMENT_READER_H_

#include <cstdint>

#include "formats/internal/document.h"
#include "formats/src/syntax/source.h"

// What domain files and node files have in common.
namespace goap::internal::inline formats {

inline constexpr int64_t kFormat = 1;

// Reads YAML or JSON. Throws a `Fault` at a syntax error, or if `format` is not `kFormat`.
Document ReadDocument(const Source& source);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_SYNTAX_DOCUMENT_READER_H_
