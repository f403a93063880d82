#include <cstdint>
#include <iterator>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "goap/game_time.h"
#include "tests/fuzz/mutators.h"

namespace goap::fuzz {
namespace {

// A record within another. The entries of a list have the list's key.
struct Part {
  std::string_view key;
  const Record* record;
};

void ListParts(std::string_view key, const Record& record, std::vector<Part>& parts) {
  parts.push_back({key, &record});
  if (const Record::List* list = record.AsList()) {
    for (const Record& entry : *list) ListParts(key, entry, parts);
  } else if (const Record::Map* map = record.AsMap()) {
    for (const Record::Entry& entry : *map) ListParts(entry.key, entry.value, parts);
  }
}

// A copy in which `part`, which goes by its address, is replaced.
Record Replaced(const Record& record, const Record& part, const Record& with) {
  if (&record == &part) return with;
  if (const Record::List* list = record.AsList()) {
    Record::List copy;
    for (const Record& entry : *list) copy.push_back(Replaced(entry, part, with));
    return Record(std::move(copy));
  }
  if (const Record::Map* map = record.AsMap()) {
    Record::Map copy;
    for (const auto& [key, value] : *map) copy.push_back({key, Replaced(value, part, with)});
    return Record(std::move(copy));
  }
  return record;
}

Record AwkwardNumber(const Record& number, Random& random) {
  constexpr int64_t kEdges[] = {0,
                                3,
                                0xff,
                                0xffff,
                                0x7fffffff,
                                0xffffffff,
                                kEndOfTime.count(),
                                std::numeric_limits<int64_t>::max()};
  constexpr double kReals[] = {0.5,
                               1,
                               1e-45,
                               5e-324,
                               1e9,
                               1e19,
                               std::numeric_limits<float>::max(),
                               std::numeric_limits<double>::max()};
  if (random.Chance(number.AsWhole() ? 0.3 : 0.8)) {
    return Record(AnyOf(kReals, random) * (random.Chance(0.25) ? -1 : 1));
  }
  // Unsigned, so that one past the largest number is the smallest.
  const auto near = static_cast<uint64_t>(random.Chance(0.3) ? number.AsWhole().value_or(0)
                                                             : AnyOf(kEdges, random));
  return Record(static_cast<int64_t>(near + static_cast<uint64_t>(random.Between(-2, 1))));
}

Record AnyType(Random& random) {
  const Record values[] = {Record(),
                           Record(true),
                           Record(int64_t{1}),
                           Record(std::string()),
                           Record(std::string("\x1b[2J")),
                           Record(Record::List()),
                           Record(Record::Map())};
  return AnyOf(values, random);
}

// Removes an entry, or adds one of the donor's.
template <typename Entries>
Record Regrouped(Entries entries, const Entries& donor, Random& random) {
  if (!entries.empty() && (donor.empty() || random.Chance(0.4))) {
    entries.erase(entries.begin() + random.Between(0, std::ssize(entries) - 1));
  } else if (!donor.empty()) {
    const auto& added = AnyOf(donor, random);
    if constexpr (std::is_same_v<Entries, Record::Map>) {
      std::erase_if(entries, [&](const Record::Entry& entry) { return entry.key == added.key; });
    }
    entries.insert(entries.begin() + random.Between(0, std::ssize(entries)), added);
  }
  return Record(std::move(entries));
}

// `like` is of the same type.
Record Changed(const Record& part, const Record& like, Random& random) {
  if (random.Chance(0.05)) return AnyType(random);
  if (like != part && random.Chance(0.3)) return like;
  if (const Record::List* list = part.AsList()) return Regrouped(*list, *like.AsList(), random);
  if (const Record::Map* map = part.AsMap()) return Regrouped(*map, *like.AsMap(), random);
  if (const std::optional<bool> flag = part.AsFlag()) return Record(!*flag);
  return part.AsReal() ? AwkwardNumber(part, random) : like;
}

}  // namespace

Record MutateRecord(const Record& record, std::span<const Record> donors, Random& random) {
  std::vector<Part> parts;
  ListParts("", record, parts);
  const Part part = AnyOf(parts, random);

  std::vector<Part> likes;
  for (int i = 0; i < 4; ++i) ListParts("", AnyOf(donors, random), likes);
  const bool any_key = random.Chance(0.1);
  std::erase_if(likes, [&](const Part& like) {
    return (like.key != part.key && !any_key) ||
           like.record->data().index() != part.record->data().index();
  });
  const Record& like = likes.empty() ? *part.record : *AnyOf(likes, random).record;
  return Replaced(record, *part.record, Changed(*part.record, like, random));
}

}  // namespace goap::fuzz
