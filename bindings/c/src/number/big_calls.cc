// The functions of big numbers. They have no instance, so they do not go through `Call`.

#include <compare>
#include <concepts>
#include <cstring>
#include <functional>
#include <new>
#include <optional>
#include <string>

#include "bindings/c/src/convert/values.h"
#include "goap/big_number.h"

namespace goap::c {
namespace {

template <typename Result, typename Operation, typename... Operands>
goap_status ComputeBig(Result* result, Operation operation, const Operands*... operands) {
  if (result == nullptr || ((operands == nullptr) || ...)) return GOAP_BAD_ARGUMENT;
  if constexpr (std::same_as<Result, goap_big>) {
    *result = PartsOf(std::invoke(operation, BigOf(*operands)...));
  } else {
    *result = std::invoke(operation, BigOf(*operands)...);
  }
  return GOAP_OK;
}

std::string TextInNotation(BigNumber number, uint32_t notation, int decimals) {
  if (notation == GOAP_NOTATION_EXACT) return number.ToString();
  return notation == GOAP_NOTATION_SCIENTIFIC ? number.ToScientific(decimals)
                                              : number.ToShortScale(decimals);
}

}  // namespace

extern "C" {

GOAP_API goap_status goap_big_from_parts(double mantissa, int64_t scale, goap_big* result) {
  const goap_big parts = {mantissa, scale};
  return ComputeBig(result, [](BigNumber normalized) { return normalized; }, &parts);
}

GOAP_API goap_status goap_big_to_real(const goap_big* a, double* result) {
  return ComputeBig(result, &BigNumber::ToDouble, a);
}

GOAP_API goap_status goap_big_add(const goap_big* a, const goap_big* b, goap_big* result) {
  return ComputeBig(result, std::plus(), a, b);
}

GOAP_API goap_status goap_big_subtract(const goap_big* a, const goap_big* b, goap_big* result) {
  return ComputeBig(result, std::minus(), a, b);
}

GOAP_API goap_status goap_big_multiply(const goap_big* a, const goap_big* b, goap_big* result) {
  return ComputeBig(result, std::multiplies(), a, b);
}

GOAP_API goap_status goap_big_divide(const goap_big* a, const goap_big* b, goap_big* result) {
  return ComputeBig(result, std::divides(), a, b);
}

GOAP_API goap_status goap_big_pow(const goap_big* a, const goap_big* b, goap_big* result) {
  return ComputeBig(result, &BigNumber::Pow, a, b);
}

GOAP_API goap_status goap_big_abs(const goap_big* a, goap_big* result) {
  return ComputeBig(result, &BigNumber::Abs, a);
}

GOAP_API goap_status goap_big_floor(const goap_big* a, goap_big* result) {
  return ComputeBig(result, &BigNumber::Floor, a);
}

GOAP_API goap_status goap_big_ceil(const goap_big* a, goap_big* result) {
  return ComputeBig(result, &BigNumber::Ceil, a);
}

GOAP_API goap_status goap_big_round(const goap_big* a, goap_big* result) {
  return ComputeBig(result, &BigNumber::Round, a);
}

GOAP_API goap_status goap_big_sqrt(const goap_big* a, goap_big* result) {
  return ComputeBig(result, &BigNumber::Sqrt, a);
}

GOAP_API goap_status goap_big_exp(const goap_big* a, goap_big* result) {
  return ComputeBig(result, &BigNumber::Exp, a);
}

GOAP_API goap_status goap_big_log(const goap_big* a, double* result) {
  return ComputeBig(result, &BigNumber::Log, a);
}

GOAP_API goap_status goap_big_log10(const goap_big* a, double* result) {
  return ComputeBig(result, &BigNumber::Log10, a);
}

GOAP_API goap_status goap_big_compare(const goap_big* a, const goap_big* b, int32_t* result) {
  if (a == nullptr || b == nullptr || result == nullptr) return GOAP_BAD_ARGUMENT;
  const std::partial_ordering order = BigOf(*a) <=> BigOf(*b);
  if (order == std::partial_ordering::unordered) return GOAP_REFUSED;
  *result = std::is_lt(order) ? -1 : std::is_gt(order) ? 1 : 0;
  return GOAP_OK;
}

GOAP_API goap_status goap_big_parse(const char* text, goap_big* result) {
  if (text == nullptr || result == nullptr) return GOAP_BAD_ARGUMENT;
  try {
    const std::optional<BigNumber> number = BigNumber::Parse(text);
    if (!number) return GOAP_BAD_CONTENT;
    *result = PartsOf(*number);
    return GOAP_OK;
  } catch (const std::bad_alloc&) {
    return GOAP_BROKEN;
  }
}

GOAP_API goap_status goap_big_text(const goap_big* a, uint32_t notation, int32_t decimals,
                                   char* text, uint32_t capacity, uint32_t* count) {
  if (a == nullptr || notation > GOAP_NOTATION_SHORT_SCALE || (text == nullptr && capacity > 0)) {
    return GOAP_BAD_ARGUMENT;
  }
  try {
    const std::string written = TextInNotation(BigOf(*a), notation, decimals);
    const auto size = static_cast<uint32_t>(written.size() + 1);
    if (count != nullptr) *count = size;
    if (text == nullptr || size > capacity) return GOAP_SHORT_BUFFER;
    std::memcpy(text, written.c_str(), size);
    return GOAP_OK;
  } catch (const std::bad_alloc&) {
    return GOAP_BROKEN;
  }
}

}  // extern "C"
}  // namespace goap::c
