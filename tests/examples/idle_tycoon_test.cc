#include <string>

#include "goap/save_file.h"
#include "tests/support/program_test.h"

namespace goap {
namespace {

class IdleTycoon : public ProgramTest {
 protected:
  std::string Play(const std::string& save, int hour) const {
    const Outcome outcome = RunProgram(IDLE_TYCOON, save + " " + std::to_string(3600 * hour));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }
};

TEST_F(IdleTycoon, KeepsADailyRoutine) {
  const std::string day = Play("save", 0);
  const auto at = [&](const char* hour) {
    const size_t line = day.find(hour);
    return day.substr(line, day.find('\n', line) - line);
  };
  EXPECT_TRUE(Contains(at(" 8:00"), "| field: harvest | field: harvest | field: harvest"));
  EXPECT_TRUE(Contains(at("12:00"), "| market: sell"));
  EXPECT_TRUE(Contains(at("20:00"), "| home: idle | home: idle | home: idle"));
  EXPECT_TRUE(Contains(at(" 2:00"), "| home: sleep | home: sleep | home: sleep"));
}

TEST_F(IdleTycoon, EarnsFindsLootAndInvestsWhileClosed) {
  Play("save", 0);
  const std::string summary = Play("save", 8);
  for (const char* part : {"While you were away", "sell_grain", "sell_gem", "buy_plow"}) {
    EXPECT_TRUE(Contains(summary, part));
  }
}

TEST_F(IdleTycoon, EndsTheSameHoweverOftenItIsOpened) {
  for (const int hour : {0, 8}) Play("seldom", hour);
  for (const int hour : {0, 1, 3, 8}) Play("often", hour);
  EXPECT_TRUE(ParseSave(Read("seldom")).ok());
  EXPECT_EQ(Read("often"), Read("seldom"));
}

TEST_F(IdleTycoon, EarnsNothingFromAClockSetBack) {
  for (const char* save : {"honest", "set_back"}) Play(save, 8);
  EXPECT_TRUE(Contains(Play("set_back", 1), "The clock has been set back"));
  for (const char* save : {"honest", "set_back"}) Play(save, 9);
  EXPECT_EQ(Read("set_back"), Read("honest"));
}

TEST_F(IdleTycoon, KeepsASaveOfWhichAnUpdateHasDroppedSomething) {
  Play("save", 0);
  Record save = ParseSave(Read("save")).value();
  save["farm"]["facts"]["pearls"] = Record(int64_t{9});
  const std::string old = SaveToJson(save).value();
  Write("save", old);
  EXPECT_TRUE(Contains(Play("save", 1), "The old save is kept in save.1.kept."));
  EXPECT_EQ(Read("save.1.kept"), old);
}

TEST_F(IdleTycoon, LeavesADamagedSaveAlone) {
  Write("save", "{");
  EXPECT_TRUE(Contains(RunProgram(IDLE_TYCOON, "save").err, "the save is truncated"));
  EXPECT_EQ(Read("save"), "{");
}

}  // namespace
}  // namespace goap
