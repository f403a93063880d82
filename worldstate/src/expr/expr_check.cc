// Checks that an expression's names are those of a schema.

#include <string>
#include <vector>

#include "base/internal/text.h"
#include "goap/expr.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap {
namespace {

using internal::Node;
using internal::Op;
using internal::Quoted;

bool IsInputOf(const Schema& schema, const Node& node) {
  if (node.bits >= schema.input_count()) return false;
  const std::optional<Value>& start = schema[static_cast<InputId>(node.bits)].start;
  return start && TypeOf(*start) == node.type;
}

// The leaves that an expression of a choice can give. Only `if` has more than one.
std::vector<const Node*> Alternatives(internal::Code choice) {
  std::vector<const Node*> leaves;
  for (std::vector<internal::Code> rest = {choice}; !rest.empty();) {
    const internal::Code part = rest.back();
    rest.pop_back();
    if (part.size() == 1) {
      leaves.push_back(part.data());
    } else {
      rest.insert(rest.end(), {internal::Right(internal::Left(part)), internal::Right(part)});
    }
  }
  return leaves;
}

}  // namespace

absl::Status Expr::Check(const Schema& schema) const {
  if (!error_.empty()) return internal::Invalid(error_);
  for (const Node& node : nodes_) {
    if (node.op == Op::kParameter) {
      return internal::Invalid("unknown parameter ", Quoted(NameOf(node.bits)));
    }
    if (node.op == Op::kInput && !IsInputOf(schema, node)) {
      return internal::Invalid("a variable handle is not of this domain");
    }
    if (node.derived > schema.derived_count()) {
      return internal::Invalid("a derived value's handle is not of this domain");
    }
    if (node.op != Op::kFact && node.op != Op::kOld) continue;
    if (node.bits >= schema.fact_count() ||
        internal::Packing::Fields(schema)[node.bits].type != node.type) {
      return internal::Invalid("a fact handle is not of this domain");
    }
  }
  return CheckOptions(schema);
}

absl::Status Expr::CheckOptions(const Schema& schema) const {
  for (size_t i = 2; i < nodes_.size(); ++i) {
    if (!internal::IsComparison(nodes_[i].op) || nodes_[i - 1].type != Type::kChoice) continue;
    const internal::Code comparison = internal::Code(nodes_).first(i + 1).last(nodes_[i].size);
    internal::Code fact = internal::Left(comparison);
    internal::Code other = internal::Right(comparison);
    if (fact.back().op != Op::kFact && fact.back().op != Op::kOld) std::swap(fact, other);
    if (fact.back().op != Op::kFact && fact.back().op != Op::kOld) continue;
    const auto choice = static_cast<FactId>(fact.back().bits);
    for (const Node* option : Alternatives(other)) {
      if (option->op != Op::kConstant ||
          Encode(internal::Packing::Fields(schema)[Index(choice)], ConstantOf(*option))) {
        continue;
      }
      std::string name(NameOf(option->bits));
      if (name.empty()) name = schema.ToString(Option::FromId(option->bits));
      return internal::Invalid(Quoted(name), " is not an option of ", Quoted(schema[choice].name));
    }
  }
  return absl::OkStatus();
}

}  // namespace goap
