#include <initializer_list>

#include "tests/bindings/c/host.h"

namespace goap {
namespace {

class CBuilder : public Host {
 public:
  CBuilder() { Ok(goap_builder_create(goap, &builder)); }

  template <typename Options>
  void Add(goap_status (*add)(goap_instance*, goap_builder, const Options*),
           std::type_identity_t<Options> options) {
    Ok(add(goap, builder, Ptr(WithSize(options))));
  }
  uint32_t Node(uint32_t parent, const char* kind,
                std::initializer_list<goap_named> arguments = {}) {
    uint32_t node = 0;
    Ok(goap_builder_add_node(goap, builder, parent, kind, arguments.begin(),
                             static_cast<uint32_t>(arguments.size()), &node));
    return node;
  }
  goap_status TryBuild() {
    return goap_domain_create(goap, Ptr(WithSize(goap_domain_options{.builder = builder})),
                              &domain);
  }
  goap_info InfoOf(goap_id id) {
    goap_info info = {.size = sizeof(goap_info)};
    Ok(goap_domain_describe(goap, domain, id, &info));
    return info;
  }

  goap_builder builder = 0;
};

TEST_F(CBuilder, TakesDeclarationsInAnyOrder) {
  Add(goap_builder_add_goal, {.name = "rich", .wants = "gold >= 10, at == camp"});
  Add(goap_builder_add_action, {.flags = GOAP_COMMITTED | GOAP_ONLINE_ONLY,
                                .name = "dig",
                                .cost = "2",
                                .duration = "1.5",
                                .needs = "min(gold, 20) < 20, at == mine",
                                .effects = "gold += 5"});
  Add(goap_builder_add_action, {.name = "leave", .effects = "at = camp"});
  Add(goap_builder_add_timer, {.every = GOAP_SECOND * 2, .name = "wage", .effects = "silver += 1"});
  Add(goap_builder_add_fact, {.start = WholeOf(0), .name = "gold"});
  Add(goap_builder_add_fact, {.start = WholeOf(0), .name = "silver"});
  Add(goap_builder_add_fact, {.start = TextOf("mine"), .name = "at", .one_of = "camp, mine"});
  Create({.builder = builder});
  EXPECT_EQ(InfoOf(Action("dig")).flags, GOAP_COMMITTED | GOAP_ONLINE_ONLY);

  const goap_agent agent = Spawn(MakeType());
  Advance(4);
  EXPECT_THAT(Log(), Contains("planned rich at cost 5, starting with dig x2: the goal is new"));
  EXPECT_EQ(Whole(agent, "gold"), 10);
  EXPECT_EQ(Whole(agent, "silver"), 2);
  EXPECT_EQ(Get(agent, Fact("at")).as.choice, 0U);
}

TEST_F(CBuilder, StopsAStepWhoseKeepWhileFails) {
  Add(goap_builder_add_fact, {.start = FlagOf(true), .name = "dry"});
  Add(goap_builder_add_fact, {.name = "painted"});
  Add(goap_builder_add_action, {.flags = GOAP_COMMITTED | GOAP_REFILLS,
                                .name = "paint",
                                .duration = "10",
                                .effects = "painted",
                                .keep_while = "dry"});
  Add(goap_builder_add_goal, {.name = "finish", .wants = "painted"});
  Create({.builder = builder});
  EXPECT_EQ(InfoOf(Action("paint")).flags, GOAP_COMMITTED | GOAP_REFILLS);

  const goap_agent agent = Spawn(MakeType());
  Advance(4);
  Drain();
  Set(agent, Fact("dry"), FlagOf(false));
  Advance(20);
  const std::vector<goap_event> events = Drain();
  ASSERT_THAT(events, Not(IsEmpty()));
  EXPECT_EQ(events[0].action, Action("paint"));
  EXPECT_EQ(events[0].reason, GOAP_REASON_KEEP_WHILE);
  EXPECT_EQ(events[0].time, 4 * GOAP_SECOND);
  EXPECT_EQ(Get(agent, Fact("painted")).as.flag, 0);
}

TEST_F(CBuilder, KeepsEveryValueExact) {
  const goap_vec3 route[] = {{0.1F, -2, 3e30F}, {4, 5, 6}};
  Add(goap_builder_add_fact, {.flags = GOAP_CLAMP | GOAP_SHARED,
                              .start = WholeOf(INT64_MAX - 1),
                              .min = WholeOf(INT64_MIN),
                              .name = "big"});
  Add(goap_builder_add_fact,
      {.start = RealOf(1), .min = RealOf(1.0 / 3), .max = WholeOf(2), .name = "größe"});
  Add(goap_builder_add_fact,
      {.start = {.type = GOAP_CHOICE, .as = {.choice = 1}}, .name = "way", .one_of = "n, y"});
  Add(goap_builder_add_variable, {.start = TextOf("a \"b\",\n3"), .name = "words"});
  Add(goap_builder_add_variable, {.start = EntityOf(UINT64_MAX), .name = "boss"});
  Add(goap_builder_add_variable,
      {.start = {GOAP_LIST | GOAP_POINT, 2, {.list = route}}, .name = "route"});
  Add(goap_builder_add_variable, {.flags = GOAP_CHANNEL, .name = "alarm"});
  Create({.builder = builder});

  const goap_info big = InfoOf(Fact("big"));
  EXPECT_EQ(big.flags, GOAP_CLAMP | GOAP_SHARED);
  EXPECT_EQ(big.start.as.whole, INT64_MAX - 1);
  EXPECT_EQ(big.min.as.whole, INT64_MIN);
  const goap_info size = InfoOf(Fact("größe"));
  EXPECT_EQ(size.start.type, GOAP_REAL);
  EXPECT_EQ(size.min.as.real, 1.0 / 3);
  const goap_info way = InfoOf(Fact("way"));
  EXPECT_STREQ(static_cast<const char* const*>(way.one_of.as.list)[way.start.as.choice], "y");
  EXPECT_STREQ(InfoOf(Variable("words")).start.as.text, "a \"b\",\n3");
  EXPECT_EQ(InfoOf(Variable("boss")).start.as.entity, UINT64_MAX);
  EXPECT_EQ(InfoOf(Variable("alarm")).flags, GOAP_CHANNEL);
  const goap_value points = InfoOf(Variable("route")).start;
  ASSERT_EQ(points.count, 2U);
  EXPECT_EQ(static_cast<const goap_vec3*>(points.as.list)->x, 0.1F);
  EXPECT_EQ(static_cast<const goap_vec3*>(points.as.list)->z, 3e30F);
}

TEST_F(CBuilder, NamesTheDeclarationOfEveryError) {
  Add(goap_builder_add_fact, {.start = WholeOf(0), .name = "wood"});
  Add(goap_builder_add_action, {.name = "smelt", .needs = "wod > 0"});
  Add(goap_builder_add_goal, {.name = "idle"});
  EXPECT_EQ(TryBuild(), GOAP_BAD_CONTENT);
  EXPECT_THAT(message(), HasSubstr(R"(the action "smelt": unknown fact "wod")"));
  EXPECT_THAT(message(), HasSubstr("did you mean \"wood\"?\nthe goal \"idle\": "));
}

TEST_F(CBuilder, NamesTheNodeOfAnError) {
  const uint32_t root = Node(0, "sequence");
  Node(root, "wait", {{WholeOf(1), "seconds"}});
  Node(Node(root, "invert"), "wait", {{WholeOf(1), "secnds"}});
  Add(goap_builder_add_tree, {.root = root, .name = "nap"});
  EXPECT_TRUE(Fails(TryBuild(), GOAP_BAD_CONTENT,
                    R"(node 4 (wait) of the tree "nap": "wait" has no parameter "secnds")"));
  EXPECT_TRUE(Fails(goap_builder_add_node(goap, builder, root, "choose", nullptr, 0, nullptr),
                    GOAP_BAD_ARGUMENT, "already part of a tree"));
  EXPECT_TRUE(Fails(goap_builder_add_node(goap, builder, 99, "choose", nullptr, 0, nullptr),
                    GOAP_BAD_ARGUMENT, "no node 99"));
}

TEST_F(CBuilder, NamesTheStateAndTheTransitionOfAnError) {
  const goap_machine_state states[] = {WithSize(goap_machine_state{.name = "awake"}),
                                       WithSize(goap_machine_state{.name = "not a name"})};
  const goap_transition doze = WithSize(goap_transition{.to = "aslep"});
  Add(goap_builder_add_machine, {.state_count = 2,
                                 .transition_count = 1,
                                 .states = states,
                                 .transitions = &doze,
                                 .name = "day"});
  EXPECT_EQ(TryBuild(), GOAP_BAD_CONTENT);
  EXPECT_THAT(message(), HasSubstr(R"(the state "not a name" of the machine "day": )"));
  EXPECT_THAT(message(), HasSubstr(R"(transition 0 of the machine "day": )"));
}

TEST_F(CBuilder, NamesADeclarationThatComesTwice) {
  Add(goap_builder_add_fact, {.name = "wood"});
  Add(goap_builder_add_fact, {.name = "wood"});
  EXPECT_TRUE(Fails(TryBuild(), GOAP_BAD_CONTENT, R"(the fact "wood": )"));
}

TEST_F(CBuilder, BuildsTheDeepestTreeThatItTakes) {
  const uint32_t root = Node(0, "sequence");
  uint32_t last = root;
  for (int level = 2; level < 28; ++level) last = Node(last, "sequence");
  const uint32_t leaf = Node(last, "choose");
  EXPECT_TRUE(Fails(goap_builder_add_node(goap, builder, leaf, "choose", nullptr, 0, nullptr),
                    GOAP_BAD_ARGUMENT, "at most 28 levels"));
  const goap_machine_state state = WithSize(goap_machine_state{.update = root, .name = "deep"});
  Add(goap_builder_add_machine, {.state_count = 1, .states = &state, .name = "machine"});
  Ok(TryBuild());
}

TEST_F(CBuilder, BuildsTreesAndMachinesNodeByNode) {
  Add(goap_builder_add_fact, {.start = WholeOf(0), .name = "count"});
  Add(goap_builder_add_variable, {.start = TextOf(""), .name = "state"});
  Add(goap_builder_add_variable, {.flags = GOAP_CHANNEL, .name = "halt"});
  const uint32_t root = Node(0, "sequence");
  Node(root, "wait", {{RealOf(1), "seconds"}});
  Node(root, "set", {{TextOf("count"), "variable"}, {TextOf("count + by"), "value"}});
  const goap_parameter by = WithSize(goap_parameter{.default_value = WholeOf(1), .name = "by"});
  Add(goap_builder_add_tree,
      {.root = root, .parameter_count = 1, .parameters = &by, .name = "tick"});

  const uint32_t loop = Node(0, "repeat");
  Node(loop, "subtree", {{TextOf("tick"), "tree"}, {WholeOf(10), "by"}});
  const goap_machine_state states[] = {
      WithSize(goap_machine_state{.update = loop, .name = "counting"}),
      WithSize(goap_machine_state{.name = "halted"})};
  const goap_transition halt = WithSize(
      goap_transition{.from = "counting", .to = "halted", .when = "count > 0", .on = "halt"});
  Add(goap_builder_add_machine, {.state_count = 2,
                                 .transition_count = 1,
                                 .states = states,
                                 .transitions = &halt,
                                 .name = "counter",
                                 .variable = "state"});
  Create({.builder = builder});

  const goap_agent agent = Spawn(MakeType({.root = "counter"}));
  Advance(2.5);
  EXPECT_STREQ(Get(agent, Variable("state")).as.text, "counting");
  Ok(goap_agent_send(goap, agent, Variable("halt"), nullptr));
  Advance(5);
  EXPECT_STREQ(Get(agent, Variable("state")).as.text, "halted");
  EXPECT_EQ(Whole(agent, "count"), 20);
}

TEST_F(CBuilder, BuildsMoods) {
  Add(goap_builder_add_variable, {.flags = GOAP_CHANNEL, .name = "alarm"});
  Add(goap_builder_add_mood,
      {.half_life = GOAP_SECOND, .name = "fear", .raised_by = "on alarm by min(0.8, 1)"});
  Create({.builder = builder});
  const goap_agent agent = Spawn(MakeType());
  Ok(goap_agent_send(goap, agent, Variable("alarm"), nullptr));
  Advance(0.5, 2);
  EXPECT_NEAR(Get(agent, Id(GOAP_MOOD, "fear")).as.real, 0.4, 1e-6);
  EXPECT_EQ(Get(agent, Fact("mood")).as.choice, 1U);
  EXPECT_TRUE(Fails(
      goap_builder_add_mood(goap, builder,
                            Ptr(WithSize(goap_mood_options{.name = "joy", .raised_by = "alarm"}))),
      GOAP_BAD_ARGUMENT, "EVENT NAME"));
}

TEST_F(CBuilder, RefusesTextThatIsNotUtf8OrHasAnEmptyEntry) {
  const auto add = [&](const goap_action_options& action) {
    return goap_builder_add_action(goap, builder, Ptr(WithSize(action)));
  };
  EXPECT_TRUE(Fails(add({.name = "caf\xe9"}), GOAP_BAD_ARGUMENT, "name is not UTF-8, at byte 3"));
  EXPECT_TRUE(Fails(add({.name = "eat", .needs = "a,, b"}), GOAP_BAD_ARGUMENT, "empty entry"));
  EXPECT_TRUE(Fails(add({}), GOAP_BAD_ARGUMENT, "name is null"));
  Ok(TryBuild());
}

using CDomain = Host;

TEST_F(CDomain, LoadsAFileAndFindsItsNames) {
  Create({.path = GOAP_SOURCE_DIR "/examples/idle_fighter/fighter.yaml"});
  uint32_t count = 0;
  Ok(goap_domain_count(goap, domain, GOAP_FACT, &count));
  EXPECT_EQ(count, 3U);
  EXPECT_EQ(Action("flee"), GOAP_ID(GOAP_ACTION, 1));
  goap_id id = 0;
  EXPECT_TRUE(Fails(goap_domain_find(goap, domain, GOAP_GOAL, "survve", &id), GOAP_NOT_FOUND,
                    R"(unknown goal "survve"; did you mean "survive"?)"));
}

TEST_F(CDomain, ReportsErrorsAndWarningsWithTheirPlaces) {
  const auto create = [&](const goap_domain_options& options) {
    return goap_domain_create(goap, Ptr(WithSize(options)), &domain);
  };
  EXPECT_TRUE(Fails(create({.path = "missing.yaml"}), GOAP_NOT_FOUND, "missing.yaml"));
  EXPECT_TRUE(Fails(create({.text = "facts: {a: maybe}", .name = "a.yaml"}), GOAP_BAD_CONTENT,
                    "a.yaml:1:12: "));
  EXPECT_TRUE(Fails(create({}), GOAP_BAD_ARGUMENT, "exactly one"));

  Load("facts: {a: false}\ngoals: {g: {wants: [a]}}");
  const char* warnings = nullptr;
  Ok(goap_domain_warnings(goap, domain, &warnings));
  EXPECT_THAT(warnings, ::testing::StartsWith("domain:2:"));
}

}  // namespace
}  // namespace goap
