#ifndef GOAP_FORMATS_INTERNAL_LITERAL_H_
#define GOAP_FORMATS_INTERNAL_LITERAL_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/internal/fault.h"
#include "goap/schema.h"
#include "goap/value.h"

// Flags, numbers and names as people write them. Nothing here depends on the locale.
namespace goap::internal::inline formats {

// A number such as `-12`, `1_000`, `.5`, `2.5e6`, `0x1F` or `0o17`.
struct Numeral {
  size_t length = 0;  // Bytes.
  bool decimal = true;
  bool has_point = false;
  bool has_exponent = false;
  // Its exact value, if that is whole and fits.
  std::optional<int64_t> whole = {};
  // The nearest real, if there is a finite one.
  std::optional<double> real = {};
  // The same for a big number. Only set where no normal double holds it.
  std::optional<BigNumber> big = {};
};

// The number with which the text begins, if it does.
std::optional<Numeral> ScanNumeral(std::string_view text);

// `true`, `yes` or `on`, or their opposites, in any case.
std::optional<bool> AsFlag(std::string_view text);

// Each takes the whole text, and throws a `Fault` if it is anything else.
bool ReadFlag(std::string_view text);
Numeral ReadNumeral(std::string_view text);
int64_t ReadWhole(std::string_view text);
double ReadReal(std::string_view text);
BigNumber ReadBig(std::string_view text);
Value ReadValue(std::string_view text, const Fact& fact);
std::string ReadName(std::string_view text);

Fault UnknownOption(size_t offset, std::string_view name, const Fact& choice);

// Whether a digit stands at `offset`, after a digit and a comma.
bool FollowsCommaInNumber(std::string_view text, size_t offset);

// Throws if the number that ends at `end` goes on, as "1 000" and "1'000" do.
void RefuseGrouping(std::string_view text, size_t end);

// The shortest text that reads back as the same value: "6", "0.1", "1e+30".
std::string NumberText(double value);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_INTERNAL_LITERAL_H_
