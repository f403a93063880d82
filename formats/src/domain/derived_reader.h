#ifndef GOAP_FORMATS_SRC_DOMAIN_DERIVED_READER_H_
#define GOAP_FORMATS_SRC_DOMAIN_DERIVED_READER_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "formats/src/domain/declaration.h"
#include "goap/domain_builder.h"

namespace goap::internal::inline formats {

// Reads the section `derived`, whose values may name one another in any order.
class DerivedReader {
 public:
  DerivedReader(DomainBuilder& builder, ErrorLog& log) : builder_(builder), log_(log) {}

  // Takes note of a declaration, or of one row of a sum or a product.
  void Gather(Declaration& in);
  // Declares them all, each after those that it names.
  void Declare();

 private:
  struct Entry {
    enum Stage : uint8_t { kUnseen, kOpen, kDone };

    std::string name;
    // "is", "sum" or "product".
    std::string_view field;
    std::vector<DeclarationSource> rows = {};
    // The names in its expressions that have yet to be followed.
    std::vector<std::string> mentions = {};
    Stage stage = kUnseen;
  };

  void ReportCycle(const std::vector<size_t>& path, size_t again);
  void Declare(const Entry& entry);

  DomainBuilder& builder_;
  ErrorLog& log_;
  std::vector<Entry> entries_;
  std::map<std::string, size_t, std::less<>> places_;
};

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_DOMAIN_DERIVED_READER_H_
