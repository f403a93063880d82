#include "goap/runtime.h"

#include <utility>

#include "agents/src/context/api_call.h"
#include "agents/src/data/runtime_data.h"

namespace goap {

Runtime::Runtime(const RuntimeOptions& options) : data_(std::make_unique<internal::RuntimeData>()) {
  data_->options = options;
}

Runtime::Runtime(Runtime&&) noexcept = default;

Runtime& Runtime::operator=(Runtime&& other) noexcept {
  Dispose(std::exchange(data_, std::move(other.data_)));
  return *this;
}

Runtime::~Runtime() { Dispose(std::move(data_)); }

Courier& Runtime::courier() { return data_->directory; }

}  // namespace goap
