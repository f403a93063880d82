// Kinds, actions at objects and jobs, declared in code.

#include <cmath>

#include "tests/bindings/c/host.h"

namespace goap {
namespace {

class CObjectBuilder : public Host {
 public:
  CObjectBuilder() {
    Ok(goap_builder_create(goap, &builder));
    AddFact({.start = WholeOf(3), .name = "tree.height"});
    AddFact({.start = WholeOf(0), .name = "wood"});
    Ok(goap_builder_add_kind(goap, builder, "tree"));
    Ok(goap_builder_add_kind(goap, builder, "log"));
    AddAction({.name = "fell", .needs = "tree.height >= 3", .at = "tree", .becomes = "log"});
    AddAction({.flags = GOAP_REMOVES,
               .name = "lift",
               .effects = "wood += 1",
               .at = "log",
               .same_as = "fell"});
  }

  void AddFact(const goap_fact_options& fact) const {
    Ok(goap_builder_add_fact(goap, builder, Ptr(WithSize(fact))));
  }
  void AddAction(const goap_action_options& action) const {
    Ok(goap_builder_add_action(goap, builder, Ptr(WithSize(action))));
  }
  goap_status AddJob(goap_job_options job, std::vector<goap_job_stage> stages) const {
    for (goap_job_stage& stage : stages) stage = WithSize(stage);
    job.stages = stages.data();
    job.stage_count = static_cast<uint32_t>(stages.size());
    return goap_builder_add_job(goap, builder, Ptr(WithSize(job)));
  }
  goap_status TryBuild() {
    return goap_domain_create(goap, Ptr(WithSize(goap_domain_options{.builder = builder})),
                              &domain);
  }
  // A log lies at the agent's feet, and a tree stands 10 away.
  double CostOfWood() {
    Ok(TryBuild());
    const goap_scene_options source = {
        .domain = domain,
        .text = "objects: [{kind: log, position: [0, 0]}, {kind: tree, position: [10, 0]}]"};
    goap_request request = {.size = sizeof(request), .wants = "wood >= 1"};
    goap_planner planner = 0;
    goap_plan plan = {.size = sizeof(plan)};
    Ok(goap_scene_create(goap, Ptr(WithSize(source)), &request.surroundings));
    Ok(goap_planner_create(goap, domain, &planner));
    Ok(goap_planner_find(goap, planner, &request, 0, &plan));
    return plan.cost;
  }

  goap_builder builder = 0;
};

TEST_F(CObjectBuilder, ChargesTheTravelCostForTheWayToTheSameObject) {
  EXPECT_EQ(CostOfWood(), 2 + 10);
  Ok(goap_builder_set_travel_cost(goap, builder, 0.5));
  EXPECT_EQ(CostOfWood(), 2 + 5);
  Ok(goap_builder_set_travel_cost(goap, builder, 0));
  EXPECT_EQ(CostOfWood(), 2);
  EXPECT_TRUE(Fails(goap_builder_set_travel_cost(goap, builder, NAN), GOAP_BAD_ARGUMENT, "cost"));
}

TEST_F(CObjectBuilder, DescribesKindsJobsAndWhoseEachFactIs) {
  Ok(AddJob({.name = "clear", .at = "tree"}, {{.becomes = "log"}, {.flags = GOAP_REMOVES}}));
  Ok(TryBuild());
  uint32_t count = 0;
  Ok(goap_domain_count(goap, domain, GOAP_KIND, &count));
  EXPECT_EQ(count, 2U);
  EXPECT_STREQ(Info(GOAP_ID(GOAP_KIND, 1)).name, "log");
  EXPECT_STREQ(Info(Kind("log")).note, "");
  EXPECT_EQ(Info(Id(GOAP_JOB, "clear")).kind, Kind("tree"));
  EXPECT_EQ(Info(Action("lift")).kind, Kind("log"));
  EXPECT_EQ(Info(Action("lift")).flags, GOAP_REMOVES);
  EXPECT_EQ(Info(Fact("wood")).kind, 0U);
  EXPECT_EQ(Info(Fact("tree.height")).kind, Kind("tree"));
  EXPECT_EQ(Info(Fact("tree.height")).flags, 0U);
  EXPECT_NE(Info(Fact("count(tree)")).flags & GOAP_IMPLICIT, 0U);
  EXPECT_EQ(Info(Fact("done(fell)")).flags, GOAP_IMPLICIT);
  goap_id id = 0;
  EXPECT_TRUE(Fails(goap_domain_find(goap, domain, GOAP_KIND, "tre", &id), GOAP_NOT_FOUND,
                    R"(unknown kind "tre"; did you mean "tree"?)"));
}

TEST_F(CObjectBuilder, NamesTheFactWhoseKindIsMissing) {
  AddFact({.name = "rock.mossy"});
  EXPECT_TRUE(Fails(TryBuild(), GOAP_BAD_CONTENT, R"(the fact "rock.mossy": unknown kind "rock")"));
  Ok(goap_builder_add_kind(goap, builder, "rock"));
  Ok(TryBuild());
}

TEST_F(CObjectBuilder, NamesTheStageOfAJobThatIsWrong) {
  EXPECT_TRUE(Fails(AddJob({.name = "idle", .at = "tree"}, {}), GOAP_BAD_ARGUMENT, "no stages"));
  Ok(AddJob({.name = "clear", .at = "tree"}, {{.wants = "tree.height >= 3"}, {.becomes = "lg"}}));
  EXPECT_TRUE(
      Fails(TryBuild(), GOAP_BAD_CONTENT, R"(stage 1 of the job "clear": unknown kind "lg")"));
}

}  // namespace
}  // namespace goap
