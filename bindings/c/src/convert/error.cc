#include "bindings/c/src/convert/error.h"

#include "base/internal/misuse.h"

namespace goap::c {
namespace {

thread_local const char* current_function = "goap";

}  // namespace

Result ResultOf(const absl::Status& status, goap_status otherwise) {
  if (status.ok()) return {};
  return Refuse(absl::IsNotFound(status) ? goap_status{GOAP_NOT_FOUND} : otherwise,
                status.message());
}

CurrentFunction::CurrentFunction(const char* name)
    : outer_(std::exchange(current_function, name)) {}

CurrentFunction::~CurrentFunction() { current_function = outer_; }

void Throw(Result mistake) {
  internal::ReportMisuse(Cat(current_function, ": ", mistake.message).c_str());
  throw Error{std::move(mistake)};
}

void Require(const absl::Status& status, goap_status otherwise) {
  if (!status.ok()) Throw(ResultOf(status, otherwise));
}

Result Failures::Summary() const {
  if (count_ <= 1) return first_;
  return Refuse(first_.status, first_.message, " (", count_, " entries failed)");
}

}  // namespace goap::c
