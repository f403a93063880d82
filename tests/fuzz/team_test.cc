#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tests/fuzz/mutators.h"
#include "tests/gameplay/camp.h"

namespace goap::fuzz {
namespace {

constexpr std::string_view kSawmill = R"(
facts: {carried: {start: 0, max: 2}, tired: true}
kinds: {tree: {marked: false}, log: {}, mill: {stock: 0.0, blade: {one_of: [dull, sharp]}}, bench: {}}
actions:
  mark: {at: tree, effects: [tree.marked], duration: 0.2}
  fell: {at: tree, same_as: mark, needs: [tree.marked], becomes: log, duration: 0.5}
  lift: {at: log, effects: [carried += 1], removes: true}
  feed: {at: mill, needs: [carried >= 1], effects: [mill.stock += carried, carried = 0]}
  whet: {at: mill, effects: [mill.blade = sharp], duration: 1}
  sit: {at: bench, effects: [not tired], duration: 1}
goals: {rest: {wants: [not tired]}}
jobs:
  saw: {at: mill, wants: [mill.stock >= 5], then: {wants: [mill.blade == sharp]}, share: 2, priority: 1}
)";

struct Sawmill : Camp {
  Sawmill()
      : Camp(kSawmill,
             {.rules = {{.action = "sit", .reserve = true, .keep = true}}, .type = {.speed = 5}}) {}

  void Open() {
    for (int i = 0; i < 6; ++i) Place("tree", static_cast<float>(3 + i), static_cast<float>(i % 3));
    EXPECT_TRUE(reservations.SetCapacity(Place("bench", -2), 2));
    for (int i = 0; i < 5; ++i) Spawn(0, static_cast<float>(i));
    Post("saw", Place("mill", 0));
  }
};

TEST(Restore, ADamagedTeamIsRefusedOrGoesOnAndLeavesNothingReserved) {
  Sawmill first;
  first.Open();
  Random random(1);
  int restored = 0;
  for (int moment = 0; moment < 12; ++moment) {
    first.Run(400ms);
    const std::array<Record, 4> saves = {first.objects.Save(), first.board.Save(),
                                         first.reservations.Save(), first.crowd.Save()};
    for (int trial = 0; trial < 20; ++trial) {
      std::array<Record, 4> damaged = saves;
      Record& part = damaged[trial % 2 == 0 ? 3 : random.Between(0, 1)];
      for (int i = 0; i < 2; ++i) part = MutateRecord(part, saves, random);
      Sawmill second;
      ASSERT_TRUE(second.world.Restore(first.world.Save()).ok());
      if (!second.objects.Restore(damaged[0]).ok() || !second.board.Restore(damaged[1]).ok() ||
          !second.reservations.Restore(damaged[2]).ok() || !second.crowd.Restore(damaged[3]).ok()) {
        continue;
      }
      ++restored;
      second.Run(2s);
      for (const AgentId agent : second.crowd.agents()) {
        EXPECT_FALSE(ExplainAgent(second[agent]).empty());
        EXPECT_TRUE(second.crowd.Remove(agent));
      }
      // A holder that the damage has lost is for the game to release.
      for (const AgentId agent : first.crowd.agents())
        second.reservations.ReleaseAll(first[agent].entity());
      EXPECT_EQ(second.reservations.size(), 0) << moment << ", " << trial;
    }
  }
  EXPECT_GT(restored, 40);
  first.Run(20s);
  EXPECT_EQ(first.board.size(), 0);
  EXPECT_EQ(first.Done("fell"), 5);
}

}  // namespace

}  // namespace goap::fuzz
