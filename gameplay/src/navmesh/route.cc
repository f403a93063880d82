#include "gameplay/src/navmesh/route.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "gameplay/src/common/geometry.h"

namespace goap::internal::inline gameplay {
namespace {

// A route is kept while its destination has moved by less than this share of its distance.
constexpr double kStaleShare = 0.1;

}  // namespace

Route::Route(glm::vec3 here, const Destination& destination, std::span<const glm::vec3> way)
    : destination_(destination.point),
      range_(destination.range),
      position_(here),
      whole_(way.size() <= kRoom) {
  Assign(way);
}

void Route::Assign(std::span<const glm::vec3> way) {
  next_ = 0;
  count_ = static_cast<uint8_t>(std::min(way.size(), kRoom));
  std::ranges::copy(way.first(count_), points_.begin());
}

bool Route::Serves(glm::vec3 here, const Destination& wanted) const {
  return next_ < count_ && here == position_ && range_ == wanted.range &&
         Distance(destination_, wanted.point, Axes::kXYZ) <=
             kStaleShare * Distance(here, wanted.point, Axes::kXYZ);
}

bool Route::Follow(const Destination& wanted, double& travel, glm::dvec3& heading) {
  for (; next_ < count_; ++next_) {
    const glm::vec3 point = points_[next_];
    const std::optional<double> entry = EntersRange(position_, point, wanted);
    const double length = Distance(position_, point, wanted.axes);
    const bool gets_there = travel >= length * entry.value_or(1);
    const double share = gets_there ? entry.value_or(1) : travel / length;
    if (share > 0) heading = Direction(position_, point, Axes::kXZ).value_or(heading);
    position_ = share == 1 ? point : Shift(position_, share * Offset(position_, point, Axes::kXYZ));
    travel = gets_there ? travel - share * length : 0;
    if (entry || !gets_there) return gets_there;
  }
  return whole_ && destination_ == wanted.point;
}

void Route::Fields(Archive& archive) {
  archive.Field("destination", destination_);
  archive.Field("range", range_);
  archive.Field("position", position_);
  archive.Field("whole", whole_);
  Datum saved = std::vector<glm::vec3>(points_.begin() + next_, points_.begin() + count_);
  archive.Field("points", saved);
  const auto& left = std::get<std::vector<glm::vec3>>(saved);
  if (left.size() > kRoom) return archive.Fail("points", "is too long");
  Assign(left);
}

}  // namespace goap::internal::inline gameplay
