#ifndef GOAP_FORMATS_SRC_DOMAIN_MOOD_READER_H_
#define GOAP_FORMATS_SRC_DOMAIN_MOOD_READER_H_

#include "formats/internal/document.h"
#include "formats/src/syntax/error_log.h"
#include "goap/domain_builder.h"

namespace goap::internal::inline formats {

// Adds the choice fact of the file's `moods`, unless it has none or declares that fact itself.
void DeclareMoodFact(const Item& root, DomainBuilder& builder, ErrorLog& log);

// Adds the file's `moods`, once the builder has its actions and goals, or logs why not.
void ReadMoods(const Item& root, DomainBuilder& builder, ErrorLog& log);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_DOMAIN_MOOD_READER_H_
