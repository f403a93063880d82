// What holds for every kind of save, and the right answers to what fuzzing has found.

#include <cstdint>
#include <string>

#include "gmock/gmock.h"
#include "goap/crowd.h"
#include "goap/group.h"
#include "gtest/gtest.h"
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

}  // namespace
}  // namespace goap::fuzz
