#ifndef GOAP_TOOLS_SERVER_ANSWERS_H_
#define GOAP_TOOLS_SERVER_ANSWERS_H_

#include <string>
#include <string_view>

#include "formats/internal/json.h"
#include "goap/game_time.h"
#include "goap/request.h"
#include "tools/options.h"

// The page's questions about a file's text, saved or not. All here throws `BadInput`.
namespace goap::tool {

// `question` is a line of a request file. The answer is the JSON of `goap explain`, with the facts
// that each step changes, the derived values, rates and caps, and the causes as text.
internal::Json AnswerPlan(std::string_view text, std::string_view question, const Request& request,
                          const Options& options);

// Simulates the tree or machine `root`, or the goals if that is empty, and gives the trace. It
// stops early after some seconds of work.
std::string AnswerRun(std::string_view text, const std::string& root, Time time,
                      const Options& options);

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SERVER_ANSWERS_H_
