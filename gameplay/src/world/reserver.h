#ifndef GOAP_GAMEPLAY_SRC_WORLD_RESERVER_H_
#define GOAP_GAMEPLAY_SRC_WORLD_RESERVER_H_

#include <optional>
#include <vector>

#include "goap/domain.h"
#include "goap/faculty.h"
#include "goap/reservations.h"

namespace goap::internal::inline gameplay {

// An action whose steps reserve their targets.
struct Reserving {
  ActionId action = ActionId::kNone;
  // If set, an agent that is this near when the step ends keeps the target.
  std::optional<float> keeps_within = {};
};

// The faculty that holds the target of a running step. A plan's later ones are among its promises.
FacultyPtr MakeReserver(Reservations& reservations, Domain domain, std::vector<Reserving> actions);

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_WORLD_RESERVER_H_
