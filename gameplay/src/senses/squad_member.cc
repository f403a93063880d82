#include "goap/squad_member.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <numbers>
#include <optional>
#include <tuple>
#include <utility>
#include <variant>

#include "base/internal/text.h"
#include "behaviors/internal/optional_field.h"
#include "gameplay/src/common/geometry.h"
#include "gameplay/src/senses/feed.h"
#include "gameplay/src/senses/sightings.h"
#include "gameplay/src/senses/squads_data.h"

namespace goap {
namespace internal::inline gameplay {
namespace {

constexpr Option kNoOrder("none");

std::optional<double> NumberOf(const Value& value) {
  return std::visit(
      []<typename T>(T held) -> std::optional<double> {
        if constexpr (ScalarType<T>) return static_cast<double>(held);
        return std::nullopt;
      },
      value);
}

// What reads the flag or number of that name, if the domain has one.
std::optional<Expr> GaugeNamed(const Schema& schema, const std::string& name) {
  if (const std::optional<FactId> fact = schema.FindFact(name)) {
    return Expr::Fact(*fact, schema[*fact].type());
  }
  const std::optional<InputId> input = schema.FindInput(name);
  if (!input || !schema[*input].start) return std::nullopt;
  return Expr::Input(*input, TypeOf(*schema[*input].start));
}

// A member's place in a wedge, in which the first is at the tip, and the others behind it to the
// left and the right in turn. If the mover cannot reach that, it is a place in a file from the tip,
// wherever there is room for one. Each rank has its own distance there, so no two coincide.
glm::vec3 PlaceInFormation(const Context& context, const SquadOrder& order, size_t rank,
                           size_t members, double spacing) {
  const Axes ground = Ground(context.world()->axes());
  const glm::dvec3 ahead =
      Direction({0, 0, 0}, order.heading, ground).value_or(glm::dvec3(1, 0, 0));
  const glm::dvec3 aside = Sideways(ahead, ground) * (rank % 2 == 1 ? 1.0 : -1.0);
  const auto reach = [&](glm::dvec3 way, size_t places, double gap) {
    return context.Reachable(Shift(order.position, way * (static_cast<double>(places) * gap)));
  };
  std::optional<glm::vec3> place =
      reach(aside - ahead, (rank + 1) / 2, spacing / std::numbers::sqrt2);
  for (const double gap : {spacing, spacing / static_cast<double>(members)}) {
    for (const glm::dvec3 way : {-ahead, aside, -aside, ahead}) {
      if (!place) place = reach(way, rank, gap);
    }
  }
  return place.value_or(order.position);
}

std::vector<EventKind> EventsFor(const SquadMemberOptions& options) {
  using enum EventKind;
  if (options.order.empty()) return {kMessage};
  return {kMessage, kGoalReached, kGoalDropped, kNoPlan};
}

struct FigureOutlets {
  size_t figure = 0;
  Feed sum;
  Feed mean;
  Feed min;
  Feed max;
};

struct Heard {
  // The number of the last order that it passed on, and whether that has yet to arrive.
  uint64_t serial = 0;
  bool is_on_its_way = false;
};

class SquadMember final : public FacultyWith<Heard> {
 public:
  SquadMember(const Domain& domain, SquadsData& squads, const SquadMemberOptions& options,
              OptionBinder& binder)
      : FacultyWith({.name = options.name,
                     .offline = !options.order.empty(),
                     .events = EventsFor(options),
                     .lockstep = !options.order.empty()}),
        domain_(domain),
        squads_(squads),
        every_(options.every),
        spacing_(options.spacing),
        size_(binder.FeedFor("size", options.size, int64_t{0})),
        rank_(binder.FeedFor("rank", options.rank, int64_t{0})),
        leads_(binder.FeedFor("leads", options.leads, false)),
        memory_(binder, options.memory),
        order_position_(binder.FeedFor("order_position", options.order_position, glm::vec3(0))),
        order_target_(binder.FeedFor("order_target", options.order_target, Entity::kNone)),
        answers_{binder.FeedFor("pending", options.pending, int64_t{0}),
                 binder.FeedFor("done", options.done, int64_t{0}),
                 binder.FeedFor("failed", options.failed, int64_t{0})},
        orders_(binder.ChannelFor("orders", options.orders, std::string())),
        order_(domain.Find<Choice>(options.order)) {
    const std::vector<std::string>& names = squads.options.figures;
    for (const std::string& name : names) gauges_.push_back(GaugeNamed(domain.schema(), name));
    for (const FigureFeeds& feeds : options.figures) {
      const size_t figure = std::ranges::find(names, feeds.figure) - names.begin();
      binder.Require(figure < names.size(), "figures",
                     Cat("has ", Quoted(feeds.figure), ", which is not one of the squads'"));
      figures_.push_back(
          {figure, binder.FeedFor("sum", feeds.sum, 0.0), binder.FeedFor("mean", feeds.mean, 0.0),
           binder.FeedFor("min", feeds.min, 0.0), binder.FeedFor("max", feeds.max, 0.0)});
    }
    if (options.order.empty()) return;
    binder.Require(order_ && std::ranges::count(domain.schema()[order_->id()].options, "none") > 0,
                   "order",
                   Cat("is ", Quoted(options.order), ", not a choice with the option none"));
    binder.Require(orders_ != InputId::kNone, "order", "needs a channel in \"orders\"");
    for (uint32_t i = 0; order_ && i < domain.goal_count(); ++i) {
      const auto reads_order = [&](const Expr& want) {
        return std::ranges::count(want.Reads(), order_->id()) > 0;
      };
      if (std::ranges::any_of(domain.goal(GoalId{i}).wants, reads_order)) {
        following_.push_back(GoalId{i});
      }
    }
  }

 private:
  Progress OnUpdate(Context& context, Heard& heard) const override {
    if (context.offline()) {
      ReviewOrder(context);
      HearOrder(context, heard);
      // The feeds rest until the next frame, and an order wakes it.
      Progress progress = Progress::Watching(kNever);
      progress.each_frame = true;
      return progress;
    }
    if (context.agent() == AgentId::kNone) context.Write(squads_, SquadsData::Clock{});
    ReportLosses(context);
    ReportFigures(context);
    ReviewOrder(context);
    const MemberData* member = squads_.Find(context.entity());
    const SquadData alone;
    const SquadData& squad = member != nullptr ? *squads_.Find(member->squad) : alone;
    const size_t rank = std::ranges::find(squad.members, context.entity()) - squad.members.begin();
    size_.Write(context, static_cast<int64_t>(squad.members.size()));
    rank_.Write(context, static_cast<int64_t>(rank));
    leads_.Write(context, member != nullptr && rank == 0);
    for (const SquadAnswer answer :
         {SquadAnswer::kPending, SquadAnswer::kDone, SquadAnswer::kFailed}) {
      const auto answer_of = [&](Entity any) { return squads_.Find(any)->answer; };
      answers_[Index(answer) - 1].Write(
          context, int64_t{std::ranges::count(squad.members, answer, answer_of)});
    }
    for (const FigureOutlets& feeds : figures_) {
      const Figure figure = squads_.FigureOf(squad, feeds.figure);
      feeds.sum.Write(context, figure.sum);
      feeds.mean.Write(context, figure.mean);
      feeds.min.Write(context, figure.min);
      feeds.max.Write(context, figure.max);
    }
    HearOrder(context, heard);
    const Time next_update = NextUpdateTime(context, every_);
    const Time lapse = memory_.Write(context, squad.sightings, squads_.options.retention,
                                     member != nullptr ? member->born : Time(), next_update);
    return Progress::Watching(std::min(next_update, lapse));
  }

  void OnObserve(Context& context, Heard& heard, const Event& event) const override {
    if (!order_) return;
    const auto reply = [&](SquadAnswer answer) {
      context.Write(squads_, SquadsData::Reply{heard.serial, answer});
    };
    if (event.kind == EventKind::kMessage && event.channel == orders_) {
      heard.is_on_its_way = false;
      if (context.Set(*order_, Option(std::get<std::string>(event.payload)))) return;
      std::ignore = context.Set(*order_, kNoOrder);
      return reply(SquadAnswer::kFailed);
    }
    // A goal also ends because its order has been replaced.
    if (heard.is_on_its_way || std::ranges::count(following_, event.goal) == 0) return;
    if (event.kind == EventKind::kGoalReached) return reply(SquadAnswer::kDone);
    const auto is_for_another_order = [&](const Expr& condition) {
      return condition.Reads() == std::vector{order_->id()} && !condition.Holds(context.facts());
    };
    if (std::ranges::none_of(domain_.goal(event.goal).when, is_for_another_order)) {
      reply(SquadAnswer::kFailed);
    }
  }

  void HearOrder(Context& context, Heard& heard) const {
    const MemberData* member = squads_.Find(context.entity());
    if (member == nullptr || member->serial == 0 ||
        std::exchange(heard.serial, member->serial) == member->serial)
      return;
    heard.is_on_its_way = true;
    const std::vector<Entity>& ranks = squads_.Find(member->squad)->members;
    PassOn(context, member->order, std::ranges::find(ranks, context.entity()) - ranks.begin(),
           ranks.size());
  }

  // The game may have had its partner leave, or removed its target.
  void ReviewOrder(Context& context) const {
    const MemberData* member = squads_.Find(context.entity());
    if (member == nullptr || member->answer != SquadAnswer::kPending) return;
    const Entity target = member->order.target;
    if (squads_.HasLostPartner(*member) || (target != Entity::kNone && IsGone(context, target))) {
      context.Write(squads_, SquadsData::Reply{member->serial, SquadAnswer::kNone});
    }
  }

  void OnPersist(Archive& archive, Heard& heard) const override {
    archive.Field("heard", heard.serial);
    OptionalField(archive, "on_its_way", heard.is_on_its_way);
  }

  // A loss wakes the squad, so the next is reported in its turn.
  void ReportLosses(Context& context) const {
    const MemberData* member = squads_.Find(context.entity());
    if (member == nullptr) return;
    const std::vector<Entity>& ranks = squads_.Find(member->squad)->members;
    const auto lost = std::ranges::find_if(ranks, [&](Entity any) { return IsGone(context, any); });
    if (lost != ranks.end()) context.Write(squads_, SquadsData::Loss{*lost});
  }

  void ReportFigures(Context& context) const {
    const MemberData* member = squads_.Find(context.entity());
    for (size_t i = 0; member != nullptr && i < gauges_.size(); ++i) {
      const std::optional<Value> value = gauges_[i] ? context.Evaluate(*gauges_[i]) : std::nullopt;
      const std::optional<double> number = value ? NumberOf(*value) : std::nullopt;
      if (number && number != member->values[i]) {
        context.Write(squads_, SquadsData::Tally{i, *number});
      }
    }
  }

  void PassOn(Context& context, const SquadOrder& order, size_t rank, size_t members) const {
    glm::vec3 position = order.position;
    if (order.kind == SquadOrderKind::kFormUp && context.world() != nullptr) {
      position = PlaceInFormation(context, order, rank, members, spacing_);
    }
    order_position_.Write(context, position);
    order_target_.Write(context, order.target);
    const std::string_view name = squads_.NameOf(order.kind);
    // Otherwise an order of the same kind would change nothing, and the old step would go on.
    if (order_ && context.facts().Get(*order_) == Option(name))
      std::ignore = context.Set(*order_, kNoOrder);
    std::ignore = context.Send(orders_, std::string(name));
  }

  Domain domain_;
  SquadsData& squads_;
  Time every_;
  double spacing_;
  Feed size_;
  Feed rank_;
  Feed leads_;
  SightingFeeds memory_;
  Feed order_position_;
  Feed order_target_;
  // By `SquadAnswer`, from `kPending` on.
  std::array<Feed, 3> answers_;
  InputId orders_;
  std::optional<Choice> order_;
  // The goals whose wants read that.
  std::vector<GoalId> following_;
  // By figure.
  std::vector<std::optional<Expr>> gauges_;
  std::vector<FigureOutlets> figures_;
};

}  // namespace
}  // namespace internal::inline gameplay

absl::StatusOr<FacultyPtr> MakeSquadMember(const Domain& domain, Squads& squads,
                                           const SquadMemberOptions& options) {
  internal::OptionBinder binder(domain, options.name);
  binder.RequirePeriod("every", options.every);
  binder.Require(options.spacing >= 0 && std::isfinite(options.spacing), "spacing",
                 "must be finite, and 0 or more");
  auto faculty = std::make_shared<internal::SquadMember>(domain, internal::SquadsData::Of(squads),
                                                         options, binder);
  if (!binder.status().ok()) return binder.status();
  return faculty;
}

}  // namespace goap
