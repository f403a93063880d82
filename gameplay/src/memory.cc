#include "goap/memory.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "gameplay/src/feed.h"
#include "gameplay/src/sightings.h"

namespace goap {

struct Memory::Data {
  // None, if the agent's type does not have the memory.
  std::span<Sighting> Slots(std::byte* bytes) const {
    return bytes != nullptr ? Slots(RunState(bytes)) : std::span<Sighting>();
  }
  std::span<const Sighting> Slots(const std::byte* bytes) const {
    return Slots(const_cast<std::byte*>(bytes));
  }
  std::span<Sighting> Slots(RunState state) const {
    return state.AsArray<Sighting>(retention.capacity);
  }

  bool Note(std::span<Sighting> slots, const Sighting& sighting) const {
    if (slots.empty() || !internal::IsFit(sighting)) return false;
    internal::Keep(slots, sighting, retention);
    return true;
  }

  static void Forget(std::span<Sighting> slots, Entity entity) {
    for (Sighting& slot : slots) {
      if (slot.entity == entity) slot = internal::kBlank;
    }
  }

  Retention retention;
  Time every;
  internal::SightingFeeds feeds;
  InputId hears;
  double noise;
};

absl::StatusOr<std::shared_ptr<const Memory>> Memory::Create(const Domain& domain,
                                                             const MemoryOptions& options) {
  internal::Wiring wiring(domain, options.name);
  const std::string_view fault = internal::FaultOf(options.retention);
  wiring.Require(fault.empty(), "retention", fault);
  wiring.RequirePeriod("every", options.every);
  wiring.Require(options.noise > 0 && options.noise <= 1, "noise", "must be above 0 and at most 1");
  const Data data = {options.retention, options.every,
                     internal::SightingFeeds(wiring, options.feeds),
                     wiring.ChannelFor("hears", options.hears, glm::vec3(0)), options.noise};
  if (!wiring.status().ok()) return wiring.status();
  FacultyOptions faculty = {.name = options.name};
  if (data.hears != kNoInput) faculty.events = {EventKind::kMessage};
  return std::shared_ptr<const Memory>(
      new Memory(std::move(faculty), std::make_unique<Data>(data)));
}

Memory::Memory(FacultyOptions options, std::unique_ptr<const Data> data)
    : Faculty(std::move(options)), data_(std::move(data)) {}
Memory::~Memory() = default;

bool Memory::Note(Context& context, Entity entity, glm::vec3 position, double confidence) const {
  std::byte* bytes = context.EditBytes(*this);
  if (!data_->Note(data_->Slots(bytes), {entity, position, {confidence, context.now()}})) {
    return false;
  }
  // Its own turn may come only after the agent has decided on what the caller has set.
  Update(context, RunState(bytes));
  return true;
}

bool Memory::Note(Agent& agent, Entity entity, glm::vec3 position, double confidence) const {
  return data_->Note(data_->Slots(agent.EditBytes(*this)),
                     {entity, position, {confidence, agent.time()}});
}

void Memory::Forget(Context& context, Entity entity) const {
  std::byte* bytes = context.EditBytes(*this);
  if (bytes == nullptr) return;
  Data::Forget(data_->Slots(bytes), entity);
  Update(context, RunState(bytes));
}

void Memory::Forget(Agent& agent, Entity entity) const {
  Data::Forget(data_->Slots(agent.EditBytes(*this)), entity);
}

std::optional<Sighting> Memory::Recall(const Context& context, Entity entity) const {
  return internal::Recall(data_->Slots(context.ReadBytes(*this)), entity, context.now(),
                          data_->retention);
}

std::optional<Sighting> Memory::Recall(const Agent& agent, Entity entity) const {
  return internal::Recall(data_->Slots(agent.ReadBytes(*this)), entity, agent.time(),
                          data_->retention);
}

size_t Memory::state_size() const { return data_->retention.capacity * sizeof(Sighting); }

void Memory::Create(RunState state) const {
  std::ranges::fill(state.CreateArray<Sighting>(data_->retention.capacity), internal::kBlank);
}

void Memory::Persist(RunState state, Archive& archive) const {
  internal::SightingsField(archive, data_->Slots(state));
}

Progress Memory::Update(Context& context, RunState state) const {
  const std::span<Sighting> slots = data_->Slots(state);
  for (Sighting& slot : slots) {
    if (internal::IsGone(context, slot.entity)) slot = internal::kBlank;
  }
  return Progress::RunningUntil(data_->feeds.Write(context, slots, data_->retention, Time::zero(),
                                                   internal::NextBeat(context, data_->every)));
}

void Memory::Observe(Context& context, RunState /*state*/, const Event& event) const {
  if (event.channel != data_->hears) return;
  Note(context, Entity::kNone, std::get<glm::vec3>(event.payload), data_->noise);
}

}  // namespace goap
