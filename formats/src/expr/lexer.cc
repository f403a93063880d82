#include "formats/src/expr/lexer.h"

#include <optional>
#include <utility>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/fault.h"
#include "formats/internal/literal.h"

namespace goap::internal::inline formats {
namespace {

// Longer ones first.
constexpr std::string_view kSigns[] = {
    "==", "!=", "<=", ">=", "+=", "-=", "*=", "&&", "||", "+", "-",
    "*",  "/",  "%",  "<",  ">",  "=",  "!",  "(",  ")",  ","};

// Signs of other languages, and what to write instead.
constexpr std::pair<std::string_view, std::string_view> kForeignSigns[] = {
    {"=>", "write >="},
    {"=<", "write <="},
    {"<>", "write !="},
    {"===", "write =="},
    {"!==", "write !="},
    {"++", "write += 1"},
    {"/=", "write x = x / y, or x = floor(x / y)"},
    {"%=", "write x = x % y"},
    {"**", "write pow(x, y)"},
    {"^", "write pow(x, y)"},
    {"//", "write floor(x / y), or begin a comment with #"},
    {"$", "only a declaration with \"for\" has variables"},
};

}  // namespace

std::string Token::Describe() const { return kind == Kind::kEnd ? "the end" : Shown(text); }

Lexer::Lexer(std::string_view text) : text_(text) {
  RefuseLookalikes(text);
  next_ = Scan();
}

Token Lexer::Take() { return std::exchange(next_, Scan()); }

bool Lexer::Take(std::string_view sign) {
  if (!next_.Is(sign)) return false;
  Take();
  return true;
}

Token Lexer::Scan() {
  const size_t start = SkipWhile(text_, end_, IsSpace);
  const std::string_view rest = text_.substr(start);
  const auto token = [&](Token::Kind kind, size_t length) {
    end_ = start + length;
    return Token{kind, start, rest.substr(0, length)};
  };
  if (rest.empty()) return token(Token::Kind::kEnd, 0);

  // A name may begin with a digit, so the longer reading wins. `0x1F` is a number only if nothing
  // has that name, which the parser knows.
  const std::string_view word = rest.substr(0, SkipWhile(rest, 0, IsNameByte));
  if (IsDigit(rest[0]) || rest[0] == '.') {
    const std::optional<Numeral> numeral = ScanNumeral(rest);
    if (numeral && numeral->decimal && numeral->length >= word.size()) {
      RefuseGrouping(text_, start + numeral->length);
      return token(Token::Kind::kNumber, numeral->length);
    }
  }
  if (word == "and" || word == "or" || word == "not") return token(Token::Kind::kSign, word.size());
  // An object's fact has its kind and a dot before its own name.
  if (!word.empty() && rest.substr(word.size()).starts_with('.')) {
    const size_t end = SkipWhile(rest, word.size() + 1, IsNameByte);
    if (end > word.size() + 1) return token(Token::Kind::kName, end);
  }
  if (!word.empty()) return token(Token::Kind::kName, word.size());

  if (rest[0] == '"' || rest[0] == '\'') {
    const size_t close = rest.find(rest[0], 1);
    if (close == std::string_view::npos) throw Fault{start, "this quote is never closed"};
    end_ = start + close + 1;
    return {Token::Kind::kQuoted, start, rest.substr(1, close - 1)};
  }
  for (const auto& [sign, cure] : kForeignSigns) {
    if (!rest.starts_with(sign)) continue;
    throw Fault{start, Cat("unexpected ", Shown(sign)), std::string(cure)};
  }
  for (const std::string_view sign : kSigns) {
    if (rest.starts_with(sign)) return token(Token::Kind::kSign, sign.size());
  }
  const char* const cure = rest[0] == '&' ? "write and" : rest[0] == '|' ? "write or" : "";
  throw Fault{start, Cat("unexpected ", Shown(rest.substr(0, 1))), cure};
}

}  // namespace goap::internal::inline formats
