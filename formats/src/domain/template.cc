#include "formats/src/domain/template.h"

#include <algorithm>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/fault.h"
#include "formats/internal/literal.h"
#include "formats/src/syntax/limits.h"

namespace goap::internal::inline formats {
namespace {

// Whether a value is an expression of several parts, which `2 * $price` must not pull apart. A
// name, a number and a fragment such as `>=` are not.
bool IsCompound(std::string_view value) {
  const std::optional<Numeral> numeral = ScanNumeral(value);
  if (SkipWhile(value, 0, IsNameByte) == value.size()) return false;
  if (numeral && numeral->length == value.size()) return false;
  const size_t first = value.starts_with('-') || value.starts_with('!');
  return first < value.size() && (IsNameByte(value[first]) || value[first] == '(') &&
         (IsNameByte(value.back()) || value.back() == ')');
}

}  // namespace

Row::Row(const Item& values, Bulk& bulk) : values_(&values), bulk_(&bulk) {
  if (!values.mapping()) {
    throw Fault{values.offset, Cat("expected a row of variables, found ", values.Describe()),
                "write for: [{item: axe}, {item: pick}]"};
  }
  if (values.size() > kMaxParameters) throw TooMany(values.offset, kMaxParameters, "variables");
  for (size_t i = 0; i < values.size(); ++i) {
    const Item& key = values.key(i);
    if (key.text.empty() || SkipWhile(key.text, 0, IsNameByte) < key.text.size()) {
      throw Fault{key.offset, Cat(Shown(key.text), " cannot name a variable"),
                  "use letters, digits and _"};
    }
    if (IsDigit(key.text[0]) && values.value(i).empty()) throw CommaInNumber(key.offset);
  }
}

// The longest name wins, so that `go_$from_$to` needs no braces.
Row::Reference Row::Match(std::string_view text) const {
  const bool braced = text.starts_with("${");
  const std::string_view rest = text.substr(braced ? 2 : 1);
  Reference best;
  for (size_t i = 0; i < values_->size(); ++i) {
    const std::string_view name = values_->key(i).text;
    if (!rest.starts_with(name) || (braced && rest.substr(name.size(), 1) != "}")) continue;
    const size_t length = name.size() + (braced ? 3 : 1);
    if (length > best.length) best = {length, &values_->value(i)};
  }
  return best;
}

const Item* Row::Follow(const Item* item) const {
  if (values_ == nullptr || !item->text.starts_with('$')) return item;
  const Reference reference = Match(item->text);
  if (reference.length < item->text.size()) return item;
  bulk_->Add(reference.value->bulk, item->offset);
  return reference.value;
}

template <typename Emit>
void Row::Split(std::string_view text, Use use, Emit emit) const {
  for (size_t at = 0; at < text.size();) {
    const Reference reference = text[at] == '$' ? Match(text.substr(at)) : Reference();
    if (reference.value == nullptr) {
      if (text[at] == '$' && use != Use::kNote) {
        const size_t first = at + (text.substr(at, 2) == "${" ? 2 : 1);
        const std::string_view name =
            text.substr(first, SkipWhile(text, first, IsNameByte) - first);
        Suggester suggester(name);
        for (size_t i = 0; i < values_->size(); ++i) suggester.Consider(values_->key(i).text);
        throw Fault{at, Cat("unknown variable ", Shown(name)),
                    suggester.Cure("give it a value in every row")};
      }
      const std::string_view piece = text.substr(at, text.find('$', at + 1) - at);
      emit(at, piece, false);
      at += piece.size();
      continue;
    }
    if (!reference.value->scalar()) {
      throw Fault{at, Cat("cannot put ", reference.value->Describe(), " in place of ",
                          Shown(text.substr(at, reference.length)))};
    }
    const bool enclose = use == Use::kExpression && IsCompound(reference.value->text);
    if (enclose) emit(at, "(", true);
    emit(at, reference.value->text, true);
    if (enclose) emit(at, ")", true);
    at += reference.length;
  }
}

std::string Row::Fill(std::string_view text, Use use) const {
  if (values_ == nullptr) return std::string(text);
  std::string filled;
  Split(text, use, [&](size_t offset, std::string_view piece, bool is_variable) {
    if (is_variable) bulk_->Add({0, piece.size()}, offset);
    filled += piece;
  });
  return filled;
}

size_t Row::Origin(std::string_view text, Use use, size_t at) const {
  if (values_ == nullptr) return at;
  size_t origin = text.size();
  size_t filled = 0;
  Split(text, use, [&](size_t offset, std::string_view piece, bool is_variable) {
    if (at >= filled && at < filled + piece.size())
      origin = offset + (is_variable ? 0 : at - filled);
    filled += piece.size();
  });
  return origin;
}

}  // namespace goap::internal::inline formats
