// However time is split, jumped over or saved, the result is the same: on seeded random domains.

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "goap/save_file.h"
#include "gtest/gtest.h"
#include "tests/agents/fixture.h"
#include "tests/agents/skip/domain_writer.h"
#include "tests/support/trials.h"

namespace goap {
namespace {

using absl::StrCat;

// A random domain, and groups of one to three agents that start alike.
class Trial {
 public:
  explicit Trial(uint64_t seed, bool crowded = false)
      : seed_(seed),
        random_(seed, 1),
        text_(DomainWriter(seed).Write(crowded)),
        domain_(Parse(text_)),
        prepared_(domain_, {.effort = 0}) {
    // A domain that needs a hard search at every step gets a short trial.
    Summary probe;
    MakeGroup(/*jumps=*/false)
        .CatchUp((crowded ? 10s : 1s) * random_.Between(50, 600), probe, crowded ? 12'000 : 3000);
    length_ = probe.elapsed;
  }

  std::string Describe() const { return StrCat("seed ", seed_, "\n", text_); }
  Time length() const { return length_; }

  Group MakeGroup(bool jumps, std::vector<Event>* outbox = nullptr) {
    AgentTypeOptions options = {.budget = {.expansions = 200}, .jumps = jumps};
    if (seed_ % 7 == 0) {
      options.actions = {{"act1", {.outcome = [a = *domain_.Find<Whole>("a")](Context& context) {
                            return context.Add(a, context.random().Between(-1, 4));
                          }}}};
    }
    if (seed_ % 11 == 0) {
      const auto when_even = [b = *domain_.Find<Whole>("b")](const Context& context) {
        return Check{.available = context.Get(b) % 2 == 0};
      };
      options.actions.push_back({"act2", {.check = when_even}});
    }
    runtimes_.emplace_back(RuntimeOptions{.outbox = outbox, .offline_events = true});
    Group group(OrDie(AgentType::Create(prepared_, options)), runtimes_.back());
    for (uint64_t i = 0; i < (seed_ % 3 == 0 ? 2 + seed_ % 2 : 1); ++i) group.Add({.seed = seed_});
    if (seed_ % 5 == 0) {
      const Whole b = *domain_.Find<Whole>("b");
      OrDie(group[0].Order({.when = {b > 10}, .wants = {b >= 55}, .priority = 0.5}));
    }
    if (seed_ % 33 == 0) group[seed_ % 2].Pause();
    return group;
  }

  // Spans from nothing to most of the length, often whole seconds, which add up to the length.
  std::vector<Time> Split() {
    std::vector<Time> spans;
    for (Time left = length_; left > Time::zero(); left -= spans.back()) {
      const Time span = random_.Chance(0.5)   ? 1s * random_.Between(0, 60)
                        : random_.Chance(0.5) ? Time(random_.Between(1, 20'000))
                                              : Time(random_.Between(1, 90'000'000));
      spans.push_back(std::min(span, left));
    }
    return spans;
  }

 private:
  uint64_t seed_;
  Random random_;
  std::string text_;
  Domain domain_;
  PreparedDomain prepared_;
  Time length_ = {};
  std::vector<Runtime> runtimes_;
};

// A save has everything: facts, counts, the position in the plan and the random stream. Only when
// the root last looked at its agent may differ, since that has no effect.
std::string Everything(const Group& group) {
  Record save = group.Save();
  Record::List members = *save["members"].AsList();
  for (Record& member : members) member["root"]["updated"] = Record();
  save["members"] = Record(std::move(members));
  return OrDie(SaveToJson(save));
}

void ExpectSameReport(const Summary& a, const Summary& b) {
  EXPECT_EQ(a.elapsed, b.elapsed);
  EXPECT_EQ(a.completed, b.completed);
  EXPECT_EQ(a.failed, b.failed);
  EXPECT_EQ(a.changes, b.changes);
  EXPECT_EQ(a.skipped, b.skipped);
}

// Each member's share fits alone, but not all of them together.
TEST(Exactness, JumpStopsWhereOnlySomeMembersEffectsFit) {
  Runtime runtime;
  Group group(TypeOf(Parse(R"(
facts: {pot: {start: 57, max: 60, shared: true}, paid: 0}
timers: {pay: {every: 45, effects: [pot += 3, paid += 1]}})")),
              runtime);
  for (int i = 0; i < 3; ++i) group.Add();
  Summary summary;
  group.CatchUp(1h, summary);
  EXPECT_EQ(summary.ToString(group[0].domain()),
            "pot: 57 -> 60\npaid: 0 -> 1\n"
            "the timer pay was skipped x239: its effects could not apply\n");
}

TEST(Exactness, RoundWithASkippedFiringIsNotRepeatedOnceItWouldFit) {
  const Domain domain = Parse(R"(
facts: {level: {start: 990, max: 1000}, lit: false}
timers:
  drain: {every: 1, effects: [level -= 1, lit = not lit]}
  fill: {every: 2, effects: [level += 500]})");
  Scene jumping(domain);
  Scene plain(domain, {.jumps = false});
  EXPECT_EQ(jumping.Away(777s).changes, plain.Away(777s).changes);
}

TEST(Exactness, JumpOverAHopelessGoalWhoseCheckComesAndGoesLeavesTheSameSave) {
  Trial trial(2629);
  Group plain = trial.MakeGroup(/*jumps=*/false);
  Group jumping = trial.MakeGroup(/*jumps=*/true);
  Summary summary;
  plain.CatchUp(422s, summary);
  jumping.CatchUp(422s, summary);
  EXPECT_EQ(Everything(jumping), Everything(plain));
}

TEST(Exactness, JumpsAndSplitsGiveWhatPlayingEveryEventDoes) {
  uint64_t jumped = 0;
  for (uint64_t seed = 0; seed < Trials(150) && !HasFailure(); ++seed) {
    Trial trial(seed);
    SCOPED_TRACE(trial.Describe());
    Group plain = trial.MakeGroup(/*jumps=*/false);
    Summary expected;
    ASSERT_EQ(plain.CatchUp(trial.length(), expected), AdvanceStatus::kDone);

    Group whole = trial.MakeGroup(/*jumps=*/true);
    Summary at_once;
    ASSERT_EQ(whole.CatchUp(trial.length(), at_once), AdvanceStatus::kDone);
    ASSERT_EQ(Everything(whole), Everything(plain));
    ExpectSameReport(at_once, expected);
    if (2 * at_once.work < expected.work) ++jumped;

    Group split = trial.MakeGroup(/*jumps=*/true);
    Summary in_parts;
    for (Time span : trial.Split()) {
      while (split.CatchUp(std::exchange(span, {}), in_parts, 20) == AdvanceStatus::kUnfinished) {
      }
    }
    ASSERT_EQ(Everything(split), Everything(plain));
    ExpectSameReport(in_parts, expected);
  }
  EXPECT_GT(jumped, Trials(150) / 5) << "too few trials jump for this test to mean much";
}

TEST(Exactness, JumpsOverManyTimersGiveWhatPlayingEveryEventDoes) {
  uint64_t jumped = 0;
  for (uint64_t seed = 0; seed < Trials(150) / 3 && !HasFailure(); ++seed) {
    Trial trial(seed, /*crowded=*/true);
    SCOPED_TRACE(trial.Describe());
    Group plain = trial.MakeGroup(/*jumps=*/false);
    Group jumping = trial.MakeGroup(/*jumps=*/true);
    Summary expected;
    Summary summary;
    plain.CatchUp(trial.length(), expected);
    jumping.CatchUp(trial.length(), summary);
    ASSERT_EQ(Everything(jumping), Everything(plain));
    ExpectSameReport(summary, expected);
    if (summary.work < expected.work) ++jumped;
  }
  EXPECT_GT(jumped, Trials(150) / 20) << "too few trials jump for this test to mean much";
}

// 200 timers of different periods, whose effect has the timer's number for each @.
std::string ManyTimers(const std::string& effect) {
  std::string text = "timers:\n";
  for (int i = 0; i < 200; ++i) {
    text += StrCat("  t", i, ": {every: ", 1 + i * 0.37, ", effects: [",
                   absl::StrReplaceAll(effect, {{"@", StrCat(i)}}), "]}\n");
  }
  return text;
}

TEST(Exactness, AnyNumberOfTimersIsJumpedOver) {
  std::string own_facts = "facts:\n";
  for (int i = 0; i < 200; ++i) own_facts += StrCat("  n", i, ": 0\n");
  const std::string buyer = R"(
actions: {buy: {duration: 5, needs: [gold >= 4000], effects: [owned]}}
goals: {own: {wants: [owned]}}
)";
  for (const std::string& text :
       {"facts: {gold: 0, owned: false}" + buyer + ManyTimers("gold += 1"),
        "facts: {gold: 0.5, owned: false}" + buyer + ManyTimers("gold += 0.75"),
        "facts: {gold: {max: 5000, clamp: true}}\n" + ManyTimers("gold += 2"),
        own_facts + ManyTimers("n@ += 1")}) {
    SCOPED_TRACE(text.substr(0, 60));
    const Domain domain = Parse(text);
    Scene jumping(domain);
    EXPECT_EQ(jumping.Away(10min).changes, Scene(domain, {.jumps = false}).Away(10min).changes);
    Summary summary;
    EXPECT_EQ(jumping.agent.CatchUp(kTenYears, summary, 2'000'000), AdvanceStatus::kDone);
  }
}

// Paused members do nothing, but enough of them make the group keep a log of its shared facts.
TEST(Exactness, LargeGroupDoesWhatASmallOneDoes) {
  for (uint64_t seed = 0; seed < 2 * Trials(150) && !HasFailure(); seed += 3) {
    Trial trial(seed);
    SCOPED_TRACE(trial.Describe());
    std::vector<Event> expected;
    std::vector<Event> events;
    Group small = trial.MakeGroup(/*jumps=*/false, &expected);
    Group large = trial.MakeGroup(/*jumps=*/false, &events);
    for (Group* group : {&small, &large}) {
      while (group->size() < 6) group->Add();
    }
    while (large.size() < 20) large.Add().Pause();
    small.Advance(trial.length() / 4, kNoBudget);
    large.Advance(trial.length() / 4, kNoBudget);
    for (size_t i = 0; i < small.size(); ++i) ASSERT_EQ(large[i].Save(), small[i].Save());
    ASSERT_TRUE(events == expected);
  }
}

// Each goes round in a cycle, in which only `gold` may gain. Its declaration is left open.
constexpr const char* kCycles[] = {
    R"(
actions: {work: {duration: 1.5, effects: [gold += 3 * level]}}
goals: {earn: {wants: [gold >= old(gold) + 100]}})",
    R"(
actions: {wait: {duration: 2, expects: [gold += 50]}}
goals: {earn: {wants: [gold > old(gold) + 400]}}
timers: {wages: {every: 1, effects: [gold += 1]}})",
    R"(
timers:
  rest: {every: 1, effects: [energy += 1]}
  tire: {every: 7, effects: [energy -= 3, gold += 11], shared: true})",
    R"(
actions:
  work: {duration: 1, needs: [energy > 0], effects: [gold += 2, energy -= 1]}
goals: {earn: {wants: [gold > old(gold)]}}
timers: {rest: {every: 3, effects: [energy += 2]}})",
    R"(
actions:
  nap: {duration: 2, effects: [energy += 4]}
  run: {duration: 1, needs: [energy >= 3], effects: [energy -= 3, level = level % 3 + 1]}
goals: {move: {wants: [level != old(level)]}}
timers: {wages: {every: 5, effects: [gold += level]}})",
};

Group CyclingGroup(const char* cycle, const std::string& gold, int members, bool jumps,
                   Runtime& runtime) {
  const Domain domain =
      Parse(StrCat("facts:\n  gold: {start: 0, ", gold, "}\n", "  level: {start: 2, max: 9}\n",
                   "  energy: {start: 5, max: 15, clamp: true, shared: true}", cycle));
  Group group(TypeOf(domain, {.jumps = jumps}), runtime);
  for (int i = 0; i < members; ++i) group.Add();
  return group;
}

TEST(Exactness, SkippedCyclesGiveWhatPlayingEveryEventDoesUpToAMaximum) {
  for (const char* cycle : kCycles) {
    for (const char* gold : {"shared: true", "max: 2999", "max: 3001, clamp: true, shared: true"}) {
      for (const int members : {1, 2}) {
        SCOPED_TRACE(StrCat(members, " members, gold with ", gold, cycle));
        Runtime runtime;
        Group plain = CyclingGroup(cycle, gold, members, /*jumps=*/false, runtime);
        Group skipping = CyclingGroup(cycle, gold, members, /*jumps=*/true, runtime);
        for (const Time span : {Time(1000'300ms), Time(2h)}) {
          Summary expected;
          Summary summary;
          plain.CatchUp(span, expected);
          skipping.CatchUp(span, summary);
          ASSERT_EQ(Everything(skipping), Everything(plain));
          ExpectSameReport(summary, expected);
        }
      }
    }
  }
}

TEST(Exactness, RoutineWithAChoiceOfPlansIsSkippedUpToWhereItsTallyIsRebased) {
  const Domain domain = Parse(R"(
facts: {wood: 0, gold: 0, swings: 0}
actions:
  chop: {duration: 4, effects: [wood += 1, swings += 3]}
  sell: {duration: 5, needs: [wood >= 10], effects: [wood -= 10, gold += 25]}
  beg: {duration: 9, cost: 9, effects: [gold += 7]}
goals: {earn: {wants: [gold >= old(gold) + 55]}})");
  for (const int64_t start : {int64_t{0}, (int64_t{1} << 53) - 3000}) {
    Scene jumping(domain);
    Scene plain(domain, {.jumps = false});
    for (Scene* scene : {&jumping, &plain}) scene->agent.Set(*domain.Find<Whole>("gold"), start);
    const Summary skipped = jumping.Away(8h);
    const Summary played = plain.Away(8h);
    EXPECT_EQ(jumping.agent.Save(), plain.agent.Save());
    EXPECT_EQ(10 * skipped.work < played.work, start == 0);
  }
}

TEST(Exactness, TenYearsOfACycleTakeLittleWork) {
  for (const char* cycle : kCycles) {
    Runtime runtime;
    Group group = CyclingGroup(cycle, "shared: true", /*members=*/2, /*jumps=*/true, runtime);
    Summary summary;
    EXPECT_EQ(group.CatchUp(kTenYears, summary, 10'000), AdvanceStatus::kDone) << cycle;
  }
}

TEST(Exactness, FramesGiveTheEventsOfOneAdvance) {
  for (uint64_t seed = 0; seed < Trials(150) && !HasFailure(); seed += 2) {
    Trial trial(seed);
    SCOPED_TRACE(trial.Describe());
    std::vector<Event> expected;
    Group whole = trial.MakeGroup(/*jumps=*/true, &expected);
    ASSERT_EQ(whole.Advance(trial.length()), AdvanceStatus::kDone);

    std::vector<Event> events;
    Group framed = trial.MakeGroup(/*jumps=*/true, &events);
    while (framed.time() < trial.length()) {
      ASSERT_EQ(framed.Advance(std::min<Time>(Time(166'667), trial.length() - framed.time())),
                AdvanceStatus::kDone);
    }
    ASSERT_EQ(Everything(framed), Everything(whole));
    ASSERT_TRUE(events == expected);
  }
}

TEST(Exactness, BudgetsGiveTheEventsOfAnAdvanceWithoutOne) {
  uint64_t waited = 0;
  for (uint64_t seed = 0; seed < Trials(150) && !HasFailure(); ++seed) {
    Trial trial(seed);
    SCOPED_TRACE(trial.Describe());
    std::vector<Event> expected;
    Group whole = trial.MakeGroup(/*jumps=*/true, &expected);
    ASSERT_EQ(whole.Advance(trial.length(), kNoBudget), AdvanceStatus::kDone);

    std::vector<Event> events;
    Group paced = trial.MakeGroup(/*jumps=*/true, &events);
    for (const Time span : trial.Split()) paced.Advance(span, 1 + static_cast<int64_t>(seed % 40));
    bool waits = false;
    while (paced.Advance(0s, 1) == AdvanceStatus::kUnfinished) waits = waits || paced[0].deciding();
    if (waits) ++waited;
    ASSERT_EQ(Everything(paced), Everything(whole));
    ASSERT_TRUE(events == expected);
  }
  EXPECT_GT(waited, Trials(150) / 10) << "too few trials wait for this test to mean much";
}

TEST(Exactness, ASaveAtAnyMomentChangesNothing) {
  for (uint64_t seed = 0; seed < Trials(150) && !HasFailure(); ++seed) {
    Trial trial(seed);
    SCOPED_TRACE(trial.Describe());
    const bool offline = seed % 2 == 0;
    Summary summary;
    const auto pass = [&](Group& group, Time time, int64_t budget) {
      return offline ? group.CatchUp(time, summary, budget) : group.Advance(time, budget);
    };
    std::vector<Event> expected;
    Group unbroken = trial.MakeGroup(/*jumps=*/false, &expected);
    ASSERT_EQ(pass(unbroken, trial.length(), kNoBudget), AdvanceStatus::kDone);

    std::vector<Event> events;
    Group group = trial.MakeGroup(/*jumps=*/false, &events);
    for (const Time span : trial.Split()) {
      pass(group, span, 30);  // Some saves fall in the middle of a search.
      const Record save = OrDie(ParseSave(OrDie(SaveToJson(group.Save()))));
      group = trial.MakeGroup(/*jumps=*/false, &events);
      ASSERT_TRUE(OrDie(group.Restore(save)).empty());
    }
    pass(group, 0s, kNoBudget);
    ASSERT_EQ(Everything(group), Everything(unbroken));
    ASSERT_TRUE(events == expected);
  }
}

}  // namespace
}  // namespace goap
