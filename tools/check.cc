// goap check: lists a file's errors and warnings.

#include "tools/check.h"

#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "base/internal/text.h"
#include "formats/internal/json.h"
#include "formats/internal/reports.h"
#include "goap/domain_file.h"
#include "goap/dot.h"
#include "goap/stock_behaviors.h"
#include "tools/commands.h"
#include "tools/input.h"

namespace goap::tool {
namespace {

std::string Count(size_t count, const char* noun) {
  return internal::Cat(count, " ", noun, count == 1 ? "" : "s");
}

internal::NodeReport CheckNodes(const Options& options) {
  internal::NodeReport nodes;
  if (options.nodes) nodes = internal::CheckNodeFile(*options.nodes);
  Registry stock;
  if (options.stock) Require(AddStockBehaviors(stock));
  for (const auto& [name, kind] : stock.kinds()) {
    if (!nodes.registry.kinds().contains(name)) Require(nodes.registry.Add(name, kind));
  }
  return nodes;
}

DomainReport Check(const Options& options) {
  if (!options.nodes && !options.stock) return CheckDomainFile(options.file);
  internal::NodeReport nodes = CheckNodes(options);
  if (!nodes.errors.empty()) return {.diagnostics = std::move(nodes.errors)};
  return CheckDomainFile(options.file, &nodes.registry);
}

// The reader does not know the stock behaviors, so its cure for one of them is not the right one.
void SuggestStock(std::vector<Diagnostic>& diagnostics) {
  Registry stock;
  Require(AddStockBehaviors(stock));
  for (const auto& [name, kind] : stock.kinds()) {
    const std::string quoted = internal::Quoted(name);
    for (Diagnostic& diagnostic : diagnostics) {
      const std::string cause = diagnostic.message.substr(0, diagnostic.message.find("; "));
      if (absl::StrContains(cause, "unknown node " + quoted) ||
          absl::StrContains(cause, "unknown tree, machine or node " + quoted) ||
          absl::StrContains(cause, quoted + " is taken for ")) {
        diagnostic.message = cause + "; it is a stock behavior, so add --stock";
      }
    }
  }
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

std::optional<Registry> ReadRegistry(const Options& options) {
  if (!options.nodes && !options.stock) return std::nullopt;
  internal::NodeReport nodes = CheckNodes(options);
  if (!nodes.errors.empty()) Require(internal::ToStatus(nodes.errors));
  return std::move(nodes.registry);
}

internal::Json DiagnosticsJson(std::span<const Diagnostic> diagnostics, Severity severity) {
  internal::Json list = internal::Json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity != severity) continue;
    list.push_back({{"file", diagnostic.file},
                    {"line", diagnostic.line},
                    {"column", diagnostic.column},
                    {"message", diagnostic.message}});
  }
  return list;
}

internal::Json ReportJson(const DomainReport& report, bool with_dot) {
  internal::Json json = {{"ok", report.domain.has_value()},
                         {"errors", DiagnosticsJson(report.diagnostics, Severity::kError)},
                         {"warnings", DiagnosticsJson(report.diagnostics, Severity::kWarning)}};
  if (with_dot && report.domain) json["dot"] = DomainToDot(*report.domain);
  return json;
}

ExitStatus RunCheck(const Options& options) {
  DomainReport report = Check(options);
  if (!options.stock) SuggestStock(report.diagnostics);
  for (const Diagnostic& diagnostic : report.diagnostics) std::cerr << diagnostic.ToString() + "\n";
  if (options.json) std::cout << internal::JsonLine(ReportJson(report, options.dot)) << '\n';
  if (!report.domain) return ExitStatus::kBadInput;
  if (options.json) return ExitStatus::kDone;
  const Domain& domain = *report.domain;
  if (options.dot) {
    std::cout << DomainToDot(domain);
  } else {
    size_t facts = 0;
    for (uint32_t i = 0; i < domain.schema().fact_count(); ++i) {
      facts += domain.schema()[FactId{i}].implicit ? 0 : 1;
    }
    std::cout << internal::Printable(options.file) << " is valid: " << Count(facts, "fact") << ", "
              << (domain.kind_count() > 0 ? Count(domain.kind_count(), "kind") + ", " : "")
              << (domain.job_count() > 0 ? Count(domain.job_count(), "job") + ", " : "")
              << Count(domain.action_count(), "action") << ", "
              << Count(domain.goal_count(), "goal") << ", " << Count(domain.timer_count(), "timer")
              << CountDefinitions(report.library) << '\n';
  }
  return ExitStatus::kDone;
}

}  // namespace goap::tool
