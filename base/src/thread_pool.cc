#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "base/internal/misuse.h"
#include "goap/parallel_for.h"

namespace goap {

class ThreadPool::Crew {
 public:
  explicit Crew(size_t helpers) {
    threads_.reserve(helpers);
    for (size_t i = 0; i < helpers; ++i) threads_.emplace_back([this] { Help(); });
  }

  ~Crew() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    work_posted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  size_t helpers() const { return threads_.size(); }

  void Run(size_t count, absl::FunctionRef<void(size_t)> job) {
    Work work = {.count = count, .job = job};
    const bool is_shared = count > 1 && Post(work);
    work.Drain();
    if (!is_shared) return;
    // A helper that has not woken yet is not waited for.
    std::unique_lock lock(mutex_);
    helper_left_.wait(lock, [&] { return work.helpers == 0; });
    work_ = nullptr;
  }

 private:
  struct Work {
    bool has_more() const { return next.load(std::memory_order_relaxed) < count; }
    void Drain() {
      // An exception would take this work off the stack under the other threads.
      internal::CallOrTerminate([this] {
        for (size_t i; (i = next.fetch_add(1, std::memory_order_relaxed)) < count;) job(i);
      });
    }

    size_t count;
    absl::FunctionRef<void(size_t)> job;
    std::atomic<size_t> next = 0;
    int helpers = 0;  // Guarded by the mutex.
  };

  // Returns false if other work is under way.
  bool Post(Work& work) {
    {
      const std::lock_guard lock(mutex_);
      if (work_ != nullptr) return false;
      work_ = &work;
    }
    work_posted_.notify_all();
    return true;
  }

  void Help() {
    std::unique_lock lock(mutex_);
    while (true) {
      work_posted_.wait(lock, [&] { return stopping_ || (work_ != nullptr && work_->has_more()); });
      if (stopping_) return;
      Work& work = *work_;
      ++work.helpers;
      lock.unlock();
      work.Drain();
      lock.lock();
      if (--work.helpers == 0) helper_left_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable work_posted_;
  std::condition_variable helper_left_;
  Work* work_ = nullptr;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

ThreadPool::ThreadPool(size_t threads) {
  if (threads == 0) threads = std::max(std::thread::hardware_concurrency(), 1U);
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
  threads = 1;
#endif
  crew_ = std::make_unique<Crew>(threads - 1);
}

ThreadPool::~ThreadPool() = default;

size_t ThreadPool::concurrency() const { return crew_->helpers() + 1; }

void ThreadPool::Run(size_t count, absl::FunctionRef<void(size_t)> job) { crew_->Run(count, job); }

}  // namespace goap
