#ifndef GOAP_GAMEPLAY_SRC_SENSES_FEED_H_
#define GOAP_GAMEPLAY_SRC_SENSES_FEED_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "goap/context.h"
#include "goap/datum.h"
#include "goap/domain.h"

// What the stock faculties have in common.

namespace goap::internal::inline gameplay {

// A fact or a variable that a faculty keeps up to date. Writing to one that is neither does
// nothing.
struct Feed {
  // A number stops at the bounds of its fact.
  void Write(Context& context, const Datum& value) const;

  std::optional<FactId> fact = {};
  InputId variable = InputId::kNone;
};

// Looks up the names in a faculty's options and checks their values. It keeps the first error.
class OptionBinder {
 public:
  OptionBinder(const Domain& domain, std::string_view faculty)
      : domain_(domain), faculty_(faculty) {}

  // The fact or variable that an option names, which must take values like `model`. An empty name
  // is no fault.
  Feed FeedFor(std::string_view option, const std::string& name, const Datum& model);
  // The same for a channel.
  InputId ChannelFor(std::string_view option, const std::string& name, const Datum& model);
  void Require(bool holds, std::string_view option, std::string_view problem);
  void RequirePeriod(std::string_view option, Time period);

  const absl::Status& status() const { return status_; }

 private:
  const Domain& domain_;
  std::string_view faculty_;
  absl::Status status_;
};

// Whether the entity has left the world. Without a world, none does.
bool IsGone(const Context& context, Entity entity);

// When a faculty that updates with that period is next due. Each entity has its own phase, so that
// a crowd's work is spread over the frames.
Time NextUpdateTime(const Context& context, Time period);

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_SENSES_FEED_H_
