#include "formats/src/trees/argument_reader.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/internal/text.h"
#include "behaviors/internal/data.h"
#include "formats/internal/characters.h"
#include "formats/internal/literal.h"
#include "formats/internal/names.h"
#include "formats/src/domain/datum_reader.h"
#include "formats/src/expr/expr_parser.h"
#include "formats/src/syntax/fields.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline formats {
namespace {

bool IsWord(std::string_view text) {
  return !text.empty() && !IsDigit(text[0]) && std::ranges::all_of(text, IsNameByte);
}

// A plain number is a constant, as it is in C++.
Argument Simplest(Expr expr) {
  const Node& last = Postfix::Nodes(expr).back();
  if (last.op != Op::kConstant || !IsNumber(last.type)) return expr;
  return ToDatum(*ConstantOf(last).As(last.type));
}

}  // namespace

Argument ArgumentReader::Read(const Item& item, const Parameter& parameter) const {
  const Datum& model = parameter.default_value;
  if (parameter.accepts == Accepts::kVariable) return Name(item, "variable");
  if (item.scalar()) {
    return Scan(item, source_, [&](std::string_view text) { return FromText(text, parameter); });
  }
  if (item.list() && std::holds_alternative<bool>(model)) {
    std::optional<Expr> all;
    for (const Item* entry : Entries(item)) {
      all = all ? std::move(*all) && Condition(*entry) : Condition(*entry);
      RefuseFaulty(*all, entry->offset);
    }
    return all ? Argument(std::move(*all)) : Argument(true);
  }
  const Item* const text = item.Find("text");
  const bool literal =
      text != nullptr && item.size() == 1 && std::holds_alternative<std::string>(model);
  return ReadDatum(literal ? *text : item, source_, model, parameter.accepts == Accepts::kTarget);
}

Expr ArgumentReader::Condition(const Item& item) const {
  return Scan(item, source_, [&](std::string_view text) {
    Expr expr = Expression(text);
    if (expr.type() == Type::kFlag) return expr;
    throw Fault{0, Cat("expected a condition, not ", Describe(expr.type()))};
  });
}

Ref ArgumentReader::Name(const Item& item, std::string_view what) const {
  if (!item.scalar()) throw Expected(Cat("the name of a ", what), item);
  return Scan(item, source_, [&](std::string_view text) { return NameFromText(text, what); });
}

Argument ArgumentReader::ValueFor(const Item& item, const Ref& receiver) const {
  const Parameter wanted = *Find(receiver.name);
  if (!item.scalar()) return Read(item, wanted);
  return Scan(item, source_,
              [&](std::string_view text) { return FromText(text, wanted, receiver.name); });
}

Arguments ArgumentReader::Assignment(const Item& item) const {
  return Scan(item, source_, [&](std::string_view text) { return AssignmentFromText(text); });
}

Argument ArgumentReader::FromText(std::string_view text, const Parameter& parameter,
                                  std::string_view receiver) const {
  const Datum& model = parameter.default_value;
  const std::string_view word = Trimmed(text);
  const std::optional<Parameter> named = Find(word);
  if (std::holds_alternative<std::string>(model)) {
    const bool names_text = named && std::holds_alternative<std::string>(named->default_value);
    // A variable is no constant, but the argument of a parameter may be.
    const bool may_bind = parameter.accepts != Accepts::kConstant ||
                          std::ranges::count(parameters_, word, &Parameter::name) > 0;
    return names_text && may_bind ? Argument(RefTo(word)) : std::string(text);
  }
  const std::optional<FactId> fact = domain_.FindFact(receiver);
  if (fact && domain_.schema()[*fact].type() == Type::kChoice) return Expression(text, receiver);
  if (named) return RefTo(word);
  if (std::holds_alternative<bool>(model) && AsFlag(word)) return *AsFlag(word);
  if (ToValue(model)) return Simplest(Expression(text));
  if (IsWord(word) && word != "none") return NameFromText(text, "variable");
  return ReadDatum(text, model, parameter.accepts == Accepts::kTarget);
}

Ref ArgumentReader::NameFromText(std::string_view text, std::string_view what) const {
  const std::string_view name = Trimmed(text);
  if (Find(name)) return RefTo(name);
  RefuseLookalikes(text);
  const bool channel = what == "channel";
  const Schema& schema = domain_.schema();
  Suggester suggester(name);
  for (const Parameter& parameter : parameters_) suggester.Consider(parameter.name);
  for (uint32_t i = 0; i < schema.input_count(); ++i) {
    if (!channel || schema[InputId{i}].channel) suggester.Consider(schema[InputId{i}].name);
  }
  for (uint32_t i = 0; !channel && i < schema.fact_count(); ++i) {
    suggester.Consider(schema[FactId{i}].name);
  }
  throw Fault{0, Cat("unknown ", what, " ", Shown(name)),
              suggester.Cure(Cat("declare it under ", channel ? "channels" : "blackboard"))};
}

Arguments ArgumentReader::AssignmentFromText(std::string_view text) const {
  const auto name_of = [&](std::string_view part) {
    return ScanPart(text, Trimmed(part), [&](auto name) { return NameFromText(name, "variable"); });
  };
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    const std::string_view words = Trimmed(text);
    const bool spelled = words.size() > 3 && words.starts_with("not") && IsSpace(words[3]);
    const size_t negation = spelled ? 4 : words.starts_with('!') ? 1 : 0;
    const Ref flag = name_of(words.substr(negation));
    if (!std::holds_alternative<bool>(Find(flag.name)->default_value)) {
      throw Fault{negation, Cat(Shown(flag.name), " is not a flag"),
                  Cat("write ", flag.name, " = value")};
    }
    return {{"variable", flag}, {"value", negation == 0}};
  }

  const char sign = equals > 0 ? text[equals - 1] : '=';
  const bool updates = sign == '+' || sign == '-' || sign == '*';
  const Ref receiver = name_of(text.substr(0, updates ? equals - 1 : equals));
  const std::string_view rest = Trimmed(text.substr(equals + 1));
  if (rest.empty() || rest.starts_with('=')) {
    throw Fault{equals, "expected a value after =", Cat("write ", receiver.name, " = value")};
  }
  if (!updates) {
    const auto read = [&](std::string_view value) {
      const Parameter wanted = *Find(receiver.name);
      const bool takes_text = std::holds_alternative<std::string>(wanted.default_value);
      if (takes_text && Unquoted(value) != value) return Argument(std::string(Unquoted(value)));
      RefuseCurlyQuotes(value);
      return FromText(value, wanted, receiver.name);
    };
    return {{"variable", receiver}, {"value", ScanPart(text, rest, read)}};
  }
  const Expr before = Expression(receiver.name);
  const Expr amount = ScanPart(text, rest, [&](std::string_view part) { return Expression(part); });
  const Expr after = sign == '+'   ? before + amount
                     : sign == '-' ? before - amount
                                   : before * amount;
  RefuseFaulty(after, equals - 1);
  return {{"variable", receiver}, {"value", after}};
}

std::optional<Parameter> ArgumentReader::Find(std::string_view name) const {
  Parameter found = {.accepts = Accepts::kAnything};
  const Schema& schema = domain_.schema();
  const auto parameter = std::ranges::find(parameters_, name, &Parameter::name);
  if (parameter != parameters_.end()) {
    found.default_value = ModelOf(parameter->default_value);
  } else if (const std::optional<InputId> input = schema.FindInput(RefTo(name).name)) {
    found.default_value = ModelOf(schema, *input);
  } else if (const std::optional<FactId> fact = schema.FindFact(RefTo(name).name)) {
    const bool choice = schema[*fact].type() == Type::kChoice;
    found.default_value = choice ? Datum(int64_t{0}) : ToDatum(schema[*fact].start);
  } else {
    return std::nullopt;
  }
  return found;
}

Ref ArgumentReader::RefTo(std::string_view name) const {
  const bool is_parameter = std::ranges::count(parameters_, name, &Parameter::name) > 0;
  return {std::string(is_parameter ? name : AsDeclared(name, domain_.schema()))};
}

Expr ArgumentReader::Expression(std::string_view text, std::string_view receiver) const {
  return ReadExprWithin(text, domain_.schema(), parameters_, receiver);
}

}  // namespace goap::internal::inline formats
