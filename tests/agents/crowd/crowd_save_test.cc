#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "goap/crowd.h"
#include "goap/save_file.h"
#include "tests/agents/crowd_fixture.h"

namespace goap {
namespace {

TEST(CrowdSave, GoesOnAsIfNeverSavedWithTheSameHandles) {
  const CrowdOptions options = {.levels = {{.distance = 20}, {.every = 700ms}}};
  const glm::vec3 viewer = {0, 0, 0};
  Town town(kLumber, 70, {}, options);
  town.crowd.SetViewers({&viewer, 1});
  town.Frames(13);
  town.crowd.Remove(town.ids[5]);
  town.crowd.Edit(town.ids[6])->Set(town.fact("alarm"), true);

  Town loaded(kLumber, 70, {}, options);
  loaded.crowd.SetViewers({&viewer, 1});
  const Record save = OrDie(ParseSave(OrDie(SaveToJson(town.crowd.Save()))));
  EXPECT_THAT(OrDie(loaded.crowd.Restore(save)), testing::IsEmpty());
  EXPECT_EQ(loaded.crowd.agents(), town.crowd.agents());
  EXPECT_EQ(loaded.crowd.Add(loaded.type), town.crowd.Add(town.type));
  town.events.clear();
  town.Frames(100);
  loaded.Frames(100);
  EXPECT_EQ(loaded.events, town.events);
}

TEST(CrowdSave, TightBudgetDealsTheSameTurnsAfterARestore) {
  for (const int64_t budget : {1, 6, 12}) {
    const CrowdOptions options = {.budget = {.agents = budget}};
    Town town(kLumber, 70, {}, options);
    Town loaded(kLumber, 70, {}, options);
    Random random(budget);
    for (int frame = 0; frame < 100; ++frame) {
      if (frame % 7 == 3) {
        const Record save = loaded.crowd.Save();
        ASSERT_TRUE(loaded.crowd.Restore(save).ok());
        ASSERT_EQ(loaded.crowd.Save(), save);
      }
      const int64_t place = random.Between(0, 69);
      for (Town* each : {&town, &loaded}) {
        each->crowd.Edit(each->ids[place])->Set(each->fact("alarm"), frame % 2 == 0);
        each->events.clear();
        EXPECT_LE(each->Frames(1), budget);
      }
      ASSERT_EQ(loaded.events, town.events) << "budget " << budget << ", frame " << frame;
    }
  }
}

TEST(CrowdSave, TimersThatWereAboutToFireStillDo) {
  constexpr std::string_view kIncome = R"(
facts: {own: 0, pot: {start: 0, shared: true}}
timers:
  wage: {every: 1, effects: [own += 1]}
  rent: {every: 1, shared: true, effects: [pot += 1]})";
  for (const bool reload : {false, true}) {
    Town town(kIncome, 1, {}, {.levels = {{.every = 1h}}});
    town.ids.push_back(town.crowd.Add(town.crowd.AddGroup(town.type)));
    town.crowd.Advance(1h + 1s);
    town.crowd.Advance(5s);
    // That brings their clocks to the first firing that they have missed.
    for (const AgentId id : town.ids) ASSERT_EQ(town.crowd.Edit(id)->time(), 1h + 2s);
    OrDie(reload ? town.crowd.Reload(town.type, TypeOf(town.domain))
                 : town.crowd.Restore(town.crowd.Save()));
    town.crowd.Advance(1h);
    for (const size_t place : {0, 1}) {
      EXPECT_EQ(town.Get(place, "own"), 7206);
      EXPECT_EQ(town.Get(place, "pot"), 7206);
    }
  }
}

TEST(CrowdSave, SleeperTakesUpANewGoalFromTheRestoreOn) {
  Town town("facts: {gold: 0}", 3);
  town.Frames(2, 1h);
  Town loaded(kOneJob, 0, {}, {.budget = {.agents = 2}});
  ASSERT_TRUE(loaded.crowd.Restore(town.crowd.Save()).ok());
  ASSERT_EQ(loaded.crowd.size(), 3);
  EXPECT_EQ(loaded.Frames(3, 0s), 3);
  EXPECT_EQ(loaded.Count(EventKind::kGoalChosen), 3);
  for (const Event& event : loaded.events) EXPECT_EQ(event.time, 2h);
}

Record& FirstUnit(Record& save) { return const_cast<Record&>(save["units"].AsList()->front()); }

TEST(CrowdSave, DamageIsNamedAndChangesNothing) {
  Town town(kLumber, 2);
  town.Frames(5);
  const Record good = town.crowd.Save();
  const auto error = [&](const std::function<void(Record&)>& damage) {
    Record save = good;
    damage(save);
    const std::string message(town.crowd.Restore(save).status().message());
    EXPECT_EQ(town.crowd.Save(), good);
    return message;
  };
  using testing::HasSubstr;
  EXPECT_THAT(error([](Record& save) { save["kind"] = Record(std::string("agent")); }),
              HasSubstr("not \"crowd\""));
  EXPECT_THAT(error([](Record& save) { FirstUnit(save)["id"] = Record(int64_t{0x1FFFFFFFF}); }),
              HasSubstr("clash or leave gaps"));
  EXPECT_THAT(error([](Record& save) { FirstUnit(save)["id"] = Record(true); }),
              HasSubstr("\"units[0].id\" is not a handle"));
  EXPECT_THAT(error([](Record& save) { FirstUnit(save)["owed"] = Record(int64_t{1} << 40); }),
              HasSubstr("units[0].owed"));
  EXPECT_THAT(error([](Record& save) {
                const std::string type = *FirstUnit(save)["type"].AsText();
                save["start_facts"][type] = Record(Record::Map(kMaxFacts + 1));
              }),
              HasSubstr("more facts than a domain can"));
  EXPECT_THAT(error([](Record& save) { FirstUnit(save)["save"]["time"] = Record(true); }),
              HasSubstr("in units[0]: the save is damaged: \"time\""));
}

TEST(CrowdSave, FactsAtTheirStartAreSavedOnceAndStillKeepTheirValues) {
  Town town("facts: {gold: 3, logs: 1, tired: 7}", 2);
  town.crowd.Edit(town.ids[0])->Set(town.fact("logs"), 2);
  Record save = town.crowd.Save();
  EXPECT_EQ(FirstUnit(save)["save"]["facts"], Record(Record::Map{{"logs", Record(int64_t{2})}}));

  Town later("facts: {gold: 50, timber: 0}\nrenames: {logs: timber}", 0);
  const RestoreNotes notes = OrDie(later.crowd.Restore(save));
  later.ids = town.ids;
  EXPECT_EQ(later.Get(0, "timber"), 2);
  EXPECT_EQ(later.Get(1, "timber"), 1);
  EXPECT_EQ(later.Get(1, "gold"), 3);
  ASSERT_EQ(notes.size(), 2);
  EXPECT_EQ(notes[1].agent, town.ids[1]);
  EXPECT_EQ(notes[1].message, "the fact \"tired\" no longer exists; it was 7");
}

TEST(CrowdSave, AgentOfAMissingTypeIsLeftOutWithANote) {
  Town town(kLumber, 2);
  Record save = town.crowd.Save();
  FirstUnit(save)["type"] = Record(std::string("ghost"));
  const RestoreNotes notes = OrDie(town.crowd.Restore(save));
  ASSERT_EQ(notes.size(), 1);
  EXPECT_EQ(notes[0].agent, town.ids[0]);
  EXPECT_EQ(notes[0].message, "the type \"ghost\" no longer exists");
  EXPECT_THAT(town.crowd.agents(), testing::ElementsAre(town.ids[1]));
  EXPECT_NE(town.crowd.Add(town.type), town.ids[0]);
}

TEST(CrowdSave, CatchesUpAsEachAgentWouldWhateverTheBudget) {
  Scene alone(kLumber);
  alone.agent.Advance(300ms);
  const Summary expected = alone.Away(5min);
  for (const int64_t budget : {kNoBudget, int64_t{900}}) {
    Town town(kLumber, 5);
    town.Frames(3);
    std::vector<Summary> summaries;
    int calls = 1;
    for (Time away = 5min; town.crowd.CatchUp(away, summaries, budget) != AdvanceStatus::kDone;
         away = 0s, ++calls) {
      ASSERT_TRUE(town.crowd.Restore(town.crowd.Save()).ok());
    }
    EXPECT_EQ(calls > 1, budget != kNoBudget);
    EXPECT_EQ(town.Get(4, "gold"), alone.Get("gold"));
    EXPECT_EQ(summaries.at(0).completed[ActionId{0}], 5 * expected.completed[ActionId{0}]);
    EXPECT_EQ(summaries[0].elapsed, 5min);
    EXPECT_EQ(town.crowd.time(), 5min + 300ms);
  }
}

TEST(CrowdSave, AskingWithoutEndIsALoop) {
  struct Oracle {
    void Apply(int /*question*/, const Writer& /*writer*/, Courier& /*courier*/) {}
  } oracle;
  const BehaviorPtr pester = MakeBehavior([&](Context& context) {
    context.Ask(oracle, 0);
    return Progress::RunningUntil(context.time());
  });
  Town town(kOneJob, 1, {.root = pester});
  EXPECT_EQ(town.crowd.Advance(1s).status, AdvanceStatus::kUnfinished);
  std::vector<Summary> summaries;
  EXPECT_EQ(town.crowd.CatchUp(1s, summaries), AdvanceStatus::kLoop);
}

TEST(CrowdSave, FrameCompletesAnUnfinishedCatchUp) {
  Scene alone(kLumber);
  alone.Away(5min);
  Town town(kLumber, 3, {}, {.budget = {.agents = 1}});
  std::vector<Summary> summaries;
  ASSERT_EQ(town.crowd.CatchUp(5min, summaries, 10), AdvanceStatus::kUnfinished);
  town.crowd.Advance(0s);
  EXPECT_EQ(town.Get(2, "gold"), alone.Get("gold"));
}

TEST(CrowdSave, ReloadFollowsTheRulesOfAnOldSave) {
  Town town(kLumber, 3);
  town.Frames(15);
  const RestoreNotes notes = OrDie(town.crowd.Reload(town.type, TypeOf(Parse(R"(
format: 1
facts: {gold: 0, timber: {start: 0, max: 3}, alarm: false}
actions:
  sell: {duration: 0.5, needs: [timber >= 2], effects: [timber = 0, gold += 50]}
  chop: {duration: 1, effects: [timber += 1]}
goals:
  earn: {priority: 1, wants: [gold >= old(gold) + 5]}
renames: {logs: timber}
)"))));
  ASSERT_EQ(notes.size(), 3);
  EXPECT_EQ(notes[2].agent, town.ids[2]);
  EXPECT_EQ(notes[2].name, "tired");
  EXPECT_EQ(town.Get(0, "timber"), 1);
  EXPECT_EQ(town.crowd.Find(town.ids[0])->step_elapsed(), 500ms);
  town.Frames(20);
  EXPECT_EQ(town.Get(0, "gold"), 50);
  EXPECT_FALSE(town.crowd.Reload(TypeId{4}, TypeOf(town.domain)).ok());
}

}  // namespace
}  // namespace goap
