// Each of these games is saved halfway, and goes on from the text. That text has one hash on every
// platform, and so has the end, so a save from any continues identically on the others.

#include <gtest/gtest.h>

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "goap/all.h"
#include "tests/gameplay/camp.h"
#include "tests/golden/hash.h"

namespace goap {
namespace {

uint64_t HashOfText(std::string_view text) {
  GoldenHash hash;
  hash.Add(text);
  return hash.value();
}

// Rates, big numbers, prices, loot and prestige.
constexpr std::string_view kMine = R"(
facts:
  ore: {type: big, rate: (0.37 * drills + 11.3 * rigs) * pow(1.9, gems)}
  drills: 1
  rigs: 0
  gems: 0
  dust: {start: 0.5, rate: sqrt(drills) / 7, cap: 1000 + log(1 + rigs)}
actions:
  buy_drill:
    needs: [ore >= 10 * pow(1.15, drills)]
    effects: [ore -= 10 * pow(1.15, drills), drills += 1]
  buy_rig:
    needs: [ore >= 900 * pow(1.21, rigs)]
    effects: [ore -= 900 * pow(1.21, rigs), rigs += 1]
  sift:
    duration: 1.7
    needs: [dust >= 900]
    effects: [dust -= 900]
    outcomes: [{chance: 0.6, effects: ['gems += random(1, 9)']}]
goals:
  shine: {when: [dust >= 900], wants: [dust < 900], priority: 2}
  grow: {wants: [ore >= 1e400], minimize: time}
  double: {wants: [ore >= 3 * old(ore) + 100], minimize: time, priority: 1}
)";

TEST(GoldenSaves, OfAnEconomy) {
  const AgentType type(ParseDomain(kMine).value());
  Runtime runtime;
  Agent played(type, runtime, {.seed = 5});
  Summary away;
  played.CatchUp(std::chrono::minutes(50), away);
  const std::string halfway = SaveToJson(played.Save()).value();
  EXPECT_EQ(HashOfText(halfway), 0x5f61cd0d6decc2dbU);

  Agent restored(type, runtime);
  ASSERT_TRUE(restored.Restore(ParseSave(halfway).value()).ok());
  for (Agent* agent : {&played, &restored}) {
    agent->CatchUp(std::chrono::minutes(50), away);
    EXPECT_GT(agent->completed(*type.domain().FindAction("sift")), 0);
    EXPECT_EQ(HashOfText(SaveToJson(agent->Save()).value()), 0x8dbb02d18b6f4d1cU);
  }
}

// Routes, reservations and auctions, on a grid, where many distances are equal.
constexpr std::string_view kHamlet = R"(
facts: {carrying: false}
kinds: {pile: {wood: 2}, site: {wood: 0}, house: {}}
actions:
  take: {at: pile, needs: [not carrying, pile.wood >= 1], effects: [pile.wood -= 1, carrying], duration: 0.3}
  bring: {at: site, needs: [carrying], effects: [not carrying, site.wood += 1]}
  raise: {at: site, needs: [site.wood >= 12], becomes: house, duration: 2}
jobs:
  build: {at: site, wants: [site.wood >= 12], then: {becomes: house}}
)";

TEST(GoldenSaves, OfATeam) {
  const auto text_of = [](const Camp& camp) {
    return camp.Outcome() + SaveToJson(camp.crowd.Save()).value() +
           SaveToJson(camp.board.Save()).value() + SaveToJson(camp.reservations.Save()).value();
  };
  Camp played(kHamlet, {.type = {.speed = 3}});
  for (const float x : {-9.0F, -3.0F, 3.0F, 9.0F}) {
    for (const float z : {-9.0F, -6.0F, -3.0F, 3.0F, 6.0F, 9.0F}) played.Place("pile", x, z);
    for (const float z : {-1.0F, 0.0F, 1.0F}) played.Spawn(x, z);
    played.Post("build", played.Place("site", 2 * x));
  }
  played.Run(std::chrono::seconds(8));
  EXPECT_EQ(HashOfText(text_of(played)), 0x48a5f96d6d96907dU);

  Camp restored(kHamlet, {.threads = 3, .type = {.speed = 3}});
  restored.RestoreFrom(played);
  for (Camp* camp : {&played, &restored}) {
    camp->Run(std::chrono::seconds(20));
    camp->Away(std::chrono::minutes(2));
    EXPECT_EQ(camp->Done("raise"), 4);
    EXPECT_EQ(HashOfText(text_of(*camp)), 0x2a8a2046766fb0aeU);
  }
}

}  // namespace
}  // namespace goap
