#include "tests/bindings/c/host.h"

namespace goap {
namespace {

constexpr char kQuarry[] = R"(
kinds:
  rock: {cracks: 0}
actions:
  strike: {at: rock, duration: 1, effects: [rock.cracks += 1]}
  haul: {at: rock, duration: 5, needs: [rock.cracks >= 1], removes: true}
jobs:
  clear: {at: rock, wants: [rock.cracks >= 1], then: [{removes: true}]}
)";

class CJobBoard : public Host {
 public:
  static constexpr goap_entity kFar = 1;
  static constexpr goap_entity kNear = 2;
  static constexpr goap_entity kRock = 9;
  static constexpr goap_id kClear = GOAP_ID(GOAP_JOB, 0);

  CJobBoard() {
    Load(kQuarry);
    Open({});
  }

  // Makes everything anew but the domain.
  void Open(const goap_crowd_options& options) {
    MakeWorld({.tags = "rock"});
    Place(kFar, {-20, 0, 0});
    Place(kNear, {0, 0, 0});
    Place(kRock, {4, 0, 0}, 1);
    objects = MakeObjects();
    Ok(goap_job_board_create(goap, domain, &board));
    MakeCrowd(options);
    const goap_agent_type type = MakeType({.objects = objects, .jobs = board});
    far_agent = Spawn(type, kFar);
    near_agent = Spawn(type, kNear);
  }
  goap_status Post() const { return goap_job_board_post(goap, board, kClear, kRock); }
  uint32_t Size() const {
    uint32_t size = 0;
    Ok(goap_job_board_size(goap, board, &size));
    return size;
  }
  goap_share ShareOf(goap_agent agent) const {
    goap_share share = {};
    Ok(goap_agent_share(goap, agent, &share));
    return share;
  }
  bool RockIsGone() const {
    goap_id kind = 0;
    Ok(goap_objects_kind(goap, objects, kRock, &kind));
    return kind == 0;
  }

  goap_objects objects = 0;
  goap_job_board board = 0;
  goap_agent far_agent = 0;
  goap_agent near_agent = 0;
};

TEST_F(CJobBoard, GivesAShareToTheNearerMemberAndGoesThroughTheStages) {
  Ok(Post());
  Advance(0.25, 6);
  const goap_share share = ShareOf(near_agent);
  EXPECT_EQ(share.job, kClear);
  EXPECT_EQ(share.target, kRock);
  EXPECT_EQ(share.rival, kFar);
  EXPECT_GT(share.cost, 0);
  EXPECT_GT(share.rival_cost, share.cost);
  EXPECT_EQ(ShareOf(far_agent).job, 0U);

  uint32_t stage = 0;
  Advance(0.25, 20);
  Ok(goap_job_board_stage(goap, board, kClear, kRock, &stage));
  EXPECT_EQ(stage, 1U);
  Advance(0.25, 40);
  EXPECT_TRUE(RockIsGone());
  EXPECT_EQ(Size(), 0U);
  EXPECT_TRUE(Fails(goap_job_board_stage(goap, board, kClear, kRock, &stage), GOAP_NOT_FOUND,
                    R"(the job "clear" is not posted for entity 9)"));
}

TEST_F(CJobBoard, TakesBackTheSharesOfAJobThatIsCanceled) {
  Ok(Post());
  EXPECT_TRUE(Fails(Post(), GOAP_REFUSED, "already posted"));
  Advance(0.25, 6);
  Ok(goap_job_board_cancel(goap, board, kClear, kRock));
  EXPECT_TRUE(Fails(goap_job_board_cancel(goap, board, kClear, kRock), GOAP_NOT_FOUND, "not"));
  Advance(0.25, 6);
  EXPECT_EQ(ShareOf(near_agent).job, 0U);
}

TEST_F(CJobBoard, OutlastsItsHandleInACrowdWithThreads) {
  Open({.threads = 2});
  Ok(Post());
  Ok(goap_destroy(goap, board));
  Advance(0.25, 60);
  EXPECT_TRUE(RockIsGone());
  EXPECT_TRUE(Fails(Post(), GOAP_BAD_HANDLE, "expected a job board"));
}

TEST_F(CJobBoard, GoesOnFromItsSave) {
  Ok(Post());
  Advance(0.25, 26);
  const std::string saves[] = {Save(world), Save(objects), Save(board), Save(crowd)};
  Open({});
  const std::string* save = saves;
  for (const goap_handle handle : {world, objects, board, crowd}) {
    Ok(goap_restore(goap, handle, save++->c_str(), nullptr));
  }
  EXPECT_EQ(goap_restore(goap, board, saves[1].c_str(), nullptr), GOAP_BAD_CONTENT);
  EXPECT_EQ(Size(), 1U);
  EXPECT_EQ(ShareOf(near_agent).target, kRock);
  Advance(0.25, 40);
  EXPECT_TRUE(RockIsGone());
}

TEST_F(CJobBoard, HandsItsJobsToTheBoardOfAReloadedDomain) {
  Ok(Post());
  Advance(0.25, 6);
  const std::string save = Save(board);
  Ok(goap_job_board_create(goap, Load(kQuarry), &board));
  Ok(goap_restore(goap, board, save.c_str(), nullptr));
  Ok(goap_crowd_reload(goap, crowd, MakeType({.objects = objects, .jobs = board}), nullptr));
  Advance(0.25, 60);
  EXPECT_TRUE(RockIsGone());
  EXPECT_EQ(Size(), 0U);
}

TEST_F(CJobBoard, HasItsJobsDoneDuringTimeAway) {
  Ok(Post());
  Ok(goap_crowd_catch_up(goap, crowd, 60 * GOAP_SECOND, 0, nullptr));
  EXPECT_TRUE(RockIsGone());
}

TEST_F(CJobBoard, RefusesWhatIsNotItsDomainsAndChangesFromACallback) {
  EXPECT_TRUE(
      Fails(goap_job_board_post(goap, board, Kind("rock"), kRock), GOAP_BAD_ARGUMENT, "is no job"));
  EXPECT_TRUE(Fails(goap_job_board_post(goap, board, kClear, 0), GOAP_BAD_ARGUMENT, "target is 0"));
  const auto sense = [](void* user, const goap_context*) {
    EXPECT_EQ(static_cast<CJobBoard*>(user)->Post(), GOAP_BUSY);
  };
  Spawn(MakeType({.name = "foreman", .user = this, .sense = sense, .objects = objects}));
  Advance(1);
  EXPECT_EQ(Size(), 0U);

  goap_agent_type type = 0;
  EXPECT_TRUE(Fails(TryType({.jobs = board}, {}, &type), GOAP_BAD_ARGUMENT, "needed by jobs"));
  Load(kQuarry);
  EXPECT_TRUE(Fails(TryType({.objects = objects, .jobs = board}, {}, &type), GOAP_BAD_CONTENT,
                    "another domain"));
}

}  // namespace
}  // namespace goap
