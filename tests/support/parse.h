#ifndef GOAP_TESTS_SUPPORT_PARSE_H_
#define GOAP_TESTS_SUPPORT_PARSE_H_

#include <string_view>

#include "goap/domain_file.h"

namespace goap {

// Throws the loader's message if the text is no valid domain, which fails the test.
inline Domain Parse(std::string_view text) { return ParseDomain(text).value(); }

}  // namespace goap

#endif  // GOAP_TESTS_SUPPORT_PARSE_H_
