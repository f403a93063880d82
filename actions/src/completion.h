#ifndef GOAP_ACTIONS_SRC_COMPLETION_H_
#define GOAP_ACTIONS_SRC_COMPLETION_H_

#include "actions/internal/domain_data.h"

namespace goap::internal::inline actions {

// Works out all that follows from sound declarations together. The rates are compiled already.
void Complete(DomainData& domain);

}  // namespace goap::internal::inline actions

#endif  // GOAP_ACTIONS_SRC_COMPLETION_H_
