#ifndef GOAP_BINDINGS_C_SRC_DOMAIN_DOMAIN_H_
#define GOAP_BINDINGS_C_SRC_DOMAIN_DOMAIN_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bindings/c/src/domain/registry.h"
#include "bindings/c/src/domain/tables.h"
#include "bindings/c/src/instance/handle_table.h"
#include "goap/library.h"

namespace goap::c {

struct DomainObject : Object {
  static constexpr HandleKind kKind = HandleKind::kDomain;

  const Domain& domain() const { return tables.domain(); }

  // Whoever needs them completes them, which changes no result.
  mutable Tables tables;
  Library library;
  // Never null.
  std::shared_ptr<const RegistryObject> registry;
  std::string warnings;
};

// `name` is the field that the text came from.
Expr ExprOf(std::string_view text, const Domain& domain, std::string_view name);
std::vector<Expr> ConditionsOf(const char* text, const Domain& domain, std::string_view name);

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_DOMAIN_DOMAIN_H_
