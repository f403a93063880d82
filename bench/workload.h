#ifndef GOAP_BENCH_WORKLOAD_H_
#define GOAP_BENCH_WORKLOAD_H_

#include <chrono>
#include <string>
#include <vector>

#include "goap/domain.h"
#include "goap/request_file.h"

namespace goap::bench {

// A domain under tests/data, such as "idle/homestead". Ends the program if it does not load.
Domain LoadDomain(const std::string& name);

// A domain of tests/data/game and requests for it.
struct Workload {
  Domain domain;
  std::vector<RequestLine> problems;
};

// The set "guard-disabled" is the requests of that name on the domain "guard".
Workload LoadWorkload(const std::string& set);

// Keeps only the first requests of the sets that take minutes without tables.
void Shorten(const std::string& set, Workload& workload);

// The mean time that the textbook search takes for a request of the set. It is measured once in a
// run, and is the yardstick for all the other figures.
double TextbookSeconds(const std::string& set);

template <typename Function>
double SecondsFor(Function function) {
  const auto start = std::chrono::steady_clock::now();
  function();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace goap::bench

#endif  // GOAP_BENCH_WORKLOAD_H_
