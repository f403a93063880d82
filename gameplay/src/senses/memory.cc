#include "goap/memory.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "gameplay/src/senses/feed.h"
#include "gameplay/src/senses/sightings.h"

namespace goap {

class Memory::Keeper final : public Faculty {
 public:
  Keeper(FacultyOptions faculty, const MemoryOptions& options, const internal::SightingFeeds& feeds,
         InputId hears)
      : Faculty(std::move(faculty)),
        retention_(options.retention),
        every_(options.every),
        feeds_(feeds),
        hears_(hears),
        noise_(options.noise) {}

  const Retention& retention() const { return retention_; }

  // `owner` is an `Agent` or a `Context`.
  bool Note(auto& owner, Entity entity, glm::vec3 position, double confidence) const {
    const std::span<Sighting> slots = Slots(owner.EditBytes(*this));
    const Sighting sighting = {entity, position, {confidence, owner.time()}};
    if (slots.empty() || !internal::IsFit(sighting)) return false;
    internal::Keep(slots, sighting, retention_);
    Tell(owner);
    return true;
  }

  void Forget(auto& owner, Entity entity) const {
    const std::span<Sighting> slots = Slots(owner.EditBytes(*this));
    if (slots.empty()) return;
    for (Sighting& slot : slots) {
      if (slot.entity == entity) slot = internal::kEmptySlot;
    }
    Tell(owner);
  }

  std::optional<Sighting> Recall(const auto& owner, Entity entity) const {
    return internal::Recall(Slots(const_cast<std::byte*>(owner.ReadBytes(*this))), entity,
                            owner.time(), retention_);
  }

  size_t state_size() const override { return retention_.capacity * sizeof(Sighting); }

  void Create(RunState state) const override {
    std::ranges::fill(state.CreateArray<Sighting>(retention_.capacity), internal::kEmptySlot);
  }

  void Persist(RunState state, Archive& archive) const override {
    internal::SightingsField(archive, Slots(state));
  }

  Progress Update(Context& context, RunState state) const override {
    const std::span<Sighting> slots = Slots(state);
    for (Sighting& slot : slots) {
      if (internal::IsGone(context, slot.entity)) slot = internal::kEmptySlot;
    }
    return Progress::RunningUntil(feeds_.Write(context, slots, retention_, Time::zero(),
                                               internal::NextUpdateTime(context, every_)));
  }

  void Observe(Context& context, RunState /*state*/, const Event& event) const override {
    if (event.channel != hears_) return;
    Note(context, Entity::kNone, std::get<glm::vec3>(event.payload), noise_);
  }

 private:
  std::span<Sighting> Slots(RunState state) const {
    return state.AsArray<Sighting>(retention_.capacity);
  }
  // None, if the agent's type does not have the memory.
  std::span<Sighting> Slots(std::byte* bytes) const {
    return bytes != nullptr ? Slots(RunState(bytes)) : std::span<Sighting>();
  }

  // In a callback, the memory's own turn may come only after the agent has decided on what the
  // caller has set. Between advances, it comes first.
  void Tell(Context& context) const { Update(context, RunState(context.EditBytes(*this))); }
  void Tell(Agent& /*agent*/) const {}

  Retention retention_;
  Time every_;
  internal::SightingFeeds feeds_;
  InputId hears_;
  double noise_;
};

absl::StatusOr<Memory> Memory::Create(const Domain& domain, const MemoryOptions& options) {
  internal::OptionBinder binder(domain, options.name);
  const std::string_view fault = internal::ProblemWith(options.retention);
  binder.Require(fault.empty(), "retention", fault);
  binder.RequirePeriod("every", options.every);
  binder.Require(options.noise > 0 && options.noise <= 1, "noise", "must be above 0 and at most 1");
  const internal::SightingFeeds feeds(binder, options.feeds);
  const InputId hears = binder.ChannelFor("hears", options.hears, glm::vec3(0));
  if (!binder.status().ok()) return binder.status();
  FacultyOptions faculty = {.name = options.name};
  if (hears != InputId::kNone) faculty.events = {EventKind::kMessage};
  return Memory(std::make_shared<Keeper>(std::move(faculty), options, feeds, hears));
}

Memory::Memory(std::shared_ptr<const Keeper> keeper) : keeper_(std::move(keeper)) {}

FacultyPtr Memory::faculty() const { return keeper_; }
const Retention& Memory::retention() const { return keeper_->retention(); }

bool Memory::Note(Context& context, Entity entity, glm::vec3 position, double confidence) const {
  return keeper_->Note(context, entity, position, confidence);
}
bool Memory::Note(Agent& agent, Entity entity, glm::vec3 position, double confidence) const {
  return keeper_->Note(agent, entity, position, confidence);
}

void Memory::Forget(Context& context, Entity entity) const { keeper_->Forget(context, entity); }
void Memory::Forget(Agent& agent, Entity entity) const { keeper_->Forget(agent, entity); }

std::optional<Sighting> Memory::Recall(const Context& context, Entity entity) const {
  return keeper_->Recall(context, entity);
}
std::optional<Sighting> Memory::Recall(const Agent& agent, Entity entity) const {
  return keeper_->Recall(agent, entity);
}

}  // namespace goap
