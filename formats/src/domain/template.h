#ifndef GOAP_FORMATS_SRC_DOMAIN_TEMPLATE_H_
#define GOAP_FORMATS_SRC_DOMAIN_TEMPLATE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "formats/internal/document.h"

namespace goap::internal::inline formats {

// One row of a template's `for`: a mapping that gives each `$variable` its value.
class Row {
 public:
  enum class Use : uint8_t {
    kName,        // Values go in as they are.
    kNote,        // Likewise, and a `$` that names no variable stays.
    kExpression,  // A value such as `a + b` goes in as one operand.
  };

  // Outside a template, where `$` means nothing.
  Row() = default;
  // Charges what it writes to `bulk`. Throws a `Fault` if `values` is no fit row.
  Row(const Item& values, Bulk& bulk);

  // The variable's value, if the item is nothing but a variable. Otherwise the item.
  const Item* Follow(const Item* item) const;

  // The text with its variables replaced. Throws a `Fault`, at an offset in `text`.
  std::string Fill(std::string_view text, Use use) const;

  // Where the byte `at` of the filled text came from in `text`.
  size_t Origin(std::string_view text, Use use, size_t at) const;

 private:
  struct Reference {
    size_t length = 0;            // With the `$`.
    const Item* value = nullptr;  // Null if the row has no such variable.
  };

  Reference Match(std::string_view text) const;
  // Calls `emit(offset, piece, is_variable)` for each piece of the filled text.
  template <typename Emit>
  void Split(std::string_view text, Use use, Emit emit) const;

  const Item* values_ = nullptr;
  Bulk* bulk_ = nullptr;
};

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_DOMAIN_TEMPLATE_H_
