// The game's own orders, and the answers to them.

#include "tests/bindings/c/host.h"

namespace goap {
namespace {

class CSquadOrder : public Host {
 public:
  static constexpr uint64_t kSquad = 7;
  static constexpr goap_entity kLeader = 1;
  static constexpr goap_entity kFollower = 2;
  static constexpr goap_entity kFoe = 9;

  CSquadOrder() {
    MakeWorld({.orders = "suppress"});
    Load(R"(
facts: {order: {one_of: [none, flank, suppress]}}
blackboard: {foe: entity, waiting: 0, finished: 0, lost: 0}
channels: {orders: text}
)");
    const goap_squad_member member =
        WithSize(goap_squad_member{.feeds = "orders: orders, order: order, order_target: foe, "
                                            "pending: waiting, done: finished, failed: lost"});
    const goap_agent_type type = MakeType({.squad_member = &member});
    Place(kFoe, {5, 0, 0});
    for (const goap_entity entity : {kLeader, kFollower}) {
      Place(entity, {0, 0, 0});
      Ok(goap_world_set(goap, world, &entity, 1, GOAP_SQUAD, &kSquad));
      follower = Spawn(type, entity);
    }
    Ok(goap_world_find_order(goap, world, "suppress", &suppress));
  }

  goap_status Order(const goap_squad_order_options& order) const {
    return goap_squad_order(goap, crowd, kSquad, Ptr(WithSize(order)));
  }
  goap_status Answer(goap_entity member, uint32_t answer) const {
    return goap_squad_answer(goap, crowd, kSquad, member, answer);
  }
  uint32_t AnswerOf(goap_entity member) const { return PropertyOf<uint32_t>(member, GOAP_ANSWER); }
  std::vector<int64_t> Counts() const {
    Advance(0.25, 2);
    const auto count = [&](const char* name) { return Get(follower, Variable(name)).as.whole; };
    return {count("waiting"), count("finished"), count("lost")};
  }

  goap_agent follower = 0;
  uint32_t suppress = 0;
};

TEST_F(CSquadOrder, HasTheWorldsOwnKindsAfterTheStockOnes) {
  EXPECT_EQ(suppress, GOAP_SQUAD_ORDER_FORM_UP + 1);
  const char* name = nullptr;
  Ok(goap_world_order_name(goap, world, suppress, &name));
  EXPECT_STREQ(name, "suppress");
  EXPECT_TRUE(Fails(Order({.kind = suppress + 1}), GOAP_BAD_ARGUMENT, "from 0 to 7"));
  EXPECT_TRUE(Fails(goap_world_find_order(goap, world, "dance", &suppress), GOAP_NOT_FOUND,
                    R"(unknown order "dance")"));
  EXPECT_TRUE(
      Fails(goap_world_create(goap, Ptr(WithSize(goap_world_options{.orders = "flank"})), &world),
            GOAP_BAD_ARGUMENT, "duplicate order"));
}

TEST_F(CSquadOrder, IsPendingUntilItIsAnswered) {
  EXPECT_TRUE(Fails(Answer(kFollower, GOAP_SQUAD_ANSWER_DONE), GOAP_REFUSED, "has no order"));
  Ok(Order({.kind = suppress, .first = GOAP_ZERO}));
  EXPECT_THAT(Counts(), ElementsAre(2, 0, 0));
  EXPECT_EQ(Get(follower, Fact("order")).as.choice, 2U);
  Ok(Answer(kLeader, GOAP_SQUAD_ANSWER_FAILED));
  EXPECT_THAT(Counts(), ElementsAre(1, 0, 1));
  Ok(Answer(kFollower, GOAP_SQUAD_ANSWER_DONE));
  EXPECT_THAT(Counts(), ElementsAre(0, 1, 1));
  EXPECT_EQ(AnswerOf(kFollower), GOAP_SQUAD_ANSWER_DONE);
  EXPECT_TRUE(Fails(Answer(kFoe, GOAP_SQUAD_ANSWER_DONE), GOAP_NOT_FOUND, "not in squad 7"));
  EXPECT_TRUE(Fails(Answer(kLeader, GOAP_SQUAD_ANSWER_PENDING), GOAP_BAD_ARGUMENT, "answer is 1"));
}

TEST_F(CSquadOrder, IsTakenBackWhenItsTargetIsGone) {
  Ok(Order({.kind = suppress, .target = kFoe}));
  EXPECT_THAT(Counts(), ElementsAre(1, 0, 0));
  EXPECT_EQ(Get(follower, Variable("foe")).as.entity, kFoe);
  Ok(goap_world_remove(goap, world, &kFoe, 1));
  Advance(0.25, 4);
  EXPECT_EQ(AnswerOf(kFollower), GOAP_SQUAD_ANSWER_NONE);
}

TEST_F(CSquadOrder, LastsOnlyDuringThatOfAnotherRank) {
  const goap_squad_order_options cover = {.kind = suppress, .during = GOAP_ZERO};
  EXPECT_TRUE(Fails(Order(cover), GOAP_REFUSED, "rank 0, which has none pending"));
  Ok(Order({.kind = GOAP_SQUAD_ORDER_FLANK, .first = GOAP_ZERO, .last = GOAP_ZERO}));
  Ok(Order(cover));
  EXPECT_EQ(AnswerOf(kFollower), GOAP_SQUAD_ANSWER_PENDING);
  Ok(Answer(kLeader, GOAP_SQUAD_ANSWER_DONE));
  EXPECT_EQ(AnswerOf(kFollower), GOAP_SQUAD_ANSWER_NONE);
}

}  // namespace
}  // namespace goap
