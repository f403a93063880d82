#include "gameplay/src/senses/sightings.h"

#include <algorithm>
#include <tuple>

#include "gameplay/src/common/geometry.h"
#include "gameplay/src/common/saving.h"

namespace goap::internal::inline gameplay {
namespace {

constexpr int kMostSightings = 64;

const Sighting* Surest(const Context& context, std::span<const Sighting> slots, Time now,
                       const Retention& retention) {
  const World* world = context.world();
  const std::optional<glm::vec3> here = context.Locate(context.entity());
  const Sighting* surest = nullptr;
  std::tuple<double, double, Entity> best;
  for (const Sighting& sighting : slots) {
    const double sureness = ConfidenceAt(sighting, now, retention);
    if (sureness == 0 || IsGone(context, sighting.entity)) continue;
    const std::tuple rank(-sureness, here ? Distance(*here, sighting.position, world->axes()) : 0,
                          sighting.entity);
    if (surest != nullptr && best <= rank) continue;
    surest = &sighting;
    best = rank;
  }
  return surest;
}

// The moment at which a sighting that is remembered now is forgotten, or `latest` if that is
// sooner.
Time Lapse(const Sighting& sighting, Time now, Time latest, const Retention& retention) {
  if (ConfidenceAt(sighting, latest, retention) > 0) return latest;
  while (latest - now > Time(1)) {
    const Time middle = now + (latest - now) / 2;
    (ConfidenceAt(sighting, middle, retention) > 0 ? now : latest) = middle;
  }
  return latest;
}

}  // namespace

std::string_view ProblemWith(const Retention& retention) {
  if (retention.capacity < 1 || retention.capacity > kMostSightings) {
    return "needs a capacity from 1 to 64";
  }
  if (retention.half_life <= Time::zero()) return "needs a positive half_life";
  if (!(retention.threshold > 0 && retention.threshold <= 1)) {
    return "needs a threshold above 0 and at most 1";
  }
  return {};
}

bool IsFit(const Sighting& sighting) {
  const auto& [value, since] = sighting.confidence;
  return IsFinite(sighting.position) && value > 0 && value <= 1 && since >= Time::zero() &&
         since <= kEndOfTime;
}

double ConfidenceAt(const Sighting& sighting, Time now, const Retention& retention) {
  if (sighting.confidence.value == 0) return 0;
  const double confidence = sighting.confidence.At(now, retention.half_life);
  return confidence >= retention.threshold ? confidence : 0;
}

bool Keep(std::span<Sighting> slots, const Sighting& sighting, const Retention& retention) {
  Time now = sighting.confidence.since;
  for (const Sighting& slot : slots) now = std::max(now, slot.confidence.since);
  const auto sureness = [&](const Sighting& any) { return ConfidenceAt(any, now, retention); };
  const double sure = sureness(sighting);
  const auto same = std::ranges::find_if(slots, [&](const Sighting& slot) {
    return slot.entity == sighting.entity && slot.confidence.value > 0;
  });
  const auto slot = same != slots.end() ? same : std::ranges::min_element(slots, {}, sureness);
  const double rival = sureness(*slot);
  if (sure == 0 || sure < rival || (sure == rival && slot != same)) return false;
  *slot = sighting;
  return slot != same || rival == 0;
}

std::optional<Sighting> Recall(std::span<const Sighting> slots, Entity entity, Time now,
                               const Retention& retention) {
  for (const Sighting& slot : slots) {
    if (slot.entity == entity && ConfidenceAt(slot, now, retention) > 0) return slot;
  }
  return std::nullopt;
}

void SightingsField(Archive& archive, std::span<Sighting> slots) {
  ListField(archive, "sightings", slots.size(), [&](Archive& part, size_t i) {
    if (i >= slots.size() || !part.Has("entity", slots[i] != kEmptySlot)) return;
    part.Field("entity", slots[i].entity);
    part.Field("position", slots[i].position);
    part.Field("confidence", slots[i].confidence);
    if (!IsFit(slots[i])) part.Fail("confidence", "is out of range");
  });
}

SightingFeeds::SightingFeeds(OptionBinder& binder, const MemoryFeeds& names)
    : remembers_(binder.FeedFor("remembers", names.remembers, false)),
      entity_(binder.FeedFor("entity", names.entity, Entity::kNone)),
      position_(binder.FeedFor("position", names.position, glm::vec3(0))),
      confidence_(binder.FeedFor("confidence", names.confidence, 0.0)),
      age_(binder.FeedFor("age", names.age, 0.0)) {}

Time SightingFeeds::Write(Context& context, std::span<const Sighting> slots,
                          const Retention& retention, Time ahead, Time next_update) const {
  const Time now = context.time() + ahead;
  const Sighting* surest = Surest(context, slots, now, retention);
  remembers_.Write(context, surest != nullptr);
  entity_.Write(context, surest != nullptr ? surest->entity : Entity::kNone);
  confidence_.Write(context, surest != nullptr ? ConfidenceAt(*surest, now, retention) : 0.0);
  if (surest == nullptr) return kNever;
  position_.Write(context, surest->position);
  age_.Write(context, ToSeconds(std::max(now - surest->confidence.since, Time::zero())));
  return Lapse(*surest, now, next_update + ahead, retention) - ahead;
}

}  // namespace goap::internal::inline gameplay
