#include <map>
#include <utility>
#include <variant>

#include "base/internal/text.h"
#include "formats/internal/document.h"
#include "formats/internal/file.h"
#include "formats/internal/literal.h"
#include "formats/src/domain/datum_reader.h"
#include "formats/src/domain/declaration.h"
#include "formats/src/domain/fact_reader.h"
#include "formats/src/domain/mood_reader.h"
#include "formats/src/expr/expr_parser.h"
#include "formats/src/syntax/authored_file.h"
#include "formats/src/syntax/error_log.h"
#include "formats/src/syntax/fields.h"
#include "formats/src/syntax/limits.h"
#include "formats/src/syntax/source.h"
#include "formats/src/trees/library_reader.h"
#include "goap/domain_builder.h"
#include "goap/domain_file.h"
#include "goap/explain.h"

namespace goap {
namespace internal::inline formats {
namespace {

class DomainReader {
 public:
  // Adds to `origins`, unless that is null.
  DomainReader(const Item& root, ErrorLog& log, std::vector<DeclarationOrigin>* origins)
      : root_(root), log_(log), origins_(origins), bulk_(root.bulk) {}

  std::optional<Domain> Read() {
    if (!root_.mapping()) {
      throw Fault{root_.offset, Cat("expected facts, actions and goals, found ", root_.Describe())};
    }
    constexpr std::string_view kKeys[] = {"format",  "facts",      "actions",  "goals", "timers",
                                          "renames", "blackboard", "channels", "trees", "machines",
                                          "moods",   "note",       "$schema"};
    CheckKeys(root_, kKeys, "", log_);
    for (const std::string_view key : {"note", "$schema"}) {
      if (const Item* text = root_.Find(key)) log_.Try([&] { FreeText(*text); });
    }
    // Without the facts, every expression would be an error too.
    if (log_.count() > 0 && root_.Find("facts") == nullptr) return std::nullopt;

    Section("facts", kMaxFacts, &DomainReader::AddFact);
    DeclareMoodFact(root_, builder_, log_);
    ReadVariables(root_, builder_, log_);
    Section("actions", kMaxActions, &DomainReader::AddAction);
    Section("goals", kMaxActions, &DomainReader::AddGoal);
    Section("timers", kMaxActions, &DomainReader::AddTimer);
    ReadMoods(root_, builder_, log_);
    Section("renames", kMaxActions, &DomainReader::AddRename);
    if (log_.count() > 0) return std::nullopt;
    return *builder_.Build();
  }

  // Logs each action that names a behavior which cannot perform it. Without a registry, a name that
  // is not the library's is taken to be the game's.
  void CheckBehaviors(const Domain& domain, const Library& library, const Registry* registry) {
    const Registry::Kinds no_kinds;
    const Registry::Kinds& kinds = registry != nullptr ? registry->kinds() : no_kinds;
    for (uint32_t i = 0; i < domain.action_count(); ++i) {
      const std::string& name = domain.action(ActionId{i}).behavior;
      if (name.empty()) continue;
      const auto fail = [&](std::string cause, std::string cure) {
        log_.Add({actions_[i].Find("behavior"), std::move(cause), std::move(cure)},
                 Cat("the behavior of ", Shown(domain.name(ActionId{i}))));
      };
      std::span<const Parameter> parameters;
      if (const auto found = library.definitions().find(name);
          found != library.definitions().end()) {
        std::visit([&](const auto& known) { parameters = known.parameters; }, found->second);
      } else if (const auto kind = kinds.find(name); kind != kinds.end()) {
        parameters = kind->second.parameters;
      } else if (registry != nullptr) {
        Suggester suggester(name);
        for (const auto& known : library.definitions()) suggester.Consider(known.first);
        for (const auto& known : kinds) suggester.Consider(known.first);
        fail(Cat("unknown tree, machine or node ", Shown(name)), suggester.Cure());
      }
      for (const Parameter& parameter : parameters) {
        if (!parameter.required && parameter.accepts != Accepts::kVariable) continue;
        fail(Cat(Shown(name), " needs an argument for ", Shown(parameter.name)),
             "name a tree that gives it one");
      }
    }
  }

  // For the domain that `Read` gave, with `others` in their places. The rows of a template get one
  // warning at each place.
  std::vector<Diagnostic> Warnings(const Domain& domain, std::span<const Fault> others) const {
    std::map<size_t, Diagnostic> by_offset;
    for (const Fault& fault : others) {
      by_offset.emplace(fault.offset, log_.source().Diagnose({fault.offset, fault.Message()},
                                                             Severity::kWarning));
    }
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
      if (origins_ != nullptr && name != "renames") {
        origins_->push_back({.section = std::string(name),
                             .name = declaration.name(),
                             .key = std::string(declaration.key())});
      }
      const size_t known_errors = builder_.errors().size();
      (this->*add)(declaration);
      declaration.Collect(builder_, known_errors);
    });
  }

  const Places& PlacesOf(ActionId id) const { return actions_[Index(id)]; }
  const Places& PlacesOf(GoalId id) const { return goals_[Index(id)]; }
  const Places& PlacesOf(TimerId id) const { return timers_[Index(id)]; }

  auto Exprs() const {
    return [this](std::string_view text) {
      Expr expr = ReadExpr(text, builder_.schema());
      log_.quotas().Take(expr, 0);
      return expr;
    };
  }
  auto Effects() const {
    return [this](std::string_view text) {
      Effect effect = ReadEffect(text, builder_.schema());
      log_.quotas().Take(effect.value, 0);
      return effect;
    };
  }

  void AddFact(Declaration& in) {
    ReadFact(in, builder_, log_.quotas());
    if (!builder_.schema().FindFact(in.name())) log_.Excuse(in.name());
  }

  void AddAction(Declaration& in) {
    in.ExpectKeys({"effects", "needs", "cost", "duration", "expects", "keep_while", "committed",
                   "offline", "refills", "behavior"});
    Action action = {.needs = in.List("needs", Exprs()),
                     .effects = in.List("effects", Effects()),
                     .expects = in.List("expects", Effects()),
                     .note = in.Note(),
                     .keep_while = in.List("keep_while", Exprs())};
    in.Get("cost", action.cost, Exprs());
    in.Get("duration", action.duration, Exprs());
    in.Get("committed", action.committed, ReadFlag);
    in.Get("offline", action.offline, ReadFlag);
    in.Get("refills", action.refills, ReadFlag);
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
  std::vector<DeclarationOrigin>* origins_;
  Bulk bulk_;
  DomainBuilder builder_;
  std::vector<Places> actions_;
  std::vector<Places> goals_;
  std::vector<Places> timers_;
};

// Reports what is at least as severe as `least`. Origins come with the warnings, for tools.
DomainReport Read(std::string_view text, std::string_view name, const Registry* registry,
                  Severity least) {
  DomainReport report;
  std::vector<Diagnostic> errors = ReadSource(text, name, kMaxFileBytes, [&](ErrorLog& log) {
    const Document document = ReadDocument(log.source());
    DomainReader reader(document.root(), log,
                        least == Severity::kWarning ? &report.origins : nullptr);
    report.domain = reader.Read();
    if (!report.domain) return;
    std::vector<Fault> warnings;
    report.library = ReadLibrary(document.root(), *report.domain, registry, log, warnings);
    if (log.count() > 0) return;
    reader.CheckBehaviors(*report.domain, report.library, registry);
    if (least == Severity::kWarning) report.diagnostics = reader.Warnings(*report.domain, warnings);
  });
  if (!errors.empty())
    return {.diagnostics = std::move(errors), .origins = std::move(report.origins)};
  return report;
}

}  // namespace
}  // namespace internal::inline formats

absl::StatusOr<Domain> LoadDomainFile(const std::string& path) {
  const absl::StatusOr<std::string> text = internal::ReadFile(path, internal::kMaxFileBytes);
  if (!text.ok()) return internal::InFile(path, text.status());
  return ParseDomain(*text, path);
}

absl::StatusOr<Domain> ParseDomain(std::string_view text, std::string_view name) {
  DomainReport report = internal::Read(text, name, nullptr, Severity::kError);
  if (!report.domain) return internal::ToStatus(report.diagnostics);
  return std::move(*report.domain);
}

absl::StatusOr<Content> LoadContentFile(const std::string& path, const Registry& registry) {
  const absl::StatusOr<std::string> text = internal::ReadFile(path, internal::kMaxFileBytes);
  if (!text.ok()) return internal::InFile(path, text.status());
  return ParseContent(*text, registry, path);
}

absl::StatusOr<Content> ParseContent(std::string_view text, const Registry& registry,
                                     std::string_view name) {
  DomainReport report = internal::Read(text, name, &registry, Severity::kError);
  if (!report.domain) return internal::ToStatus(report.diagnostics);
  return Content{std::move(*report.domain), std::move(report.library)};
}

DomainReport CheckDomainFile(const std::string& path, const Registry* registry) {
  const absl::StatusOr<std::string> text = internal::ReadFile(path, internal::kMaxFileBytes);
  if (text.ok()) return CheckDomain(*text, path, registry);
  return {.diagnostics = {{.file = path, .message = std::string(text.status().message())}}};
}

DomainReport CheckDomain(std::string_view text, std::string_view name, const Registry* registry) {
  return internal::Read(text, name, registry, Severity::kWarning);
}

}  // namespace goap
