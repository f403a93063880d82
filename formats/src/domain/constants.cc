#include "formats/internal/constants.h"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "base/internal/text.h"
#include "formats/internal/document.h"
#include "formats/internal/file.h"
#include "formats/internal/literal.h"
#include "formats/src/syntax/document_reader.h"
#include "formats/src/syntax/error_log.h"

namespace goap::internal::inline formats {
namespace {

class ConstantFinder {
 public:
  explicit ConstantFinder(const Source& source) : source_(source) {}

  std::vector<Constant> Find(const Item& root) {
    for (const std::string_view section : {"derived", "facts", "actions", "timers", "goals"}) {
      const Item* all = root.Find(section);
      for (size_t i = 0; all != nullptr && all->mapping() && i < all->size(); ++i) {
        AddDeclaration(all->key(i).text, all->value(i), section == "derived");
      }
    }
    if (const Item* away = root.Find("away")) Add("away.limit", away->Find("limit"));
    Add("travel_cost", root.Find("travel_cost"));
    std::ranges::sort(found_, {}, &Constant::offset);
    return std::move(found_);
  }

 private:
  void AddDeclaration(std::string_view name, const Item& body, bool is_derived) {
    if (is_derived) Add(std::string(name), body.scalar() ? &body : body.Find("is"));
    for (const char* key : {"rate", "cap", "max", "cost", "duration", "every", "priority"}) {
      Add(Cat(name, ".", key), body.Find(key));
    }
    if (const Item* rows = body.Find("for")) AddRows(name, *rows);
  }

  void AddRows(std::string_view declaration, const Item& rows) {
    if (!tables_.insert(&rows).second) return;
    if (rows.list()) {
      for (const Item* row : rows.children) AddRows(declaration, *row);
    }
    for (size_t i = 1; rows.mapping() && i < rows.size(); ++i) {
      const std::string name = Cat(rows.value(0).text, ".", rows.key(i).text);
      Add(names_.contains(name) ? Cat(declaration, ".", name) : name, &rows.value(i));
    }
  }

  void Add(std::string name, const Item* item) {
    if (item == nullptr || !item->scalar()) return;
    const std::optional<Numeral> number = ScanNumeral(item->text);
    const size_t offset = SourceOffset(source_.text(), *item, 0);
    if (!number || number->length != item->text.size() ||
        !source_.text().substr(offset).starts_with(item->text) || !offsets_.insert(offset).second) {
      return;
    }
    const Diagnostic place = source_.Diagnose({offset, ""});
    names_.insert(name);
    found_.push_back({std::move(name), std::string(item->text), place.line, place.column, offset});
  }

  const Source& source_;
  std::vector<Constant> found_;
  std::set<std::string> names_;
  std::set<size_t> offsets_;
  std::set<const Item*> tables_;
};

}  // namespace

std::string Constants::With(std::vector<Constant> changed) const {
  std::ranges::sort(changed, std::greater(), &Constant::offset);
  std::string result = text;
  for (const Constant& each : changed) {
    const auto old = std::ranges::find(all, each.offset, &Constant::offset);
    result.replace(each.offset, old->value.size(), each.value);
  }
  return result;
}

Constants FindConstants(std::string_view bytes, std::string_view name) {
  Constants constants;
  constants.errors = ReadSource(bytes, name, kMaxFileBytes, [&](ErrorLog& log) {
    constants.text = log.source().text();
    constants.all = ConstantFinder(log.source()).Find(ReadDocument(log.source()).root());
  });
  return constants;
}

}  // namespace goap::internal::inline formats
