#include "agents/src/context/outside_changes.h"

#include <algorithm>
#include <cmath>

#include "absl/container/inlined_vector.h"
#include "agents/src/data/lists.h"
#include "base/internal/stable_sort.h"
#include "planner/internal/goal_interest.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal::inline agents {
namespace {

// A change that is this many times the largest before it calls for a search at once.
constexpr double kUnusual = 2;

bool IsUnusual(const OutsideChanges& outside, double size, std::optional<double> expected) {
  return size > kUnusual * std::max(outside.largest, expected.value_or(0));
}

// Counts so many changes, of which `size` is the largest. Several must not have an unusual one,
// unless a search is called for already.
void CountChanges(OutsideChanges& outside, int64_t count, double size,
                  std::optional<double> expected) {
  if (IsUnusual(outside, size, expected)) {
    outside.left = 0;
  } else if (!expected) {
    outside.left -= std::min(outside.left, count);
  }
  outside.largest = std::max(outside.largest, size);
}

OutsideChanges& AddOutsideChanges(Pursuit& pursuit, FactId fact) {
  OutsideChanges* known = FindOutsideChanges(pursuit, fact);
  return known != nullptr ? *known
                          : pursuit.MakeExtras().review.outside_changes.emplace_back(
                                OutsideChanges{.fact = fact});
}

// The changes of one fact that might improve the plan, or null if none could.
const SharedLog::Series* HelpfulSeries(const AgentData& member, const Pursuit& pursuit,
                                       const SharedLog::History& history) {
  const bool rises = MightImprovePlan(member, pursuit, history.fact, /*higher=*/true);
  const bool falls = MightImprovePlan(member, pursuit, history.fact, /*higher=*/false);
  if (rises) return falls ? &history.all : &history.rises;
  return falls ? &history.falls : nullptr;
}

// Gives `state` the values that the shared facts had just before that place in the log.
void Rewind(const GroupData& group, size_t place, State& state) {
  for (const SharedLog::History& history : group.log.histories()) {
    const std::span<const SharedLog::Change> later = history.all.Since(place);
    Store(history.fact,
          later.empty() ? ValueOf(group.shared_data.facts, history.fact) : later.front().before,
          state);
  }
}

}  // namespace

Movement MovementOf(const Field& field, Scalar before, Scalar after) {
  if (!IsNumber(field.type)) return {Encode(field, before) < Encode(field, after), 1};
  const Scalar change = Compute(Op::kSubtract, after, before);
  return {IsLess(before, after), change.has_value() ? std::abs(change.real()) : 1};
}

bool MightImprovePlan(const AgentData& agent, const Pursuit& pursuit, FactId fact, bool higher) {
  return pursuit.goal != nullptr && pursuit.goal->has_choice && !agent.paused &&
         MightHelp(pursuit.goal->prepared, fact, higher);
}

OutsideChanges* FindOutsideChanges(const Pursuit& pursuit, FactId fact) {
  return pursuit.extras
             ? FindEntry(pursuit.extras->review.outside_changes, fact, &OutsideChanges::fact)
             : nullptr;
}

std::optional<double> ExpectedChange(const AgentData& agent, const Pursuit& pursuit, FactId fact) {
  const Wait* wait = OpenWait(pursuit);
  if (wait == nullptr) return std::nullopt;
  const Effect* effect =
      FindEntry(agent.type().action(wait->action).action->expects, fact, &Effect::fact);
  if (effect == nullptr) return std::nullopt;
  if (!IsNumber(effect->value.type())) return 1;
  const double before = ValueOf(wait->facts, fact).real();
  return std::abs(effect->value.Number(wait->facts).value_or(before) - before);
}

void NoteOutsideChange(AgentData& agent, Pursuit& pursuit, FactId fact, Scalar value,
                       int64_t times) {
  if (pursuit.goal == nullptr || !pursuit.goal->has_choice) return;
  const Movement move = MovementOf(FieldOf(agent.facts, fact), ValueOf(agent.facts, fact), value);
  if (!MightImprovePlan(agent, pursuit, fact, move.higher)) return;
  PlanReview& review = pursuit.MakeExtras().review;
  if (review.outside_changes.empty()) review.basis = agent.facts;
  CountChanges(AddOutsideChanges(pursuit, fact), times, move.size / static_cast<double>(times),
               ExpectedChange(agent, pursuit, fact));
}

void NoteLoggedChanges(AgentData& member, Pursuit& pursuit, size_t from) {
  struct Helpful {
    FactId fact;
    const SharedLog::Series* series;
    std::span<const SharedLog::Change> changes;
  };
  absl::InlinedVector<Helpful, 16> all;
  for (const SharedLog::History& history : member.group->log.histories()) {
    const SharedLog::Series* series = HelpfulSeries(member, pursuit, history);
    if (series == nullptr) continue;
    const std::span<const SharedLog::Change> changes = series->Since(from);
    if (!changes.empty()) all.push_back({history.fact, series, changes});
  }
  if (all.empty()) return;
  StableSort(all, [](const Helpful& helpful) { return helpful.changes.front().place; });
  if (PlanReview& review = pursuit.MakeExtras().review; review.outside_changes.empty()) {
    review.basis = member.facts;
    Rewind(*member.group, all.front().changes.front().place, review.basis);
  }
  for (auto [fact, series, changes] : all) {
    OutsideChanges& outside = AddOutsideChanges(pursuit, fact);
    const std::optional<double> expected = ExpectedChange(member, pursuit, fact);
    // Whether one is unusual depends on those before it, so they go singly while one might be.
    for (; !changes.empty(); changes = changes.subspan(1)) {
      const double largest = series->LargestSince(changes.front().place);
      if (outside.left == 0 || !IsUnusual(outside, largest, expected)) {
        CountChanges(outside, std::ssize(changes), largest, expected);
        break;
      }
      CountChanges(outside, 1, changes.front().size, expected);
    }
  }
}

}  // namespace goap::internal::inline agents
