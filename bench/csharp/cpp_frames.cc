// The frames of FrameBench.cs, from C++ and without the C library. That program loads this, so that
// both take turns in one run.

#include <chrono>
#include <cstdint>
#include <tuple>
#include <vector>

#include "goap/basic_world.h"
#include "goap/crowd.h"
#include "goap/domain_file.h"

namespace goap::bench {
namespace {

class Frames {
 public:
  Frames(const char* text, int count, bool walking)
      : crowd_(Crowd::Create({.runtime = {.world = &world_, .outbox = &events_}}).value()),
        walking_(walking) {
    const Domain domain = ParseDomain(text).value();
    threat_ = domain.Find<Whole>("threat")->id();
    AgentTypeOptions options;
    if (walking) options.actions = {{"chop", {.range = 1}}};
    const TypeId type =
        crowd_.AddType("worker", AgentType::Create(domain, options).value()).value();
    for (int i = 0; i < count; ++i) {
      const int row = i / 100;
      const glm::vec3 start = {static_cast<float>(i % 100), 0, static_cast<float>(row)};
      entities_.push_back(world_.Add({.position = start}));
      writes_.push_back({.agent = crowd_.Add(type, {.entity = entities_.back()}), .fact = threat_});
      Agent& agent = *crowd_.Edit(writes_.back().agent);
      std::ignore = agent.Set(*domain.Find<Whole>("pace"), i % 50);
      if (walking)
        std::ignore = agent.SetCheck(*domain.FindAction("chop"), {.target = glm::vec3(1e4F, 0, 0)});
    }
    positions_.resize(entities_.size());
  }

  int64_t Play(int frames) {
    int64_t sum = 0;
    for (int end = frame_ + frames; frame_ < end; ++frame_) {
      for (int i = 0; i < std::ssize(writes_); ++i) writes_[i].value = (frame_ + i) / 100 % 2;
      crowd_.Set(writes_);
      crowd_.Advance(std::chrono::milliseconds(20));
      for (const Event& event : events_) sum += static_cast<int64_t>(event.entity);
      events_.clear();
      if (!walking_) continue;
      for (size_t i = 0; i < entities_.size(); ++i) positions_[i] = *world_.Position(entities_[i]);
      sum += static_cast<int64_t>(positions_[0].x * 1000);
    }
    return sum;
  }

 private:
  BasicWorld world_;
  std::vector<Event> events_;
  Crowd crowd_;
  bool walking_;
  FactId threat_ = FactId::kNone;
  std::vector<Entity> entities_;
  std::vector<FactWrite> writes_;
  std::vector<glm::vec3> positions_;
  int frame_ = 0;
};

}  // namespace

extern "C" {
void* CreateFrames(const char* domain, int count, int walking) {
  return new Frames(domain, count, walking != 0);
}
int64_t PlayFrames(void* frames, int count) { return static_cast<Frames*>(frames)->Play(count); }
void DestroyFrames(void* frames) { delete static_cast<Frames*>(frames); }
}

}  // namespace goap::bench
