#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "goap/domain_file.h"
#include "goap/planner.h"
#include "goap/request_file.h"
#include "tests/planner/random_problem.h"
#include "tests/support/parse.h"
#include "tests/support/platform.h"

namespace goap {
namespace {

class Village : public testing::Test {
 protected:
  std::vector<Plan> PlanAll(const PreparedDomain& prepared,
                            int64_t slice = Budget().expansions) const {
    Planner planner(prepared);
    std::vector<Plan> plans(6);
    for (size_t i = 0; i < plans.size(); ++i) {
      planner.Start(requests[i].start, *requests[i].goal, {.budget = {.expansions = 60'000}});
      while (planner.Resume(slice, plans[i]) == PlanStatus::kSearching) continue;
    }
    return plans;
  }

  const PrepareOptions options = {.effort = 4000};
  const Domain domain = LoadDomainFile(GOAP_SOURCE_DIR "/tests/data/game/village.yaml").value();
  const std::vector<RequestLine> requests =
      LoadRequestFile(GOAP_SOURCE_DIR "/tests/data/game/village.requests.jsonl", domain).value();
};

TEST(Preparation, StaysWithinItsBytes) {
  const Domain domain = LoadDomainFile(GOAP_SOURCE_DIR "/tests/data/game/smith.yaml").value();
  for (const size_t bytes : {0, 100, 30'000, 200'000}) {
    const size_t used = PreparedDomain(domain, {.table_bytes = bytes}).table_bytes();
    EXPECT_LE(used, bytes);
    EXPECT_GE(used + 100, bytes / 8);
  }
}

TEST_F(Village, PreparesTheSameTablesInSlices) {
  Preparation preparation(domain, options);
  std::optional<PreparedDomain> prepared;
  int slices = 0;
  for (double progress = 0; !prepared; ++slices) {
    prepared = preparation.Resume(50);
    ASSERT_GE(preparation.progress(), progress);
    progress = preparation.progress();
    ASSERT_EQ(progress == 1, prepared.has_value());
  }
  EXPECT_GT(slices, 30);
  EXPECT_EQ(prepared->SaveTables(), PreparedDomain(domain, options).SaveTables());
}

TEST_F(Village, PreparesTheSameTablesOnThreads) {
  ThreadPool pool(3);
  const PrepareOptions threaded = {.effort = options.effort, .threads = &pool};
  const std::string alone = PreparedDomain(domain, options).SaveTables();
  EXPECT_EQ(PreparedDomain(domain, threaded).SaveTables(), alone);
  Preparation preparation(domain, threaded);
  std::optional<PreparedDomain> prepared;
  while (!prepared) prepared = preparation.Resume(100);
  EXPECT_EQ(prepared->SaveTables(), alone);
}

TEST_F(Village, BuildsTablesWhenASearchNeedsThemAndPlansAsIfItNeverHad) {
  const PreparedDomain prepared(domain, {.effort = 0});
  EXPECT_EQ(prepared.table_bytes(), 0);
  const std::vector<Plan> first = PlanAll(prepared);
  EXPECT_GT(prepared.table_bytes(), 0);
  EXPECT_EQ(PlanAll(prepared, 100), first);
  EXPECT_EQ(PlanAll(PreparedDomain(domain, {.effort = 0}), 100), first);
}

TEST_F(Village, LetsThreadsBuildAGoalsTablesAtOnce) {
  GOAP_NEEDS_THREADS();
  const PreparedDomain prepared(domain, {.effort = 0});
  std::vector<Plan> theirs;
  std::thread other([&] { theirs = PlanAll(prepared, 300); });
  const std::vector<Plan> ours = PlanAll(prepared);
  other.join();
  EXPECT_EQ(ours, theirs);
}

TEST_F(Village, PlansWithLoadedTablesAsWithTheOriginals) {
  for (const PrepareOptions& how : {options, {.effort = 0}, {.table_bytes = 0}}) {
    const PreparedDomain prepared(domain, how);
    const PreparedDomain loaded = PreparedDomain::LoadTables(domain, prepared.SaveTables()).value();
    EXPECT_EQ(loaded.table_bytes(), prepared.table_bytes());
    EXPECT_EQ(PlanAll(loaded), PlanAll(prepared));
  }
}

constexpr std::string_view kCamp = R"(
facts: {wood: {start: 0, max: 9}, fire: false, song: false}
actions:
  chop: {cost: 2, effects: [wood += 1]}
  light: {needs: [wood >= 3], effects: [fire]}
  sing: {cost: 4, effects: [song]}
goals: {warm: {wants: [fire]}})";

absl::Status LoadAfterEdit(std::string_view from, std::string_view to) {
  std::string text(kCamp);
  text.replace(text.find(from), from.size(), to);
  return PreparedDomain::LoadTables(Parse(text), PreparedDomain(Parse(kCamp)).SaveTables())
      .status();
}

TEST(SavedTables, AreStaleAfterAChangeThatMattersToThem) {
  EXPECT_EQ(
      LoadAfterEdit("wood >= 3", "wood >= 2").message(),
      R"(the saved tables are stale: the goal "warm" or an action that helps it has changed; )"
      "prepare them again");
  for (const auto& [from, to] : {std::pair("cost: 2", "cost: 3"),
                                 {"wood += 1", "wood += 2"},
                                 {"max: 9", "max: 8"},
                                 {"[song]", "[fire]"},
                                 {"wants: [fire]", "wants: [fire, song]"},
                                 {"goals: {", "goals: {glad: {wants: [song]}, "}}) {
    EXPECT_TRUE(absl::IsFailedPrecondition(LoadAfterEdit(from, to))) << to;
  }
  EXPECT_TRUE(LoadAfterEdit("cost: 4", "cost: 5").ok());
  EXPECT_TRUE(LoadAfterEdit("chop", "hew").ok());
}

TEST(SavedTables, AreRefusedIfAnyByteIsWrongOrMissing) {
  const Domain domain = Parse(kCamp);
  const std::string saved = PreparedDomain(domain).SaveTables();
  for (size_t i = 0; i < saved.size(); ++i) {
    EXPECT_TRUE(absl::IsDataLoss(PreparedDomain::LoadTables(domain, saved.substr(0, i)).status()));
    std::string damaged = saved;
    damaged[i] ^= 4;
    EXPECT_FALSE(PreparedDomain::LoadTables(domain, damaged).ok());
  }
}

TEST(SavedTables, GiveTheSamePlansOnRandomDomains) {
  for (int seed = 0; seed < SeedCount(); ++seed) {
    const Domain domain = RandomDomain(static_cast<DomainKind>(seed % 5), seed);
    const PreparedDomain prepared(domain, {.table_bytes = 30'000, .effort = 500});
    const RandomProblem problem(domain, seed);
    Request request = problem.request(Mode::kBest);
    request.budget.expansions = 1000;
    Plan plan;
    Plan again;
    Planner(prepared).Find(problem.start, kGoal, plan, request);
    Planner(PreparedDomain::LoadTables(domain, prepared.SaveTables()).value())
        .Find(problem.start, kGoal, again, request);
    ASSERT_EQ(again, plan) << seed;
  }
}

}  // namespace
}  // namespace goap
