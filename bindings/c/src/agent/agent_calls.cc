#include "bindings/c/src/agent/agent_calls.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "behaviors/internal/blackboard_store.h"
#include "behaviors/internal/sum.h"
#include "bindings/c/src/crowd/crowd.h"
#include "goap/inspection.h"

namespace goap::c {
namespace {

Result RefuseUnless(bool fits, const AgentProxy& agent, goap_id id, const goap_value& value) {
  return fits ? Result()
              : Refuse(GOAP_REFUSED, DescribeMismatch(agent.domain().schema(), id, value));
}

InputId InputOf(const AgentProxy& agent, goap_id id, bool channel) {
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
  Flags(given.flags, GOAP_ONCE | GOAP_LEAST_TIME, "flags");
  const std::string_view priority = Text(given.priority, "priority");
  const std::string_view maximize = Text(given.maximize, "maximize");
  if (maximize.empty()) Name(given.wants, "wants");
  return {.when = ConditionsOf(given.when, domain, "when"),
          .keep_while = ConditionsOf(given.keep_while, domain, "keep_while"),
          .wants = ConditionsOf(given.wants, domain, "wants"),
          .priority = priority.empty() ? Expr(0) : ExprOf(priority, domain, "priority"),
          .minimize = (given.flags & GOAP_LEAST_TIME) != 0 ? Minimize::kTime : Minimize::kCost,
          .maximize = maximize.empty() ? std::nullopt
                                       : std::optional(ExprOf(maximize, domain, "maximize"))};
}

}  // namespace

goap_value GetValue(Instance& instance, const AgentProxy& agent, goap_id id) {
  const Domain& domain = agent.domain();
  ListStore unused;
  switch (GOAP_ID_KIND(id)) {
    case GOAP_VARIABLE: {
      Datum scratch;
      const Datum& datum = internal::BlackboardStore::Borrow(
          agent.Read().blackboard(), InputId{IndexOf(domain, id, GOAP_VARIABLE)}, scratch);
      const bool needs_no_copy = IsPlain(datum) || std::holds_alternative<std::string>(datum);
      return needs_no_copy ? ToC(datum, unused) : instance.returned().Keep(datum);
    }
    case GOAP_ACTION:
      return HeldToC(agent.Read().completed(ActionId{IndexOf(domain, id, GOAP_ACTION)}), unused);
    case GOAP_MOOD:
      return HeldToC(agent.ReadUpToDate().mood_level(MoodId{IndexOf(domain, id, GOAP_MOOD)}),
                     unused);
    case GOAP_DERIVED: {
      const Expr& expr = domain.schema()[DerivedId{IndexOf(domain, id, GOAP_DERIVED)}].expr;
      std::optional<Value> value = agent.Evaluate(expr);
      if (!value && IsNumber(expr.type())) value = agent.Evaluate(AsBig(expr));
      return ResultToC(value, domain.schema());
    }
    default: {
      const FactId fact = AgentFactOf(domain, id);
      return ToC(agent.facts().Get(fact), domain.schema()[fact]);
    }
  }
}

Result SetValue(const AgentProxy& agent, goap_id id, const goap_value& value) {
  if (GOAP_ID_KIND(id) == GOAP_VARIABLE) {
    const InputId variable = InputOf(agent, id, /*channel=*/false);
    return RefuseUnless(agent.Set(variable, DatumOf(Narrowed(value), "value")), agent, id, value);
  }
  const FactId fact = AgentFactOf(agent.domain(), id);
  const std::optional<Value> given = ValueOf(value, agent.domain().schema()[fact]);
  return RefuseUnless(given && agent.Set(fact, *given), agent, id, value);
}

Result SendValue(const AgentProxy& agent, goap_id channel, const goap_value* payload) {
  const InputId input = InputOf(agent, channel, /*channel=*/true);
  const goap_value value = PayloadOf(payload);
  return RefuseUnless(agent.Set(input, DatumOf(Narrowed(value), "payload")), agent, channel, value);
}

extern "C" {

GOAP_API goap_status goap_group_create(goap_instance* goap, goap_crowd crowd, goap_agent_type type,
                                       goap_group* group) {
  return Call(goap, __func__, [&](Instance& instance) {
    goap_group& made = Out(group, "group");
    instance.RequireIdle();
    CrowdObject& object = instance.Get<CrowdObject>(crowd);
    const TypeId id = object.AddType(type);
    instance.Run(object, [&] {
      made = object.MakeHandle(HandleKind::kGroup,
                               static_cast<AgentId>(object.crowd().AddGroup(id)), id, 0);
    });
  });
}

GOAP_API goap_status goap_agent_create(goap_instance* goap, goap_crowd crowd,
                                       const goap_agent_options* options, goap_agent* agent) {
  return Call(goap, __func__, [&](Instance& instance) {
    goap_agent& made = Out(agent, "agent");
    instance.RequireWorldWritable();
    CrowdObject& object = instance.Get<CrowdObject>(crowd);
    const goap_agent_options given = Sized(options, "options");
    Flags(given.flags, 0, "flags");
    AgentLocation group;
    if (given.group != 0) {
      group = instance.LocationOf(given.group, HandleKind::kGroup);
      if (given.type != 0) Fail(GOAP_BAD_ARGUMENT, "give either a type or a group");
      if (group.crowd != &object) Fail(GOAP_BAD_ARGUMENT, "the group is in another crowd");
    }
    const TypeId type = given.group != 0 ? group.entry->type : object.AddType(given.type);
    const AgentOptions body = {.entity = Entity{given.entity}, .seed = given.seed};
    instance.Run(object, [&] {
      const AgentId id = given.group != 0 ? object.crowd().Add(static_cast<GroupId>(group.id), body)
                                          : object.crowd().Add(type, body);
      if (id == AgentId::kNone) Fail(GOAP_BUSY, "a callback has just destroyed the group");
      made = object.MakeHandle(HandleKind::kAgent, id, type, given.group);
    });
  });
}

GOAP_API goap_status goap_agent_get(goap_instance* goap, goap_agent agent, goap_id id,
                                    goap_value* value) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const AgentProxy& proxy) {
    goap_value& result = Out(value, "value");
    result = GetValue(instance, proxy, id);
  });
}

GOAP_API goap_status goap_agent_set(goap_instance* goap, goap_agent agent, goap_id id,
                                    const goap_value* value) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const AgentProxy& proxy) {
    return SetValue(proxy, id, Deref(value, "value"));
  });
}

GOAP_API goap_status goap_agent_add(goap_instance* goap, goap_agent agent, goap_id fact,
                                    const goap_value* amount) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const AgentProxy& proxy) {
    const FactId id = AgentFactOf(proxy.domain(), fact);
    const std::optional<Value> value =
        ValueOf(Deref(amount, "amount"), proxy.domain().schema()[id]);
    proxy.CompleteCatchUp();
    // A fact with a rate must not be read as of the agent's last turn, or its gain since is lost.
    proxy.ReadUpToDate();
    const std::optional<Value> sum = value ? internal::Sum(proxy.facts(), id, *value) : value;
    if (sum && proxy.Set(id, *sum)) return Result();
    return Refuse(GOAP_REFUSED, DescribeMismatch(proxy.domain().schema(), fact, *amount), " more");
  });
}

GOAP_API goap_status goap_agent_send(goap_instance* goap, goap_agent agent, goap_id channel,
                                     const goap_value* payload) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const AgentProxy& proxy) {
    return SendValue(proxy, channel, payload);
  });
}

GOAP_API goap_status goap_agent_evaluate(goap_instance* goap, goap_agent agent,
                                         const char* expression, goap_value* value) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const AgentProxy& proxy) {
    goap_value& result = Out(value, "value");
    const Expr expr = ExprOf(Name(expression, "expression"), proxy.domain(), "expression");
    result = ResultToC(proxy.Evaluate(expr), proxy.domain().schema());
  });
}

GOAP_API goap_status goap_agent_plan(goap_instance* goap, goap_agent agent, goap_step* steps,
                                     uint32_t capacity, uint32_t* count) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const AgentProxy& proxy) {
    return instance.returned().steps.WritePlan(proxy.Read().plan(), steps, capacity, count);
  });
}

GOAP_API goap_status goap_agent_explain(goap_instance* goap, goap_agent agent, const char** text) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const AgentProxy& proxy) {
    const char*& result = Out(text, "text");
    instance.RequireIdle();
    const Agent& explained = proxy.ReadUpToDate();
    instance.AskWorld([&] { result = instance.returned().Keep(ExplainAgent(explained)); });
  });
}

GOAP_API goap_status goap_agent_can_tap(goap_instance* goap, goap_agent agent, goap_id action,
                                        uint32_t* can) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const AgentProxy& proxy) {
    uint32_t& result = Out(can, "can");
    instance.RequireIdle();
    result = proxy.Read().CanTap(ActionId{IndexOf(proxy.domain(), action, GOAP_ACTION)}) ? 1 : 0;
  });
}

GOAP_API goap_status goap_agent_tap(goap_instance* goap, goap_agent agent, goap_id action) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const AgentProxy& proxy) {
    instance.RequireIdle();
    const ActionId id{IndexOf(proxy.domain(), action, GOAP_ACTION)};
    bool applied = false;
    ChangeAgent(instance, proxy, [&](Agent& edited) { applied = edited.Tap(id); });
    if (applied) return Result();
    return Refuse(GOAP_REFUSED, "the needs of ", Quoted(proxy.domain().name(id)),
                  " do not hold, its check fails, or its effects cannot apply");
  });
}

GOAP_API goap_status goap_agent_order(goap_instance* goap, goap_agent agent,
                                      const goap_goal_options* goal, goap_id* order) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const AgentProxy& proxy) {
    Goal wanted = GoalOf(Sized(goal, "goal"), proxy.domain());
    absl::StatusOr<GoalId> id;
    ChangeAgent(instance, proxy, [&](Agent& edited) { id = edited.Order(std::move(wanted)); });
    Require(id.status());
    if (order != nullptr) *order = ToC(*id);
  });
}

GOAP_API goap_status goap_agent_cancel_order(goap_instance* goap, goap_agent agent, goap_id order) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const AgentProxy& proxy) {
    bool stood = false;
    ChangeAgent(instance, proxy, [&](Agent& edited) { stood = edited.CancelOrder(GoalId{order}); });
    return stood ? Result()
                 : Refuse(GOAP_NOT_FOUND, "the agent has no such order, or no longer has it");
  });
}

GOAP_API goap_status goap_agent_orders(goap_instance* goap, goap_agent agent, goap_id* orders,
                                       uint32_t capacity, uint32_t* count) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const AgentProxy& proxy) {
    return Fill(proxy.Read().orders(), orders, capacity, count,
                [](GoalId order) { return ToC(order); });
  });
}

GOAP_API goap_status goap_agent_share(goap_instance* goap, goap_agent agent, goap_share* share) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const AgentProxy& proxy) {
    goap_share& result = Out(share, "share");
    const std::optional<Share> own = proxy.Read().share();
    if (!own) return;
    result = {.job = GOAP_ID(GOAP_JOB, own->job),
              .exchanged = own->exchanged ? 1U : 0U,
              .target = ToC(own->target),
              .cost = own->cost,
              .rival = ToC(own->rival),
              .rival_cost = own->rival_cost};
  });
}

GOAP_API goap_status goap_agent_wake(goap_instance* goap, goap_agent agent) {
  return WithAgent(goap, __func__, agent,
                   [](Instance&, const AgentProxy& proxy) { proxy.Edit().Wake(); });
}

GOAP_API goap_status goap_agent_hurry(goap_instance* goap, goap_agent agent) {
  return Call(goap, __func__, [&](Instance& instance) {
    if (Result gone = instance.RefuseIfGone(agent); !gone.ok()) return gone;
    const AgentLocation location = instance.LocationOf(agent, HandleKind::kAgent);
    if (!instance.runs(*location.crowd)) instance.RequireWorldWritable();
    std::ignore = CrowdAt(location).crowd().Hurry(location.id);
    return Result();
  });
}

GOAP_API goap_status goap_agent_pause(goap_instance* goap, goap_agent agent) {
  return WithAgent(goap, __func__, agent,
                   [](Instance&, const AgentProxy& proxy) { proxy.Edit().Pause(); });
}

GOAP_API goap_status goap_agent_resume(goap_instance* goap, goap_agent agent) {
  return WithAgent(goap, __func__, agent,
                   [](Instance&, const AgentProxy& proxy) { proxy.Edit().Resume(); });
}

GOAP_API goap_status goap_agent_stop(goap_instance* goap, goap_agent agent) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const AgentProxy& proxy) {
    instance.RequireIdle();
    ChangeAgent(instance, proxy, [](Agent& edited) { std::ignore = edited.Stop(); });
  });
}

GOAP_API goap_status goap_agent_reset(goap_instance* goap, goap_agent agent, const goap_id* keep,
                                      uint32_t count) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const AgentProxy& proxy) {
    instance.RequireIdle();
    std::vector<FactId> facts;
    for (const goap_id id : Items(keep, count, "keep")) {
      facts.push_back(FactId{IndexOf(proxy.domain(), id, GOAP_FACT)});
    }
    ChangeAgent(instance, proxy, [&](Agent& edited) { std::ignore = edited.Reset(facts); });
  });
}

GOAP_API goap_status goap_agent_avoids(goap_instance* goap, goap_agent agent,
                                       const goap_value* target, uint32_t* avoids) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const AgentProxy& proxy) {
    uint32_t& result = Out(avoids, "avoids");
    result = proxy.context_to_read().Avoids(RequiredTarget(target)) ? 1 : 0;
  });
}

GOAP_API goap_status goap_agent_random(goap_instance* goap, goap_agent agent, int64_t low,
                                       int64_t high, int64_t* number) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const AgentProxy& proxy) {
    int64_t& result = Out(number, "number");
    if (low > high) Fail(GOAP_BAD_ARGUMENT, "low is ", low, ", which is above high, ", high);
    result = proxy.context().random().Between(low, high);
  });
}

GOAP_API goap_status goap_agent_move_toward(goap_instance* goap, goap_agent agent,
                                            const goap_value* target, float range,
                                            uint32_t* status) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const AgentProxy& proxy) {
    uint32_t& result = Deref(status, "status") = GOAP_BLOCKED;
    const Target where = RequiredTarget(target);
    result = static_cast<uint32_t>(proxy.context().MoveToward(where, Amount(range, 0, "range")));
  });
}

GOAP_API goap_status goap_agent_halt(goap_instance* goap, goap_agent agent) {
  return WithAgent(goap, __func__, agent,
                   [](Instance&, const AgentProxy& proxy) { proxy.context().Halt(); });
}

GOAP_API goap_status goap_agent_command(goap_instance* goap, goap_agent agent, goap_id channel,
                                        const goap_value* payload) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const AgentProxy& proxy) {
    const InputId input = InputOf(proxy, channel, /*channel=*/true);
    const goap_value value = PayloadOf(payload);
    return RefuseUnless(proxy.context().Command(input, DatumOf(Narrowed(value), "payload")), proxy,
                        channel, value);
  });
}

GOAP_API goap_status goap_agent_draw(goap_instance* goap, goap_agent agent,
                                     const goap_shape* shape) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const AgentProxy& proxy) {
    const uint32_t kind = AtMost(Deref(shape, "shape").kind, GOAP_SHAPE_POINT, "the shape's kind");
    const Axes axes = EnumOf(shape->axes, Axes::kXY, "axes");
    const std::string_view label = Text(shape->label, "label");
    DebugDraw* const draw = proxy.context().debug_draw();
    if (draw == nullptr) return;
    const Color color{shape->color};
    if (kind == GOAP_SHAPE_LINE) draw->Line(FromC(shape->at), FromC(shape->to), color);
    if (kind == GOAP_SHAPE_CIRCLE) draw->Circle(FromC(shape->at), shape->radius, axes, color);
    if (kind == GOAP_SHAPE_POINT) draw->Point(FromC(shape->at), label, color);
  });
}

}  // extern "C"
}  // namespace goap::c
