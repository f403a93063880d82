#ifndef GOAP_SAVE_H_
#define GOAP_SAVE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "goap/event.h"
#include "goap/record.h"

namespace goap {

// Saves have this under the key "version". A higher one is refused.
inline constexpr int64_t kSaveVersion = 1;

// Something in a save that the content, as it is now, has no place for.
struct RestoreNote {
  enum class Kind : uint8_t {
    kRemoved,    // The fact, variable, action or goal is gone. Plans that used it are remade.
    kUnfit,      // The fact or variable has the nearest value that fits, or its start value.
    kOrderLost,  // The order no longer fits the domain.
    kRestarted,  // A behavior could not read its run state, or a step no longer applies.
  };

  Kind kind = Kind::kRemoved;
  // The agent's place in its group.
  uint32_t member = 0;
  // As it was saved, with the value or count that was lost, if there is one.
  std::string name = {};
  Record saved = Record();
  // A sentence for a log.
  std::string message = {};
  // If the agent is in a crowd.
  AgentId agent = AgentId::kNone;
};

using RestoreNotes = std::vector<RestoreNote>;

}  // namespace goap

#endif  // GOAP_SAVE_H_
