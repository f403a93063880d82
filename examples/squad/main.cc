// A scout spots a sentry, and so the whole squad knows. The leader takes cover, and sends two round
// the walls while the scout keeps the sentry busy.
// usage: squad [PICTURE.svg]

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <iterator>
#include <string>
#include <vector>

#include "examples/squad/field.h"
#include "examples/squad/picture.h"
#include "examples/stage/expect.h"
#include "examples/stage/play.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "goap/agent.h"
#include "goap/basic_world.h"
#include "goap/domain_file.h"
#include "goap/navmesh.h"
#include "goap/senses.h"
#include "goap/squad_member.h"
#include "goap/stock_behaviors.h"
#include "goap/svg.h"
#include "goap/targets.h"

namespace squad {
namespace {

constexpr goap::Time kFrame = std::chrono::milliseconds(20);
constexpr goap::Time kLength = std::chrono::seconds(30);
constexpr goap::SquadId kSquad{1};
constexpr goap::Tags kEnemy = 1;
constexpr goap::Tags kCover = 2;

struct Game {
  // Soldiers are the first entities, by rank.
  Track& TrackOf(goap::Entity soldier) { return tracks[static_cast<size_t>(soldier) - 1]; }

  bool Shoot(const goap::Blow& blow) {
    TrackOf(blow.attacker).shots.push_back(*world.Position(blow.attacker));
    sentry_health -= blow.damage;
    return sentry_health <= 0 && world.Remove(blow.target);
  }

  goap::NavMesh mesh;
  goap::Squads squads;
  goap::BasicWorld world{{.axes = goap::Axes::kXZ, .tags = {"enemy", "cover"}}};
  std::vector<Track> tracks = std::vector<Track>(std::size(kStarts));
  double sentry_health = 6;
};

// All that ties the domain file to the game.
absl::StatusOr<goap::AgentType> MakeSoldier(Game& game) {
  const goap::Space* space = &game.world.space();
  goap::Registry registry;
  absl::Status status = goap::AddStockBehaviors(
      registry, {.strike = [&game](const goap::Blow& blow) { return game.Shoot(blow); },
                 .space = space,
                 .terrain = &game.mesh,
                 .squads = &game.squads});
  if (!status.ok()) return status;
  const absl::StatusOr<goap::Content> content = goap::LoadContentFile(DOMAIN_FILE, registry);
  if (!content.ok()) return content.status();
  const goap::Domain& domain = content->domain;

  const auto sight = goap::MakeSight(domain, {.space = space,
                                              .terrain = &game.mesh,
                                              .tags = "enemy",
                                              .range = 12,
                                              .field_of_view = 120,
                                              .squads = &game.squads});
  if (!sight.ok()) return sight.status();
  const auto member = goap::MakeSquadMember(
      domain, game.squads,
      {.rank = "rank",
       .leads = "leads",
       .memory = {.remembers = "alert", .entity = "enemy", .position = "last_seen"},
       .order_position = "order_position",
       .orders = "orders",
       .order = "order"});
  if (!member.ok()) return member.status();

  goap::AgentTypeOptions options = {.registry = &registry,
                                    .library = &content->library,
                                    .speed = 2,
                                    .faculties = {*sight, *member}};
  status = goap::AddTargets(
      options, domain,
      {.terrain = &game.mesh,
       .rules = {{.action = "go_ahead", .variable = "order_position", .range = 0.1F},
                 {.action = "fall_in", .variable = "order_position", .range = 0.1F}}});
  if (!status.ok()) return status;
  return goap::AgentType::Create(domain, options);
}

void Play(Game& game, const goap::AgentType& type) {
  goap::NavMeshMover mover(game.mesh);
  std::vector<goap::Event> events;
  goap::Runtime runtime({.world = &game.world, .mover = &mover, .outbox = &events});
  std::vector<goap::Agent> soldiers;
  for (const glm::vec3 start : kStarts) {
    const goap::Entity entity = game.world.Add({.position = start, .facing = {1, 0, 0}});
    stage::Expect(game.squads.Join(kSquad, entity), "join the squad");
    soldiers.emplace_back(type, runtime, goap::AgentOptions{.entity = entity});
  }
  game.world.Add({.position = kSentry, .tags = kEnemy, .facing = {-1, 0, 0}});
  for (const glm::vec3 spot : kCoverSpots) game.world.Add({.position = spot, .tags = kCover});

  for (goap::Time now = {}; now < kLength; now += kFrame) {
    for (goap::Agent& soldier : soldiers) {
      soldier.Advance(kFrame);
      game.TrackOf(soldier.entity()).trail.push_back(*game.world.Position(soldier.entity()));
    }
  }
  for (const goap::Event& event : events) {
    if (event.kind != goap::EventKind::kStepStarted) continue;
    const std::string& action = type.domain().name(event.action);
    std::string& actions = game.TrackOf(event.entity).actions;
    if (actions.ends_with(action)) continue;
    actions += (actions.empty() ? "" : ", ") + action;
    std::printf("%5.1f s  rank %d  %s\n", goap::ToSeconds(event.time),
                static_cast<int>(event.entity) - 1, action.c_str());
  }
}

bool KeepsOffWalls(const Track& track) {
  return std::ranges::all_of(track.trail, [](glm::vec3 point) {
    return std::ranges::all_of(kWalls, [&](const goap::Box& wall) {
      return glm::distance(point, glm::clamp(point, wall.min, wall.max)) > 0.2F;
    });
  });
}

// `side` is -1 for the north, and 1 for the south.
bool Flanks(const Track& track, float side) {
  const auto in_the_lane = [](glm::vec3 point) {
    return point.x > 10 && point.x < 20 && std::abs(point.z - kSentry.z) < 3;
  };
  return track.actions == "go_round, open_fire, fall_in" && !track.shots.empty() &&
         glm::distance(track.shots.front(), kSentry + glm::vec3(0, 0, 6 * side)) < 0.2F &&
         std::ranges::none_of(track.trail, in_the_lane);
}

int Run(const std::string& picture) {
  goap::LevelGeometry level = {.obstacles = {std::begin(kWalls), std::end(kWalls)}};
  level.AddFloor(kFloor);
  const absl::StatusOr<goap::NavMesh> mesh = goap::NavMesh::Build(level);
  if (!mesh.ok()) return stage::Report(mesh.status());
  Game game = {.mesh = *mesh, .squads = *goap::Squads::Create()};
  const absl::StatusOr<goap::AgentType> type = MakeSoldier(game);
  if (!type.ok()) return stage::Report(type.status());

  Play(game, *type);
  const absl::Status drawn = goap::WriteSvgFile(picture, Draw(game.tracks));
  if (!drawn.ok()) return stage::Report(drawn);
  std::printf("It is drawn in %s.\n", picture.c_str());

  const Track& leader = game.tracks[0];
  const auto in_cover = [](glm::vec3 point) { return glm::distance(point, kCoverSpots[1]) < 0.2F; };
  const auto formed_up = [&](const Track& track) {
    return track.actions.ends_with("fall_in") &&
           glm::distance(track.trail.back(), leader.trail.back()) < 3.2F;
  };
  return stage::Verify({
      {game.tracks[1].actions == "go_ahead, suppress, fall_in", "the scout finds and supports"},
      {std::ranges::any_of(leader.trail, in_cover), "the leader passes up cover that is in sight"},
      {Flanks(game.tracks[2], 1) && Flanks(game.tracks[3], -1), "two flank, round the walls"},
      {std::ranges::all_of(game.tracks, KeepsOffWalls), "nobody walks through a wall"},
      {game.sentry_health <= 0, "the sentry falls"},
      {std::ranges::all_of(game.tracks, formed_up), "the squad forms up"},
  });
}

}  // namespace
}  // namespace squad

int main(int argc, char** argv) { return squad::Run(argc > 1 ? argv[1] : "squad.svg"); }
