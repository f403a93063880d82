// What holds for every kind of save, and the right answers to what fuzzing has found.

#include <cstdint>
#include <limits>
#include <memory>
#include <string>

#include "gmock/gmock.h"
#include "goap/crowd.h"
#include "goap/group.h"
#include "gtest/gtest.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/game.h"

namespace goap::fuzz {
namespace {

using ::testing::HasSubstr;

std::string Refusal(const absl::Status& status) { return std::string(status.message()); }
std::string Refusal(const absl::StatusOr<RestoreNotes>& notes) { return Refusal(notes.status()); }

template <typename Part>
void ExpectHeader(Part& part, const std::string& kind) {
  Record save = part.Save();
  EXPECT_EQ(save["kind"], Record(kind));
  EXPECT_EQ(Refusal(part.Restore(save)), "");
  save["kind"] = Record(std::string("other"));
  EXPECT_EQ(Refusal(part.Restore(save)), "the save is of the kind \"other\", not \"" + kind + "\"");
  save["version"] = Record(int64_t{2});
  EXPECT_THAT(Refusal(part.Restore(save)), HasSubstr("version 2, which is newer")) << kind;
}

TEST(Restore, EveryKindRefusesAnotherAndANewerVersion) {
  Game& game = Game::Fresh();
  Runtime runtime;
  Agent agent(game.types[0], runtime);
  Group group(game.types[0], runtime);
  Crowd crowd = Crowd::Create().value();
  ExpectHeader(agent, "agent");
  ExpectHeader(group, "group");
  ExpectHeader(crowd, "crowd");
  ExpectHeader(game.world, "world");
  ExpectHeader(game.reservations, "reservations");
  ExpectHeader(game.squads, "squads");
  ExpectHeader(game.learner, "q_learner");
  ExpectHeader(game.evolution, "evolution");
  ExpectHeader(game.style, "player_style");
}

TEST(Restore, AnOrderThatIsNestedWithoutEndIsRefused) {
  Runtime runtime;
  Agent agent(Game::Fresh().types[0], runtime);
  ASSERT_TRUE(agent.Order({.wants = {true}}).ok());
  Record save = agent.Save();
  Record order = save["orders"].AsList()->front();
  Record::List postfix(1000, Record(Record::Map{{"whole", Record(int64_t{1})}}));
  postfix.resize(1999, Record(Record::Map{{"op", Record(std::string("+"))}}));
  order["priority"]["postfix"] = Record(postfix);
  save["orders"] = Record(Record::List{order});
  EXPECT_EQ(Refusal(agent.Restore(save)),
            "the save is damaged: \"orders[0].priority.postfix\" is nested too deeply");
}

TEST(Restore, NumbersThatAreNotFiniteCostNoMoreThanTheirBehaviorsRun) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  struct Drifter : BehaviorWith<float> {
    Progress OnUpdate(Context& /*context*/, float& drift) const override {
      drift = kInfinity;
      return Progress::Running();
    }
    void OnPersist(Archive& archive, float& drift) const override { archive.Field("drift", drift); }
  };
  Runtime runtime;
  Agent agent(AgentType::Create(Game::domain(),
                                {.root = std::make_shared<Drifter>(), .skip_behaviors = true})
                  .value(),
              runtime);
  ASSERT_TRUE(agent.SetCheck(ActionId{0}, {.target = glm::vec3(kInfinity)}));
  agent.Advance(Time(1));
  const RestoreNotes notes = agent.Restore(ThroughJson(agent.Save())).value();
  ASSERT_EQ(notes.size(), 1);
  EXPECT_EQ(notes[0].kind, RestoreNote::Kind::kRestarted);
  EXPECT_THAT(notes[0].message, HasSubstr("\"root.run.drift\" is not a finite number"));
}

}  // namespace
}  // namespace goap::fuzz
