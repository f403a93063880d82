#include "agents/internal/expression_record.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "agents/internal/save_format.h"
#include "agents/src/data/lists.h"
#include "base/internal/text.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline agents {
namespace {

struct Operation {
  Op op;
  std::string_view name;
};

// Saves depend on these names.
constexpr auto kOperations = std::to_array<Operation>({
    {Op::kNot, "not"},         {Op::kNegate, "negate"},
    {Op::kFloor, "floor"},     {Op::kCeil, "ceil"},
    {Op::kAbs, "abs"},         {Op::kSqrt, "sqrt"},
    {Op::kAdd, "+"},           {Op::kSubtract, "-"},
    {Op::kMultiply, "*"},      {Op::kDivide, "/"},
    {Op::kModulo, "%"},        {Op::kMin, "min"},
    {Op::kMax, "max"},         {Op::kEqual, "=="},
    {Op::kNotEqual, "!="},     {Op::kLess, "<"},
    {Op::kLessEqual, "<="},    {Op::kGreater, ">"},
    {Op::kGreaterEqual, ">="}, {Op::kAnd, "and"},
    {Op::kOr, "or"},           {Op::kLogistic, "logistic"},
    {Op::kDegree, "degree"},   {Op::kRamp, "ramp"},
    {Op::kRound, "round"},     {Op::kLog, "log"},
    {Op::kLog10, "log10"},     {Op::kExp, "exp"},
    {Op::kPow, "pow"},         {Op::kThen, "then"},
    {Op::kElse, "else"},       {Op::kAsReal, "real"},
    {Op::kAsBig, "big"},       {Op::kScale, "scale"},
    {Op::kRandom, "random"},   {Op::kCapped, "capped"},
});
static_assert(kOperations.size() == Index(Op::kOr) - Index(Op::kNot) + 1);

Record::Entry SaveNode(const Schema& schema, const Node& node) {
  if (node.op == Op::kFact || node.op == Op::kOld) {
    return {node.op == Op::kOld ? "old" : "fact",
            Record(schema[static_cast<FactId>(node.bits)].name)};
  }
  if (node.op == Op::kInput)
    return {"variable", Record(schema[static_cast<InputId>(node.bits)].name)};
  if (node.op != Op::kConstant) {
    return {"op", Record(std::string(FindEntry(kOperations, node.op, &Operation::op)->name))};
  }
  const Scalar value = ConstantOf(node);
  if (node.type == Type::kFlag) return {"flag", Record(value.is_true())};
  if (node.type == Type::kWhole) return {"whole", Record(value.bits)};
  if (node.type == Type::kReal) return {"real", Record(value.real())};
  return {"option", Record(std::string(schema.OptionName(Option::FromId(node.bits))))};
}

class ExpressionReader {
 public:
  explicit ExpressionReader(const Renaming& renaming) : renaming_(renaming) {}

  // Whether every fact was found.
  const absl::Status& status() const { return status_; }

  Expr Read(Archive& archive) {
    std::vector<Expr> stack;
    for (Archive& node : Items(archive, "postfix")) {
      if (!node.Has("op", false)) {
        stack.push_back(Leaf(node));
        // No deeper one was ever saved, and building it would take quadratic time.
        if (std::ssize(stack) <= kMaxStackDepth) continue;
        archive.Fail("postfix", "is nested too deeply");
        return false;
      }
      const auto* operation =
          FindEntry(kOperations, Get<std::string>(node, "op"), &Operation::name);
      if (operation == nullptr || std::ssize(stack) < Arity(operation->op)) {
        node.Fail("op", "is unknown or lacks an operand");
        return false;
      }
      Expr last = std::move(stack.back());
      stack.pop_back();
      if (Arity(operation->op) == 1) {
        stack.push_back(Postfix::Apply(operation->op, std::move(last)));
      } else {
        stack.back() = Postfix::Apply(operation->op, std::move(stack.back()), std::move(last));
      }
    }
    if (stack.size() == 1) return std::move(stack.back());
    archive.Fail("postfix", "is not one expression");
    return false;
  }

 private:
  template <typename T>
  static T Get(Archive& node, std::string_view key) {
    T value = {};
    node.Field(key, value);
    return value;
  }

  Expr Leaf(Archive& node) {
    if (node.Has("flag", false)) return Get<bool>(node, "flag");
    if (node.Has("whole", false)) return Get<int64_t>(node, "whole");
    if (node.Has("real", false)) return Get<double>(node, "real");
    if (node.Has("option", false)) {
      const auto name = Get<std::string>(node, "option");
      const std::optional<Option> option = renaming_.FindOption(name);
      return Expr::Named(option ? renaming_.domain().schema().OptionName(*option) : name);
    }
    if (node.Has("derived", false)) {
      const Expr expr = DerivedNamed(Get<std::string>(node, "derived"));
      return node.Has("as_old", false) ? Old(expr) : expr;
    }
    if (node.Has("variable", false)) return VariableNamed(Get<std::string>(node, "variable"));
    const bool old = node.Has("old", false);
    const auto name = Get<std::string>(node, old ? "old" : "fact");
    const std::optional<FactId> fact = renaming_.FindFact(name);
    // A stored price may have become a derived one.
    if (!fact && renaming_.domain().schema().FindDerived(name)) {
      return old ? Old(DerivedNamed(name)) : DerivedNamed(name);
    }
    if (!fact) {
      status_.Update(Invalid("the fact ", Quoted(name), " no longer exists"));
      return false;
    }
    const Expr expr = Expr::Fact(*fact, renaming_.domain().schema()[*fact].type());
    return old ? Old(expr) : expr;
  }

  Expr DerivedNamed(const std::string& name) {
    const Schema& schema = renaming_.domain().schema();
    const std::optional<DerivedId> id =
        renaming_.Follow(name, [&](std::string_view next) { return schema.FindDerived(next); });
    if (id) return Postfix::Reference(schema, *id);
    status_.Update(Invalid("the derived value ", Quoted(name), " no longer exists"));
    return false;
  }

  Expr VariableNamed(const std::string& name) {
    const Schema& schema = renaming_.domain().schema();
    const std::optional<InputId> id = renaming_.FindInput(name);
    if (id && schema[*id].start) return Expr::Input(*id, TypeOf(*schema[*id].start));
    status_.Update(Invalid("the variable ", Quoted(name), " no longer exists"));
    return false;
  }

  const Renaming& renaming_;
  absl::Status status_;
};

}  // namespace

Record SaveExpression(const Schema& schema, const Expr& expr) {
  // From the end, so that a derived value is met before its parts. It is saved by its name, and so
  // follows a change of its definition.
  Record::List nodes;
  for (Code rest = Postfix::Nodes(expr); !rest.empty();) {
    const Node& node = rest.back();
    const Code part = rest.last(node.derived != 0 ? node.size : 1);
    rest = rest.first(rest.size() - part.size());
    if (node.derived == 0) {
      nodes.emplace_back(Record::Map{SaveNode(schema, node)});
      continue;
    }
    Record& named = nodes.emplace_back();
    named["derived"] = Record(schema[static_cast<DerivedId>(node.derived - 1)].name);
    if (Has(part, Op::kOld) && !Has(part, Op::kFact)) named["as_old"] = Record(true);
  }
  std::ranges::reverse(nodes);
  Record record;
  record["postfix"] = Record(std::move(nodes));
  return record;
}

absl::StatusOr<Expr> ReadExpression(Archive& archive, const Renaming& renaming) {
  ExpressionReader reader(renaming);
  Expr expr = reader.Read(archive);
  if (!reader.status().ok()) return reader.status();
  return expr;
}

}  // namespace goap::internal::inline agents
