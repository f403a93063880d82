#ifndef GOAP_GAMEPLAY_SRC_STOCK_KINDS_H_
#define GOAP_GAMEPLAY_SRC_STOCK_KINDS_H_

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "gameplay/src/stock/actor.h"
#include "goap/registry.h"
#include "goap/stock_behaviors.h"

// The stock behaviors as the registry knows them, and the parts that those descriptions share.

namespace goap::internal::inline gameplay {

BehaviorKind MoveToKind();
BehaviorKind ReturnToSpawnKind();
BehaviorKind ChaseKind();
BehaviorKind GaitKind(bool running);
BehaviorKind StayKind();
BehaviorKind WanderKind();
BehaviorKind PatrolKind();
BehaviorKind SeekKind();
BehaviorKind AttackKind(const StockOptions& options);
BehaviorKind FindNearestKind(const StockOptions& options);
BehaviorKind FlockKind(const StockOptions& options);
BehaviorKind TakeCoverKind(const StockOptions& options);
BehaviorKind FlankKind(const StockOptions& options);
BehaviorKind GiveOrderKind(const StockOptions& options);
BehaviorKind AnswerOrderKind(const StockOptions& options);

// A parameter that takes a constant, a variable or an expression.
Parameter Tunable(std::string name, Datum default_value, std::string note);
// One that takes a point or an entity, and has none by default.
Parameter Place(std::string name, std::string note);
Parameter Arrival();

// Makes the kind refuse negative numbers. Variables and expressions are judged when they are read.
BehaviorKind CheckedKind(BehaviorKind kind);

// Completes the kind of an `Acting` behavior: it gets the parameters of `Locomotion`, and is
// created by `make` once its arguments have been checked.
BehaviorKind ActingKind(BehaviorKind kind,
                        std::function<BehaviorPtr(const Settings&, Locomotion)> make);

template <typename T>
BehaviorKind ActingKind(BehaviorKind kind) {
  return ActingKind(std::move(kind), [](const Settings& settings, Locomotion locomotion) {
    return std::make_shared<T>(settings, std::move(locomotion));
  });
}

// Where a behavior looks for entities.
struct Lookup {
  Area Around(const Actor& actor) const;

  const Space* space = nullptr;
  Tags tags = 0;
  Amount radius = {};
};

// Completes the kind of a behavior that queries the space: it gets the parameters of `Lookup`.
// Without a space it is only described.
BehaviorKind LookupKind(
    BehaviorKind kind, const StockOptions& options,
    std::function<absl::StatusOr<BehaviorPtr>(const Settings&, const Lookup&)> make);

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_STOCK_KINDS_H_
