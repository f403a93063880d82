#include "goap/record.h"

#include <charconv>
#include <cmath>
#include <system_error>

namespace goap {

Record Record::Refused(const char* cause) {
  Record record;
  record.refusal_ = cause;
  return record;
}

std::optional<bool> Record::AsFlag() const {
  const bool* flag = std::get_if<bool>(&data_);
  return flag != nullptr ? std::optional(*flag) : std::nullopt;
}

std::optional<int64_t> Record::AsWhole() const {
  if (const int64_t* whole = std::get_if<int64_t>(&data_)) return *whole;
  if (const double* real = std::get_if<double>(&data_)) {
    // A larger real may be a whole number that was rounded on its way here.
    if (std::abs(*real) < 0x1p53 && *real == std::floor(*real)) return static_cast<int64_t>(*real);
  }
  if (const std::string* text = AsText()) {
    int64_t whole = 0;
    const char* end = text->data() + text->size();
    const std::from_chars_result result = std::from_chars(text->data(), end, whole);
    if (result.ec == std::errc() && result.ptr == end) return whole;
  }
  return std::nullopt;
}

std::optional<double> Record::AsReal() const {
  if (const double* real = std::get_if<double>(&data_)) {
    return std::isfinite(*real) ? std::optional(*real) : std::nullopt;
  }
  const std::optional<int64_t> whole = AsWhole();
  return whole ? std::optional(static_cast<double>(*whole)) : std::nullopt;
}

const Record* Record::Find(std::string_view key) const {
  if (const Map* map = AsMap()) {
    for (const Entry& entry : *map) {
      if (entry.key == key) return &entry.value;
    }
  }
  return nullptr;
}

Record& Record::operator[](std::string_view key) {
  Map& map = AsMap() != nullptr ? std::get<Map>(data_) : data_.emplace<Map>();
  for (Entry& entry : map) {
    if (entry.key == key) return entry.value;
  }
  map.push_back({std::string(key), Record()});
  return map.back().value;
}

Record& Record::Append(Record item) {
  List& list = AsList() != nullptr ? std::get<List>(data_) : data_.emplace<List>();
  return list.emplace_back(std::move(item));
}

bool operator==(const Record& a, const Record& b) { return a.data_ == b.data_; }

}  // namespace goap
