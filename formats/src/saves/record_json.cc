#include "formats/src/saves/record_json.h"

#include <algorithm>
#include <cmath>
#include <istream>
#include <iterator>
#include <optional>
#include <string>
#include <utility>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/fault.h"
#include "formats/src/syntax/text_buffer.h"

namespace goap::internal::inline formats {
namespace {

// `keys` is scratch memory.
std::optional<std::string_view> RepeatedKey(const Record::Map& map,
                                            std::vector<std::string_view>& keys) {
  keys.clear();
  for (const Record::Entry& entry : map) keys.push_back(entry.key);
  std::ranges::sort(keys);
  const auto repeated = std::ranges::adjacent_find(keys);
  return repeated != keys.end() ? std::optional(*repeated) : std::nullopt;
}

class RecordEncoder {
 public:
  explicit RecordEncoder(size_t depth) : outer_depth_(depth) {}

  Json Encode(const Record& record) {
    if (record.refusal() != nullptr) Refuse(Cat("is no save: ", record.refusal()));
    return std::visit([&](const auto& value) { return EncodeValue(value); }, record.data());
  }

 private:
  // A map's key, or else an index in a list.
  struct PathStep {
    const std::string* key = nullptr;
    size_t index = 0;
  };

  static Json EncodeValue(std::monostate /*nothing*/) { return nullptr; }
  static Json EncodeValue(bool flag) { return flag; }
  static Json EncodeValue(int64_t whole) {
    return IsSafeInJson(whole) ? Json(whole) : Json(std::to_string(whole));
  }
  Json EncodeValue(double real) const {
    if (!std::isfinite(real)) Refuse("is not finite");
    return real;
  }
  Json EncodeValue(const std::string& text) const { return Utf8(text); }

  Json EncodeValue(const Record::List& list) {
    Descend();
    Json::array_t entries;
    entries.reserve(list.size());
    for (const Record& entry : list) {
      entries.push_back(Encode(entry));
      ++path_.back().index;
    }
    path_.pop_back();
    return entries;
  }

  Json EncodeValue(const Record::Map& map) {
    if (const auto key = RepeatedKey(map, keys_))
      Refuse(Cat("has the key ", Shown(*key), " twice"));
    Descend();
    Json::object_t entries;
    entries.reserve(map.size());
    for (const auto& [key, value] : map) {
      path_.back().key = &key;
      entries.emplace_back(Utf8(key), Encode(value));
    }
    path_.pop_back();
    return entries;
  }

  void Descend() {
    if (outer_depth_ + path_.size() == kMaxNesting) throw TooDeep(0);
    path_.emplace_back();
  }

  std::string_view Utf8(std::string_view text) const {
    for (size_t at = 0; at < text.size();) {
      if (NextCharacter(text, at) == kMalformed) Refuse("is not UTF-8");
    }
    return text;
  }

  [[noreturn]] void Refuse(std::string_view problem) const {
    std::string path;
    for (const PathStep& step : path_) {
      path +=
          step.key != nullptr ? Cat(path.empty() ? "" : ".", *step.key) : Cat("[", step.index, "]");
    }
    throw Fault{0, Cat(path_.empty() ? "it" : Quoted(path), " ", problem)};
  }

  size_t outer_depth_;
  std::vector<PathStep> path_;
  std::vector<std::string_view> keys_;
};

// Builds the record from the parser's events. A crowd's has millions of values.
class RecordReader final : public Json::json_sax_t {
 public:
  explicit RecordReader(std::string_view text) : text_(text), buffer_(text) {}

  ParsedRecord Read() && {
    std::istream stream(&buffer_);
    Json::sax_parse(stream, this, Json::input_format_t::json, /*strict=*/true,
                    /*ignore_comments=*/true);
    if (fault_) return {{}, {}, std::move(fault_)};
    return {std::move(values_.front()), std::move(key_offsets_), std::nullopt};
  }

  bool null() override { return Add(std::monostate()); }
  bool boolean(bool flag) override { return Add(flag); }
  // A host may have written a large real without its point.
  bool number_integer(int64_t whole) override {
    return IsSafeInJson(whole) ? Add(whole) : Add(static_cast<double>(whole));
  }
  bool number_unsigned(uint64_t whole) override {
    return std::in_range<int64_t>(whole) ? number_integer(static_cast<int64_t>(whole))
                                         : Add(static_cast<double>(whole));
  }
  bool number_float(double real, const std::string& /*text*/) override { return Add(real); }
  bool string(std::string& text) override { return Add(text); }
  bool binary(binary_t& /*bytes*/) override { return false; }

  bool key(std::string& text) override {
    if (open_.size() == 1) key_offsets_.push_back(text_.rfind('"', buffer_.offset() - 2));
    keys_.push_back(text);
    return true;
  }

  bool start_array(size_t /*size*/) override { return Open(); }
  bool end_array() override {
    const auto first = Close();
    Record::List list(std::make_move_iterator(first), std::make_move_iterator(values_.end()));
    values_.erase(first, values_.end());
    return Add(std::move(list));
  }

  bool start_object(size_t /*size*/) override { return Open(); }
  bool end_object() override {
    const auto first = Close();
    const auto size = values_.end() - first;
    const auto first_key = keys_.end() - size;
    Record::Map map;
    map.reserve(size);
    for (ptrdiff_t i = 0; i < size; ++i)
      map.push_back({std::move(first_key[i]), std::move(first[i])});
    keys_.erase(first_key, keys_.end());
    values_.erase(first, values_.end());
    if (const auto repeated = RepeatedKey(map, scratch_)) {
      return Stop({buffer_.offset() - 1, "the save is corrupt",
                   Cat("the map that ends here has the key ", Shown(*repeated), " twice")});
    }
    return Add(std::move(map));
  }

  // `position` counts from 1, and passes the text's size only if more was needed.
  bool parse_error(size_t position, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    if (position > text_.size()) return Stop({text_.size(), "the save is truncated"});
    return Stop({position - 1, "the save is corrupt", "this is not JSON"});
  }

 private:
  bool Stop(Fault fault) {
    fault_ = std::move(fault);
    return false;
  }
  bool Add(Record::Data data) {
    values_.emplace_back(std::move(data));
    return true;
  }
  bool Open() {
    if (open_.size() == kMaxNesting) return Stop(TooDeep(buffer_.offset() - 1));
    open_.push_back(std::ssize(values_));
    return true;
  }
  // Gives the first value of the list or map that ends.
  Record::List::iterator Close() {
    const auto first = values_.begin() + open_.back();
    open_.pop_back();
    return first;
  }

  std::string_view text_;
  TextBuffer buffer_;
  // What the open lists and maps have so far, and where in `values_` each begins.
  Record::List values_;
  std::vector<std::string> keys_;
  std::vector<ptrdiff_t> open_;
  std::vector<size_t> key_offsets_;
  std::vector<std::string_view> scratch_;
  std::optional<Fault> fault_;
};

}  // namespace

Json RecordJson(const Record& record, size_t depth) { return RecordEncoder(depth).Encode(record); }

ParsedRecord ReadRecord(std::string_view text) { return RecordReader(text).Read(); }

}  // namespace goap::internal::inline formats
