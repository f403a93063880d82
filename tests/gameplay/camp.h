#ifndef GOAP_TESTS_GAMEPLAY_CAMP_H_
#define GOAP_TESTS_GAMEPLAY_CAMP_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "goap/crowd.h"
#include "goap/inspection.h"
#include "goap/job_board.h"
#include "goap/objects.h"
#include "goap/targets.h"
#include "tests/gameplay/yard.h"

namespace goap {

inline SpaceOptions SpaceOfKinds(const Domain& domain) {
  SpaceOptions space = {.axes = Axes::kXZ};
  for (uint32_t i = 0; i < domain.kind_count(); ++i) space.tags.push_back(domain.name(KindId{i}));
  return space;
}

struct CampOptions {
  size_t threads = 1;
  std::vector<TargetRule> rules = {};
  AgentTypeOptions type = {};
  const Terrain* terrain = nullptr;
  Mover* mover = nullptr;
  FrameBudget budget = {};
};

// A crowd of one type among the objects of its domain, with a job board if that has jobs. Actions
// without a rule have a range of 0.
struct Camp {
  explicit Camp(std::string_view yaml, CampOptions options = {})
      : domain(Parse(yaml)),
        pool(options.threads),
        crowd(OrDie(
            Crowd::Create({.runtime = {.world = &world, .mover = options.mover, .outbox = &events},
                           .threads = &pool,
                           .budget = options.budget}))),
        type(MakeType(std::move(options))),
        worker(OrDie(crowd.AddType("worker", type))) {}

  AgentType MakeType(CampOptions options) {
    for (uint32_t i = 0; i < domain.action_count(); ++i) {
      const std::string& name = domain.name(ActionId{i});
      if (domain.action(ActionId{i}).at != KindId::kNone &&
          std::ranges::count(options.rules, name, &TargetRule::action) == 0) {
        options.rules.push_back({.action = name, .range = 0});
      }
    }
    if (domain.job_count() > 0) options.type.jobs = &board;
    EXPECT_EQ(MessageOf(AddTargets(
                  options.type, domain,
                  {&world.space(), options.terrain, &reservations, options.rules, &objects})),
              "");
    return TypeOf(domain, std::move(options.type));
  }

  Entity Place(std::string_view kind, float x, float z = 0) {
    return world.Add({{x, 0, z}, OrDie(world.space().FindTags(kind))});
  }
  AgentId Spawn(float x, float z = 0) {
    return crowd.Add(worker, {.entity = world.Add({{x, 0, z}})});
  }
  void Post(std::string_view job, Entity target) {
    EXPECT_TRUE(board.Post(*domain.FindJob(job), target));
  }

  void Run(Time time) {
    for (; time > 0s; time -= 100ms) crowd.Advance(100ms);
  }
  void Away(Time time) {
    std::vector<Summary> summaries;
    EXPECT_EQ(crowd.CatchUp(time, summaries), AdvanceStatus::kDone);
  }

  const Agent& operator[](AgentId agent) const { return *crowd.Find(agent); }
  void Set(AgentId agent, std::string_view fact, const Value& value) {
    EXPECT_TRUE(crowd.Edit(agent)->Set(*domain.FindFact(fact), value));
  }
  void Set(Entity object, std::string_view fact, int64_t value) {
    EXPECT_TRUE(objects.Set(object, *domain.FindFact(fact), value));
  }
  int64_t Get(Entity object, std::string_view fact) const {
    return objects.Get(object, *domain.Find<Whole>(fact)).value_or(-1);
  }
  std::string KindOf(Entity object) const { return domain.name(objects.kind(object)); }
  glm::vec3 at(AgentId agent) const { return *world.Position((*this)[agent].entity()); }
  std::vector<Entity> Targets(AgentId agent) const {
    std::vector<Entity> targets;
    for (const Step& step : (*this)[agent].plan()) targets.push_back(step.target);
    return targets;
  }
  // By all who are in the crowd.
  int64_t Done(std::string_view action) const {
    int64_t sum = 0;
    for (const AgentId agent : crowd.agents()) sum += Completed((*this)[agent], action);
    return sum;
  }
  int64_t Failures() const {
    return std::ranges::count(events, EventKind::kStepFailed, &Event::kind);
  }

  // Where everybody is, and what has become of the objects.
  std::string Outcome() const {
    std::string text = OrDie(SaveToJson(world.Save())) + OrDie(SaveToJson(objects.Save()));
    for (const AgentId agent : crowd.agents())
      text += OrDie(SaveToJson(*(*this)[agent].Save().Find("facts")));
    return text;
  }
  // By way of text, as a game would.
  void RestoreFrom(const Camp& other) {
    const auto stored = [](const Record& save) {
      return OrDie(ParseSave(OrDie(SaveToJson(save))));
    };
    ASSERT_TRUE(world.Restore(stored(other.world.Save())).ok());
    ASSERT_TRUE(objects.Restore(stored(other.objects.Save())).ok());
    ASSERT_TRUE(reservations.Restore(stored(other.reservations.Save())).ok());
    ASSERT_TRUE(board.Restore(stored(other.board.Save())).ok());
    ASSERT_TRUE(OrDie(crowd.Restore(stored(other.crowd.Save()))).empty());
  }

  Domain domain;
  BasicWorld world{SpaceOfKinds(domain)};
  Objects objects = OrDie(Objects::Create(domain, world));
  Reservations reservations;
  JobBoard board{domain};
  std::vector<Event> events;
  ThreadPool pool;
  Crowd crowd;
  AgentType type;
  TypeId worker;
};

}  // namespace goap

#endif  // GOAP_TESTS_GAMEPLAY_CAMP_H_
