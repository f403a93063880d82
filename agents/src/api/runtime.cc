#include "goap/runtime.h"

#include <functional>
#include <memory>
#include <utility>

#include "agents/internal/instant_watch.h"
#include "agents/src/context/api_call.h"
#include "agents/src/timeline/courier.h"

namespace goap {

namespace {

class RuntimeCourier final : public internal::AgentCourier {
 public:
  explicit RuntimeCourier(const internal::RuntimeData& runtime) : runtime_(runtime) {}

 private:
  internal::AgentData* Reach(Entity entity) override {
    const auto found = runtime_.by_entity.lower_bound(entity);
    return found != runtime_.by_entity.end() && found->first == entity ? found->second : nullptr;
  }

  void ForEachAgent(absl::FunctionRef<void(internal::AgentData&)> visit) override {
    for (const auto& [entity, agent] : runtime_.by_entity) visit(*agent);
  }

  const internal::RuntimeData& runtime_;
};

}  // namespace

Runtime::Runtime(const RuntimeOptions& options) : data_(std::make_unique<internal::RuntimeData>()) {
  data_->options = options;
  data_->courier = std::make_shared<RuntimeCourier>(*data_);
}

Runtime::Runtime(Runtime&&) noexcept = default;

Runtime& Runtime::operator=(Runtime&& other) noexcept {
  Dispose(std::exchange(data_, std::move(other.data_)));
  return *this;
}

Runtime::~Runtime() { Dispose(std::move(data_)); }

Courier& Runtime::courier() { return *data_->courier; }

void internal::WatchInstants(Runtime& runtime, std::function<void()> watch) {
  RuntimeData::Of(runtime).report.on_instant = std::move(watch);
}

}  // namespace goap
