#ifndef GOAP_AGENTS_SRC_SAVE_SAVE_READER_H_
#define GOAP_AGENTS_SRC_SAVE_SAVE_READER_H_

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "agents/internal/renaming.h"
#include "agents/src/data/agent_data.h"
#include "goap/archive.h"
#include "goap/save.h"

namespace goap::internal::inline agents {

// One reading of a save. It matches saved names with the content as it is now, and tells damage,
// which refuses the save, from content that has changed, which gives a note.
class SaveReader {
 public:
  explicit SaveReader(Renaming renaming)
      : domain_(renaming.domain()), renaming_(std::move(renaming)) {}

  const Domain& domain() const { return domain_; }
  const Renaming& renaming() const { return renaming_; }
  // The first damage found.
  absl::Status& status() { return status_; }
  RestoreNotes& notes() { return notes_; }
  void set_member(uint32_t member) { member_ = member; }

  // Adds a note, unless the member has one with the same message.
  void Note(RestoreNote::Kind kind, std::string_view name, std::string message,
            const Record& saved = Record());

  // These follow renames, and note what is gone.
  std::optional<ActionId> FindAction(std::string_view name, const Record& saved = Record());
  std::optional<ActionId> ReadAction(Archive& archive);
  // Reads what `SaveGoal` wrote, or gives null.
  const GoalInfo* ReadGoal(const AgentData& agent, Archive& archive);

  // Sets the facts in the map under `key` and those of `omitted` that it lacks, and returns them.
  // The others keep their values.
  std::vector<FactId> ReadFacts(Archive& archive, std::string_view key, State& state,
                                std::span<const Record::Entry> omitted = {});

  // Restores a runner's behavior. One that cannot read its run is due to start afresh.
  void ReadRun(AgentData& agent, const Behavior& behavior, Runner& runner, Archive& archive,
               std::string_view name);

 private:
  void ReadFact(FactId fact, const Record::Entry& entry, State& state);

  const Domain& domain_;
  Renaming renaming_;
  absl::Status status_;
  RestoreNotes notes_;
  // The member and the message of each note.
  std::set<std::pair<uint32_t, std::string>> noted_;
  uint32_t member_ = 0;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SAVE_SAVE_READER_H_
