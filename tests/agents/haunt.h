#ifndef GOAP_TESTS_AGENTS_HAUNT_H_
#define GOAP_TESTS_AGENTS_HAUNT_H_

#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "goap/crowd.h"
#include "goap/library.h"
#include "tests/agents/fixture.h"

namespace goap {

// A game that has one callback of every kind. Each of them calls `mischief`.
class Haunt final : public PlainWorld, public Mover, public DebugDraw {
 public:
  // The type's own callbacks. The others belong to objects that agents share.
  static bool IsOfTheType(std::string_view place) { return place.find("::") == place.npos; }
  static constexpr size_t kPlaces = 17;

  Haunt() { positions = {{kSelf, {0, 0, 0}}, {kOther, {3, 0, 0}}}; }

  RuntimeOptions links() {
    return {.world = this, .mover = this, .outbox = &events, .debug_draw = this};
  }

  // Walks to a well and draws water by a tree, carries it by a behavior, and hides from alarms.
  AgentType MakeType() {
    const BehaviorPtr task = std::make_shared<Task>(*this);
    Registry registry;
    EXPECT_TRUE(registry.Add("task", task).ok());
    const auto ready = [this](const Context& /*context*/) { return Visit("condition"); };
    EXPECT_TRUE(registry.AddCondition("ready", ready).ok());
    using nodes::Do;
    const TreeNode tree =
        nodes::ReactiveSequence({Do("ready"), nodes::Parallel({Do("task"), Do("task")})});
    const auto check = [this](const Context& /*context*/) {
      return Check{.available = Visit("check"), .target = kOther};
    };
    const auto outcome = [this](Context& context) {
      return Visit("outcome") && context.Set(full, true);
    };
    return TypeOf(
        domain, {.actions = {{"draw", {check, 1, OrDie(Compile(tree, domain, registry)), outcome}},
                             {"carry", {.behavior = task}}},
                 .sense = [this](Context& /*context*/) { Visit("sense"); },
                 .speed = 4,
                 .faculties = {std::make_shared<Watcher>(*this)}});
  }

  bool Visit(std::string_view place) const {
    visited.insert(place);
    if (mischief) mischief(place);
    return true;
  }

  void Apply(int /*change*/, const Writer& /*writer*/, Courier& /*courier*/) {
    Visit("Shared::Apply");
  }

  const Domain domain = Parse(R"(
facts: {full: false, water: 0, alarm: false}
channels: {bell: }
actions:
  draw: {duration: 1, needs: [not full], effects: [full]}
  carry: {duration: 1, needs: [full], effects: [not full, water += 1]}
  hide: {duration: 0.25, effects: [not alarm]}
goals:
  safe: {priority: 9, wants: [not alarm]}
  fetch: {wants: [water >= old(water) + 1]}
)");
  const Flag full = domain.Find<Flag>("full").value();
  const Flag alarm = domain.Find<Flag>("alarm").value();
  const ActionId hide = domain.FindAction("hide").value();

  std::function<void(std::string_view place)> mischief;
  mutable std::set<std::string_view> visited;
  // The runs that have been started and not stopped.
  int running = 0;
  std::vector<Event> events;

 private:
  class Task final : public BehaviorWith<Time> {
   public:
    explicit Task(Haunt& haunt) : haunt_(haunt) {}

   private:
    void OnStart(Context& context, Time& end) const override {
      end = context.time() + 500ms;
      ++haunt_.running;
      haunt_.Visit("start");
    }
    Progress OnUpdate(Context& context, Time& end) const override {
      haunt_.Visit("update");
      context.Write(haunt_, 0);
      context.world()->Play(context.entity(), "toil");
      context.debug_draw()->Point({0, 0, 0}, "here", {});
      return context.time() < end ? Progress::Running() : Progress::Success();
    }
    void OnStop(Context& /*context*/, Time& /*end*/, Reason /*reason*/) const override {
      --haunt_.running;
      haunt_.Visit("stop");
    }
    void OnPersist(Archive& archive, Time& end) const override { archive.Field("end", end); }

    Haunt& haunt_;
  };

  class Watcher final : public FacultyWith<int> {
   public:
    explicit Watcher(Haunt& haunt)
        : FacultyWith(
              {.name = "watcher",
               .offline = true,
               .events = {EventKind::kGoalChosen, EventKind::kGoalReached, EventKind::kGoalDropped,
                          EventKind::kStepStarted, EventKind::kTapped, EventKind::kMessage},
               .costs = true}),
          haunt_(haunt) {}

   private:
    Progress OnUpdate(Context& /*context*/, int& /*state*/) const override {
      haunt_.Visit("faculty's update");
      return Progress::Success();
    }
    void OnObserve(Context& /*context*/, int& /*state*/, const Event& /*event*/) const override {
      haunt_.Visit("observe");
    }
    void OnAim(Context& /*context*/, int& /*state*/, ActionId /*action*/) const override {
      haunt_.Visit("aim");
    }
    double OnExtraCost(const Context& /*context*/, const int& /*state*/,
                       ActionId /*action*/) const override {
      haunt_.Visit("extra cost");
      return 1;
    }
    void OnPersist(Archive& /*archive*/, int& /*state*/) const override {}

    Haunt& haunt_;
  };

  std::optional<glm::vec3> Position(Entity entity) const override {
    Visit("World::Position");
    return PlainWorld::Position(entity);
  }
  void Play(Entity /*entity*/, std::string_view /*activity*/) override { Visit("World::Play"); }
  MoveStatus Step(World& world, const Move& move) override {
    Visit("Mover::Step");
    return MoveStraight(world, move);
  }
  void Halt(World& /*world*/, Entity /*entity*/) override { Visit("Mover::Halt"); }
  void Line(glm::vec3 /*from*/, glm::vec3 /*to*/, Color /*color*/) override {}
  void Circle(glm::vec3 /*center*/, float /*radius*/, Axes /*axes*/, Color /*color*/) override {}
  void Point(glm::vec3 /*at*/, std::string_view /*label*/, Color /*color*/) override {
    Visit("DebugDraw::Point");
  }
};

}  // namespace goap

#endif  // GOAP_TESTS_AGENTS_HAUNT_H_
