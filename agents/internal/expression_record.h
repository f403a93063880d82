#ifndef GOAP_AGENTS_INTERNAL_EXPRESSION_RECORD_H_
#define GOAP_AGENTS_INTERNAL_EXPRESSION_RECORD_H_

#include "absl/status/statusor.h"
#include "agents/internal/renaming.h"
#include "goap/archive.h"
#include "goap/expr.h"

// Expressions that are not part of the content, such as an order's, are saved in postfix order, by
// name.

namespace goap::internal::inline agents {

// The expression must have no parameter.
Record SaveExpression(const Schema& schema, const Expr& expr);

// Damage goes to the archive. The result is an error if it names a fact or variable that is gone.
absl::StatusOr<Expr> ReadExpression(Archive& archive, const Renaming& renaming);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_INTERNAL_EXPRESSION_RECORD_H_
