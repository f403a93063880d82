#ifndef GOAP_AGENTS_INTERNAL_SAVE_FORMAT_H_
#define GOAP_AGENTS_INTERNAL_SAVE_FORMAT_H_

#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "goap/archive.h"
#include "goap/record.h"

// What every kind of save has in common.

namespace goap::internal::inline agents {

// A save begins with its version and its kind, such as "agent" or "world".
Record NewSave(std::string_view kind);

// Refuses what is not a save of that kind that this program can read.
absl::Status CheckHeader(const Record& save, std::string_view kind);

// The refusal of a save for the fault that its archive has found.
absl::Status Damaged(const absl::Status& fault);

// An archive for each entry of the list under `key`. If there is no such list, that is damage.
std::vector<Archive> Items(Archive& archive, std::string_view key);

// The same for a list that a save leaves out while it is empty.
std::vector<Archive> OptionalItems(Archive& archive, std::string_view key);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_INTERNAL_SAVE_FORMAT_H_
