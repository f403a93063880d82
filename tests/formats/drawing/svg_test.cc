#include "goap/svg.h"

#include <limits>

#include "gtest/gtest.h"

namespace goap {
namespace {

TEST(Svg, KeepsTextAsTextAndNumbersFinite) {
  Svg svg(10, 10);
  svg.Text({1.0 / 3, std::numeric_limits<double>::quiet_NaN()}, "<a>&\x1B금\xFF", {.color = "\""});
  EXPECT_TRUE(svg.ToString().ends_with(
      "<text x=\"0.33\" y=\"0\" fill=\"&#34;\" font-size=\"12\">&#60;a&#62;&#38; 금\uFFFD</text>\n"
      "</svg>\n"))
      << svg.ToString();
}

}  // namespace
}  // namespace goap
