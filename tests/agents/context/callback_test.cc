// Callbacks that call back into their agent or group, destroy it, or throw.

#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <set>
#include <stdexcept>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "tests/agents/haunt.h"

namespace goap {
namespace {

// Makes each kind of call that runs callbacks, for as long as `agent` gives one. `team` gives what
// takes it through time.
template <typename GetAgent, typename GetTeam>
void PlayEveryCall(Haunt& haunt, GetAgent agent, GetTeam team) {
  Summary summary;
  GoalId order = GoalId::kNone;
  const auto frame = [&] { EXPECT_EQ(team()->Advance(400ms), AdvanceStatus::kDone); };
  const std::function<void()> calls[] = {
      frame,
      [&] { agent()->Set(haunt.alarm, true); },
      frame,
      frame,
      [&] { agent()->Tap(haunt.hide); },
      frame,
      frame,
      [&] { order = OrDie(agent()->Order({.wants = {!haunt.full}, .priority = 5})); },
      frame,
      [&] { agent()->CancelOrder(order); },
      frame,
      [&] { agent()->Stop(); },
      frame,
      [&] { EXPECT_EQ(team()->CatchUp(2s, summary), AdvanceStatus::kDone); },
      frame,
      [&] { team()->Reset(); }};
  for (const auto& call : calls) {
    if (agent() != nullptr) call();
  }
}

// An agent with all that a game object might own beside it.
struct Monster {
  Monster(Haunt& haunt, const AgentType& type)
      : runtime(haunt.links()), agent(type, runtime, {.entity = kSelf}) {}
  Agent& team() { return agent; }

  Runtime runtime;
  Agent agent;
};

struct Pack {
  Pack(Haunt& haunt, const AgentType& type)
      : runtime(haunt.links()), group(type, runtime), agent(group.Add({.entity = kSelf})) {
    group.Add({.entity = kOther});
  }
  Group& team() { return group; }

  Runtime runtime;
  Group group;
  Agent& agent;
};

template <typename Owner>
class Callbacks : public testing::Test {
 protected:
  // Plays with a new owner.
  void Play() {
    haunt_.positions[kSelf] = {0, 0, 0};
    haunt_.events.clear();
    owner_ = std::make_unique<Owner>(haunt_, type_);
    PlayEveryCall(
        haunt_, [&] { return owner_ ? &owner_->agent : nullptr; }, [&] { return &owner_->team(); });
  }

  Haunt haunt_;
  AgentType type_ = haunt_.MakeType();
  AgentType plain_ = TypeOf(haunt_.domain);
  std::unique_ptr<Owner> owner_;
};

using Owners = testing::Types<Monster, Pack>;
TYPED_TEST_SUITE(Callbacks, Owners);

TYPED_TEST(Callbacks, CannotRunAnyAgentOfTheirRuntime) {
  Haunt& haunt = this->haunt_;
  this->Play();
  const std::vector<Event> undisturbed = haunt.events;
  const Record save = this->owner_->team().Save();

  haunt.mischief = [&](std::string_view place) {
    SCOPED_TRACE(place);
    auto& team = this->owner_->team();
    Summary summary;
    EXPECT_EQ(team.Advance(1s), AdvanceStatus::kRefused);
    EXPECT_EQ(team.CatchUp(1s, summary), AdvanceStatus::kRefused);
    EXPECT_FALSE(team.Reset());
    EXPECT_EQ(team.Save(), Record());
    EXPECT_EQ(team.Restore(save).status().code(), absl::StatusCode::kFailedPrecondition);
    EXPECT_FALSE(this->owner_->agent.Stop());
    EXPECT_FALSE(this->owner_->agent.Tap(haunt.hide));
    if constexpr (std::is_same_v<TypeParam, Pack>) {
      EXPECT_FALSE(team.Remove(0));
    }
    EXPECT_EQ(Agent(this->type_, this->owner_->runtime).Advance(1s), AdvanceStatus::kRefused);
    Runtime apart;
    EXPECT_EQ(Agent(this->plain_, apart).Advance(1s), AdvanceStatus::kDone);
  };
  this->Play();
  EXPECT_EQ(haunt.visited.size(), Haunt::kPlaces);
  EXPECT_EQ(haunt.events, undisturbed);
  EXPECT_EQ(this->owner_->team().Save(), save);
}

TYPED_TEST(Callbacks, MayChangeTheirAgentAnywhere) {
  Haunt& haunt = this->haunt_;
  Random random(1);
  haunt.mischief = [&](std::string_view /*place*/) {
    Agent& agent = this->owner_->agent;
    switch (random.Between(0, 60)) {
      case 0:
        return void(agent.Set(haunt.alarm, random.Chance(0.5)));
      case 1:
        return void(agent.Set(haunt.full, random.Chance(0.5)));
      case 2:
        return void(OrDie(agent.Order({.wants = {haunt.full}, .priority = random.Between(0, 12)})));
      case 3:
        for (const GoalId order : agent.orders()) agent.CancelOrder(order);
        return;
      case 4:
        return void(agent.SetCheck(haunt.hide, {.available = random.Chance(0.5)}));
      case 5:
        return void(agent.Send("bell"));
      case 6:
        return void(this->owner_->runtime.courier().Refuse(kSelf, ActionId::kNone));
      case 7:
        if constexpr (std::is_same_v<TypeParam, Pack>) {
          if (this->owner_->group.size() < 4) this->owner_->group.Add({.entity = kOther});
        }
        return agent.Wake();
      default:
        return;
    }
  };
  for (int round = 0; round < 30; ++round) {
    this->Play();
    auto& team = this->owner_->team();
    EXPECT_EQ(haunt.running, 0);
    EXPECT_TRUE(OrDie(team.Restore(team.Save())).empty());
  }
  EXPECT_EQ(haunt.visited.size(), Haunt::kPlaces);
}

TYPED_TEST(Callbacks, MayDestroyTheirAgentAnywhereAndThenHearNoMoreOfIt) {
  Haunt& haunt = this->haunt_;
  std::set<std::string_view> fatal;
  int calls_left = 0;
  size_t events = 0;
  haunt.mischief = [&](std::string_view place) {
    if (this->owner_ == nullptr) {
      EXPECT_FALSE(Haunt::IsOfTheType(place)) << place;
    } else if (calls_left-- == 0) {
      this->owner_.reset();
      fatal.insert(place);
      events = haunt.events.size();
    }
  };
  for (int call = 0; this->owner_ == nullptr; ++call) {
    calls_left = call;
    this->Play();
    if (this->owner_ == nullptr) {
      ASSERT_EQ(haunt.events.size(), events) << call;
    }
  }
  EXPECT_EQ(fatal.size(), Haunt::kPlaces);
}

TYPED_TEST(Callbacks, MayThrowAnywhereAndLeaveAllInOrder) {
  Haunt& haunt = this->haunt_;
  this->Play();
  for (const std::string_view thrower : std::set(haunt.visited)) {
    SCOPED_TRACE(thrower);
    haunt.mischief = [&](std::string_view place) {
      if (place == thrower) throw std::runtime_error("the game's own");
    };
    EXPECT_THROW(this->Play(), std::runtime_error);
    haunt.mischief = nullptr;
    auto& team = this->owner_->team();
    EXPECT_EQ(team.Advance(1s), AdvanceStatus::kDone);
    EXPECT_TRUE(OrDie(team.Restore(team.Save())).empty());
    EXPECT_TRUE(team.Reset());
    EXPECT_EQ(haunt.running, 0);
  }
}

TEST(DestroyedInACallback, AgentIsFreedByTheEndOfTheCallAndItsRuntimeGoesOn) {
  const Domain domain = Parse("facts: {gold: 0}");
  Runtime runtime;
  std::vector<Agent> agents;
  auto token = std::make_shared<int>();
  const std::weak_ptr<int> watch = token;
  const auto vanish = [&, held = std::move(token)](Context& /*context*/) {
    agents.reserve(agents.capacity() + 1);  // Moves it.
    agents[0] = Agent(AgentType(domain), runtime);
    EXPECT_FALSE(runtime.courier().Wake(kSelf));
    EXPECT_EQ(*held, 0);
  };
  agents.emplace_back(TypeOf(domain, {.sense = vanish}), runtime, AgentOptions{.entity = kSelf});
  const int64_t holders = watch.use_count();
  EXPECT_EQ(agents[0].Advance(1s), AdvanceStatus::kDone);
  EXPECT_EQ(watch.use_count(), holders - 1);
  EXPECT_EQ(agents[0].Advance(2s), AdvanceStatus::kDone);
  EXPECT_EQ(agents[0].time(), 2s);
}

TEST(DestroyedInACallback, GroupMayBeWhileItRemovesAMember) {
  Haunt haunt;
  auto pack = std::make_unique<Pack>(haunt, haunt.MakeType());
  pack->group.Advance(100ms);
  haunt.mischief = [&](std::string_view /*place*/) { pack.reset(); };
  EXPECT_TRUE(pack->group.Remove(0));
  EXPECT_EQ(pack, nullptr);
}

TEST(MemberDeathTest, CannotBeMovedOrAssignedTo) {
  Haunt haunt;
  Pack pack(haunt, haunt.MakeType());
  EXPECT_DEATH_IF_SUPPORTED(Agent(std::move(pack.agent)).Wake(),
                            "a member of a group or a crowd was moved");
  EXPECT_DEATH_IF_SUPPORTED(pack.agent = Agent(haunt.MakeType(), pack.runtime),
                            "was moved or assigned to");
}

}  // namespace
}  // namespace goap
