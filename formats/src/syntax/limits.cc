#include "formats/src/syntax/limits.h"

#include "base/internal/text.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline formats {

Fault TooMany(size_t offset, size_t limit, std::string_view what) {
  return {offset, Cat("more than the limit of ", limit, " ", what)};
}

void Quota::Take(size_t count, size_t offset) {
  taken_ += count;
  if (taken_ <= limit_) return;
  throw Fault{.offset = offset, .cause = TooMany(offset, limit_, what_).cause, .fatal = true};
}

void Quotas::Take(const Expr& expr, size_t offset) {
  expressions.Take(1, offset);
  terms.Take(Postfix::Nodes(expr).size(), offset);
}

}  // namespace goap::internal::inline formats
