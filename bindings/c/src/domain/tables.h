#ifndef GOAP_BINDINGS_C_SRC_DOMAIN_TABLES_H_
#define GOAP_BINDINGS_C_SRC_DOMAIN_TABLES_H_

#include <cstdint>
#include <optional>
#include <string>

#include "goap/goap.h"
#include "goap/prepared.h"

namespace goap::c {

// A domain with its prepared goals, which may still be in the making.
class Tables {
 public:
  // Adds a line to `warnings` if the options have saved tables that it cannot use.
  Tables(Domain domain, const goap_domain_options& options, std::string& warnings);

  const Domain& domain() const { return domain_; }
  // Returns the progress, from 0 to 1.
  double Prepare(int64_t effort);
  const PreparedDomain& Complete();

 private:
  Domain domain_;
  // It has one of the two.
  std::optional<Preparation> preparation_;
  std::optional<PreparedDomain> prepared_;
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_DOMAIN_TABLES_H_
