#include "bindings/c/src/agent/agent_calls.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "behaviors/internal/blackboard_store.h"
#include "behaviors/internal/data.h"
#include "behaviors/internal/sum.h"
#include "bindings/c/src/crowd/crowd.h"
#include "goap/inspection.h"

namespace goap::c {
namespace {

goap_status WithAgent(goap_instance* goap, const char* function, goap_agent agent,
                      absl::FunctionRef<void(Instance&, const Access&)> body) {
  return Call(goap, function, [&](Instance& instance) { body(instance, Access(instance, agent)); });
}

// Makes a change that may stop a behavior or run an outcome.
template <typename Change>
void ChangeAgent(Instance& instance, const Access& agent, Change change) {
  Agent& edited = agent.Edit();
  instance.Run(agent.crowd(), [&] { change(edited); });
}

void RequireFit(bool fits, const Access& agent, goap_id id, const goap_value& value) {
  if (!fits) Fail(GOAP_REFUSED, Misfit(agent.domain().schema(), id, value));
}

InputId InputOf(const Access& agent, goap_id id, bool channel) {
  const InputId input{IndexOf(agent.domain(), id, GOAP_VARIABLE)};
  const Input& declared = agent.domain().schema()[input];
  if (declared.channel == channel) return input;
  Fail(GOAP_BAD_ARGUMENT, Quoted(declared.name),
       channel ? " is not a channel" : " is a channel; send on it instead");
}

goap_value PayloadOf(const goap_value* payload) {
  return payload != nullptr ? *payload : goap_value{.type = GOAP_FLAG, .as = {.flag = 1}};
}

Target RequiredTarget(const goap_value* target) {
  const std::optional<Target> where = TargetOf(Deref(target, "target"));
  if (!where) Fail(GOAP_BAD_ARGUMENT, "the target must be a point or an entity");
  return *where;
}

Goal GoalOf(const goap_goal_options& given, const Domain& domain) {
  Flags(given.flags, 0, "flags");
  const std::string_view priority = Text(given.priority, "priority");
  return {.when = ConditionsOf(given.when, domain, "when"),
          .keep_while = ConditionsOf(given.keep_while, domain, "keep_while"),
          .wants = ConditionsOf(&Name(given.wants, "wants").front(), domain, "wants"),
          .priority = priority.empty() ? Expr(0) : ExprOf(priority, domain, "priority")};
}

}  // namespace

goap_value GetValue(Instance& instance, const Access& agent, goap_id id) {
  const Domain& domain = agent.domain();
  ListStore unused;
  switch (GOAP_ID_KIND(id)) {
    case GOAP_VARIABLE: {
      Datum scratch;
      const Datum& datum = internal::BlackboardStore::Borrow(
          agent.Read().blackboard(), InputId{IndexOf(domain, id, GOAP_VARIABLE)}, scratch);
      const bool as_it_lies = IsPlain(datum) || std::holds_alternative<std::string>(datum);
      return as_it_lies ? ToC(datum, unused) : instance.replies().Keep(datum);
    }
    case GOAP_ACTION:
      return Show(agent.Read().completed(ActionId{IndexOf(domain, id, GOAP_ACTION)}), unused);
    case GOAP_MOOD:
      return Show(agent.ReadNow().mood_level(MoodId{IndexOf(domain, id, GOAP_MOOD)}), unused);
    default: {
      const FactId fact{IndexOf(domain, id, GOAP_FACT)};
      return ToC(agent.facts().Get(fact), domain.schema()[fact]);
    }
  }
}

void SetValue(const Access& agent, goap_id id, const goap_value& value) {
  if (GOAP_ID_KIND(id) == GOAP_VARIABLE) {
    const InputId variable = InputOf(agent, id, /*channel=*/false);
    return RequireFit(agent.Set(variable, DatumOf(value, "value")), agent, id, value);
  }
  const FactId fact{IndexOf(agent.domain(), id, GOAP_FACT)};
  const std::optional<Value> given = ValueOf(value, agent.domain().schema()[fact]);
  RequireFit(given && agent.Set(fact, *given), agent, id, value);
}

void SendValue(const Access& agent, goap_id channel, const goap_value* payload) {
  const InputId input = InputOf(agent, channel, /*channel=*/true);
  const goap_value value = PayloadOf(payload);
  RequireFit(agent.Set(input, DatumOf(value, "payload")), agent, channel, value);
}

extern "C" {

GOAP_API goap_status goap_group_create(goap_instance* goap, goap_crowd crowd, goap_agent_type type,
                                       goap_group* group) {
  return Call(goap, __func__, [&](Instance& instance) {
    goap_group& made = Out(group, "group");
    instance.RequireIdle();
    CrowdObject& object = instance.Get<CrowdObject>(crowd);
    const TypeId id = object.Admit(type);
    instance.Run(object, [&] {
      made = object.Enroll(Kind::kGroup, static_cast<AgentId>(object.crowd().AddGroup(id)), id, 0);
    });
  });
}

GOAP_API goap_status goap_agent_create(goap_instance* goap, goap_crowd crowd,
                                       const goap_agent_options* options, goap_agent* agent) {
  return Call(goap, __func__, [&](Instance& instance) {
    goap_agent& made = Out(agent, "agent");
    instance.RequireOpen();
    CrowdObject& object = instance.Get<CrowdObject>(crowd);
    const goap_agent_options given = Sized(options, "options");
    Flags(given.flags, 0, "flags");
    Place group;
    if (given.group != 0) {
      group = instance.PlaceOf(given.group, Kind::kGroup);
      if (given.type != 0) Fail(GOAP_BAD_ARGUMENT, "give either a type or a group");
      if (group.crowd != &object) Fail(GOAP_BAD_ARGUMENT, "the group is in another crowd");
    }
    const TypeId type = given.group != 0 ? group.member->type : object.Admit(given.type);
    const AgentOptions body = {.entity = Entity{given.entity}, .seed = given.seed};
    instance.Run(object, [&] {
      const AgentId id = given.group != 0 ? object.crowd().Add(static_cast<GroupId>(group.id), body)
                                          : object.crowd().Add(type, body);
      if (id == AgentId::kNone) Fail(GOAP_BUSY, "a callback has just destroyed the group");
      made = object.Enroll(Kind::kAgent, id, type, given.group);
    });
  });
}

GOAP_API goap_status goap_agent_get(goap_instance* goap, goap_agent agent, goap_id id,
                                    goap_value* value) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const Access& access) {
    goap_value& result = Out(value, "value");
    result = GetValue(instance, access, id);
  });
}

GOAP_API goap_status goap_agent_set(goap_instance* goap, goap_agent agent, goap_id id,
                                    const goap_value* value) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const Access& access) {
    SetValue(access, id, Deref(value, "value"));
  });
}

GOAP_API goap_status goap_agent_add(goap_instance* goap, goap_agent agent, goap_id fact,
                                    const goap_value* amount) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const Access& access) {
    const FactId id{IndexOf(access.domain(), fact, GOAP_FACT)};
    const std::optional<Value> value =
        ValueOf(Deref(amount, "amount"), access.domain().schema()[id]);
    access.PassOwedTime();
    const std::optional<Value> sum = value ? internal::Sum(access.facts(), id, *value) : value;
    if (sum && access.Set(id, *sum)) return;
    Fail(GOAP_REFUSED, Misfit(access.domain().schema(), fact, *amount), " more");
  });
}

GOAP_API goap_status goap_agent_send(goap_instance* goap, goap_agent agent, goap_id channel,
                                     const goap_value* payload) {
  return WithAgent(goap, __func__, agent,
                   [&](Instance&, const Access& access) { SendValue(access, channel, payload); });
}

GOAP_API goap_status goap_agent_evaluate(goap_instance* goap, goap_agent agent,
                                         const char* expression, goap_value* value) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const Access& access) {
    goap_value& result = Out(value, "value");
    const Expr expr = ExprOf(Name(expression, "expression"), access.domain(), "expression");
    const std::optional<Value> found =
        internal::Evaluate(expr, access.facts(), access.Read().blackboard()).As(expr.type());
    if (!found) return;
    result = instance.replies().Keep(expr.type() == Type::kChoice
                                         ? Datum(access.domain().schema().ToString(*found))
                                         : internal::ToDatum(*found));
  });
}

GOAP_API goap_status goap_agent_plan(goap_instance* goap, goap_agent agent, goap_step* steps,
                                     uint32_t capacity, uint32_t* count) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const Access& access) {
    CopySteps(access.Read().plan(), steps, capacity, count);
  });
}

GOAP_API goap_status goap_agent_explain(goap_instance* goap, goap_agent agent, const char** text) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const Access& access) {
    const char*& result = Out(text, "text");
    instance.RequireIdle();
    result = instance.replies().Keep(ExplainAgent(access.ReadNow()));
  });
}

GOAP_API goap_status goap_agent_can_tap(goap_instance* goap, goap_agent agent, goap_id action,
                                        uint32_t* can) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const Access& access) {
    uint32_t& result = Out(can, "can");
    instance.RequireIdle();
    result = access.Read().CanTap(ActionId{IndexOf(access.domain(), action, GOAP_ACTION)}) ? 1 : 0;
  });
}

GOAP_API goap_status goap_agent_tap(goap_instance* goap, goap_agent agent, goap_id action) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const Access& access) {
    instance.RequireIdle();
    const ActionId id{IndexOf(access.domain(), action, GOAP_ACTION)};
    bool applied = false;
    ChangeAgent(instance, access, [&](Agent& edited) { applied = edited.Tap(id); });
    if (applied) return;
    Fail(GOAP_REFUSED, "the needs of ", Quoted(access.domain().name(id)),
         " do not hold, its check fails, or its effects cannot apply");
  });
}

GOAP_API goap_status goap_agent_order(goap_instance* goap, goap_agent agent,
                                      const goap_goal_options* goal, goap_id* order) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const Access& access) {
    Goal wanted = GoalOf(Sized(goal, "goal"), access.domain());
    absl::StatusOr<GoalId> id;
    ChangeAgent(instance, access, [&](Agent& edited) { id = edited.Order(std::move(wanted)); });
    Require(id.status());
    if (order != nullptr) *order = ToC(*id);
  });
}

GOAP_API goap_status goap_agent_cancel_order(goap_instance* goap, goap_agent agent, goap_id order) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const Access& access) {
    bool stood = false;
    ChangeAgent(instance, access,
                [&](Agent& edited) { stood = edited.CancelOrder(GoalId{order}); });
    if (!stood) Fail(GOAP_NOT_FOUND, "the agent has no such order, or no longer has it");
  });
}

GOAP_API goap_status goap_agent_orders(goap_instance* goap, goap_agent agent, goap_id* orders,
                                       uint32_t capacity, uint32_t* count) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const Access& access) {
    const std::vector<GoalId> standing = access.Read().orders();
    std::ranges::transform(standing, Room(orders, capacity, count, standing.size()).begin(),
                           [](GoalId order) { return ToC(order); });
  });
}

GOAP_API goap_status goap_agent_wake(goap_instance* goap, goap_agent agent) {
  return WithAgent(goap, __func__, agent,
                   [](Instance&, const Access& access) { access.Edit().Wake(); });
}

GOAP_API goap_status goap_agent_hurry(goap_instance* goap, goap_agent agent) {
  return Call(goap, __func__, [&](Instance& instance) {
    const Place place = instance.PlaceOf(agent, Kind::kAgent);
    if (!instance.runs(*place.crowd)) instance.RequireOpen();
    std::ignore = place.crowd->crowd().Hurry(place.id);
  });
}

GOAP_API goap_status goap_agent_pause(goap_instance* goap, goap_agent agent) {
  return WithAgent(goap, __func__, agent,
                   [](Instance&, const Access& access) { access.Edit().Pause(); });
}

GOAP_API goap_status goap_agent_resume(goap_instance* goap, goap_agent agent) {
  return WithAgent(goap, __func__, agent,
                   [](Instance&, const Access& access) { access.Edit().Resume(); });
}

GOAP_API goap_status goap_agent_stop(goap_instance* goap, goap_agent agent) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const Access& access) {
    instance.RequireIdle();
    ChangeAgent(instance, access, [](Agent& edited) { std::ignore = edited.Stop(); });
  });
}

GOAP_API goap_status goap_agent_reset(goap_instance* goap, goap_agent agent, const goap_id* keep,
                                      uint32_t count) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const Access& access) {
    instance.RequireIdle();
    std::vector<FactId> facts;
    for (const goap_id id : Items(keep, count, "keep")) {
      facts.push_back(FactId{IndexOf(access.domain(), id, GOAP_FACT)});
    }
    ChangeAgent(instance, access, [&](Agent& edited) { std::ignore = edited.Reset(facts); });
  });
}

GOAP_API goap_status goap_agent_avoids(goap_instance* goap, goap_agent agent,
                                       const goap_value* target, uint32_t* avoids) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const Access& access) {
    uint32_t& result = Out(avoids, "avoids");
    result = access.context_to_read().Avoids(RequiredTarget(target)) ? 1 : 0;
  });
}

GOAP_API goap_status goap_agent_random(goap_instance* goap, goap_agent agent, int64_t low,
                                       int64_t high, int64_t* number) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const Access& access) {
    int64_t& result = Out(number, "number");
    if (low > high) Fail(GOAP_BAD_ARGUMENT, "low is ", low, ", which is above high, ", high);
    result = access.context().random().Between(low, high);
  });
}

GOAP_API goap_status goap_agent_move_toward(goap_instance* goap, goap_agent agent,
                                            const goap_value* target, float range,
                                            uint32_t* status) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const Access& access) {
    uint32_t& result = Deref(status, "status") = GOAP_BLOCKED;
    const Target where = RequiredTarget(target);
    result = static_cast<uint32_t>(access.context().MoveToward(where, Amount(range, 0, "range")));
  });
}

GOAP_API goap_status goap_agent_halt(goap_instance* goap, goap_agent agent) {
  return WithAgent(goap, __func__, agent,
                   [](Instance&, const Access& access) { access.context().Halt(); });
}

GOAP_API goap_status goap_agent_command(goap_instance* goap, goap_agent agent, goap_id channel,
                                        const goap_value* payload) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const Access& access) {
    const InputId input = InputOf(access, channel, /*channel=*/true);
    const goap_value value = PayloadOf(payload);
    RequireFit(access.context().Command(input, DatumOf(value, "payload")), access, channel, value);
  });
}

GOAP_API goap_status goap_agent_draw(goap_instance* goap, goap_agent agent,
                                     const goap_shape* shape) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const Access& access) {
    const uint32_t kind = AtMost(Deref(shape, "shape").kind, GOAP_SHAPE_POINT, "the shape's kind");
    const Axes axes = EnumOf(shape->axes, Axes::kXY, "axes");
    const std::string_view label = Text(shape->label, "label");
    DebugDraw* const draw = access.context().debug_draw();
    if (draw == nullptr) return;
    const Color color{shape->color};
    if (kind == GOAP_SHAPE_LINE) draw->Line(FromC(shape->at), FromC(shape->to), color);
    if (kind == GOAP_SHAPE_CIRCLE) draw->Circle(FromC(shape->at), shape->radius, axes, color);
    if (kind == GOAP_SHAPE_POINT) draw->Point(FromC(shape->at), label, color);
  });
}

}  // extern "C"
}  // namespace goap::c
