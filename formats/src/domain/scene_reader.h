#ifndef GOAP_FORMATS_SRC_DOMAIN_SCENE_READER_H_
#define GOAP_FORMATS_SRC_DOMAIN_SCENE_READER_H_

#include <string_view>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/document.h"
#include "formats/internal/fault.h"
#include "formats/src/syntax/error_log.h"
#include "goap/scene_file.h"

namespace goap::internal::inline formats {

// Gives `read` the item's text, and moves its fault to the item's place.
template <typename Read>
auto ReadScalar(const Item& item, std::string_view what, Read read) {
  if (!item.scalar()) throw Fault{item.offset, Cat("expected ", what, ", found ", item.Describe())};
  try {
    return read(Trimmed(item.text));
  } catch (Fault& fault) {
    fault.offset = item.offset;
    throw;
  }
}

// Changes the scene by the mapping's "position", "speed" and "objects", or logs why not.
void ReadScene(const Item& mapping, const Domain& domain, ObjectScene& scene, ErrorLog& log);

// Sets each fact that the mapping names, with `prefix` before the name.
void ReadSettings(const Item& mapping, std::string_view prefix, const Domain& domain, State& state);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_DOMAIN_SCENE_READER_H_
