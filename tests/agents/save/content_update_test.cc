// A save that is restored under other content.

#include <string>

#include "gmock/gmock.h"
#include "goap/save_file.h"
#include "gtest/gtest.h"
#include "tests/agents/crowd_fixture.h"

namespace goap {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::IsEmpty;

Record SaveAfter(std::string_view yaml, Time time) {
  Scene scene(yaml);
  scene.agent.Advance(time);
  return scene.agent.Save();
}

// As the first release wrote it.
Record WithoutRenames(const Record& save) {
  Record::Map entries = *save.AsMap();
  std::erase_if(entries, [](const Record::Entry& entry) { return entry.key == "renames"; });
  return Record(std::move(entries));
}

constexpr std::string_view kGoldIsPremium = "facts: {coins: 0, gold: 7}\nrenames: {gold: coins}";

TEST(ContentUpdate, RenameAppliesOnceThoughTheOldNameIsUsedAgain) {
  const Record save = SaveAfter("facts: {gold: 500}", 1s);
  for (const Record& old : {save, WithoutRenames(save)}) {
    Scene scene(kGoldIsPremium);
    for (const bool again : {false, true}) {
      EXPECT_THAT(OrDie(scene.agent.Restore(again ? scene.agent.Save() : old)), IsEmpty());
      EXPECT_EQ(scene.Get("coins"), 500);
      EXPECT_EQ(scene.Get("gold"), 7);
    }
  }
}

TEST(ContentUpdate, TwoNamesCanBeSwapped) {
  Scene scene("facts: {left: 0, right: 0}\nrenames: {left: right, right: left}");
  OrDie(scene.agent.Restore(SaveAfter("facts: {left: 1, right: 2}", 1s)));
  OrDie(scene.agent.Restore(scene.agent.Save()));
  EXPECT_EQ(scene.Get("left"), 2);
  EXPECT_EQ(scene.Get("right"), 1);
}

TEST(ContentUpdate, RenameAppliesOnceInACrowd) {
  Town before("facts: {gold: 500}", 1);
  Town after(kGoldIsPremium, 0);
  after.ids = before.ids;
  OrDie(after.crowd.Restore(before.crowd.Save()));
  OrDie(after.crowd.Restore(after.crowd.Save()));
  EXPECT_EQ(after.Get(0, "coins"), 500);
  EXPECT_EQ(after.Get(0, "gold"), 7);
}

std::string Mining(std::string_view duration) {
  return "facts: {gold: 0}\ngoals: {earn: {wants: [gold > old(gold)]}}\n"
         "actions: {mine: {effects: [gold += 1], duration: " +
         std::string(duration) + "}}";
}

TEST(ContentUpdate, StepTakesItsNewDurationLessWhatItHasWorked) {
  Scene shorter(Mining("36"));
  OrDie(shorter.agent.Restore(SaveAfter(Mining("360000"), 1s)));
  shorter.Away(8h - 1s);
  EXPECT_EQ(shorter.Get("gold"), 800);

  Scene longer(Mining("100"));
  OrDie(longer.agent.Restore(SaveAfter(Mining("36"), 30s)));
  longer.agent.Advance(69s);
  EXPECT_EQ(longer.Get("gold"), 0);
  longer.agent.Advance(1s);
  EXPECT_EQ(longer.Get("gold"), 1);
}

std::string Shop(const std::string& price) {
  return "facts: {gold: 10, sword: 0}\ngoals: {arm: {wants: [sword >= 1]}}\n"
         "actions: {buy: {duration: 30, needs: [gold >= " +
         price + "], effects: [gold = 0, sword += 1]}}";
}

TEST(ContentUpdate, StepThatCouldNotStartNowIsGivenUp) {
  Scene scene(Shop("1000"));
  EXPECT_THAT(OrDie(scene.agent.Restore(SaveAfter(Shop("10"), 1s))),
              ElementsAre(Field(&RestoreNote::kind, RestoreNote::Kind::kRestarted)));
  scene.Away(1min);
  EXPECT_EQ(scene.Get("sword"), 0);
  EXPECT_EQ(scene.Get("gold"), 10);
}

TEST(ContentUpdate, NewActionThatIsCheaperIsTakenUp) {
  const std::string before = R"(
facts: {wood: 0}
goals: {stock: {wants: [wood >= 1000]}}
actions:
  by_hand: {cost: 10, duration: 10, effects: [wood += 1]})";
  Scene scene(before + "\n  chop: {duration: 1, effects: [wood += 1]}");
  OrDie(scene.agent.Restore(SaveAfter(before, 5s)));
  scene.Away(1h);
  EXPECT_EQ(scene.Done("by_hand"), 1);
}

}  // namespace
}  // namespace goap
