// Hands a target to libFuzzer. It writes the seeds, the dictionary and any finding to the present
// folder. Given files instead of a corpus, it only runs those.
// usage: fuzz TARGET [LIBFUZZER OPTION]... [CORPUS FOLDER | FILE...]

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "tests/fuzz/checks.h"
#include "tests/fuzz/targets.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace goap::fuzz {
namespace {

FuzzTarget chosen;

FuzzTarget Choose(std::string_view name) {
  std::string names;
  for (const FuzzTarget& target : AllTargets()) {
    if (target.name == name) return target;
    names += Cat(" ", target.name);
  }
  std::cerr << "The first argument must be one of" << names << ".\n";
  std::exit(2);
}

// What an earlier run has added is removed, so that a seeded run is the same each time.
std::string WriteSeeds() {
  std::string folder = Cat(chosen.name, ".seeds");
  std::filesystem::remove_all(folder);
  std::filesystem::create_directory(folder);
  int count = 0;
  for (const std::vector<std::string>& inputs : {chosen.seeds(), Findings(chosen)}) {
    for (const std::string& input : inputs) {
      std::ofstream(Cat(folder, "/", ++count), std::ios::binary) << input;
    }
  }
  return folder;
}

// The user's options come last, and so win.
std::vector<std::string> Arguments(const std::vector<std::string>& given) {
  chosen = Choose(given.size() > 1 ? given[1] : "");
  const std::string dictionary = Cat(chosen.name, ".dict");
  std::ofstream(dictionary) << Dictionary(chosen);
  std::vector<std::string> all = {given[0], Cat("-dict=", dictionary),
                                  Cat("-max_len=", chosen.max_bytes), "-timeout=120",
                                  Cat("-artifact_prefix=", chosen.name, "-")};
  all.insert(all.end(), given.begin() + 2, given.end());
  if (!std::filesystem::is_regular_file(all.back())) all.push_back(WriteSeeds());
  return all;
}

std::string_view AsText(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  static std::vector<std::string> arguments = Arguments({*argv, *argv + *argc});
  static std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  *argc = static_cast<int>(arguments.size());
  *argv = pointers.data();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  chosen.run(AsText(data, size));
  return 0;
}

// Changes of bytes mostly break the syntax, so a target that can do better gets fewer of them.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  if (chosen.mutate != nullptr && seed % 4 != 0) {
    const std::optional<std::string> changed = chosen.mutate(AsText(data, size), seed);
    if (changed && changed->size() <= max_size) return std::ranges::copy(*changed, data).out - data;
  }
  return LLVMFuzzerMutate(data, size, max_size);
}

}  // namespace goap::fuzz
