#ifndef GOAP_TESTS_AGENTS_FIXTURE_H_
#define GOAP_TESTS_AGENTS_FIXTURE_H_

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "goap/agent.h"
#include "goap/domain_file.h"
#include "goap/group.h"
#include "tests/support/parse.h"

namespace goap {

using std::chrono_literals::operator""h;    // NOLINT(misc-unused-using-decls)
using std::chrono_literals::operator""min;  // NOLINT(misc-unused-using-decls)
using std::chrono_literals::operator""s;    // NOLINT(misc-unused-using-decls)
using std::chrono_literals::operator""ms;   // NOLINT(misc-unused-using-decls)

inline constexpr Time kTenYears = 3650 * 24h;

template <typename T>
T OrDie(absl::StatusOr<T> result) {
  if (result.ok()) return *std::move(result);
  std::cerr << result.status() << "\n";
  std::abort();
}

inline Domain LoadData(const std::string& name) {
  return OrDie(LoadDomainFile(GOAP_SOURCE_DIR "/tests/data/" + name));
}

// Small tables, which are quick to make.
inline AgentType TypeOf(const Domain& domain, AgentTypeOptions options = {}) {
  return OrDie(AgentType::Create(PreparedDomain(domain, {.effort = 200}), std::move(options)));
}

inline int64_t WholeOf(const Agent& agent, std::string_view fact) {
  return agent.facts().Get(agent.domain().Find<Whole>(fact).value());
}

inline int64_t Completed(const Agent& agent, std::string_view action) {
  return agent.completed(agent.domain().FindAction(action).value());
}

class PlainWorld : public World {
 public:
  std::optional<glm::vec3> Position(Entity entity) const override {
    const auto found = positions.find(entity);
    return found == positions.end() ? std::nullopt : std::optional(found->second);
  }
  void SetPosition(Entity entity, glm::vec3 position) override { positions[entity] = position; }

  std::map<Entity, glm::vec3> positions;
};

inline constexpr Entity kSelf{1};
inline constexpr Entity kOther{2};

// One agent in a world, and what it has reported.
struct Scene {
  explicit Scene(const Domain& scene_domain, AgentTypeOptions options = {}, Mover* mover = nullptr)
      : domain(scene_domain),
        runtime({.world = &world, .mover = mover, .outbox = &events}),
        agent(TypeOf(domain, std::move(options)), runtime, {.entity = kSelf}) {
    world.positions[kSelf] = {0, 0, 0};
  }
  explicit Scene(std::string_view yaml, AgentTypeOptions options = {}, Mover* mover = nullptr)
      : Scene(Parse(yaml), std::move(options), mover) {}

  FactId fact(std::string_view name) const { return domain.FindFact(name).value(); }
  ActionId action(std::string_view name) const { return domain.FindAction(name).value(); }
  Whole whole(std::string_view name) const { return domain.Find<Whole>(name).value(); }
  Flag flag(std::string_view name) const { return domain.Find<Flag>(name).value(); }

  int64_t Get(std::string_view name) const { return WholeOf(agent, name); }
  int64_t Done(std::string_view name) const { return Completed(agent, name); }
  std::string Doing() const {
    return agent.action() == ActionId::kNone ? "" : domain.name(agent.action());
  }

  void Frames(int count, Time each = 100ms) {
    for (int i = 0; i < count; ++i) agent.Advance(each);
  }

  Summary Away(Time time) {
    Summary summary;
    agent.CatchUp(time, summary);
    return summary;
  }

  // The events since the last call, or those of one kind.
  std::vector<std::string> Log(std::optional<EventKind> kind = {}) {
    std::vector<std::string> lines;
    for (const Event& event : std::exchange(events, {})) {
      if (!kind || event.kind == *kind) lines.push_back(event.ToString(domain));
    }
    return lines;
  }

  Domain domain;
  PlainWorld world;
  std::vector<Event> events;
  Runtime runtime;
  Agent agent;
};

// Succeeds after some frames, and writes down its lifecycle.
class Chore : public BehaviorWith<int> {
 public:
  Chore(std::string name, int frames, std::vector<std::string>& log)
      : name_(std::move(name)), frames_(frames), log_(log) {}

 protected:
  void OnStart(Context& /*context*/, int& /*frames*/) const override {
    log_.push_back("start " + name_);
  }
  Progress OnUpdate(Context& context, int& frames) const override {
    if (context.elapsed() > Time::zero()) ++frames;
    return frames == frames_ ? Progress::Success() : Progress::Running();
  }
  void OnStop(Context& /*context*/, int& /*frames*/, Reason reason) const override {
    log_.push_back("stop " + name_ + ": " + std::string(Describe(reason)));
  }
  void OnPersist(Archive& archive, int& frames) const override { archive.Field("frames", frames); }

 private:
  std::string name_;
  int frames_;
  std::vector<std::string>& log_;
};

}  // namespace goap

#endif  // GOAP_TESTS_AGENTS_FIXTURE_H_
