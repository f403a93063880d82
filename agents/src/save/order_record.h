#ifndef GOAP_AGENTS_SRC_SAVE_ORDER_RECORD_H_
#define GOAP_AGENTS_SRC_SAVE_ORDER_RECORD_H_

#include "absl/status/statusor.h"
#include "agents/src/save/save_reader.h"
#include "goap/archive.h"
#include "goap/domain.h"

// An order is not part of the content, so a save holds its expressions: in postfix order, by name.

namespace goap::internal::inline agents {

Record SaveOrder(const Schema& schema, const Goal& goal);

// Damage goes to the archive. The result says if the order names a fact that is gone.
absl::StatusOr<Goal> ReadOrder(Archive& archive, const Restoration& restoration);

// The same for one expression that has no parameter.
Record SaveExpression(const Schema& schema, const Expr& expr);
absl::StatusOr<Expr> ReadExpression(Archive& archive, const Restoration& restoration);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SAVE_ORDER_RECORD_H_
