#ifndef GOAP_FORMATS_SRC_SYNTAX_FIELDS_H_
#define GOAP_FORMATS_SRC_SYNTAX_FIELDS_H_

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/internal/document.h"
#include "formats/internal/fault.h"
#include "formats/src/syntax/error_log.h"

// Helps to read the parts of a file that nest freely and have no templates, such as trees.
namespace goap::internal::inline formats {

// "expected `what`, found" the item.
Fault Expected(std::string_view what, const Item& found, std::string cure = {});

// Returns what `read` makes of a scalar's text. Its fault is thrown on with an offset in the
// source.
template <typename Read>
auto Scan(const Item& scalar, const Source& source, Read read) {
  if (!scalar.scalar()) throw Expected("a single value", scalar);
  try {
    // Within straight quotes, curly ones are meant.
    RefuseCurlyQuotes(source.text().substr(scalar.offset, scalar.text.size()));
    return read(scalar.text);
  } catch (Fault& fault) {
    fault.offset = SourceOffset(source.text(), scalar, fault.offset);
    throw;
  }
}

// Returns what `read` makes of a part of `text`. Its fault is thrown on with an offset in `text`.
template <typename Read>
auto ScanPart(std::string_view text, std::string_view part, Read read) {
  try {
    return read(part);
  } catch (Fault& fault) {
    if (!part.empty()) fault.offset += static_cast<size_t>(part.data() - text.data());
    throw;
  }
}

// A note, in which no character is a mistake.
std::string FreeText(const Item& item);

// A list's entries but for the empty ones, or else the item as a list of one.
std::vector<const Item*> Entries(const Item& item);

// Logs each key of a mapping that is not among the known ones.
void CheckKeys(const Item& mapping, std::span<const std::string_view> known,
               std::string_view context, ErrorLog& log);

// The mapping of named entries under `key`, or null if there are none. Throws at anything else.
const Item* Section(const Item& parent, std::string_view key);

// Where the parts of one declaration stand in the source.
class Places {
 public:
  explicit Places(size_t name) : name_(name) {}

  // Adds the field's next entry. `field` must outlive the places.
  void Add(std::string_view field, size_t offset) { entries_[field].push_back(offset); }
  // The place of the name, if the field has no such entry.
  size_t Find(std::string_view field = {}, size_t entry = 0) const;

 private:
  size_t name_;
  std::map<std::string_view, std::vector<size_t>> entries_;
};

// A mapping with known keys. A fault in one field is logged, and reading goes on with the next.
class Fields {
 public:
  // Logs unknown keys, and throws if the item is neither a mapping nor empty. Messages end with
  // "in `context`".
  Fields(const Item& item, std::initializer_list<std::string_view> keys, std::string context,
         ErrorLog& log);

  // Whether nothing has been logged since it was made.
  bool sound() const { return log_.count() == errors_before_; }

  // Calls `read` with the field's value, if it has one.
  void With(std::string_view key, const std::function<void(const Item&)>& read) const;
  // Sets `value` from the field's text, if it has one.
  template <typename Value, typename Read>
  void Get(std::string_view key, Value& value, Read read) const {
    With(key, [&](const Item& item) { value = Scan(item, log_.source(), read); });
  }
  // Free text, or empty.
  std::string Text(std::string_view key) const;

 private:
  const Item& item_;
  std::string context_;
  ErrorLog& log_;
  size_t errors_before_;
};

// Calls `read(name, body)` for each entry of `parent`'s mapping under `key`, and logs its faults.
void ForEachNamed(const Item& parent, std::string_view key, size_t limit, ErrorLog& log,
                  const std::function<void(const Item&, const Item&)>& read);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_SYNTAX_FIELDS_H_
