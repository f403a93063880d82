#ifndef GOAP_FORMATS_SRC_SYNTAX_SOURCE_H_
#define GOAP_FORMATS_SRC_SYNTAX_SOURCE_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/internal/fault.h"
#include "goap/diagnostic.h"

namespace goap::internal::inline formats {

// A file's text, however it was saved, as UTF-8 with "\n" for every line end.
class Source {
 public:
  explicit Source(std::string_view name) : name_(name) {}

  // Takes UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Returns a fault at any other
  // encoding and at a control character, which `Diagnose` can place too.
  std::optional<Fault> Decode(std::string_view bytes);

  const std::string& name() const { return name_; }
  std::string_view text() const { return text_; }

  // Gives a fault in `text()` its line and column, in constant time.
  Diagnostic Diagnose(const Fault& fault, Severity severity = Severity::kError) const;

 private:
  struct Place {
    int line = 1;
    int column = 1;

    void Pass(char byte);
  };
  static constexpr size_t kStride = 256;

  void Append(char32_t c);

  std::string name_;
  std::string text_;
  Place end_;
  std::vector<Place> places_ = {Place()};  // Of every `kStride`-th byte.
};

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_SYNTAX_SOURCE_H_
