#include "bindings/c/src/instance/event_queue.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "bindings/c/src/crowd/crowd.h"

namespace goap::c {
namespace {

// An event of the host's, which may be made up, so that its text can be written.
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

std::vector<Event>* EventQueue::outbox() {
  constexpr uint32_t kAll = (2U << GOAP_EVENT_NO_BODY) - 1;
  return (ignored_ & kAll) == kAll ? nullptr : &outbox_;
}

void EventQueue::Announce(AgentId agent) {
  const std::lock_guard lock(mutex_);
  announced_.push_back(agent);
}

void EventQueue::Collect() {
  // An agent's events mostly come in runs.
  AgentId last = AgentId::kNone;
  goap_agent handle = 0;
  for (Event& event : outbox_) {
    if (!Keeps(static_cast<uint32_t>(event.kind))) continue;
    if (std::exchange(last, event.agent) != event.agent) handle = crowd_.MemberOf(last).handle;
    events_.push_back(
        {.kind = static_cast<uint32_t>(event.kind),
         .reason = static_cast<uint32_t>(event.reason),
         .goal = ToC(event.goal),
         .action = ToC(event.action),
         .channel = ToC(event.channel),
         .agent = handle,
         .entity = ToC(event.entity),
         .time = event.time.count(),
         .times = event.times,
         .value = event.value,
         .payload = event.channel != InputId::kNone ? Keep(event.payload) : goap_value()});
  }
  outbox_.clear();

  std::ranges::sort(announced_);
  for (const AgentId agent : announced_) {
    for (Performance& performance : crowd_.MemberOf(agent).performances) {
      if (performance.request && Keeps(GOAP_EVENT_PERFORM)) events_.push_back(*performance.request);
      performance.request.reset();
    }
  }
  announced_.clear();
}

goap_value EventQueue::Keep(Datum& payload) {
  if (IsPlain(payload)) return ToC(payload, waiting_.lists);
  waiting_.data.push_front(std::move(payload));
  return ToC(waiting_.data.front(), waiting_.lists);
}

void EventQueue::Drain(goap_event* events, uint32_t capacity, uint32_t* count) {
  std::ranges::copy(events_, Room(events, capacity, count, events_.size()).begin());
  events_.clear();
  drained_ = std::exchange(waiting_, {});
}

void ShapeList::Line(glm::vec3 from, glm::vec3 to, Color color) {
  Add({.kind = GOAP_SHAPE_LINE, .at = ToC(from), .to = ToC(to)}, color, "");
}

void ShapeList::Circle(glm::vec3 center, float radius, Axes axes, Color color) {
  const auto plane = static_cast<uint32_t>(axes);
  Add({.kind = GOAP_SHAPE_CIRCLE, .axes = plane, .radius = radius, .at = ToC(center)}, color, "");
}

void ShapeList::Point(glm::vec3 at, std::string_view label, Color color) {
  Add({.kind = GOAP_SHAPE_POINT, .at = ToC(at)}, color, label);
}

void ShapeList::Add(goap_shape shape, Color color, std::string_view label) {
  shape.color = static_cast<uint32_t>(color);
  shapes_.push_back(shape);
  labels_.append(label.substr(0, label.find('\0'))).push_back('\0');
}

void ShapeList::Clear() {
  shapes_.clear();
  labels_.clear();
}

void ShapeList::Copy(goap_shape* shapes, uint32_t capacity, uint32_t* count) const {
  const char* label = labels_.c_str();
  std::ranges::transform(shapes_, Room(shapes, capacity, count, shapes_.size()).begin(),
                         [&](goap_shape shape) {
                           shape.label = std::exchange(label, label + std::strlen(label) + 1);
                           return shape;
                         });
}

extern "C" {

GOAP_API goap_status goap_crowd_drain(goap_instance* goap, goap_crowd crowd, goap_event* events,
                                      uint32_t capacity, uint32_t* count) {
  return Call(goap, __func__, [&](Instance& instance) {
    Out(count, "count");
    instance.RequireIdle();
    instance.Get<CrowdObject>(crowd).events().Drain(events, capacity, count);
  });
}

GOAP_API goap_status goap_domain_event_text(goap_instance* goap, goap_domain domain,
                                            const goap_event* event, const char** text) {
  return Call(goap, __func__, [&](Instance& instance) {
    const char*& result = Out(text, "text");
    const Domain& of = instance.Get<DomainObject>(domain).domain();
    result = instance.replies().Keep(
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
    instance.Get<CrowdObject>(crowd).shapes().Copy(shapes, capacity, count);
  });
}

}  // extern "C"
}  // namespace goap::c
