#include "planner/src/pattern_db/finite_domain_task.h"

#include <algorithm>
#include <random>

#include "planner/src/task/mutex_groups.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline planner {
namespace {

using PrePost = FiniteDomainTask::PrePost;

constexpr uint32_t kNoVariable = ~0U;

PrePost GroupPrePost(const Rule& rule, const FiniteDomainTask::Variable& var) {
  PrePost pre_post = {.allowed = {}, .change = {.kind = Change::Kind::kMap}};
  for (uint64_t value = 0; value <= var.top; ++value) {
    const int outcome = ApplyToGroup(rule, var.facts, static_cast<int>(value));
    if (outcome >= 0) pre_post.allowed.Append({value, value});
    pre_post.change.map.push_back(std::max(outcome, 0));
  }
  return pre_post;
}

std::vector<PrePost> PrePostsOf(const Rule& rule,
                                std::span<const FiniteDomainTask::Variable> variables,
                                std::span<const uint32_t> var_of) {
  std::vector<PrePost> pre_posts;
  const auto add = [&](FactId fact) {
    const uint32_t var = var_of[Index(fact)];
    if (var == kNoVariable || std::ranges::count(pre_posts, var, &PrePost::var) > 0) return;
    PrePost& pre_post = pre_posts.emplace_back();
    if (variables[var].facts.size() > 1) {
      pre_post = GroupPrePost(rule, variables[var]);
    } else {
      const Test* test = rule.FindTest(fact);
      pre_post.allowed = test != nullptr ? test->allowed : ValueSet({0, variables[var].top});
      if (const Change* change = rule.FindChange(fact)) pre_post.change = *change;
    }
    pre_post.var = var;
  };
  for (const Test& test : rule.tests) add(test.fact);
  for (const Change& change : rule.changes) add(change.fact);
  return pre_posts;
}

// Only a fact that changes by constant amounts moves alike wherever the threshold is.
void AddOffsetVariable(const Task& task, std::span<const NumericGoal> numeric_goals, uint32_t index,
                       const State& start, FiniteDomainTask& fdr) {
  const NumericGoal& numeric_goal = numeric_goals[index];
  if (numeric_goal.is_fixed() || std::ranges::any_of(task.rules(), [&](const Rule& rule) {
        const Change* change = rule.FindChange(numeric_goal.fact());
        return change != nullptr && (change->kind != Change::Kind::kAdd ||
                                     change->delta.rise + change->delta.fall >= 0x1p53);
      })) {
    return;
  }
  constexpr uint64_t kTop = 2 * NumericGoal::kOrigin;
  const auto var = static_cast<uint32_t>(fdr.variables.size());
  fdr.variables.push_back({{numeric_goal.fact()}, kTop, true, index});
  std::vector<uint64_t> words(task.word_count());
  task.Pack<false>(start, words.data());
  fdr.start.push_back(numeric_goal.Bind(task, words.data(), words.data()).Offset(words.data()));
  fdr.goal.push_back({var, ValueSet(numeric_goal.rising() ? Range{NumericGoal::kOrigin, kTop}
                                                          : Range{0, NumericGoal::kOrigin})});
  for (size_t op = 0; op < task.rules().size(); ++op) {
    const Change* change = task.rules()[op].FindChange(numeric_goal.fact());
    if (change == nullptr) continue;
    Change shift = {.kind = Change::Kind::kClamped, .bits = change->bits};
    shift.domain = change->delta.fall > 0 ? Range{-shift.bits, kTop} : Range{0, kTop - shift.bits};
    fdr.operators[op].push_back({var, ValueSet({0, kTop}), shift});
  }
}

bool Permits(std::span<const PrePost> pre_posts, const FiniteDomainTask::Valuation& values) {
  return std::ranges::all_of(pre_posts, [&](const PrePost& pre_post) {
    return pre_post.allowed.Contains(values[pre_post.var]);
  });
}

// The standard fixes this engine's output, unlike that of its distributions.
using Engine = std::minstd_rand;

void RandomWalk(const FiniteDomainTask& fdr, size_t steps, Engine& engine,
                FiniteDomainTask::Valuation& values) {
  const size_t count = fdr.operators.size();
  for (size_t tries = std::min<size_t>(steps * count, 1024); tries > 0 && steps > 0; --tries) {
    const std::vector<PrePost>& pre_posts = fdr.operators[engine() % count];
    if (!Permits(pre_posts, values)) continue;
    for (const PrePost& pre_post : pre_posts)
      values[pre_post.var] = pre_post.change.Apply(values[pre_post.var]);
    --steps;
  }
}

// For each variable, how far from the start its values are worth trying.
std::vector<uint64_t> SampleRadii(const FiniteDomainTask& fdr) {
  constexpr uint64_t kFarthest = 256;
  std::vector<uint64_t> radii;
  radii.reserve(fdr.variables.size());
  for (const FiniteDomainTask::Variable& var : fdr.variables)
    radii.push_back(var.top <= kFarthest ? var.top : 1);
  const auto include = [&](const PrePost& pre_post) {
    if (pre_post.allowed.empty()) return;
    const uint64_t from = fdr.start[pre_post.var];
    const uint64_t to = pre_post.allowed.Nearest(from);
    const uint64_t distance = std::min(std::max(from, to) - std::min(from, to), kFarthest);
    radii[pre_post.var] = std::max(radii[pre_post.var], distance);
  };
  for (const std::vector<PrePost>& pre_posts : fdr.operators)
    std::ranges::for_each(pre_posts, include);
  std::ranges::for_each(fdr.goal, include);
  return radii;
}

void Perturb(const FiniteDomainTask& fdr, std::span<const uint64_t> radii, Engine& engine,
             FiniteDomainTask::Valuation& values) {
  // Some starts differ from the declared one in a few facts, and some in many.
  const uint64_t rate = 1 + engine() % 4;
  for (size_t i = 0; i < values.size(); ++i) {
    const FiniteDomainTask::Variable& var = fdr.variables[i];
    if (var.ordered) {
      const uint64_t offset = engine() % (radii[i] + 1) >> engine() % 2;
      const bool down = engine() % 2 == 0 ? values[i] >= offset : var.top - values[i] < offset;
      values[i] = down ? values[i] - std::min(offset, values[i]) : values[i] + offset;
      values[i] = std::min(values[i], var.top);
    } else if (var.top > 1 || engine() % 5 < rate) {
      values[i] = engine() % (var.top + 1);
    }
  }
}

}  // namespace

FiniteDomainTask::FiniteDomainTask(const Task& task, std::span<const NumericGoal> numeric_goals,
                                   const State& start_state) {
  const auto bits = [&](FactId fact) {
    return Packing::Fields(task.schema())[Index(fact)].Read(Packing::Words(start_state).data());
  };
  std::vector<uint32_t> var_of(task.schema().fact_count(), kNoVariable);
  for (MutexGroup& group : FindMutexGroups(task, start_state)) {
    for (const FactId flag : group.flags)
      var_of[Index(flag)] = static_cast<uint32_t>(variables.size());
    start.push_back(std::ranges::find_if(group.flags, bits) - group.flags.begin());
    const uint64_t top = group.flags.size() - (group.may_be_empty ? 0 : 1);
    variables.push_back({std::move(group.flags), top});
  }
  std::vector<bool> dependent(task.schema().fact_count());
  for (const Rule& rule : task.rules()) {
    for (const Change& change : rule.changes) {
      if (change.kind == Change::Kind::kGeneral) dependent[Index(change.fact)] = true;
    }
  }
  for (const FactId fact : task.relevance().facts) {
    const Field& field = task.field(fact);
    // The tables stay lower bounds whatever objects there are, since they know nothing of them.
    if (task.schema()[fact].kind != KindId::kNone) continue;
    if (var_of[Index(fact)] != kNoVariable || dependent[Index(fact)] || field.type >= Type::kReal) {
      continue;
    }
    var_of[Index(fact)] = static_cast<uint32_t>(variables.size());
    variables.push_back({{fact}, Top(field), field.type == Type::kWhole});
    start.push_back(bits(fact));
  }
  operators.reserve(task.operator_count());
  for (const Rule& rule : task.rules()) operators.push_back(PrePostsOf(rule, variables, var_of));
  goal = PrePostsOf(task.goal(), variables, var_of);
  for (uint32_t i = 0; i < numeric_goals.size(); ++i)
    AddOffsetVariable(task, numeric_goals, i, start_state, *this);
}

std::vector<FiniteDomainTask::Valuation> FiniteDomainTask::Sample(StartStates starts,
                                                                  size_t count) const {
  constexpr size_t kLongestStride = 6;
  constexpr size_t kStridesPerWalk = 8;
  Engine engine;
  const std::vector<uint64_t> radii = SampleRadii(*this);
  std::vector<Valuation> samples(count, start);
  for (size_t i = 1; i < count; ++i) {
    if (starts == StartStates::kAny) {
      Perturb(*this, radii, engine, samples[i]);
    } else {
      if (i % kStridesPerWalk != 0) samples[i] = samples[i - 1];
      RandomWalk(*this, 1 + engine() % kLongestStride, engine, samples[i]);
    }
  }
  return samples;
}

}  // namespace goap::internal::inline planner
