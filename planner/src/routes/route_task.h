#ifndef GOAP_PLANNER_SRC_ROUTES_ROUTE_TASK_H_
#define GOAP_PLANNER_SRC_ROUTES_ROUTE_TASK_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "goap/surroundings.h"
#include "planner/src/search/instance.h"
#include "worldstate/internal/monotonicity.h"

namespace goap::internal::inline planner {

// An operator, as it is applied at some of the objects or at none.
struct RouteOperator {
  static constexpr uint32_t kNoSlot = ~0U;

  bool walks() const { return site.kind != KindId::kNone; }

  uint32_t op = 0;
  Site site = {};
  // What a unit of the way costs.
  double weight = 0;
  // Whether it brings an object into view. One for the subject does not, since that is in view.
  bool swaps_view = false;
  bool at_subject = false;
  // The visit that it must repeat, and the one that it makes, of those that states remember.
  uint32_t repeats = kNoSlot;
  uint32_t remembered = kNoSlot;
};

// What follows from an instance and the sites of its actions, whatever objects there are.
//
// A *route* is a plan with its targets. The states of the task have one object in view, which
// between steps is the *subject* that the wants are about, if there is one.
class RouteTask {
 public:
  // The arguments must outlive the search.
  void Reset(Instance& instance, const Domain& domain, const Surroundings& surroundings,
             Minimize minimize, Entity subject);

  Instance& instance() const { return *instance_; }
  const Task& task() const { return instance_->task(); }
  const Domain& domain() const { return *domain_; }
  const Surroundings& surroundings() const { return *surroundings_; }
  bool counts_time() const { return minimize_ == Minimize::kTime; }
  Entity subject() const { return subject_; }

  std::span<const RouteOperator> operators() const { return operators_; }
  const Rule& rule(const RouteOperator& op) const { return task().rules()[op.op]; }
  ActionId action(const RouteOperator& op) const { return task().action(op.op); }
  // Those of the sites, each once.
  std::span<const KindId> kinds() const { return kinds_; }
  // The actions whose last visits states remember.
  std::span<const ActionId> remembered() const { return remembered_; }

  size_t word_count() const { return task().word_count(); }
  const uint64_t* start() const { return start_.data(); }
  // The bits of the object in view.
  const uint64_t* view_mask() const { return view_mask_.data(); }
  // Those of them that the operator may change and that steps can *prepare*: move toward what a
  // need asks for, as a delivery does a building's stock.
  const uint64_t* progress_mask(size_t index) const {
    return &progress_masks_[index * word_count()];
  }

  // Whether neither the facts nor the progress after the operator depend on its object.
  bool LeadsToOneClass(size_t index) const { return leads_to_one_class_[index]; }

  bool IsOfObject(FactId fact) const { return task().schema()[fact].kind != KindId::kNone; }
  bool ReadsObject(Code code) const;
  // Whether an object of the one kind is of the other, or operators can make it so.
  bool CanBecome(KindId from, KindId to) const;
  // Whether they can make an object of the kind start anew as one.
  bool Renews(KindId kind) const;
  // The ways in which operators at its own kind may move an object's fact.
  Directions drift(FactId fact) const { return drifts_[Index(fact)]; }

  // Writes the bits of an object, and clears the others.
  void Pack(KindId kind, const std::optional<State>& facts, uint64_t* words);
  // `words` with that object in view.
  void SwapView(const uint64_t* words, const uint64_t* object, uint64_t* result) const;

  // Writes the successor, and returns its cost without the walk, or a negative number if the
  // operator does not apply. Cost callbacks are left out.
  double Apply(const RouteOperator& op, const uint64_t* from, uint64_t* to) const;
  // What the request adds to that.
  double CallbackCost(const RouteOperator& op, const uint64_t* from) const;
  // A lower bound on what the actions cost from that state on.
  double Estimate(const uint64_t* words) const {
    return counts_time() ? 0 : instance_->QuickEstimate<false>(words);
  }

 private:
  void AddOperators(uint32_t op);
  void FindTurns();
  void FindProgress();
  void Mask(FactId fact, uint64_t* mask) const;

  Instance* instance_ = nullptr;
  const Domain* domain_ = nullptr;
  const Surroundings* surroundings_ = nullptr;
  Minimize minimize_ = Minimize::kCost;
  Entity subject_ = Entity::kNone;

  std::vector<RouteOperator> operators_;
  std::vector<KindId> kinds_;
  std::vector<ActionId> remembered_;
  // Pairs of kinds, of which one or more steps lead from the first to the second.
  std::vector<std::pair<KindId, KindId>> turns_;
  std::vector<Directions> drifts_;
  std::vector<Directions> needed_;
  std::vector<uint64_t> start_;
  std::vector<uint64_t> view_mask_;
  std::vector<uint64_t> progress_masks_;
  std::vector<bool> leads_to_one_class_;
  State scratch_;
};

// Whether one of the task's operators is done at an object.
bool HasSites(const Task& task, const Domain& domain, const Surroundings& surroundings);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ROUTES_ROUTE_TASK_H_
