#include "bindings/c/src/agent_type/faculties.h"

#include <initializer_list>
#include <map>
#include <string>
#include <utility>

#include "bindings/c/src/instance/callback_scope.h"
#include "formats/internal/characters.h"
#include "goap/memory.h"
#include "goap/senses.h"
#include "goap/squad_member.h"

namespace goap::c {
namespace {

// Fills in the names that a list such as "sees: sees_enemy, entity: enemy" gives.
class FeedReader {
 public:
  FeedReader& Offer(std::initializer_list<std::pair<const std::string, std::string*>> feeds) {
    feeds_.insert(feeds);
    return *this;
  }
  FeedReader& Offer(MemoryFeeds& memory) {
    return Offer({{"remembers", &memory.remembers},
                  {"entity", &memory.entity},
                  {"position", &memory.position},
                  {"confidence", &memory.confidence},
                  {"age", &memory.age}});
  }

  void Read(const char* text) const {
    for (const std::string_view entry : List(text, "feeds")) {
      const size_t colon = entry.find(':');
      const auto feed = feeds_.find(std::string(internal::Trimmed(entry.substr(0, colon))));
      if (colon == std::string_view::npos || feed == feeds_.end()) {
        std::string known;
        for (const auto& [name, receiver] : feeds_) known += Cat(known.empty() ? "" : ", ", name);
        Fail(GOAP_BAD_ARGUMENT, "feeds has ", Quoted(entry), "; write FEED: NAME, with one of ",
             known);
      }
      if (!feed->second->empty()) Fail(GOAP_BAD_ARGUMENT, "feeds has ", feed->first, " twice");
      *feed->second = internal::Trimmed(entry.substr(colon + 1));
    }
  }

 private:
  std::map<std::string, std::string*> feeds_;
};

void Rename(std::string& name, const char* given) {
  if (given != nullptr) name = Name(given, "name");
}

FacultyPtr SensorOf(Instance& instance, const goap_sensor& given) {
  Flags(given.flags, 0, "a sensor's flags");
  RequirePointer(given.sense != nullptr, "a sensor's sense");
  SensorOptions sensor = {.sense = SenseOf(instance, given.sense, given.user)};
  sensor.every = TimeAmount(given.every, sensor.every, "every");
  Rename(sensor.name, given.name);
  return Take(MakeSensor(std::move(sensor)), GOAP_BAD_ARGUMENT);
}

std::optional<Memory> MemoryOf(const goap_memory& given, const Domain& domain) {
  MemoryOptions memory = {.retention = RetentionOf(given),
                          .hears = std::string(Text(given.hears, "hears"))};
  memory.every = TimeAmount(given.every, memory.every, "every");
  memory.noise = Amount(given.noise, memory.noise, "noise");
  FeedReader().Offer(memory.feeds).Read(given.feeds);
  return Take(Memory::Create(domain, memory), GOAP_BAD_ARGUMENT);
}

// `sight` has what all of the type's sights have in common.
FacultyPtr SightOf(const goap_sight& given, const Domain& domain, SightOptions sight) {
  Rename(sight.name, given.name);
  sight.tags = Text(given.tags, "tags");
  sight.range = Amount(given.range, sight.range, "range");
  sight.field_of_view = Amount(given.field_of_view, sight.field_of_view, "field_of_view");
  sight.max_count = Amount(given.max_count, sight.max_count, "max_count");
  sight.every = TimeAmount(given.every, sight.every, "every");
  SightFeeds& feeds = sight.feeds;
  FeedReader()
      .Offer({{"sees", &feeds.sees},
              {"count", &feeds.count},
              {"entity", &feeds.entity},
              {"distance", &feeds.distance},
              {"position", &feeds.position}})
      .Read(given.feeds);
  return Take(MakeSight(domain, sight), GOAP_BAD_ARGUMENT);
}

FacultyPtr SquadMemberOf(const goap_squad_member& given, const Domain& domain, WorldObject& world) {
  SquadMemberOptions member;
  member.every = TimeAmount(given.every, member.every, "every");
  member.spacing = Amount(given.spacing, member.spacing, "spacing");
  FeedReader reader;
  reader.Offer(member.memory)
      .Offer({{"size", &member.size},
              {"rank", &member.rank},
              {"leads", &member.leads},
              {"order", &member.order},
              {"orders", &member.orders},
              {"order_position", &member.order_position},
              {"order_target", &member.order_target},
              {"pending", &member.pending},
              {"done", &member.done},
              {"failed", &member.failed}});
  for (const std::string& figure : world.squads_options().figures)
    member.figures.push_back({.figure = figure});
  for (FigureFeeds& feeds : member.figures) {
    reader.Offer({{feeds.figure + ".sum", &feeds.sum},
                  {feeds.figure + ".mean", &feeds.mean},
                  {feeds.figure + ".min", &feeds.min},
                  {feeds.figure + ".max", &feeds.max}});
  }
  reader.Read(given.feeds);
  return Take(MakeSquadMember(domain, world.squads(), member), GOAP_BAD_ARGUMENT);
}

}  // namespace

std::vector<FacultyPtr> FacultiesOf(Instance& instance, const goap_agent_type_options& options,
                                    const Domain& domain, WorldObject* world) {
  std::vector<FacultyPtr> faculties;
  for (const goap_sensor& sensor : SizedItems(options.sensors, options.sensor_count, "sensors")) {
    faculties.push_back(SensorOf(instance, sensor));
  }
  const std::optional<Memory> memory =
      options.memory != nullptr ? MemoryOf(Sized(options.memory, "memory"), domain) : std::nullopt;
  for (const goap_sight& sight : SizedItems(options.sights, options.sight_count, "sights")) {
    WorldObject& seen = NeededWorld(world, "sights");
    seen.RequireQuery("sights");
    faculties.push_back(
        SightOf(sight, domain,
                {.space = seen.space(),
                 .terrain = seen.terrain(),
                 .memory = memory,
                 .squads = options.squad_member != nullptr ? &seen.squads() : nullptr}));
  }
  if (memory) faculties.push_back(memory->faculty());
  if (options.squad_member != nullptr) {
    faculties.push_back(SquadMemberOf(Sized(options.squad_member, "squad_member"), domain,
                                      NeededWorld(world, "squad_member")));
  }
  return faculties;
}

}  // namespace goap::c
