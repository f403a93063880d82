#ifndef GOAP_BASE_INTERNAL_NUMBER_TEXT_H_
#define GOAP_BASE_INTERNAL_NUMBER_TEXT_H_

#include <string>

// Real numbers as text that is the same on every platform and in every locale. These stand in for
// `std::to_chars`, which for them needs iOS 16.3 or macOS 13.3.

namespace goap::internal {

// The fewest digits that read back as the number, with an exponent if that makes it shorter.
std::string Shortest(double number);
std::string Shortest(float number);
// The same, never with an exponent.
std::string ShortestPlain(double number);

// As printf's "%.*g".
std::string Significant(double number, int digits);

}  // namespace goap::internal

#endif  // GOAP_BASE_INTERNAL_NUMBER_TEXT_H_
