// Nothing that a correct program does may throw, even inside the library: a WebGL build would end.

#include <dlfcn.h>

#include <atomic>
#include <filesystem>
#include <string>

#include "tests/bindings/c/host.h"
#include "tests/support/scratch_folder.h"

namespace goap {
namespace {

std::atomic<int> exceptions_so_far = 0;

class CWithoutExceptions : public Host {
 protected:
  CWithoutExceptions() { exceptions_so_far = 0; }

  ::testing::AssertionResult Gives(goap_status status, goap_status expected) const {
    if (exceptions_so_far.exchange(0) > 0) return ::testing::AssertionFailure() << "it threw";
    return Fails(status, expected, "");
  }

  uint32_t count = 0;
  const char* text = nullptr;
};

TEST_F(CWithoutExceptions, SeesTheExceptionOfAMistake) {
  EXPECT_FALSE(Gives(goap_agent_wake(goap, 0), GOAP_BAD_HANDLE));
}

TEST_F(CWithoutExceptions, SaysThatABufferIsShort) {
  const goap_agent_type type = (Load(kWoodcutter), MakeType());
  const goap_agent agent = Spawn(type);
  Ok(goap_agent_order(goap, agent, Ptr(WithSize(goap_goal_options{.wants = "wood >= 9"})),
                      nullptr));
  Advance(0.5);
  for (const goap_status status : {goap_crowd_drain(goap, crowd, nullptr, 0, &count),
                                   goap_crowd_agents(goap, crowd, nullptr, 0, &count),
                                   goap_crowd_tallies(goap, crowd, type, nullptr, 0, &count),
                                   goap_agent_plan(goap, agent, nullptr, 0, &count),
                                   goap_agent_orders(goap, agent, nullptr, 0, &count),
                                   goap_domain_save_tables(goap, domain, nullptr, 0, &count)}) {
    EXPECT_TRUE(Gives(status, GOAP_SHORT_BUFFER));
  }
}

TEST_F(CWithoutExceptions, RefusesWhatDoesNotFitOrIsNotThere) {
  const goap_agent agent = Spawn((Load(kWoodcutter), MakeType()));
  const goap_id wood = Fact("wood");
  const int64_t debt = -1;
  EXPECT_TRUE(Gives(goap_agent_tap(goap, agent, Action("rest")), GOAP_REFUSED));
  EXPECT_TRUE(Gives(goap_agent_set(goap, agent, wood, Ptr(WholeOf(debt))), GOAP_REFUSED));
  EXPECT_TRUE(Gives(goap_agent_add(goap, agent, wood, Ptr(WholeOf(debt))), GOAP_REFUSED));
  EXPECT_TRUE(Gives(goap_agents_set(goap, &agent, 1, wood, GOAP_WHOLE, &debt), GOAP_REFUSED));
  EXPECT_TRUE(
      Gives(goap_agents_report(goap, Ptr(goap_report{agent, Action("chop"), 1}), 1), GOAP_REFUSED));
  EXPECT_TRUE(Gives(goap_agent_cancel_order(goap, agent, 1U << 31), GOAP_NOT_FOUND));
  goap_id id = 0;
  EXPECT_TRUE(Gives(goap_domain_find(goap, domain, GOAP_FACT, "gold", &id), GOAP_NOT_FOUND));
}

TEST_F(CWithoutExceptions, RefusesWhatTheWorldDoesNotHave) {
  Load(kWoods);
  MakeWorld({.tags = "axe, tree, log"});
  const goap_objects objects = MakeObjects();
  const goap_entity stranger = 7;
  goap_value value = {};
  goap_sighting sighting = {};
  EXPECT_TRUE(Gives(goap_world_remove(goap, world, &stranger, 1), GOAP_NOT_FOUND));
  EXPECT_TRUE(Gives(goap_world_get(goap, world, &stranger, 1, GOAP_POSITION, &sighting.position),
                    GOAP_NOT_FOUND));
  EXPECT_TRUE(Gives(goap_world_release(goap, world, stranger, 1), GOAP_NOT_FOUND));
  EXPECT_TRUE(Gives(goap_objects_get(goap, objects, stranger, Fact("tree.height"), &value),
                    GOAP_NOT_FOUND));
  EXPECT_TRUE(Gives(goap_squad_recall(goap, MakeCrowd(), 1, stranger, &sighting), GOAP_NOT_FOUND));
}

TEST_F(CWithoutExceptions, RefusesAnAgentThatIsGone) {
  const goap_agent agent = Spawn((Load(kWoodcutter), MakeType()));
  Ok(goap_destroy(goap, crowd));
  goap_agent_info info = {.size = sizeof(info)};
  EXPECT_TRUE(Gives(goap_agent_wake(goap, agent), GOAP_BAD_HANDLE));
  EXPECT_TRUE(Gives(goap_agents_describe(goap, &agent, 1, &info), GOAP_BAD_HANDLE));
  EXPECT_TRUE(Gives(goap_destroy(goap, agent), GOAP_BAD_HANDLE));
}

TEST_F(CWithoutExceptions, ReportsALoop) {
  Load(R"(
facts: {lit: false}
actions: {light: {effects: lit}, douse: {effects: not lit}}
goals: {bright: {wants: lit}, dark: {wants: not lit}})");
  Spawn(MakeType());
  EXPECT_TRUE(Gives(goap_crowd_catch_up(goap, crowd, GOAP_SECOND, 0, nullptr), GOAP_LOOP));
}

TEST_F(CWithoutExceptions, RefusesASaveThatIsMissingOrDamaged) {
  const goap_agent agent = Spawn((Load(kWoodcutter), MakeType()));
  Advance(1.5);
  const ScratchFolder folder;
  EXPECT_TRUE(
      Gives(goap_restore_file(goap, crowd, folder.PathOf("s").c_str(), &text), GOAP_NOT_FOUND));
  EXPECT_TRUE(Gives(goap_save_file(goap, crowd, folder.PathOf("no/s").c_str()), GOAP_FILE_ERROR));
  EXPECT_TRUE(Gives(goap_restore(goap, crowd, Save(agent).c_str(), &text), GOAP_BAD_CONTENT));
  const std::string save = Save(crowd);
  for (size_t at = 0; at < save.size(); ++at) {
    for (const char byte : {'\0', '\1', '\xff', '`'}) {
      const std::string damaged = std::string(save).replace(at, 1, 1, byte);
      ASSERT_TRUE(Gives(goap_restore(goap, crowd, damaged.c_str(), &text), GOAP_BAD_CONTENT)) << at;
    }
  }
  EXPECT_TRUE(Gives(goap_restore(goap, crowd, save.c_str(), &text), GOAP_OK));
}

TEST_F(CWithoutExceptions, LoadsEveryDomainFileThatHasNoError) {
  int loaded = 0;
  for (const char* folder : {GOAP_SOURCE_DIR "/tests/data", GOAP_MANUAL_BLOCKS}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (entry.path().extension() != ".yaml") continue;
      exceptions_so_far = 0;
      const goap_domain_options options = {.flags = GOAP_PREPARE_LATER,
                                           .path = entry.path().c_str()};
      if (goap_domain_create(goap, Ptr(WithSize(options)), &domain) != GOAP_OK) continue;
      EXPECT_TRUE(Gives(GOAP_OK, GOAP_OK)) << entry.path();
      ++loaded;
    }
  }
  EXPECT_GT(loaded, 30);
}

TEST_F(CWithoutExceptions, LoadsExpressionsThatAreNoPlainYaml) {
  Load(R"(
facts: {a: false, b: false, logs: 0}
actions:
  get_$item:
    for: [{item: log}]
    note: >
      Gets ${item}s, and ! stays.
    needs: [!a || b, !(a && b), "!b", ${item}s < min(5, 6)]
    effects: [${item}s += 1, !b]
  other: {note: 'it is !a', needs: !a && !b, effects: a})");
  EXPECT_TRUE(Gives(GOAP_OK, GOAP_OK));
  EXPECT_THAT(Info(Action("get_log")).note, HasSubstr("Gets logs, and ! stays."));
  EXPECT_STREQ(Info(Action("other")).note, "it is !a");
}

}  // namespace
}  // namespace goap

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming, cert-dcl37-c)
extern "C" void* __cxa_allocate_exception(size_t bytes) noexcept {
  ++goap::exceptions_so_far;
  return reinterpret_cast<void* (*)(size_t)>(dlsym(RTLD_NEXT, "__cxa_allocate_exception"))(bytes);
}
