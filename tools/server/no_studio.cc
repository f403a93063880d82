// goap studio, in a build without the page.

#include "tools/commands.h"

namespace goap::tool {

ExitStatus RunStudio(const Options& /*options*/) {
  throw BadInput(
      "goap: this build has no studio; run scripts/studio FILE in the source folder, which builds "
      "it with Node.js 18.18 or later and opens it");
}

}  // namespace goap::tool
