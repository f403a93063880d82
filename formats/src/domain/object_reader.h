#ifndef GOAP_FORMATS_SRC_DOMAIN_OBJECT_READER_H_
#define GOAP_FORMATS_SRC_DOMAIN_OBJECT_READER_H_

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/src/domain/declaration.h"
#include "goap/domain_builder.h"

namespace goap::internal::inline formats {

// Reads the parts of a domain file that are about objects.
class ObjectReader {
 public:
  ObjectReader(DomainBuilder& builder, ErrorLog& log) : builder_(builder), log_(log) {}

  void ReadTravelCost(const Item& root);
  // Declares each kind, and gives `add_fact` each of its facts under its full name.
  void ReadKinds(const Item& root, Bulk& bulk, const std::function<void(Declaration&)>& add_fact);
  // An action's `at`, `becomes`, `removes` and `same_as`.
  void ReadKeys(Declaration& in, Action& action);
  void ReadJob(Declaration& in, const std::function<Expr(std::string_view)>& read_expr);

 private:
  void ReadKind(Declaration& in, std::string_view field, KindId& kind);
  // Throws the builder's latest error as a fault at that place, if it has more than `known`.
  void RefuseErrorsSince(size_t known, size_t offset) const;

  DomainBuilder& builder_;
  ErrorLog& log_;
  std::vector<std::string> kind_names_;
};

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_DOMAIN_OBJECT_READER_H_
