#include "bindings/c/src/convert/error.h"

namespace goap::c {

void Throw(goap_status status, std::string message) { throw Error{status, std::move(message)}; }

void Require(const absl::Status& status, goap_status otherwise) {
  if (status.ok()) return;
  Fail(absl::IsNotFound(status) ? goap_status{GOAP_NOT_FOUND} : otherwise, status.message());
}

void Failures::Report() const {
  if (count_ == 0) return;
  Fail(first_.status, first_.message, count_ > 1 ? Cat(" (", count_, " entries failed)") : "");
}

}  // namespace goap::c
