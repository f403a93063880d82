#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "base/internal/text.h"
#include "gameplay/src/common/geometry.h"
#include "gameplay/src/stock/actor.h"
#include "gameplay/src/stock/kinds.h"
#include "goap/squads.h"

namespace goap::internal::inline gameplay {
namespace {

constexpr int64_t kLastRank = std::numeric_limits<uint32_t>::max();

class GiveOrder final : public Acting<> {
 public:
  GiveOrder(const Settings& settings, Squads& squads, SquadOrderKind kind)
      : Acting({}, Color()),
        squads_(squads),
        kind_(kind),
        position_(settings.Bind<Target>("position")),
        first_(settings.Bind<int64_t>("first")),
        count_(settings.Bind<int64_t>("count")),
        target_(settings.Bind<Entity>("target")),
        during_(settings.Bind<int64_t>("during")) {}

 private:
  Progress Act(Actor& actor, NoRun& /*run*/) const override {
    Context& context = actor.context();
    const std::optional<glm::vec3> position =
        position_.given() ? context.Locate(position_.Get(context)) : actor.here();
    if (!position || squads_.leader(squads_.squad_of(context.entity())) != context.entity()) {
      return Progress::Failure();
    }
    const glm::dvec3 heading =
        Direction(actor.here(), *position, actor.axes())
            .value_or(context.world()->Facing(context.entity()).value_or(glm::vec3(0)));
    const int64_t first = std::clamp<int64_t>(first_.Get(context), 0, kLastRank);
    const int64_t count = std::min(count_.Get(context), kLastRank);
    const int64_t last = count > 0 ? std::min(first + count - 1, kLastRank) : kLastRank;
    const int64_t during = during_.Get(context);
    context.Write(
        squads_,
        SquadOrder{.kind = kind_,
                   .position = *position,
                   .heading = IsFinite(glm::vec3(heading)) ? glm::vec3(heading) : glm::vec3(0),
                   .first = static_cast<uint32_t>(first),
                   .last = static_cast<uint32_t>(last),
                   .target = target_.Get(context),
                   .during = during > 0 ? static_cast<uint32_t>(std::min(during, kLastRank - 1))
                                        : SquadOrder::kNoRank});
    return Progress::Success();
  }

  Squads& squads_;
  SquadOrderKind kind_;
  Setting<Target> position_;
  Setting<int64_t> first_;
  Setting<int64_t> count_;
  Setting<Entity> target_;
  Setting<int64_t> during_;
};

class AnswerOrder final : public Acting<> {
 public:
  AnswerOrder(const Settings& settings, Squads& squads)
      : Acting({}, Color()), squads_(squads), done_(settings.Bind<bool>("done")) {}

 private:
  Progress Act(Actor& actor, NoRun& /*run*/) const override {
    Context& context = actor.context();
    if (squads_.answer(context.entity()) == SquadAnswer::kNone) return Progress::Failure();
    context.Write(squads_, done_.Get(context) ? SquadAnswer::kDone : SquadAnswer::kFailed);
    return Progress::Success();
  }

  Squads& squads_;
  Setting<bool> done_;
};

}  // namespace

BehaviorKind GiveOrderKind(const StockOptions& options) {
  constexpr std::string_view kKinds =
      "attack, flank, support, hold, retreat, form_up, none or one of the game's own";
  BehaviorKind kind = {
      .parameters = {{"order", std::string(), Cat(kKinds, "."), Accepts::kConstant, true},
                     Place("position", "A point, or where an entity is. By default the leader's."),
                     Tunable("first", int64_t{1},
                             "The first rank that it is for. The leader's is 0."),
                     Tunable("count", int64_t{0}, "For how many ranks, or 0 for all the rest."),
                     Tunable("target", Entity::kNone, "It is taken back when this is gone."),
                     Tunable("during", int64_t{0},
                             "It lasts while the order of this rank is pending. 0 is for none.")},
      .note = "Gives the squad an order. Fails unless the agent leads one.",
      .sentence = "Order {order} at {position}",
      .category = "Combat"};
  if (options.squads == nullptr) return kind;
  kind.create = [=,
                 squads = options.squads](const Settings& settings) -> absl::StatusOr<BehaviorPtr> {
    const auto& name = settings.Get<std::string>("order");
    const std::optional<SquadOrderKind> order = squads->FindOrder(name);
    if (!order) return Invalid("\"order\" is ", Quoted(name), "; use ", kKinds);
    return std::make_shared<GiveOrder>(settings, *squads, *order);
  };
  return CheckedKind(std::move(kind));
}

BehaviorKind AnswerOrderKind(const StockOptions& options) {
  BehaviorKind kind = {.parameters = {Tunable("done", true, "Otherwise it has failed.")},
                       .note = "Answers the agent's last order. Fails if it has none.",
                       .sentence = "Answer the order: done is {done}",
                       .category = "Combat"};
  if (options.squads == nullptr) return kind;
  kind.create = [squads = options.squads](const Settings& settings) -> absl::StatusOr<BehaviorPtr> {
    return std::make_shared<AnswerOrder>(settings, *squads);
  };
  return kind;
}

}  // namespace goap::internal::inline gameplay
