#include "goap/learned_costs.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/internal/text.h"
#include "behaviors/internal/optional_field.h"
#include "goap/agent.h"
#include "goap/decaying.h"
#include "learning/src/numbers.h"

namespace goap {

class LearnedCosts::Learner final : public Faculty {
 public:
  Learner(Domain domain, LearnedCostsOptions settings, std::vector<ActionId> actions)
      : Faculty({.name = "learned_costs",
                 .events = {EventKind::kStepStarted, EventKind::kStepCompleted,
                            EventKind::kStepFailed, EventKind::kStepStopped},
                 .costs = true}),
        domain_(std::move(domain)),
        settings_(std::move(settings)),
        actions_(std::move(actions)) {}

  size_t state_size() const override { return actions_.size() * sizeof(Lesson); }
  void Create(RunState state) const override { state.CreateArray<Lesson>(actions_.size()); }

  void Persist(RunState state, Archive& archive) const override {
    for (size_t i = 0; i < actions_.size(); ++i) {
      Lesson& lesson = Lessons(state)[i];
      const std::string& name = domain_.name(actions_[i]);
      if (!archive.Has(name, lesson.extra.value != 0 || lesson.due != kNever)) continue;
      Archive part = archive.Part(name);
      part.Field("extra", lesson.extra);
      internal::OptionalField(part, "due", lesson.due, kNever);
      if (lesson.extra.value < 0) part.Fail("extra", "is negative");
    }
  }

  // It has not seen which steps started and ended while the agent was offline.
  Progress Update(Context& context, RunState state) const override {
    if (context.elapsed_online() != context.elapsed()) {
      for (Lesson& lesson : Lessons(state)) lesson.due = kNever;
    }
    return Progress::Success();
  }

  void Observe(Context& context, RunState state, const Event& event) const override {
    const std::optional<size_t> place = PlaceOf(context.facts(), event.action);
    if (!place) return;
    Lesson& lesson = Lessons(state)[*place];
    const Time now = context.time();
    if (event.kind == EventKind::kStepStarted) {
      const double seconds =
          domain_.action(event.action).duration.Number(context.facts()).value_or(0);
      const Time allowed = seconds > 0 ? Seconds(seconds * (1 + settings_.tolerance)) : kNever;
      lesson.due = std::min(now + allowed, kNever);
      return;
    }
    const Time overrun = std::max(now - std::exchange(lesson.due, kNever), Time::zero());
    double extra = lesson.extra.At(now, settings_.half_life);
    extra += settings_.overrun_cost * ToSeconds(overrun);
    if (event.kind == EventKind::kStepFailed) extra += settings_.failure_cost;
    if (event.kind == EventKind::kStepCompleted && overrun == Time::zero()) {
      extra *= 1 - settings_.forgiveness;
    }
    lesson.extra = {std::min(extra, settings_.max_cost), now};
  }

  double ExtraCost(const Context& context, RunState state, ActionId action) const override {
    return Extra(context.facts(), context.time(), state, action);
  }

  double Extra(const State& facts, Time now, RunState state, ActionId action) const {
    const std::optional<size_t> place = PlaceOf(facts, action);
    if (!place || Lessons(state)[*place].extra.value == 0) return 0;
    // What has all but faded must not decide between plans of equal cost for ever.
    const double extra = Lessons(state)[*place].extra.At(now, settings_.half_life);
    return std::floor(extra * kGrain) / kGrain;
  }

 private:
  struct Lesson {
    Decaying extra = {};
    // When the running step begins to overrun.
    Time due = kNever;
  };

  static constexpr double kGrain = 1024;

  std::span<Lesson> Lessons(RunState state) const { return state.AsArray<Lesson>(actions_.size()); }

  std::optional<size_t> PlaceOf(const State& facts, ActionId action) const {
    const auto found = std::ranges::lower_bound(actions_, action);
    if (&facts.schema() != &domain_.schema() || found == actions_.end() || *found != action) {
      return std::nullopt;
    }
    return found - actions_.begin();
  }

  Domain domain_;
  LearnedCostsOptions settings_;
  std::vector<ActionId> actions_;  // Sorted.
};

absl::StatusOr<LearnedCosts> LearnedCosts::Create(const Domain& domain,
                                                  const LearnedCostsOptions& options) {
  for (const double amount :
       {options.failure_cost, options.overrun_cost, options.tolerance, options.max_cost}) {
    if (!(amount >= 0 && amount <= 1e15)) {
      return internal::Invalid("the costs and the tolerance must be from 0 to 1e15");
    }
  }
  if (!internal::IsShare(options.forgiveness)) {
    return internal::Invalid("the forgiveness must be from 0 to 1");
  }
  if (options.half_life <= Time::zero()) return internal::Invalid("the half-life must be positive");
  std::vector<ActionId> actions;
  for (const std::string& name : options.actions) {
    const std::optional<ActionId> id = domain.FindAction(name);
    if (!id)
      return internal::Invalid("cannot learn the cost of the unknown action ",
                               internal::Quoted(name));
    actions.push_back(*id);
  }
  for (uint32_t i = 0; options.actions.empty() && i < domain.action_count(); ++i) {
    actions.push_back(ActionId{i});
  }
  std::ranges::sort(actions);
  actions.erase(std::unique(actions.begin(), actions.end()), actions.end());
  return LearnedCosts(std::make_shared<Learner>(domain, options, std::move(actions)));
}

LearnedCosts::LearnedCosts(std::shared_ptr<const Learner> learner) : learner_(std::move(learner)) {}

FacultyPtr LearnedCosts::faculty() const { return learner_; }

double LearnedCosts::Of(const Agent& agent, ActionId action) const {
  const std::byte* state = agent.ReadBytes(*learner_);
  if (state == nullptr) return 0;
  // It is only read.
  return learner_->Extra(agent.facts(), agent.time(), RunState(const_cast<std::byte*>(state)),
                         action);
}

}  // namespace goap
