// An idle game's fighter, which clears 50 waves by itself and retreats to heal when it has to.
// usage: idle_fighter [--all] [PICTURE.svg]

#include <chrono>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "examples/idle_fighter/arena.h"
#include "examples/idle_fighter/picture.h"
#include "examples/stage/expect.h"
#include "goap/agent.h"
#include "goap/combat.h"
#include "goap/domain_file.h"
#include "goap/svg.h"
#include "goap/trace.h"

namespace idle_fighter {
namespace {

using std::chrono::milliseconds;

constexpr const char* kTracePath = "idle_fighter.trace";
constexpr int kWaves = 50;
constexpr int kWavesInDetail = 3;
constexpr goap::Time kFrame = milliseconds(20);
constexpr goap::Time kTimeLimit = std::chrono::hours(2);

// All that ties the domain to the game.
absl::StatusOr<goap::AgentType> MakeFighter(Arena& arena, Picture& picture) {
  const absl::StatusOr<goap::Domain> domain = goap::LoadDomainFile(FIGHTER_DOMAIN);
  if (!domain.ok()) return domain.status();
  const auto health_low = domain->Find<goap::Flag>("health_low");
  const auto at_safe_zone = domain->Find<goap::Flag>("at_safe_zone");
  const auto enemy_count = domain->Find<goap::Whole>("enemy_count");
  if (!health_low || !at_safe_zone || !enemy_count) {
    return absl::NotFoundError(
        "the domain needs the flags health_low and at_safe_zone, and the number enemy_count");
  }

  const auto sense = [=, &arena](goap::Context& context) {
    // With one threshold, the fighter would turn back after the first point of healing.
    const bool recovering = context.facts().Get(*health_low);
    stage::Expect(context.Set(*health_low, arena.health() < (recovering ? 80.0F : 30.0F)) &&
                      context.Set(*at_safe_zone, arena.fighter_is_safe()) &&
                      context.Set(*enemy_count, arena.enemy_count()),
                  "report what the fighter sees");
  };
  const auto strike = [&](const goap::Blow& blow) {
    const glm::vec3 position = *arena.world().Position(blow.target);
    const bool defeated = arena.Strike(blow.target);
    if (defeated) picture.MarkVictory(arena, position);
    return defeated;
  };
  const goap::Binding attack = goap::AttackNearestEnemy({.space = &arena.world().space(),
                                                         .enemies = Arena::kEnemy,
                                                         .strike = strike,
                                                         .range = 1.2F,
                                                         .swing = milliseconds(600)});
  const goap::Binding flee = goap::FleeToSafeZone({.safe_zone = Arena::kSafeZone, .range = 0.5F});

  return goap::AgentType::Create(*domain,
                                 {.actions = {{"attack_nearest_enemy", attack}, {"flee", flee}},
                                  .sensed = {"health_low", "at_safe_zone", "enemy_count"},
                                  .sense = sense,
                                  .speed = 4});
}

int Fail(const std::string& message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  return 1;
}

int Play(bool print_all, const std::string& picture_path) {
  Arena arena;
  Picture picture;
  const absl::StatusOr<goap::AgentType> type = MakeFighter(arena, picture);
  if (!type.ok()) return Fail(std::string(type.status().message()));
  const goap::ActionId flee = *type->domain().FindAction("flee");

  std::vector<goap::Event> events;
  goap::Runtime runtime({.world = &arena.world(), .outbox = &events});
  goap::Agent fighter(*type, runtime, {.entity = Arena::kFighter});
  goap::TraceRecorder recorder({.path = kTracePath, .world = &arena.world()});

  for (int cleared = 0; cleared < kWaves;) {
    arena.Update(kFrame);
    if (arena.health() <= 0) return Fail("The fighter fell.");
    if (fighter.Advance(kFrame) != goap::AdvanceStatus::kDone || fighter.time() > kTimeLimit) {
      return Fail("The fighter is stuck.");
    }
    picture.Follow(arena, fighter.action() == flee);
    arena.Draw(recorder);
    recorder.Record("fighter", fighter, events);

    for (const goap::Event& event : events) {
      if (!print_all && arena.wave() > kWavesInDetail) break;
      std::printf("%7.1f s  health %3.0f  %s\n", goap::ToSeconds(event.time), arena.health(),
                  event.ToString(fighter.domain()).c_str());
    }
    events.clear();
    if (arena.enemy_count() == 0 && cleared < arena.wave()) {
      ++cleared;
      if (cleared > kWavesInDetail && cleared % 10 != 0 && !print_all) continue;
      std::printf("%7.1f s  health %3.0f  == wave %d is cleared; retreats so far: %d\n",
                  goap::ToSeconds(fighter.time()), arena.health(), cleared,
                  static_cast<int>(fighter.completed(flee)));
    }
  }
  if (fighter.completed(flee) < 2) return Fail("The arena is too easy to show retreats.");

  if (!recorder.status().ok()) return Fail(std::string(recorder.status().message()));
  const absl::Status saved = goap::WriteSvgFile(picture_path, picture.Draw(kWavesInDetail));
  if (!saved.ok()) return Fail(std::string(saved.message()));
  std::printf("The fighter lasted all %d waves. Its path is drawn in %s.\n", kWaves,
              picture_path.c_str());
  std::printf("To see why it did what it did, open %s with scripts/studio.\n", kTracePath);
  if (!print_all) std::printf("Pass --all to see its decisions in every wave.\n");
  return 0;
}

}  // namespace
}  // namespace idle_fighter

int main(int argc, char** argv) {
  bool print_all = false;
  std::string picture_path = "idle_fighter.svg";
  for (int i = 1; i < argc; ++i) {
    const std::string_view argument = argv[i];
    if (argument == "--all") {
      print_all = true;
    } else if (argument.ends_with(".svg")) {
      picture_path = argument;
    } else {
      std::fprintf(stderr, "usage: idle_fighter [--all] [PICTURE.svg]\n");
      return 2;
    }
  }
  return idle_fighter::Play(print_all, picture_path);
}
