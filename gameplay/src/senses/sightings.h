#ifndef GOAP_GAMEPLAY_SRC_SENSES_SIGHTINGS_H_
#define GOAP_GAMEPLAY_SRC_SENSES_SIGHTINGS_H_

#include <optional>
#include <span>

#include "absl/status/status.h"
#include "gameplay/src/senses/feed.h"
#include "goap/memory.h"

// What an agent's memory and a squad's have in common: a fixed number of slots.

namespace goap::internal::inline gameplay {

inline constexpr Sighting kEmptySlot = {.confidence = {}};

// Empty, or what is wrong with it.
std::string_view ProblemWith(const Retention& retention);
bool IsFit(const Sighting& sighting);

// Its confidence at that moment, or 0 if it is forgotten by then.
double ConfidenceAt(const Sighting& sighting, Time now, const Retention& retention);

// Keeps the sighting, unless what it would replace is surer. Returns whether its entity is news.
bool Keep(std::span<Sighting> slots, const Sighting& sighting, const Retention& retention);

std::optional<Sighting> Recall(std::span<const Sighting> slots, Entity entity, Time now,
                               const Retention& retention);

// A restored sighting for which there is no room is lost.
void SightingsField(Archive& archive, std::span<Sighting> slots);

// `MemoryFeeds`, looked up in a domain.
class SightingFeeds {
 public:
  SightingFeeds(OptionBinder& binder, const MemoryFeeds& names);

  // Describes the surest sighting. The slots' clock is `ahead` of the agent's. Returns when to call
  // again: at `next_update` or when that sighting is forgotten, or never if there is none.
  Time Write(Context& context, std::span<const Sighting> slots, const Retention& retention,
             Time ahead, Time next_update) const;

 private:
  Feed remembers_;
  Feed entity_;
  Feed position_;
  Feed confidence_;
  Feed age_;
};

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_SENSES_SIGHTINGS_H_
