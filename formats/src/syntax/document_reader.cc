#include "formats/src/syntax/document_reader.h"

#include <optional>
#include <string_view>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/literal.h"
#include "formats/src/syntax/json_reader.h"
#include "formats/src/syntax/yaml_reader.h"

namespace goap::internal::inline formats {
namespace {

// Comes before all else, since a newer file may be unreadable in any other way.
void CheckFormat(const Item& root) {
  const Item* const format = root.Find("format");
  if (format == nullptr) return;
  const std::optional<Numeral> number = ScanNumeral(format->text);
  const bool is_number = number && number->length == format->text.size();
  if (is_number && number->whole == kFormat) return;
  if (is_number && number->real > static_cast<double>(kFormat)) {
    throw Fault{format->offset,
                Cat("format ", format->text,
                    " is newer than this version of goap, which reads format ", kFormat),
                "update goap"};
  }
  throw Fault{format->offset, Cat("unknown format ", format->Describe()),
              Cat("write format: ", kFormat)};
}

}  // namespace

Document ReadDocument(const Source& source) {
  const std::string_view text = Trimmed(source.text());
  if (text.empty()) throw Fault{0, "the file is empty"};
  // The format ties neither syntax to a file's name, which only says whose errors to report.
  const bool bracketed = text.starts_with('{') || text.starts_with('/');
  const bool json = bracketed && (source.name().ends_with(".json") || IsJson(text));
  Document document = json ? ReadJson(source.text()) : ReadYaml(source.text());
  CheckFormat(document.root());
  return document;
}

}  // namespace goap::internal::inline formats
