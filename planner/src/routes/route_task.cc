#include "planner/src/routes/route_task.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "actions/internal/domain_data.h"
#include "actions/internal/object_view.h"
#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

// For an agent that cannot move. Unlike infinity, it can be multiplied by a length of 0.
constexpr double kSlowestPace = 1e30;

}  // namespace

bool HasSites(const Task& task, const Domain& domain, const Surroundings& surroundings) {
  return std::ranges::any_of(task.relevance().actions, [&](ActionId action) {
    return surroundings.SiteOf(domain, action).kind != KindId::kNone;
  });
}

void RouteTask::Reset(Instance& instance, const Domain& domain, const Surroundings& surroundings,
                      Minimize minimize, Entity subject) {
  instance_ = &instance;
  domain_ = &domain;
  surroundings_ = &surroundings;
  minimize_ = minimize;
  subject_ = subject;
  scratch_ = domain.start();

  view_mask_.assign(word_count(), 0);
  for (const FactId fact : task().relevance().facts) {
    if (IsOfObject(fact)) Mask(fact, view_mask_.data());
  }
  start_.resize(word_count());
  const std::optional<Object> in_view =
      subject != Entity::kNone ? surroundings.Find(subject) : std::nullopt;
  Pack(in_view ? in_view->kind : KindId::kNone, in_view ? in_view->facts : std::nullopt,
       start_.data());
  SwapView(instance.start(), start_.data(), start_.data());

  operators_.clear();
  kinds_.clear();
  remembered_.clear();
  for (const ActionId action : task().relevance().actions) {
    const ActionId earlier = domain.action(action).same_as;
    if (earlier != ActionId::kNone && std::ranges::count(remembered_, earlier) == 0) {
      remembered_.push_back(earlier);
    }
  }
  for (const ActionId action : remembered_) {
    const bool is_done = std::ranges::count(surroundings.visits, action, &LastVisit::action) > 0;
    const FactId flag = DomainData::Of(domain).done_flags.at(action);
    task().field(flag).Write(start_.data(), is_done ? 1 : 0);
  }
  for (uint32_t op = 0; op < task().operator_count(); ++op) {
    if (instance.enabled(op)) AddOperators(op);
  }
  FindTurns();
  FindProgress();
}

void RouteTask::AddOperators(uint32_t op) {
  const auto slot_of = [&](ActionId action) {
    const auto found = std::ranges::find(remembered_, action);
    return found != remembered_.end() ? static_cast<uint32_t>(found - remembered_.begin())
                                      : RouteOperator::kNoSlot;
  };
  const ActionId action = task().action(op);
  const Site site = surroundings_->SiteOf(*domain_, action);
  const double pace =
      surroundings_->speed > 1 / kSlowestPace ? 1 / surroundings_->speed : kSlowestPace;
  RouteOperator added = {.op = op,
                         .site = site,
                         .weight = counts_time() ? pace : site.travel_cost,
                         .swaps_view = Index(site.kind) < domain_->kind_count(),
                         .repeats = slot_of(domain_->action(action).same_as),
                         .remembered = slot_of(action)};
  operators_.push_back(added);
  if (added.walks() && std::ranges::count(kinds_, site.kind) == 0) kinds_.push_back(site.kind);
  if (!added.swaps_view || subject_ == Entity::kNone) return;
  added.swaps_view = false;
  added.at_subject = true;
  operators_.push_back(added);
}

void RouteTask::FindTurns() {
  turns_.clear();
  const auto add = [&](std::pair<KindId, KindId> turn) {
    if (std::ranges::count(turns_, turn) == 0) turns_.push_back(turn);
  };
  for (const RouteOperator& op : operators_) {
    const Action& declared = domain_->action(action(op));
    if (declared.becomes != KindId::kNone) add({declared.at, declared.becomes});
  }
  const size_t single_steps = turns_.size();
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
  for (size_t i = 0; i < turns_.size(); ++i) {
    for (size_t j = 0; j < single_steps; ++j) {
      if (turns_[i].second == turns_[j].first) add({turns_[i].first, turns_[j].second});
    }
  }
}

void RouteTask::FindProgress() {
  drifts_.assign(task().schema().fact_count(), 0);
  needed_.assign(task().schema().fact_count(), 0);
  for (const RouteOperator& op : operators_) {
    for (const Test& test : rule(op).tests) {
      const std::span<const Range> ranges = test.allowed.ranges();
      if (ranges.empty()) continue;
      if (ranges.back().low > 0) needed_[Index(test.fact)] |= kUp;
      if (ranges.front().high < Top(task().field(test.fact))) needed_[Index(test.fact)] |= kDown;
    }
    for (const Formula& formula : rule(op).formulas) {
      for (const Dependence& read : formula.dependences) {
        needed_[Index(read.fact)] |= read.fact_directions();
      }
    }
    for (const Change& change : rule(op).changes) {
      if (task().schema()[change.fact].kind != op.site.kind) continue;
      drifts_[Index(change.fact)] |= change.delta.directions();
    }
  }
  progress_masks_.assign(operators_.size() * word_count(), 0);
  leads_to_one_class_.assign(operators_.size(), true);
  for (size_t i = 0; i < operators_.size(); ++i) {
    if (!operators_[i].swaps_view) continue;
    for (const Change& change : rule(operators_[i]).changes) {
      const Fact& fact = task().schema()[change.fact];
      if (fact.kind == KindId::kNone) {
        if (ReadsObject(change.code)) leads_to_one_class_[i] = false;
        continue;
      }
      const bool is_made = fact.implicit && std::ranges::count(turns_, fact.kind,
                                                               &std::pair<KindId, KindId>::second);
      if (is_made || (drift(change.fact) & needed_[Index(change.fact)]) != 0) {
        Mask(change.fact, &progress_masks_[i * word_count()]);
        if (!fact.implicit && change.kind != Change::Kind::kSet) leads_to_one_class_[i] = false;
      }
    }
  }
}

void RouteTask::Mask(FactId fact, uint64_t* mask) const {
  const Field& field = task().field(fact);
  mask[field.word] |= field.mask << field.shift;
  if (field.type == Type::kBig) mask[field.word + 1] = field.mask;
}

bool RouteTask::ReadsObject(Code code) const {
  return std::ranges::any_of(code, [&](const Node& node) {
    return node.op == Op::kFact && IsOfObject(static_cast<FactId>(node.bits));
  });
}

bool RouteTask::CanBecome(KindId from, KindId to) const {
  return from == to || std::ranges::count(turns_, std::pair(from, to)) > 0;
}

bool RouteTask::Renews(KindId kind) const {
  return std::ranges::count(turns_, std::pair(kind, kind)) > 0;
}

void RouteTask::Pack(KindId kind, const std::optional<State>& facts, uint64_t* words) {
  BringIntoView(*domain_, kind, facts, scratch_);
  task().Pack<false>(scratch_, words);
  for (size_t i = 0; i < word_count(); ++i) words[i] &= view_mask_[i];
}

void RouteTask::SwapView(const uint64_t* words, const uint64_t* object, uint64_t* result) const {
  for (size_t i = 0; i < word_count(); ++i) {
    result[i] = (words[i] & ~view_mask_[i]) | (object[i] & view_mask_[i]);
  }
}

double RouteTask::Apply(const RouteOperator& op, const uint64_t* from, uint64_t* to) const {
  if (!instance_->IsCandidate(from, op.op)) return -1;
  double cost = task().Apply<false>(op.op, from, to);
  if (cost >= 0 && counts_time()) {
    const Scalar seconds =
        task().Evaluate(Postfix::Nodes(domain_->action(action(op)).duration), from, from);
    cost = seconds.has_value() ? seconds.real() : -1;
  }
  return cost < 0 ? cost : cost + instance_->extra_cost(op.op);
}

double RouteTask::CallbackCost(const RouteOperator& op, const uint64_t* from) const {
  if (instance_->callbacks().empty()) return 0;
  return instance_->ExtraCost(op.op, from) - instance_->extra_cost(op.op);
}

}  // namespace goap::internal::inline planner
