// The libraries only write traces, so the input is a script for a game that is being recorded: a
// line is a letter that says what happens, and any bytes as its name, label or numbers.

#include <algorithm>
#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "formats/internal/document.h"
#include "formats/src/syntax/json_reader.h"
#include "goap/trace.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/game.h"
#include "tests/fuzz/targets.h"

namespace goap::fuzz {
namespace {

// The first bytes as a `T`, so that floats of every kind occur.
template <typename T>
T BitsOf(std::string_view bytes) {
  T value = {};
  std::ranges::copy(bytes.substr(0, sizeof value), reinterpret_cast<char*>(&value));
  return value;
}

// Reads a trace as docs/reference/file-formats.md has it. Returns the facts of the agent of the
// last frame.
std::map<std::string, std::string> LastFacts(const std::string& trace) {
  Require(trace.ends_with('\n'), "a trace is whole lines");
  const std::vector<std::string> lines = absl::StrSplit(trace, '\n', absl::SkipEmpty());
  Require(internal::ReadJson(lines[0]).root().Find("dropped") != nullptr, "a trace has a header");
  std::map<std::string, std::map<std::string, std::string>> stories;
  std::string last;
  for (size_t i = 1; i < lines.size(); ++i) {
    const internal::Document document = internal::ReadJson(lines[i]);
    const internal::Item& frame = document.root();
    Require(frame.Find("agent") != nullptr && frame.Find("time") != nullptr,
            "a frame has its agent and its time", lines[i]);
    last = frame.Find("agent")->text;
    if (frame.Find("whole") != nullptr) stories[last].clear();
    Require(stories.contains(last), "an agent's first frame is whole", lines[i]);
    const internal::Item* facts = frame.Find("facts");
    for (size_t j = 0; facts != nullptr && j < facts->size(); ++j) {
      stories[last][std::string(facts->key(j).text)] = facts->value(j).text;
    }
  }
  return stories[last];
}

std::map<std::string, std::string> FactsOf(const Agent& agent) {
  const Schema& schema = agent.domain().schema();
  std::map<std::string, std::string> facts;
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    facts[schema[FactId{i}].name] = schema.ToString(agent.facts().Get(FactId{i}));
  }
  return facts;
}

class Recording {
 public:
  // The first line has the options.
  explicit Recording(std::string_view options)
      : setup_(BitsOf<Setup>(options)),
        max_bytes_(size_t{setup_.size} * 100),
        recorder_({.max_bytes = max_bytes_,
                   .every = Time(setup_.every),
                   .world = &game_.world,
                   .library = setup_.role % 2 == 0 ? &game_.content.library : nullptr}),
        runtime_({.world = &game_.world, .outbox = &events_, .debug_draw = &recorder_}),
        agent_(game_.types[setup_.role % game_.types.size()], runtime_, Game::Actor(2)),
        save_(agent_.Save()) {}

  void Do(char letter, std::string_view rest) {
    const auto point = BitsOf<glm::vec3>(rest);
    const auto byte = BitsOf<uint8_t>(rest);
    switch (letter) {
      case 'a':
        agent_.Advance(byte * std::chrono::milliseconds(4));
        return;
      case 'd':
        return game_.Disturb(agent_, byte);
      case 'e':
        return events_.resize(events_.size() + byte, events_.empty() ? Event() : events_.back());
      case 'f':
        agent_.Set(*agent_.domain().FindFact("금화"), BitsOf<double>(rest));
        return;
      case 'l':
        Must(agent_.Restore(save_), "a save restores");
        return;
      case 'm':
        return game_.world.SetPosition(agent_.entity(), point);
      case 'n':
        name_ = rest;
        return;
      case 'p':
        recorder_.Point(point, rest, BitsOf<Color>(rest));
        recorder_.Circle(glm::vec3(0), point.x, Axes::kXY, Color());
        return recorder_.Line(point, -point, Color());
      case 's':
        save_ = agent_.Save();
        return;
      case 't':
        agent_.Set("doing", std::string(rest));
        agent_.Send("orders", std::string(rest));
        return;
      default:
        recorder_.Record(name_, agent_, events_);
        return events_.clear();
    }
  }

  void Finish() {
    // Only a change is sure to give a frame.
    const FactId fact = *agent_.domain().FindFact("debt");
    agent_.Set(fact, int64_t{1'000'000});
    Do('r', "");
    const std::string trace = recorder_.ToString();
    if (!recorder_.status().ok()) {
      Require(absl::IsResourceExhausted(recorder_.status()), "only lack of room stops a trace");
      LastFacts(trace);
      return;
    }
    Require(trace.size() <= max_bytes_, "a trace keeps within its bound");
    Require(LastFacts(trace) == FactsOf(agent_), "the frames add up to the agent's facts", trace);
  }

 private:
  struct Setup {
    uint8_t role;
    uint8_t size;
    int64_t every;
  };

  Game& game_ = Game::Fresh();
  Setup setup_;
  size_t max_bytes_;
  TraceRecorder recorder_;
  std::vector<Event> events_;
  Runtime runtime_;
  Agent agent_;
  Record save_;
  std::string name_;
};

void RunTrace(std::string_view input) {
  constexpr size_t kMostLines = 40;
  const std::vector<std::string> lines = absl::StrSplit(std::string(input), '\n');
  Recording recording(lines[0]);
  for (size_t i = 1; i < std::min(lines.size(), kMostLines); ++i) {
    if (!lines[i].empty()) recording.Do(lines[i][0], std::string_view(lines[i]).substr(1));
  }
  recording.Finish();
}

std::vector<std::string> TraceSeeds() {
  std::vector<std::string> seeds;
  for (const std::string_view options : {"0z", "1 ", "2z", "3 ", "5 "}) {
    seeds.push_back(Cat(options, "\nnguard\nr\nd0\na0\nr\ns\nd2\nptarget \"1\"\naz\nr\nm@@@@\nd4\n",
                        "thunt\nf12345678\naz\nez\nez\nez\nr\nl\nr\nnother\naz\nr\n"));
  }
  return seeds;
}

}  // namespace

FuzzTarget TraceTarget() {
  return {.name = "trace",
          .run = RunTrace,
          .seeds = TraceSeeds,
          .words = "\nr\n \naz\n \nl\n \xFF\xFF\x7F\x7F \xFF\xFF\xFF\x7F \xE2\x80\xA8 \\ \"",
          .max_bytes = 300};
}

}  // namespace goap::fuzz
