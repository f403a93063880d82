#include <array>
#include <limits>
#include <set>
#include <string_view>
#include <type_traits>

#include "tests/bindings/c/host.h"

namespace goap {
namespace {

using CMisuse = Host;

// Makes up arguments: handles of every kind and state, small numbers, and pointers that are null or
// lead to zeroes.
class Muddler {
 public:
  explicit Muddler(std::vector<goap_handle> handles) : handles_(std::move(handles)) {}

  // Calls every function that returns a status, but for those that end things or make files.
  void CallAll(goap_instance* goap, const std::function<void(const char*, goap_status)>& check) {
#define FUNCTION(name) Call(#name, name, goap, check);
#include "functions.inc"
#undef FUNCTION
  }

 private:
  uint64_t Next(uint64_t choices) {
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    return (state_ >> 33) % choices;
  }

  template <typename T>
  T Draw() {
    if constexpr (std::is_same_v<T, goap_handle>) {
      return handles_[Next(handles_.size())];
    } else if constexpr (std::is_same_v<T, const char*>) {
      return std::array{"", "wood", "\xff", static_cast<T>(nullptr)}[Next(4)];
    } else if constexpr (std::is_pointer_v<T>) {
      Memory& memory = memory_[used_++ % memory_.size()];
      memory = {};
      if constexpr (requires(T pointer) { pointer->size; }) {
        memory[0] = sizeof(*T()) + std::array<int, 4>{0, 0, -8, 8}[Next(4)];
      }
      return Next(4) == 0 ? nullptr : reinterpret_cast<T>(memory.data());
    } else {
      return static_cast<T>(static_cast<int>(Next(9)) - (std::is_signed_v<T> ? 2 : 0));
    }
  }

  template <typename... Arguments>
  void Call(const char* name, goap_status (*function)(goap_instance*, Arguments...),
            goap_instance* goap, const std::function<void(const char*, goap_status)>& check) {
    const std::string_view view = name;
    if (view == "goap_open" || view == "goap_close" || view == "goap_destroy") return;
    if (view == "goap_save_file" || view == "goap_write_file") return;
    check(name, function(goap, Draw<Arguments>()...));
  }
  // `goap_version`, `goap_message` and those of big numbers.
  void Call(const char* /*name*/, auto* /*function*/, goap_instance* /*goap*/,
            const std::function<void(const char*, goap_status)>& /*check*/) {}

  using Memory = std::array<uint64_t, 128>;

  std::vector<goap_handle> handles_;
  uint64_t state_ = 1;
  std::array<Memory, 4> memory_ = {};
  size_t used_ = 0;
};

TEST_F(CMisuse, RefusesEveryCallOnAnInstanceThatIsNullClosedOrCopied) {
  goap_instance copy = instance;
  goap_instance never_opened = {};
  goap_instance closed = {};
  Ok(goap_open(&closed));
  Ok(goap_close(&closed));
  Muddler muddler({Load(kWoodcutter)});
  for (goap_instance* bad : {static_cast<goap_instance*>(nullptr), &copy, &never_opened, &closed}) {
    int calls = 0;
    muddler.CallAll(bad, [&](const char* name, goap_status status) {
      EXPECT_EQ(status, GOAP_BAD_HANDLE) << name;
      ++calls;
    });
    EXPECT_GT(calls, 60);
    EXPECT_EQ(goap_close(bad), GOAP_BAD_HANDLE);
    EXPECT_EQ(goap_destroy(bad, domain), GOAP_BAD_HANDLE);
    EXPECT_THAT(goap_message(bad), HasSubstr(bad != nullptr ? "not open" : "null"));
  }
  EXPECT_EQ(goap_open(nullptr), GOAP_BAD_HANDLE);
  EXPECT_TRUE(Fails(goap_open(goap), GOAP_REFUSED, "open already"));
}

TEST_F(CMisuse, AnswersAnyArgumentsWithAStatusAndAMessageAlsoInCallbacks) {
  std::function<void()> muddle;
  MakeWorld();
  Register({.name = "muddle"}, {.update = [&](const goap_context&, goap_time&) {
             muddle();
             return GOAP_RUNNING;
           }});
  Load(kWoodcutter);
  const goap_agent_type type = MakeType({.root = "muddle"});
  const goap_agent agent = Spawn(type);
  const goap_agent stale = Spawn(type);
  Ok(goap_destroy(goap, stale));
  goap_builder builder = 0;
  goap_planner planner = 0;
  goap_group group = 0;
  Ok(goap_builder_create(goap, &builder));
  Ok(goap_planner_create(goap, domain, &planner));
  Ok(goap_group_create(goap, crowd, type, &group));
  goap_scene scene = 0;
  goap_job_board board = 0;
  Ok(goap_scene_create(goap, Ptr(WithSize(goap_scene_options{.domain = domain})), &scene));
  Ok(goap_job_board_create(goap, domain, &board));

  Muddler muddler({0, 7, ~uint64_t{0}, stale, builder, registry, domain, planner, world, type,
                   crowd, group, agent, agent, scene, MakeObjects(), board});
  std::set<goap_status> statuses;
  const auto call_all = [&](int rounds) {
    for (int i = 0; i < rounds; ++i) {
      muddler.CallAll(goap, [&](const char* name, goap_status status) {
        statuses.insert(status);
        if (status == GOAP_OK) return;
        EXPECT_THAT(message(), ::testing::StartsWith(std::string(name) + ": "));
      });
    }
  };
  muddle = [] {};
  call_all(300);
  muddle = [&] { call_all(150); };
  Ok(goap_agent_resume(goap, agent));
  Advance(1);
  EXPECT_THAT(statuses,
              ::testing::IsSupersetOf({GOAP_OK, GOAP_BAD_HANDLE, GOAP_BAD_ARGUMENT, GOAP_BUSY}));
  EXPECT_THAT(statuses, Not(Contains(GOAP_BROKEN)));
}

TEST_F(CMisuse, SaysWhatIsWrongWithAHandle) {
  const goap_agent_type type = (Load(kWoodcutter), MakeType());
  const goap_agent gone = Spawn(type);
  Ok(goap_destroy(goap, gone));
  const goap_agent successor = Spawn(type);
  EXPECT_NE(successor, gone);
  EXPECT_EQ(goap_agent_wake(goap, gone), GOAP_BAD_HANDLE);
  EXPECT_EQ(message(), "goap_agent_wake: expected an agent, found one that has been destroyed");
  EXPECT_TRUE(Fails(goap_destroy(goap, gone), GOAP_BAD_HANDLE, "destroyed"));
  EXPECT_TRUE(Fails(goap_agent_wake(goap, 0), GOAP_BAD_HANDLE, "found the null handle"));
  EXPECT_TRUE(Fails(goap_destroy(goap, 0), GOAP_BAD_HANDLE, "expected a handle"));
  EXPECT_TRUE(Fails(goap_agent_wake(goap, domain), GOAP_BAD_HANDLE, "found a domain"));
  EXPECT_TRUE(Fails(goap_agent_wake(goap, 42), GOAP_BAD_HANDLE, "no handle"));

  Ok(goap_destroy(goap, crowd));
  EXPECT_TRUE(Fails(goap_agent_wake(goap, successor), GOAP_BAD_HANDLE, "destroyed"));
}

TEST_F(CMisuse, RefusesTheHandlesOfAnEarlierOpening) {
  const goap_domain old = Load(kWoodcutter);
  Ok(goap_close(goap));
  Ok(goap_open(goap));
  Load(kWoodcutter);
  goap_planner planner = 1;
  EXPECT_TRUE(Fails(goap_planner_create(goap, old, &planner), GOAP_BAD_HANDLE, "another instance"));
  EXPECT_EQ(planner, 0U);
}

TEST_F(CMisuse, RefusesTheHandlesOfAnyOfManyOtherInstances) {
  goap_builder own = 0;
  Ok(goap_builder_create(goap, &own));
  std::vector<goap_instance> others(20'000);
  for (goap_instance& other : others) {
    goap_builder foreign = 0;
    Ok(goap_open(&other));
    Ok(goap_builder_create(&other, &foreign));
    ASSERT_NE(foreign, own);
    Ok(goap_close(&other));
  }
}

TEST_F(CMisuse, RefusesStructsOfAnotherSizeAndNumbersThatMeanNothing) {
  goap_crowd_options options = {};
  EXPECT_TRUE(Fails(goap_crowd_create(goap, &options, &crowd), GOAP_BAD_ARGUMENT, "sizeof"));
  options.size = sizeof(options) + 8;
  EXPECT_TRUE(
      Fails(goap_crowd_create(goap, &options, &crowd), GOAP_BAD_ARGUMENT, "library's header"));
  options = WithSize(goap_crowd_options{.flags = GOAP_CLAMP});
  EXPECT_TRUE(Fails(goap_crowd_create(goap, &options, &crowd), GOAP_BAD_ARGUMENT, "flags"));
  options = WithSize(goap_crowd_options{.hysteresis = std::numeric_limits<float>::quiet_NaN()});
  EXPECT_TRUE(Fails(goap_crowd_create(goap, &options, &crowd), GOAP_BAD_ARGUMENT, "hysteresis"));
  EXPECT_TRUE(Fails(goap_world_create(goap, Ptr(WithSize(goap_world_options{.axes = 3})), &world),
                    GOAP_BAD_ARGUMENT, "axes is 3"));

  MakeCrowd();
  EXPECT_TRUE(Fails(goap_crowd_advance(goap, crowd, -1, nullptr), GOAP_BAD_ARGUMENT, "at least 0"));
  EXPECT_TRUE(
      Fails(goap_crowd_advance(goap, crowd, INT64_MAX, nullptr), GOAP_BAD_ARGUMENT, "GOAP_NEVER"));
}

TEST_F(CMisuse, LetsObjectsBeDestroyedWhileOthersUseThem) {
  MakeWorld();
  MakeRegistry({.flags = GOAP_STOCK});
  Load("{blackboard: {to: '(5, 0, 0)'}, trees: {go: {root: {move_to: to}}}}");
  Place(1, {0, 0, 0});
  const goap_agent_type type = MakeType({.root = "go"});
  const goap_agent agent = Spawn(type, 1);
  const goap_id to = Variable("to");
  for (const goap_handle handle : {registry, domain, type, world}) Ok(goap_destroy(goap, handle));
  Advance(1, 3);
  EXPECT_EQ(Get(agent, to).as.point.x, 5);
}

}  // namespace
}  // namespace goap
