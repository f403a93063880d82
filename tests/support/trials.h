#ifndef GOAP_TESTS_SUPPORT_TRIALS_H_
#define GOAP_TESTS_SUPPORT_TRIALS_H_

#include <cstdint>
#include <cstdlib>

namespace goap {

// How many seeds a property test tries. GOAP_TRIALS sets it for a longer run.
inline uint64_t Trials(uint64_t usual) {
  const char* given = std::getenv("GOAP_TRIALS");
  return given != nullptr ? std::strtoull(given, nullptr, 10) : usual;
}

}  // namespace goap

#endif  // GOAP_TESTS_SUPPORT_TRIALS_H_
