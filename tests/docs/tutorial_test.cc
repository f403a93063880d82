// tutorial.md and choosing.md.

#include "tests/docs/manual.h"
#include "tutorial.top.cpp"

namespace manual {
namespace {

TEST_F(Page, TutorialPlansAndActsWithoutAFile) {
#include "tutorial.1-a-plan.cpp"
  EXPECT_EQ(Printed(), Block("tutorial.1-a-plan.text"));

#include "tutorial.2-an-agent.cpp"
  EXPECT_EQ(Printed(), Block("tutorial.2-an-agent.text"));
  goap::Agent at_once(goap::AgentType(domain), runtime);
  at_once.Advance(18s);
  EXPECT_EQ(at_once.facts(), baker.facts());
}

TEST_F(Page, TutorialPlaysFromTheFileToASave) {
  Write("bakery.yaml", Block("tutorial.3-a-domain-file.yaml"));
#include "tutorial.3-a-domain-file.cpp"
#include "tutorial.4-game-code-for-an-action.cpp"
#include "tutorial.5-why-is-she-idle.cpp"
  EXPECT_EQ(Printed(), Block("tutorial.5-why-is-she-idle.text"));

#include "tutorial.6-the-player.cpp"
  EXPECT_EQ(Printed(), Block("tutorial.6-the-player.text"));

  goap::Agent watched(type, runtime);
  ASSERT_TRUE(IsOk(watched.Restore(baker.Save())));
  for (int minute = 0; minute < 8 * 60; ++minute) watched.Advance(1min);
#include "tutorial.7-offline-progress.cpp"
  EXPECT_EQ(Printed(), Block("tutorial.7-offline-progress.text"));
  EXPECT_EQ(baker.facts(), watched.facts());

#include "tutorial.8-saves.cpp"
  ASSERT_TRUE(std::filesystem::exists("bakery.json"));

#include "tutorial.8-saves.2.cpp"
  EXPECT_EQ(Printed(), "");
  EXPECT_EQ(returned.time(), baker.time() + welcome.elapsed);
  EXPECT_EQ(returned.Get(coins), baker.Get(coins) + welcome.Gain(coins));

#include "tutorial.9-let-her-run-the-business.cpp"
  EXPECT_EQ(Printed(), Block("tutorial.9-let-her-run-the-business.text"));
}

TEST_F(Page, ChoosingMixesAllFour) {
  Write("smith.yaml", Block("choosing.mixing-them.yaml"));
#include "choosing.mixing-them.cpp"
  std::vector<goap::Event> events;
  goap::Runtime runtime({.outbox = &events});
  goap::Agent smith(type, runtime);
  const goap::ActionId forge = *content.domain.FindAction("forge");
  smith.Advance(46s);
  EXPECT_EQ(smith.completed(forge), 1);
  EXPECT_EQ(std::ranges::count(events, goap::EventKind::kCommand, &goap::Event::kind), 3);

  smith.Advance(554s);
  EXPECT_EQ(smith.completed(*content.domain.FindAction("eat")), 1);
  const int64_t by_dusk = smith.completed(forge);
  smith.Advance(599s);
  EXPECT_EQ(smith.completed(forge), by_dusk);
  smith.Advance(100s);
  EXPECT_GT(smith.completed(forge), by_dusk);
}

}  // namespace
}  // namespace manual
