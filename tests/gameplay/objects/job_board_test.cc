#include "goap/job_board.h"

#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/gameplay/camp.h"

namespace goap {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kBuilders = R"(
facts: {load: {one_of: [none, wood, stone]}, axe: true, pick: true, hungry: false, idle: false}
kinds: {grove: {wood: 1}, rock: {stone: 1}, site: {wood: 0, stone: 0}, house: {}}
actions:
  cut: {at: grove, needs: [axe, load == none, grove.wood >= 1], effects: [grove.wood -= 1, load = wood], duration: 1}
  hew: {at: rock, needs: [pick, load == none, rock.stone >= 1], effects: [rock.stone -= 1, load = stone], duration: 1}
  bring_$stuff:
    for: [{stuff: wood}, {stuff: stone}]
    at: site
    needs: [load == $stuff]
    effects: [load = none, site.$stuff += 1]
  raise: {at: site, needs: [site.wood >= 5, site.stone >= 3], becomes: house, duration: 3}
  eat: {effects: [not hungry], duration: 500}
goals: {dine: {wants: [not hungry], priority: 5}}
jobs:
  build: {at: site, wants: [site.wood >= 5, site.stone >= 3], then: {becomes: house}, priority: 1}
  stack: {at: site, wants: [site.wood >= 1], when: [not idle]}
)";

struct Builders : Camp {
  explicit Builders(size_t threads = 1)
      : Camp(kBuilders, {.threads = threads, .type = {.speed = 4}}) {}

  // Ten workers, and more than a house needs.
  void Settle(uint64_t seed = 1) {
    Random random(seed);
    const auto anywhere = [&] { return static_cast<float>(40 * random.Fraction() - 20); };
    for (int i = 0; i < 30; ++i) {
      const float x = anywhere();
      const float z = anywhere();
      if (i < 20) Place(i % 2 == 0 ? "grove" : "rock", x, z);
      if (i >= 20) Spawn(x, z);
    }
    Post("build", site);
  }
  int64_t fetches() const { return Done("cut") + Done("hew"); }

  Entity site = Place("site", 0);
};

TEST(JobBoard, AHouseOfEightLoadsTakesEightFetches) {
  Builders camp;
  camp.Settle();
  camp.Run(1s);
  EXPECT_EQ(camp.board.stage(JobId{0}, camp.site), 0);
  const auto has_share = [&](AgentId agent) { return camp[agent].share().has_value(); };
  EXPECT_EQ(std::ranges::count_if(camp.crowd.agents(), has_share), 8);
  camp.Run(30s);
  EXPECT_EQ(camp.KindOf(camp.site), "house");
  EXPECT_EQ(camp.fetches(), 8);
  EXPECT_EQ(camp.Done("raise"), 1);
  EXPECT_EQ(camp.Failures(), 0);
  EXPECT_EQ(camp.board.size(), 0);
}

TEST(JobBoard, GivesAShareToWhoeverCanDoItCheapestAndSaysSo) {
  Builders camp;
  camp.Place("grove", 10);
  const AgentId by_the_site = camp.Spawn(0);
  const AgentId by_the_grove = camp.Spawn(12);
  camp.Post("stack", camp.site);
  camp.Run(200ms);
  EXPECT_EQ(camp[by_the_site].share(), std::nullopt);
  ASSERT_TRUE(camp[by_the_grove].share());
  EXPECT_EQ(camp[by_the_grove].share()->cost, 2 + 1 + 10 + 1);
  EXPECT_THAT(ExplainAgent(camp[by_the_grove]),
              HasSubstr("It has a share of \"stack\" at #1, which cost 14: the next member, #3, "
                        "would have cost at least 22."));
}

TEST(JobBoard, SaysWhyAMemberHasNoShare) {
  Builders camp;
  camp.Place("grove", 10);
  camp.Spawn(10);
  const AgentId spare = camp.Spawn(-10);
  const auto why = [&] { return ExplainAgent(camp[spare]); };
  EXPECT_THAT(why(), HasSubstr("It has no share, and no job is posted."));
  camp.Post("stack", camp.site);
  EXPECT_THAT(why(),
              HasSubstr("\"stack\" at #1: it can do cut at #2, bring_wood at #1, once it is free"));
  camp.Run(1s);
  EXPECT_THAT(why(), HasSubstr("all that is left of this stage is promised"));
  camp.Set(spare, "idle", true);
  camp.Post("build", camp.site);
  EXPECT_THAT(why(), HasSubstr("it has no plan for \"site.wood >= 5\" or \"site.stone >= 3\""));
  EXPECT_THAT(why(), HasSubstr("is only for those with \"not idle\""));
}

TEST(JobBoard, PassesOverThoseWhoseFactsRuleThemOut) {
  Builders camp;
  camp.Place("grove", 10);
  camp.Set(camp.Spawn(10), "idle", true);
  camp.Set(camp.Spawn(10), "hungry", true);
  const AgentId far = camp.Spawn(-20);
  camp.Post("stack", camp.site);
  camp.Run(15s);
  EXPECT_EQ(Completed(camp[far], "bring_wood"), 1);
}

TEST(JobBoard, LetsAnAxeAndAPickFinishWhatNeitherCouldAlone) {
  Builders camp;
  camp.Set(camp.Place("grove", 5), "grove.wood", 9);
  camp.Set(camp.Place("rock", -5), "rock.stone", 9);
  const AgentId woodcutter = camp.Spawn(-4);
  const AgentId mason = camp.Spawn(4);
  camp.Set(woodcutter, "pick", false);
  camp.Set(mason, "axe", false);
  camp.Post("build", camp.site);
  camp.Run(25s);
  EXPECT_EQ(camp.KindOf(camp.site), "house");
  EXPECT_EQ(Completed(camp[woodcutter], "cut"), 5);
  EXPECT_EQ(Completed(camp[mason], "hew"), 3);
}

TEST(JobBoard, TakesAShareBackHoweverItEnds) {
  const std::function<void(Builders&, AgentId)> endings[] = {
      [](Builders& camp, AgentId holder) { EXPECT_TRUE(camp.crowd.Remove(holder)); },
      [](Builders& camp, AgentId holder) { EXPECT_TRUE(camp.world.Remove(camp[holder].entity())); },
      [](Builders& camp, AgentId holder) { camp.Set(holder, "hungry", true); },
      [](Builders& camp, AgentId holder) { camp.Set(holder, "axe", false); },
      [](Builders& camp, AgentId holder) {
        camp.Set(holder, "idle", true);
        EXPECT_TRUE(camp.crowd.Edit(holder)->CancelOrder(camp[holder].orders().at(0)));
      },
      [](Builders& camp, AgentId holder) {
        camp.Set(holder, "idle", true);
        EXPECT_TRUE(camp.crowd.Edit(holder)->Stop());
      }};
  for (size_t i = 0; i < std::size(endings); ++i) {
    Builders camp;
    camp.Place("grove", 10);
    const AgentId first = camp.Spawn(18);
    const AgentId second = camp.Spawn(-8);
    camp.Post("stack", camp.site);
    camp.Run(1s);
    ASSERT_TRUE(camp[first].share());
    endings[i](camp, first);
    camp.Run(12s);
    EXPECT_EQ(Completed(camp[second], "bring_wood"), 1) << "ending " << i;
    EXPECT_EQ(camp.board.size(), 0) << "ending " << i;
  }
}

TEST(JobBoard, CallsItsMembersOffAJobThatIsCanceledOrWhoseTargetIsGone) {
  for (const bool is_canceled : {true, false}) {
    Builders camp;
    camp.Place("grove", 30);
    const AgentId worker = camp.Spawn(0);
    camp.Post("build", camp.site);
    camp.Run(1s);
    EXPECT_TRUE(is_canceled ? camp.board.Cancel(JobId{0}, camp.site)
                            : camp.world.Remove(camp.site));
    camp.Run(2s);
    EXPECT_EQ(camp[worker].share(), std::nullopt) << is_canceled;
    EXPECT_EQ(camp[worker].action(), ActionId::kNone) << is_canceled;
    EXPECT_EQ(camp.board.size(), 0) << is_canceled;
  }
}

TEST(JobBoard, IsTheSameOnAnyNumberOfThreadsAndAcrossSaves) {
  Builders one;
  Builders three(3);
  one.Settle();
  three.Settle();
  for (int stretch = 0; stretch < 20; ++stretch) {
    Builders restored;
    restored.RestoreFrom(one);
    for (Builders* camp : {&one, &three, &restored}) camp->Run(stretch == 0 ? 100ms : 900ms);
    ASSERT_EQ(three.Outcome(), one.Outcome()) << stretch;
    ASSERT_EQ(restored.Outcome(), one.Outcome()) << stretch;
  }
  EXPECT_EQ(one.KindOf(one.site), "house");
}

TEST(JobBoard, WorksOfflineHoweverTheTimeIsCut) {
  Builders whole;
  Builders cut(3);
  whole.Settle();
  cut.Settle();
  whole.Away(6s);
  cut.Away(700ms);
  Builders restored;
  restored.RestoreFrom(cut);
  for (Builders* camp : {&cut, &restored}) {
    camp->Away(5300ms);
    EXPECT_EQ(camp->Outcome(), whole.Outcome());
  }
  whole.Away(8h);
  EXPECT_EQ(whole.KindOf(whole.site), "house");
  EXPECT_EQ(whole.fetches(), 8);
}

TEST(JobBoard, ServesLoneAgentsAndAGroupToo) {
  for (const bool is_group : {false, true}) {
    Builders camp;
    camp.Set(camp.Place("grove", 5), "grove.wood", 9);
    const Entity rock = camp.Place("rock", -5);
    camp.Set(rock, "rock.stone", 9);
    camp.Post("build", camp.site);
    Runtime runtime({.world = &camp.world});
    Group group(camp.type, runtime);
    std::deque<Agent> loners;
    for (int i = 0; i < 4; ++i) {
      const AgentOptions options = {.entity = camp.world.Add({{i, 0, 1}})};
      if (is_group) group.Add(options);
      if (!is_group) loners.emplace_back(camp.type, runtime, options);
    }
    for (int frame = 0; frame < 150; ++frame) {
      group.Advance(100ms);
      for (Agent& agent : loners) agent.Advance(100ms);
    }
    EXPECT_EQ(camp.KindOf(camp.site), "house") << is_group;
    EXPECT_EQ(camp.Get(rock, "rock.stone"), 6) << is_group;
  }
}

TEST(JobBoard, GetsEveryHouseBuiltThroughRandomMishaps) {
  for (uint64_t seed = 1; seed <= 12; ++seed) {
    Builders camp;
    camp.Settle(seed);
    Random random(seed);
    for (int mishap = 0; mishap < 6; ++mishap) {
      camp.Run(random.Between(1, 20) * 100ms);
      ASSERT_LE(camp.Get(camp.site, "site.wood"), 5) << seed;
      ASSERT_LE(camp.Get(camp.site, "site.stone"), 3) << seed;
      const std::vector<AgentId> agents = camp.crowd.agents();
      const AgentId victim = agents[random.Between(0, std::ssize(agents) - 1)];
      if (mishap % 3 == 0) {
        EXPECT_TRUE(camp.crowd.Remove(victim));
      }
      if (mishap % 3 == 1) camp.Set(victim, "hungry", true);
      if (mishap % 3 == 2) std::ignore = camp.world.Remove(Entity(random.Between(2, 21)));
    }
    camp.Run(60s);
    EXPECT_EQ(camp.KindOf(camp.site), "house") << seed;
  }
}

constexpr std::string_view kCarters = R"(
facts: {load: {start: 0, max: 3}, smith: false}
kinds: {pile: {wood: 4}, site: {wood: 0}, pit: {}}
actions:
  take: {at: pile, needs: [pile.wood >= 1], effects: [pile.wood -= 1, load += 1], duration: 0.1}
  bring: {at: site, needs: [load >= 1], effects: [load -= 1, site.wood += 1], duration: 0.1}
  fill: {at: pit, needs: [smith], removes: true}
jobs:
  stock: {at: site, wants: [site.wood >= 5], share: 3}
  forge: {at: pit, removes: true, priority: 1}
)";

TEST(JobBoard, MakesTheLastShareNoLargerThanWhatIsLeft) {
  Camp camp(kCarters);
  const Entity pile = camp.Place("pile", 3);
  const Entity site = camp.Place("site", 0);
  camp.Set(pile, "pile.wood", 10);
  for (int i = 0; i < 3; ++i) camp.Spawn(0);
  camp.Post("stock", site);
  camp.Run(8s);
  EXPECT_EQ(camp.Get(site, "site.wood"), 5);
  EXPECT_EQ(camp.Get(pile, "pile.wood"), 5);
}

TEST(JobBoard, GivesASmallerShareToOneWhoCannotDoAWholeOne) {
  Camp camp(kCarters);
  const Entity site = camp.Place("site", 0);
  for (const int load : {2, 1, 2}) camp.Set(camp.Spawn(1), "load", load);
  camp.Post("stock", site);
  camp.Run(2s);
  EXPECT_EQ(camp.Get(site, "site.wood"), 5);
}

TEST(JobBoard, LooksPastUrgentJobsThatNobodyCanDoAndSoonRestsFromThemOffline) {
  Camp camp(kCarters);
  for (int i = 0; i < 80; ++i) camp.Post("forge", camp.Place("pit", static_cast<float>(i), 1));
  const Entity site = camp.Place("site", 0);
  camp.Set(camp.Place("pile", 1), "pile.wood", 5);
  const AgentId far = camp.Spawn(-40);
  const AgentId near = camp.Spawn(0);
  camp.Post("stock", site);
  camp.Run(2s);
  EXPECT_TRUE(camp[near].share() && camp[far].share());
  camp.Away(1min);
  EXPECT_EQ(camp.Get(site, "site.wood"), 5);

  // Each round through the postings asks the board 14 times.
  std::vector<Summary> summaries;
  camp.crowd.CatchUp(10min, summaries);
  EXPECT_LT(summaries[0].work, 2 * 600 * 14);
  camp.Set(near, "smith", true);
  camp.Run(3s);
  EXPECT_GT(camp.Done("fill"), 0);
}

TEST(JobBoard, RefusesWhatDoesNotFit) {
  Builders camp;
  EXPECT_FALSE(camp.board.Post(JobId{2}, camp.site));
  EXPECT_FALSE(camp.board.Post(JobId{0}, Entity::kNone));
  EXPECT_FALSE(camp.board.Cancel(JobId{0}, camp.site));
  camp.Post("build", camp.site);
  EXPECT_FALSE(camp.board.Post(JobId{0}, camp.site));
  EXPECT_FALSE(camp.board.Restore(camp.objects.Save()).ok());
  EXPECT_EQ(camp.board.size(), 1);
  EXPECT_THAT(MessageOf(AgentType::Create(camp.domain, {.jobs = &camp.board}).status()),
              HasSubstr("call AddTargets"));
  EXPECT_THAT(MessageOf(AgentType::Create(Parse(kBuilders), {.jobs = &camp.board}).status()),
              HasSubstr("another domain"));
}

}  // namespace

}  // namespace goap
