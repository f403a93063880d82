#include "gameplay/src/stock/kinds.h"

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "base/internal/text.h"

namespace goap::internal::inline gameplay {
namespace {

absl::StatusOr<std::optional<Axes>> ParseAxes(const std::string& name) {
  if (name.empty()) return std::optional<Axes>();
  if (name == "xyz") return std::optional(Axes::kXYZ);
  if (name == "xz") return std::optional(Axes::kXZ);
  if (name == "xy") return std::optional(Axes::kXY);
  return Invalid("\"axes\" is ", Quoted(name), "; use xyz, xz or xy");
}

absl::Status CheckAmounts(const std::vector<Parameter>& parameters, const Settings& settings) {
  for (const auto& parameter : parameters) {
    const std::string& name = parameter.name;
    const Datum& model = parameter.default_value;
    if ((std::holds_alternative<double>(model) && settings.Get<double>(name) < 0) ||
        (std::holds_alternative<int64_t>(model) && settings.Get<int64_t>(name) < 0)) {
      return Invalid(Quoted(name), " is negative; use 0 or more");
    }
  }
  return absl::OkStatus();
}

}  // namespace

Parameter Tunable(std::string name, Datum default_value, std::string note) {
  return {std::move(name), std::move(default_value), std::move(note), Accepts::kAnything};
}

Parameter Place(std::string name, std::string note) {
  return {std::move(name), Entity::kNone, std::move(note), Accepts::kTarget};
}

Parameter Arrival() { return Tunable("arrival", 0.1, "How near is near enough."); }

BehaviorKind CheckedKind(BehaviorKind kind) {
  kind.create = [parameters = kind.parameters, create = std::move(kind.create)](
                    const Settings& settings) -> absl::StatusOr<BehaviorPtr> {
    if (absl::Status status = CheckAmounts(parameters, settings); !status.ok()) return status;
    return create(settings);
  };
  return kind;
}

BehaviorKind ActingKind(BehaviorKind kind,
                        std::function<BehaviorPtr(const Settings&, Locomotion)> make) {
  kind.parameters.push_back(Tunable("speed", 0.0, "World units a second, or 0 for the gait's."));
  kind.parameters.push_back({"axes", std::string(), "xyz, xz or xy. By default the world's."});
  kind.create = [make = std::move(make)](const Settings& settings) -> absl::StatusOr<BehaviorPtr> {
    const absl::StatusOr<std::optional<Axes>> axes = ParseAxes(settings.Get<std::string>("axes"));
    if (!axes.ok()) return axes.status();
    return make(settings, {.speed = settings.Bind<double>("speed"), .axes = *axes});
  };
  return CheckedKind(std::move(kind));
}

Area Lookup::Around(const Actor& actor) const {
  const float limit = actor.Read(radius);
  return {actor.here(), limit > 0 ? limit : kAnyDistance, tags, actor.context().entity()};
}

BehaviorKind LookupKind(
    BehaviorKind kind, const StockOptions& options,
    std::function<absl::StatusOr<BehaviorPtr>(const Settings&, const Lookup&)> make) {
  kind.parameters.insert(
      kind.parameters.begin(),
      {{"tags", std::string(), "Names, with commas between. Without any, every entity counts."},
       Tunable("radius", 0.0, "How far it looks, or 0 for any distance.")});
  if (options.space == nullptr) return kind;
  kind.create = [space = options.space,
                 make = std::move(make)](const Settings& settings) -> absl::StatusOr<BehaviorPtr> {
    const absl::StatusOr<Tags> tags = space->FindTags(settings.Get<std::string>("tags"));
    if (!tags.ok()) return tags.status();
    return make(settings, {space, *tags, settings.Bind<double>("radius")});
  };
  return CheckedKind(std::move(kind));
}

}  // namespace goap::internal::inline gameplay
