#include "formats/src/domain/declaration.h"

#include <algorithm>
#include <utility>

#include "base/internal/text.h"
#include "formats/internal/literal.h"
#include "formats/src/syntax/limits.h"

namespace goap::internal::inline formats {

Declaration::Declaration(const Item& key, const Item& body, const Row& row, ErrorLog& log,
                         Dots dots)
    : key_(key),
      body_(body),
      row_(row),
      log_(log),
      errors_before_(log.count()),
      places_(key.offset) {
  Scan(key, Row::Use::kName, [&](std::string_view text) {
    if (const size_t dollar = text.find('$'); dollar != std::string_view::npos) {
      throw Fault{dollar, Cat(Shown(text), " has a variable but no rows"),
                  "add for: [{name: value}, ...]"};
    }
    const size_t dot = dots == Dots::kAllowed ? text.find('.') : std::string_view::npos;
    name_ = ReadName(text.substr(0, dot));
    if (dot != std::string_view::npos) name_ += Cat(".", ReadName(text.substr(dot + 1)));
  });
}

void Declaration::ExpectKeys(std::initializer_list<std::string_view> keys) {
  const std::string subject =
      part_of_.empty() ? Shown(name_) : Cat("the ", part_of_, " of ", Shown(name_));
  if (body_.mapping()) {
    std::vector<std::string_view> known = keys;
    known.emplace_back("note");
    if (part_of_.empty()) known.emplace_back("for");
    CheckKeys(body_, known, subject, log_);
  } else if (!body_.blank()) {
    log_.Add({body_.offset, Cat("expected a mapping for ", subject, ", found ", body_.Describe()),
              Cat("write {", *keys.begin(), ": ...}")});
  }
}

const Item* Declaration::Find(std::string_view field) const {
  const Item* item =
      body_.scalar() && (field == "start" || field == "is") ? &body_ : body_.Find(field);
  if (item != nullptr) item = row_.Follow(item);
  return item != nullptr && !item->empty() ? item : nullptr;
}

void Declaration::ForEachPart(std::string_view field,
                              const std::function<void(Declaration&)>& read) {
  for (const Item* item : Entries(field)) {
    places_.Add(field, item->offset);
    Declaration part(key_, *item, row_, log_);
    part.places_ = Places(item->offset);
    part.part_of_ = field;
    read(part);
    part.Note();
  }
}

std::string Declaration::Note() {
  std::string note;
  if (const Item* item = Find("note")) {
    Entry("note", *item, Row::Use::kNote, [&](std::string_view text) { note = text; });
  }
  return note;
}

void Declaration::Fail(std::string_view field, size_t entry, std::string cause, std::string cure) {
  log_.Add({places_.Find(field, entry), std::move(cause), std::move(cure)});
}

void Declaration::Collect(const DomainBuilder& builder, size_t known) {
  for (const BuildError& error : builder.errors().subspan(known)) {
    Fail(error.field, error.entry, error.message);
  }
}

std::vector<const Item*> Declaration::Entries(std::string_view field) const {
  const Item* const item = Find(field);
  if (item == nullptr || item->blank()) return {};
  if (!item->list()) return {item};
  std::vector<const Item*> entries;
  for (const Item* child : item->children) {
    // A list within the list comes from an alias or a variable, and is spliced in.
    const Item& entry = *row_.Follow(child);
    if (entry.list()) {
      entries.insert(entries.end(), entry.children.begin(), entry.children.end());
    } else if (!entry.empty()) {
      entries.push_back(&entry);
    }
  }
  return entries;
}

void Declaration::Entry(std::string_view field, const Item& item, Row::Use use,
                        const Reader& read) {
  try {
    if (!item.scalar()) {
      const bool pairs = item.mapping() && use == Row::Use::kExpression;
      throw Fault{item.offset, Cat("expected a single value, found ", item.Describe()),
                  pairs ? "write \"flag\", \"not flag\" or \"fact = value\", with no colon" : ""};
    }
    Scan(item, use, read);
    places_.Add(field, item.offset);
  } catch (const Fault& fault) {
    log_.Add(fault, Cat("the ", field == "is" ? "definition" : field, " of ", Shown(name_)));
  }
}

void Declaration::Scan(const Item& scalar, Row::Use use, const Reader& read) const {
  bool filled = false;
  try {
    const std::string text = row_.Fill(scalar.text, use);
    filled = true;
    read(text);
  } catch (Fault& fault) {
    if (filled) fault.offset = row_.Origin(scalar.text, use, fault.offset);
    fault.offset = SourceOffset(log_.source().text(), scalar, fault.offset);
    throw;
  }
}

void ForEachDeclaration(const Item& root, std::string_view section, size_t limit, Bulk& bulk,
                        ErrorLog& log, const std::function<void(Declaration&)>& declare) {
  const Item* const entries = Section(root, section);
  if (entries == nullptr) return;

  // Limits first, so that a template that multiplies out costs no time.
  size_t count = 0;
  for (size_t i = 0; i < entries->size(); ++i) {
    const Item& key = entries->key(i);
    const Item& body = entries->value(i);
    const Item* const rows = body.Find("for");
    const size_t copies = rows != nullptr && rows->list() ? rows->children.size() : 1;
    count += copies;
    if (count > limit) throw TooMany(key.offset, limit, section);
    if (copies < 2) continue;
    bulk.Add({copies * (body.bulk.values - rows->bulk.values),
              copies * (body.bulk.bytes - rows->bulk.bytes + key.bulk.bytes)},
             key.offset);
  }

  for (size_t i = 0; i < entries->size(); ++i) {
    const auto declare_with = [&](const Row& row) {
      Declaration declaration(
          entries->key(i), entries->value(i), row, log,
          section == "renames" ? Declaration::Dots::kAllowed : Declaration::Dots::kRefused);
      declare(declaration);
    };
    const Item* const rows = entries->value(i).Find("for");
    if (rows == nullptr) {
      log.Try([&] { declare_with(Row()); });
      continue;
    }
    // An error in the template itself would recur in every row.
    const size_t enough_errors = log.count() + 20;
    for (const Item* row : rows->list() ? rows->children : std::span(&rows, 1)) {
      log.Try([&] { declare_with(Row(*row, bulk)); });
      if (log.count() >= enough_errors) break;
    }
  }
}

}  // namespace goap::internal::inline formats
