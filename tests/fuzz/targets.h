#ifndef GOAP_TESTS_FUZZ_TARGETS_H_
#define GOAP_TESTS_FUZZ_TARGETS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace goap::fuzz {

// One kind of input, and what must hold for any bytes that are given as that.
struct FuzzTarget {
  std::string_view name = {};
  // Aborts if a property is broken.
  void (*run)(std::string_view input) = nullptr;
  // Good inputs to start from.
  std::vector<std::string> (*seeds)() = nullptr;
  // For the dictionary, with spaces between them. The words of the seeds need not be among them.
  std::string_view words = {};
  size_t max_bytes = 0;
  // Changes an input and keeps its syntax whole, or gives nothing if it cannot. May be null.
  std::optional<std::string> (*mutate)(std::string_view input, uint64_t seed) = nullptr;
};

FuzzTarget ExpressionTarget();
FuzzTarget DomainTarget();
FuzzTarget RequestTarget();
FuzzTarget SaveTarget();
FuzzTarget TraceTarget();

std::vector<FuzzTarget> AllTargets();

// The inputs that once broke a property, which are kept in findings/NAME.
std::vector<std::string> Findings(const FuzzTarget& target);

// The target's words, those of its seeds, and awkward numbers and characters, in libFuzzer's
// format.
std::string Dictionary(const FuzzTarget& target);

// The contents of the files under a folder of the project whose names end so, in a fixed order.
std::vector<std::string> FilesUnder(std::string_view folder, std::string_view suffix = {});

}  // namespace goap::fuzz

#endif  // GOAP_TESTS_FUZZ_TARGETS_H_
