#ifndef GOAP_FACULTY_H_
#define GOAP_FACULTY_H_

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "goap/archive.h"
#include "goap/behavior.h"
#include "goap/context.h"
#include "goap/event.h"

namespace goap {

struct FacultyOptions {
  // The key of its state in a save. No two faculties of one type may share it.
  std::string name = {};
  // Whether it works offline too. If not, it is neither updated, shown events nor asked for costs
  // there, and is updated as soon as the agent is back.
  bool offline = false;
  // The kinds of event that `Observe` is shown. Commands never are.
  std::vector<EventKind> events = {};
  // Whether `ExtraCost` is asked.
  bool costs = false;
  // Whether it makes agents depend on what others have done by then. A crowd then has them catch up
  // on one clock, which is slower.
  bool lockstep = false;
};

// A part of an agent that works beside whatever the agent is doing, for as long as it lives: a
// sense, a memory, a mood. Like a behavior, it is a definition that agents and threads share, and
// its state is plain data in each agent. Games usually derive from `FacultyWith`.
class Faculty {
 public:
  explicit Faculty(FacultyOptions options) : options_(std::move(options)) {}
  virtual ~Faculty() = default;

  const FacultyOptions& options() const { return options_; }

  // The bytes of state that it needs. Asked once, when the agent type is created.
  virtual size_t state_size() const = 0;
  // Gives the state its start values: at birth, at prestige, and before `Persist` restores it.
  virtual void Create(RunState state) const = 0;
  // Saves or restores the state. If restoring fails, the faculty starts afresh.
  virtual void Persist(RunState state, Archive& archive) const = 0;

  // Runs in the agent's first instant, when it said that it is next due, and after it has observed
  // an event or been edited; always after the instant's timers and before the agent decides. It
  // must put up with running sooner. One that finishes sleeps until the next event or edit.
  virtual Progress Update(Context& context, RunState state) const = 0;
  // Runs as the event happens.
  virtual void Observe(Context& /*context*/, RunState /*state*/, const Event& /*event*/) const {}
  // Runs when a step has got `context.target()` from its check, before it sets off, and again with
  // no target when the step lets go of it, for whatever reason. Steps have no targets offline.
  virtual void Aim(Context& /*context*/, RunState /*state*/, ActionId /*action*/) const {}
  // Added to the action's cost in the plan that is being made. Negative or not finite counts as 0.
  virtual double ExtraCost(const Context& /*context*/, RunState /*state*/,
                           ActionId /*action*/) const {
    return 0;
  }

 private:
  FacultyOptions options_;
};

using FacultyPtr = std::shared_ptr<const Faculty>;

// A faculty whose state is the plain struct `T`. `Context` and `Agent` reach it by `Read` and
// `Edit`.
template <typename T>
class FacultyWith : public Faculty {
 protected:
  virtual Progress OnUpdate(Context& /*context*/, T& /*state*/) const {
    return Progress::RunningUntil(kNever);
  }
  virtual void OnObserve(Context& /*context*/, T& /*state*/, const Event& /*event*/) const {}
  virtual void OnAim(Context& /*context*/, T& /*state*/, ActionId /*action*/) const {}
  virtual double OnExtraCost(const Context& /*context*/, const T& /*state*/,
                             ActionId /*action*/) const {
    return 0;
  }
  // Names every field of the state, for saves.
  virtual void OnPersist(Archive& archive, T& state) const = 0;

 public:
  using Faculty::Faculty;

  size_t state_size() const final { return RunState::kSizeOf<T>; }
  void Create(RunState state) const final { state.Create<T>(); }
  void Persist(RunState state, Archive& archive) const final { OnPersist(archive, state.As<T>()); }
  Progress Update(Context& context, RunState state) const final {
    return OnUpdate(context, state.As<T>());
  }
  void Observe(Context& context, RunState state, const Event& event) const final {
    OnObserve(context, state.As<T>(), event);
  }
  void Aim(Context& context, RunState state, ActionId action) const final {
    OnAim(context, state.As<T>(), action);
  }
  double ExtraCost(const Context& context, RunState state, ActionId action) const final {
    return OnExtraCost(context, state.As<T>(), action);
  }
};

}  // namespace goap

#endif  // GOAP_FACULTY_H_
