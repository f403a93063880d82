#ifndef GOAP_TOOLS_SERVER_BALANCE_H_
#define GOAP_TOOLS_SERVER_BALANCE_H_

#include <cstdint>
#include <string_view>

#include "formats/internal/json.h"
#include "goap/game_time.h"
#include "goap/request.h"
#include "tools/options.h"
#include "tools/server/questions.h"

namespace goap::tool {

struct BalanceQuestion {
  Time time = {};
  uint64_t seed = 0;
  // It plans hastily, so that the curves can follow a slider.
  bool is_draft = false;
};

// Plays the text as `goap simulate --online` does, and gives its numbers over time with its
// `History`. It stops early after some seconds of work. Throws `BadInput`.
internal::Json AnswerBalance(std::string_view text, const BalanceQuestion& question,
                             Request request, const Options& options, const IsWanted& is_wanted);

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SERVER_BALANCE_H_
