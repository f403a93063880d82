// Eight colonists fell trees, haul wood and stone, build five houses and eat in between. The game
// only posts the houses.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "examples/colony/picture.h"
#include "examples/colony/valley.h"
#include "examples/stage/expect.h"
#include "goap/crowd.h"
#include "goap/domain_file.h"
#include "goap/inspection.h"
#include "goap/targets.h"

namespace colony {
namespace {

using stage::Expect;

constexpr int kColonists = 8;
constexpr int kSeats = 3;
constexpr goap::Time kFrame = std::chrono::milliseconds(250);
constexpr goap::Time kLongest = std::chrono::minutes(10);
// The last is posted a minute after the others.
constexpr glm::vec3 kSites[] = {{34, 32, 0}, {50, 31, 0}, {37, 44, 0}, {52, 45, 0}, {44, 54, 0}};

goap::AgentType ColonistType(Valley& valley) {
  goap::AgentTypeOptions options = {.speed = 4, .jobs = &valley.board};
  Expect(goap::AddTargets(options, valley.domain,
                          {.reservations = &valley.reservations,
                           .rules = {{.action = "eat", .range = 2, .reserve = true}},
                           .objects = &valley.objects})
             .ok(),
         "give the colonists their objects");
  return goap::AgentType::Create(valley.domain, std::move(options)).value();
}

void PostHouse(Valley& valley, glm::vec3 position) {
  Expect(valley.board.Post(*valley.domain.FindJob("build"), valley.Place("site", position)),
         "post a house");
}

// Says how it went, and returns whether the work was done without waste.
bool Report(const Valley& valley, const goap::Crowd& crowd, size_t most_seated) {
  const auto done = [&](std::string_view action) {
    int64_t sum = 0;
    for (const goap::AgentId id : crowd.agents())
      sum += crowd.Find(id)->completed(*valley.domain.FindAction(action));
    return sum;
  };
  std::cout << "In " << goap::ToSeconds(crowd.time()) << " s they felled " << done("fell")
            << " trees, brought " << done("bring_wood") << " logs and " << done("bring_stone")
            << " stones, raised " << done("raise") << " houses and ate " << done("eat")
            << " meals.\nAt most " << most_seated << " had a seat at the fire at once.\n";
  constexpr int64_t kHouses = std::ssize(kSites);
  return done("raise") == kHouses && done("bring_wood") == 5 * kHouses &&
         done("bring_stone") == 3 * kHouses && done("eat") >= kColonists && most_seated <= kSeats;
}

bool Play(const std::string& picture_path) {
  Valley valley(goap::LoadDomainFile(COLONY_DOMAIN).value());
  Expect(valley.reservations.SetCapacity(valley.fire, kSeats), "put seats around the fire");
  goap::Crowd crowd = goap::Crowd::Create({.runtime = {.world = &valley.world}}).value();
  const goap::TypeId type = crowd.AddType("colonist", ColonistType(valley)).value();
  for (int i = 0; i < kColonists; ++i) {
    const goap::Entity body = valley.world.Add({.position = valley.Scatter({42, 22, 0}, {12, 4})});
    Expect(crowd.Edit(crowd.Add(type, {.entity = body}))
               ->Set(*valley.domain.FindFact("hunger"), 7 * i),
           "make a colonist hungry");
  }
  for (const glm::vec3 site : std::span(kSites).first(std::size(kSites) - 1))
    PostHouse(valley, site);

  std::vector<Diary> diaries(kColonists);
  size_t most_seated = 0;
  while (valley.board.size() > 0 && crowd.time() < kLongest) {
    crowd.Advance(kFrame);
    if (crowd.time() == std::chrono::seconds(2))
      std::cout << goap::ExplainAgent(*crowd.Find(crowd.agents()[0]));
    if (crowd.time() == std::chrono::minutes(1)) PostHouse(valley, std::span(kSites).back());
    most_seated = std::max(most_seated, valley.reservations.holder_count(valley.fire));
    for (size_t i = 0; const goap::AgentId id : crowd.agents()) {
      const goap::Agent& agent = *crowd.Find(id);
      diaries[i++].push_back(
          {*valley.world.Position(agent.entity()), valley.domain.name(agent.action())});
    }
  }

  const absl::Status drawn =
      goap::WriteSvgFile(picture_path, Draw(valley, diaries, goap::ToSeconds(crowd.time())));
  std::cout << (drawn.ok() ? "The colony is drawn in " + picture_path + "."
                           : std::string(drawn.message()))
            << "\n";
  return Report(valley, crowd, most_seated) && drawn.ok();
}

}  // namespace
}  // namespace colony

int main(int argc, char** argv) {
  const std::string picture_path = argc > 1 ? argv[1] : "colony.svg";
  if (argc > 2 || !picture_path.ends_with(".svg")) {
    std::cerr << "usage: colony [PICTURE.svg]\n";
    return 2;
  }
  return colony::Play(picture_path) ? 0 : 1;
}
