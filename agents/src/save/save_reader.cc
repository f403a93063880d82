#include "agents/src/save/save_reader.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "absl/strings/str_replace.h"
#include "agents/src/context/agent_context.h"
#include "agents/src/data/lists.h"
#include "agents/src/execution/goals.h"
#include "agents/src/save/fields.h"
#include "base/internal/text.h"
#include "behaviors/internal/archive_records.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline agents {
namespace {

using Kind = RestoreNote::Kind;

// Whether a fact could have it.
bool IsValue(const Record& value) {
  return value.AsText() != nullptr || value.AsFlag() || value.AsReal();
}

std::string ValueText(const Schema& schema, const Record& value) {
  if (const std::string* text = value.AsText()) return Quoted(*text);
  if (const std::optional<bool> flag = value.AsFlag()) return schema.ToString(*flag);
  if (const std::optional<int64_t> whole = value.AsWhole()) return schema.ToString(*whole);
  return schema.ToString(*value.AsReal());
}

// Stores the number in the fact, or else the nearest one that fits. Returns whether it was the
// same.
bool StoreNumber(const Record& value, FactId fact, State& state) {
  Field field = Packing::Fields(state.schema())[Index(fact)];
  field.clamp = true;
  const std::optional<int64_t> whole = value.AsWhole();
  const bool real = field.type >= Type::kReal;
  const Scalar saved = whole && !real ? Scalar::Whole(*whole) : Scalar::Big(*ReadBig(value));
  const Scalar nearest = *Fit(field, real ? saved : Compute(Op::kRound, saved));
  Store(fact, nearest, state);
  return Compare(nearest, saved) == 0;
}

}  // namespace

void SaveReader::Note(Kind kind, std::string_view name, std::string message, const Record& saved) {
  // A cause may be a list of errors, one to a line.
  absl::StrReplaceAll({{"\n", "; "}}, &message);
  if (!noted_.emplace(member_, message).second) return;
  notes_.push_back({kind, member_, std::string(name), saved, std::move(message)});
}

std::optional<ActionId> SaveReader::FindAction(std::string_view name, const Record& saved) {
  const auto id =
      renaming_.Follow(name, [&](std::string_view next) { return domain_.FindAction(next); });
  if (!id) Note(Kind::kRemoved, name, Cat("the action ", Quoted(name), " no longer exists"), saved);
  return id;
}

std::optional<ActionId> SaveReader::ReadAction(Archive& archive) {
  std::string name;
  archive.Field("action", name);
  return FindAction(name);
}

const GoalInfo* SaveReader::ReadGoal(const AgentData& agent, Archive& archive) {
  if (archive.Has("order", false)) {
    uint32_t number = 0;
    archive.Field("order", number);
    return FindOrder(agent, static_cast<GoalId>(Index(kFirstOrder) + number));
  }
  std::string name;
  archive.Field("goal", name);
  const auto id =
      renaming_.Follow(name, [&](std::string_view next) { return domain_.FindGoal(next); });
  if (id) return &agent.type().goals[Index(*id)];
  Note(Kind::kRemoved, name, Cat("the goal ", Quoted(name), " no longer exists"));
  return nullptr;
}

std::vector<FactId> SaveReader::ReadFacts(Archive& archive, std::string_view key, State& state,
                                          std::span<const Record::Entry> omitted) {
  Archive part = archive.Part(key);
  std::vector<FactId> facts;
  if (!archive.ok()) return facts;
  const Record::Map& saved = *ArchiveRecords::In(part)->AsMap();
  std::set<std::string_view> names;
  for (const Record::Entry& entry : saved) names.insert(entry.key);
  std::vector<bool> seen(domain_.schema().fact_count());
  const auto read = [&](const Record::Entry& entry) {
    if (!IsValue(entry.value)) return part.Fail(entry.key, "is not a value");
    const std::optional<FactId> fact = renaming_.FindFact(entry.key);
    // A value under the fact's own name comes before one that is renamed to it.
    const auto has_own = [&](const std::string& name) {
      return (names.contains(name) || FindEntry(omitted, name, &Record::Entry::key) != nullptr) &&
             renaming_.FindFact(name) == fact;
    };
    if (!fact || seen[Index(*fact)] ||
        (domain_.name(*fact) != entry.key && has_own(domain_.name(*fact)))) {
      return Note(Kind::kRemoved, entry.key,
                  Cat("the fact ", Quoted(entry.key), " no longer exists; it was ",
                      ValueText(domain_.schema(), entry.value)),
                  entry.value);
    }
    seen[Index(*fact)] = true;
    facts.push_back(*fact);
    ReadFact(*fact, entry, state);
  };
  for (const Record::Entry& entry : saved) read(entry);
  for (const Record::Entry& entry : omitted) {
    if (!names.contains(entry.key)) read(entry);
  }
  return facts;
}

void SaveReader::ReadFact(FactId fact, const Record::Entry& entry, State& state) {
  const Schema& schema = domain_.schema();
  const Record& value = entry.value;
  const Type type = schema[fact].type();
  if (type == Type::kFlag && value.AsFlag()) {
    std::ignore = state.Set(fact, *value.AsFlag());
    return;
  }
  if (type == Type::kChoice && value.AsText() != nullptr) {
    const auto store = [&](std::string_view name) { return state.Set(fact, Option(name)); };
    if (renaming_.Follow(*value.AsText(), store)) return;
  }
  if (IsNumber(type) && ReadBig(value) && StoreNumber(value, fact, state)) return;
  Note(Kind::kUnfit, entry.key,
       Cat("the fact ", Quoted(entry.key), " was ", ValueText(schema, value),
           ", which no longer fits; it is now ", schema.ToString(state.Get(fact))),
       value);
}

void SaveReader::ReadRun(AgentData& agent, const Behavior& behavior, Runner& runner,
                         Archive& archive, std::string_view name) {
  std::vector<const Pursuit*> held;
  ForEachPursuit(agent, [&](const Pursuit& pursuit) { held.push_back(&pursuit); });

  absl::Status status;
  Archive lenient = ArchiveRecords::ReportingTo(archive, status);
  AgentContext context(agent);
  runner.Reserve(behavior);
  runner.lifecycle.Persist(behavior, context, runner.memory(), lenient);
  if (status.ok()) return;

  Note(Kind::kRestarted, name,
       Cat("the behavior of ", Quoted(name), " starts afresh, because ", status.message()));
  runner.Await(Progress::RunningUntil(agent.now), agent.now);
  // Parts of it that did restore are dropped with it.
  ForEachPursuit(agent, [&](Pursuit& pursuit) {
    if (std::ranges::find(held, &pursuit) != held.end()) return;
    Pursuit unused;
    unused.next = std::move(pursuit.next);
    pursuit = std::move(unused);
  });
}

}  // namespace goap::internal::inline agents
