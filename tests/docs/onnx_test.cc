#include "goap/onnx.h"

#include "goap/scorer.h"
#include "tests/docs/manual.h"

namespace manual {
namespace {

TEST_F(Page, OnnxModelsPickATacticUnlessARuleDoes) {
  const goap::Domain domain = goap::Parse(R"(
facts: {health: 100, threat: 0.1, distance: 40.0, in_cover: true}
blackboard: {attack_score: -1.0, tactic: text})");
  const goap::Whole health = *domain.Find<goap::Whole>("health");
  const goap::Real threat = *domain.Find<goap::Real>("threat");
  const goap::Real distance = *domain.Find<goap::Real>("distance");
  const goap::Flag in_cover = *domain.Find<goap::Flag>("in_cover");
  goap::Runtime runtime;
  goap::Agent fit(goap::AgentType(domain), runtime);
  goap::Agent dying(goap::AgentType(domain), runtime);
  dying.Set(health, 4);
  const std::vector<goap::Agent*> agents = {&fit, &dying};
  const std::string library_path = ONNX_RUNTIME;
  for (const char* file : {"tactics.onnx", "images.onnx"}) {
    std::filesystem::copy(std::filesystem::path(ONNX_MODELS) / file, file);
  }

#include "learning.models.cpp"
  EXPECT_TRUE(IsOk(scored));
  const auto tactic = *goap::FindVariable<std::string>(domain, "tactic");
  EXPECT_EQ(fit.Get(tactic), "attack");
  EXPECT_EQ(dying.Get(tactic), "retreat");
  EXPECT_EQ(std::string(onnx->LoadModel("images.onnx").status().message()) + "\n",
            Block("learning.models.text"));
}

}  // namespace
}  // namespace manual
