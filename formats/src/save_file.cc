#include "goap/save_file.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "absl/strings/str_format.h"
#include "formats/src/declaration.h"
#include "formats/src/document.h"
#include "formats/src/error_log.h"
#include "formats/src/file.h"
#include "formats/src/json_writer.h"
#include "formats/src/literal.h"
#include "formats/src/unicode.h"
#include "worldstate/src/text.h"

namespace goap {
namespace internal {
namespace {

constexpr std::string_view kSaveFormat = "goap save";
constexpr int64_t kVersion = 1;
// An agent has some 200 values, and a crowd may have hundreds of thousands of agents.
constexpr size_t kSaveScale = 16;
constexpr size_t kMaxSaveBytes = size_t{1} << 30;
constexpr size_t kEnvelopeBytes = 128;

// Whether JavaScript tells the number from its neighbors.
bool IsSafe(int64_t whole) {
  constexpr int64_t kFirstUnsafe = int64_t{1} << 53;
  return whole > -kFirstUnsafe && whole < kFirstUnsafe;
}

std::string_view Utf8(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    if (NextCharacter(text, at) == kMalformed) throw Fault{0, Cat(Shown(text), " is not UTF-8")};
  }
  return text;
}

void Write(const Record& record, JsonWriter& json) {
  if (const auto* flag = std::get_if<bool>(&record.data())) {
    json.Bool(*flag);
  } else if (const auto* whole = std::get_if<int64_t>(&record.data())) {
    IsSafe(*whole) ? json.Whole(*whole) : json.String(std::to_string(*whole));
  } else if (const auto* real = std::get_if<double>(&record.data())) {
    if (!std::isfinite(*real)) throw Fault{0, "a number is not finite"};
    const std::string text = NumberText(*real);
    json.Token(text.find_first_of(".e") == std::string::npos ? text + ".0" : text);
  } else if (const std::string* text = record.AsText()) {
    json.String(Utf8(*text));
  } else if (const Record::List* list = record.AsList()) {
    json.BeginArray();
    for (const Record& entry : *list) Write(entry, json);
    json.EndArray();
  } else if (const Record::Map* map = record.AsMap()) {
    json.BeginObject();
    for (const auto& [key, value] : *map) Write(value, json.Key(Utf8(key)));
    json.EndObject();
  } else {
    json.Null();
  }
}

Record Read(const Item& item, std::string_view source) {
  if (item.list()) {
    Record::List list;
    list.reserve(item.children.size());
    for (const Item* entry : item.children) list.push_back(Read(*entry, source));
    return Record(std::move(list));
  }
  if (item.mapping()) {
    Record::Map map;
    map.reserve(item.size());
    for (size_t i = 0; i < item.size(); ++i) {
      map.push_back({std::string(item.key(i).text), Read(item.value(i), source)});
    }
    return Record(std::move(map));
  }
  if (item.empty()) return {};
  if (source[item.offset] == '"') return Record(std::string(item.text));
  if (const std::optional<bool> flag = AsFlag(item.text)) return Record(*flag);
  const Numeral number = ReadNumeral(item.text);
  if (!number.has_point && number.whole && IsSafe(*number.whole)) return Record(*number.whole);
  return Record(*number.real);
}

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
  const std::optional<double> number = record.AsReal();
  if (!number) return Hash("z").value();
  return Hash("n").Add(std::bit_cast<uint64_t>(*number == 0 ? 0.0 : *number)).value();
}

std::string ChecksumText(const Record& record) {
  return absl::StrFormat("%016x", Checksum(record));
}

Document ReadSaveJson(std::string_view text) {
  if (Trimmed(text).empty()) throw Fault{0, "the save is empty"};
  try {
    return ReadJson(text, 0, kSaveScale);
  } catch (Fault& fault) {
    if (fault.fatal) throw;
    const bool truncated = fault.cause == kJsonEndsTooSoon;
    throw Fault{fault.offset, truncated ? "the save is truncated" : "the save is corrupt",
                truncated ? "" : fault.cause};
  }
}

Record ReadSave(std::string_view text, ErrorLog& log) {
  const Document document = ReadSaveJson(text);
  const Item& root = document.root();
  const Item* const format = root.Find("format");
  if (format == nullptr || format->text != kSaveFormat) {
    throw Fault{root.offset, "this is not a save of goap, or it is corrupt"};
  }
  const Item* const version = root.Find("version");
  const int64_t number = version != nullptr ? Read(*version, text).AsWhole().value_or(0) : 0;
  if (number > kVersion) {
    throw Fault{version->offset,
                Cat("the save has version ", number, ", which is newer than the ", kVersion,
                    " that this program reads"),
                "update the program"};
  }
  const Item* const data = root.Find("data");
  if (number < 1 || data == nullptr) {
    throw Fault{root.offset, "the save is corrupt", "its version or its data is missing"};
  }
  constexpr std::string_view kKeys[] = {"format", "version", "checksum", "data"};
  CheckKeys(root, kKeys, "a corrupt save", log);
  Record save = Read(*data, text);
  if (const Item* sum = root.Find("checksum"); sum != nullptr && sum->text != ChecksumText(save)) {
    throw Fault{sum->offset, "the save is corrupt", "its data does not match its checksum"};
  }
  return save;
}

}  // namespace
}  // namespace internal

absl::StatusOr<std::string> SaveToJson(const Record& save) {
  using internal::JsonWriter;
  try {
    if (std::holds_alternative<std::monostate>(save.data()))
      throw internal::Fault{0, "it is empty"};
    JsonWriter data;
    internal::Write(save, data);
    // Reading it back, at its depth in the file, proves that it is within the limits.
    if (data.text().size() > internal::kMaxSaveBytes - internal::kEnvelopeBytes) {
      throw internal::Fault{0, "it is larger than the limit of 1 GiB"};
    }
    const std::string nested = internal::Cat("[", data.text(), "]");
    const Record read = internal::Read(
        *internal::ReadJson(nested, 0, internal::kSaveScale).root().children[0], nested);
    JsonWriter json;
    json.BeginObject().Key("format").String(internal::kSaveFormat);
    json.Key("version").Whole(internal::kVersion);
    json.Key("checksum").String(internal::ChecksumText(read));
    return json.Key("data").Token(data.text()).EndObject().text();
  } catch (const internal::Fault& fault) {
    return internal::Invalid("cannot save the record: ", fault.Message());
  }
}

absl::StatusOr<Record> ParseSave(std::string_view text, std::string_view name) {
  Record save;
  const std::vector<Diagnostic> errors = internal::ReadSource(
      text, name, internal::kMaxSaveBytes,
      [&](internal::ErrorLog& log) { save = internal::ReadSave(log.source().text(), log); });
  if (!errors.empty()) return internal::ToStatus(errors);
  return save;
}

absl::Status WriteSaveFile(const std::string& path, const Record& save) {
  const absl::StatusOr<std::string> json = SaveToJson(save);
  if (!json.ok()) return internal::InFile(path, json.status());
  return internal::WriteFile(path, *json + "\n");
}

absl::StatusOr<Record> LoadSaveFile(const std::string& path) {
  const absl::StatusOr<std::string> text = internal::ReadFile(path, internal::kMaxSaveBytes);
  if (!text.ok()) return internal::InFile(path, text.status());
  return ParseSave(*text, path);
}

}  // namespace goap
