#include <string>
#include <vector>

#include "tests/bindings/c/host.h"

namespace goap {
namespace {

class CMisuseHandler : public Host {
 protected:
  CMisuseHandler() {
    const auto keep = [](void* user, const char* text) {
      static_cast<CMisuseHandler*>(user)->heard.emplace_back(text);
    };
    goap_set_misuse_handler(keep, this);
  }
  ~CMisuseHandler() override { goap_set_misuse_handler(nullptr, nullptr); }

  std::vector<std::string> heard;
};

TEST_F(CMisuseHandler, HearsOfEachMistakeOnceWithItsFunction) {
  Register({.name = "meddle"}, {.update = [&](const goap_context&, goap_time&) {
             EXPECT_EQ(goap_crowd_advance(goap, crowd, 1, nullptr), GOAP_BUSY);
             return GOAP_RUNNING_UNTIL;
           }});
  Spawn((Load(kWoodcutter), MakeType({.root = "meddle"})));
  Advance(1);
  EXPECT_EQ(goap_agent_wake(goap, domain), GOAP_BAD_HANDLE);
  goap_agent_type type = 0;
  EXPECT_EQ(TryType({}, {{.flags = 1U << 31, .action = "chop"}}, &type), GOAP_BAD_ARGUMENT);
  EXPECT_EQ(goap_agent_wake(nullptr, 0), GOAP_BAD_HANDLE);
  EXPECT_THAT(heard, ElementsAre("goap_crowd_advance: this cannot be done from a callback",
                                 "goap_agent_wake: expected an agent, found a domain",
                                 HasSubstr("goap_agent_type_create: flags has bits"),
                                 "the instance is null"));
}

TEST_F(CMisuseHandler, HearsNothingOfWhatACorrectProgramMeets) {
  const goap_agent agent = Spawn((Load(kWoodcutter), MakeType()));
  Advance(1);
  EXPECT_THAT(Drain(), Not(IsEmpty()));
  EXPECT_EQ(goap_agent_tap(goap, agent, Action("rest")), GOAP_REFUSED);
  EXPECT_EQ(goap_restore(goap, crowd, "{", nullptr), GOAP_BAD_CONTENT);
  Ok(goap_destroy(goap, agent));
  EXPECT_EQ(goap_agent_wake(goap, agent), GOAP_BAD_HANDLE);
  EXPECT_THAT(heard, IsEmpty());
}

}  // namespace
}  // namespace goap
