#ifndef GOAP_FORMATS_SRC_TREES_LIBRARY_READER_H_
#define GOAP_FORMATS_SRC_TREES_LIBRARY_READER_H_

#include <vector>

#include "formats/internal/document.h"
#include "formats/src/syntax/error_log.h"
#include "goap/domain.h"
#include "goap/library.h"
#include "goap/registry.h"

namespace goap::internal::inline formats {

// Reads and checks the file's `trees` and `machines`, and logs what is wrong with them. Without a
// registry, a leaf of an unknown kind is taken to be the game's: it loses its arguments, and the
// first of each kind is added to `warnings`.
Library ReadLibrary(const Item& root, const Domain& domain, const Registry* registry, ErrorLog& log,
                    std::vector<Fault>& warnings);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_TREES_LIBRARY_READER_H_
