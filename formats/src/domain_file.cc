#include "goap/domain_file.h"

#include <map>
#include <utility>
#include <variant>

#include "formats/src/declaration.h"
#include "formats/src/document.h"
#include "formats/src/error_log.h"
#include "formats/src/expr_parser.h"
#include "formats/src/fact_reader.h"
#include "formats/src/file.h"
#include "formats/src/literal.h"
#include "formats/src/source.h"
#include "formats/src/unicode.h"
#include "goap/domain_builder.h"
#include "goap/explain.h"
#include "worldstate/src/text.h"

namespace goap {
namespace internal {
namespace {

constexpr int64_t kFormat = 1;
constexpr size_t kMaxFileBytes = size_t{8} << 20;

// JSON is nearly YAML, but yaml-cpp misreads some of its escapes and is much slower.
Document ReadDocument(const Source& source) {
  const std::string_view text = Trimmed(source.text());
  if (text.empty()) throw Fault{0, "the file is empty"};
  if (text.starts_with('{') || text.starts_with("//") || text.starts_with("/*")) {
    try {
      return ReadJson(source.text());
    } catch (const Fault& fault) {
      if (fault.fatal || source.name().ends_with(".json")) throw;
    }
  }
  return ReadYaml(source.text());
}

// Comes before all else, since a newer file may be unreadable in any other way.
void CheckFormat(const Item& root) {
  const Item* const format = root.Find("format");
  if (format == nullptr) return;
  const std::optional<Numeral> number = ScanNumeral(format->text);
  const bool is_number = number && number->length == format->text.size();
  if (is_number && number->whole == kFormat) return;
  if (is_number && number->real > static_cast<double>(kFormat)) {
    throw Fault{format->offset,
                Cat("format ", format->text,
                    " is newer than this version of goap, which reads format ", kFormat),
                "update goap"};
  }
  throw Fault{format->offset, Cat("unknown format ", format->Describe()),
              Cat("write format: ", kFormat)};
}

class DomainReader {
 public:
  DomainReader(const Item& root, ErrorLog& log) : root_(root), log_(log), bulk_(root.bulk) {}

  std::optional<Domain> Read() {
    if (!root_.mapping()) {
      throw Fault{root_.offset, Cat("expected facts, actions and goals, found ", root_.Describe())};
    }
    CheckFormat(root_);
    constexpr std::string_view kKeys[] = {"format", "facts",   "actions", "goals",
                                          "timers", "renames", "note"};
    CheckKeys(root_, kKeys, "", log_);
    // Without the facts, every expression would be an error too.
    if (log_.count() > 0 && root_.Find("facts") == nullptr) return std::nullopt;

    Section("facts", kMaxFacts, &DomainReader::AddFact);
    Section("actions", kMaxActions, &DomainReader::AddAction);
    Section("goals", kMaxActions, &DomainReader::AddGoal);
    Section("timers", kMaxActions, &DomainReader::AddTimer);
    Section("renames", kMaxActions, &DomainReader::AddRename);
    if (log_.count() > 0) return std::nullopt;
    return *builder_.Build();
  }

  // For the domain that `Read` gave. The rows of a template get one warning at each place.
  std::vector<Diagnostic> Warnings(const Domain& domain) const {
    std::map<size_t, Diagnostic> by_offset;
    for (const Warning& warning : FindWarnings(domain)) {
      const Places& places =
          std::visit([&](auto id) -> const Places& { return PlacesOf(id); }, warning.subject);
      const size_t offset = places.Find(warning.field, warning.entry);
      by_offset.emplace(offset,
                        log_.source().Diagnose({offset, warning.message}, Severity::kWarning));
    }
    std::vector<Diagnostic> warnings;
    warnings.reserve(by_offset.size());
    for (auto& [offset, warning] : by_offset) warnings.push_back(std::move(warning));
    return warnings;
  }

 private:
  void Section(std::string_view name, size_t limit, void (DomainReader::*add)(Declaration&)) {
    ForEachDeclaration(root_, name, limit, bulk_, log_, [&](Declaration& declaration) {
      const size_t known_errors = builder_.errors().size();
      (this->*add)(declaration);
      declaration.Collect(builder_, known_errors);
    });
  }

  const Places& PlacesOf(ActionId id) const { return actions_[Index(id)]; }
  const Places& PlacesOf(GoalId id) const { return goals_[Index(id)]; }
  const Places& PlacesOf(TimerId id) const { return timers_[Index(id)]; }

  auto Exprs() const {
    return [this](std::string_view text) { return ReadExpr(text, builder_.schema()); };
  }
  auto Effects() const {
    return [this](std::string_view text) { return ReadEffect(text, builder_.schema()); };
  }

  void AddFact(Declaration& in) {
    ReadFact(in, builder_);
    if (!builder_.schema().Find(in.name())) log_.Excuse(in.name());
  }

  void AddAction(Declaration& in) {
    in.ExpectKeys(
        {"effects", "needs", "cost", "duration", "expects", "committed", "offline", "behavior"});
    Action action = {.needs = in.List("needs", Exprs()),
                     .effects = in.List("effects", Effects()),
                     .expects = in.List("expects", Effects()),
                     .note = in.Note()};
    in.Get("cost", action.cost, Exprs());
    in.Get("duration", action.duration, Exprs());
    in.Get("committed", action.committed, ReadFlag);
    in.Get("offline", action.offline, ReadFlag);
    in.Get("behavior", action.behavior, ReadName);
    builder_.AddAction(in.name(), std::move(action));
    actions_.push_back(in.places());
  }

  void AddGoal(Declaration& in) {
    in.ExpectKeys({"wants", "when", "keep_while", "priority"});
    if (in.sound() && in.Find("wants") == nullptr) {
      in.Fail("", 0, Cat("the goal ", Shown(in.name()), " has no wants"), "add wants: [...]");
    }
    Goal goal = {.when = in.List("when", Exprs()),
                 .keep_while = in.List("keep_while", Exprs()),
                 .wants = in.List("wants", Exprs()),
                 .note = in.Note()};
    in.Get("priority", goal.priority, Exprs());
    builder_.AddGoal(in.name(), std::move(goal));
    goals_.push_back(in.places());
  }

  void AddTimer(Declaration& in) {
    in.ExpectKeys({"every", "when", "effects", "shared"});
    if (in.sound() && in.Find("every") == nullptr) {
      in.Fail("", 0, Cat("the timer ", Shown(in.name()), " has no period"), "add every: SECONDS");
    }
    Timer timer = {.when = in.List("when", Exprs()),
                   .effects = in.List("effects", Effects()),
                   .note = in.Note()};
    in.Get("every", timer.every, ReadReal);
    in.Get("shared", timer.shared, ReadFlag);
    builder_.AddTimer(in.name(), std::move(timer));
    timers_.push_back(in.places());
  }

  void AddRename(Declaration& in) {
    if (!in.body().scalar()) {
      in.Fail("", 0,
              Cat("expected the new name of ", Shown(in.name()), ", found ", in.body().Describe()));
      return;
    }
    builder_.AddRename(in.name(), in.body().text);
  }

  const Item& root_;
  ErrorLog& log_;
  Bulk bulk_;
  DomainBuilder builder_;
  std::vector<Places> actions_;
  std::vector<Places> goals_;
  std::vector<Places> timers_;
};

// Reports what is at least as severe as `least`.
DomainReport Read(std::string_view text, std::string_view name, Severity least) {
  DomainReport report;
  std::vector<Diagnostic> errors = ReadSource(text, name, kMaxFileBytes, [&](ErrorLog& log) {
    const Document document = ReadDocument(log.source());
    DomainReader reader(document.root(), log);
    report.domain = reader.Read();
    if (report.domain && least == Severity::kWarning)
      report.diagnostics = reader.Warnings(*report.domain);
  });
  if (!errors.empty()) return {.diagnostics = std::move(errors)};
  return report;
}

}  // namespace
}  // namespace internal

absl::StatusOr<Domain> LoadDomainFile(const std::string& path) {
  const absl::StatusOr<std::string> text = internal::ReadFile(path, internal::kMaxFileBytes);
  if (!text.ok()) return internal::InFile(path, text.status());
  return ParseDomain(*text, path);
}

absl::StatusOr<Domain> ParseDomain(std::string_view text, std::string_view name) {
  DomainReport report = internal::Read(text, name, Severity::kError);
  if (!report.domain) return internal::ToStatus(report.diagnostics);
  return std::move(*report.domain);
}

DomainReport CheckDomainFile(const std::string& path) {
  const absl::StatusOr<std::string> text = internal::ReadFile(path, internal::kMaxFileBytes);
  if (text.ok()) return CheckDomain(*text, path);
  return {.diagnostics = {{.file = path, .message = std::string(text.status().message())}}};
}

DomainReport CheckDomain(std::string_view text, std::string_view name) {
  return internal::Read(text, name, Severity::kWarning);
}

}  // namespace goap
