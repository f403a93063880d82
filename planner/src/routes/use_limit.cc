#include "planner/src/routes/use_limit.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace goap::internal::inline planner {
namespace {

// An object that lasts longer counts as lasting for ever.
constexpr uint32_t kMostCountedUses = 64;

}  // namespace

// A fact is tracked if other operators can only make it worse, and this one's change is a
// constant's or a function of the fact alone. By the argument of `Relevance`, the object then lasts
// no longer among other steps than under this one alone.
void UseLimit::Reset(RouteTask& task) {
  task_ = &task;
  const Schema& schema = task.task().schema();
  const std::span<const RouteOperator> operators = task.operators();
  tracked_.assign(operators.size() * schema.fact_count(), false);
  words_.resize(task.word_count());
  for (size_t i = 0; i < operators.size(); ++i) {
    const KindId kind = operators[i].site.kind;
    if (Index(kind) >= task.domain().kind_count() || task.Renews(kind)) continue;
    const size_t row = i * schema.fact_count();
    for (const FactId fact : task.task().relevance().facts) {
      tracked_[row + Index(fact)] = schema[fact].kind == kind;
    }
    for (const RouteOperator& other : operators) {
      if (other.site.kind != kind) continue;
      for (const Change& change : task.rule(other).changes) {
        const bool helps = task.task().relevance().MightHelp(change);
        const bool is_foreign = other.op != operators[i].op;
        if (change.kind == Change::Kind::kGeneral ? helps || !is_foreign : helps && is_foreign) {
          tracked_[row + Index(change.fact)] = false;
        }
      }
    }
  }
}

uint32_t UseLimit::Find(size_t index, KindId kind, const uint64_t* object) {
  const RouteOperator& op = task_->operators()[index];
  if (!task_->CanBecome(kind, op.site.kind)) return 0;
  if (Index(kind) >= task_->domain().kind_count() || task_->Renews(op.site.kind)) return kUnlimited;
  row_ = index * task_->task().schema().fact_count();
  if (kind == op.site.kind) {
    std::copy_n(object, words_.size(), words_.begin());
  } else {
    task_->Pack(op.site.kind, std::nullopt, words_.data());
  }
  for (uint32_t uses = 0; uses <= kMostCountedUses; ++uses) {
    if (!MayPass(task_->rule(op))) return uses;
    if (!Consume(task_->rule(op))) break;
  }
  return kUnlimited;
}

bool UseLimit::ReadsOnlyTracked(Code code) const {
  return std::ranges::all_of(code, [&](const Node& node) {
    return node.op != Op::kFact || IsTracked(static_cast<FactId>(node.bits));
  });
}

bool UseLimit::MayPass(const Rule& rule) const {
  const Task& task = task_->task();
  const auto may_pass = [&](const Test& test) {
    if (!task_->IsOfObject(test.fact)) return true;
    const uint64_t value = task.field(test.fact).Read(words_.data());
    if (test.allowed.Contains(value)) return true;
    if (IsTracked(test.fact) || test.allowed.empty()) return false;
    const Directions drift = task_->drift(test.fact);
    return ((drift & kUp) != 0 && test.allowed.ranges().back().high > value) ||
           ((drift & kDown) != 0 && test.allowed.ranges().front().low < value);
  };
  const auto may_hold = [&](const Formula& formula) {
    return !ReadsOnlyTracked(formula.code) ||
           task.Evaluate(formula.code, words_.data(), words_.data()).is_true();
  };
  return std::ranges::all_of(rule.tests, may_pass) && std::ranges::all_of(rule.formulas, may_hold);
}

bool UseLimit::Consume(const Rule& rule) {
  bool changed = false;
  for (const Change& change : rule.changes) {
    if (!IsTracked(change.fact)) continue;
    const Field& field = task_->task().field(change.fact);
    const uint64_t before = field.Read(words_.data());
    field.Write(words_.data(), change.Apply(before) & field.mask);
    changed = changed || field.Read(words_.data()) != before;
  }
  return changed;
}

}  // namespace goap::internal::inline planner
