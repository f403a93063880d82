#include "goap/stock_behaviors.h"

#include <string_view>
#include <utility>

#include "gameplay/src/stock/kinds.h"

namespace goap {

absl::Status AddStockBehaviors(Registry& registry, const StockOptions& options) {
  std::pair<std::string_view, BehaviorKind> kinds[] = {
      {"move_to", internal::MoveToKind()},
      {"return_to_spawn", internal::ReturnToSpawnKind()},
      {"chase", internal::ChaseKind()},
      {"attack", internal::AttackKind(options)},
      {"stay", internal::StayKind()},
      {"wander", internal::WanderKind()},
      {"patrol", internal::PatrolKind()},
      {"seek", internal::SeekKind()},
      {"find_nearest", internal::FindNearestKind(options)},
      {"flock", internal::FlockKind(options)},
      {"take_cover", internal::TakeCoverKind(options)},
      {"flank", internal::FlankKind(options)},
      {"give_order", internal::GiveOrderKind(options)},
      {"answer_order", internal::AnswerOrderKind(options)},
      {"walk", internal::GaitKind(/*running=*/false)},
      {"run", internal::GaitKind(/*running=*/true)},
  };
  Registry extended = registry;
  for (auto& [name, kind] : kinds) {
    if (absl::Status status = extended.Add(name, std::move(kind)); !status.ok()) return status;
  }
  registry = std::move(extended);
  return absl::OkStatus();
}

}  // namespace goap
