#ifndef GOAP_FORMATS_SRC_DOMAIN_FACT_READER_H_
#define GOAP_FORMATS_SRC_DOMAIN_FACT_READER_H_

#include "formats/src/domain/declaration.h"
#include "formats/src/syntax/limits.h"
#include "goap/domain_builder.h"

namespace goap::internal::inline formats {

// Adds the fact to the builder, or logs why not.
void ReadFact(Declaration& fact, DomainBuilder& builder, Quotas& quotas);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_DOMAIN_FACT_READER_H_
