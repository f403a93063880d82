#include "planner/src/preparation/saved_tables.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/internal/text.h"
#include "planner/src/pattern_db/compression.h"
#include "planner/src/pattern_db/cost_partitioning.h"
#include "planner/src/preparation/prepared_goal_data.h"

namespace goap::internal::inline planner {
namespace {

constexpr std::string_view kMagic = "goap tables\n";
// To be raised with any change to the layout, or to what the entries mean.
constexpr uint64_t kVersion = 1;

template <typename T>
T LittleEndian(std::string_view bytes) {
  T value = 0;
  for (size_t i = 0; i < sizeof(T); ++i) value |= T{static_cast<uint8_t>(bytes[i])} << (8 * i);
  return value;
}

template <typename T = uint64_t>
void Put(std::type_identity_t<T> value, std::string& bytes) {
  for (size_t i = 0; i < sizeof(T); ++i) bytes.push_back(static_cast<char>(value >> (8 * i)));
}

// Each step can be undone, so no change within one word goes unnoticed.
uint64_t Mix(uint64_t hash, uint64_t word) {
  return std::rotl((hash ^ word) * 0x9e3779b97f4a7c15, 29);
}

uint64_t Checksum(std::string_view bytes) {
  uint64_t hash = bytes.size();
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) hash = Mix(hash, LittleEndian<uint64_t>(bytes));
  for (const char byte : bytes) hash = Mix(hash, static_cast<uint8_t>(byte));
  return hash;
}

uint64_t Fingerprint(const FiniteDomainTask& fdr, const PdbCollection& pdbs) {
  uint64_t hash = 0;
  const auto add = [&hash](auto... words) {
    ((hash = Mix(hash, static_cast<uint64_t>(words))), ...);
  };
  const auto add_rule = [&](std::span<const FiniteDomainTask::PrePost> pre_posts) {
    add(pre_posts.size());
    for (const auto& [var, allowed, change] : pre_posts) {
      add(var, change.kind, change.bits, change.domain.low, change.domain.high,
          allowed.ranges().size());
      for (const Range range : allowed.ranges()) add(range.low, range.high);
      for (const uint64_t value : change.map) add(value);
    }
  };
  add(fdr.variables.size(), fdr.operators.size());
  for (const FiniteDomainTask::Variable& var : fdr.variables)
    add(var.top, var.ordered, var.facts.size());
  std::ranges::for_each(fdr.operators, add_rule);
  add_rule(fdr.goal);
  for (const uint32_t cost : pdbs.costs) add(cost);
  return hash;
}

void WritePdb(const PatternDatabase& pdb, std::string& bytes) {
  Put(pdb.entry_mask, bytes);
  Put(pdb.axes.size(), bytes);
  for (const auto& [var, window] : pdb.axes) {
    for (const uint64_t number : {uint64_t{var}, window.low, window.high}) Put(number, bytes);
  }
  Put(pdb.entries.size(), bytes);
  bytes.append(pdb.entries.begin(), pdb.entries.end());
  for (const uint32_t page : pdb.pages) Put<uint32_t>(page, bytes);
}

// Past the end it gives nothing and zeros, and is no longer `ok`.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  bool ok() const { return ok_; }

  std::string_view Take(uint64_t size) {
    ok_ = ok_ && size <= rest_.size();
    const std::string_view taken = rest_.substr(0, ok_ ? static_cast<size_t>(size) : 0);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  uint64_t Number() {
    const std::string_view bytes = Take(8);
    return ok_ ? LittleEndian<uint64_t>(bytes) : 0;
  }

 private:
  std::string_view rest_;
  bool ok_ = true;
};

// Returns false unless every position that the axes give is in a page, and every page in the
// entries.
bool ReadPdb(ByteReader& reader, const FiniteDomainTask& fdr, PatternDatabase& pdb) {
  pdb.entry_mask = reader.Number() == 0xff ? 0xff : 0xffff;
  uint64_t cells = 1;
  for (uint64_t count = reader.Number(); count > 0; --count) {
    const uint64_t var = reader.Number();
    const Range window = {reader.Number(), reader.Number()};
    if (var >= fdr.variables.size() || window.low >= window.high ||
        window.high - window.low >= Projection::kLargestDimension)
      return false;
    const FiniteDomainTask::Variable& variable = fdr.variables[static_cast<size_t>(var)];
    cells *= window.high - window.low + 1;
    if (cells > Projection::kMostCells ||
        (variable.facts.size() > 1 && window != Range{0, variable.top}))
      return false;
    pdb.axes.push_back({static_cast<uint32_t>(var), window});
  }
  const std::string_view entries = reader.Take(reader.Number());
  pdb.entries.assign(entries.begin(), entries.end());
  const uint64_t page_count = (cells * pdb.entry_bytes() - 1) / PatternDatabase::kPageSize + 1;
  const std::string_view pages = reader.Take(page_count * sizeof(uint32_t));
  pdb.pages.resize(pages.size() / sizeof(uint32_t));
  for (size_t i = 0; i < pdb.pages.size(); ++i)
    pdb.pages[i] = LittleEndian<uint32_t>(pages.substr(i * sizeof(uint32_t)));
  return reader.ok() &&
         uint64_t{std::ranges::max(pdb.pages)} + PatternDatabase::kPageSize < entries.size();
}

absl::Status Damaged() {
  return absl::DataLossError("the saved tables are damaged; prepare them again");
}

absl::Status Stale(std::string_view cause) {
  return absl::FailedPreconditionError(
      Cat("the saved tables are stale: ", cause, "; prepare them again"));
}

absl::Status ReadGoal(ByteReader& reader, std::string_view name, PreparedGoalData& goal) {
  const auto size = [&reader] {
    return static_cast<size_t>(
        std::min<uint64_t>(reader.Number(), std::numeric_limits<size_t>::max()));
  };
  const Problem& problem = goal.problem;
  const State& start = goal.domain().start();
  if (const size_t room = size(); room > 0)
    goal.ladder.emplace(problem, start, StartStates::kAny, room);
  const size_t policy_bytes = size();
  const uint64_t fingerprint = reader.Number();
  const size_t count = size();
  if (!reader.ok() || count > PdbCollection::kMostDatabases) return Damaged();

  const FiniteDomainTask fdr(problem.task, problem.numeric_goals, start);
  goal.pdbs = EmptyCollection(problem.task);
  if (fingerprint != Fingerprint(fdr, goal.pdbs))
    return Stale(Cat("the goal ", Quoted(name), " or an action that helps it has changed"));
  goal.pdbs.databases.resize(count);
  for (PatternDatabase& pdb : goal.pdbs.databases) {
    if (!ReadPdb(reader, fdr, pdb)) return Damaged();
    AddTerms(problem.task, fdr, pdb);
  }
  FinishCollection(problem.task, fdr, goal.pdbs);
  goal.policy = Policy(problem, goal.pdbs, start, policy_bytes);
  return absl::OkStatus();
}

}  // namespace

std::string WriteTables(std::span<const PreparedGoal> goals) {
  std::string bytes(kMagic);
  Put(kVersion, bytes);
  Put(goals.size(), bytes);
  for (const PreparedGoal& prepared : goals) {
    const PreparedGoalData& goal = *PreparedGoalData::Of(prepared);
    const Task& task = goal.problem.task;
    Put(goal.ladder ? goal.ladder->room() : 0, bytes);
    Put(goal.policy.bytes(), bytes);
    Put(Fingerprint(FiniteDomainTask(task, goal.problem.numeric_goals, goal.domain().start()),
                    EmptyCollection(task)),
        bytes);
    Put(goal.pdbs.databases.size(), bytes);
    for (const PatternDatabase& pdb : goal.pdbs.databases) WritePdb(pdb, bytes);
  }
  Put(Checksum(bytes), bytes);
  return bytes;
}

absl::StatusOr<std::vector<PreparedGoal>> ReadTables(const Domain& domain, std::string_view saved,
                                                     std::span<const FactId> cost_reads) {
  ByteReader reader(saved);
  if (reader.Take(kMagic.size()) != kMagic)
    return absl::DataLossError("these are not saved tables");
  const uint64_t version = reader.Number();
  if (reader.ok() && version != kVersion) return Stale("they are from another version of goap");
  const uint64_t count = reader.Number();
  if (!reader.ok() || Checksum(saved.substr(0, saved.size() - 8)) !=
                          LittleEndian<uint64_t>(saved.substr(saved.size() - 8)))
    return Damaged();
  if (count != domain.goal_count()) return Stale("a goal was added or removed");

  const auto rules = std::make_shared<const Rules>(domain);
  std::vector<PreparedGoal> goals;
  for (uint32_t i = 0; i < count; ++i) {
    auto goal = std::make_shared<PreparedGoalData>(rules, domain.goal(GoalId{i}), cost_reads);
    if (absl::Status status = ReadGoal(reader, domain.name(GoalId{i}), *goal); !status.ok())
      return status;
    goals.push_back(PreparedGoalData::Wrap(std::move(goal)));
  }
  return goals;
}

}  // namespace goap::internal::inline planner
