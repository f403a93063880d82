#include <algorithm>
#include <memory>
#include <ranges>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "bindings/c/src/crowd/crowd.h"

namespace goap::c {
namespace {

// For a function that changes a crowd, or reads what a frame changes.
goap_status WithCrowd(goap_instance* goap, const char* function, goap_crowd crowd,
                      CallBody<Instance&, CrowdObject&> body) {
  return Call(goap, function, [&](Instance& instance) {
    instance.RequireIdle();
    return body(instance, instance.Get<CrowdObject>(crowd));
  });
}

Time TimeToPass(CrowdObject& object, goap_time time, std::string_view name) {
  if (time >= 0 && Time(time) <= kEndOfTime - object.crowd().time()) return Time(time);
  Fail(GOAP_BAD_ARGUMENT, name, " is ", time,
       time < 0 ? ", and must be at least 0" : ", which would take the clock to GOAP_NEVER");
}

// Turns what went wrong while time passed into the call's status.
Result TroubleOf(AdvanceStatus status) {
  if (status == AdvanceStatus::kLoop) {
    return Refuse(GOAP_LOOP,
                  "the time has passed, but a loop that takes no time had to be set aside; "
                  "the loop events, or a catch-up's problems, name its actions");
  }
  if (status == AdvanceStatus::kNoBody) {
    return Refuse(
        GOAP_NO_BODY,
        "the time has passed, but an agent has no body; give it an entity, and its crowd a world");
  }
  return {};
}

// For a function that reads the latest catch-up's summary of one type.
goap_status WithSummary(goap_instance* goap, const char* function, goap_crowd crowd,
                        goap_agent_type type,
                        CallBody<Instance&, const Domain&, const Summary&> body) {
  return WithCrowd(goap, function, crowd, [&](Instance& instance, CrowdObject& object) {
    const std::optional<TypeId> id = object.FindType(type);
    if (!id) return Refuse(GOAP_NOT_FOUND, "the crowd does not have that type");
    const std::span<const Summary> all = object.summaries();
    const Summary none;
    return body(instance, object.domain_of(*id), Index(*id) < all.size() ? all[Index(*id)] : none);
  });
}

// Checks every field, since the host may have made the event up.
Event EventOf(const goap_event& given, const Domain& domain) {
  const auto index = [&](goap_id id, uint32_t kind) {
    return id == 0 ? ~0U : IndexOf(domain, id, kind);
  };
  return {
      .kind = EnumOf(given.kind, EventKind::kNoBody, "the event's kind"),
      .reason = EnumOf(given.reason, Reason::kNoBody, "the event's reason"),
      .goal = GoalId{GOAP_ID_IS_ORDER(given.goal) != 0 ? given.goal : index(given.goal, GOAP_GOAL)},
      .action = ActionId{index(given.action, GOAP_ACTION)},
      .times = given.times,
      .value = given.value,
      .channel = InputId{index(given.channel, GOAP_VARIABLE)},
      .payload = given.payload.type == GOAP_NONE ? false : DatumOf(given.payload, "payload")};
}

}  // namespace

extern "C" {

GOAP_API goap_status goap_crowd_create(goap_instance* goap, const goap_crowd_options* options,
                                       goap_crowd* crowd) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.Create(crowd, "crowd", [&] {
      return std::make_shared<CrowdObject>(instance, Sized(options, "options"));
    });
  });
}

GOAP_API goap_status goap_crowd_add_type(goap_instance* goap, goap_crowd crowd,
                                         goap_agent_type type) {
  return WithCrowd(goap, __func__, crowd,
                   [&](Instance&, CrowdObject& object) { object.AddType(type); });
}

GOAP_API goap_status goap_crowd_reload(goap_instance* goap, goap_crowd crowd, goap_agent_type type,
                                       const char** notes) {
  return WithCrowd(goap, __func__, crowd, [&](Instance& instance, CrowdObject& object) {
    GiveNotes(instance, object.Reload(type), notes);
  });
}

GOAP_API goap_status goap_crowd_set_budget(goap_instance* goap, goap_crowd crowd, int64_t agents,
                                           int64_t expansions) {
  return WithCrowd(goap, __func__, crowd, [&](Instance&, CrowdObject& object) {
    std::ignore = object.crowd().SetBudget(
        {.agents = Limit(agents, "agents"),
         .expansions = expansions == 0 ? kPacedBudget : Limit(expansions, "expansions")});
  });
}

GOAP_API goap_status goap_crowd_set_viewers(goap_instance* goap, goap_crowd crowd,
                                            const goap_vec3* viewers, uint32_t count) {
  return WithCrowd(goap, __func__, crowd, [&](Instance&, CrowdObject& object) {
    const goap_vec3* const points = Items(viewers, count, "viewers").data();
    object.crowd().SetViewers({reinterpret_cast<const glm::vec3*>(points), count});
  });
}

GOAP_API goap_status goap_crowd_agents(goap_instance* goap, goap_crowd crowd, goap_agent* agents,
                                       uint32_t capacity, uint32_t* count) {
  return WithCrowd(goap, __func__, crowd, [&](Instance&, CrowdObject& object) {
    return Fill(object.crowd().agents(), agents, capacity, count,
                [&](AgentId id) { return object.EntryOf(id).handle; });
  });
}

GOAP_API goap_status goap_crowd_advance(goap_instance* goap, goap_crowd crowd, goap_time elapsed,
                                        goap_frame_report* frame) {
  return WithCrowd(goap, __func__, crowd, [&](Instance&, CrowdObject& object) {
    if (frame != nullptr) Sized(frame, "frame");
    const FrameReport report = object.Advance(TimeToPass(object, elapsed, "elapsed"));
    WriteSized(frame, {.event_count = static_cast<uint32_t>(object.events().size()),
                       .time = object.crowd().time().count(),
                       .turns = report.turns,
                       .expansions = report.expansions,
                       .waiting = report.waiting});
    return TroubleOf(report.status);
  });
}

GOAP_API goap_status goap_crowd_catch_up(goap_instance* goap, goap_crowd crowd, goap_time away,
                                         int64_t budget, goap_summary* summary) {
  return WithCrowd(goap, __func__, crowd, [&](Instance&, CrowdObject& object) {
    if (summary != nullptr) Sized(summary, "summary");
    const AdvanceStatus status =
        object.CatchUp(TimeToPass(object, away, "away"), Limit(budget, "budget"));
    // The type that has the most left speaks for all, or else the one that has forfeited most.
    const std::span<const Summary> all = object.summaries();
    const auto most = std::ranges::max_element(
        all, {}, [](const Summary& each) { return std::pair(each.remaining, each.forfeited); });
    const bool any = most != all.end();
    WriteSized(summary, {.finished = status != AdvanceStatus::kUnfinished ? 1U : 0U,
                         .elapsed = any ? most->elapsed.count() : away,
                         .remaining = any ? most->remaining.count() : 0,
                         .forfeited = any ? most->forfeited.count() : 0});
    return TroubleOf(status);
  });
}

GOAP_API goap_status goap_crowd_tallies(goap_instance* goap, goap_crowd crowd, goap_agent_type type,
                                        goap_tally* tallies, uint32_t capacity, uint32_t* count) {
  return WithSummary(
      goap, __func__, crowd, type, [&](Instance&, const Domain& domain, const Summary& summary) {
        const auto actions = static_cast<uint32_t>(domain.action_count());
        return Fill(std::views::iota(0U, actions), tallies, capacity, count, [&](uint32_t i) {
          return goap_tally{summary.completed[ActionId{i}], summary.failed[ActionId{i}]};
        });
      });
}

GOAP_API goap_status goap_crowd_skipped(goap_instance* goap, goap_crowd crowd, goap_agent_type type,
                                        goap_id timer, int64_t* firings) {
  return WithSummary(goap, __func__, crowd, type,
                     [&](Instance&, const Domain& domain, const Summary& summary) {
                       int64_t& result = Out(firings, "firings");
                       result = summary.skipped[TimerId{IndexOf(domain, timer, GOAP_TIMER)}];
                     });
}

GOAP_API goap_status goap_crowd_reached(goap_instance* goap, goap_crowd crowd, goap_agent_type type,
                                        goap_id* goals, uint32_t capacity, uint32_t* count) {
  return WithSummary(
      goap, __func__, crowd, type, [&](Instance&, const Domain&, const Summary& summary) {
        return Fill(summary.reached, goals, capacity, count, [](GoalId goal) { return ToC(goal); });
      });
}

GOAP_API goap_status goap_crowd_problems(goap_instance* goap, goap_crowd crowd,
                                         goap_agent_type type, const char** text) {
  return WithSummary(goap, __func__, crowd, type,
                     [&](Instance& instance, const Domain& domain, const Summary& summary) {
                       const char*& result = Out(text, "text");
                       result =
                           instance.returned().Keep(absl::StrJoin(summary.Problems(domain), "\n"));
                     });
}

GOAP_API goap_status goap_crowd_drain(goap_instance* goap, goap_crowd crowd, goap_event* events,
                                      uint32_t capacity, uint32_t* count) {
  return Call(goap, __func__, [&](Instance& instance) {
    Out(count, "count");
    instance.RequireIdle();
    return instance.Get<CrowdObject>(crowd).events().Drain(events, capacity, count);
  });
}

GOAP_API goap_status goap_domain_event_text(goap_instance* goap, goap_domain domain,
                                            const goap_event* event, const char** text) {
  return Call(goap, __func__, [&](Instance& instance) {
    const char*& result = Out(text, "text");
    const Domain& of = instance.Get<DomainObject>(domain).domain();
    result = instance.returned().Keep(
        Deref(event, "event").kind == GOAP_EVENT_PERFORM
            ? Cat("asked the game to ", of.name(ActionId{IndexOf(of, event->action, GOAP_ACTION)}))
            : EventOf(*event, of).ToString(of));
  });
}

GOAP_API goap_status goap_crowd_shapes(goap_instance* goap, goap_crowd crowd, goap_shape* shapes,
                                       uint32_t capacity, uint32_t* count) {
  return Call(goap, __func__, [&](Instance& instance) {
    Out(count, "count");
    instance.RequireIdle();
    return instance.Get<CrowdObject>(crowd).shapes().Copy(shapes, capacity, count);
  });
}

GOAP_API goap_status goap_crowd_set_memo(goap_instance* goap, goap_crowd crowd, const char* text) {
  return WithCrowd(goap, __func__, crowd,
                   [&](Instance&, CrowdObject& object) { object.set_memo(Text(text, "text")); });
}

GOAP_API goap_status goap_crowd_memo(goap_instance* goap, goap_crowd crowd, const char** text) {
  return WithCrowd(goap, __func__, crowd, [&](Instance& instance, CrowdObject& object) {
    const char*& result = Out(text, "text");
    result = instance.returned().Keep(object.memo());
  });
}

}  // extern "C"
}  // namespace goap::c
