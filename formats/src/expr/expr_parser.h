#ifndef GOAP_FORMATS_SRC_EXPR_EXPR_PARSER_H_
#define GOAP_FORMATS_SRC_EXPR_EXPR_PARSER_H_

#include <cstddef>
#include <span>
#include <string_view>

#include "formats/internal/fault.h"
#include "goap/arguments.h"
#include "goap/effect.h"
#include "goap/expr.h"
#include "goap/schema.h"

namespace goap::internal::inline formats {

// Each throws a `Fault` at the first thing that is wrong. The result has no `error()`, but has yet
// to pass `Check`.
Expr ReadExpr(std::string_view text, const Schema& schema);
Effect ReadEffect(std::string_view text, const Schema& schema);

// The same within a tree or a machine, whose parameters hide facts and variables. `receiver` names
// what the value is assigned to, if anything.
Expr ReadExprWithin(std::string_view text, const Schema& schema,
                    std::span<const Parameter> parameters, std::string_view receiver);

// Throws if the expression has an `error()`, or is too long.
void RefuseFaulty(const Expr& expr, size_t offset);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_EXPR_EXPR_PARSER_H_
