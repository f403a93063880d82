#include "formats/src/expr/expr_parser.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/internal/text.h"
#include "behaviors/internal/data.h"
#include "formats/internal/characters.h"
#include "formats/internal/literal.h"
#include "formats/internal/names.h"
#include "formats/src/expr/lexer.h"
#include "formats/src/syntax/limits.h"
#include "goap/fuzzy.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline formats {
namespace {

// How tightly operators bind, loosest first.
enum class Level : uint8_t { kOr, kAnd, kComparison, kSum, kProduct, kOperand };

struct Infix {
  std::string_view sign;
  Level level;
  Expr (*apply)(Expr, Expr);
};

// clang-format off
constexpr Infix kInfixes[] = {
    {"or",  Level::kOr,         &goap::operator||},
    {"||",  Level::kOr,         &goap::operator||},
    {"and", Level::kAnd,        &goap::operator&&},
    {"&&",  Level::kAnd,        &goap::operator&&},
    {"==",  Level::kComparison, &goap::operator==},
    {"=",   Level::kComparison, &goap::operator==},
    {"!=",  Level::kComparison, &goap::operator!=},
    {"<",   Level::kComparison, &goap::operator<},
    {"<=",  Level::kComparison, &goap::operator<=},
    {">",   Level::kComparison, &goap::operator>},
    {">=",  Level::kComparison, &goap::operator>=},
    {"+",   Level::kSum,        &goap::operator+},
    {"-",   Level::kSum,        &goap::operator-},
    {"*",   Level::kProduct,    &goap::operator*},
    {"/",   Level::kProduct,    &goap::operator/},
    {"%",   Level::kProduct,    &goap::operator%},
};
// clang-format on

const Infix* FindInfix(const Token& token) {
  if (token.kind != Token::Kind::kSign) return nullptr;
  const auto* infix = std::ranges::find(kInfixes, token.text, &Infix::sign);
  return infix == std::end(kInfixes) ? nullptr : infix;
}

using Operands = std::span<Expr>;

template <Expr (*kApply)(Expr)>
Expr OfOne(Operands x) {
  return kApply(std::move(x[0]));
}

template <Expr (*kApply)(Expr, Expr)>
Expr OfMany(Operands x) {
  for (Expr& next : x.subspan(1)) x[0] = kApply(std::move(x[0]), std::move(next));
  return std::move(x[0]);
}

struct Function {
  std::string_view name;
  Expr (*apply)(Operands);
  // How many arguments it takes, and that in words.
  size_t count = 1;
  std::string_view takes = "one value";
  bool takes_more = false;
};

constexpr Function kFunctions[] = {
    {"min", OfMany<Min>, 2, "two numbers", true},
    {"max", OfMany<Max>, 2, "two numbers", true},
    {"floor", OfOne<Floor>},
    {"ceil", OfOne<Ceil>},
    {"abs", OfOne<Abs>},
    {"sqrt", OfOne<Sqrt>},
    {"round", OfOne<Round>},
    {"pow", OfMany<Pow>, 2, "a base and an exponent"},
    {"exp", OfOne<Exp>},
    {"log", OfOne<Log>},
    {"log10", OfOne<Log10>},
    {"if", [](Operands x) { return If(std::move(x[0]), std::move(x[1]), std::move(x[2])); }, 3,
     "a test and two values"},
    {"random", OfMany<RandomBetween>, 2, "the least and the greatest number"},
    {"old", OfOne<Old>},
    {"rising", [](Operands x) { return Rising(x[0], x[1], x[2]); }, 3, "x, from and to"},
    {"falling", [](Operands x) { return Falling(x[0], x[1], x[2]); }, 3, "x, from and to"},
    {"triangle", [](Operands x) { return Triangle(x[0], x[1], x[2], x[3]); }, 4,
     "x and three corners"},
    {"trapezoid", [](Operands x) { return Trapezoid(x[0], x[1], x[2], x[3], x[4]); }, 5,
     "x and four corners"},
    {"logistic", [](Operands x) { return Logistic(x[0], x[1], x[2]); }, 3,
     "x, a midpoint and a steepness"},
    {"degree", OfOne<Degree>},
    {"fuzzy_and", OfMany<FuzzyAnd>, 2, "two degrees", true},
    {"fuzzy_or", OfMany<FuzzyOr>, 2, "two degrees", true},
    {"fuzzy_not", OfOne<FuzzyNot>},
};

// The meaning of a lone name depends on what it is compared with: in `at == home`, `home` is an
// option even if a flag has that name too. So a name is looked up only once its peer is known.
struct Operand {
  std::optional<Expr> expr = {};  // Empty for a lone name.
  Token name = {};
};

Fault TooLong(size_t offset) { return TooMany(offset, kMaxTerms, "operands and operators"); }

Expr Checked(Expr expr, const Token& at) {
  RefuseFaulty(expr, at.offset);
  return expr;
}

class Parser {
 public:
  Parser(std::string_view text, const Schema& schema, std::span<const Parameter> parameters = {})
      : lexer_(text), schema_(schema), parameters_(parameters) {}

  Expr WholeExpr(std::string_view receiver = {}) {
    Expr expr = Resolve(Parse(Level::kOr), {.name = {Token::Kind::kName, 0, receiver}});
    ExpectEnd();
    return expr;
  }

  Effect WholeEffect() {
    const bool negated = lexer_.Take("not") || lexer_.Take("!");
    const Token name = lexer_.Peek();
    const std::optional<FactId> fact = FindFact(name);
    if (name.kind == Token::Kind::kName && schema_.FindInput(name.text)) {
      throw Fault{name.offset, Cat("an effect cannot change the variable ", Shown(name.text)),
                  "make it a fact, or set it in a tree"};
    }
    if (FindDerived(name)) {
      throw Fault{name.offset, Cat("an effect cannot change the derived value ", Shown(name.text)),
                  "change the facts that it is made of"};
    }
    if (!fact && name.kind == Token::Kind::kName) throw UnknownName(name);
    if (!fact) throw Unexpected("a fact", kEffectForms);
    lexer_.Take();
    const Type type = schema_[*fact].type();
    if (lexer_.Peek().kind == Token::Kind::kEnd) {
      if (type == Type::kFlag) return {*fact, !negated};
      throw Fault{name.offset, Cat(Shown(name.text), " is ", Describe(type), ", not a flag"),
                  Cat("write ", name.text, " = value")};
    }
    const Token sign = lexer_.Peek();
    if (negated || !(sign.Is("=") || sign.Is("+=") || sign.Is("-=") || sign.Is("*="))) {
      throw Unexpected(negated ? "the end" : "=, +=, -= or *=", kEffectForms);
    }
    lexer_.Take();
    Expr value = Resolve(Parse(Level::kOr), {.name = name});
    ExpectEnd();
    if (sign.Is("=")) return {*fact, std::move(value)};
    const Infix* infix = FindInfix({Token::Kind::kSign, 0, sign.text.substr(0, 1)});
    return {*fact, Checked(infix->apply(Expr::Fact(*fact, type), std::move(value)), sign)};
  }

 private:
  static constexpr std::string_view kEffectForms =
      "an effect is \"flag\", \"not flag\" or \"fact = value\"";

  Fault Unexpected(std::string_view expected, std::string_view cure = {}) const {
    const Token& found = lexer_.Peek();
    if (found.Is(",") && FollowsCommaInNumber(lexer_.text(), found.offset + 1)) {
      return CommaInNumber(found.offset);
    }
    return {found.offset, Cat("expected ", expected, ", found ", found.Describe()),
            std::string(cure)};
  }

  void ExpectEnd() const {
    const Token& next = lexer_.Peek();
    if (next.kind == Token::Kind::kEnd) return;
    if (next.Is(",")) throw Unexpected("an operator", "put a list in [brackets]");
    if (next.Is("+=") || next.Is("-=") || next.Is("*=")) {
      throw Unexpected("an operator", "only an effect changes a fact");
    }
    constexpr std::string_view kWords[] = {"and", "or"};
    throw Unexpected("an operator", Suggester(next.text).ConsiderAll(kWords).Cure());
  }

  // Parses all that binds at least as tightly as `loosest`.
  Operand Parse(Level loosest) {
    Operand left = ParseOperand();
    bool compared = false;
    for (const Infix* infix = nullptr;
         (infix = FindInfix(lexer_.Peek())) != nullptr && infix->level >= loosest;) {
      const Token sign = lexer_.Take();
      const bool compares = infix->level == Level::kComparison;
      if (compares && std::exchange(compared, true)) {
        throw Fault{sign.offset, "comparisons cannot be chained", "write a < b and b < c"};
      }
      if (sign.Is("%") && lexer_.Peek().kind == Token::Kind::kEnd) {
        throw Unexpected("a value", "% is the remainder, so write 5% as 0.05");
      }
      Operand right = Parse(static_cast<Level>(static_cast<int>(infix->level) + 1));
      if (!left.expr && compares) {
        Expr first = Resolve(left, right);
        right.expr = Resolve(right, left);
        left.expr = std::move(first);
      }
      if (!left.expr) left.expr = Resolve(left);
      Expr second = compares ? Resolve(std::move(right), left) : Resolve(std::move(right));
      left = {Checked(infix->apply(std::move(*left.expr), std::move(second)), sign)};
    }
    return left;
  }

  Operand ParseNested(Level loosest, const Token& opener) {
    if (++depth_ > kMaxNesting) throw TooDeep(opener.offset);
    Operand operand = Parse(loosest);
    --depth_;
    return operand;
  }

  Operand ParseOperand() {
    const Token token = lexer_.Peek();
    if (lexer_.Take("not") || lexer_.Take("!")) {
      return {Checked(!Resolve(ParseNested(Level::kComparison, token)), token)};
    }
    if (lexer_.Take("-") || lexer_.Take("+")) {
      // The sign belongs to the number, or the lowest whole number could not be written.
      if (lexer_.Peek().kind == Token::Kind::kNumber && !FindFact(lexer_.Peek())) {
        return {Number(Cat(token.text, lexer_.Take().text), token.offset)};
      }
      Expr operand = Resolve(ParseNested(Level::kOperand, token));
      return {Checked(token.Is("-") ? -std::move(operand) : std::move(operand) + 0, token)};
    }
    if (lexer_.Take("(")) {
      Operand inner = ParseNested(Level::kOr, token);
      if (!lexer_.Take(")")) throw Unexpected("\")\"");
      return inner;
    }
    if (token.kind == Token::Kind::kSign || token.kind == Token::Kind::kEnd) {
      throw Unexpected("a value");
    }
    lexer_.Take();
    if (token.kind == Token::Kind::kName && lexer_.Take("(")) return {ParseCall(token)};
    if (token.text == "if" && lexer_.Peek().kind == Token::Kind::kName) {
      throw Unexpected("\"(\"", "write if(test, yes, no)");
    }
    return {.name = token};
  }

  Expr ParseCall(const Token& name) {
    const auto* function = std::ranges::find(kFunctions, name.text, &Function::name);
    if (function == std::end(kFunctions)) {
      Suggester suggester(name.text);
      std::string all;
      for (const Function& known : kFunctions) {
        suggester.Consider(known.name);
        all += Cat(all.empty() ? "there are " : ", ", known.name);
      }
      throw Fault{name.offset, Cat("unknown function ", Shown(name.text)), suggester.Cure(all)};
    }
    const std::string cure = Cat(name.text, " takes ", function->takes);
    if (lexer_.Peek().Is(")")) throw Unexpected("a value", cure);
    std::vector<Expr> arguments;
    size_t terms = 0;
    do {
      terms +=
          Postfix::Nodes(arguments.emplace_back(Resolve(ParseNested(Level::kOr, name)))).size();
      if (terms > kMaxTerms) throw TooLong(name.offset);
    } while ((arguments.size() < function->count || function->takes_more) && lexer_.Take(","));
    if (arguments.size() < function->count) throw Unexpected("a comma", cure);
    Expr result = Checked(function->apply(arguments), name);
    if (!lexer_.Take(")")) throw Unexpected("\")\"", lexer_.Peek().Is(",") ? cure : "");
    return result;
  }

  // Without a decimal point a number is whole, unless its exponent makes that impossible.
  static Expr Number(std::string_view text, size_t offset) {
    const Numeral numeral = *ScanNumeral(text);
    if (numeral.whole && !numeral.has_point) return *numeral.whole;
    if (!numeral.real && numeral.big) return *numeral.big;
    if (!numeral.real) throw Fault{offset, Cat(Shown(text), " is too large for a number")};
    if (numeral.has_point || numeral.has_exponent) return *numeral.real;
    throw Fault{offset, Cat(Shown(text), " does not fit the 64 bits of a whole number"),
                "add .0 to make it real"};
  }

  std::optional<FactId> FindFact(const Token& token) const {
    if (token.kind != Token::Kind::kName && token.kind != Token::Kind::kNumber) return std::nullopt;
    if (std::ranges::count(parameters_, token.text, &Parameter::name) > 0) return std::nullopt;
    return schema_.FindFact(AsDeclared(token.text, schema_));
  }

  std::optional<DerivedId> FindDerived(const Token& token) const {
    if (token.kind != Token::Kind::kName || schema_.derived_count() == 0) return std::nullopt;
    if (std::ranges::count(parameters_, token.text, &Parameter::name) > 0) return std::nullopt;
    return schema_.FindDerived(AsDeclared(token.text, schema_));
  }

  // A parameter or a variable. Throws if it is of a type that expressions cannot read.
  std::optional<Expr> FindVariable(const Token& token) const {
    if (token.kind != Token::Kind::kName) return std::nullopt;
    const auto parameter = std::ranges::find(parameters_, token.text, &Parameter::name);
    const bool hides = parameter != parameters_.end();
    const std::optional<InputId> input = schema_.FindInput(AsDeclared(token.text, schema_));
    if (!hides && !input) return std::nullopt;
    const Datum model = hides ? ModelOf(parameter->default_value) : ModelOf(schema_, *input);
    // A tree is given an option as text.
    if (hides && std::holds_alternative<std::string>(model)) {
      return Expr::Parameter(token.text, Type::kChoice);
    }
    const std::optional<Value> scalar = ToValue(model);
    if (!scalar) {
      throw Fault{token.offset, Cat(Shown(token.text), " is ", DescribeType(model)),
                  "an expression reads only flags and numbers"};
    }
    return hides ? Expr::Parameter(token.text, TypeOf(*scalar))
                 : Expr::Input(*input, TypeOf(*scalar));
  }

  Fault UnknownName(const Token& name) const {
    Suggester suggester(name.text);
    for (const Parameter& parameter : parameters_) suggester.Consider(parameter.name);
    for (uint32_t i = 0; i < schema_.fact_count(); ++i) {
      const Fact& fact = schema_[FactId{i}];
      if (fact.implicit) continue;
      if (fact.kind != KindId::kNone && fact.name.ends_with(Cat(".", name.text))) {
        return {name.offset, Cat("unknown fact ", Shown(name.text)),
                Cat("did you mean ", Shown(fact.name), "?")};
      }
      suggester.Consider(fact.name);
    }
    for (uint32_t i = 0; i < schema_.input_count(); ++i)
      suggester.Consider(schema_[InputId{i}].name);
    for (uint32_t i = 0; i < schema_.derived_count(); ++i)
      suggester.Consider(schema_[DerivedId{i}].name);
    suggester.Consider("not");
    const bool only_facts = parameters_.empty() && schema_.input_count() == 0;
    return {name.offset, Cat("unknown fact ", only_facts ? "" : "or variable ", Shown(name.text)),
            suggester.Cure(IsDigit(name.text[0]) ? "a number has no unit" : ""),
            std::string(name.text)};
  }

  // Looks up a lone name, which is compared with or assigned to `peer`.
  Expr Resolve(Operand operand, const Operand& peer = {}) const {
    if (operand.expr) return std::move(*operand.expr);
    const Token& name = operand.name;
    const std::optional<FactId> peer_fact = FindFact(peer.name);
    std::optional<Type> peer_type;
    if (peer_fact) peer_type = schema_[*peer_fact].type();
    if (const std::optional<Expr> variable = FindVariable(peer.name)) peer_type = variable->type();
    if (const std::optional<DerivedId> id = FindDerived(peer.name))
      peer_type = schema_[*id].expr.type();
    if (peer.expr) peer_type = peer.expr->type();

    const std::optional<FactId> fact = FindFact(name);
    const bool is_option = schema_.OptionName(Option(name.text)) == name.text && !name.text.empty();
    if (is_option && peer_type == Type::kChoice &&
        (!fact || schema_[*fact].type() != Type::kChoice)) {
      return Expr::Named(name.text);
    }
    if (fact) return Expr::Fact(*fact, schema_[*fact].type());
    if (const std::optional<DerivedId> id = FindDerived(name))
      return Postfix::Reference(schema_, *id);
    if (std::optional<Expr> variable = FindVariable(name)) return std::move(*variable);
    if (name.kind == Token::Kind::kNumber) return Number(name.text, name.offset);
    // `on` and `off` are likely names of flags, so they are values only beside one.
    if (const std::optional<bool> flag = AsFlag(name.text)) {
      if (peer_type == Type::kFlag || (!is_option && name.text != "on" && name.text != "off"))
        return *flag;
    }
    if (is_option) return Expr::Named(name.text);
    if (const std::optional<Numeral> numeral = ScanNumeral(name.text);
        numeral && numeral->length == name.text.size() && name.kind == Token::Kind::kName) {
      return Number(name.text, name.offset);
    }
    if (peer_fact && peer_type == Type::kChoice) {
      Fault fault = UnknownOption(name.offset, name.text, schema_[*peer_fact]);
      fault.unknown_name = name.text;
      throw fault;
    }
    if (name.kind == Token::Kind::kQuoted) {
      throw Fault{name.offset, Cat("unknown option ", Shown(name.text)),
                  "only an option may stand in quotes"};
    }
    throw UnknownName(name);
  }

  Lexer lexer_;
  const Schema& schema_;
  std::span<const Parameter> parameters_;
  size_t depth_ = 0;
};

}  // namespace

void RefuseFaulty(const Expr& expr, size_t offset) {
  if (!expr.error().empty()) throw FaultOf(offset, expr.error());
  if (Postfix::Nodes(expr).size() > kMaxTerms) throw TooLong(offset);
}

Expr ReadExpr(std::string_view text, const Schema& schema) {
  return Parser(text, schema).WholeExpr();
}

Effect ReadEffect(std::string_view text, const Schema& schema) {
  return Parser(text, schema).WholeEffect();
}

Expr ReadExprWithin(std::string_view text, const Schema& schema,
                    std::span<const Parameter> parameters, std::string_view receiver) {
  return Parser(text, schema, parameters).WholeExpr(receiver);
}

}  // namespace goap::internal::inline formats
