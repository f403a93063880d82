#ifndef GOAP_AGENTS_SRC_DATA_MOODS_H_
#define GOAP_AGENTS_SRC_DATA_MOODS_H_

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "goap/decaying.h"
#include "goap/domain.h"
#include "goap/faculty.h"

namespace goap::internal::inline agents {

// Runs the moods of a domain. Its state is a `Decaying` for each. It wakes only at the moment when
// the mood fact has to change.
class Moods final : public Faculty {
 public:
  // The domain must have a mood.
  explicit Moods(const Domain& domain);

  size_t state_size() const override { return gauges_.size() * sizeof(Decaying); }
  void Create(RunState state) const override;
  void Persist(RunState state, Archive& archive) const override;
  Progress Update(Context& context, RunState state) const override;
  void Observe(Context& context, RunState state, const Event& event) const override;

  // 0 if there is no such mood.
  double Level(RunState state, MoodId mood, Time now) const;
  // What the mood multiplies speed by.
  float Pace(const State& facts) const;

 private:
  struct Gauge {
    std::string name;
    Option option;
    Time half_life;
    double threshold;
    float speed;
  };

  struct Trigger {
    size_t gauge;
    EventKind kind;
    size_t subject;  // The channel, the action or the goal.
    Expr by;
  };

  using Levels = std::span<Decaying>;

  Levels LevelsIn(RunState state) const { return state.AsArray<Decaying>(gauges_.size()); }
  // Nothing if none is above its threshold. A tie goes to the mood that fades more slowly, and then
  // to the earlier.
  std::optional<size_t> Strongest(Levels levels, Time at) const;
  Time NextChange(Levels levels, size_t strongest, Time now) const;

  Choice fact_;
  Option neutral_;
  std::vector<Gauge> gauges_;
  std::vector<Trigger> triggers_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_MOODS_H_
