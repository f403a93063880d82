#include "planner/src/pattern_db/finite_domain_task.h"

#include <algorithm>
#include <random>

#include "planner/src/task/mutex_groups.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline planner {
namespace {

using Motion = Space::Motion;

constexpr uint32_t kNoAxis = ~0U;

Motion GroupMotion(const Rule& rule, const Space::Axis& axis) {
  Motion motion = {.allowed = {}, .change = {.kind = Change::Kind::kMap}};
  for (uint64_t value = 0; value <= axis.top; ++value) {
    const int outcome = Outcome(rule, axis.facts, static_cast<int>(value));
    if (outcome >= 0) motion.allowed.Append({value, value});
    motion.change.map.push_back(std::max(outcome, 0));
  }
  return motion;
}

std::vector<Motion> MotionsOf(const Rule& rule, std::span<const Space::Axis> axes,
                              std::span<const uint32_t> axis_of) {
  std::vector<Motion> motions;
  const auto add = [&](FactId fact) {
    const uint32_t axis = axis_of[Index(fact)];
    if (axis == kNoAxis || std::ranges::count(motions, axis, &Motion::axis) > 0) return;
    Motion& motion = motions.emplace_back();
    if (axes[axis].facts.size() > 1) {
      motion = GroupMotion(rule, axes[axis]);
    } else {
      const Test* test = rule.FindTest(fact);
      motion.allowed = test != nullptr ? test->allowed : ValueSet({0, axes[axis].top});
      if (const Change* change = rule.FindChange(fact)) motion.change = *change;
    }
    motion.axis = axis;
  };
  for (const Test& test : rule.tests) add(test.fact);
  for (const Change& change : rule.changes) add(change.fact);
  return motions;
}

// Only a fact that changes by constant amounts moves alike wherever the threshold is.
void AddRelativeAxis(const Task& task, std::span<const Quota> quotas, uint32_t index,
                     const State& start, Space& space) {
  const Quota& quota = quotas[index];
  if (quota.is_fixed() || std::ranges::any_of(task.rules(), [&](const Rule& rule) {
        const Change* change = rule.FindChange(quota.fact());
        return change != nullptr && (change->kind != Change::Kind::kAdd ||
                                     change->delta.rise + change->delta.fall >= 0x1p53);
      })) {
    return;
  }
  constexpr uint64_t kTop = 2 * Quota::kOrigin;
  const auto axis = static_cast<uint32_t>(space.axes.size());
  space.axes.push_back({{quota.fact()}, kTop, true, index});
  std::vector<uint64_t> words(task.word_count());
  task.Pack<false>(start, words.data());
  space.start.push_back(quota.For(task, words.data(), words.data()).Relative(words.data()));
  space.goal.push_back(
      {axis, ValueSet(quota.rising() ? Range{Quota::kOrigin, kTop} : Range{0, Quota::kOrigin})});
  for (size_t op = 0; op < task.rules().size(); ++op) {
    const Change* change = task.rules()[op].FindChange(quota.fact());
    if (change == nullptr) continue;
    Change shift = {.kind = Change::Kind::kClamped, .bits = change->bits};
    shift.domain = change->delta.fall > 0 ? Range{-shift.bits, kTop} : Range{0, kTop - shift.bits};
    space.operators[op].push_back({axis, ValueSet({0, kTop}), shift});
  }
}

bool Permits(std::span<const Motion> motions, const Space::Point& point) {
  return std::ranges::all_of(
      motions, [&](const Motion& motion) { return motion.allowed.Contains(point[motion.axis]); });
}

// The standard fixes this engine's output, unlike that of its distributions.
using Engine = std::minstd_rand;

void Wander(const Space& space, size_t steps, Engine& engine, Space::Point& point) {
  const size_t count = space.operators.size();
  for (size_t tries = std::min<size_t>(steps * count, 4096); tries > 0 && steps > 0; --tries) {
    const std::vector<Motion>& motions = space.operators[engine() % count];
    if (!Permits(motions, point)) continue;
    for (const Motion& motion : motions)
      point[motion.axis] = motion.change.Apply(point[motion.axis]);
    --steps;
  }
}

// For each axis, how far from the start its values are worth trying.
std::vector<uint64_t> Reaches(const Space& space) {
  constexpr uint64_t kFarthest = 256;
  std::vector<uint64_t> reaches;
  reaches.reserve(space.axes.size());
  for (const Space::Axis& axis : space.axes)
    reaches.push_back(axis.top <= kFarthest ? axis.top : 1);
  const auto include = [&](const Motion& motion) {
    if (motion.allowed.empty()) return;
    const uint64_t from = space.start[motion.axis];
    const uint64_t to = motion.allowed.Nearest(from);
    const uint64_t distance = std::min(std::max(from, to) - std::min(from, to), kFarthest);
    reaches[motion.axis] = std::max(reaches[motion.axis], distance);
  };
  for (const std::vector<Motion>& motions : space.operators)
    std::ranges::for_each(motions, include);
  std::ranges::for_each(space.goal, include);
  return reaches;
}

void Disturb(const Space& space, std::span<const uint64_t> reaches, Engine& engine,
             Space::Point& point) {
  // Some starts differ from the declared one in a few facts, and some in many.
  const uint64_t rate = 1 + engine() % 4;
  for (size_t i = 0; i < point.size(); ++i) {
    const Space::Axis& axis = space.axes[i];
    if (axis.ordered) {
      const uint64_t offset = engine() % (reaches[i] + 1) >> engine() % 2;
      const bool down = engine() % 2 == 0 ? point[i] >= offset : axis.top - point[i] < offset;
      point[i] = down ? point[i] - std::min(offset, point[i]) : point[i] + offset;
      point[i] = std::min(point[i], axis.top);
    } else if (axis.top > 1 || engine() % 5 < rate) {
      point[i] = engine() % (axis.top + 1);
    }
  }
}

}  // namespace

Space::Space(const Task& task, std::span<const Quota> quotas, const State& start_state) {
  const auto bits = [&](FactId fact) {
    return Packing::Fields(task.schema())[Index(fact)].Read(Packing::Words(start_state).data());
  };
  std::vector<uint32_t> axis_of(task.schema().fact_count(), kNoAxis);
  for (FlagGroup& group : FindFlagGroups(task, start_state)) {
    for (const FactId flag : group.flags) axis_of[Index(flag)] = static_cast<uint32_t>(axes.size());
    start.push_back(std::ranges::find_if(group.flags, bits) - group.flags.begin());
    const uint64_t top = group.flags.size() - (group.may_be_empty ? 0 : 1);
    axes.push_back({std::move(group.flags), top});
  }
  std::vector<bool> dependent(task.schema().fact_count());
  for (const Rule& rule : task.rules()) {
    for (const Change& change : rule.changes) {
      if (change.kind == Change::Kind::kGeneral) dependent[Index(change.fact)] = true;
    }
  }
  for (const FactId fact : task.relevance().facts) {
    const Field& field = task.field(fact);
    if (axis_of[Index(fact)] != kNoAxis || dependent[Index(fact)] || field.type == Type::kReal) {
      continue;
    }
    axis_of[Index(fact)] = static_cast<uint32_t>(axes.size());
    axes.push_back({{fact}, Top(field), field.type == Type::kWhole});
    start.push_back(bits(fact));
  }
  operators.reserve(task.operator_count());
  for (const Rule& rule : task.rules()) operators.push_back(MotionsOf(rule, axes, axis_of));
  goal = MotionsOf(task.goal(), axes, axis_of);
  for (uint32_t i = 0; i < quotas.size(); ++i) AddRelativeAxis(task, quotas, i, start_state, *this);
}

std::vector<Space::Point> Space::Sample(Starts starts, size_t count) const {
  constexpr size_t kLongestStride = 6;
  constexpr size_t kStridesPerWalk = 8;
  Engine engine;
  const std::vector<uint64_t> reaches = Reaches(*this);
  std::vector<Point> points(count, start);
  for (size_t i = 1; i < count; ++i) {
    if (starts == Starts::kAny) {
      Disturb(*this, reaches, engine, points[i]);
    } else {
      if (i % kStridesPerWalk != 0) points[i] = points[i - 1];
      Wander(*this, 1 + engine() % kLongestStride, engine, points[i]);
    }
  }
  return points;
}

}  // namespace goap::internal::inline planner
