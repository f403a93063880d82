#include "agents/src/data/box.h"

#include <cstdint>
#include <limits>

#include "worldstate/internal/postfix.h"

namespace goap::internal::inline agents {
namespace {

struct Encloser {
  Bounds operator()(const Node& node) const {
    if (node.op == Op::kConstant) return Bounds::Exactly(ConstantOf(node));
    return (node.op == Op::kOld ? old : now)[static_cast<FactId>(node.bits)];
  }
  Bounds operator()(const Node& node, const Bounds& a) const { return Compute(node.op, a); }
  Bounds operator()(const Node& node, const Bounds& a, const Bounds& b) const {
    return Compute(node.op, a, b);
  }

  const Box& now;
  const Box& old;
};

}  // namespace

Bounds Join(const Bounds& a, const Bounds& b) {
  if (!a.known() || !b.known()) return Bounds::Unknown();
  return {IsLess(b.low, a.low) ? b.low : a.low, IsLess(a.high, b.high) ? b.high : a.high};
}

Bounds RangeOf(const Field& field) {
  if (field.type == Type::kChoice) {
    return {Scalar::Whole(std::numeric_limits<int64_t>::min()),
            Scalar::Whole(std::numeric_limits<int64_t>::max())};
  }
  const auto kind = field.type == Type::kReal ? Scalar::Kind::kReal : Scalar::Kind::kWhole;
  return {{field.min, kind}, {field.max, kind}};
}

Box::Box(const State& state) {
  bounds_.reserve(state.schema().fact_count());
  for (uint32_t i = 0; i < state.schema().fact_count(); ++i) {
    bounds_.push_back(Bounds::Exactly(ValueOf(state, FactId{i})));
  }
}

Bounds Box::Enclose(Code code, const Box* old) const {
  return Fold<Bounds>(code, Encloser{*this, old != nullptr ? *old : *this});
}

bool Box::AlwaysHolds(const Expr& condition, const Box* old) const {
  const Bounds bounds = Enclose(Postfix::Nodes(condition), old);
  return bounds.is_single() && bounds.low.is_true();
}

bool Box::NeverHolds(const Expr& condition, const Box* old) const {
  const Bounds bounds = Enclose(Postfix::Nodes(condition), old);
  return bounds.is_single() && !bounds.low.is_true();
}

}  // namespace goap::internal::inline agents
