#ifndef GOAP_TESTS_BINDINGS_C_HOST_H_
#define GOAP_TESTS_BINDINGS_C_HOST_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "goap/goap.h"
#include "gtest/gtest.h"

namespace goap {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

inline goap_value FlagOf(bool flag) { return {.type = GOAP_FLAG, .as = {.flag = flag}}; }
inline goap_value WholeOf(int64_t whole) { return {.type = GOAP_WHOLE, .as = {.whole = whole}}; }
inline goap_value RealOf(double real) { return {.type = GOAP_REAL, .as = {.real = real}}; }
inline goap_value TextOf(const char* text) { return {.type = GOAP_TEXT, .as = {.text = text}}; }
inline goap_value PointOf(goap_vec3 point) { return {.type = GOAP_POINT, .as = {.point = point}}; }
inline goap_value EntityOf(goap_entity id) { return {.type = GOAP_ENTITY, .as = {.entity = id}}; }
inline goap_value BigOf(const char* text) {
  goap_value value = {.type = GOAP_BIG};
  EXPECT_EQ(goap_big_parse(text, &value.as.big), GOAP_OK) << text;
  return value;
}

inline std::string BigText(goap_big big, uint32_t notation = GOAP_NOTATION_EXACT,
                           int32_t decimals = 2) {
  char text[GOAP_BIG_TEXT_SIZE] = {};
  EXPECT_EQ(goap_big_text(&big, notation, decimals, text, sizeof(text), nullptr), GOAP_OK);
  return text;
}
inline std::string BigText(const goap_value& value) {
  return value.type == GOAP_BIG ? BigText(value.as.big) : "not big";
}

// The struct with its size filled in. As an argument, it lasts until the call has returned.
template <typename T>
T WithSize(T options) {
  options.size = sizeof(T);
  return options;
}
template <typename T>
const T* Ptr(const T& value) {
  return &value;
}

inline constexpr char kWoodcutter[] = R"(
facts: {wood: 0, tired: false}
actions:
  chop: {duration: 1, needs: [not tired], effects: [wood += 1]}
  rest: {duration: 2, needs: [tired], effects: [not tired]}
goals:
  stock: {wants: [wood >= 3], priority: 1}
  recover: {wants: [not tired], priority: 5}
)";

inline constexpr char kWoods[] = R"(
facts: {armed: false, wood: 0}
kinds:
  axe: {}
  tree: {height: {start: 3, max: 9}}
  log: {}
actions:
  pick_up: {at: axe, effects: [armed], removes: true}
  fell: {at: tree, needs: [armed, tree.height >= 3], becomes: log, cost: 8, duration: 1}
  lift: {at: log, effects: [wood += 1], removes: true}
goals:
  firewood: {wants: [wood >= 1]}
)";

// A game that uses the C interface. `domain` and `crowd` are the last that were made.
class Host : public ::testing::Test {
 public:
  // The callbacks of one behavior, or of one binding.
  struct Script {
    std::function<void(const goap_context&)> start = {};
    std::function<uint32_t(const goap_context&, goap_time&)> update = {};
    std::function<void(const goap_context&)> stop = {};
  };

  Host() { Ok(goap_open(goap)); }
  ~Host() override { goap_close(goap); }

  std::string message() const { return goap_message(goap); }
  void Ok(goap_status status) const { EXPECT_EQ(status, GOAP_OK) << message(); }
  ::testing::AssertionResult Fails(goap_status status, goap_status expected,
                                   const std::string& words) const {
    if (status == expected && message().find(words) != std::string::npos) {
      return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << "status " << status << ": " << message();
  }

  goap_domain Load(const char* text) { return Create({.text = text}); }
  goap_domain Create(goap_domain_options options) {
    options.registry = registry;
    Ok(goap_domain_create(goap, Ptr(WithSize(options)), &domain));
    return domain;
  }
  goap_id Id(uint32_t kind, const char* name) const {
    goap_id id = 0;
    Ok(goap_domain_find(goap, domain, kind, name, &id));
    return id;
  }
  goap_id Fact(const char* name) const { return Id(GOAP_FACT, name); }
  goap_id Variable(const char* name) const { return Id(GOAP_VARIABLE, name); }
  goap_id Action(const char* name) const { return Id(GOAP_ACTION, name); }
  goap_id Derived(const char* name) const { return Id(GOAP_DERIVED, name); }
  goap_id Kind(const char* name) const { return Id(GOAP_KIND, name); }
  goap_info Info(goap_id id) const {
    goap_info info = {.size = sizeof(info)};
    Ok(goap_domain_describe(goap, domain, id, &info));
    return info;
  }

  void MakeRegistry(goap_registry_options options = {}) {
    options.world = world;
    Ok(goap_registry_create(goap, Ptr(WithSize(options)), &registry));
  }
  void Register(goap_behavior_options options, Script script) {
    if (registry == 0) MakeRegistry();
    Script& kept = scripts_.emplace_back(std::move(script));
    options.user = &kept;
    options.update = [](void* user, const goap_context* context, goap_time* wake) {
      return static_cast<Script*>(user)->update(*context, *wake);
    };
    if (kept.start)
      options.start = [](void* user, const goap_context* context) {
        static_cast<Script*>(user)->start(*context);
      };
    if (kept.stop)
      options.stop = [](void* user, const goap_context* context) {
        static_cast<Script*>(user)->stop(*context);
      };
    Ok(goap_registry_add(goap, registry, Ptr(WithSize(options))));
  }

  void MakeWorld(goap_world_options options = {}) {
    Ok(goap_world_create(goap, Ptr(WithSize(options)), &world));
  }
  void Place(goap_entity entity, goap_vec3 position, uint64_t tags = 0) const {
    Ok(goap_world_add(goap, world, Ptr(goap_body{entity, tags, position}), 1));
  }
  goap_vec3 PositionOf(goap_entity entity) const {
    goap_vec3 position = {};
    Ok(goap_world_get(goap, world, &entity, 1, GOAP_POSITION, &position));
    return position;
  }

  goap_objects MakeObjects(goap_objects_options options = {}) const {
    options.domain = domain;
    options.world = world;
    goap_objects objects = 0;
    Ok(goap_objects_create(goap, Ptr(WithSize(options)), &objects));
    return objects;
  }
  template <typename T>
  T PropertyOf(goap_entity entity, uint32_t property) const {
    T value = {};
    Ok(goap_world_get(goap, world, &entity, 1, property, &value));
    return value;
  }

  goap_status TryType(goap_agent_type_options options, std::vector<goap_binding> bindings,
                      goap_agent_type* type) const {
    for (goap_binding& binding : bindings) binding = WithSize(binding);
    options.domain = domain;
    options.world = world;
    options.actions = bindings.data();
    options.action_count = static_cast<uint32_t>(bindings.size());
    return goap_agent_type_create(goap, Ptr(WithSize(options)), type);
  }
  goap_agent_type MakeType(const goap_agent_type_options& options = {},
                           const std::vector<goap_binding>& bindings = {}) const {
    goap_agent_type type = 0;
    Ok(TryType(options, bindings, &type));
    return type;
  }
  goap_crowd MakeCrowd(goap_crowd_options options = {}) {
    options.world = world;
    Ok(goap_crowd_create(goap, Ptr(WithSize(options)), &crowd));
    return crowd;
  }
  goap_agent Spawn(goap_agent_type type, goap_entity entity = 0) {
    if (crowd == 0) MakeCrowd();
    goap_agent agent = 0;
    const goap_agent_options options = {.type = type, .entity = entity};
    Ok(goap_agent_create(goap, crowd, Ptr(WithSize(options)), &agent));
    return agent;
  }

  void Advance(double seconds, int frames = 1) const {
    for (int i = 0; i < frames; ++i) {
      Ok(goap_crowd_advance(goap, crowd, static_cast<goap_time>(seconds * GOAP_SECOND), nullptr));
    }
  }
  std::vector<goap_event> Drain() const {
    uint32_t count = 0;
    if (goap_crowd_drain(goap, crowd, nullptr, 0, &count) == GOAP_OK) return {};
    std::vector<goap_event> events(count);
    Ok(goap_crowd_drain(goap, crowd, events.data(), count, &count));
    return events;
  }
  std::vector<std::string> Log() const {
    std::vector<std::string> lines;
    for (const goap_event& event : Drain()) {
      const char* text = "";
      Ok(goap_domain_event_text(goap, domain, &event, &text));
      lines.emplace_back(text != nullptr ? text : "");
    }
    return lines;
  }

  goap_value Get(goap_agent agent, goap_id id) const {
    goap_value value = {};
    Ok(goap_agent_get(goap, agent, id, &value));
    return value;
  }
  int64_t Whole(goap_agent agent, const char* fact) const {
    return Get(agent, Fact(fact)).as.whole;
  }
  void Set(goap_agent agent, goap_id id, goap_value value) const {
    Ok(goap_agent_set(goap, agent, id, &value));
  }
  goap_agent_info Describe(goap_agent agent) const {
    goap_agent_info info = {.size = sizeof(info)};
    Ok(goap_agents_describe(goap, &agent, 1, &info));
    return info;
  }
  std::vector<goap_agent> Agents() const {
    std::vector<goap_agent> agents(1024);
    uint32_t count = 0;
    Ok(goap_crowd_agents(goap, crowd, agents.data(), 1024, &count));
    agents.resize(count);
    return agents;
  }
  std::string Save(goap_handle handle) const {
    const char* json = nullptr;
    Ok(goap_save(goap, handle, &json));
    return json != nullptr ? json : "";
  }

  goap_instance instance = {};
  goap_instance* const goap = &instance;
  goap_registry registry = 0;
  goap_domain domain = 0;
  goap_world world = 0;
  goap_crowd crowd = 0;

 private:
  std::deque<Script> scripts_;
};

}  // namespace goap

#endif  // GOAP_TESTS_BINDINGS_C_HOST_H_
