#ifndef GOAP_PLANNER_SRC_PORTFOLIO_ROUTE_PORTFOLIO_H_
#define GOAP_PLANNER_SRC_PORTFOLIO_ROUTE_PORTFOLIO_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "goap/plan.h"
#include "goap/prepared.h"
#include "goap/request.h"
#include "planner/src/routes/route_search.h"
#include "planner/src/routes/route_task.h"
#include "planner/src/routes/target_binder.h"
#include "planner/src/search/instance.h"
#include "planner/src/task/work.h"

namespace goap::internal::inline planner {

// A search that knows nothing of objects.
class Sketcher {
 public:
  virtual ~Sketcher() = default;

  virtual void UseClockwork(Clockwork clockwork) = 0;
  virtual void Start(const PreparedGoal& goal, const State& start, const Request& request) = 0;
  virtual PlanStatus Resume(int64_t expansions, Plan& plan) = 0;
  virtual size_t bytes() const = 0;
};

// One search whose actions are done at objects. As a rule `RouteSearch` does it all. Where the
// facts by themselves make for too many states, or time or chance has a part, the methods that know
// nothing of objects first make a *sketch* with pooled ones, which then gets its targets.
class RoutePortfolio {
 public:
  using MakeSketcher = std::unique_ptr<Sketcher> (*)();

  explicit RoutePortfolio(MakeSketcher make_sketcher) : make_sketcher_(make_sketcher) {}

  // What the request has become in its portfolio. All of it must outlive the search.
  struct Setup {
    const PreparedGoal& goal;
    Instance& instance;
    const State& start;
    const State& old;
    std::optional<Clockwork> clockwork;
    Entity subject;
    Ticks most_ticks;
    Ticks patience;
    size_t most_bytes;
  };
  // It keeps the best route in `best`.
  void Start(Setup setup, const Request& request, Plan& best, Work& work);
  // Returns whether it has ended.
  bool Resume(Work& work);

  double lower_bound() const { return lower_bound_; }
  size_t bytes() const;

 private:
  enum class Stage : uint8_t { kRounds, kSketch, kBind, kDone };

  void RunRounds(Work& work);
  // It tries only once.
  bool IsHopeless(Work& work);
  void EndRound(Work& work);
  Ticks EndOfPatience() const;
  void StartSketch(Work& work);
  void RunSketch(Work& work);
  void RunBinder(Work& work);
  void EndSketch(const Work& work);

  std::optional<PreparedGoal> goal_;
  const State* start_ = nullptr;
  const State* old_ = nullptr;
  std::optional<Clockwork> clockwork_;
  Mode mode_ = Mode::kBest;
  Ticks most_ticks_ = 0;
  Ticks patience_ = 0;
  size_t most_bytes_ = 0;
  Plan* best_ = nullptr;

  Stage stage_ = Stage::kDone;
  bool has_rounds_ = true;
  bool has_sketched_ = false;
  Ticks sketched_at_ = 0;
  // When it tries to prove that there is no route, if it has none by then.
  Ticks doubts_at_ = 0;
  double lower_bound_ = 0;

  RouteTask task_;
  RouteSearch rounds_;
  MakeSketcher make_sketcher_;
  std::unique_ptr<Sketcher> sketcher_;
  Plan sketch_;
  std::optional<TargetBinder> binder_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PORTFOLIO_ROUTE_PORTFOLIO_H_
