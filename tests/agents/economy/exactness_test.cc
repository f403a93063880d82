// However time is split, skipped or saved, a random economy comes to the same bits.

#include <string>
#include <vector>

#include "base/internal/text.h"
#include "gtest/gtest.h"
#include "tests/agents/economy/game.h"
#include "tests/support/trials.h"

namespace goap {
namespace {

using internal::Cat;

uint64_t EconomyTrials() { return Trials(16); }

// The first are hard cases, of groups that wait on a shared rate.
std::vector<uint64_t> EconomySeeds() {
  std::vector<uint64_t> seeds = {849, 921, 1084};
  for (uint64_t seed = 0; seed < EconomyTrials(); ++seed) seeds.push_back(seed);
  return seeds;
}

class RandomEconomy {
 public:
  explicit RandomEconomy(uint64_t seed) : random_(seed), text_(Write()) {}

  const std::string& text() const { return text_; }
  int members() const { return members_; }

  std::vector<Time> Split(Time length) {
    std::vector<Time> spans;
    for (Time left = length; left > Time::zero(); left -= spans.back()) {
      const Time most = random_.Chance(0.5) ? Time(3s) : length / 4;
      const Time span(random_.Between(0, most.count()));
      spans.push_back(std::min<Time>(left, random_.Chance(0.3) ? span / 500ms * 500ms : span));
    }
    return spans;
  }

 private:
  std::string Pick(std::initializer_list<std::string_view> choices) {
    return std::string(choices.begin()[random_.Between(0, std::ssize(choices) - 1)]);
  }
  std::string Some(std::initializer_list<std::string_view> lines, double chance) {
    std::string text;
    for (const std::string_view line : lines) {
      if (random_.Chance(chance)) text += Cat("  ", line, "\n");
    }
    return text;
  }

  std::string Write() {
    members_ = static_cast<int>(random_.Between(-1, 2));
    const auto shared = [&] { return Pick({"", ", shared: true"}); };
    std::string text = "facts:\n";
    text += "  cash: {" + Pick({"start: 5.0", "type: big, start: 5"}) + shared();
    text += ", rate: \"" +
            Pick({"0.3 + mills", "mills * power / 7", "if(away, 0.1, 1.7)", "0", "power - 1.1"});
    text += "\"" + Pick({"", "", ", cap: 40 * barns", ", max: 900"}) + "}\n";
    text += "  power: {start: 3.0" + shared();
    text += ", rate: \"" + Pick({"0.01", "-0.03", "0.02 * mills - 0.05", "heat / 50", "0"});
    text += "\"" + Pick({"", ", cap: 6"}) + "}\n";
    text += "  heat: {start: 2.0, min: -3, rate: " + Pick({"-0.02", "0", "0.001 * level"}) + "}\n";
    text += R"y(  barns: {start: 1, shared: true}
  mills: 0
  level: {start: 0, max: 6}
  ticks: 0
  wins: 0
  loot: 0
  dust: 0.0
  away: false
  stars: {type: big, start: 1e300}
derived: {price: "6 * pow(1.7, mills)"}
away: {flag: away}
actions:
  mill: {needs: [cash >= price], effects: [cash -= price, mills += 1]}
  barn: {duration: 2.5, needs: [cash >= 30], effects: [cash -= 30, barns += 1]}
  train: {duration: 7, keep_while: [power > 0.5], effects: [level += 1]}
  retire: {needs: [mills >= 3], reset: {keep: [ticks, wins, loot, stars]}}
  fight:
    duration: 1.5
    effects: [wins += 1]
    outcomes:
)y";
    text += "      - {chance: 0.3, effects: [\"loot += random(1, 9)\"]}\n";
    text += Some({"    - {effects: [\"dust += random(0.5, 1 + level)\"]}",
                  "    - {chance: 0.1, effects: [cash += 2]}",
                  "    - {chance: 0.02, effects: [stars *= 1e9]}"},
                 0.3);
    text += "goals:\n";
    text +=
        Some({"grind: {wants: [wins > old(wins)]}", "campaign: {wants: [wins >= 300]}",
              "buy: {when: [cash >= price], wants: [mills > old(mills)], priority: 3}",
              "own: {wants: [mills >= 4], priority: 1, once: true}",
              "hoard: {wants: [loot >= 40], priority: 1}",
              "save: {wants: [cash >= old(cash) + 25], keep_while: [heat < 5], priority: power}",
              "room: {when: [cash > 10 * power], wants: [barns >= 3], priority: 2}",
              "skill: {when: [heat < 1], wants: [level >= 3], priority: 2.5}",
              "hurry: {wants: [level >= 4, mills >= 2], minimize: time, priority: 1.5}",
              "grow: {when: [ticks > 20], maximize: cash, priority: -1}",
              "anew: {when: [mills >= 3], wants: [mills == 0], priority: 4}"},
             0.25);
    text += "timers:\n";
    text += Some(
        {"tick: {every: 1, effects: [ticks += 1]}", "sift: {every: 0.5, effects: [dust += 0.1]}",
         "fast: {every: 4 / (1 + level), effects: [ticks += 2]}",
         "warm: {every: 5 + power, effects: [heat += 0.1]}",
         "tax: {every: 9, when: [cash > 20], effects: [cash *= 0.9]}",
         "nova: {every: 3 * barns, shared: true, effects: [stars *= 1.5]}",
         "grow: {every: 30, when: [power > 4 or heat < 0], effects: [level += 1]}"},
        0.2);
    return text;
  }

  Random random_;
  int members_ = 0;
  std::string text_;
};

// An agent on its own, or a group.
class Players {
 public:
  Players(const AgentType& type, int members) : agent_(type, runtime_), group_(type, runtime_) {
    for (int i = 0; i < members; ++i) group_.Add();
  }

  AdvanceStatus Pass(bool offline, Time span, int64_t budget = kNoBudget) {
    if (group_.size() == 0) {
      return offline ? agent_.CatchUp(span, summary, budget) : agent_.Advance(span, budget);
    }
    return offline ? group_.CatchUp(span, summary, budget) : group_.Advance(span, budget);
  }
  std::string Save() const {
    return OrDie(SaveToJson(group_.size() == 0 ? agent_.Save() : group_.Save()));
  }
  void Restore(const std::string& json) {
    const Record save = OrDie(ParseSave(json));
    EXPECT_TRUE(OrDie(group_.size() == 0 ? agent_.Restore(save) : group_.Restore(save)).empty());
  }

  // All that a game can see, and the random stream.
  std::string Describe() const {
    std::string text;
    for (size_t i = 0; i < std::max<size_t>(group_.size(), 1); ++i) {
      const Agent& agent = group_.size() == 0 ? agent_ : group_[i];
      const Domain& domain = agent.domain();
      for (uint32_t fact = 0; fact < domain.schema().fact_count(); ++fact) {
        text += Cat(domain.name(FactId{fact}), "=",
                    domain.schema().ToString(agent.facts().Get(FactId{fact})), " ");
      }
      for (uint32_t action = 0; action < domain.action_count(); ++action) {
        text += Cat(agent.completed(ActionId{action}), " ");
      }
      text += Cat(ToString(agent.plan(), domain), " at ", agent.step_elapsed().count(), " stream ",
                  *agent.Save().Find("random")->AsWhole(), "\n");
    }
    return text;
  }

  Summary summary;

 private:
  Runtime runtime_;
  Agent agent_;
  Group group_;
};

AgentType EconomyType(const Domain& domain, bool jumps) {
  return TypeOf(domain, {.budget = {.expansions = 2000}, .jumps = jumps});
}

TEST(EconomyExactness, SkipsGiveWhatPlayingEveryEventDoes) {
  uint64_t skipped = 0;
  for (const uint64_t seed : EconomySeeds()) {
    RandomEconomy economy(seed);
    SCOPED_TRACE(Cat("seed ", seed, ", ", economy.members(), " members\n", economy.text()));
    const Domain domain = Parse(economy.text());
    Players plain(EconomyType(domain, /*jumps=*/false), economy.members());
    Players skipping(EconomyType(domain, /*jumps=*/true), economy.members());
    plain.Pass(/*offline=*/true, 30min);
    skipping.Pass(/*offline=*/true, 30min);
    ASSERT_EQ(skipping.Describe(), plain.Describe());
    ASSERT_EQ(skipping.summary.ToString(domain), plain.summary.ToString(domain));
    if (skipping.summary.work < plain.summary.work) ++skipped;
  }
  EXPECT_GT(skipped, EconomyTrials() / 8) << "too few trials skip for this test to mean much";
}

TEST(EconomyExactness, AWaitOnARateThatOthersChangeEndsAtOneMoment) {
  const Domain domain = Parse(R"(
facts: {cash: {rate: power, shared: true}, power: {start: 1.0, rate: 0.01}, dust: 0}
timers: {sift: {every: 0.5, effects: [dust += 1]}}
actions: {buy: {effects: [cash -= 100, power += 1]}}
goals: {strong: {wants: [power >= 1000]}})");
  Players plain(EconomyType(domain, /*jumps=*/false), 2);
  Players skipping(EconomyType(domain, /*jumps=*/true), 2);
  for (int i = 0; i < 10; ++i) {
    plain.Pass(/*offline=*/true, 20s);
    skipping.Pass(/*offline=*/true, 20s);
    skipping.Restore(skipping.Save());
    ASSERT_EQ(skipping.Describe(), plain.Describe());
  }
}

TEST(EconomyExactness, AnySplitAndASaveAtAnyMomentGiveTheSameBits) {
  for (const uint64_t seed : EconomySeeds()) {
    RandomEconomy economy(seed);
    SCOPED_TRACE(Cat("seed ", seed, ", ", economy.members(), " members\n", economy.text()));
    const bool offline = seed % 2 == 0;
    const AgentType type = EconomyType(Parse(economy.text()), /*jumps=*/true);
    Players whole(type, economy.members());
    whole.Pass(offline, 10min);
    Players split(type, economy.members());
    Players saved(type, economy.members());
    for (const Time span : economy.Split(10min)) {
      split.Pass(offline, span, 40);
      saved.Pass(offline, span, seed % 3 == 0 ? 40 : kNoBudget);
      saved.Restore(saved.Save());
    }
    for (Players* players : {&split, &saved}) players->Pass(offline, 0s);
    ASSERT_EQ(split.Describe(), whole.Describe());
    ASSERT_EQ(saved.Describe(), whole.Describe());
  }
}

}  // namespace
}  // namespace goap
