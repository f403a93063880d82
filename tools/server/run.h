#ifndef GOAP_TOOLS_SERVER_RUN_H_
#define GOAP_TOOLS_SERVER_RUN_H_

#include <string>
#include <string_view>

#include "goap/game_time.h"
#include "tools/options.h"

namespace goap::tool {

// Simulates the tree or machine `root`, or the goals if that is empty, and gives the trace. It
// stops early after some seconds of work. Stock behaviors get frames, and open ground with the
// objects of --objects. Throws `BadInput`.
std::string AnswerRun(std::string_view text, const std::string& root, Time time,
                      const Options& options);

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SERVER_RUN_H_
