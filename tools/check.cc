// goap check: lists a file's errors and warnings.

#include "tools/check.h"

#include <iostream>
#include <string>
#include <utility>

#include "formats/src/json_writer.h"
#include "goap/domain_file.h"
#include "goap/dot.h"
#include "goap/node_file.h"
#include "goap/stock_behaviors.h"
#include "tools/commands.h"
#include "tools/input.h"
#include "worldstate/src/text.h"

namespace goap::tool {
namespace {

std::string Count(size_t count, const char* noun) {
  return internal::Cat(count, " ", noun, count == 1 ? "" : "s");
}

DomainReport Check(const Options& options) {
  DomainReport report;
  const absl::StatusOr<std::optional<Registry>> registry =
      ReadRegistry(options, &report.diagnostics);
  if (!registry.ok()) return report;
  return CheckDomainFile(options.file, *registry ? &**registry : nullptr);
}

std::string CountDefinitions(const Library& library) {
  size_t trees = 0;
  for (const auto& [name, definition] : library.definitions()) {
    if (std::holds_alternative<Tree>(definition)) ++trees;
  }
  const size_t machines = library.definitions().size() - trees;
  return internal::Cat(trees > 0 ? ", " + Count(trees, "tree") : "",
                       machines > 0 ? ", " + Count(machines, "machine") : "");
}

}  // namespace

absl::StatusOr<std::optional<Registry>> ReadRegistry(const Options& options,
                                                     std::vector<Diagnostic>* errors) {
  if (!options.nodes && !options.stock) return std::optional<Registry>();
  absl::StatusOr<Registry> registry = Registry();
  if (options.nodes) registry = LoadNodeFile(*options.nodes, errors);
  if (!registry.ok()) return registry.status();
  Registry stock;
  if (options.stock) Require(AddStockBehaviors(stock));
  for (const auto& [name, kind] : stock.kinds()) {
    if (!registry->kinds().contains(name)) Require(registry->Add(name, kind));
  }
  return std::optional(*std::move(registry));
}

std::string ReportToJson(const DomainReport& report) {
  internal::JsonWriter json;
  json.BeginObject().Key("ok").Bool(report.domain.has_value());
  for (const Severity severity : {Severity::kError, Severity::kWarning}) {
    json.Key(severity == Severity::kError ? "errors" : "warnings").BeginArray();
    for (const Diagnostic& diagnostic : report.diagnostics) {
      if (diagnostic.severity != severity) continue;
      json.BeginObject().Key("file").String(diagnostic.file);
      json.Key("line").Whole(diagnostic.line).Key("column").Whole(diagnostic.column);
      json.Key("message").String(diagnostic.message).EndObject();
    }
    json.EndArray();
  }
  return json.EndObject().text();
}

ExitStatus RunCheck(const Options& options) {
  const DomainReport report = Check(options);
  for (const Diagnostic& diagnostic : report.diagnostics) std::cerr << diagnostic.ToString() + "\n";
  if (options.json) std::cout << ReportToJson(report) << '\n';
  if (!report.domain) return ExitStatus::kBadInput;
  const Domain& domain = *report.domain;
  if (options.dot) {
    std::cout << DomainToDot(domain);
  } else if (!options.json) {
    std::cout << options.file << " is valid: " << Count(domain.schema().size(), "fact") << ", "
              << Count(domain.action_count(), "action") << ", "
              << Count(domain.goal_count(), "goal") << ", " << Count(domain.timer_count(), "timer")
              << CountDefinitions(report.library) << '\n';
  }
  return ExitStatus::kDone;
}

}  // namespace goap::tool
