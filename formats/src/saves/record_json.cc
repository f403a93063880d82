#include "formats/src/saves/record_json.h"

#include <algorithm>
#include <cmath>
#include <istream>
#include <iterator>
#include <optional>
#include <streambuf>
#include <string>
#include <utility>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/fault.h"
#include "formats/internal/literal.h"
#include "nlohmann/json.hpp"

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

class RecordWriter {
 public:
  RecordWriter(size_t depth, JsonWriter& json) : outer_depth_(depth), json_(json) {}

  void Write(const Record& record) {
    if (record.refusal() != nullptr) Refuse(Cat("is no save: ", record.refusal()));
    std::visit([this](const auto& value) { WriteValue(value); }, record.data());
  }

 private:
  // A map's key, or else a place in a list.
  struct Turn {
    const std::string* key = nullptr;
    size_t index = 0;
  };

  void WriteValue(std::monostate /*nothing*/) { json_.Null(); }
  void WriteValue(bool flag) { json_.Bool(flag); }
  void WriteValue(int64_t whole) {
    IsSafeInJson(whole) ? json_.Whole(whole) : json_.String(std::to_string(whole));
  }
  void WriteValue(double real) {
    if (!std::isfinite(real)) Refuse("is not finite");
    const std::string text = NumberText(real);
    json_.Token(text.find_first_of(".e") == std::string::npos ? text + ".0" : text);
  }
  void WriteValue(const std::string& text) { json_.String(Utf8(text)); }

  void WriteValue(const Record::List& list) {
    Descend();
    json_.BeginArray();
    for (const Record& entry : list) {
      Write(entry);
      ++way_.back().index;
    }
    json_.EndArray();
    way_.pop_back();
  }

  void WriteValue(const Record::Map& map) {
    if (const auto key = RepeatedKey(map, keys_))
      Refuse(Cat("has the key ", Shown(*key), " twice"));
    Descend();
    json_.BeginObject();
    for (const auto& [key, value] : map) {
      way_.back().key = &key;
      json_.Key(Utf8(key));
      Write(value);
    }
    json_.EndObject();
    way_.pop_back();
  }

  void Descend() {
    if (outer_depth_ + way_.size() == kMaxNesting) throw TooDeep(0);
    way_.emplace_back();
  }

  std::string_view Utf8(std::string_view text) const {
    for (size_t at = 0; at < text.size();) {
      if (NextCharacter(text, at) == kMalformed) Refuse("is not UTF-8");
    }
    return text;
  }

  [[noreturn]] void Refuse(std::string_view problem) const {
    std::string path;
    for (const Turn& turn : way_) {
      path +=
          turn.key != nullptr ? Cat(path.empty() ? "" : ".", *turn.key) : Cat("[", turn.index, "]");
    }
    throw Fault{0, Cat(way_.empty() ? "it" : Quoted(path), " ", problem)};
  }

  size_t outer_depth_;
  JsonWriter& json_;
  std::vector<Turn> way_;
  std::vector<std::string_view> keys_;
};

// Feeds the parser, whose events carry no positions, and knows how far it has come.
class TextFeed final : public std::streambuf {
 public:
  explicit TextFeed(std::string_view text) {
    char* const begin = const_cast<char*>(text.data());  // Nothing is put back.
    setg(begin, begin, begin + text.size());
  }

  size_t offset() const { return gptr() - eback(); }
};

class RecordReader final : public nlohmann::json::json_sax_t {
 public:
  explicit RecordReader(std::string_view text) : text_(text), feed_(text) {}

  ParsedRecord Read() && {
    std::istream stream(&feed_);
    nlohmann::json::sax_parse(stream, this, nlohmann::json::input_format_t::json, /*strict=*/true,
                              /*ignore_comments=*/true);
    return {std::move(values_.front()), std::move(key_offsets_)};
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
    if (open_.size() == 1) key_offsets_.push_back(text_.rfind('"', feed_.offset() - 2));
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
      throw Fault{feed_.offset() - 1, "the save is corrupt",
                  Cat("the map that ends here has the key ", Shown(*repeated), " twice")};
    }
    return Add(std::move(map));
  }

  // `position` counts from 1, and passes the text's size only if more was needed.
  bool parse_error(size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    if (position > text_.size()) throw Fault{text_.size(), "the save is truncated"};
    throw Fault{position - 1, "the save is corrupt", "this is not JSON"};
  }

 private:
  bool Add(Record::Data data) {
    values_.emplace_back(std::move(data));
    return true;
  }
  bool Open() {
    if (open_.size() == kMaxNesting) throw TooDeep(feed_.offset() - 1);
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
  TextFeed feed_;
  // What the open lists and maps have so far, and where in `values_` each begins.
  Record::List values_;
  std::vector<std::string> keys_;
  std::vector<ptrdiff_t> open_;
  std::vector<size_t> key_offsets_;
  std::vector<std::string_view> scratch_;
};

}  // namespace

void WriteRecord(const Record& record, size_t depth, JsonWriter& json) {
  RecordWriter(depth, json).Write(record);
}

ParsedRecord ReadRecord(std::string_view text) { return RecordReader(text).Read(); }

}  // namespace goap::internal::inline formats
