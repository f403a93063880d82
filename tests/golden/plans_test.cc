#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "goap/all.h"
#include "tests/golden/hash.h"

namespace goap {
namespace {

// Plans the first requests of a set in tests/data, in two modes. How many states were expanded
// counts too, since it changes with any entry of a table that a search reads.
void ExpectPlans(const std::string& set, size_t requests, int64_t effort, uint64_t golden,
                 Budget budget = {.expansions = 20'000}) {
  const std::string path = GOAP_SOURCE_DIR "/tests/data/" + set;
  const Domain domain = LoadDomainFile(path + ".yaml").value();
  auto lines = LoadRequestFile(path + ".requests.jsonl", domain).value();
  lines.resize(std::min(lines.size(), requests));
  std::vector<BatchItem> items;
  for (const Mode mode : {Mode::kBest, Mode::kFast}) {
    for (const auto& line : lines) {
      items.push_back({&line.start,
                       line.goal.value_or(GoalId{0}),
                       {.mode = mode, .budget = budget, .disabled = line.disabled}});
    }
  }

  const PreparedDomain prepared(domain, {.effort = effort});
  for (const size_t threads : {1, 3}) {
    ThreadPool pool(threads);
    std::vector<Plan> plans;
    BatchPlanner(prepared, &pool).Find(items, plans);
    GoldenHash hash;
    hash.Add(prepared.table_bytes());
    for (const Plan& plan : plans) {
      hash.Add(plan.status, plan.cost, plan.optimal, plan.expanded, plan.ToString(domain));
    }
    EXPECT_EQ(hash.value(), golden) << threads << " threads";
  }
}

TEST(GoldenPlans, OfFlags) { ExpectPlans("game/guard", 200, 10'000, 0xad8b913f462a514e); }
TEST(GoldenPlans, OfFlagsWithoutTables) { ExpectPlans("game/guard", 20, 0, 0x3c4a413c3a4a8f74); }
TEST(GoldenPlans, OfChoicesAndNumbers) {
  ExpectPlans("game/village", 20, 10'000, 0xb40f987ab8a6bdd4);
}
TEST(GoldenPlans, OfInventories) { ExpectPlans("game/smith", 20, 10'000, 0xb0b537fb06a6e92e); }
TEST(GoldenPlans, OfGauges) { ExpectPlans("game/forager", 100, 2'000, 0x7c7f00488f2002b3); }
// Where a search ends then depends on the size of all that it stores.
TEST(GoldenPlans, ThatRunOutOfMemory) {
  ExpectPlans("game/colony", 10, 0, 0xbe19a1f3faa102da, {.expansions = 200'000, .bytes = 60'000});
}
TEST(GoldenPlans, OfLongRuns) { ExpectPlans("idle/tycoon", 4, 2'000, 0xef9d557f129d304d); }

}  // namespace
}  // namespace goap
