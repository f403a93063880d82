#ifndef GOAP_BENCH_COPIES_H_
#define GOAP_BENCH_COPIES_H_

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace goap::bench {

// The text `count` times, with the number of the copy for each @.
inline std::string Copies(int count, const char* text) {
  std::string copies;
  for (int i = 0; i < count; ++i) copies += absl::StrReplaceAll(text, {{"@", absl::StrCat(i)}});
  return copies;
}

}  // namespace goap::bench

#endif  // GOAP_BENCH_COPIES_H_
