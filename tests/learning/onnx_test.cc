// Runs the real ONNX Runtime on the models of train_models.py.

#include "goap/onnx.h"

#include <array>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "tests/learning/fixture.h"

namespace goap {
namespace {

constexpr std::array<const char*, 3> kTactics = {"attack", "retreat", "take_cover"};

class Onnx : public WithContent {
 protected:
  struct Lesson {
    size_t tactic = 0;
    std::array<double, 3> scores = {};
  };

  // An agent for each of the situations that training did not see.
  Onnx()
      : WithContent(R"(
facts: {health: {start: 100.0, max: 100}, tactic: {one_of: [attack, retreat, take_cover]}}
blackboard: {threat: 0.0, distance: 0.0, cover: 0.0, a: 0.0, r: 0.0, c: 0.0, boldness: 0.0})") {
    std::ifstream file(ONNX_MODELS "/unseen.txt");
    const AgentType type(domain_);
    for (std::array<double, 8> row = {}; file >> row[0];) {
      for (size_t i = 1; i < row.size(); ++i) file >> row[i];
      Agent& agent = agents_.emplace_back(type, runtime_);
      SetFact(agent, "health", 100 * row[0]);
      agent.Set("threat", row[1]);
      agent.Set("distance", 10 + 40 * row[2]);
      agent.Set("cover", row[3]);
      lessons_.push_back({static_cast<size_t>(row[4]), {row[5], row[6], row[7]}});
    }
    for (Agent& agent : agents_) everyone_.push_back(&agent);
  }

  absl::StatusOr<std::shared_ptr<const Model>> Load(const std::string& name,
                                                    const OnnxModelOptions& options = {}) const {
    return OnnxRuntime::Load(ONNX_RUNTIME).value().LoadModel(ONNX_MODELS "/" + name, options);
  }

  ScorerOptions Tactics() const {
    return {.features = {{Formula("health"), 0, 100},
                         {Formula("threat")},
                         {Formula("distance"), 10, 50},
                         {Formula("cover")}},
            .outputs = {{kTactics[0], "a"}, {kTactics[1], "r"}, {kTactics[2], "c"}},
            .best_into = "tactic"};
  }

  void Score(const std::string& model, ScorerOptions options) {
    Scorer scorer = Scorer::Create(domain_, Load(model).value(), std::move(options)).value();
    ASSERT_EQ(MessageOf(scorer.Score(everyone_)), "");
  }

  std::vector<Agent> agents_;
  std::vector<Agent*> everyone_;
  std::vector<Lesson> lessons_;
};

TEST_F(Onnx, GivesTheScoresThatTrainingDidInOneBatchOrRowByRow) {
  ASSERT_EQ(agents_.size(), 200U);
  for (const char* model : {"tactics.onnx", "single_row.onnx"}) {
    for (Agent& agent : agents_) agent.Set("a", -1.0);
    Score(model, Tactics());
    int right = 0;
    for (size_t i = 0; i < agents_.size(); ++i) {
      EXPECT_NEAR(RealOf(agents_[i], "a"), lessons_[i].scores[0], 1e-4);
      EXPECT_NEAR(RealOf(agents_[i], "r"), lessons_[i].scores[1], 1e-4);
      EXPECT_NEAR(RealOf(agents_[i], "c"), lessons_[i].scores[2], 1e-4);
      right += Holds(agents_[i], std::string("tactic == ") + kTactics[lessons_[i].tactic]) ? 1 : 0;
    }
    EXPECT_GE(right, 190);
  }
}

TEST_F(Onnx, OneModelFeedsAnotherAndRulesOverrideBoth) {
  ScorerOptions tactics = Tactics();
  tactics.rules = {{.when = Formula("health < 5"), .output = "retreat"}};
  Score("tactics.onnx", tactics);
  Score("boldness.onnx",
        {.features = {{Formula("a")}, {Formula("r")}, {Formula("c")}},
         .outputs = {{"bold", "boldness"}},
         .rules = {{.when = Formula("health < 5"), .output = "bold", .score = -1}}});
  int ruled = 0;
  for (const Agent& agent : agents_) {
    if (Holds(agent, "health < 5")) {
      ruled += Holds(agent, "tactic == retreat and boldness == -1") ? 1 : -1000;
    } else {
      EXPECT_TRUE(Holds(agent, "abs(boldness - (a + c / 2)) < 0.1"));
    }
  }
  EXPECT_GT(ruled, 0);
}

TEST_F(Onnx, SaysWhenTheRuntimeIsMissing) {
  const absl::Status missing = OnnxRuntime::Load(ONNX_MODELS "/no_runtime.so").status();
  EXPECT_TRUE(absl::IsNotFound(missing));
  EXPECT_TRUE(Contains(MessageOf(missing), "ONNX Runtime cannot be loaded from"));
  EXPECT_TRUE(Contains(MessageOf(OnnxRuntime::Load("libm.so.6")), "but not ONNX Runtime"));
}

TEST_F(Onnx, SaysWhatIsWrongWithAFile) {
  EXPECT_TRUE(absl::IsNotFound(Load("none.onnx").status()));
  EXPECT_TRUE(Contains(MessageOf(Load("")), "models/: "));
  EXPECT_TRUE(Contains(MessageOf(Load("unseen.txt")), "unseen.txt: not a model"));
  std::ifstream file(ONNX_MODELS "/tactics.onnx", std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  const OnnxRuntime onnx = OnnxRuntime::Load(ONNX_RUNTIME).value();
  EXPECT_TRUE(onnx.ParseModel(bytes).ok());
  EXPECT_TRUE(Contains(MessageOf(onnx.ParseModel(bytes.substr(0, 300))), "model: not a model"));
  EXPECT_EQ(MessageOf(onnx.ParseModel("")), "model: the file is empty");
}

TEST_F(Onnx, SaysWhatIsWrongWithAShape) {
  EXPECT_TRUE(Contains(MessageOf(Load("wholes.onnx")), "the input \"x\" is not of floats"));
  EXPECT_TRUE(Contains(MessageOf(Load("images.onnx")), "\"x\" has the shape [?, 8, 8]"));
  EXPECT_TRUE(Contains(MessageOf(Load("two_inputs.onnx")), "the model has 2 inputs"));
  EXPECT_TRUE(Load("tactics.onnx", {.output = "logits"}).ok());
  EXPECT_TRUE(Contains(MessageOf(Load("tactics.onnx", {.output = "y"})), "has: scores, logits"));
  EXPECT_TRUE(Contains(MessageOf(Scorer::Create(domain_, *Load("boldness.onnx"), Tactics())),
                       "the model takes 3 features and gives 1 scores"));
  std::array<float, 8> features = {};
  std::array<float, 2> scores = {};
  EXPECT_TRUE(Contains(MessageOf((*Load("one_row_out.onnx"))->Run(features, scores)),
                       "it gave 1 scores, not 2"));
  EXPECT_TRUE(Contains(MessageOf((*Load("tactics.onnx"))->Run(features, scores)),
                       "not the same number of rows"));
}

}  // namespace
}  // namespace goap
