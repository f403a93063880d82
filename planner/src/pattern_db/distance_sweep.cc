#include "planner/src/pattern_db/distance_sweep.h"

#include <algorithm>
#include <cstring>

namespace goap::internal::inline planner {
namespace {

using Piece = DistanceSweep::Piece;

#if defined(__GNUC__) && !defined(GOAP_NO_VECTORS)
#define GOAP_INLINE [[gnu::always_inline]] inline

using Narrow [[gnu::vector_size(16)]] = int16_t;
using Wide [[gnu::vector_size(32)]] = int16_t;

// Returns whether any cell changed.
template <typename Vector>
GOAP_INLINE bool Lower(std::span<const Piece> pieces, int16_t cost, int16_t* near,
                       const int16_t* far) {
  constexpr int kLanes = sizeof(Vector) / sizeof(int16_t);
  const Vector costs = Vector{} + cost;
  Vector difference = {};
  for (const Piece& piece : pieces) {
    int16_t* const cells = near + piece.from;
    // All are read before any is written, as with a wider vector.
    Vector beyond[DistanceSweep::kPieceSize / kLanes];
    for (int lane = 0; lane < DistanceSweep::kPieceSize; lane += kLanes) {
      Vector part;
      std::memcpy(&part, far + piece.to + lane, sizeof(Vector));
      beyond[lane / kLanes] = part;
    }
    for (int lane = 0; lane < DistanceSweep::kPieceSize; lane += kLanes) {
      Vector before;
      Vector barred;
      std::memcpy(&before, cells + lane, sizeof(Vector));
      std::memcpy(&barred, &piece.barred[lane], sizeof(Vector));
      const Vector offer = beyond[lane / kLanes] + (barred > costs ? barred : costs);
      const Vector after = offer < before ? offer : before;
      std::memcpy(cells + lane, &after, sizeof(Vector));
      difference |= before ^ after;
    }
  }
  uint64_t words[sizeof(Vector) / sizeof(uint64_t)];
  std::memcpy(words, &difference, sizeof(Vector));
  uint64_t any = 0;
  for (const uint64_t word : words) any |= word;
  return any != 0;
}
#else
#define GOAP_INLINE inline

using Narrow = int16_t;

template <typename Vector>
bool Lower(std::span<const Piece> pieces, int16_t cost, int16_t* near, const int16_t* far) {
  bool changed = false;
  for (const Piece& piece : pieces) {
    std::array<int16_t, DistanceSweep::kPieceSize> beyond;
    std::copy_n(far + piece.to, beyond.size(), beyond.begin());
    for (int lane = 0; lane < DistanceSweep::kPieceSize; ++lane) {
      const int offer = beyond[lane] + std::max(piece.barred[lane], cost);
      if (offer >= near[piece.from + lane]) continue;
      near[piece.from + lane] = static_cast<int16_t>(offer);
      changed = true;
    }
  }
  return changed;
}
#endif

// By value, so that the compiler knows that storing cells does not change it.
template <typename Vector>
GOAP_INLINE DistanceSweep::Result RunWith(
    const DistanceSweep sweep) {  // NOLINT(performance-unnecessary-value-param)
  DistanceSweep::Result result;
  for (const DistanceSweep::Arc arc : sweep.arcs) {
    if (sweep.changed_at[arc.to] < sweep.since) continue;
    const bool changed =
        Lower<Vector>(sweep.pieces, sweep.cost, sweep.cells + arc.from * sweep.block_size,
                      sweep.cells + arc.to * sweep.block_size);
    sweep.changed_at[arc.from] = std::max(sweep.changed_at[arc.from], sweep.now * changed);
    result.changed |= changed;
    ++result.arcs_followed;
  }
  return result;
}

#if defined(__GNUC__) && !defined(GOAP_NO_VECTORS) && defined(__x86_64__) && !defined(_MSC_VER)
#define GOAP_HAS_AVX2_PATH
[[gnu::target("avx2")]] DistanceSweep::Result RunWithAvx2(const DistanceSweep& sweep) {
  return RunWith<Wide>(sweep);
}
#endif

}  // namespace

DistanceSweep::Result DistanceSweep::Run() const {
#ifdef GOAP_HAS_AVX2_PATH
  if (__builtin_cpu_supports("avx2")) return RunWithAvx2(*this);
#endif
  return RunWith<Narrow>(*this);
}

}  // namespace goap::internal::inline planner
