#include <bit>
#include <cmath>
#include <limits>

#include "goap/big_number.h"
#include "tests/bindings/c/host.h"

namespace goap {
namespace {

void ExpectSameBits(goap_big given, BigNumber expected) {
  EXPECT_EQ(given.scale, expected.scale());
  if (std::isnan(given.mantissa) && std::isnan(expected.mantissa())) return;
  EXPECT_EQ(std::bit_cast<uint64_t>(given.mantissa), std::bit_cast<uint64_t>(expected.mantissa()));
}

TEST(CBig, ComputesTheBitsThatCppDoes) {
  const char* const texts[] = {"0", "2.5", "-7.5", "1.15", "1e300", "1.23e456", "-3e-900"};
  for (const char* left : texts) {
    const goap_big a = BigOf(left).as.big;
    const BigNumber x = *BigNumber::Parse(left);
    const auto of = [&](auto function, const auto*... more) {
      goap_big result = a;
      EXPECT_EQ(function(&result, more..., &result), GOAP_OK);
      return result;
    };
    ExpectSameBits(of(goap_big_abs), x.Abs());
    ExpectSameBits(of(goap_big_floor), x.Floor());
    ExpectSameBits(of(goap_big_ceil), x.Ceil());
    ExpectSameBits(of(goap_big_round), x.Round());
    ExpectSameBits(of(goap_big_sqrt), x.Sqrt());
    ExpectSameBits(of(goap_big_exp), x.Exp());
    for (const char* right : texts) {
      SCOPED_TRACE(std::string(left) + " and " + right);
      const goap_big b = BigOf(right).as.big;
      const BigNumber y = *BigNumber::Parse(right);
      ExpectSameBits(of(goap_big_add, &b), x + y);
      ExpectSameBits(of(goap_big_subtract, &b), x - y);
      ExpectSameBits(of(goap_big_multiply, &b), x * y);
      ExpectSameBits(of(goap_big_divide, &b), x / y);
      ExpectSameBits(of(goap_big_pow, &b), x.Pow(y));
      int32_t order = 9;
      EXPECT_EQ(goap_big_compare(&a, &b, &order), GOAP_OK);
      EXPECT_EQ(order, (x > y ? 1 : 0) - (x < y ? 1 : 0));
    }
  }
}

TEST(CBig, GivesRealsAndLogarithms) {
  const goap_big huge = BigOf("1e456").as.big;
  double real = 0;
  EXPECT_EQ(goap_big_log10(&huge, &real), GOAP_OK);
  EXPECT_EQ(real, 456);
  EXPECT_EQ(goap_big_log(&huge, &real), GOAP_OK);
  EXPECT_NEAR(real, 1049.9788024, 1e-6);
  EXPECT_EQ(goap_big_to_real(&huge, &real), GOAP_OK);
  EXPECT_EQ(real, std::numeric_limits<double>::infinity());
  EXPECT_EQ(goap_big_to_real(Ptr(BigOf("1e300").as.big), &real), GOAP_OK);
  EXPECT_EQ(real, 1e300);
}

TEST(CBig, TakesAnyParts) {
  goap_big big = {};
  EXPECT_EQ(goap_big_from_parts(0x1p600, 1, &big), GOAP_OK);
  EXPECT_EQ(big.mantissa, 0x1p88);
  EXPECT_EQ(big.scale, 2);
  EXPECT_EQ(BigText(goap_big{1e300, 0}), "1e300");
  EXPECT_EQ(BigText(goap_big{0, 77}), "0");
  EXPECT_EQ(BigText(goap_big{1, INT64_MAX}), "inf");
  EXPECT_EQ(BigText(goap_big{1, INT64_MIN}), "0");
}

TEST(CBig, WritesEachNotation) {
  EXPECT_EQ(BigText(BigOf("1.2345e456")), "1.2345e456");
  EXPECT_EQ(BigText(BigOf("1.2345e456").as.big, GOAP_NOTATION_SCIENTIFIC), "1.23e456");
  EXPECT_EQ(BigText(goap_big{1.234e15, 0}, GOAP_NOTATION_SHORT_SCALE), "1.23 Qa");
  EXPECT_EQ(BigText(goap_big{1.234e15, 0}, GOAP_NOTATION_SHORT_SCALE, -5), "1 Qa");
  const goap_big longest = {-0x1.123456789abcdp-255, -(int64_t{1} << 43)};
  EXPECT_EQ(BigOf(BigText(longest).c_str()).as.big.mantissa, longest.mantissa);

  char text[4] = "?";
  uint32_t count = 0;
  EXPECT_EQ(goap_big_text(Ptr(goap_big{1500, 0}), GOAP_NOTATION_EXACT, 0, text, 4, &count),
            GOAP_SHORT_BUFFER);
  EXPECT_EQ(count, 5U);
  EXPECT_STREQ(text, "?");
}

TEST(CBig, RefusesNullPointersMalformedTextAndAnOrderWithNaN) {
  goap_big big = {7, 0};
  for (const char* bad : {"", "1e", "1,5", " 1", "inf", "nan", "1.2 Qa", "1e9999999999999999"}) {
    EXPECT_EQ(goap_big_parse(bad, &big), GOAP_BAD_CONTENT) << bad;
  }
  int32_t order = 0;
  char text[GOAP_BIG_TEXT_SIZE];
  EXPECT_EQ(goap_big_compare(&big, Ptr(goap_big{NAN, 0}), &order), GOAP_REFUSED);
  for (const goap_status status :
       {goap_big_parse(nullptr, &big), goap_big_parse("1", nullptr),
        goap_big_add(nullptr, &big, &big), goap_big_add(&big, nullptr, &big),
        goap_big_add(&big, &big, nullptr), goap_big_log10(&big, nullptr),
        goap_big_from_parts(1, 0, nullptr), goap_big_compare(&big, &big, nullptr),
        goap_big_text(nullptr, 0, 0, text, sizeof(text), nullptr),
        goap_big_text(&big, 3, 0, text, sizeof(text), nullptr),
        goap_big_text(&big, 0, 0, nullptr, sizeof(text), nullptr)}) {
    EXPECT_EQ(status, GOAP_BAD_ARGUMENT);
  }
  EXPECT_EQ(big.mantissa, 7);
}

}  // namespace
}  // namespace goap
