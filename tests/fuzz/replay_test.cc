// Runs the fuzzers' targets without a fuzzer. A broken property aborts, and says which it is.

#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "tests/fuzz/targets.h"

namespace goap::fuzz {
namespace {

class Replay : public testing::TestWithParam<size_t> {};

TEST_P(Replay, PropertiesHoldForSeedsAndFindings) {
  const FuzzTarget target = AllTargets()[GetParam()];
  const std::vector<std::string> seeds = target.seeds();
  ASSERT_FALSE(seeds.empty());
  for (const std::string& seed : seeds) {
    EXPECT_LE(seed.size(), target.max_bytes);
    target.run(seed);
  }
  for (const std::string& finding : Findings(target)) target.run(finding);
}

INSTANTIATE_TEST_SUITE_P(, Replay, testing::Range(size_t{0}, AllTargets().size()),
                         [](const testing::TestParamInfo<size_t>& place) {
                           return std::string(AllTargets()[place.param].name);
                         });

}  // namespace
}  // namespace goap::fuzz
