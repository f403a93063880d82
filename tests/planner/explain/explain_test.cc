#include "goap/explain.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <limits>
#include <string>
#include <vector>

#include "actions/internal/domain_data.h"
#include "goap/domain_builder.h"
#include "goap/domain_file.h"
#include "goap/prepared.h"
#include "goap/request_file.h"
#include "planner/src/explain/influence.h"
#include "tests/planner/random_economy.h"
#include "tests/support/parse.h"

namespace goap {
namespace {

PlanExplanation ExplainFirstGoal(const Domain& domain, const Request& request = {}) {
  return ExplainPlan(domain, domain.start(), domain.goal(GoalId{0}).wants, request);
}

// The causes as text, after a line break so that a test can lay them out.
std::string WhyNoPlan(std::string_view text, const Request& request = {}) {
  const Domain domain = Parse(text);
  std::string causes = "\n";
  for (const Cause& cause : ExplainFirstGoal(domain, request).causes) {
    causes += cause.ToString(domain);
  }
  return causes;
}

constexpr std::string_view kDoor = R"(
facts: {fed: false, key: false, open: false, won: false}
actions:
  find: {effects: [key]}
  eat: {effects: [fed]}
  unlock: {needs: [fed and key], effects: [open]}
  enter: {needs: [open], effects: [won]}
goals: {win: {wants: [fed, won]}})";

TEST(WhyNoPlan, TracesBackToWhatNothingGives) {
  std::string text(kDoor);
  text.replace(text.find("[key]"), 5, "[not key]");
  const Domain domain = Parse(text);
  const PlanExplanation why = ExplainFirstGoal(domain);
  EXPECT_EQ(why.ToString(domain), R"(There is no plan:
  "enter" works toward "won", but needs "open"
    "unlock" works toward "open", but needs "key"
      nothing gives "key"
)");
  const Cause& root = why.causes.at(0).causes.at(0).causes.at(0);
  EXPECT_EQ(root.kind, Cause::Kind::kNothingGives);
  EXPECT_EQ(root.conditions.at(0).Reads(), std::vector{*domain.FindFact("key")});
}

TEST(WhyNoPlan, NamesAnActionThatTheRequestRulesOutInAnyWay) {
  static constexpr double kNever = std::numeric_limits<double>::infinity();
  const std::vector<ActionId> disabled = {ActionId{0}};
  const std::vector<ExtraCost> extras = {{ActionId{0}, kNever}};
  const std::vector<CostCallback> callbacks = {{ActionId{0}, {}, [](auto&) { return kNever; }}};
  for (const Request& request : {Request{.disabled = disabled}, Request{.extra_costs = extras},
                                 Request{.cost_callbacks = callbacks}}) {
    EXPECT_EQ(WhyNoPlan(kDoor, request), R"(
"enter" works toward "won", but needs "open"
  "unlock" works toward "open", but needs "key"
    "find" works toward "key", but is disabled or failed its check
)");
  }
}

TEST(WhyNoPlan, NamesTheRangeInTheWay) {
  EXPECT_EQ(WhyNoPlan(R"(
facts: {health: {start: 50, max: 100}, gold: 3}
actions:
  heal: {effects: [health += 20]}
  potion: {effects: [health += 10, gold -= 5]}
goals: {well: {wants: [health >= 100]}})"),
            R"(
"heal" works toward "health >= 100", but after heal x2 it would take "health" past its maximum of 100
"potion" works toward "health >= 100", but would take "gold" below its minimum of 0
)");
}

TEST(WhyNoPlan, FollowsAStockUntilItRunsOut) {
  EXPECT_EQ(WhyNoPlan(R"(
facts: {gems: 3, gold: 0, at: {one_of: [home, market]}}
actions:
  walk: {effects: [at = market]}
  sell: {needs: [at == market, gems > 0], effects: [gems -= 1, gold += 5]}
goals: {rich: {wants: [gold >= old(gold) + 20]}})"),
            R"why(
"sell" works toward "gold >= old(gold) + 20", but after walk, sell x3 it needs "gems > 0"
  nothing gives "gems > 0"
)why");
}

TEST(WhyNoPlan, FindsTheFewestWantsThatConflict) {
  EXPECT_EQ(WhyNoPlan(R"(
facts: {coin: true, axe: false, pick: false, rested: false}
actions:
  rest: {effects: [rested]}
  buy_axe: {needs: [coin], effects: [axe, not coin]}
  buy_pick: {needs: [coin], effects: [pick, not coin]}
goals: {ready: {wants: [axe, rested, pick]}})"),
            R"(
"axe" and "pick" cannot be reached together
  "buy_axe" works toward "axe", but needs "coin"
    "coin" and "pick" cannot be reached together
      nothing gives "coin"
      "buy_pick" works toward "pick", but works against "coin"
  "buy_pick" works toward "pick", but needs "coin"
    "coin" and "axe" cannot be reached together
      nothing gives "coin"
      "buy_axe" works toward "axe", but works against "coin"
)");
}

constexpr std::string_view kBoss = R"(
facts: {strength: 1, boss: 50, level: 1, won: false}
actions:
  train: {needs: [strength < 10 * level], effects: [strength += 1]}
  fight: {needs: [strength > boss], effects: [won]}
goals: {win: {wants: [won]}})";

TEST(WhyNoPlan, SaysWhereANumberStops) {
  EXPECT_EQ(WhyNoPlan(kBoss), R"(
"fight" works toward "won", but needs "strength > boss"
  "strength" stops at 10, and "strength > boss" needs more than 50
    "train" works toward "strength > boss", but after train x9 it needs "strength < 10 * level"
      nothing gives "strength < 10 * level"
)");
}

TEST(WhyNoPlan, SaysThatTheSidesOfAnEquationSkipPastEachOther) {
  EXPECT_EQ(WhyNoPlan(R"(
facts: {a: 0, b: 0}
actions: {left: {effects: [a += 4]}, right: {effects: [b += 6]}}
goals: {level: {wants: [a == b + 1]}})"),
            R"(
the sides of "a == b + 1" always differ by 1 plus a multiple of 2
  "left" works toward "a == b + 1", but cannot get there
  "right" works toward "a == b + 1", but cannot get there
)");
}

TEST(WhyNoPlan, EndsAtACircle) {
  EXPECT_EQ(WhyNoPlan(R"(
facts: {hen: false, egg: false}
actions: {lay: {needs: [hen], effects: [egg]}, hatch: {needs: [egg], effects: [hen]}}
goals: {breakfast: {wants: [egg]}})"),
            R"(
"lay" works toward "egg", but needs "hen"
  "hatch" works toward "hen", but needs "egg"
    "egg" is needed to reach itself
)");
}

TEST(WhyNoPlan, NamesWantsThatNoStateSatisfies) {
  const std::string facts = R"(
facts: {n: {start: 0, max: 9}, at: {one_of: [a, b]}}
actions: {step: {effects: [n += 1, at = b]}}
)";
  EXPECT_EQ(WhyNoPlan(facts + "goals: {g: {wants: [n > 9]}}"),
            "\n\"n > 9\" can never hold within the ranges of its facts\n");
  EXPECT_EQ(WhyNoPlan(facts + "goals: {g: {wants: [at == a, at == b]}}"),
            "\n\"at == a\" and \"at == b\" contradict each other\n");
}

TEST(WhyNoPlan, NamesACostOrAnEffectWithoutAValue) {
  EXPECT_EQ(WhyNoPlan(R"(
facts: {crew: 0, share: 0.0, done: false}
actions:
  row: {cost: 6 / crew, effects: [done]}
  split: {effects: [done, share = 10 / crew]}
goals: {g: {wants: [done]}})"),
            R"(
"row" works toward "done", but would have a cost that is negative or has no value
"split" works toward "done", but would leave "share" without a value
)");
}

TEST(WhyNoPlan, CutsALongStoryShort) {
  std::string text = "facts: {key: false, won: false}\ngoals: {g: {wants: [won]}}\nactions:\n";
  for (int i = 0; i < 200; ++i) {
    text += "  a" + std::to_string(i) + ": {needs: [key], effects: [won]}\n";
  }
  const PlanExplanation why = ExplainFirstGoal(Parse(text));
  EXPECT_TRUE(why.truncated);
  EXPECT_LT(why.causes.size(), 100);
  EXPECT_EQ(why.causes.at(0).causes.at(0).kind, Cause::Kind::kNothingGives);
}

TEST(WhyNoPlan, ClaimsNothingWhenThereIsAPlanOrTheBudgetRunsOut) {
  const Domain door = Parse(kDoor);
  EXPECT_EQ(ExplainFirstGoal(door).plan.cost, 4);
  EXPECT_TRUE(ExplainFirstGoal(door).causes.empty());
  const PlanExplanation cut = ExplainFirstGoal(door, {.budget = {.expansions = 1}});
  EXPECT_EQ(cut.ToString(door), "The budget ran out before a plan was found or ruled out.\n");
}

constexpr std::string_view kDay = R"(
facts: {hunger: 2, key: false, rested: true, gold: 0, wood: 0, none: 0}
actions: {work: {effects: [gold += 1]}, chop: {effects: [wood += 1]}}
goals:
  idle: {wants: [wood >= 9], priority: -1}
  earn: {wants: [gold >= old(gold) + 2], priority: hunger}
  stock: {when: [wood == 0], wants: [wood >= 3], priority: 2}
  dine: {when: [rested and hunger > 5], wants: [hunger == 0], priority: 9}
  flee: {keep_while: [not rested], wants: [gold > 0], priority: 8}
  sleep: {wants: [rested], priority: 7}
  escape: {wants: [key], priority: 6.5}
  odd: {wants: [gold > 0], priority: 1 / none})";

TEST(WhyThisGoal, GivesEachGoalsPriorityAndWhatRuledItOut) {
  const Domain domain = Parse(kDay);
  const GoalExplanation why = ExplainGoals(domain, domain.start());
  EXPECT_EQ(why.plan.ToString(domain), "work x2");
  EXPECT_EQ(why.ToString(domain), R"(The goal is "earn":
  "dine" (priority 9): is taken up only when "hunger > 5"
  "flee" (priority 8): is kept only while "not rested"
  "sleep" (priority 7): is already met
  "escape" (priority 6.5): has no plan
  "earn" (priority 2): chosen
  "stock" (priority 2): loses the tie to "earn"
  "idle" (priority -1): is less urgent than "earn"
  "odd": its priority has no value
)");
}

TEST(WhyThisGoal, GivesATieToTheCurrentGoalAndKeepsItsOldValues) {
  const Domain domain = Parse(kDay);
  State state = domain.start();
  state.Set(*domain.Find<Whole>("wood"), 1);
  state.Set(*domain.Find<Whole>("gold"), 1);
  const Request request = {.old = &domain.start()};
  EXPECT_EQ(ExplainGoals(domain, state, request, domain.FindGoal("stock")).chosen,
            domain.FindGoal("stock"));
  EXPECT_EQ(ExplainGoals(domain, state, request, domain.FindGoal("earn")).plan.cost, 1);
  EXPECT_EQ(ExplainGoals(domain, state, request, domain.FindGoal("idle")).plan.cost, 2);
}

TEST(WhyThisGoal, TellsNoGoalFromGivingUp) {
  const Domain door = Parse(kDoor);
  const std::vector<ActionId> disabled = {ActionId{0}};
  const GoalExplanation none = ExplainGoals(door, door.start(), {.disabled = disabled});
  EXPECT_FALSE(none.chosen);
  EXPECT_EQ(none.plan.status, PlanStatus::kUnreachable);
  EXPECT_EQ(ExplainGoals(door, door.start(), {.budget = {.expansions = 1}}).plan.status,
            PlanStatus::kLimitReached);
}

TEST(WhyNotThatAction, CoversEveryAnswer) {
  const Domain domain = Parse(R"(
facts: {there: false, alive: true, horse: false, wings: false, marker: 0}
actions:
  walk: {cost: 3, needs: [alive], effects: [there]}
  wave: {cost: 0, effects: [marker += 1]}
  rent: {cost: 4.5, effects: [horse]}
  ride: {needs: [horse], effects: [there]}
  fly: {needs: [wings], effects: [there]}
  jump: {effects: [not alive]}
goals: {arrive: {wants: [there, alive]}, soar: {wants: [wings]}})");
  const auto why_not = [&](std::string_view action, GoalId goal = GoalId{0}) {
    return ExplainAction(domain, domain.start(), domain.goal(goal).wants,
                         *domain.FindAction(action))
        .ToString(domain);
  };
  EXPECT_EQ(why_not("walk"),
            "The plan does use \"walk\": walk (cost 3).\n"
            "It saves 2.5: without it, the cheapest plan costs 5.5.\n");
  EXPECT_TRUE(why_not("wave").starts_with("The cheapest plan that uses \"wave\" costs the same"));
  EXPECT_EQ(why_not("ride"),
            "The cheapest plan that uses \"ride\" costs 2.5 more: rent, ride (cost 5.5).\n");
  EXPECT_EQ(why_not("fly"), R"("fly" can never apply:
  "fly" needs "wings"
    nothing gives "wings"
)");
  EXPECT_EQ(why_not("jump"), "No plan that uses \"jump\" reaches the goal.\n");
  EXPECT_EQ(why_not("walk", GoalId{1}), "There is no plan, with or without \"walk\".\n");
}

std::string Warnings(const Domain& domain) {
  std::string text = "\n";
  for (const Warning& warning : FindWarnings(domain)) text += warning.message + "\n";
  return text;
}

TEST(Warnings, NameIdleActionsHopelessGoalsAndImpossibleConditions) {
  const Domain domain = Parse(R"(
facts: {gold: 0, hp: {start: 5, max: 10}, key: false, at: {one_of: [home, mine, lake]}}
actions:
  dig: {needs: [at == mine], effects: [gold += 1]}
  go_mine: {effects: [at = mine]}
  go_lake: {effects: [at = lake]}
  waste: {effects: [gold -= 1]}
  steal: {needs: [hp > 3, hp < 4], effects: [gold += 9]}
goals:
  rich: {when: [hp > 10], wants: [gold >= 5]}
  escape: {wants: [key]}
timers: {rot: {every: 1, when: [key and not key], effects: [hp -= 1]}})");
  EXPECT_EQ(Warnings(domain), R"(
the action "go_lake" helps no goal, so no plan for one will use it
the action "waste" helps no goal, so no plan for one will use it
"hp < 4" in the needs of "steal" can never hold along with the conditions before it
"hp > 10" in the "when" of "rich" can never hold within the ranges of its facts
no action helps the goal "escape"; if a timer or the game meets it, give an action "expects"
"key and not key" in the "when" of "rot" can never hold within the ranges of its facts
)");
  const Warning never = FindWarnings(domain).at(2);
  EXPECT_TRUE(never.subject == decltype(never.subject)(*domain.FindAction("steal")));
  EXPECT_EQ(never.field, "needs");
  EXPECT_EQ(never.entry, 1);
}

TEST(Warnings, AllowForIndirectHelpAndForTheGame) {
  EXPECT_EQ(Warnings(Parse(R"(
facts: {seen: false, gold: 0, ore: {start: 0, max: 5}, toll: 3, rate: 1, hired: false}
actions:
  dig: {cost: toll, needs: [seen], effects: [gold += rate, ore += 1]}
  dump: {effects: [ore = 0]}
  bribe: {effects: [toll -= 1]}
  train: {effects: [rate *= 2]}
  hire: {effects: [hired]}
goals: {rich: {wants: [gold >= 50]}}
timers: {wages: {every: 1, when: [hired], effects: [gold += 1]}})")),
            "\n");
}

TEST(Warnings, NameANumberThatStopsShortUnlessATimerTakesItFurther) {
  EXPECT_EQ(Warnings(Parse(kBoss)), R"(
"strength" stops at 10, and "fight" needs more than 50, unless the game changes a number
)");
  EXPECT_EQ(
      Warnings(Parse(std::string(kBoss) + "\ntimers: {age: {every: 9, effects: [level += 1]}}")),
      "\n");
}

// Work in proportion to options times actions would not fit in memory.
TEST(Warnings, TellApartTheOptionsOfAHugeChoice) {
  constexpr int kPlaces = 60'000;
  std::vector<std::string> places;
  places.reserve(kPlaces);
  for (int i = 0; i < kPlaces; ++i) places.push_back("p" + std::to_string(i));
  DomainBuilder builder;
  const Choice at = builder.AddChoice("at", {.one_of = places});
  for (const std::string& place : places) {
    builder.AddAction("to_" + place, {.effects = {at.Set(Option(place))}});
  }
  builder.AddGoal("leave", {.wants = {at != "p4711"}});
  EXPECT_EQ(Warnings(*builder.Build()),
            "\nthe action \"to_p4711\" helps no goal, so no plan for one will use it\n");
}

// Some goods of the colony lead to no goal, which the planner's own analysis confirms.
TEST(Warnings, RaiseNoFalseAlarmOnTheCorpus) {
  int files = 0;
  for (const std::string folder : {"/tests/data/game", "/tests/data/idle"}) {
    for (const auto& file : std::filesystem::directory_iterator(GOAP_SOURCE_DIR + folder)) {
      if (file.path().extension() != ".yaml") continue;
      ++files;
      const PreparedDomain prepared(*LoadDomainFile(file.path().string()), {.effort = 0});
      for (const Warning& warning : FindWarnings(prepared.domain())) {
        ASSERT_EQ(warning.kind, Warning::Kind::kHelpsNoGoal) << warning.message;
        for (uint32_t goal = 0; goal < prepared.domain().goal_count(); ++goal) {
          const std::span<const ActionId> helpers = prepared.goal(GoalId{goal}).actions();
          EXPECT_EQ(std::ranges::count(helpers, std::get<ActionId>(warning.subject)), 0)
              << warning.message;
        }
      }
    }
  }
  EXPECT_GE(files, 10);
}

// "Nothing gives" and "can never hold" rest on these two never being wrong.
TEST(Influence, NeverDeniesWhatARandomWalkShows) {
  std::mt19937 random(9);
  int flips = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const Domain domain = RandomEconomy(random);
    const internal::Influence influence(domain.schema());
    std::vector<Expr> conditions = domain.goal(GoalId{0}).wants;
    for (uint32_t i = 0; i < domain.action_count(); ++i) {
      for (const Expr& need : domain.action(ActionId{i}).needs) {
        conditions.insert(conditions.end(), {need, !need});
      }
    }
    State state = domain.start();
    for (int step = 0; step < 200; ++step) {
      const auto action = static_cast<ActionId>(random() % domain.action_count());
      const State before = state;
      domain.Apply(action, state);
      std::vector<Expr> holding;
      for (const Expr& condition : conditions) {
        if (!condition.Holds(state)) continue;
        holding.push_back(condition);
        if (condition.Holds(before)) continue;
        ++flips;
        ASSERT_TRUE(influence.MayHelp(internal::PlannedEffects(domain, action), condition))
            << trial;
      }
      ASSERT_FALSE(influence.FindContradiction(holding)) << trial;
    }
  }
  EXPECT_GT(flips, 500);
}

TEST(WhyNoPlan, GivesACauseWheneverARandomGoalIsUnreachable) {
  std::mt19937 random(2);
  int unreachable = 0;
  for (int trial = 0; trial < 80; ++trial) {
    const Domain domain = RandomEconomy(random);
    const PlanExplanation why =
        ExplainFirstGoal(domain, {.mode = Mode::kFast, .budget = {.expansions = 200}});
    if (why.plan.status != PlanStatus::kUnreachable) continue;
    ++unreachable;
    EXPECT_FALSE(why.causes.empty()) << trial;
  }
  EXPECT_GT(unreachable, 5);
}

// Whether a chain ends in something that a designer can act on.
bool HasRoot(const std::vector<Cause>& causes) {
  return std::ranges::any_of(causes, [](const Cause& cause) {
    return cause.kind == Cause::Kind::kDisabled || cause.kind == Cause::Kind::kNothingGives ||
           HasRoot(cause.causes);
  });
}

TEST(WhyNoPlan, FindsARootForEveryGuardRequestWithoutAPlan) {
  const std::string path = GOAP_SOURCE_DIR "/tests/data/game/guard";
  const Domain domain = *LoadDomainFile(path + ".yaml");
  const std::vector<RequestLine> problems =
      *LoadRequestFile(path + "-disabled.requests.jsonl", domain);
  int unreachable = 0;
  for (const RequestLine& problem : problems) {
    const PlanExplanation why = ExplainPlan(domain, problem.start, domain.goal(*problem.goal).wants,
                                            {.mode = Mode::kFast, .disabled = problem.disabled});
    if (why.plan.status == PlanStatus::kFound) continue;
    ++unreachable;
    EXPECT_TRUE(HasRoot(why.causes)) << why.ToString(domain);
  }
  EXPECT_GT(unreachable, 10);
}

}  // namespace
}  // namespace goap
