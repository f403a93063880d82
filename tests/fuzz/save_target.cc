// The input is a save whose data is a map. Each key names a part of the game, which is restored
// from the value and then played. The checksum is optional, so changed inputs do without it.

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "absl/strings/str_split.h"
#include "goap/crowd.h"
#include "goap/group.h"
#include "goap/inspection.h"
#include "goap/save_file.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/game.h"
#include "tests/fuzz/mutators.h"
#include "tests/fuzz/targets.h"

namespace goap::fuzz {
namespace {

constexpr Time kFrame = std::chrono::milliseconds(170);
constexpr int64_t kCatchUpBudget = 40;

// The most that a save has under that key, at any depth.
Time Longest(const Record& save, std::string_view key) {
  Time longest = {};
  if (const Record::List* list = save.AsList()) {
    for (const Record& entry : *list) longest = std::max(longest, Longest(entry, key));
  } else if (const Record::Map* map = save.AsMap()) {
    for (const auto& [name, value] : *map) {
      const Time time = name == key ? Time(value.AsWhole().value_or(0)) : Longest(value, key);
      longest = std::max(longest, time);
    }
  }
  return longest;
}

// Gives each part of a new game a name, and a way to be played.
class Session {
 public:
  template <typename Visit>
  void With(std::string_view name, Visit visit) {
    for (size_t role = 0; role < Game::kRoles.size(); ++role) {
      if (name != Game::kRoles[role]) continue;
      Agent agent(game_.types[role], runtime_, Game::Actor(role));
      visit(agent);
    }
    if (name == "group") {
      Group group(game_.types[0], runtime_);
      for (const size_t actor : {3, 4}) group.Add(Game::Actor(actor));
      visit(group);
    }
    if (name == "crowd") visit(crowd());
    if (name == "world") visit(game_.world);
    if (name == "reservations") visit(game_.reservations);
    if (name == "squads") visit(game_.squads);
    if (name == "learner") visit(game_.learner);
    if (name == "evolution") visit(game_.evolution);
    if (name == "style") visit(game_.style);
  }

  void Play(Agent& agent, int turn) {
    agent.Advance(kFrame);
    game_.Disturb(agent, turn);
    for (const std::string& path : Inspect(agent).running) RequireReadable(path);
  }
  void Play(Group& group, int turn) {
    group.Advance(kFrame);
    if (group.size() > 0) game_.Disturb(group[turn % group.size()], turn);
  }
  void Play(Crowd& crowd, int turn) {
    crowd.Advance(kFrame);
    const std::vector<AgentId> ids = crowd.agents();
    for (const AgentId id : ids) game_.Disturb(*crowd.Edit(id), turn);
    if (turn % 4 != 1) return;
    if (!ids.empty()) crowd.Remove(ids.front());
    if (turn > 1) crowd.Add(TypeId{0}, Game::Actor(0));
  }
  void Play(Evolution& evolution, int turn) {
    if (turn % 4 == 0) Must(evolution.Select(std::vector(evolution.size(), 1.0)), "trees evolve");
  }
  void Play(PlayerStyle& style, int turn) {
    Require(style.Observe("patience", 0.25, turn * kFrame), "a sample is noted");
    const double trait = *style.Get("patience", turn * kFrame);
    Require(trait >= 0 && trait <= 1, "a trait is from 0 to 1");
  }
  template <typename Shared>
  void Play(Shared& /*shared*/, int turn) {
    Play(crowd(), turn);
  }

  // Leaves the catch-up unfinished if it is long.
  template <typename Part>
  static void GoAway(Part& part, Time away) {
    if constexpr (std::is_same_v<Part, Crowd>) {
      std::vector<Summary> summaries;
      part.CatchUp(away, summaries, kCatchUpBudget);
    } else if constexpr (std::is_same_v<Part, Agent> || std::is_same_v<Part, Group>) {
      Summary summary;
      part.CatchUp(away, summary, kCatchUpBudget);
    }
  }

  void RequireSaneEvents() const {
    for (const Event& event : events_) {
      Require(event.time >= Time::zero() && event.time <= kEndOfTime, "events have valid times");
      Require(!event.ToString(game_.content.domain).empty(), "events can be shown");
    }
  }

 private:
  Crowd& crowd() {
    if (crowd_) return *crowd_;
    const std::vector<Level> levels = {{.distance = 4}, {.every = 2 * kFrame, .offline = true}};
    crowd_ = Must(Crowd::Create({.runtime = options_, .budget = {.agents = 3}, .levels = levels}),
                  "a crowd can be made");
    for (size_t role = 0; role < Game::kRoles.size(); ++role) {
      const auto type = crowd_->AddType(Game::kRoles[role], game_.types[role]);
      crowd_->Add(Must(type, "a crowd takes the type"), Game::Actor(role));
    }
    crowd_->Add(crowd_->AddGroup(TypeId{0}), Game::Actor(4));
    const glm::vec3 viewer(0);
    crowd_->SetViewers({&viewer, 1});
    return *crowd_;
  }

  Game& game_ = Game::Fresh();
  std::vector<Event> events_;
  RuntimeOptions options_ = {.world = &game_.world, .outbox = &events_};
  Runtime runtime_{options_};
  std::optional<Crowd> crowd_;
};

// Restores the part, and gives its notes if its kind has them.
template <typename Part>
absl::StatusOr<RestoreNotes> RestorePart(Part& part, const Record& save) {
  auto result = part.Restore(save);
  if constexpr (std::is_same_v<decltype(result), absl::Status>) {
    if (result.ok()) return RestoreNotes();
  }
  return result;
}

template <typename Part>
void RequireSavesWhole(Part& part) {
  const RestoreNotes notes =
      Must(RestorePart(part, ThroughJson(part.Save())), "what was saved can be restored");
  Require(notes.empty(), "a save of the same content loses nothing",
          notes.empty() ? "" : notes[0].message);
}

template <typename Part>
void RestoreAndPlay(Session& session, Part& part, const Record& save) {
  const Record before = part.Save();
  const absl::StatusOr<RestoreNotes> notes = RestorePart(part, save);
  if (!notes.ok()) {
    for (const auto line : absl::StrSplit(notes.status().message(), '\n')) {
      RequireReadable(std::string(line));
    }
    Require(part.Save() == before, "a refused save changes nothing");
    return;
  }
  for (const RestoreNote& note : *notes) RequireReadable(note.message);
  // A save may rightly ask for years of work, which a frame would do all at once.
  constexpr Time kLongestDebt = std::chrono::seconds(10);
  if (Longest(save, "owed") > kLongestDebt) return RequireSavesWhole(part);
  for (int turn = 0; turn < 5 && Longest(save, "backlog") <= kLongestDebt; ++turn) {
    session.Play(part, turn);
  }
  Session::GoAway(part, std::chrono::seconds(2));
  session.RequireSaneEvents();
  RequireSavesWhole(part);
}

void RunSave(std::string_view input) {
  const absl::StatusOr<Record> save = ParseSave(input, kInputName);
  if (!save.ok()) return RequirePlaces(save.status(), input);
  Require(ThroughJson(*save) == *save, "a save that is written and read again is the same");
  if (save->AsMap() == nullptr) return;
  for (const Record::Entry& entry : *save->AsMap()) {
    Session session;
    session.With(entry.key, [&](auto& part) { RestoreAndPlay(session, part, entry.value); });
  }
}

// Saves of each part at several moments, the last in the middle of a catch-up.
std::vector<Record> MakeSaves() {
  constexpr std::pair<std::string_view, int> kCounts[] = {
      {"worker", 12}, {"sentry", 10},   {"monster", 8}, {"group", 2},
      {"crowd", 3},   {"world", 1},     {"squads", 2},  {"reservations", 2},
      {"learner", 2}, {"evolution", 1}, {"style", 1}};
  std::vector<Record> saves;
  for (const auto& entry : kCounts) {
    Session session;
    session.With(entry.first, [&](auto& part) {
      for (int i = 1, turn = 0; i <= entry.second; ++i) {
        while (turn < 3 * i) session.Play(part, turn++);
        if (i == entry.second) Session::GoAway(part, std::chrono::seconds(9));
        saves.emplace_back()[entry.first] = ThroughJson(part.Save());
      }
    });
  }
  return saves;
}

const std::vector<Record>& Saves() {
  static const std::vector<Record> saves = MakeSaves();
  return saves;
}

std::vector<std::string> SaveSeeds() {
  std::vector<std::string> seeds;
  for (const Record& save : Saves()) seeds.push_back(Must(SaveToJson(save), "a seed is written"));
  return seeds;
}

std::optional<std::string> MutateSave(std::string_view input, uint64_t seed) {
  const absl::StatusOr<Record> save = ParseSave(input);
  if (!save.ok()) return std::nullopt;
  Random random(seed);
  absl::StatusOr<std::string> json = SaveToJson(MutateRecord(*save, Saves(), random));
  if (!json.ok()) return std::nullopt;
  const size_t checksum = json->find("\"checksum\"");
  return json->erase(checksum, json->find("\"data\"") - checksum);
}

}  // namespace

FuzzTarget SaveTarget() {
  return {.name = "save",
          .run = RunSave,
          .seeds = SaveSeeds,
          .words = "null [] {} /**/ \"<<\": \"paused\":true, \"refused\":true, coins fell",
          .max_bytes = 20'000,
          .mutate = MutateSave};
}

}  // namespace goap::fuzz
