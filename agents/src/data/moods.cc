#include "agents/src/data/moods.h"

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <utility>

#include "behaviors/internal/data.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline agents {
namespace {

// As in `MoodCause::Kind`.
constexpr EventKind kCauseEvents[] = {EventKind::kMessage, EventKind::kStepCompleted,
                                      EventKind::kStepFailed, EventKind::kGoalReached};

FacultyOptions MoodOptions(const Domain& domain) {
  FacultyOptions options = {.name = "moods", .offline = true};
  for (uint32_t i = 0; i < domain.mood_count(); ++i) {
    for (const MoodCause& cause : domain.mood(MoodId{i}).raised_by) {
      options.events.push_back(kCauseEvents[Index(cause.kind)]);
    }
  }
  return options;
}

size_t SubjectOf(const MoodCause& cause, const Domain& domain) {
  if (cause.kind == MoodCause::Kind::kMessage) return Index(*domain.schema().FindInput(cause.name));
  return cause.kind == MoodCause::Kind::kReached ? Index(*domain.FindGoal(cause.name))
                                                 : Index(*domain.FindAction(cause.name));
}

size_t SubjectOf(const Event& event) {
  if (event.kind == EventKind::kMessage) return Index(event.channel);
  return event.kind == EventKind::kGoalReached ? Index(event.goal) : Index(event.action);
}

// The first moment after `now` at which `turned` holds, or `limit` if there is none before. Once it
// holds, it must go on holding.
template <typename Turned>
Time FirstMoment(Time now, Time limit, Turned turned) {
  while (limit - now > Time(1)) {
    const Time middle = now + (limit - now) / 2;
    (turned(middle) ? limit : now) = middle;
  }
  return limit;
}

}  // namespace

Moods::Moods(const Domain& domain)
    : Faculty(MoodOptions(domain)),
      fact_(*domain.Find<Choice>(kMoodFact)),
      neutral_(domain.start().Get(fact_)) {
  for (uint32_t i = 0; i < domain.mood_count(); ++i) {
    const Mood& mood = domain.mood(MoodId{i});
    const std::string& name = domain.name(MoodId{i});
    gauges_.push_back({name, Option(name), Seconds(mood.half_life), mood.threshold,
                       static_cast<float>(mood.speed)});
    for (const MoodCause& cause : mood.raised_by) {
      triggers_.push_back({i, kCauseEvents[Index(cause.kind)], SubjectOf(cause, domain), cause.by});
    }
  }
}

void Moods::Create(RunState state) const { state.CreateArray<Decaying>(gauges_.size()); }

void Moods::Persist(RunState state, Archive& archive) const {
  for (size_t i = 0; i < gauges_.size(); ++i) {
    Decaying& level = LevelsIn(state)[i];
    if (!archive.Has(gauges_[i].name, level.value != 0)) continue;
    archive.Field(gauges_[i].name, level);
    if (level.value < 0 || level.value > 1) archive.Fail(gauges_[i].name, "is not from 0 to 1");
  }
}

void Moods::Observe(Context& context, RunState state, const Event& event) const {
  for (const Trigger& trigger : triggers_) {
    if (trigger.kind != event.kind || trigger.subject != SubjectOf(event)) continue;
    const Scalar amount = Evaluate(trigger.by, context.facts(), context.blackboard());
    if (!amount.has_value()) continue;
    Decaying& level = LevelsIn(state)[trigger.gauge];
    const double before = level.At(context.time(), gauges_[trigger.gauge].half_life);
    level = {std::clamp(before + amount.real(), 0.0, 1.0), context.time()};
  }
}

Progress Moods::Update(Context& context, RunState state) const {
  const std::optional<size_t> strongest = Strongest(LevelsIn(state), context.time());
  std::ignore = context.Set(fact_, strongest ? gauges_[*strongest].option : neutral_);
  return Progress::RunningUntil(strongest ? NextChange(LevelsIn(state), *strongest, context.time())
                                          : kNever);
}

std::optional<size_t> Moods::Strongest(Levels levels, Time at) const {
  std::optional<size_t> strongest;
  std::pair<double, Time> best;
  for (size_t i = 0; i < gauges_.size(); ++i) {
    const std::pair rank(levels[i].At(at, gauges_[i].half_life), gauges_[i].half_life);
    if (rank.first <= gauges_[i].threshold || rank <= best) continue;
    strongest = i;
    best = rank;
  }
  return strongest;
}

// A mood ends when it falls to its threshold, or below one that fades more slowly. The latter may
// be under its own threshold by then, and the update changes nothing.
Time Moods::NextChange(Levels levels, size_t strongest, Time now) const {
  const auto level = [&](size_t i, Time at) { return levels[i].At(at, gauges_[i].half_life); };
  const Gauge& gauge = gauges_[strongest];
  const auto faded = [&](Time at) { return level(strongest, at) <= gauge.threshold; };
  Time span = gauge.half_life;
  while (now + span < kNever && !faded(now + span)) span *= 2;
  Time next = FirstMoment(now, std::min(now + span, kNever), faded);
  for (size_t i = 0; i < gauges_.size(); ++i) {
    if (gauges_[i].half_life <= gauge.half_life || level(i, now) <= gauges_[i].threshold) continue;
    next = FirstMoment(now, next, [&](Time at) { return level(i, at) >= level(strongest, at); });
  }
  return next;
}

double Moods::Level(RunState state, MoodId mood, Time now) const {
  if (Index(mood) >= gauges_.size()) return 0;
  return LevelsIn(state)[Index(mood)].At(now, gauges_[Index(mood)].half_life);
}

float Moods::Pace(const State& facts) const {
  const auto found = std::ranges::find(gauges_, facts.Get(fact_), &Gauge::option);
  return found != gauges_.end() ? found->speed : 1;
}

}  // namespace goap::internal::inline agents
