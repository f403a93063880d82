#include "goap/runtime.h"

#include "agents/src/runtime_data.h"

namespace goap {

Runtime::Runtime(const RuntimeOptions& options) : data_(std::make_unique<internal::RuntimeData>()) {
  data_->options = options;
}

Runtime::Runtime(Runtime&&) noexcept = default;
Runtime& Runtime::operator=(Runtime&&) noexcept = default;
Runtime::~Runtime() = default;

Courier& Runtime::courier() { return data_->directory; }

}  // namespace goap
