#include "agents/src/crowd/wave.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "agents/src/crowd/requests.h"

namespace goap::internal::inline agents {
namespace {

// More jobs than threads, so that one slow job does not leave the others idle.
constexpr size_t kJobsPerThread = 8;
// Fewer turns than this are not worth a job of their own.
constexpr int64_t kTurnsPerJob = 32;
// Fewer moves than this are merged sooner than another thread wakes.
constexpr int64_t kMovesWorthThreads = 2048;

size_t JobCount(const CrowdData& crowd, int64_t units) {
  const ParallelFor* threads = crowd.options.threads;
  if (threads == nullptr || threads->concurrency() <= 1) return 1;
  const auto worthwhile = static_cast<size_t>(std::max<int64_t>(units / kTurnsPerJob, 1));
  const size_t most = std::min(crowd.wave.size(), worthwhile);
  return std::min(std::clamp<size_t>(threads->concurrency(), 1, most) * kJobsPerThread, most);
}

void SortKeys(std::vector<MergeKey>& keys) {
  if (!std::ranges::is_sorted(keys)) std::ranges::sort(keys);
}

// Events that came about outside any turn, when an agent was removed, belong to the present.
void StampUnstampedEvents(CrowdData& crowd) {
  for (size_t i = crowd.event_order.size(); i < crowd.events.size(); ++i) {
    crowd.event_order.push_back({{crowd.now, ~0U}, 0, static_cast<uint32_t>(i)});
  }
}

void CollectEvents(CrowdData& crowd, Worker& worker) {
  StampUnstampedEvents(crowd);
  for (size_t i = 0; i < worker.events.size(); ++i) {
    crowd.event_order.push_back({worker.stamps[i], 0, static_cast<uint32_t>(crowd.events.size())});
    crowd.events.push_back(std::move(worker.events[i]));
  }
  worker.events.clear();
  worker.stamps.clear();
}

void ApplyChanges(CrowdData& crowd, size_t jobs) {
  crowd.change_order.clear();
  for (uint32_t job = 0; job < jobs; ++job) {
    const std::vector<DeferredWrites::Change>& changes = crowd.workers[job]->deferred.changes();
    for (uint32_t i = 0; i < changes.size(); ++i) {
      crowd.change_order.push_back({changes[i].stamp, job, i});
    }
  }
  SortKeys(crowd.change_order);
  for (const MergeKey& key : crowd.change_order) {
    const DeferredWrites& deferred = crowd.workers[key.worker]->deferred;
    crowd.home.Guard([&] { deferred.Apply(deferred.changes()[key.index], *crowd.home.courier); });
  }
}

}  // namespace

WaveResult RunWave(CrowdData& crowd, int64_t units,
                   absl::FunctionRef<void(Worker&, BlockPart)> play) {
  const size_t jobs = JobCount(crowd, units);
  while (crowd.workers.size() < jobs) {
    crowd.workers.push_back(std::make_unique<Worker>(crowd.options.runtime));
  }
  // Each job has the next stretch of the wave, so the jobs' writes in a row are the wave's.
  const auto run_job = [&](size_t job) {
    Worker& worker = *crowd.workers[job];
    const BusyScope busy(worker.runtime);
    worker.runtime.turn.crowd_pool = &crowd.home.search_pool;
    const size_t parts = crowd.wave.size();
    for (size_t i = parts * job / jobs; i < parts * (job + 1) / jobs; ++i) {
      play(worker, crowd.wave[i]);
    }
  };
  crowd.in_wave = true;
  WaveResult result;
  result.is_cut_short = !crowd.home.Guard([&] {
    jobs > 1 ? crowd.options.threads->Run(jobs, run_job) : run_job(0);
    if (jobs == 1 || !crowd.options.parallel_moves || units < kMovesWorthThreads) return;
    crowd.options.threads->Run(jobs, [&](size_t job) {
      crowd.workers[job]->deferred.FlushPoses(crowd.workers[job]->runtime);
    });
  });
  crowd.in_wave = false;

  const std::span workers = std::span(crowd.workers).first(jobs);
  for (const std::unique_ptr<Worker>& worker : workers) {
    result.work += std::exchange(worker->work, 0);
    result.search_work += std::exchange(worker->search_work, 0);
    NoteTrouble(result.trouble, std::exchange(worker->trouble, {}));
    worker->deferred.FlushPoses(worker->runtime);
    crowd.home.Defer(std::exchange(worker->runtime.call.thrown, nullptr));
    CollectEvents(crowd, *worker);
  }
  ApplyChanges(crowd, jobs);
  for (const std::unique_ptr<Worker>& worker : workers) worker->deferred.Flush(crowd.home);
  ApplyRequests(crowd);
  return result;
}

WavesScope::WavesScope(CrowdData& crowd) : crowd_(crowd), busy_(crowd.home) {
  if (crowd.options.runtime.outbox != nullptr) crowd.home.options.outbox = &crowd.events;
  ApplyRequests(crowd);
}

WavesScope::~WavesScope() {
  std::vector<Event>* outbox = crowd_.home.options.outbox = crowd_.options.runtime.outbox;
  StampUnstampedEvents(crowd_);
  SortKeys(crowd_.event_order);
  for (const MergeKey& key : crowd_.event_order)
    outbox->push_back(std::move(crowd_.events[key.index]));
  crowd_.events.clear();
  crowd_.event_order.clear();
}

}  // namespace goap::internal::inline agents
