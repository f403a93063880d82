#include "goap/faculty.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <memory>

#include "tests/agents/fixture.h"

namespace goap {
namespace {

constexpr std::string_view kQuarry = R"(
format: 1
facts: {stone: 0, bonus: 1}
actions:
  dig: {duration: 1, effects: [stone += bonus]}
goals:
  pile: {wants: [stone >= old(stone) + 100000]}
)";

struct Notebook {
  int64_t ticks = 0;
  int64_t events = 0;
  Time next = 700s;
  double cost = 0;
};

// Raises the second fact every 700 s, counts events, and makes the first action dearer.
class Notetaker : public FacultyWith<Notebook> {
 public:
  using FacultyWith::FacultyWith;

 protected:
  Progress OnUpdate(Context& context, Notebook& notes) const override {
    if (context.time() >= notes.next) {
      notes.next = context.time() + 700s;
      context.Set(FactId{1}, ++notes.ticks + 1);
    }
    return Progress::RunningUntil(notes.next);
  }
  void OnObserve(Context& /*context*/, Notebook& notes, const Event& /*event*/) const override {
    ++notes.events;
  }
  double OnExtraCost(const Context& /*context*/, const Notebook& notes,
                     ActionId action) const override {
    return action == ActionId{0} ? notes.cost : 0;
  }
  void OnPersist(Archive& archive, Notebook& notes) const override {
    archive.Field("ticks", notes.ticks);
    archive.Field("events", notes.events);
    archive.Field("next", notes.next);
  }
};

std::shared_ptr<Notetaker> MakeNotetaker(FacultyOptions options = {}) {
  options.name = "notes";
  return std::make_shared<Notetaker>(std::move(options));
}

TEST(Faculty, IsWokenAtItsOwnTimesWhateverTheFramesAndJumps) {
  std::vector<int64_t> work;
  for (const bool observes : {false, true}) {
    const auto notes = MakeNotetaker(
        {.offline = true, .events = std::vector(observes ? 1 : 0, EventKind::kStepCompleted)});
    Scene frames(kQuarry, {.faculties = {notes}});
    Scene away(kQuarry, {.faculties = {notes}});
    frames.Frames(1000, 3300ms);
    const Summary summary = away.Away(3300s);
    EXPECT_EQ(away.Get("stone"), frames.Get("stone"));
    EXPECT_EQ(away.Get("stone"), 700 * (1 + 2 + 3 + 4) + 500 * 5);
    EXPECT_EQ(away.agent.Read(*notes)->events, observes ? 3300 : 0);
    work.push_back(summary.work);
  }
  EXPECT_GT(work[1] - work[0], 3000) << "steps that nobody observes are jumped over";
}

TEST(Faculty, RestsOfflineAndIsUpdatedOnReturn) {
  const auto notes = MakeNotetaker({.events = {EventKind::kStepCompleted}});
  Scene scene(kQuarry, {.faculties = {notes}});
  scene.Away(1h);
  EXPECT_EQ(scene.agent.Read(*notes)->ticks, 0);
  EXPECT_EQ(scene.agent.Read(*notes)->events, 0);
  scene.agent.Advance(0s);
  EXPECT_EQ(scene.agent.Read(*notes)->ticks, 1);
}

TEST(Faculty, IsUpdatedAfterAnEditAndResetByPrestige) {
  const auto notes = MakeNotetaker();
  Scene scene(kQuarry, {.faculties = {notes}});
  scene.agent.Advance(1s);
  scene.agent.Edit(*notes)->next = 2s;
  scene.agent.Advance(1s);
  EXPECT_EQ(scene.Get("bonus"), 2);
  scene.agent.Reset();
  EXPECT_EQ(scene.agent.Read(*notes)->ticks, 0);
  EXPECT_EQ(scene.agent.Read(*MakeNotetaker()), nullptr);
}

TEST(Faculty, AddsOnlyPositiveFiniteCosts) {
  const auto notes = MakeNotetaker({.costs = true});
  for (const double cost : {5.0, -5.0, std::numeric_limits<double>::quiet_NaN(),
                            std::numeric_limits<double>::infinity()}) {
    Scene scene(R"(
format: 1
facts: {there: false}
actions:
  walk: {cost: 1, duration: 1, effects: [there]}
  ride: {cost: 2, duration: 1, effects: [there]}
goals:
  go: {wants: [there]}
)",
                {.faculties = {notes}});
    scene.agent.Edit(*notes)->cost = cost;
    scene.agent.Advance(0s);
    EXPECT_EQ(scene.Doing(), cost == 5 ? "ride" : "walk");
  }
}

TEST(Faculty, IsSavedByName) {
  const auto notes = MakeNotetaker();
  Scene scene(kQuarry, {.faculties = {notes}});
  scene.agent.Advance(800s);
  Record save = scene.agent.Save();

  Scene loaded(kQuarry,
               {.faculties = {std::make_shared<Notetaker>(FacultyOptions{.name = "new"}), notes}});
  EXPECT_THAT(OrDie(loaded.agent.Restore(save)), testing::IsEmpty());
  loaded.agent.Advance(600s);
  EXPECT_EQ(loaded.agent.Read(*notes)->ticks, 2);

  EXPECT_EQ(OrDie(Scene(kQuarry).agent.Restore(save)).at(0).kind, RestoreNote::Kind::kRemoved);
  save["faculties"]["notes"]["state"]["next"] = Record(true);
  EXPECT_EQ(OrDie(loaded.agent.Restore(save)).at(0).kind, RestoreNote::Kind::kRestarted);
  EXPECT_EQ(loaded.agent.Read(*notes)->ticks, 0);
}

TEST(Faculty, NeedsANameOfItsOwn) {
  const auto error = [](std::vector<FacultyPtr> faculties) {
    return AgentType::Create(Parse(kQuarry), {.faculties = std::move(faculties)}).status();
  };
  EXPECT_EQ(error({nullptr}).message(), "faculty 1 is null");
  EXPECT_EQ(error({MakeNotetaker(), MakeNotetaker()}).message(),
            "two faculties are named \"notes\"");
}

}  // namespace
}  // namespace goap
