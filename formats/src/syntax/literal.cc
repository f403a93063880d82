#include "formats/internal/literal.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "base/internal/number_text.h"
#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/fault.h"
#include "formats/src/syntax/limits.h"
#include "worldstate/internal/names.h"

namespace goap::internal::inline formats {
namespace {

// Appends the digits at `at` and moves past them. An underscore may stand between two.
void ScanDigits(std::string_view text, size_t& at, std::string& digits) {
  while (at < text.size() && IsDigit(text[at])) {
    digits += text[at++];
    if (at + 1 < text.size() && text[at] == '_' && IsDigit(text[at + 1])) ++at;
  }
}

// Moves past a sign, if there is one, and returns whether it was a minus.
bool ScanSign(std::string_view text, size_t& at) {
  if (at == text.size() || (text[at] != '+' && text[at] != '-')) return false;
  return text[at++] == '-';
}

// digits x 10^exponent, worked out on the text so that nothing is rounded.
std::optional<int64_t> ExactWhole(bool negative, std::string digits, int64_t exponent) {
  if (digits.find_first_not_of('0') == std::string::npos) return 0;
  for (; exponent < 0 && digits.back() == '0'; ++exponent) digits.pop_back();
  if (exponent < 0 || exponent > 18) return std::nullopt;
  digits.append(static_cast<size_t>(exponent), '0');
  if (negative) digits.insert(0, 1, '-');
  int64_t whole = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), whole).ec != std::errc()) {
    return std::nullopt;
  }
  return whole;
}

std::optional<double> NearestReal(bool negative, const std::string& digits, int64_t exponent) {
  const std::string text = Cat(negative ? "-" : "", digits, "e", exponent);
  double real = 0;
  const std::errc error = absl::from_chars(text.data(), text.data() + text.size(), real).ec;
  if (error != std::errc() && std::abs(real) > 1) return std::nullopt;  // Too small is just 0.
  return real;
}

// YAML's `0x1F` and `0o17`, which have no sign.
std::optional<Numeral> ScanHexOrOctal(std::string_view text) {
  if (!text.starts_with("0x") && !text.starts_with("0o")) return std::nullopt;
  uint64_t value = 0;
  const auto [end, error] =
      std::from_chars(text.data() + 2, text.data() + text.size(), value, text[1] == 'x' ? 16 : 8);
  if (error == std::errc::invalid_argument) return std::nullopt;
  Numeral numeral = {.length = static_cast<size_t>(end - text.data()), .decimal = false};
  if (error == std::errc()) numeral.real = static_cast<double>(value);
  if (numeral.real && std::in_range<int64_t>(value)) numeral.whole = static_cast<int64_t>(value);
  return numeral;
}

template <typename Number>
Number InRange(Number value, std::string_view text, const Fact& fact) {
  const auto refuse = [&](std::string_view side, Number bound) {
    std::string limit;
    if constexpr (std::is_integral_v<Number>) {
      limit = std::to_string(bound);
    } else if constexpr (std::is_same_v<Number, BigNumber>) {
      limit = bound.ToString();
    } else {
      limit = NumberText(bound);
    }
    return Fault{0, Cat(Shown(text), " is ", side, " of ", Shown(fact.name), ", which is ", limit)};
  };
  if (value < std::get<Number>(fact.min)) throw refuse("below the min", std::get<Number>(fact.min));
  if (value > std::get<Number>(fact.max)) throw refuse("above the max", std::get<Number>(fact.max));
  return value;
}

}  // namespace

std::optional<Numeral> ScanNumeral(std::string_view text) {
  if (const std::optional<Numeral> numeral = ScanHexOrOctal(text)) return numeral;
  Numeral numeral;
  size_t at = 0;
  const bool negative = ScanSign(text, at);
  std::string digits;
  ScanDigits(text, at, digits);
  int64_t exponent = 0;
  if (text.substr(at, 1) == ".") {
    numeral.has_point = true;
    const size_t before_point = digits.size();
    ScanDigits(text, ++at, digits);
    exponent = -static_cast<int64_t>(digits.size() - before_point);
  }
  if (digits.empty()) return std::nullopt;
  if (text.substr(at, 1) == "e" || text.substr(at, 1) == "E") {
    size_t end = at + 1;
    const bool downward = ScanSign(text, end);
    int64_t power = 0;
    for (; end < text.size() && IsDigit(text[end]); at = ++end) {
      numeral.has_exponent = true;
      power = std::min<int64_t>(power * 10 + (text[end] - '0'), 4'000'000'000'000'000);
    }
    exponent += downward ? -power : power;
  }
  numeral.length = at;
  numeral.whole = ExactWhole(negative, digits, exponent);
  numeral.real = NearestReal(negative, digits, exponent);
  if (!numeral.real || (!numeral.whole && !std::isnormal(*numeral.real))) {
    numeral.big = BigNumber::Parse(Cat(negative ? "-" : "", digits, "e", exponent));
  }
  return numeral;
}

std::optional<bool> AsFlag(std::string_view text) {
  text = Trimmed(text);
  if (text.size() > 5) return std::nullopt;
  const std::string word = absl::AsciiStrToLower(std::string(text));
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

bool ReadFlag(std::string_view text) {
  if (const std::optional<bool> flag = AsFlag(text)) return *flag;
  RefuseLookalikes(text);
  throw Fault{0, Cat("expected true or false, found ", Shown(text))};
}

Numeral ReadNumeral(std::string_view text) {
  const std::string_view trimmed = Trimmed(text);
  const std::optional<Numeral> numeral = ScanNumeral(trimmed);
  if (numeral && numeral->length == trimmed.size()) {
    if (!numeral->real) {
      throw Fault{0, Cat(Shown(text), " is too large for a number"),
                  numeral->big ? "a fact with type: big can hold it" : ""};
    }
    return *numeral;
  }
  RefuseLookalikes(text);
  if (const size_t comma = text.find(','); FollowsCommaInNumber(text, comma + 1)) {
    throw CommaInNumber(comma);
  }
  if (numeral) RefuseGrouping(trimmed, numeral->length);
  throw Fault{0, Cat("expected a number, found ", Shown(text))};
}

int64_t ReadWhole(std::string_view text) {
  const Numeral numeral = ReadNumeral(text);
  // In much of Europe, 1.000 is a thousand.
  const size_t point = text.find('.');
  if (numeral.has_point && !numeral.has_exponent && Trimmed(text.substr(point)).size() == 4 &&
      std::abs(*numeral.real) >= 1 && std::abs(*numeral.real) < 1000) {
    throw Fault{point, Cat(Shown(text), " is not a whole number, or its point groups thousands"),
                "write 1000 or 1_000 for thousands"};
  }
  if (numeral.whole) return *numeral.whole;
  throw Fault{0, Cat(Shown(text), std::abs(*numeral.real) < 0x1p63
                                      ? " is not a whole number"
                                      : " does not fit the 64 bits of a whole number")};
}

double ReadReal(std::string_view text) { return *ReadNumeral(text).real; }

BigNumber ReadBig(std::string_view text) {
  const std::optional<Numeral> numeral = ScanNumeral(Trimmed(text));
  return numeral && numeral->big && numeral->length == Trimmed(text).size() ? *numeral->big
                                                                            : ReadReal(text);
}

std::string ReadName(std::string_view text) {
  RefuseLookalikes(text);
  if (text.size() > kMaxNameBytes) throw TooMany(0, kMaxNameBytes, "bytes in a name");
  if (CheckName(text).ok()) return std::string(text);
  throw Fault{0, Cat(Shown(text), " is not a name"), "use letters, digits and _"};
}

Value ReadValue(std::string_view text, const Fact& fact) {
  text = Unquoted(text);
  if (fact.type() == Type::kFlag) return ReadFlag(text);
  if (fact.type() == Type::kWhole) return InRange(ReadWhole(text), text, fact);
  if (fact.type() == Type::kReal) return InRange(ReadReal(text), text, fact);
  if (fact.type() == Type::kBig) return InRange(ReadBig(text), text, fact);
  for (const std::string& name : {std::string(text), Composed(text)}) {
    if (std::ranges::find(fact.options, name) != fact.options.end()) return Option(name);
  }
  RefuseLookalikes(text);
  throw UnknownOption(0, text, fact);
}

Fault UnknownOption(size_t offset, std::string_view name, const Fact& choice) {
  return {offset, Cat(Shown(choice.name), " has no option ", Shown(name)),
          Suggester(name).ConsiderAll(choice.options).Cure()};
}

bool FollowsCommaInNumber(std::string_view text, size_t offset) {
  return offset >= 2 && offset < text.size() && IsDigit(text[offset]) && text[offset - 1] == ',' &&
         IsDigit(text[offset - 2]);
}

void RefuseGrouping(std::string_view text, size_t end) {
  if (end == text.size() || (text[end] != ' ' && text[end] != '\'')) return;
  if (SkipWhile(text, end + 1, IsDigit) != end + 4) return;
  throw Fault{end + 1, Cat(text[end] == ' ' ? "a space" : "an apostrophe", " inside a number"),
              "write 1000 or 1_000 for thousands"};
}

std::string NumberText(double value) {
  // The shortest text of a million is 1e+06.
  const bool plain = std::abs(value) >= 1e-6 && std::abs(value) < 1e21;
  return plain ? ShortestPlain(value) : Shortest(value);
}

}  // namespace goap::internal::inline formats
