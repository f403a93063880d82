// Plays a crowd through random disturbances, saves and reloads. It fails if an invariant breaks or
// the heap grows.
//
//   goap_soak AGENTS FRAMES [SEED]

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iostream>

#include "absl/strings/numbers.h"
#include "bench/soak/heap.h"
#include "bench/soak/require.h"
#include "bench/soak/soak.h"

namespace goap::soak {
namespace {

// The heap is measured at the end of each stretch of frames.
constexpr int64_t kStretches = 64;

// What the peak of the second half may be. It varies with the orders that happen to stand, and with
// the planners of paused searches, each of which takes some 130 KB among objects.
size_t Allowed(size_t first_peak) { return first_peak + first_peak / 50 + (size_t{256} << 10); }

// A restore builds every agent anew, which would hide what leaks inside one. So the restores come
// early, and the second half has twice as long without one as the first.
bool RestoresAfter(int64_t stretch) {
  return stretch <= kStretches / 4 || stretch % (kStretches / 2) == 0;
}

void Run(size_t agents, int64_t frames, uint64_t seed) {
  Soak soak(agents, seed);
  std::array<size_t, 2> peaks = {};
  for (int64_t stretch = 1, frame = 0; stretch <= kStretches; ++stretch) {
    for (; frame < frames * stretch / kStretches; ++frame) soak.PlayFrame();
    soak.Audit();
    size_t& peak = peaks[stretch > kStretches / 2 ? 1 : 0];
    peak = std::max(peak, LiveHeapBytes());
    std::cout << "frame " << frame << ": " << LiveHeapBytes() << " bytes\n" << std::flush;
    if (!RestoresAfter(stretch)) continue;
    soak.SaveAndRestore();
    if (stretch % 4 == 0) soak.Reload();
  }
  soak.Disband();

  const Tally& tally = soak.tally();
  std::cout << tally.turns << " turns, " << tally.events << " events, " << tally.failed_steps
            << " failed steps, " << soak.runs() << " audited runs, up to " << tally.reservations
            << " reservations\n"
            << tally.disturbances << " disturbances, " << tally.orders << " orders, "
            << tally.removals << " removals, " << tally.restores << " restores, " << tally.reloads
            << " reloads\n"
            << "peak heap: " << peaks[0] << " bytes in the first half, " << peaks[1]
            << " in the second\n"
            << std::flush;
  Require(soak.runs() > 0 && tally.reservations > 0, "the run is long enough to audit anything");
  Require(peaks[1] <= Allowed(peaks[0]), "memory stays flat");
}

}  // namespace
}  // namespace goap::soak

int main(int argc, char** argv) {
  uint32_t agents = 0;
  uint32_t frames = 0;
  uint64_t seed = 1;
  if (argc < 3 || argc > 4 || !absl::SimpleAtoi(argv[1], &agents) || agents == 0 ||
      !absl::SimpleAtoi(argv[2], &frames) || (argc == 4 && !absl::SimpleAtoi(argv[3], &seed))) {
    std::cerr << "usage: goap_soak AGENTS FRAMES [SEED], such as goap_soak 10000 1000000\n";
    return 2;
  }
  goap::soak::Run(agents, frames, seed);
}
