#include "goap/trace.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "absl/strings/str_format.h"
#include "formats/internal/json.h"
#include "formats/internal/planner_json.h"
#include "formats/src/traces/trace_file.h"
#include "formats/src/traces/trace_json.h"
#include "goap/inspection.h"

namespace goap {
namespace internal::inline formats {
namespace {

constexpr size_t kMaxShapesInFrame = 256;
constexpr size_t kMaxEventsInFrame = 256;
constexpr size_t kMaxStepsInFrame = 64;

std::string_view AxesName(Axes axes) {
  return axes == Axes::kXY ? "xy" : axes == Axes::kXZ ? "xz" : "xyz";
}

}  // namespace

using LastValues = std::map<std::string_view, Json>;

// What the present part of a trace last said of one agent.
struct TraceTrack {
  explicit TraceTrack(const Agent& agent) : domain(agent.domain()) {}

  Domain domain;
  bool introduced = false;
  Time time = {};
  Time next_sample = {};
  LastValues keys;
  LastValues facts;
  LastValues derived;
  LastValues variables;
};

namespace {

// Adds the key to `changes` unless it had this value last. It must last as long as `last`.
void AddIfChanged(std::string_view key, Json value, LastValues& last, Json& changes) {
  const auto [entry, is_new] = last.try_emplace(key);
  if (is_new || entry->second != value) AppendKey(changes, key, entry->second = std::move(value));
}

// What flows is left for when a line is written anyway, or there would be one for every frame.
void TraceFacts(const Agent& agent, bool flowing, TraceTrack& track, Json& frame) {
  const Schema& schema = track.domain.schema();
  Json facts = frame.contains("facts") ? std::move(frame["facts"]) : Json::object();
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    const FactId fact{i};
    if (schema[fact].implicit || schema[fact].rate.has_value() != flowing) continue;
    AddIfChanged(schema[fact].name, schema.ToString(agent.facts().Get(fact)), track.facts, facts);
  }
  if (!facts.empty()) frame["facts"] = std::move(facts);
}

void TraceDerived(const Agent& agent, TraceTrack& track, Json& frame) {
  const Schema& schema = track.domain.schema();
  Json derived = Json::object();
  for (uint32_t i = 0; i < schema.derived_count(); ++i) {
    const std::optional<Value> value = agent.Get(DerivedId{i});
    AddIfChanged(schema[DerivedId{i}].name, value ? schema.ToString(*value) : "no value",
                 track.derived, derived);
  }
  if (!derived.empty()) frame["derived"] = std::move(derived);
}

void TraceValues(const Agent& agent, TraceTrack& track, Json& frame) {
  const Schema& schema = track.domain.schema();
  TraceFacts(agent, /*flowing=*/false, track, frame);
  Json variables = Json::object();
  for (uint32_t i = 0; i < schema.input_count(); ++i) {
    const InputId input{i};
    AddIfChanged(schema[input].name, ToString(agent.blackboard().Get(input)), track.variables,
                 variables);
  }
  if (!variables.empty()) frame["variables"] = std::move(variables);
}

void TraceIntent(const Agent& agent, const Inspection& inspection, TraceTrack& track, Json& frame) {
  const Domain& domain = agent.domain();
  Json goals = Json::array();
  for (const GoalVerdict& verdict : inspection.goals) goals.push_back(VerdictJson(verdict, domain));
  AddIfChanged("goals", std::move(goals), track.keys, frame);
  const bool acts = agent.action() != ActionId::kNone;
  AddIfChanged("action", acts ? Json(domain.name(agent.action())) : Json(), track.keys, frame);
  const auto steps = agent.plan().first(std::min(agent.plan().size(), kMaxStepsInFrame));
  AddIfChanged("plan", StepsJson(steps, domain), track.keys, frame);
  AddIfChanged("running", inspection.running, track.keys, frame);
}

void TraceEvents(std::span<const Event> events, const Inspection& inspection, const Domain& domain,
                 Json& frame) {
  const auto is_own = [&](const Event& event) {
    return event.entity == inspection.entity && event.member == inspection.member;
  };
  const auto count = static_cast<size_t>(std::ranges::count_if(events, is_own));
  const size_t omitted = count - std::min(count, kMaxEventsInFrame);
  size_t seen = 0;
  for (const Event& event : events) {
    if (is_own(event) && seen++ >= omitted) frame["events"].push_back(EventJson(event, domain));
  }
  if (omitted > 0) frame["omitted"] = omitted;
}

}  // namespace
}  // namespace internal::inline formats

using internal::Json;
using internal::PointJson;

struct TraceRecorder::Data {
  explicit Data(TraceOptions given)
      : options(std::move(given)),
        file(options.path, options.max_bytes,
             internal::AxesName(options.world != nullptr ? options.world->axes() : Axes::kXZ)) {}

  // The line that brings the track up to date, or nothing.
  std::string Frame(std::string_view name, const Agent& agent, std::span<const Event> events,
                    internal::TraceTrack& track) const {
    const Inspection inspection = Inspect(agent);
    track.time = agent.time();
    Json frame = {{"agent", name}, {"time", track.time.count()}};
    const size_t bare_size = frame.size();
    if (!std::exchange(track.introduced, true)) {
      frame["whole"] = true;
      if (options.library != nullptr) {
        frame["library"] = internal::OutlineJson(*options.library, track.domain.schema());
      }
    }
    internal::TraceIntent(agent, inspection, track, frame);
    internal::TraceValues(agent, track, frame);
    internal::TraceEvents(events, inspection, track.domain, frame);
    if (frame.size() == bare_size && track.time < track.next_sample) return {};

    internal::TraceFacts(agent, /*flowing=*/true, track, frame);
    internal::TraceDerived(agent, track, frame);
    track.next_sample = track.time + std::clamp(options.every, Time(1), kEndOfTime);
    const std::optional<glm::vec3> position =
        options.world != nullptr && inspection.entity != Entity::kNone
            ? options.world->Position(inspection.entity)
            : std::nullopt;
    internal::AddIfChanged("position", position ? PointJson(*position) : Json(), track.keys, frame);
    internal::AddIfChanged("drawing", shapes, track.keys, frame);
    return internal::JsonLine(frame) + "\n";
  }

  // Leaves out a shape with a null, which stands for what is not finite.
  void Draw(Json shape, Color color) {
    if (shapes.size() >= internal::kMaxShapesInFrame) return;
    if (std::any_of(shape.begin(), shape.end(), std::mem_fn(&Json::is_null))) return;
    shape["color"] = absl::StrFormat("#%06x", static_cast<uint32_t>(color) & 0xffffffU);
    shapes.insert(std::move(shape));
  }

  TraceOptions options;
  internal::TraceFile file;
  std::map<std::string, internal::TraceTrack, std::less<>> tracks;
  std::set<Json> shapes;
};

TraceRecorder::TraceRecorder(TraceOptions options)
    : data_(std::make_unique<Data>(std::move(options))) {}
TraceRecorder::TraceRecorder(TraceRecorder&&) noexcept = default;
TraceRecorder& TraceRecorder::operator=(TraceRecorder&&) noexcept = default;
TraceRecorder::~TraceRecorder() = default;

void TraceRecorder::Record(std::string_view name, const Agent& agent,
                           std::span<const Event> events) {
  if (!status().ok()) return;
  auto& tracks = data_->tracks;
  const auto frame = [&] {
    internal::TraceTrack& track = tracks.try_emplace(std::string(name), agent).first->second;
    if (agent.time() < track.time || &agent.domain().schema() != &track.domain.schema()) {
      track = internal::TraceTrack(agent);
    }
    return data_->Frame(name, agent, events, track);
  };
  if (const std::string text = frame(); !text.empty() && !data_->file.Append(text)) {
    tracks.clear();
    data_->file.TurnOver(frame());
  }
  data_->shapes.clear();
}

const absl::Status& TraceRecorder::status() const { return data_->file.status(); }

bool TraceRecorder::is_truncated() const { return data_->file.has_dropped(); }

std::string TraceRecorder::ToString() const { return data_->file.text(); }

void TraceRecorder::Line(glm::vec3 from, glm::vec3 to, Color color) {
  if (DebugDraw* next = data_->options.debug_draw) next->Line(from, to, color);
  data_->Draw({{"line", PointJson(from)}, {"to", PointJson(to)}}, color);
}

void TraceRecorder::Circle(glm::vec3 center, float radius, Axes axes, Color color) {
  if (DebugDraw* next = data_->options.debug_draw) next->Circle(center, radius, axes, color);
  data_->Draw({{"circle", PointJson(center)},
               {"radius", internal::LengthJson(radius)},
               {"axes", internal::AxesName(axes)}},
              color);
}

void TraceRecorder::Point(glm::vec3 at, std::string_view label, Color color) {
  if (DebugDraw* next = data_->options.debug_draw) next->Point(at, label, color);
  data_->Draw({{"point", PointJson(at)}, {"label", label}}, color);
}

}  // namespace goap
