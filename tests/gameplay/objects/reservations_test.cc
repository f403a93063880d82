#include "goap/reservations.h"

#include <optional>
#include <string_view>

#include "tests/gameplay/camp.h"

namespace goap {
namespace {

constexpr std::string_view kTavern = R"(
facts: {served: false, rested: false, thirsty: false}
kinds: {bar: {}, bench: {}}
actions:
  order: {at: bar, effects: [served], duration: 1}
  sit: {at: bench, needs: [served], effects: [rested], duration: 1}
  drink: {at: bar, effects: [not thirsty]}
goals: {rest: {wants: [rested]}, sip: {wants: [not thirsty], priority: 1}}
)";

struct Tavern : Camp {
  explicit Tavern(bool keep = false)
      : Camp(kTavern, {.rules = {{.action = "sit", .range = 0, .reserve = true, .keep = keep}}}) {}

  Entity bar = Place("bar", 1);
  Entity near = Place("bench", 3);
  Entity far = Place("bench", 9);
};

TEST(PlanReservations, CoverStepsThatAreYetToStart) {
  Tavern tavern;
  const AgentId guests[] = {tavern.Spawn(0), tavern.Spawn(0), tavern.Spawn(0)};
  tavern.Run(500ms);
  EXPECT_EQ(tavern.reservations.holder(tavern.near), tavern[guests[0]].entity());
  EXPECT_EQ(tavern.reservations.holder(tavern.far), tavern[guests[1]].entity());
  EXPECT_EQ(tavern[guests[2]].action(), ActionId::kNone);
  tavern.Run(20s);
  EXPECT_EQ(tavern.Done("sit"), 3);
  EXPECT_EQ(tavern.reservations.size(), 0);
}

TEST(PlanReservations, FillATargetToItsCapacity) {
  Tavern tavern;
  ASSERT_TRUE(tavern.reservations.SetCapacity(tavern.near, 3));
  for (int i = 0; i < 5; ++i) tavern.Spawn(0);
  tavern.Run(1s);
  EXPECT_EQ(tavern.reservations.holder_count(tavern.near), 3);
  EXPECT_EQ(tavern.reservations.holder_count(tavern.far), 1);
  EXPECT_FALSE(tavern.reservations.SetCapacity(tavern.near, 2));
  Tavern restored;
  restored.RestoreFrom(tavern);
  EXPECT_EQ(restored.reservations.holder_count(tavern.near), 3);
  EXPECT_EQ(restored.reservations.capacity(tavern.near), 3);
  EXPECT_FALSE(restored.reservations.IsOpenTo(tavern.near, Entity{99}));
}

TEST(PlanReservations, KeepASeatUntilTheGuestSetsOffAgain) {
  Tavern tavern(/*keep=*/true);
  const AgentId guest = tavern.Spawn(0);
  tavern.Run(10s);
  ASSERT_EQ(tavern.Done("sit"), 1);
  Tavern restored(/*keep=*/true);
  restored.RestoreFrom(tavern);
  for (Tavern* each : {&tavern, &restored}) {
    each->Run(1s);
    EXPECT_EQ(each->reservations.holder(each->near), (*each)[guest].entity());
    EXPECT_EQ(each->reservations.held_count((*each)[guest].entity()), 1);
    each->Set(guest, "thirsty", true);
    each->Run(100ms);
    EXPECT_EQ(each->reservations.size(), 0);
  }
}

TEST(PlanReservations, EndWithTheAgent) {
  // Planned, on the way, and kept.
  for (const Time moment : {500ms, 3000ms, 9000ms}) {
    Tavern tavern(/*keep=*/true);
    const AgentId guest = tavern.Spawn(0);
    tavern.Run(moment);
    ASSERT_EQ(tavern.reservations.size(), 1);
    ASSERT_TRUE(tavern.crowd.Remove(guest));
    EXPECT_EQ(tavern.reservations.size(), 0) << "removed at " << moment.count();

    Runtime runtime({.world = &tavern.world});
    for (const bool is_stopped : {true, false}) {
      std::optional<Agent> lone(std::in_place, tavern.type, runtime,
                                AgentOptions{.entity = tavern.world.Add({})});
      for (Time time = 0s; time < moment; time += 100ms) lone->Advance(100ms);
      ASSERT_EQ(tavern.reservations.size(), 1);
      if (is_stopped) {
        EXPECT_TRUE(lone->Stop());
      }
      if (!is_stopped) lone.reset();
      EXPECT_EQ(tavern.reservations.size(), 0) << is_stopped << " at " << moment.count();
    }
  }
}

}  // namespace

}  // namespace goap
