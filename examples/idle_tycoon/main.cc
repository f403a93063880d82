// An idle game that goes on while it is closed. It saves on exit, and on its next start catches up
// on the real time that has passed. Run it, wait some minutes, and run it again.
//
// usage: idle_tycoon [SAVE [NOW]]    NOW stands in for the clock, in seconds since 1970.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "goap/domain_file.h"
#include "goap/group.h"
#include "goap/save_file.h"

namespace {

using std::chrono::seconds;

constexpr int kWorkers = 3;
constexpr seconds kFarmHour{60};

void PrintFarm(const goap::Group& farm) {
  const goap::Domain& domain = farm[0].domain();
  const auto show = [&](const goap::State& facts, const char* name) {
    return domain.schema().ToString(facts.Get(domain.FindFact(name).value()));
  };
  std::cout << absl::StrFormat("%2s:00  grain %-4s gems %-2s gold %-6s plows %-2s",
                               show(farm.facts(), "hour"), show(farm.facts(), "grain"),
                               show(farm.facts(), "gems"), show(farm.facts(), "gold"),
                               show(farm.facts(), "plows"));
  for (const goap::Agent& worker : farm) {
    const goap::ActionId action = worker.action();
    std::cout << " | " << show(worker.facts(), "at") << ": "
              << (action == goap::ActionId::kNone ? "idle" : domain.name(action));
  }
  std::cout << '\n';
}

// A game would advance by each frame's time. This shows the first day in fast motion.
void PlayFirstDay(goap::Group& farm) {
  std::cout << "A new farm. Its first day:\n";
  for (int i = 0; i < kWorkers; ++i) farm.Add({.seed = 7});
  farm.Advance(kFarmHour / 2);
  for (int hour = 0; hour < 24; hour += 2) {
    PrintFarm(farm);
    farm.Advance(2 * kFarmHour);
  }
}

void CatchUp(goap::Group& farm, seconds away) {
  constexpr int64_t kWorkInAFrame = 1'000'000;
  goap::Summary summary;
  goap::AdvanceStatus status = farm.CatchUp(away, summary, kWorkInAFrame);
  while (status == goap::AdvanceStatus::kUnfinished) {
    std::cout << absl::StrFormat("Catching up: %3.0f%%\r", 100 * summary.progress()) << std::flush;
    status = farm.CatchUp({}, summary, kWorkInAFrame);
  }
  if (status == goap::AdvanceStatus::kInvalidTime) {
    std::cout << "The clock has been set back, so no time has passed.\n";
  } else {
    std::cout << "While you were away:\n" << summary.ToString(farm[0].domain());
  }
}

// Also reads the time at which the farm was saved.
absl::StatusOr<goap::RestoreNotes> Restore(const goap::Record& save, goap::Group& farm,
                                           int64_t& saved_at) {
  const goap::Record* const workers = save.Find("farm");
  const goap::Record* const time = save.Find("saved_at");
  saved_at = time != nullptr ? time->AsWhole().value_or(-1) : -1;
  if (workers == nullptr || saved_at < 0) {
    return absl::InvalidArgumentError("this is not a save of the farm");
  }
  return farm.Restore(*workers);
}

void PrintLosses(const goap::RestoredFile& restored) {
  for (const goap::RestoreNote& note : restored.notes)
    std::cout << "Since the update: " << note.message << '\n';
  if (!restored.kept.empty()) std::cout << "The old save is kept in " << restored.kept << ".\n";
}

absl::Status Play(const std::string& save_path, int64_t now) {
  const absl::StatusOr<goap::Domain> domain = goap::LoadDomainFile(FARM_FILE);
  if (!domain.ok()) return domain.status();
  goap::Runtime runtime;
  goap::Group farm(goap::AgentType(*domain), runtime);

  // Only a missing save starts a new game. A damaged one is left for the player to rescue.
  int64_t saved_at = 0;
  const absl::StatusOr<goap::RestoredFile> restored = goap::RestoreSaveFile(
      save_path, [&](const goap::Record& old_save) { return Restore(old_save, farm, saved_at); });
  if (absl::IsNotFound(restored.status())) {
    PlayFirstDay(farm);
  } else {
    if (!restored.ok()) return restored.status();
    PrintLosses(*restored);
    CatchUp(farm, seconds(now - saved_at));
    now = std::max(now, saved_at);  // Setting the clock back and forth earns nothing.
  }
  PrintFarm(farm);

  goap::Record save;
  save["saved_at"] = goap::Record(now);
  save["farm"] = farm.Save();
  if (absl::Status status = goap::WriteSaveFile(save_path, save); !status.ok()) return status;
  std::cout << "Saved in " << save_path << ". The farm works on while you are away.\n";
  return absl::OkStatus();
}

}  // namespace

int main(int argc, char** argv) {
  const auto clock = std::chrono::system_clock::now().time_since_epoch();
  int64_t now = std::chrono::floor<seconds>(clock).count();
  constexpr int64_t kFarFuture = 1'000'000'000'000;
  if (argc > 3 || (argc > 1 && argv[1][0] == '-') ||
      (argc == 3 && (!absl::SimpleAtoi(argv[2], &now) || now < 0 || now > kFarFuture))) {
    std::cerr << "usage: idle_tycoon [SAVE [SECONDS_SINCE_1970]]\n";
    return 2;
  }
  const absl::Status status = Play(argc > 1 ? argv[1] : "idle_tycoon.save", now);
  if (!status.ok()) std::cerr << status.message() << '\n';
  return status.ok() ? 0 : 1;
}
