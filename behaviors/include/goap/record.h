#ifndef GOAP_RECORD_H_
#define GOAP_RECORD_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace goap {

// A snapshot, or a part of one: a tree of plain values keyed by name, free of any file format.
//
// An encoding need not keep numbers' types apart, because `AsWhole` and `AsReal` read across them.
// It may write a whole number as decimal text, which it must do above 2^53 if JavaScript is to
// read it, and a real that has no fraction as a whole number.
class Record {
 public:
  struct Entry;
  using List = std::vector<Record>;
  using Map = std::vector<Entry>;  // In the order written.
  using Data = std::variant<std::monostate, bool, int64_t, double, std::string, List, Map>;

  Record();
  explicit Record(Data data);

  // An empty record in the place of a save that could not be taken. No file is written from a
  // record that has one anywhere in it. `cause` must be a literal.
  static Record Refused(const char* cause);

  const Data& data() const { return data_; }
  // Why the save was refused, or null.
  const char* refusal() const { return refusal_; }

  // Each gives nothing, or null, if the record holds something else.
  std::optional<bool> AsFlag() const;
  std::optional<int64_t> AsWhole() const;
  std::optional<double> AsReal() const;  // Always finite.
  const std::string* AsText() const { return std::get_if<std::string>(&data_); }
  const List* AsList() const { return std::get_if<List>(&data_); }
  const Map* AsMap() const { return std::get_if<Map>(&data_); }

  // Null if this is not a map or has no such key.
  const Record* Find(std::string_view key) const;

  // Both first make the record an empty map, or list, if it is anything else. The reference that
  // they return lasts until the next addition to this record.
  Record& operator[](std::string_view key);
  Record& Append(Record item);
  Record& Append();

  friend bool operator==(const Record& a, const Record& b);

 private:
  Data data_;
  const char* refusal_ = nullptr;
};

struct Record::Entry {
  std::string key;
  Record value;

  friend bool operator==(const Entry&, const Entry&) = default;
};

inline Record::Record() = default;
inline Record::Record(Data data) : data_(std::move(data)) {}
inline Record& Record::Append() { return Append(Record()); }

}  // namespace goap

#endif  // GOAP_RECORD_H_
