#ifndef GOAP_PLAYER_STYLE_H_
#define GOAP_PLAYER_STYLE_H_

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "goap/decaying.h"
#include "goap/game_time.h"
#include "goap/record.h"

namespace goap {

class Agent;

struct PlayerStyleOptions {
  // Opponents have a real variable of each name.
  std::vector<std::string> traits = {"aggression", "patience"};
  // How fast what was seen is forgotten.
  Time half_life = std::chrono::seconds(60);
  // Every trait starts at 0.5, and returns there, as if that had been seen with this weight.
  double prior_weight = 2;
};

// A running picture of how someone plays: for each trait, the mean of what was seen, in which the
// recent counts more. It belongs to the game and runs on the game's clock, so that it outlasts any
// one opponent.
class PlayerStyle {
 public:
  static absl::StatusOr<PlayerStyle> Create(const PlayerStyleOptions& options = {});

  // Notes something that the player did, as a sample from 0 to 1: an attack might be aggression 1,
  // and a block aggression 0. Returns false and changes nothing if there is no such trait, the
  // sample or the time is out of range, or the weight is not from 0 to 1e12.
  [[nodiscard]] bool Observe(std::string_view trait, double sample, Time now, double weight = 1);

  // From 0 to 1. Nothing if there is no such trait.
  std::optional<double> Get(std::string_view trait, Time now) const;
  // Sets the opponent's variables. Returns false if it lacks one.
  [[nodiscard]] bool Tell(Agent& opponent, Time now) const;

  Record Save() const;
  // A trait that the save lacks starts afresh. A damaged save changes nothing.
  absl::Status Restore(const Record& save);

 private:
  struct Trait {
    std::string name = {};
    Decaying sum = {};
    Decaying weight = {};
  };

  PlayerStyle() = default;

  double Mean(const Trait& trait, Time now) const;

  std::vector<Trait> traits_;
  Time half_life_ = {};
  double prior_weight_ = 0;
};

}  // namespace goap

#endif  // GOAP_PLAYER_STYLE_H_
