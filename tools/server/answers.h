#ifndef GOAP_TOOLS_SERVER_ANSWERS_H_
#define GOAP_TOOLS_SERVER_ANSWERS_H_

#include <string_view>

#include "formats/internal/json.h"
#include "goap/request.h"
#include "tools/options.h"

// The page's questions about a file's text, saved or not. All here throws `BadInput`.
namespace goap::tool {

// `question` is a line of a request file. The answer is the JSON of `goap explain`, with the facts
// that each step changes and when it begins, the derived values, rates and caps, and the causes as
// text.
internal::Json AnswerPlan(std::string_view text, std::string_view question, const Request& request,
                          const Options& options);

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SERVER_ANSWERS_H_
