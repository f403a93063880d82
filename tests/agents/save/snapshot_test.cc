#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "goap/goal_behaviors.h"
#include "goap/save_file.h"
#include "gtest/gtest.h"
#include "tests/agents/fixture.h"

namespace goap {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

constexpr const char* kFarm = R"(
facts:
  at: {one_of: [home, field]}
  grain: {start: 0, max: 50}
  gold: 0
  soil: 0.1
actions:
  walk: {duration: 3, effects: [at = field]}
  reap: {duration: 2, needs: [at == field], effects: [grain += 1, soil *= 1.1]}
  sell: {duration: 1, needs: [grain >= 9], effects: [grain -= 9, gold += 20]}
goals:
  earn: {wants: [gold >= old(gold) + 20]}
timers:
  tax: {every: 100, effects: [gold -= 1]})";

using Edits = std::vector<std::pair<std::string, std::string>>;

std::string FarmWith(const Edits& edits) { return absl::StrReplaceAll(kFarm, edits); }

// Halfway through reaping the seventh grain.
Record FarmSave() {
  Scene scene(kFarm);
  scene.agent.Advance(16s);
  return scene.agent.Save();
}

std::vector<std::string> Messages(absl::StatusOr<RestoreNotes> notes) {
  std::vector<std::string> messages;
  for (const RestoreNote& note : OrDie(std::move(notes))) messages.push_back(note.message);
  return messages;
}

TEST(Snapshots, LeaveOutWhatIsUsual) {
  Record save = FarmSave();
  save["entity"] = save["random"] = save["facts"] = save["content"] = Record();
  save["root"]["run"]["choose_goal"]["fingerprint"] = Record();
  EXPECT_THAT(OrDie(SaveToJson(save)),
              HasSubstr(R"({"version": 1, "kind": "agent", "renames": [], "time": 16000000, )"
                        R"("entity": null, "random": null, "content": null, "facts": null, )"
                        R"("completed": {"walk": 1, "reap": 6}, )"
                        R"("root": {"watch": true, "updated": 15000000, "run": {"choose_goal": )"
                        R"({"phase": "timed", "goal": "earn", "old": {"gold": 0}, "plan": )"
                        R"([{"action": "reap", "times": 3}, {"action": "sell"}], )"
                        R"("duration": 2000000, "began": 15000000, "fingerprint": null}}}})"));
}

TEST(Snapshots, ReorderingAndAddingContentLosesNothing) {
  Scene scene(R"(
facts:
  gems: 4
  soil: 0.1
  gold: 0
  grain: {start: 0, max: 500}
  at: {one_of: [pond, field, home]}
actions:
  sell: {duration: 1, needs: [grain >= 9], effects: [grain -= 9, gold += 20]}
  reap: {duration: 2, needs: [at == field], effects: [grain += 1]}
  walk: {duration: 3, effects: [at = field]}
goals:
  nap: {when: [gems > 9], wants: [at == home]}
  earn: {wants: [gold >= old(gold) + 20]})");
  EXPECT_THAT(Messages(scene.agent.Restore(FarmSave())), IsEmpty());
  EXPECT_EQ(scene.Get("gems"), 4);
  EXPECT_EQ(scene.agent.facts().Get(scene.fact("at")), Value(Option("field")));
  EXPECT_THAT(scene.agent.plan(),
              ElementsAre(Step{scene.action("reap"), 3}, Step{scene.action("sell"), 1}));
  scene.agent.Advance(1s);
  EXPECT_EQ(scene.Done("reap"), 7);
  EXPECT_THAT(scene.Log(), ElementsAre("reap completed", "reap started"));
}

TEST(Snapshots, RenamesAreFollowed) {
  Scene scene(FarmWith({{"grain", "wheat"}, {"field", "acre"}, {"reap", "mow"}, {"earn", "gain"}}) +
              "\nrenames: {grain: corn, corn: wheat, field: acre, reap: mow, earn: gain}");
  EXPECT_THAT(Messages(scene.agent.Restore(FarmSave())), IsEmpty());
  scene.agent.Advance(1s);
  EXPECT_EQ(scene.Get("wheat"), 7);
  EXPECT_EQ(scene.Done("mow"), 7);
  EXPECT_THAT(scene.Log(EventKind::kPlanMade), IsEmpty());
}

TEST(Snapshots, RemovedActionLeadsToANewPlanAfterTheRunningStep) {
  Scene scene(FarmWith({{"sell", "trade"}}));
  EXPECT_THAT(Messages(scene.agent.Restore(FarmSave())),
              ElementsAre("the action \"sell\" no longer exists"));
  scene.agent.Advance(6s);
  EXPECT_EQ(scene.Done("trade"), 1);
}

TEST(Snapshots, RemovedRunningActionOrGoalLeadsToANewPlanAtOnce) {
  for (const char* name : {"reap", "earn"}) {
    Scene scene(FarmWith({{name, "other"}}));
    EXPECT_THAT(Messages(scene.agent.Restore(FarmSave())), ElementsAre(HasSubstr(name)));
    scene.agent.Advance(0s);
    EXPECT_THAT(scene.Log(EventKind::kPlanMade), ElementsAre(HasSubstr(" x3")));
  }
}

TEST(Snapshots, GoalThatHadNoPlanGetsOneFromNewContent) {
  Scene stuck(FarmWith({{"grain >= 9", "grain >= 99"}}));
  stuck.agent.Advance(1s);
  ASSERT_EQ(stuck.agent.goal(), GoalId::kNone);
  Scene scene(kFarm);
  OrDie(scene.agent.Restore(stuck.agent.Save()));
  scene.agent.Advance(0s);
  EXPECT_EQ(scene.Doing(), "walk");
}

TEST(Snapshots, ValuesThatNoLongerFitAreReported) {
  Scene scene("facts: {at: {one_of: [home, pond]}, grain: {max: 4}, soil: true}");
  Record save = FarmSave();
  save["completed"] = Record(Record::Map());
  save["root"]["run"]["choose_goal"] = Record(Record::Map{{"phase", Record(std::string("idle"))}});
  const RestoreNotes notes = OrDie(scene.agent.Restore(save));
  EXPECT_THAT(Messages(notes),
              ElementsAre("the fact \"at\" was \"field\", which no longer fits; it is now home",
                          "the fact \"grain\" was 6, which no longer fits; it is now 4",
                          "the fact \"gold\" no longer exists; it was 0",
                          StartsWith("the fact \"soil\" was 0.177")));
  EXPECT_EQ(notes[1].kind, RestoreNote::Kind::kUnfit);
  EXPECT_EQ(notes[1].saved.AsWhole(), 6);
}

TEST(Snapshots, NumbersChangeTypeWhereTheyCan) {
  Scene before("facts: {a: 3, b: 4.0, c: 4.6, d: 1.0e300}");
  Scene after("facts: {a: 0.0, b: 0, c: 0, d: {max: 9}}");
  EXPECT_THAT(Messages(after.agent.Restore(before.agent.Save())),
              ElementsAre(HasSubstr("it is now 5"), HasSubstr("it is now 9")));
  EXPECT_EQ(after.agent.facts().Get(after.fact("a")), Value(3.0));
  EXPECT_EQ(after.Get("b"), 4);
}

TEST(Snapshots, EveryNumberComesBackExactly) {
  Scene scene(kFarm);
  scene.agent.Set(scene.whole("gold"), (int64_t{1} << 62) + 1);
  scene.agent.Set(scene.fact("soil"), 0.1 + 0.2);
  Scene copy(scene.domain);
  OrDie(copy.agent.Restore(OrDie(ParseSave(OrDie(SaveToJson(scene.agent.Save()))))));
  EXPECT_EQ(copy.agent.facts(), scene.agent.facts());
}

// Calls `visit` with each copy of `record` in which one part is replaced.
void ForEachDamage(const Record& record, const Record& junk,
                   const std::function<void(const Record&)>& visit) {
  visit(junk);
  if (const Record::Map* map = record.AsMap()) {
    for (const Record::Entry& entry : *map) {
      ForEachDamage(entry.value, junk, [&](const Record& part) {
        Record copy = record;
        copy[entry.key] = part;
        visit(copy);
      });
    }
  } else if (const Record::List* list = record.AsList()) {
    for (size_t i = 0; i < list->size(); ++i) {
      ForEachDamage((*list)[i], junk, [&](const Record& part) {
        Record::List copy = *list;
        copy[i] = part;
        visit(Record(std::move(copy)));
      });
    }
  }
}

TEST(Snapshots, DamageAnywhereIsRefusedOrReportedAndNeverBreaksTheAgent) {
  Scene scene(kFarm);
  scene.agent.SetCheck(scene.action("sell"), {.target = glm::vec3(1, 2, 3)});
  OrDie(scene.agent.Order({.wants = {scene.whole("grain") > 70}, .priority = 1}));
  scene.agent.Advance(16s);
  const Record save = scene.agent.Save();
  for (const Record& junk : {Record(), Record(int64_t{-1}), Record(int64_t{1} << 61), Record(true),
                             Record(std::string("moving")), Record(Record::List())}) {
    ForEachDamage(save, junk, [&](const Record& damaged) {
      OrDie(scene.agent.Restore(save));
      const Record before = scene.agent.Save();
      const absl::StatusOr<RestoreNotes> notes = scene.agent.Restore(damaged);
      if (!notes.ok()) {
        EXPECT_EQ(scene.agent.Save(), before);
      } else if (junk == Record()) {
        EXPECT_FALSE(notes->empty()) << OrDie(SaveToJson(damaged));
      }
      EXPECT_NE(scene.agent.Advance(30s), AdvanceStatus::kLoop);
    });
  }
}

TEST(Snapshots, RefusalNamesItsCause) {
  Scene scene(kFarm);
  const auto refusal = [&](const std::function<void(Record&)>& damage) {
    Record save = FarmSave();
    damage(save);
    return std::string(scene.agent.Restore(save).status().message());
  };
  EXPECT_THAT(refusal([](Record& save) { save = Record(); }), HasSubstr("not a save"));
  EXPECT_THAT(refusal([](Record& save) { save["version"] = Record(int64_t{2}); }),
              HasSubstr("version 2, which is newer"));
  EXPECT_THAT(refusal([](Record& save) { save["kind"] = Record(std::string("group")); }),
              HasSubstr("\"group\", not \"agent\""));
  EXPECT_EQ(refusal([](Record& save) { save["root"]["run"]["choose_goal"]["began"] = Record(); }),
            "the save is damaged: \"root.run.choose_goal.began\" is not a whole number");
}

TEST(Snapshots, BehaviorsContinueWithoutAStartOrAStop) {
  std::vector<std::string> log;
  const AgentTypeOptions options = {
      .actions = {{"walk", {.behavior = std::make_shared<Chore>("walk", 5, log)}}},
      .root = ChooseGoal({.idle = std::make_shared<Chore>("idle", 5, log)})};
  for (const auto& [yaml, name] :
       Edits{{kFarm, "walk"}, {FarmWith({{"earn: {", "earn: {when: false, "}}), "idle"}}) {
    Scene scene(yaml, options);
    scene.Frames(3);
    Scene copy(yaml, options);
    log.clear();
    EXPECT_THAT(Messages(copy.agent.Restore(scene.agent.Save())), IsEmpty());
    copy.Frames(1);
    EXPECT_THAT(log, IsEmpty());
    copy.Frames(1);
    EXPECT_THAT(log, ElementsAre("stop " + name + ": it succeeded"));
  }
}

TEST(Snapshots, BehaviorThatCannotReadItsRunStartsAfreshAndSaysSo) {
  const BehaviorPtr forgetful = MakeBehavior([](Context&) { return Progress::Running(); });
  Scene scene(kFarm, {.actions = {{"walk", {.behavior = forgetful}}}});
  scene.Frames(3);
  std::vector<std::string> log;
  Scene updated(kFarm,
                {.actions = {{"walk", {.behavior = std::make_shared<Chore>("walk", 5, log)}}}});
  EXPECT_THAT(Messages(updated.agent.Restore(scene.agent.Save())),
              ElementsAre(HasSubstr("the behavior of \"walk\" starts afresh")));
  updated.agent.Advance(0s);
  EXPECT_THAT(log, ElementsAre("start walk"));

  // Without the game's code, the step takes the rest of its duration.
  Scene bare(kFarm);
  OrDie(bare.agent.Restore(scene.agent.Save()));
  bare.agent.Advance(2700ms);
  EXPECT_EQ(bare.Done("walk"), 1);
}

TEST(Snapshots, StandingOrdersComeBackOrAreReportedLost) {
  Scene scene(kFarm);
  const Whole grain = scene.whole("grain");
  const Choice at(scene.fact("at"));
  const GoalId order =
      OrDie(scene.agent.Order({.wants = {grain >= Old(grain) + 12 && at == "field"},
                               .priority = Sqrt(grain) + 0.5,
                               .note = "For the fair."}));
  scene.agent.Advance(16s);

  Scene renamed(FarmWith({{"grain", "wheat"}, {"field", "acre"}}) +
                "\nrenames: {grain: wheat, field: acre}");
  EXPECT_THAT(Messages(renamed.agent.Restore(scene.agent.Save())), IsEmpty());
  ASSERT_EQ(renamed.agent.goal(), order);
  EXPECT_EQ(renamed.agent.FindOrder(order)->note, "For the fair.");
  renamed.agent.Advance(11s);
  EXPECT_THAT(renamed.Log(EventKind::kGoalReached), ElementsAre("reached order 1"));

  Scene changed(FarmWith({{"grain", "wheat"}}));
  EXPECT_THAT(Messages(changed.agent.Restore(scene.agent.Save())),
              testing::Contains("order 1 no longer fits: the fact \"grain\" no longer exists"));
  EXPECT_THAT(changed.agent.orders(), IsEmpty());
}

TEST(Snapshots, GroupGetsItsSavedMembersAndSurvivesAChangeInWhatIsShared) {
  Runtime runtime;
  Group before(TypeOf(Parse("facts: {bank: {start: 0, shared: true}, purse: 0}")), runtime);
  for (int i = 1; i <= 2; ++i) before.Add({.entity = static_cast<Entity>(i)}).Set(FactId{1}, i);
  before[1].Set(FactId{0}, 7);

  Group after(TypeOf(Parse("facts: {bank: 0, purse: {start: 0, shared: true}}")), runtime);
  const Agent& first = after.Add();
  EXPECT_FALSE(after[0].Restore(before[0].Save()).ok());
  EXPECT_THAT(Messages(after.Restore(before.Save())),
              ElementsAre("the fact \"purse\" was 2, but is now shared and is 1"));
  ASSERT_EQ(after.size(), 2);
  EXPECT_EQ(WholeOf(first, "bank"), 7);
  EXPECT_EQ(WholeOf(after[1], "bank"), 7);
  after[1].Add(FactId{1}, 1);
  EXPECT_EQ(WholeOf(first, "purse"), 2);
}

}  // namespace
}  // namespace goap
