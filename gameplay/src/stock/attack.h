#ifndef GOAP_GAMEPLAY_SRC_STOCK_ATTACK_H_
#define GOAP_GAMEPLAY_SRC_STOCK_ATTACK_H_

#include <cstdint>
#include <functional>
#include <string>

#include "gameplay/src/stock/actor.h"
#include "goap/stock_behaviors.h"

namespace goap::internal::inline gameplay {

// The parameters of `attack`, which its kind describes.
struct AttackTuning {
  std::function<bool(const Blow&)> strike = {};
  Setting<Target> target = {};
  Amount range = {};
  Amount cooldown = {};
  Amount swing = {};
  Amount turn_rate = {};
  Amount damage = {};
  Setting<int64_t> blows = {};
  bool follow = false;
  std::string weapon = {};
  Locomotion locomotion = {};
};

BehaviorPtr MakeAttack(AttackTuning tuning);

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_STOCK_ATTACK_H_
