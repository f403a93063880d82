#include "formats/src/domain/mood_reader.h"

#include <string>
#include <string_view>
#include <utility>

#include "base/internal/text.h"
#include "formats/internal/literal.h"
#include "formats/src/expr/expr_parser.h"
#include "formats/src/syntax/fields.h"

namespace goap::internal::inline formats {
namespace {

constexpr std::string_view kNeutral = "neutral";
constexpr std::string_view kCauseKeys[] = {"on", "completed", "failed",
                                           "reached"};  // As in `Kind`.

void AddCause(const Item& body, const Schema& schema, const std::string& context, ErrorLog& log,
              Mood& mood, Places& places) {
  const Fields fields(body, {"on", "completed", "failed", "reached", "by"}, context, log);
  MoodCause cause;
  const Item* named = nullptr;
  for (size_t kind = 0; kind < std::size(kCauseKeys); ++kind) {
    const Item* const item = body.Find(kCauseKeys[kind]);
    if (item == nullptr) continue;
    if (std::exchange(named, item) != nullptr) {
      throw Fault{item->offset, "this entry has two events", "give each its own"};
    }
    cause.kind = static_cast<MoodCause::Kind>(kind);
    fields.Get(kCauseKeys[kind], cause.name, ReadName);
  }
  fields.Get("by", cause.by, [&](std::string_view text) { return ReadExpr(text, schema); });
  if (!fields.sound()) return;
  log.quotas().Take(cause.by, body.offset);
  if (named == nullptr) {
    throw Fault{body.offset, "this entry has no event", "add on, completed, failed or reached"};
  }
  places.Add("raised_by", named->offset);
  places.Add("by", (body.Find("by") != nullptr ? *body.Find("by") : body).offset);
  mood.raised_by.push_back(std::move(cause));
}

void ReadMood(const Item& name, const Item& body, DomainBuilder& builder, ErrorLog& log) {
  const std::string context = Shown(name.text);
  const Fields fields(body, {"raised_by", "half_life", "threshold", "speed", "note"}, context, log);
  Mood mood = {.note = fields.Text("note")};
  Places places(name.offset);
  const auto read_number = [&](std::string_view key, double& number) {
    fields.Get(key, number, ReadReal);
    if (const Item* item = body.Find(key)) places.Add(key, item->offset);
  };
  read_number("half_life", mood.half_life);
  read_number("threshold", mood.threshold);
  read_number("speed", mood.speed);
  fields.With("raised_by", [&](const Item& list) {
    for (const Item* cause : Entries(list)) {
      log.Try([&] { AddCause(*cause, builder.schema(), context, log, mood, places); }, context);
    }
  });
  const size_t known_errors = builder.errors().size();
  builder.AddMood(name.text, std::move(mood));
  for (const BuildError& error : builder.errors().subspan(known_errors)) {
    log.Add(FaultOf(places.Find(error.field, error.entry), error.message));
  }
}

}  // namespace

void DeclareMoodFact(const Item& root, DomainBuilder& builder, ErrorLog& log) {
  ChoiceOptions options = {.one_of = {std::string(kNeutral)}};
  ForEachNamed(root, "moods", kMaxMoods, log, [&](const Item& name, const Item& /*body*/) {
    if (name.text != kNeutral) options.one_of.emplace_back(name.text);
  });
  if (options.one_of.size() == 1 || builder.schema().FindFact(kMoodFact)) return;
  const size_t known_errors = builder.errors().size();
  builder.AddChoice(kMoodFact, std::move(options));
  for (const BuildError& error : builder.errors().subspan(known_errors)) {
    log.Add(FaultOf(root.Find("moods")->offset, error.message));
  }
}

void ReadMoods(const Item& root, DomainBuilder& builder, ErrorLog& log) {
  ForEachNamed(root, "moods", kMaxMoods, log,
               [&](const Item& name, const Item& body) { ReadMood(name, body, builder, log); });
}

}  // namespace goap::internal::inline formats
