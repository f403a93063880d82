#ifndef GOAP_TESTS_FUZZ_RECORD_MUTATOR_H_
#define GOAP_TESTS_FUZZ_RECORD_MUTATOR_H_

#include <span>

#include "goap/random.h"
#include "goap/record.h"

namespace goap::fuzz {

// The record with one part changed: given an awkward value, removed, repeated, or replaced or added
// to with what the `donors` have under the same key. They must not be empty.
Record MutateRecord(const Record& record, std::span<const Record> donors, Random& random);

}  // namespace goap::fuzz

#endif  // GOAP_TESTS_FUZZ_RECORD_MUTATOR_H_
