#ifndef GOAP_REQUEST_FILE_H_
#define GOAP_REQUEST_FILE_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/domain.h"
#include "goap/scene_file.h"
#include "goap/state.h"

namespace goap {

// One line of a request file: {"goal": "clear", "set": {"enemies": 5}, "disable": ["flee"]}.
struct RequestLine {
  // Empty if the line names none.
  std::optional<GoalId> goal = {};
  // The domain's start, changed by "set".
  State start = {};
  std::vector<ActionId> disabled = {};
  // Null unless it has "position", "speed" or "objects".
  std::shared_ptr<const ObjectScene> scene = {};
};

// Reads each line that is not blank or a comment. A failure's message lists the errors one to a
// line, as "FILE:LINE:COLUMN: message". The result refers to the domain, which must outlive it.
// Each line adds to `base`, if there is one.
absl::StatusOr<std::vector<RequestLine>> LoadRequestFile(const std::string& path,
                                                         const Domain& domain,
                                                         const RequestLine* base = nullptr);

// The same for a file's contents. Messages call the file `name`.
absl::StatusOr<std::vector<RequestLine>> ParseRequests(std::string_view text, const Domain& domain,
                                                       const RequestLine* base = nullptr,
                                                       std::string_view name = "requests");

}  // namespace goap

#endif  // GOAP_REQUEST_FILE_H_
