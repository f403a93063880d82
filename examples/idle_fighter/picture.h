#ifndef GOAP_EXAMPLES_IDLE_FIGHTER_PICTURE_H_
#define GOAP_EXAMPLES_IDLE_FIGHTER_PICTURE_H_

#include <vector>

#include "examples/idle_fighter/arena.h"
#include "glm/vec3.hpp"
#include "goap/svg.h"

namespace idle_fighter {

// Records the fighter's path, and draws it over the arena.
class Picture {
 public:
  // Call it once a frame.
  void Follow(const Arena& arena, bool fleeing);
  void MarkVictory(const Arena& arena, glm::vec3 enemy);

  // The waves up to `highlighted` stand out, and the later ones are faint.
  goap::Svg Draw(int highlighted) const;

 private:
  // A stretch of the path within one wave and for one purpose.
  struct Leg {
    int wave;
    bool fleeing;
    std::vector<goap::SvgPoint> points;
  };
  struct Victory {
    int wave;
    goap::SvgPoint point;
  };

  std::vector<Leg> legs_;
  std::vector<Victory> victories_;
};

}  // namespace idle_fighter

#endif  // GOAP_EXAMPLES_IDLE_FIGHTER_PICTURE_H_
