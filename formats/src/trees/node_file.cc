#include "goap/node_file.h"

#include <concepts>
#include <utility>

#include "base/internal/text.h"
#include "behaviors/internal/data.h"
#include "formats/internal/file.h"
#include "formats/internal/json.h"
#include "formats/internal/literal.h"
#include "formats/internal/reports.h"
#include "formats/internal/type_names.h"
#include "formats/src/domain/datum_reader.h"
#include "formats/src/syntax/document_reader.h"
#include "formats/src/syntax/fields.h"
#include "formats/src/syntax/limits.h"

namespace goap {
namespace internal::inline formats {
namespace {

// Each {name} in a sentence must be a parameter's.
std::string ReadSentence(std::string_view text, std::span<const Parameter> parameters) {
  std::vector<std::string_view> names;
  names.reserve(parameters.size());
  for (const Parameter& parameter : parameters) names.emplace_back(parameter.name);
  for (size_t open = text.find('{'); open != text.npos; open = text.find('{', open + 1)) {
    const size_t close = text.find('}', open);
    if (close == text.npos) break;
    const std::string_view name = text.substr(open + 1, close - open - 1);
    if (std::ranges::count(names, name) > 0) continue;
    throw Fault{open + 1, Cat("unknown parameter ", Shown(name)),
                CureAmong(name, names, "the parameters are ")};
  }
  return std::string(text);
}

void AddKind(const Item& name, const Item& body, Registry& registry, ErrorLog& log) {
  const Fields fields(body, {"parameters", "sentence", "category", "condition", "note"},
                      Shown(name.text), log);
  BehaviorKind kind = {.parameters = ReadParameters(body, Accepts::kConstant, log),
                       .note = fields.Text("note"),
                       .category = fields.Text("category")};
  fields.Get("condition", kind.condition, ReadFlag);
  if (!fields.sound()) return;
  fields.Get("sentence", kind.sentence,
             [&](std::string_view text) { return ReadSentence(text, kind.parameters); });
  const absl::Status status = registry.Add(name.text, std::move(kind));
  if (!status.ok()) log.Add({name.offset, std::string(status.message())});
}

template <typename T>
Json ConstantJson(const T& value) {
  if constexpr (kIsList<T>) {
    Json list = Json::array();
    for (const typename T::value_type& entry : value) list.push_back(ConstantJson(entry));
    return list;
  } else if constexpr (std::same_as<T, glm::vec3>) {
    return ToString(value);
  } else if constexpr (std::same_as<T, Entity>) {
    return value == Entity::kNone ? "none" : Cat(static_cast<uint64_t>(value));
  } else {
    return value;
  }
}

Json ParameterJson(const Parameter& parameter) {
  const bool target = parameter.accepts == Accepts::kTarget;
  Json json = {{"type", target ? kTargetTypeName : kTypeNames[parameter.default_value.index()]}};
  if (!parameter.required) {
    json["default"] =
        std::visit([](const auto& value) { return ConstantJson(value); }, parameter.default_value);
  }
  if (parameter.accepts == Accepts::kAnything) json["accepts"] = "anything";
  if (parameter.accepts == Accepts::kVariable) json["accepts"] = "variable";
  if (const std::optional<Tuning>& tuning = parameter.tuning) {
    json["range"] = {JsonNumber(tuning->from), JsonNumber(tuning->to)};
    if (!tuning->follows.empty()) json["follows"] = tuning->follows;
  }
  if (!parameter.note.empty()) json["note"] = parameter.note;
  return json;
}

Json KindJson(const BehaviorKind& kind) {
  Json json = Json::object();
  if (!kind.sentence.empty()) json["sentence"] = kind.sentence;
  if (!kind.category.empty()) json["category"] = kind.category;
  if (!kind.note.empty()) json["note"] = kind.note;
  if (kind.condition) json["condition"] = true;
  for (const Parameter& parameter : kind.parameters) {
    json["parameters"][parameter.name] = ParameterJson(parameter);
  }
  return json;
}

NodeReport CheckNodes(std::string_view text, std::string_view name) {
  NodeReport report;
  report.errors = ReadSource(text, name, kMaxFileBytes, [&](ErrorLog& log) {
    const Document document = ReadDocument(log.source());
    const Fields fields(document.root(), {"nodes", "format", "note"}, "", log);
    ForEachNamed(
        document.root(), "nodes", kMaxDeclared, log,
        [&](const Item& kind, const Item& body) { AddKind(kind, body, report.registry, log); });
  });
  return report;
}

}  // namespace

NodeReport CheckNodeFile(const std::string& path) {
  const absl::StatusOr<std::string> text = ReadFile(path, kMaxFileBytes);
  if (text.ok()) return CheckNodes(*text, path);
  return {.errors = {{.file = path, .message = std::string(text.status().message())}}};
}

}  // namespace internal::inline formats

absl::StatusOr<Registry> LoadNodeFile(const std::string& path) {
  const absl::StatusOr<std::string> text = internal::ReadFile(path, internal::kMaxFileBytes);
  if (!text.ok()) return internal::InFile(path, text.status());
  return ParseNodes(*text, path);
}

absl::StatusOr<Registry> ParseNodes(std::string_view text, std::string_view name) {
  internal::NodeReport report = internal::CheckNodes(text, name);
  if (!report.errors.empty()) return internal::ToStatus(report.errors);
  return std::move(report.registry);
}

std::string NodesToJson(const Registry& registry) {
  std::string kinds;
  for (const auto& [name, kind] : registry.kinds()) {
    kinds += internal::Cat(kinds.empty() ? "" : ",", "\n  ", internal::Quoted(name), ": ",
                           internal::JsonLine(internal::KindJson(kind)));
  }
  return internal::Cat("{\"format\": ", internal::kFormat, ", \"nodes\": {", kinds, "\n}}\n");
}

}  // namespace goap
