#ifndef GOAP_FORMATS_SRC_DOMAIN_DECLARATION_H_
#define GOAP_FORMATS_SRC_DOMAIN_DECLARATION_H_

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "formats/internal/document.h"
#include "formats/src/domain/template.h"
#include "formats/src/syntax/error_log.h"
#include "formats/src/syntax/fields.h"
#include "goap/domain_builder.h"

namespace goap::internal::inline formats {

// Where a declaration is, so that it can be read later.
struct DeclarationSource {
  const Item* key;
  const Item* body;
  Row row;
  std::string prefix = {};
};

// One named entry of a section, such as an action, with its template's variables filled in. Its
// fields are read by functions from text to a value, whose faults it places and logs. A field with
// a fault is left out, so that reading can go on.
class Declaration {
 public:
  // Whether its name may be that of an object's fact, such as "pile.amount".
  enum class Dots : bool { kRefused, kAllowed };

  Declaration(const Item& key, const Item& body, const Row& row, ErrorLog& log,
              Dots dots = Dots::kRefused);
  // The source must outlive it.
  Declaration(const DeclarationSource& source, ErrorLog& log)
      : Declaration(*source.key, *source.body, source.row, log) {
    Qualify(source.prefix);
  }

  DeclarationSource source() const { return {&key_, &body_, row_, prefix_}; }
  // Puts that before its name, as a kind and a dot go before the name of an object's fact.
  void Qualify(std::string prefix) {
    prefix_ = std::move(prefix);
    name_.insert(0, prefix_);
  }

  const std::string& name() const { return name_; }
  // As it is written, with a template's variables.
  std::string_view key() const { return key_.text; }
  const Item& body() const { return body_; }
  const Places& places() const { return places_; }
  // Whether nothing has been logged for it.
  bool sound() const { return log_.count() == errors_before_; }

  // Logs a body that is no mapping, and unknown keys. `note` is always known, and so is `for`, but
  // in a part.
  void ExpectKeys(std::initializer_list<std::string_view> keys);

  // The field's value, or null if it has none. A body that is a scalar is the field `start`, or
  // `is`.
  const Item* Find(std::string_view field) const;

  // Sets `value`, if the field is there. The literal `field` must outlive `places()`.
  template <typename Value, typename Read>
  void Get(std::string_view field, Value& value, Read read) {
    if (const Item* item = Find(field)) {
      Entry(field, *item, Row::Use::kExpression,
            [&](std::string_view text) { value = read(text); });
    }
  }

  // Reads a list, or one value that stands for a list of one.
  template <typename Read>
  auto List(std::string_view field, Read read) {
    std::vector<std::invoke_result_t<Read, std::string_view>> values;
    const std::vector<const Item*> entries = Entries(field);
    values.reserve(entries.size());
    for (const Item* item : entries) {
      Entry(field, *item, Row::Use::kExpression,
            [&](std::string_view text) { values.push_back(read(text)); });
    }
    return values;
  }

  // Calls `read` for each entry of a field whose entries have fields of their own.
  void ForEachPart(std::string_view field, const std::function<void(Declaration&)>& read);

  std::string Note();

  // Logs an error at an entry of a field, or at the name.
  void Fail(std::string_view field, size_t entry, std::string cause, std::string cure = {});
  // Logs the errors that the builder has found since it had `known` of them.
  void Collect(const DomainBuilder& builder, size_t known);

 private:
  using Reader = std::function<void(std::string_view)>;

  std::vector<const Item*> Entries(std::string_view field) const;
  void Entry(std::string_view field, const Item& item, Row::Use use, const Reader& read);
  // Gives `read` the scalar's filled text. Its fault is thrown on with an offset in the source.
  void Scan(const Item& scalar, Row::Use use, const Reader& read) const;

  const Item& key_;
  const Item& body_;
  const Row& row_;
  ErrorLog& log_;
  size_t errors_before_;
  Places places_;
  std::string name_;
  std::string prefix_;
  // The field, if it is one of `ForEachPart`.
  std::string_view part_of_;
};

// Calls `declare` for each entry of the section, and for each row of an entry that is a template.
// `bulk` is that of the document so far. The section may also be one kind's, under "kinds".
void ForEachDeclaration(const Item& root, std::string_view section, size_t limit, Bulk& bulk,
                        ErrorLog& log, const std::function<void(Declaration&)>& declare);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_DOMAIN_DECLARATION_H_
