#ifndef GOAP_TESTS_FUZZ_MUTATORS_H_
#define GOAP_TESTS_FUZZ_MUTATORS_H_

#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "goap/random.h"
#include "goap/record.h"

// Changes that mostly keep an input readable, so that it gets further than the parser.

namespace goap::fuzz {

// The record with one part changed: given an awkward value, removed, repeated, or replaced or added
// to with what the `donors` have under the same key. They must not be empty.
Record MutateRecord(const Record& record, std::span<const Record> donors, Random& random);

// The text with one number, name or operator replaced by another, or one line removed. Gives
// nothing if it has none of them.
std::optional<std::string> MutateText(std::string_view text, uint64_t seed);

// The range must not be empty.
template <typename Range>
const auto& AnyOf(const Range& range, Random& random) {
  return range[random.Between(0, std::ssize(range) - 1)];
}

}  // namespace goap::fuzz

#endif  // GOAP_TESTS_FUZZ_MUTATORS_H_
