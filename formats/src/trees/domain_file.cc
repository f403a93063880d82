// A whole domain file: its domain, and then the trees and machines that refer to it.

#include "goap/domain_file.h"

#include <utility>
#include <variant>

#include "base/internal/text.h"
#include "formats/internal/file.h"
#include "formats/internal/reports.h"
#include "formats/src/domain/domain_reader.h"
#include "formats/src/syntax/document_reader.h"
#include "formats/src/syntax/error_log.h"
#include "formats/src/trees/library_reader.h"

namespace goap {
namespace internal::inline formats {
namespace {

// Logs each action that names a behavior which cannot perform it. Without a registry, a name that
// is not the library's is taken to be the game's.
void CheckBehaviors(const Domain& domain, const Library& library, const Registry* registry,
                    const DomainReader& reader, ErrorLog& log) {
  const Registry::Kinds no_kinds;
  const Registry::Kinds& kinds = registry != nullptr ? registry->kinds() : no_kinds;
  for (uint32_t i = 0; i < domain.action_count(); ++i) {
    const std::string& name = domain.action(ActionId{i}).behavior;
    if (name.empty()) continue;
    const auto fail = [&](std::string cause, std::string cure) {
      log.Add({reader.PlacesOf(ActionId{i}).Find("behavior"), std::move(cause), std::move(cure)},
              Cat("the behavior of ", Shown(domain.name(ActionId{i}))));
    };
    std::span<const Parameter> parameters;
    if (const auto found = library.definitions().find(name); found != library.definitions().end()) {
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

// Reads `root`, or if that is null what `text` says. Reports what is at least as severe as `least`.
// Origins come with the warnings, for tools.
DomainReport ReadContent(const Item* root, std::string_view text, std::string_view name,
                         const Registry* registry, Severity least) {
  DomainReport report;
  std::vector<Diagnostic> errors = ReadSource(text, name, kMaxFileBytes, [&](ErrorLog& log) {
    const Document parsed = root == nullptr ? ReadDocument(log.source()) : Document();
    const Item& content = root == nullptr ? parsed.root() : *root;
    DomainReader reader(content, log, least == Severity::kWarning ? &report.origins : nullptr);
    report.domain = reader.Read();
    if (!report.domain) return;
    std::vector<Fault> warnings;
    report.library = ReadLibrary(content, *report.domain, registry, log, warnings);
    if (log.count() > 0) return;
    CheckBehaviors(*report.domain, report.library, registry, reader, log);
    if (least == Severity::kWarning) report.diagnostics = reader.Warnings(*report.domain, warnings);
  });
  if (errors.empty()) return report;
  return {.diagnostics = std::move(errors), .origins = std::move(report.origins)};
}

}  // namespace

DomainReport CheckDocument(const Item& root, std::string_view source, std::string_view name,
                           const Registry* registry) {
  return ReadContent(&root, source, name, registry, Severity::kWarning);
}

}  // namespace internal::inline formats

absl::StatusOr<Domain> LoadDomainFile(const std::string& path) {
  const absl::StatusOr<std::string> text = internal::ReadFile(path, internal::kMaxFileBytes);
  if (!text.ok()) return internal::InFile(path, text.status());
  return ParseDomain(*text, path);
}

absl::StatusOr<Domain> ParseDomain(std::string_view text, std::string_view name) {
  DomainReport report = internal::ReadContent(nullptr, text, name, nullptr, Severity::kError);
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
  DomainReport report = internal::ReadContent(nullptr, text, name, &registry, Severity::kError);
  if (!report.domain) return internal::ToStatus(report.diagnostics);
  return Content{std::move(*report.domain), std::move(report.library)};
}

DomainReport CheckDomainFile(const std::string& path, const Registry* registry) {
  const absl::StatusOr<std::string> text = internal::ReadFile(path, internal::kMaxFileBytes);
  if (text.ok()) return CheckDomain(*text, path, registry);
  return {.diagnostics = {{.file = path, .message = std::string(text.status().message())}}};
}

DomainReport CheckDomain(std::string_view text, std::string_view name, const Registry* registry) {
  return internal::ReadContent(nullptr, text, name, registry, Severity::kWarning);
}

}  // namespace goap
