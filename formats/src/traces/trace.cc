#include "goap/trace.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/internal/text.h"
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

std::string JsonString(std::string_view text) { return JsonWriter().String(text).text(); }

template <typename Entries>
std::string JsonList(const Entries& entries) {
  return Cat("[", absl::StrJoin(entries, ", "), "]");
}

}  // namespace

// What the present part of a trace last said of one agent.
struct TraceTrack {
  explicit TraceTrack(const Agent& agent) : domain(agent.domain()) {}

  Domain domain;
  bool introduced = false;
  Time time = {};
  Time next_sample = {};
  // Each key's value, as JSON.
  std::map<std::string_view, std::string> keys;
  std::map<std::string_view, std::string> facts;
  std::map<std::string_view, std::string> variables;
};

// Writes the keys of one frame that differ from the track's.
class TraceFrame {
 public:
  explicit TraceFrame(std::map<std::string_view, std::string>& known) : known_(known) {}

  // The key must last as long as the track.
  void Change(std::string_view key, std::string json) {
    std::string& known = known_[key];
    if (known != json) Add(key, known = std::move(json));
  }
  void Add(std::string_view key, std::string_view json) {
    text_ += Cat(text_.empty() ? "" : ", ", JsonString(key), ": ", json);
  }
  void Add(std::string_view key, const TraceFrame& part) {
    if (!part.text_.empty()) Add(key, Cat("{", part.text_, "}"));
  }

  const std::string& text() const { return text_; }

 private:
  std::map<std::string_view, std::string>& known_;
  std::string text_;
};

namespace {

void TraceValues(const Agent& agent, TraceTrack& track, TraceFrame& frame) {
  const Schema& schema = track.domain.schema();
  TraceFrame facts(track.facts);
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    facts.Change(schema[FactId{i}].name, JsonString(schema.ToString(agent.facts().Get(FactId{i}))));
  }
  frame.Add("facts", facts);
  TraceFrame variables(track.variables);
  for (uint32_t i = 0; i < schema.input_count(); ++i) {
    variables.Change(schema[InputId{i}].name,
                     JsonString(ToString(agent.blackboard().Get(InputId{i}))));
  }
  frame.Add("variables", variables);
}

void TraceIntent(const Agent& agent, const Inspection& inspection, TraceFrame& frame) {
  const Domain& domain = agent.domain();
  frame.Change("goals", VerdictsToJson(inspection.goals, domain));
  frame.Change("action", agent.action() == ActionId::kNone
                             ? "null"
                             : JsonString(domain.name(agent.action())));
  JsonWriter plan;
  WriteSteps(agent.plan().first(std::min(agent.plan().size(), kMaxStepsInFrame)), domain, plan);
  frame.Change("plan", plan.text());
  JsonWriter running;
  running.BeginArray();
  for (const std::string& path : inspection.running) running.String(path);
  frame.Change("running", running.EndArray().text());
}

void TraceEvents(std::span<const Event> events, const Inspection& inspection, const Domain& domain,
                 TraceFrame& frame) {
  const auto is_own = [&](const Event& event) {
    return event.entity == inspection.entity && event.member == inspection.member;
  };
  const auto count = static_cast<size_t>(std::ranges::count_if(events, is_own));
  const size_t omitted = count - std::min(count, kMaxEventsInFrame);
  std::vector<std::string> newest;
  size_t seen = 0;
  for (const Event& event : events) {
    if (is_own(event) && seen++ >= omitted) newest.push_back(EventToJson(event, domain));
  }
  if (!newest.empty()) frame.Add("events", JsonList(newest));
  if (omitted > 0) frame.Add("omitted", Cat(omitted));
}

}  // namespace
}  // namespace internal::inline formats

using internal::Cat;
using internal::PointToJson;

struct TraceRecorder::Data {
  explicit Data(TraceOptions given)
      : options(std::move(given)),
        file(options.path, options.max_bytes,
             Cat("\"axes\": \"",
                 internal::AxesName(options.world != nullptr ? options.world->axes() : Axes::kXZ),
                 "\"")) {}

  // The lines that bring the track up to date, if any.
  std::string Lines(std::string_view name, const Agent& agent, std::span<const Event> events,
                    internal::TraceTrack& track) const {
    const Inspection inspection = Inspect(agent);
    internal::TraceFrame frame(track.keys);
    if (!std::exchange(track.introduced, true)) {
      frame.Add("whole", "true");
      if (options.library != nullptr) {
        frame.Add("library", internal::OutlineToJson(*options.library, track.domain.schema()));
      }
    }
    internal::TraceIntent(agent, inspection, frame);
    internal::TraceValues(agent, track, frame);
    internal::TraceEvents(events, inspection, track.domain, frame);

    track.time = agent.time();
    if (frame.text().empty() && track.time < track.next_sample) return {};
    track.next_sample = track.time + std::clamp(options.every, Time(1), kEndOfTime);
    const std::optional<glm::vec3> position =
        options.world != nullptr && inspection.entity != Entity::kNone
            ? options.world->Position(inspection.entity)
            : std::nullopt;
    frame.Change("position", position ? PointToJson(*position) : "null");
    frame.Change("drawing", internal::JsonList(shapes));
    return Cat("{\"agent\": ", internal::JsonString(name), ", \"time\": ", track.time.count(),
               frame.text().empty() ? "" : ", ", frame.text(), "}\n");
  }

  // `keys` are the shape's own.
  void Draw(std::initializer_list<glm::vec3> points, Color color, std::string_view keys) {
    const auto is_lost = [](glm::vec3 point) {
      return !std::isfinite(point.x + point.y + point.z);
    };
    if (shapes.size() >= internal::kMaxShapesInFrame || std::ranges::any_of(points, is_lost))
      return;
    shapes.insert(
        Cat("{", keys,
            absl::StrFormat(", \"color\": \"#%06x\"}", static_cast<uint32_t>(color) & 0xffffffU)));
  }

  TraceOptions options;
  internal::TraceFile file;
  std::map<std::string, internal::TraceTrack, std::less<>> tracks;
  std::set<std::string> shapes;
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
  const auto lines = [&] {
    internal::TraceTrack& track = tracks.try_emplace(std::string(name), agent).first->second;
    if (agent.time() < track.time || &agent.domain().schema() != &track.domain.schema()) {
      track = internal::TraceTrack(agent);
    }
    return data_->Lines(name, agent, events, track);
  };
  if (const std::string text = lines(); !text.empty() && !data_->file.Append(text)) {
    tracks.clear();
    data_->file.TurnOver(lines());
  }
  data_->shapes.clear();
}

const absl::Status& TraceRecorder::status() const { return data_->file.status(); }

std::string TraceRecorder::ToString() const { return data_->file.text(); }

void TraceRecorder::Line(glm::vec3 from, glm::vec3 to, Color color) {
  if (DebugDraw* next = data_->options.debug_draw) next->Line(from, to, color);
  data_->Draw({from, to}, color,
              Cat("\"line\": ", PointToJson(from), ", \"to\": ", PointToJson(to)));
}

void TraceRecorder::Circle(glm::vec3 center, float radius, Axes axes, Color color) {
  if (DebugDraw* next = data_->options.debug_draw) next->Circle(center, radius, axes, color);
  data_->Draw(
      {center, glm::vec3(radius)}, color,
      Cat("\"circle\": ", PointToJson(center), ", \"radius\": ", internal::LengthToJson(radius),
          ", \"axes\": \"", internal::AxesName(axes), "\""));
}

void TraceRecorder::Point(glm::vec3 at, std::string_view label, Color color) {
  if (DebugDraw* next = data_->options.debug_draw) next->Point(at, label, color);
  data_->Draw({at}, color,
              Cat("\"point\": ", PointToJson(at), ", \"label\": ", internal::JsonString(label)));
}

}  // namespace goap
