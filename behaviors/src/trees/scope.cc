#include "behaviors/src/trees/scope.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "behaviors/internal/data.h"
#include "worldstate/internal/names.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline behaviors {
namespace {

bool IsTarget(const Datum& datum) {
  return std::holds_alternative<glm::vec3>(datum) || std::holds_alternative<Entity>(datum);
}

bool IsChoice(const Resolved& resolved) {
  return resolved.expr && resolved.expr->type() == Type::kChoice;
}

Datum ZeroOf(Type type) {
  if (type == Type::kFlag) return false;
  return type >= Type::kReal ? Datum(0.0) : Datum(int64_t{0});
}

std::string_view TypeName(const Resolved& resolved) {
  return IsChoice(resolved) ? Describe(Type::kChoice) : DescribeType(resolved.value);
}

// Empty if the parameter accepts that sort of argument, whatever its type.
std::string_view Refusal(const Resolved& given, Accepts accepts) {
  if (given.placeholder) return {};
  if (accepts == Accepts::kConstant && !given.constant()) return "takes only a constant";
  if (accepts == Accepts::kVariable && given.variable == InputId::kNone)
    return "takes only a variable";
  return {};
}

}  // namespace

std::optional<Expr> AsExpr(const Resolved& resolved) {
  if (resolved.expr) return resolved.expr;
  const std::optional<Value> value = ToValue(resolved.value);
  if (!value) return std::nullopt;
  return resolved.constant() ? Expr(*value) : Expr::Input(resolved.variable, TypeOf(*value));
}

absl::Status CheckParameters(std::span<const Parameter> parameters) {
  std::set<std::string_view> names;
  for (const Parameter& parameter : parameters) {
    const std::string name = Quoted(parameter.name);
    if (absl::Status status = CheckName(parameter.name); !status.ok()) return status;
    if (!names.insert(parameter.name).second) return Invalid("two parameters are called ", name);
    if (!IsFinite(parameter.default_value))
      return Invalid("the default of ", name, " is not finite");
    if (const std::optional<Tuning>& tuning = parameter.tuning) {
      const std::optional<Value> start = ToValue(parameter.default_value);
      if (!start || !IsNumber(TypeOf(*start)) || parameter.accepts == Accepts::kVariable) {
        return Invalid(name, " has a range, which only a number can have");
      }
      if (!(std::abs(tuning->from) <= 1e15 && std::abs(tuning->to) <= 1e15)) {
        return Invalid("the range of ", name, " must lie within -1e15 and 1e15");
      }
    }
    if (parameter.accepts == Accepts::kTarget && !IsTarget(parameter.default_value)) {
      return Invalid("the default of the target ", name, " must be a point or an entity");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Resolved> Scope::LookUp(const Ref& ref) const {
  if (const auto found = parameters_.find(ref.name); found != parameters_.end())
    return found->second;
  if (const std::optional<InputId> variable = schema_.FindInput(ref.name)) return LookUp(*variable);
  if (const std::optional<FactId> fact = schema_.FindFact(ref.name)) {
    return LookUp(Expr::Fact(*fact, schema_[*fact].type()));
  }
  std::vector<std::string> names;
  for (const auto& [name, value] : parameters_) names.push_back(name);
  for (uint32_t i = 0; i < schema_.input_count(); ++i) names.push_back(schema_[InputId{i}].name);
  return Invalid("unknown variable ", Quoted(ref.name),
                 "; there are: ", Listed(names, std::identity()));
}

absl::StatusOr<Resolved> Scope::LookUp(InputId variable) const {
  if (Index(variable) >= schema_.input_count()) {
    return Invalid("a variable handle is not of this domain");
  }
  return Resolved{.value = ModelOf(schema_, variable), .variable = variable};
}

absl::StatusOr<Resolved> Scope::LookUp(const Expr& given) const {
  absl::Status status;
  bool placeholder = false;
  // Subtrees that each pass on `p + p` double it at every level.
  size_t filled_in = 0;
  const Expr expr = Postfix::Replace(given, [&](const Node& node, std::string_view name) {
    const auto found = node.op == Op::kParameter ? parameters_.find(name) : parameters_.end();
    if (found == parameters_.end() || filled_in > kMaxTerms) return std::optional<Expr>();
    const Resolved& argument = found->second;
    placeholder = placeholder || argument.placeholder;
    std::optional<Expr> value = AsExpr(argument);
    const auto* text = std::get_if<std::string>(&argument.value);
    if (text != nullptr && argument.constant()) value = Expr::Named(*text);
    if (value && value->type() == Type::kWhole && node.type == Type::kReal) value = *value * 1.0;
    if (!value || std::min(value->type(), Type::kReal) != node.type) {
      status.Update(Invalid("the parameter ", Quoted(name), " is ", TypeName(argument), ", not ",
                            Describe(node.type)));
    }
    if (value) filled_in += Postfix::Nodes(*value).size();
    return value;
  });
  if (filled_in > kMaxTerms) {
    return Invalid("more than ", kMaxTerms,
                   " operands and operators with the arguments filled in, which is the limit");
  }
  // A placeholder for text is no option of any choice.
  if (!placeholder) status.Update(expr.Check(schema_));
  if (!expr.error().empty()) status.Update(Invalid(expr.error()));
  if (!expr.OldReads().empty()) {
    status.Update(Invalid("old() has no meaning; use it only in a goal's wants or keep_while"));
  }
  if (Has(Postfix::Nodes(expr), Op::kRandom)) {
    status.Update(Invalid("random() has no meaning; use it only in the effects of an outcome"));
  }
  if (!status.ok()) return status;
  if (placeholder) {
    return Resolved{.value = ZeroOf(expr.type()), .expr = expr, .placeholder = true};
  }
  const Node& last = Postfix::Nodes(expr).back();
  if (last.op == Op::kInput) return LookUp(static_cast<InputId>(last.bits));
  if (expr.type() == Type::kChoice || expr.type() == Type::kBig || !expr.Reads().empty() ||
      !expr.InputReads().empty()) {
    return Resolved{.value = ZeroOf(expr.type()), .expr = expr};
  }
  const std::optional<Value> value =
      Evaluate(Postfix::Nodes(expr), nullptr, nullptr, nullptr).As(expr.type());
  if (!value) return Invalid(expr.ToString(schema_), " has no finite value");
  return Resolved{.value = ToDatum(*value)};
}

absl::StatusOr<Resolved> Scope::Resolve(const Argument& argument) const {
  const Argument::Data& data = argument.data();
  if (const auto* ref = std::get_if<Ref>(&data)) return LookUp(*ref);
  if (const auto* variable = std::get_if<InputId>(&data)) return LookUp(*variable);
  if (const auto* expr = std::get_if<Expr>(&data)) return LookUp(*expr);
  if (!IsFinite(std::get<Datum>(data))) return Invalid("a number must be finite");
  return Resolved{.value = std::get<Datum>(data)};
}

absl::StatusOr<Resolved> Scope::Resolve(const Argument& argument,
                                        const Parameter& parameter) const {
  absl::StatusOr<Resolved> given = Resolve(argument);
  if (!given.ok()) return given;
  const std::string name = Cat("the parameter ", Quoted(parameter.name));
  if (const std::string_view refusal = Refusal(*given, parameter.accepts); !refusal.empty()) {
    return Invalid(name, " ", refusal);
  }
  if (parameter.accepts == Accepts::kTarget) {
    if (IsTarget(given->value)) return given;
    return Invalid(name, " is a point or an entity, not ", TypeName(*given));
  }
  const Datum& model = parameter.default_value;
  std::optional<Datum> converted = IsChoice(*given) ? std::nullopt : Convert(given->value, model);
  if (converted && !given->constant() && given->value.index() != model.index()) {
    // Only a scalar can be converted while it is read.
    const std::optional<Expr> whole = AsExpr(*given);
    if (!whole || parameter.accepts == Accepts::kVariable) converted.reset();
    if (converted) given->expr = *whole * 1.0;
    given->variable = InputId::kNone;
  }
  if (!converted) return Invalid(name, " is ", DescribeType(model), ", not ", TypeName(*given));
  given->value = given->constant() ? *converted : model;
  return given;
}

Settings::Values Scope::Bind(std::string_view owner, std::span<const Parameter> parameters,
                             const Arguments& arguments, const ErrorSink& report) const {
  for (const auto& [name, argument] : arguments) {
    if (std::ranges::find(parameters, name, &Parameter::name) != parameters.end()) continue;
    report(name, Cat("unknown parameter ", Quoted(name), " of ", owner,
                     "; it has: ", Listed(parameters, &Parameter::name)));
  }
  Settings::Values values;
  for (const Parameter& parameter : parameters) {
    Resolved& value = values[parameter.name] = {.value = parameter.default_value};
    const auto given = arguments.find(parameter.name);
    if (given == arguments.end()) {
      value.placeholder = parameter.required || parameter.accepts == Accepts::kVariable;
      if (value.placeholder) {
        report(parameter.name, Cat(owner, " needs the parameter ", Quoted(parameter.name)));
      }
    } else if (absl::StatusOr<Resolved> resolved = Resolve(given->second, parameter);
               resolved.ok()) {
      value = *std::move(resolved);
    } else {
      value.placeholder = true;
      report(parameter.name, std::string(resolved.status().message()));
    }
  }
  return values;
}

}  // namespace goap::internal::inline behaviors
