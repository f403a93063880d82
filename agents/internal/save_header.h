#ifndef GOAP_AGENTS_INTERNAL_SAVE_HEADER_H_
#define GOAP_AGENTS_INTERNAL_SAVE_HEADER_H_

#include <string_view>

#include "absl/status/status.h"
#include "goap/record.h"

// Every save begins with its version and its kind, such as "agent" or "world".

namespace goap::internal::inline agents {

Record NewSave(std::string_view kind);

// Refuses what is not a save of that kind that this program can read.
absl::Status CheckHeader(const Record& save, std::string_view kind);

// The refusal of a save for the fault that its archive has found.
absl::Status Damaged(const absl::Status& fault);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_INTERNAL_SAVE_HEADER_H_
