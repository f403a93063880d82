#ifndef GOAP_FORMATS_SRC_EXPR_LEXER_H_
#define GOAP_FORMATS_SRC_EXPR_LEXER_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace goap::internal::inline formats {

struct Token {
  enum class Kind : uint8_t { kEnd, kName, kNumber, kQuoted, kSign };

  Kind kind = Kind::kEnd;
  size_t offset = 0;
  // Without the quotes, if it has any. `and`, `or` and `not` are signs.
  std::string_view text = {};

  bool Is(std::string_view sign) const { return kind == Kind::kSign && text == sign; }
  // For messages.
  std::string Describe() const;
};

// Splits an expression into tokens. It throws a `Fault` at a character that can begin none.
class Lexer {
 public:
  explicit Lexer(std::string_view text);

  std::string_view text() const { return text_; }
  const Token& Peek() const { return next_; }
  Token Take();
  // Takes the next token if it is this sign.
  bool Take(std::string_view sign);

 private:
  Token Scan();

  std::string_view text_;
  size_t end_ = 0;  // Of `next_`.
  Token next_;
};

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_EXPR_LEXER_H_
