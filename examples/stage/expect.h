#ifndef GOAP_EXAMPLES_STAGE_EXPECT_H_
#define GOAP_EXAMPLES_STAGE_EXPECT_H_

#include <cstdio>
#include <cstdlib>

namespace stage {

// For a change that only a mistake in the example could get refused.
inline void Expect(bool accepted, const char* what) {
  if (accepted) return;
  std::fprintf(stderr, "Could not %s.\n", what);
  std::abort();
}

}  // namespace stage

#endif  // GOAP_EXAMPLES_STAGE_EXPECT_H_
