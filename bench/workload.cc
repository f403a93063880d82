#include "bench/workload.h"

#include <cstdlib>
#include <iostream>
#include <map>
#include <utility>

#include "bench/textbook.h"
#include "benchmark/benchmark.h"
#include "goap/domain_file.h"

namespace goap::bench {
namespace {

template <typename T>
T OrExit(absl::StatusOr<T> result) {
  if (result.ok()) return *std::move(result);
  std::cerr << result.status().message() << '\n';
  std::exit(EXIT_FAILURE);
}

std::string DataPath(const std::string& name) { return GOAP_SOURCE_DIR "/tests/data/" + name; }

}  // namespace

Domain LoadDomain(const std::string& name) {
  return OrExit(LoadDomainFile(DataPath(name + ".yaml")));
}

Workload LoadWorkload(const std::string& set) {
  Domain domain = LoadDomain("game/" + set.substr(0, set.find('-')));
  std::vector<RequestLine> problems =
      OrExit(LoadRequestFile(DataPath("game/" + set + ".requests.jsonl"), domain));
  return {std::move(domain), std::move(problems)};
}

void Shorten(const std::string& set, Workload& workload) {
  if (set == "village") workload.problems.resize(40);
  if (set == "smith") workload.problems.resize(100);
}

double TextbookSeconds(const std::string& set) {
  static std::map<std::string, double> measured;
  if (measured.contains(set)) return measured[set];
  Workload workload = LoadWorkload(set);
  Shorten(set, workload);
  const Textbook textbook = Textbook::Create(workload.domain).value();
  std::vector<ActionId> plan;
  double seconds = 0;
  double requests = 0;
  while (seconds < 0.5) {
    seconds += SecondsFor([&] {
      for (const auto& [goal, start, disabled, scene] : workload.problems) {
        benchmark::DoNotOptimize(textbook.Find(start, *goal, disabled, plan));
      }
    });
    requests += static_cast<double>(workload.problems.size());
  }
  return measured[set] = seconds / requests;
}

}  // namespace goap::bench
