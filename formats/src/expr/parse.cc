#include "goap/parse.h"

#include <string>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/literal.h"
#include "formats/src/expr/expr_parser.h"
#include "worldstate/internal/postfix.h"

namespace goap {
namespace {

template <typename Result>
absl::StatusOr<Result> Parse(Result (*read)(std::string_view, const Schema&),
                             std::string_view written, const Schema& schema) {
  const std::string text = internal::Composed(written);
  try {
    Result result = read(text, schema);
    const absl::Status status = result.Check(schema);
    if (status.ok()) return result;
    return internal::Invalid("column 1: ", status.message());
  } catch (const internal::Fault& fault) {
    int column = 1;
    for (size_t at = 0; at < fault.offset; ++column) internal::NextCharacter(text, at);
    return internal::Invalid("column ", column, ": ", fault.Message());
  }
}

}  // namespace

absl::StatusOr<Expr> ParseExpr(std::string_view text, const Schema& schema) {
  return Parse(internal::ReadExpr, text, schema);
}

absl::StatusOr<Effect> ParseEffect(std::string_view text, const Schema& schema) {
  absl::StatusOr<Effect> effect = Parse(internal::ReadEffect, text, schema);
  if (!effect.ok()) return effect;
  return internal::AsStored(*std::move(effect), schema);
}

absl::StatusOr<Value> ParseValue(std::string_view text, const Fact& fact) {
  try {
    return internal::ReadValue(text, fact);
  } catch (const internal::Fault& fault) {
    return internal::Invalid(fault.Message());
  }
}

}  // namespace goap
