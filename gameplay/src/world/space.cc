#include "goap/space.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/internal/text.h"
#include "gameplay/src/common/geometry.h"

namespace goap {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

bool Anyone(const Neighbor& /*neighbor*/) { return true; }

// Unlike a function's address, this is inlined into a sort.
constexpr auto kNearerFirst = [](const Neighbor& a, const Neighbor& b) { return IsNearer(a, b); };

}  // namespace

void Space::Gather(const Area& area, absl::FunctionRef<double(const Neighbor&)> take) const {
  if (!internal::IsFinite(area.center) || !(area.radius >= 0)) return;
  double reach = area.radius;
  Visit(area, [&](Entity entity, glm::vec3 position) {
    if (entity == area.except || !internal::IsFinite(position)) return reach;
    const double distance = internal::Distance(area.center, position, options_.axes);
    if (distance <= reach) reach = std::min(reach, take({entity, position, distance}));
    return reach;
  });
}

std::optional<Neighbor> Space::Nearest(const Area& area) const { return Nearest(area, Anyone); }

std::optional<Neighbor> Space::Nearest(const Area& area, Filter filter) const {
  Neighbor nearest;
  if (Nearest(area, {&nearest, 1}, filter).empty()) return std::nullopt;
  return nearest;
}

std::span<Neighbor> Space::Nearest(const Area& area, std::span<Neighbor> room) const {
  return Nearest(area, room, Anyone);
}

std::span<Neighbor> Space::Nearest(const Area& area, std::span<Neighbor> room,
                                   Filter filter) const {
  if (room.empty()) return room;
  // A heap, with the farthest on top.
  auto end = room.begin();
  Gather(area, [&](const Neighbor& candidate) {
    if ((end != room.end() || IsNearer(candidate, room.front())) && filter(candidate)) {
      if (end == room.end()) std::pop_heap(room.begin(), end--, kNearerFirst);
      *end++ = candidate;
      std::push_heap(room.begin(), end, kNearerFirst);
    }
    return end == room.end() ? room.front().distance : kEndless;
  });
  std::sort(room.begin(), end, kNearerFirst);
  return {room.begin(), end};
}

void Space::Within(const Area& area, std::vector<Neighbor>& found) const {
  found.clear();
  Gather(area, [&](const Neighbor& neighbor) {
    found.push_back(neighbor);
    return kEndless;
  });
  std::ranges::sort(found, kNearerFirst);
}

absl::StatusOr<Tags> Space::FindTags(std::string_view names) const {
  const std::vector<std::string>& known = options_.tags;
  Tags tags = 0;
  for (const auto part : absl::StrSplit(std::string(names), ',', absl::SkipWhitespace())) {
    const std::string name(absl::StripAsciiWhitespace(part));
    const auto found = std::ranges::find(known, name);
    if (found == known.end()) {
      return internal::Invalid("unknown tag ", internal::Quoted(name), "; the space has ",
                               known.empty() ? "none" : absl::StrJoin(known, ", "));
    }
    const auto bit = found - known.begin();
    if (bit >= std::numeric_limits<Tags>::digits) {
      return internal::Invalid("the tag ", internal::Quoted(name), " comes after the 64th");
    }
    tags |= Tags{1} << bit;
  }
  return tags;
}

}  // namespace goap
