// The calls for many agents. A plain write goes straight to the crowd. Anything else, and any write
// that the crowd refuses, goes through the code for one agent, which can say what is wrong.

#include <algorithm>
#include <cstring>
#include <functional>
#include <optional>
#include <string>

#include "agents/internal/wake.h"
#include "bindings/c/src/agent/agent_calls.h"
#include "bindings/c/src/crowd/crowd.h"

namespace goap::c {
namespace {

goap_agent AgentOf(goap_agent agent) { return agent; }
goap_agent AgentOf(const goap_report& report) { return report.agent; }

using SlowPath = CallBody<size_t, const AgentProxy&>;

// For each entry, tries `fast_path`, which returns whether it has done it, and otherwise does
// `slow_path` with its agent.
template <typename Entry, typename FastPath>
Result ForEachEntry(Instance& instance, std::span<const Entry> entries, FastPath fast_path,
                    SlowPath slow_path) {
  Failures failures;
  for (size_t i = 0; i < entries.size(); ++i) {
    if (fast_path(i)) continue;
    const goap_agent agent = AgentOf(entries[i]);
    Result result = instance.RefuseIfGone(agent);
    try {
      if (result.ok()) result = slow_path(i, AgentProxy(instance, agent));
    } catch (Error& error) {
      result = std::move(error);
    }
    if (!result.ok()) failures.Add(i, result.status, [&] { return result.message; });
  }
  return failures.Summary();
}

template <typename Entry>
Result ForEachEntry(Instance& instance, std::span<const Entry> entries, SlowPath slow_path) {
  return ForEachEntry(instance, entries, [](size_t) { return false; }, slow_path);
}

// Gives a write of any kind to the agent's crowd, and returns whether it was taken.
template <typename Write>
bool Submit(Instance& instance, goap_agent agent, Write write) {
  const AgentLocation* location = instance.FindAgent(agent);
  if (location == nullptr) return false;
  write.agent = location->id;
  CrowdObject& crowd = CrowdAt(*location);
  if (crowd.catching_up()) crowd.CompleteCatchUp();
  return crowd.crowd().Set(std::span<const Write>(&write, 1)) == 0;
}

// One of the host's arrays of values.
struct Column {
  goap_value operator[](size_t i) const {
    goap_value value = {.type = type};
    std::memcpy(&value.as, static_cast<const std::byte*>(values) + i * stride, stride);
    return value;
  }

  uint32_t type;
  size_t stride;
  const void* values;
};

// Whether the id is a fact of an agent's own. The first agent's domain answers for all, which
// spares a cache miss for each.
bool IsOwnFact(Instance& instance, std::span<const goap_agent> agents, goap_id id) {
  const AgentLocation* first = agents.empty() ? nullptr : instance.FindAgent(agents.front());
  if (first == nullptr || GOAP_ID_KIND(id) != GOAP_FACT) return false;
  const Schema& schema = CrowdAt(*first).domain_of(first->entry->type).schema();
  return GOAP_ID_INDEX(id) < schema.fact_count() && schema[FactId{GOAP_ID_INDEX(id)}].is_agents();
}

Result SetAll(Instance& instance, std::span<const goap_agent> agents, goap_id id, Column column) {
  const auto slow_path = [&](size_t i, const AgentProxy& agent) {
    const goap_value value = column[i];
    const Domain& domain = agent.domain();
    if (GOAP_ID_KIND(id) == GOAP_VARIABLE &&
        domain.schema()[InputId{IndexOf(domain, id, GOAP_VARIABLE)}].channel) {
      return SendValue(agent, id, &value);
    }
    return SetValue(agent, id, value);
  };
  const auto set_facts = [&]<typename Entry>(const Entry* values, auto convert) {
    const FactId fact{GOAP_ID_INDEX(id)};
    const auto fast_path = [&](size_t i) {
      return Submit(instance, agents[i], FactWrite{.fact = fact, .value = convert(values[i])});
    };
    return ForEachEntry(instance, agents, fast_path, slow_path);
  };
  const uint32_t fact_type = IsOwnFact(instance, agents, id) ? column.type : uint32_t{GOAP_NONE};
  const void* const all = column.values;
  if (fact_type == GOAP_FLAG) {
    return set_facts(static_cast<const uint8_t*>(all), [](uint8_t flag) { return flag != 0; });
  }
  if (fact_type == GOAP_WHOLE) return set_facts(static_cast<const int64_t*>(all), std::identity());
  if (fact_type == GOAP_REAL) return set_facts(static_cast<const double*>(all), std::identity());
  if (fact_type == GOAP_BIG) return set_facts(static_cast<const goap_big*>(all), BigOf);

  const bool plain =
      column.type != GOAP_CHOICE && column.type != GOAP_TEXT && column.type != GOAP_BIG;
  const auto fast_path = [&](size_t i) {
    return GOAP_ID_KIND(id) == GOAP_VARIABLE && plain &&
           Submit(instance, agents[i],
                  InputWrite{.input = InputId{GOAP_ID_INDEX(id)}, .value = DatumOf(column[i], "")});
  };
  return ForEachEntry(instance, agents, fast_path, slow_path);
}

// Of no type while it has no value.
goap_value DerivedAs(const AgentProxy& agent, goap_id id, uint32_t type) {
  const Schema& schema = agent.domain().schema();
  const DerivedValue& derived = schema[DerivedId{IndexOf(agent.domain(), id, GOAP_DERIVED)}];
  const Type own = derived.expr.type();
  const std::optional<Value> value = type == GOAP_BIG && IsNumber(own) && own != Type::kBig
                                         ? agent.Evaluate(AsBig(derived.expr))
                                         : agent.Evaluate(derived.expr);
  return ResultToC(value, schema);
}

Result Report(const AgentProxy& agent, const goap_report& report) {
  const ActionId action{IndexOf(agent.domain(), report.action, GOAP_ACTION)};
  agent.CompleteCatchUp();
  std::vector<HostStep>& host_steps = agent.entry().host_steps;
  const auto found = std::ranges::find(host_steps, action, &HostStep::action);
  if (found == host_steps.end() || found->succeeded) {
    return Refuse(GOAP_REFUSED, "the agent is not waiting for the end of ",
                  Quoted(agent.domain().name(action)));
  }
  found->succeeded = report.succeeded != 0;
  internal::WakeBehaviors(agent.Edit());
  return {};
}

goap_agent_info InfoOf(const AgentProxy& proxy) {
  const Agent& agent = proxy.ReadUpToDate();
  return {.goal = ToC(agent.goal()),
          .action = ToC(agent.action()),
          .level = static_cast<uint32_t>(proxy.crowd().crowd().level(proxy.id())),
          .paused = agent.paused() ? 1U : 0U,
          .entity = ToC(agent.entity()),
          .type = proxy.crowd().handle_of(proxy.entry().type),
          .group = proxy.entry().group,
          .time = agent.time().count(),
          .step_elapsed = agent.step_elapsed().count(),
          .step_duration = agent.step_duration().count()};
}

}  // namespace

extern "C" {

GOAP_API goap_status goap_agents_set(goap_instance* goap, const goap_agent* agents, uint32_t count,
                                     goap_id id, uint32_t type, const void* values) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    RequirePointer(values != nullptr || count == 0, "values");
    return SetAll(instance, Items(agents, count, "agents"), id,
                  {type, EntrySize(type, "type"), values});
  });
}

GOAP_API goap_status goap_agents_get(goap_instance* goap, const goap_agent* agents, uint32_t count,
                                     goap_id id, uint32_t type, void* values) {
  return Call(goap, __func__, [&](Instance& instance) {
    const size_t stride = EntrySize(type, "type");
    RequirePointer(values != nullptr || count == 0, "values");
    const std::span<const goap_agent> all = Items(agents, count, "agents");
    std::ranges::fill(std::span(static_cast<std::byte*>(values), count * stride), std::byte());
    return ForEachEntry(instance, all, [&](size_t i, const AgentProxy& agent) {
      const bool derived = GOAP_ID_KIND(id) == GOAP_DERIVED;
      goap_value value = derived ? DerivedAs(agent, id, type) : GetValue(instance, agent, id);
      if (derived && value.type == GOAP_NONE) {
        return Refuse(GOAP_REFUSED, Quoted(agent.domain().name(DerivedId{GOAP_ID_INDEX(id)})),
                      " has no value, or one that is too large");
      }
      if (value.type == GOAP_CHOICE && type == GOAP_TEXT) {
        const Fact& fact = agent.domain().schema()[FactId{GOAP_ID_INDEX(id)}];
        value = {.type = GOAP_TEXT, .as = {.text = fact.options[value.as.choice].c_str()}};
      }
      if (value.type != type) value = Widened(value, type);
      if (value.type != type) {
        Fail(GOAP_BAD_ARGUMENT, DescribeValue(value), " is not of the type ", type);
      }
      std::memcpy(static_cast<std::byte*>(values) + i * stride, &value.as, stride);
      return Result();
    });
  });
}

GOAP_API goap_status goap_agents_set_checks(goap_instance* goap, const goap_agent* agents,
                                            uint32_t count, goap_id action,
                                            const goap_check* checks) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    Items(checks, count, "checks");
    const auto fast_path = [&](size_t i) {
      const std::optional<Check> check = CheckOf(checks[i]);
      return check && GOAP_ID_KIND(action) == GOAP_ACTION &&
             Submit(instance, agents[i],
                    CheckWrite{.action = ActionId{GOAP_ID_INDEX(action)}, .check = *check});
    };
    const auto slow_path = [&](size_t i, const AgentProxy& agent) {
      const Domain& domain = agent.domain();
      const ActionId id{IndexOf(domain, action, GOAP_ACTION)};
      if (!CheckOf(checks[i]))
        Fail(GOAP_BAD_ARGUMENT, "a target must be a point, an entity or none");
      return Refuse(GOAP_REFUSED, "the binding of ", Quoted(domain.name(id)),
                    " has a check of its own");
    };
    return ForEachEntry(instance, Items(agents, count, "agents"), fast_path, slow_path);
  });
}

GOAP_API goap_status goap_agents_report(goap_instance* goap, const goap_report* reports,
                                        uint32_t count) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    return ForEachEntry(
        instance, Items(reports, count, "reports"),
        [&](size_t i, const AgentProxy& agent) { return Report(agent, reports[i]); });
  });
}

GOAP_API goap_status goap_agents_describe(goap_instance* goap, const goap_agent* agents,
                                          uint32_t count, goap_agent_info* infos) {
  return Call(goap, __func__, [&](Instance& instance) {
    if (count == 0) return Result();
    Sized(infos, "infos");
    const std::span<const goap_agent> all = Items(agents, count, "agents");
    for (goap_agent_info& info : std::span(infos, count)) WriteSized(&info, {});
    return ForEachEntry(instance, all, [&](size_t i, const AgentProxy& agent) {
      WriteSized(&infos[i], InfoOf(agent));
    });
  });
}

}  // extern "C"
}  // namespace goap::c
