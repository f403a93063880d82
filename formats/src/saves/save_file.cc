#include "goap/save_file.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <new>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_format.h"
#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/file.h"
#include "formats/internal/json.h"
#include "formats/internal/reports.h"
#include "formats/internal/save_text.h"
#include "formats/src/saves/record_json.h"
#include "formats/src/syntax/error_log.h"

namespace goap {
namespace internal::inline formats {
namespace {

constexpr std::string_view kSaveFormat = "goap save";
constexpr int64_t kEnvelopeVersion = 1;
constexpr std::string_view kEnvelopeKeys[] = {"format", "version", "checksum", "data"};

// 64-bit FNV-1a.
class Hash {
 public:
  explicit Hash(std::string_view tag) { Add(tag); }

  Hash& Add(std::string_view bytes) {
    for (const char byte : bytes) AddByte(static_cast<unsigned char>(byte));
    return *this;
  }
  Hash& Add(uint64_t word) {
    for (int shift = 0; shift < 64; shift += 8) AddByte(word >> shift & 0xFF);
    return *this;
  }
  uint64_t value() const { return value_; }

 private:
  void AddByte(uint64_t byte) { value_ = (value_ ^ byte) * 0x100000001b3; }

  uint64_t value_ = 0xcbf29ce484222325;
};

// Depends on the values alone. A host may space them, spell numbers and order keys as it likes.
uint64_t Checksum(const Record& record) {
  if (const Record::List* list = record.AsList()) {
    Hash hash("l");
    for (const Record& entry : *list) hash.Add(Checksum(entry));
    return hash.value();
  }
  if (const Record::Map* map = record.AsMap()) {
    uint64_t sum = 0;
    for (const auto& [key, value] : *map) sum += Hash(key).Add(Checksum(value)).value();
    return Hash("m").Add(sum).value();
  }
  if (const std::string* text = record.AsText()) return Hash("s").Add(*text).value();
  if (const auto* flag = std::get_if<bool>(&record.data())) return Hash(*flag ? "t" : "f").value();
  if (const auto* whole = std::get_if<int64_t>(&record.data()); whole && !IsSafeInJson(*whole)) {
    return Hash("s").Add(std::to_string(*whole)).value();
  }
  const std::optional<double> number = record.AsReal();
  if (!number) return Hash("z").value();
  return Hash("n").Add(std::bit_cast<uint64_t>(*number == 0 ? 0.0 : *number)).value();
}

std::string ChecksumText(const Record& record) {
  return absl::StrFormat("%016x", Checksum(record));
}

bool IsText(const Record* record, std::string_view text) {
  return record != nullptr && record->AsText() != nullptr && *record->AsText() == text;
}

// A damaged save is nobody's mistake, so this throws nothing: a game may have no exceptions.
std::optional<Fault> ReadSave(std::string_view text, Record& save) {
  if (Trimmed(text).empty()) return Fault{0, "the save is empty"};
  ParsedRecord parsed = ReadRecord(text);
  if (parsed.fault) return parsed.fault;
  Record& root = parsed.record;
  if (!IsText(root.Find("format"), kSaveFormat)) {
    return Fault{0, "this is not a save of goap, or it is corrupt"};
  }
  const Record::Map& entries = *root.AsMap();
  const auto offset_of = [&](std::string_view key) {
    return parsed
        .key_offsets[std::ranges::find(entries, key, &Record::Entry::key) - entries.begin()];
  };
  const Record* const version = root.Find("version");
  const int64_t number = version != nullptr ? version->AsWhole().value_or(0) : 0;
  if (number > kEnvelopeVersion) {
    return Fault{offset_of("version"),
                 Cat("the save has version ", number, ", which is newer than the ",
                     kEnvelopeVersion, " that this program reads"),
                 "update the program"};
  }
  const Record* const data = root.Find("data");
  if (number < 1 || data == nullptr || *data == Record()) {
    return Fault{0, "the save is corrupt", "its version or its data is missing"};
  }
  // A damaged key must not pass for a checksum that was left out.
  for (const Record::Entry& entry : entries) {
    if (std::ranges::count(kEnvelopeKeys, entry.key) > 0) continue;
    return Fault{offset_of(entry.key), "the save is corrupt",
                 Cat("it has the unknown key ", Shown(entry.key))};
  }
  if (const Record* sum = root.Find("checksum"); sum && !IsText(sum, ChecksumText(*data))) {
    return Fault{offset_of("checksum"), "the save is corrupt",
                 "its data does not match its checksum, which an edit by hand must remove"};
  }
  save = std::move(root["data"]);
  return std::nullopt;
}

std::string WriteSave(const Record& save) {
  if (save == Record()) throw Fault{0, "it is empty"};
  // The data comes first, because the checksum relies on its depth being within the limit.
  Json data = RecordJson(save, /*depth=*/1);
  std::string text = JsonLine({{"format", kSaveFormat},
                               {"version", kEnvelopeVersion},
                               {"checksum", ChecksumText(save)},
                               {"data", std::move(data)}});
  // A file has a line end too.
  if (text.size() >= kMaxSaveBytes) throw Fault{0, "it is larger than the limit of 1 GiB"};
  return text;
}

}  // namespace

absl::StatusOr<std::string> ReadSaveText(const std::string& path) {
  absl::StatusOr<std::string> text = ReadFile(path, kMaxSaveBytes);
  if (!text.ok()) return InFile(path, text.status());
  return text;
}

}  // namespace internal::inline formats

absl::StatusOr<std::string> SaveToJson(const Record& save) {
  try {
    return internal::WriteSave(save);
  } catch (const internal::Fault& fault) {
    return internal::Invalid("cannot save the record: ", fault.Message());
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError("cannot save the record: there is not enough memory");
  }
}

absl::StatusOr<Record> ParseSave(std::string_view text, std::string_view name) {
  Record save;
  const std::vector<Diagnostic> errors =
      internal::ReadSource(text, name, internal::kMaxSaveBytes, [&](internal::ErrorLog& log) {
        if (const auto fault = internal::ReadSave(log.source().text(), save)) log.Add(*fault);
      });
  if (!errors.empty()) return internal::ToStatus(errors);
  return save;
}

absl::Status WriteSaveFile(const std::string& path, const Record& save) {
  const absl::StatusOr<std::string> json = SaveToJson(save);
  if (!json.ok()) return internal::InFile(path, json.status());
  return internal::WriteFile(path, *json + "\n");
}

absl::StatusOr<Record> LoadSaveFile(const std::string& path) {
  const absl::StatusOr<std::string> text = internal::ReadSaveText(path);
  if (!text.ok()) return text.status();
  return ParseSave(*text, path);
}

absl::StatusOr<std::string> KeepSaveFile(const std::string& path) {
  const absl::StatusOr<std::string> text = internal::ReadSaveText(path);
  if (!text.ok()) return text.status();
  return internal::KeepCopy(path, *text);
}

absl::StatusOr<RestoredFile> RestoreSaveFile(
    const std::string& path,
    absl::FunctionRef<absl::StatusOr<RestoreNotes>(const Record&)> restore) {
  const absl::StatusOr<std::string> text = internal::ReadSaveText(path);
  if (!text.ok()) return text.status();
  const absl::StatusOr<Record> save = ParseSave(*text, path);
  if (!save.ok()) return save.status();
  absl::StatusOr<RestoreNotes> notes = restore(*save);
  if (absl::IsNotFound(notes.status())) {  // Which would pass for a first start.
    notes = absl::InvalidArgumentError(notes.status().message());
  }
  if (!notes.ok()) return internal::InFile(path, notes.status());
  if (notes->empty()) return RestoredFile();
  absl::StatusOr<std::string> kept = internal::KeepCopy(path, *text);
  if (!kept.ok()) return kept.status();
  return RestoredFile{.notes = *std::move(notes), .kept = *std::move(kept)};
}

}  // namespace goap
