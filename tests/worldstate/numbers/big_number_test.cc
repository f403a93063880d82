#include "goap/big_number.h"

#include <cmath>
#include <cstdint>
#include <ostream>
#include <random>
#include <string>

#include "gtest/gtest.h"

namespace goap {

void PrintTo(BigNumber number, std::ostream* out) { *out << number.ToString(); }

namespace {

BigNumber BigOf(std::string_view text) { return BigNumber::Parse(text).value(); }

double AnyDouble(std::mt19937_64& random, int most_exponent) {
  const double size =
      std::ldexp(1 + static_cast<double>(random() >> 12) * 0x1p-52,
                 static_cast<int>(random() % (uint64_t{2} * most_exponent)) - most_exponent);
  return random() % 2 == 0 ? size : -size;
}

TEST(BigNumber, ArithmeticHasTheBitsOfDoublesAtAnyScale) {
  std::mt19937_64 random(17);
  for (int trial = 0; trial < 50'000; ++trial) {
    const double a = AnyDouble(random, 500);
    const double b = trial % 2 == 0 ? AnyDouble(random, 500) : a * AnyDouble(random, 2);
    const int64_t scale = trial % 3 == 0 ? 0 : static_cast<int64_t>(random() >> 24) * 2;
    const auto far = [&](double x) { return BigNumber::FromParts(x, scale); };
    ASSERT_EQ(far(a) + far(b), far(a + b));
    ASSERT_EQ(far(a) - far(b), far(a - b));
    ASSERT_EQ(far(a) * b, far(a * b));
    ASSERT_EQ(far(a) / far(b), a / b);
    ASSERT_EQ(far(a) < far(b), a < b);
    ASSERT_EQ(far(a).Abs().Sqrt(), BigNumber::FromParts(std::sqrt(std::abs(a)), scale / 2));
    ASSERT_EQ(BigNumber(a).Floor(), std::floor(a));
    ASSERT_EQ(BigNumber(a).Ceil(), std::ceil(a));
    ASSERT_EQ(BigNumber(a).Round(), std::round(a));
  }
}

TEST(BigNumber, EndsAsADoubleDoes) {
  EXPECT_FALSE((BigNumber::Largest() * 2).IsFinite());
  EXPECT_EQ(1 / BigNumber::Largest() / BigNumber::Largest(), 0);
  EXPECT_FALSE((BigNumber(0) / 0).IsFinite());
  EXPECT_GT(BigNumber::Largest(), BigOf("1e1000000000000000"));
  EXPECT_LT(-BigNumber::Largest(), 0);
  EXPECT_EQ(BigOf("1e400") + 1, BigOf("1e400"));
  EXPECT_EQ(BigOf("1e400").ToDouble(), INFINITY);
}

TEST(BigNumber, TextReadsBackAsTheSameBits) {
  std::mt19937_64 random(18);
  for (int trial = 0; trial < 3000; ++trial) {
    const auto scale = static_cast<int64_t>(random()) >> (21 + random() % 43);
    const BigNumber number = BigNumber::FromParts(AnyDouble(random, 256), scale);
    ASSERT_EQ(BigOf(number.ToString()), number);
  }
  for (const char* text :
       {"0", "1500", "-0.25", "1.5e1000", "1e-400", "9.99e999999999999999", "1e15"}) {
    EXPECT_EQ(BigOf(text).ToString(), text);
  }
  for (const char* text : {"", "e5", "1e", "1 ", "--1", "1e2000000000000000", "inf", "1,5"}) {
    EXPECT_FALSE(BigNumber::Parse(text)) << text;
  }
}

TEST(BigNumber, IsWrittenForAScreen) {
  EXPECT_EQ(BigOf("1.234e456").ToScientific(), "1.23e456");
  EXPECT_EQ(BigOf("-9.999e456").ToScientific(), "-1.00e457");
  EXPECT_EQ(BigNumber(12.5).ToScientific(), "12.5");
  EXPECT_EQ(BigNumber(1000).ToScientific(0), "1e3");
  EXPECT_EQ(BigNumber(-0.001).ToShortScale(), "0");
  EXPECT_EQ(BigNumber(999.999).ToShortScale(), "1.00 K");
  EXPECT_EQ(BigNumber(99'999).ToShortScale(), "100.00 K");
  EXPECT_EQ(BigNumber(999'999).ToShortScale(), "1.00 M");
  EXPECT_EQ(BigNumber(1.23e15).ToShortScale(), "1.23 Qa");
  EXPECT_EQ(BigNumber(-45.6e12).ToShortScale(1), "-45.6 T");
  EXPECT_EQ(BigNumber(1e36).ToShortScale(0), "1 UDc");
  EXPECT_EQ(BigNumber(1e303).ToShortScale(), "1.00 Ce");
  EXPECT_EQ(BigNumber(1e306).ToShortScale(), "1.00e306");
}

TEST(BigNumber, PowersAndLogarithmsAreWithinTheRoundingOfLongDoubles) {
#ifdef __EMSCRIPTEN__
  GTEST_SKIP() << "its functions of long doubles have only a double's precision";
#endif
  std::mt19937_64 random(19);
  const auto near = [](double value, long double exact) {
    return std::abs(value - exact) <= std::abs(exact) * 0x1.02p-53L;
  };
  for (int trial = 0; trial < 5000; ++trial) {
    const double x =
        trial % 4 == 0 ? 1 + AnyDouble(random, 20) * 0x1p-22 : std::abs(AnyDouble(random, 8));
    const double y = trial % 2 == 0 ? AnyDouble(random, 6) : std::round(AnyDouble(random, 6));
    ASSERT_PRED2(near, BigNumber(x).Pow(y).ToDouble(), std::pow(static_cast<long double>(x), y));
    ASSERT_PRED2(near, BigNumber(x).Log(), std::log(static_cast<long double>(x)));
    ASSERT_PRED2(near, BigNumber(x).Log10(), std::log10(static_cast<long double>(x)));
    ASSERT_PRED2(near, BigNumber(y).Exp().ToDouble(), std::exp(static_cast<long double>(y)));
  }
}

TEST(BigNumber, ExactPowersAndLogarithmsStayExact) {
  for (int n = -300; n <= 3000; n += 7) {
    const BigNumber power = BigOf("1e" + std::to_string(n));
    ASSERT_EQ(BigNumber(10).Pow(n), power) << n;
    ASSERT_EQ(power.Log10(), n) << n;
  }
  EXPECT_EQ(BigNumber(4).Pow(0.5), 2);
  EXPECT_EQ(BigNumber(-2).Pow(-3), -0.125);
  EXPECT_EQ(BigNumber(10).Pow(1e15), BigOf("1e1000000000000000"));
  EXPECT_EQ(BigNumber(0).Exp(), 1);
  EXPECT_EQ(BigNumber(-1e-300).Exp(), 1);
  EXPECT_EQ(BigNumber(1).Log(), 0);
  EXPECT_EQ(BigNumber(1).Pow(BigOf("1e400")), 1);
  EXPECT_FALSE(BigNumber(-2).Pow(0.5).IsFinite());
  EXPECT_FALSE(BigNumber(2).Pow(1e17).IsFinite());
}

}  // namespace
}  // namespace goap
