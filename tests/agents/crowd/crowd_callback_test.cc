// Callbacks that call back into their crowd, destroy it, or throw.

#include <gtest/gtest.h>

#include <limits>
#include <memory>
#include <set>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "goap/crowd.h"
#include "tests/agents/crowd_fixture.h"
#include "tests/agents/haunt.h"

namespace goap {
namespace {

class CrowdCallbacks : public testing::Test {
 protected:
  // The haunt's, and the distance.
  static constexpr size_t kPlaces = Haunt::kPlaces + 1;

  // Plays with a new crowd.
  void Play() {
    haunt_.positions[kSelf] = {0, 0, 0};
    haunt_.events.clear();
    const auto distance = [this](AgentId /*agent*/, Entity /*entity*/) {
      haunt_.Visit("CrowdOptions::distance");
      return 0.0F;
    };
    crowd_ = std::make_unique<Crowd>(OrDie(Crowd::Create(
        {.runtime = haunt_.links(), .levels = {{.distance = 5}, {}}, .distance = distance})));
    type_id_ = OrDie(crowd_->AddType("carrier", type_));
    id_ = crowd_->Add(type_id_, {.entity = kSelf});
    const FactWrite alarm = {id_, haunt_.alarm.id(), true};
    for (int frame = 0; frame < 8; ++frame) {
      if (frame == 1) crowd_->Set({&alarm, 1});
      EXPECT_EQ(crowd_->Advance(400ms).status, AdvanceStatus::kDone);
    }
    std::vector<Summary> summaries;
    EXPECT_EQ(crowd_->CatchUp(2s, summaries), AdvanceStatus::kDone);
    crowd_->Advance(400ms);
    crowd_->Remove(id_);
  }

  Haunt haunt_;
  AgentType type_ = haunt_.MakeType();
  std::unique_ptr<Crowd> crowd_;
  TypeId type_id_ = {};
  AgentId id_ = AgentId::kNone;
};

TEST_F(CrowdCallbacks, CannotRunOrReplaceTheCrowd) {
  Play();
  const std::vector<Event> undisturbed = haunt_.events;
  const Record save = crowd_->Save();
  const AgentType other = TypeOf(haunt_.domain);
  haunt_.mischief = [&](std::string_view place) {
    SCOPED_TRACE(place);
    std::vector<Summary> summaries;
    EXPECT_EQ(crowd_->Advance(1s).status, AdvanceStatus::kRefused);
    EXPECT_EQ(crowd_->CatchUp(1s, summaries), AdvanceStatus::kRefused);
    EXPECT_EQ(crowd_->Save(), Record());
    EXPECT_FALSE(crowd_->Restore(save).ok());
    EXPECT_FALSE(crowd_->Reload(type_id_, other).ok());
    EXPECT_FALSE(crowd_->AddType("other", other).ok());
    EXPECT_FALSE(crowd_->SetBudget({.agents = 1}));
    // Between waves it can be reached, but not run.
    if (place == "World::Play") {
      EXPECT_FALSE(crowd_->Edit(id_)->Stop());
    }
  };
  Play();
  EXPECT_EQ(haunt_.visited.size(), kPlaces);
  EXPECT_EQ(haunt_.events, undisturbed);
}

TEST_F(CrowdCallbacks, MayReplaceTheirAgentAnywhereAndEachStartHasItsStop) {
  std::set<std::string_view> fatal;
  int calls_left = 0;
  AgentId heir = AgentId::kNone;
  haunt_.mischief = [&](std::string_view place) {
    if (calls_left-- != 0) return;
    fatal.insert(place);
    crowd_->Remove(id_);
    heir = crowd_->Add(type_id_, {.entity = kOther});
    EXPECT_TRUE(crowd_->Hurry(heir));
  };
  for (int call = 1;; ++call) {
    calls_left = call;
    Play();
    if (calls_left >= 0) break;
    ASSERT_EQ(crowd_->agents(), std::vector{heir}) << call;
    crowd_->Remove(heir);
    ASSERT_EQ(haunt_.running, 0) << call;
  }
  EXPECT_EQ(fatal.size(), kPlaces);
}

TEST_F(CrowdCallbacks, MayThrowAnywhereAndLeaveAllInOrder) {
  Play();
  for (const std::string_view thrower : std::set(haunt_.visited)) {
    SCOPED_TRACE(thrower);
    haunt_.mischief = [&](std::string_view place) {
      if (place == thrower) throw std::runtime_error("the game's own");
    };
    EXPECT_THROW(Play(), std::runtime_error);
    haunt_.mischief = nullptr;
    EXPECT_EQ(crowd_->Advance(1s).status, AdvanceStatus::kDone);
    EXPECT_TRUE(OrDie(crowd_->Restore(crowd_->Save())).empty());
    crowd_->Remove(id_);
    EXPECT_EQ(haunt_.running, 0);
  }
}

using CrowdCallbacksDeathTest = CrowdCallbacks;

TEST_F(CrowdCallbacksDeathTest, MayNotDestroyTheCrowd) {
  for (const std::string_view destroyer : {"update", "CrowdOptions::distance"}) {
    haunt_.mischief = [&](std::string_view place) {
      if (place == destroyer) crowd_.reset();
    };
    EXPECT_DEATH_IF_SUPPORTED(Play(), "a callback has destroyed the crowd that called it");
  }
}

TEST(CrowdThreads, MayClaimAnyConcurrency) {
  struct Boaster : ParallelFor {
    size_t concurrency() const override { return claim; }
    void Run(size_t count, absl::FunctionRef<void(size_t)> job) override {
      for (size_t i = 0; i < count; ++i) job(i);
    }
    size_t claim = 0;
  } threads;
  constexpr size_t kMost = std::numeric_limits<size_t>::max();
  for (const size_t claim : {size_t{0}, kMost / 2 + 1, kMost}) {
    threads.claim = claim;
    Town town(kOneJob, 130, {}, {.threads = &threads});
    town.Frames(1);
    EXPECT_EQ(town.Count(EventKind::kStepStarted), 130);
  }
}

TEST(CrowdThreads, ThatKeepThrowingLeaveACatchUpForLater) {
  struct Striker : ParallelFor {
    size_t concurrency() const override { return 2; }
    void Run(size_t count, absl::FunctionRef<void(size_t)> job) override {
      if (is_on_strike) throw std::bad_alloc();
      for (size_t i = 0; i < count; ++i) job(i);
    }
    bool is_on_strike = true;
  } threads;
  Town town(kOneJob, 130, {}, {.threads = &threads});
  std::vector<Summary> summaries;
  EXPECT_THROW(town.crowd.CatchUp(60s, summaries), std::bad_alloc);
  threads.is_on_strike = false;
  EXPECT_EQ(town.crowd.CatchUp(0s, summaries), AdvanceStatus::kDone);
  for (const AgentId id : town.ids) EXPECT_EQ(town.crowd.Find(id)->time(), 60s);
}

TEST(CrowdLevels, PositionThatIsNotFiniteCountsAsNone) {
  Town town(kOneJob, 3, {}, {.levels = {{.distance = 5}, {}}});
  const glm::vec3 viewer = {100, 0, 0};
  town.crowd.SetViewers({&viewer, 1});
  town.world.positions[Entity{1}].x = std::numeric_limits<float>::quiet_NaN();
  town.world.positions.erase(Entity{2});
  town.Frames(1, 1s);
  EXPECT_EQ(town.crowd.level(town.ids[0]), 0);
  EXPECT_EQ(town.crowd.level(town.ids[1]), 0);
  EXPECT_EQ(town.crowd.level(town.ids[2]), 1);
}

}  // namespace
}  // namespace goap
