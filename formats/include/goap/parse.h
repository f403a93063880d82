#ifndef GOAP_PARSE_H_
#define GOAP_PARSE_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "goap/effect.h"
#include "goap/expr.h"
#include "goap/schema.h"
#include "goap/value.h"

namespace goap {

// Reads an expression as a domain file writes it, such as "gold >= old(gold) + 100", and checks it
// against the schema. A failure's message begins with the column.
absl::StatusOr<Expr> ParseExpr(std::string_view text, const Schema& schema);

// The same for an effect, such as "gold += 5" or "not hurt". It stops at its fact's cap.
absl::StatusOr<Effect> ParseEffect(std::string_view text, const Schema& schema);

// Reads a value for a fact, such as "true", "forest" or "1e6". It fails outside the fact's range,
// even if the fact clamps.
absl::StatusOr<Value> ParseValue(std::string_view text, const Fact& fact);

}  // namespace goap

#endif  // GOAP_PARSE_H_
