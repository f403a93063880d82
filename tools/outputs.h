#ifndef GOAP_TOOLS_OUTPUTS_H_
#define GOAP_TOOLS_OUTPUTS_H_

#include <string>

#include "absl/status/status.h"
#include "tools/options.h"

// Keeps what the tool writes from costing a file. Everything here throws `BadInput`.
namespace goap::tool {

// Whether both lead to one regular file, or would once it is written.
bool IsSameFile(const std::string& first, const std::string& second);

// Refuses a standard output that goes into one of the command's files.
void CheckStandardOutput(const Options& options);

// Refuses a --save, --plot, --csv or --trace that has no folder, or that would replace an input,
// another output, a kept copy or a file of another kind. Only --save may replace the file of
// --load.
void CheckOutputFiles(const Options& options);

void FlushStandardOutput();

// As `Require`, for the result of writing a file. A file that is in place is no failure, even if
// the disk has not confirmed it.
void RequireWritten(const absl::Status& status);

}  // namespace goap::tool

#endif  // GOAP_TOOLS_OUTPUTS_H_
