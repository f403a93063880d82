#include "formats/src/domain/datum_reader.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <concepts>
#include <limits>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "base/internal/text.h"
#include "behaviors/internal/data.h"
#include "formats/internal/characters.h"
#include "formats/internal/literal.h"
#include "formats/internal/type_names.h"
#include "formats/src/syntax/fields.h"
#include "formats/src/syntax/limits.h"
#include "goap/blackboard.h"

namespace goap::internal::inline formats {
namespace {

static_assert(std::size(kTypeNames) == std::variant_size_v<Datum>);

float ReadFloat(std::string_view text) {
  const double real = ReadReal(text);
  // The shortest text of the largest float is a little above it.
  constexpr double kLargest = std::numeric_limits<float>::max();
  if (std::abs(real) > kLargest * (1 + 0x1p-25)) {
    throw Fault{0, Cat(Shown(text), " is too large for a coordinate")};
  }
  return static_cast<float>(std::clamp(real, -kLargest, kLargest));
}

glm::vec3 ReadPoint(std::string_view text) {
  RefuseLookalikes(text);
  std::string_view rest = Trimmed(text);
  if (!rest.starts_with('(') || !rest.ends_with(')') || std::ranges::count(rest, ',') != 2) {
    throw Fault{0, Cat("expected a point, found ", Shown(text)), "write (x, y, z)"};
  }
  glm::vec3 point(0);
  for (int axis = 0; axis < 3; ++axis) {
    rest.remove_prefix(1);
    const size_t end = axis < 2 ? rest.find(',') : rest.size() - 1;
    point[axis] = ScanPart(text, Trimmed(rest.substr(0, end)), ReadFloat);
    rest.remove_prefix(end);
  }
  return point;
}

Entity ReadEntity(std::string_view text) {
  const std::string_view word = Trimmed(text);
  if (word == "none") return Entity::kNone;
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error == std::errc() && end == word.data() + word.size()) return Entity{number};
  const std::optional<Numeral> numeral = ScanNumeral(word);
  if (numeral && numeral->length == word.size() && numeral->whole >= 0) {
    return static_cast<Entity>(*numeral->whole);
  }
  RefuseLookalikes(text);
  throw Fault{0, Cat("expected an entity, found ", Shown(text)), "write none or its number"};
}

template <size_t... kIndices>
Datum ZeroOf(size_t type, std::index_sequence<kIndices...> /*indices*/) {
  const Datum zeros[] = {Datum(std::in_place_index<kIndices>)...};
  return zeros[type];
}

// What a variable, a channel or a parameter is declared with.
struct Typed {
  Datum value = false;
  bool target = false;
  bool given = false;  // Whether the file gives the value.
};

std::optional<Typed> FindType(std::string_view name, bool may_be_target) {
  if (may_be_target && name == kTargetTypeName) return Typed{Entity::kNone, /*target=*/true};
  const auto* found = std::ranges::find(kTypeNames, name);
  if (found == std::end(kTypeNames)) return std::nullopt;
  return Typed{ZeroOf(static_cast<size_t>(found - kTypeNames),
                      std::make_index_sequence<std::variant_size_v<Datum>>())};
}

Fault UnknownType(std::string_view name, bool may_be_target, std::string_view otherwise) {
  RefuseLookalikes(name);
  // What programming languages call our types.
  constexpr std::pair<std::string_view, std::string_view> kSynonyms[] = {
      {"bool", "flag"},   {"int", "whole"},   {"float", "real"}, {"double", "real"},
      {"number", "real"}, {"string", "text"}, {"vec3", "point"}, {"Vector3", "point"}};
  std::string_view meant = name;
  for (const auto& [theirs, ours] : kSynonyms) {
    if (name == theirs) meant = ours;
  }
  Suggester suggester(meant);
  if (may_be_target) suggester.Consider(kTargetTypeName);
  return {0, Cat("unknown type ", Shown(name)), suggester.ConsiderAll(kTypeNames).Cure(otherwise)};
}

// A flag, a number or a point, by its looks.
std::optional<Datum> Infer(std::string_view text) {
  text = Trimmed(text);
  if (const std::optional<bool> flag = AsFlag(text)) return *flag;
  if (text.starts_with('(')) return ReadPoint(text);
  if (!ScanNumeral(text)) return std::nullopt;
  const Numeral number = ReadNumeral(text);
  if (number.has_point || (number.has_exponent && !number.whole)) return *number.real;
  return ReadWhole(text);
}

// The short form of a declaration: a type or a value. Text is left out, or a misspelled type would
// pass for it.
Typed ReadShort(const Item& body, const Source& source, std::string_view value_key,
                bool may_be_target) {
  if (!body.scalar()) {
    throw Expected("a type or a value", body,
                   body.list()
                       ? Cat("write a point as (x, y, z), and a list as {type: list of ..., ",
                             value_key, ": [...]}")
                       : "write false, 0, 0.0, text, point or entity");
  }
  return Scan(body, source, [&](std::string_view text) -> Typed {
    if (std::optional<Typed> type = FindType(text, may_be_target)) return std::move(*type);
    if (std::optional<Datum> value = Infer(text)) return {.value = *value, .given = true};
    throw UnknownType(text, may_be_target, Cat("for text, write {", value_key, ": ...}"));
  });
}

// The long form: `type`, a value under `value_key`, or both.
Typed ReadLong(const Item& body, const Source& source, std::string_view value_key,
               bool may_be_target) {
  const Item* const value = body.Find(value_key);
  const Item* const type = body.Find("type");
  if (type != nullptr) {
    Typed typed = Scan(*type, source, [&](std::string_view text) {
      if (std::optional<Typed> found = FindType(text, may_be_target)) return std::move(*found);
      throw UnknownType(text, may_be_target,
                        "the types are flag, whole, real, text, point, entity, and lists such as "
                        "list of points");
    });
    typed.given = value != nullptr;
    if (typed.given) typed.value = ReadDatum(*value, source, typed.value, typed.target);
    return typed;
  }
  if (value == nullptr || !value->scalar()) {
    throw Fault{(value != nullptr ? *value : body).offset, "the type is missing",
                "add one, such as type: point or type: list of reals"};
  }
  const auto read = [](std::string_view text) {
    // A number with a typographic minus must not pass for text.
    size_t second = 0;
    if (!text.empty()) NextCharacter(text, second);
    if (ScanNumeral(text.substr(second))) RefuseLookalikes(text);
    return Infer(text).value_or(std::string(text));
  };
  return {.value = Scan(*value, source, read), .given = true};
}

void ReadVariable(const Item& name, const Item& body, bool channel, DomainBuilder& builder,
                  ErrorLog& log) {
  Datum start = false;
  VariableOptions options;
  if (body.mapping()) {
    const Fields fields(body, {"type", "start", "shared", "note"}, Shown(name.text), log);
    fields.Get("shared", options.shared, ReadFlag);
    options.note = fields.Text("note");
    if (!fields.sound()) return;
    if (!channel || body.Find("type") != nullptr || body.Find("start") != nullptr) {
      start = ReadLong(body, log.source(), "start", /*may_be_target=*/false).value;
    }
  } else if (!channel || !body.blank()) {
    start = ReadShort(body, log.source(), "start", /*may_be_target=*/false).value;
  }
  const size_t known_errors = builder.errors().size();
  (channel ? DeclareChannel : DeclareVariable)(builder, name.text, start, std::move(options));
  for (const BuildError& error : builder.errors().subspan(known_errors)) {
    log.Add({name.offset, error.message});
  }
}

Accepts ReadAccepts(std::string_view text) {
  if (text == "constant") return Accepts::kConstant;
  if (text == "anything") return Accepts::kAnything;
  if (text == "variable") return Accepts::kVariable;
  throw Fault{0, Cat("expected constant, anything or variable, found ", Shown(text))};
}

Tuning ReadRange(const Item& item, const Source& source) {
  if (!item.list() || item.children.size() != 2) {
    throw Expected("two numbers", item, "write [FROM, TO]");
  }
  return {.from = Scan(*item.children[0], source, ReadReal),
          .to = Scan(*item.children[1], source, ReadReal)};
}

Parameter ReadParameter(const Item& name, const Item& body, Accepts by_default, ErrorLog& log) {
  Parameter parameter = {.name = std::string(name.text), .accepts = by_default};
  if (body.mapping()) {
    const Fields fields(body, {"type", "default", "accepts", "range", "follows", "note"},
                        Shown(name.text), log);
    fields.Get("accepts", parameter.accepts, ReadAccepts);
    parameter.note = fields.Text("note");
    fields.With("range", [&](const Item& ends) {
      if (!ends.blank()) parameter.tuning = ReadRange(ends, log.source());
    });
    fields.With("follows", [&](const Item& item) {
      if (body.Find("range") == nullptr || body.Find("range")->blank()) {
        throw Fault{item.offset, "there is no range to follow it in", "add range: [FROM, TO]"};
      }
      if (parameter.tuning) parameter.tuning->follows = Scan(item, log.source(), ReadName);
    });
    if (!fields.sound()) return parameter;
  }
  Typed typed = (body.mapping() ? ReadLong : ReadShort)(body, log.source(), "default", true);
  if (typed.target && body.Find("accepts") != nullptr) {
    throw Fault{body.Find("accepts")->offset, "a target accepts constants and variables alike",
                "leave out accepts"};
  }
  if (typed.target) parameter.accepts = Accepts::kTarget;
  parameter.default_value = std::move(typed.value);
  parameter.required = !typed.given;
  return parameter;
}

}  // namespace

Datum ReadDatum(std::string_view text, const Datum& model, bool target) {
  if (target) return Trimmed(text).starts_with('(') ? Datum(ReadPoint(text)) : ReadEntity(text);
  const auto read = [&]<typename T>(const T& /*model*/) -> Datum {
    if constexpr (std::same_as<T, bool>) return ReadFlag(text);
    if constexpr (std::same_as<T, int64_t>) return ReadWhole(text);
    if constexpr (std::same_as<T, double>) return ReadReal(text);
    if constexpr (std::same_as<T, std::string>) return std::string(text);
    if constexpr (std::same_as<T, glm::vec3>) return ReadPoint(text);
    if constexpr (std::same_as<T, Entity>) return ReadEntity(text);
    throw Fault{0, Cat("expected ", DescribeType(model), ", found ", Shown(text)),
                "put a list in [brackets]"};
  };
  return std::visit(read, model);
}

Datum ReadDatum(const Item& item, const Source& source, const Datum& model, bool target) {
  if (item.scalar()) {
    return Scan(item, source,
                [&](std::string_view text) { return ReadDatum(text, model, target); });
  }
  if (item.list() && (target || std::holds_alternative<glm::vec3>(model))) {
    const std::vector<float> axes = ReadCoordinates(item, source, 3);
    return glm::vec3(axes[0], axes[1], axes[2]);
  }
  const auto read = [&]<typename T>(const T& /*model*/) -> Datum {
    if constexpr (kIsList<T>) {
      using Entry = typename T::value_type;
      if (item.children.size() > kMaxListEntries) {
        throw TooMany(item.offset, kMaxListEntries, "entries");
      }
      T list;
      for (size_t i = 0; item.list() && i < item.children.size(); ++i) {
        list.push_back(std::get<Entry>(ReadDatum(*item.children[i], source, Entry{})));
      }
      if (item.list()) return list;
    }
    throw Expected(target ? "a point or an entity" : DescribeType(model), item);
  };
  return std::visit(read, model);
}

std::vector<float> ReadCoordinates(const Item& item, const Source& source, size_t count) {
  const std::string_view cure = count == 2 ? "write [x, y]" : "write [x, y, z]";
  if (!item.list()) throw Expected(Cat(count, " numbers"), item, std::string(cure));
  if (item.children.size() != count) {
    throw Fault{item.offset, Cat("expected ", count, " numbers, found ", item.children.size()),
                std::string(cure)};
  }
  std::vector<float> axes;
  axes.reserve(count);
  for (const Item* axis : item.children) axes.push_back(Scan(*axis, source, ReadFloat));
  return axes;
}

void ReadVariables(const Item& root, DomainBuilder& builder, ErrorLog& log) {
  for (const std::string_view section : {"blackboard", "channels"}) {
    ForEachNamed(root, section, kMaxDeclared, log, [&](const Item& name, const Item& body) {
      log.Try([&] { ReadVariable(name, body, section == "channels", builder, log); },
              Shown(name.text));
      if (!builder.schema().FindInput(name.text)) log.Excuse(name.text);
    });
  }
}

std::vector<Parameter> ReadParameters(const Item& owner, Accepts by_default, ErrorLog& log) {
  std::vector<Parameter> parameters;
  ForEachNamed(owner, "parameters", kMaxParameters, log, [&](const Item& name, const Item& body) {
    parameters.push_back(ReadParameter(name, body, by_default, log));
  });
  return parameters;
}

}  // namespace goap::internal::inline formats
