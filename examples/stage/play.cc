#include "examples/stage/play.h"

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <optional>

#include "goap/agent.h"
#include "goap/domain_file.h"
#include "goap/library.h"
#include "goap/senses.h"
#include "goap/trace.h"

namespace stage {
namespace {

constexpr goap::Time kFrame = std::chrono::milliseconds(20);
// The frame of a scene whose drawing is kept, if it lasts that long.
constexpr size_t kDrawnFrame = 25;

// All that ties a domain file to the game.
absl::StatusOr<goap::AgentType> MakeType(Stage& stage, const PlayOptions& options,
                                         goap::Library& library) {
  goap::Registry registry;
  absl::Status added = goap::AddStockBehaviors(
      registry, {.strike = [&stage](const goap::Blow& blow) { return stage.Strike(blow); }});
  if (!added.ok()) return added;
  const absl::StatusOr<goap::Content> content =
      goap::LoadContentFile(options.domain_file, registry);
  if (!content.ok()) return content.status();
  library = content->library;

  absl::StatusOr<goap::BehaviorPtr> root = goap::BehaviorPtr();
  if (!options.root.empty()) {
    root = content->library.Compile(options.root, content->domain, registry);
  }
  if (!root.ok()) return root.status();

  const auto memory = goap::Memory::Create(content->domain,
                                           {.feeds = {.entity = "enemy", .position = "last_seen"}});
  if (!memory.ok()) return memory.status();
  const auto sight = goap::MakeSight(content->domain, {.space = &stage.world().space(),
                                                       .terrain = &stage,
                                                       .range = stage.scenery().sight,
                                                       .every = kFrame,
                                                       .feeds = {.sees = "sees_enemy"},
                                                       .memory = *memory});
  if (!sight.ok()) return sight.status();
  return goap::AgentType::Create(content->domain, {.registry = &registry,
                                                   .library = &content->library,
                                                   .root = *root,
                                                   .faculties = {*sight, memory->faculty()}});
}

std::string Doing(const goap::Agent& agent) {
  if (agent.action() != goap::ActionId::kNone) return agent.domain().name(agent.action());
  const auto doing = goap::FindVariable<std::string>(agent.domain(), "doing");
  return doing ? agent.Get(*doing) : "idle";
}

void Print(const Scene& scene) {
  std::string details;
  for (const std::string& activity : scene.activities) details += " " + activity;
  for (int i = 0; i < scene.blows; ++i) details += " blow";
  std::printf("%5.1f s  %s%s%s\n", scene.start, scene.doing.c_str(), details.empty() ? "" : ":",
              details.c_str());
}

}  // namespace

std::string Story::Outline() const {
  std::string outline;
  for (const Scene& scene : scenes) outline += (outline.empty() ? "" : ", ") + scene.doing;
  return outline;
}

absl::StatusOr<Story> Play(Stage& stage, const PlayOptions& options) {
  goap::Library library;
  const absl::StatusOr<goap::AgentType> type = MakeType(stage, options, library);
  if (!type.ok()) return type.status();
  goap::SvgDraw drawing;
  const std::string name = std::filesystem::path(options.domain_file).stem().string();
  goap::TraceRecorder recorder({.path = name + ".trace",
                                .world = &stage.world(),
                                .library = &library,
                                .debug_draw = &drawing});
  std::vector<goap::Event> events;
  goap::Runtime runtime(
      {.world = &stage.world(), .mover = &stage, .outbox = &events, .debug_draw = &recorder});
  goap::Agent agent(*type, runtime, {.entity = kAgent, .seed = 7});

  Story story;
  while (agent.time() < goap::Seconds(options.seconds)) {
    const glm::vec3 position = stage.agent();
    const std::string activity = stage.activity();
    const size_t hits = stage.hits().size();
    drawing.Clear();
    stage.MoveIntruder(agent.time());
    if (agent.Advance(kFrame) != goap::AdvanceStatus::kDone) {
      return absl::InternalError("the agent is stuck");
    }

    const std::string doing = Doing(agent);
    const auto blows = static_cast<int>(stage.hits().size() - hits);
    // A last blow belongs to the scene that it ends.
    const bool ends_scene = stage.intruder_defeated() && !story.scenes.empty();
    if (ends_scene) story.scenes.back().blows += blows;
    if (story.scenes.empty() || story.scenes.back().doing != doing) {
      story.scenes.push_back({doing, goap::ToSeconds(agent.time()), {position}});
    }
    Scene& scene = story.scenes.back();
    if (!ends_scene) scene.blows += blows;
    scene.trail.push_back(stage.agent());
    if (scene.trail.size() <= kDrawnFrame) scene.drawing = drawing;
    if (stage.activity() != activity && !stage.activity().empty()) {
      scene.activities.push_back(stage.activity());
    }

    // After the scene has taken its drawing, so that these are only in the trace.
    recorder.Circle(stage.scenery().tower, stage.scenery().tower_radius, goap::Axes::kXZ,
                    goap::Color{0x808890});
    if (const std::optional<glm::vec3> intruder = stage.world().Position(kIntruder)) {
      recorder.Point(*intruder, "intruder", goap::Color{0xd04040});
    }
    recorder.Record(name, agent, events);
    events.clear();
  }
  if (!recorder.status().ok()) return recorder.status();
  for (const Scene& scene : story.scenes) Print(scene);
  return story;
}

int Verify(std::initializer_list<Claim> claims) {
  int code = 0;
  for (const Claim& claim : claims) {
    if (!claim.holds) code = Report(absl::InternalError("expected: " + std::string(claim.text)));
  }
  return code;
}

int Report(const absl::Status& status) {
  if (!status.ok()) std::fprintf(stderr, "%s\n", std::string(status.message()).c_str());
  return status.ok() ? 0 : 1;
}

}  // namespace stage
