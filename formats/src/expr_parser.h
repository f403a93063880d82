#ifndef GOAP_FORMATS_SRC_EXPR_PARSER_H_
#define GOAP_FORMATS_SRC_EXPR_PARSER_H_

#include <cstddef>
#include <string_view>

#include "formats/src/fault.h"
#include "goap/effect.h"
#include "goap/expr.h"
#include "goap/schema.h"

namespace goap::internal {

// Each throws a `Fault` at the first thing that is wrong. The result has no `error()`, but has yet
// to pass `Check`.
Expr ReadExpr(std::string_view text, const Schema& schema);
Effect ReadEffect(std::string_view text, const Schema& schema);

Fault UnknownFact(size_t offset, std::string_view name, const Schema& schema);

}  // namespace goap::internal

#endif  // GOAP_FORMATS_SRC_EXPR_PARSER_H_
