#include "actions/internal/rates.h"

#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <utility>

#include "base/internal/text.h"

namespace goap::internal::inline actions {
namespace {

constexpr std::string_view kUseTimer = "; for anything else use a timer";

// A number as weights of flowing facts. The weight of `FactId::kNone` is the constant.
using Weights = std::map<FactId, Expr>;

// Takes a rate apart, from its leaves up. What reads no flowing fact is kept as it is written.
class Linearizer {
 public:
  explicit Linearizer(const std::vector<bool>& flowing) : flowing_(flowing) {}

  // Nothing unless it is linear.
  std::optional<Weights> Split(Code code) {
    const Part whole = Fold<Part>(code, [&](const Node& node, auto... operands) {
      Part part = {.code = code.first(&node - code.data() + 1).last(node.size)};
      if constexpr (sizeof...(operands) == 0) {
        const auto fact = static_cast<FactId>(node.bits);
        if (node.op == Op::kFact && flowing_[Index(fact)]) part.weights.emplace(fact, 1.0);
      } else if (linear_ && (operands.flows() || ...)) {
        part.weights = Combine(node.op, std::move(operands)...);
      }
      return part;
    });
    return linear_ ? std::optional(WeightsOf(whole)) : std::nullopt;
  }

 private:
  struct Part {
    bool flows() const { return !weights.empty(); }

    Code code;
    Weights weights = {};
  };

  static Weights WeightsOf(Part part) {
    if (!part.flows()) part.weights.emplace(FactId::kNone, Postfix::From(part.code));
    return std::move(part.weights);
  }

  static Weights Each(Weights weights, auto change) {
    for (auto& [fact, weight] : weights) weight = change(std::move(weight));
    return weights;
  }

  static Weights Sum(Weights sum, Weights more) {
    for (auto& [fact, weight] : more) {
      const auto [entry, is_new] = sum.try_emplace(fact, std::move(weight));
      if (!is_new) entry->second = std::move(entry->second) + std::move(weight);
    }
    return sum;
  }

  Weights Combine(Op op, Part x) {
    linear_ = op == Op::kNegate || op == Op::kAsReal || op == Op::kAsBig;
    return Each(std::move(x.weights), [op](Expr w) { return Postfix::Apply(op, std::move(w)); });
  }

  Weights Combine(Op op, Part a, Part b) {
    if (op == Op::kAdd) return Sum(WeightsOf(std::move(a)), WeightsOf(std::move(b)));
    if (op == Op::kSubtract) {
      return Sum(WeightsOf(std::move(a)), Each(WeightsOf(std::move(b)), std::negate()));
    }
    if (op == Op::kMultiply && !a.flows()) std::swap(a, b);
    if ((op == Op::kMultiply || op == Op::kDivide) && !b.flows()) {
      const Expr factor = Postfix::From(b.code);
      return Each(std::move(a.weights),
                  [&](Expr w) { return Postfix::Apply(op, std::move(w), factor); });
    }
    if (op == Op::kThen && !a.flows()) return std::move(b.weights);
    linear_ = op == Op::kElse;
    if (!linear_) return {};
    const Expr test = Postfix::From(Left(a.code));
    a.code = Right(a.code);
    return Sum(Each(WeightsOf(std::move(a)), [&](Expr w) { return If(test, std::move(w), 0); }),
               Each(WeightsOf(std::move(b)), [&](Expr w) { return If(test, 0, std::move(w)); }));
  }

  const std::vector<bool>& flowing_;
  bool linear_ = true;
};

class RateCompiler {
 public:
  RateCompiler(const Schema& schema, std::vector<RateError>& errors)
      : schema_(schema), errors_(errors), depths_(schema.fact_count(), kUnseen) {
    for (uint32_t i = 0; i < schema.fact_count(); ++i) {
      rates_.flowing.push_back(schema[FactId{i}].rate.has_value());
    }
    rates_.places.resize(schema.fact_count());
    rates_.steering.resize(schema.fact_count());
  }

  Rates Compile() && {
    for (uint32_t i = 0; i < schema_.fact_count(); ++i) {
      if (rates_.flowing[i]) Visit(FactId{i});
    }
    return std::move(rates_);
  }

 private:
  static constexpr int kUnseen = -1;

  void Fail(FactId fact, std::string_view field, const auto&... cause) {
    errors_.push_back(
        {fact, field, Cat("the ", field, " of ", Quoted(schema_[fact].name), " ", cause...)});
  }

  // Adds the fact after its sources, and returns how many facts the longest row up to it has.
  int Visit(FactId fact) {
    if (const auto first = std::ranges::find(path_, fact); first != path_.end()) {
      std::string cycle;
      for (const FactId each : std::span(first, path_.end())) cycle += schema_[each].name + " -> ";
      Fail(fact, "rate", "depends on that fact itself: ", cycle, schema_[fact].name,
           "; for growth that feeds on itself use a timer");
      return 0;
    }
    int& depth = depths_[Index(fact)];
    if (depth != kUnseen) return depth;
    if (path_.size() > kMaxCascade) return kMaxCascade;
    path_.push_back(fact);
    depth = 1;
    Rate rate = {.fact = fact, .shared = schema_[fact].shared};
    for (auto& [source, weight] : Split(fact)) {
      NoteSteering(weight);
      if (source == FactId::kNone) {
        rate.constant = std::move(weight);
        continue;
      }
      depth = std::max(depth, Visit(source) + 1);
      rate.sources.push_back({rates_.places[Index(source)], std::move(weight)});
    }
    path_.pop_back();
    if (depth == kMaxCascade + 1) {
      Fail(fact, "rate", "ends a row of more than ", kMaxCascade, " facts with rates", kUseTimer);
    }
    rate.per_member = rate.shared && FirstOwn(*schema_[fact].rate);
    AddCap(rate);
    AddSweeps(rate);
    rates_.places[Index(fact)] = static_cast<uint32_t>(rates_.all.size());
    rates_.all.push_back(std::move(rate));
    return depth;
  }

  Weights Split(FactId fact) {
    const Expr expr = InTypeOf(fact, *schema_[fact].rate);
    std::optional<Weights> weights = Linearizer(rates_.flowing).Split(Postfix::Nodes(expr));
    if (!weights) {
      Fail(fact, "rate", "is not linear in the facts that have rates, such as ",
           Quoted(schema_[*FirstFlowing(expr)].name),
           "; it may only add them up and scale them, so for anything else use a timer");
      return {};
    }
    for (const auto& [source, weight] : *weights) {
      if (!weight.error().empty()) Fail(fact, "rate", "cannot be taken apart: ", weight.error());
    }
    return std::move(*weights);
  }

  void AddCap(Rate& rate) {
    const std::optional<Expr>& cap = schema_[rate.fact].cap;
    if (!cap) return;
    if (const std::optional<FactId> flowing = FirstFlowing(*cap)) {
      Fail(rate.fact, "cap", "reads ", Quoted(schema_[*flowing].name),
           ", and both have rates; change one of them with a timer");
    }
    if (const std::optional<FactId> own = FirstOwn(*cap); own && rate.shared) {
      Fail(rate.fact, "cap", "reads ", Quoted(schema_[*own].name),
           ", which differs from member to member; make that shared too");
    }
    rate.cap = InTypeOf(rate.fact, *cap);
    NoteSteering(*cap);
  }

  // What other members add to a rate is not known.
  void AddSweeps(Rate& rate) const {
    const Fact& fact = schema_[rate.fact];
    const Expr top = rate.cap ? Max(Min(*rate.cap, fact.max), fact.min) : fact.max;
    const Expr speed = InTypeOf(rate.fact, *fact.rate);
    rate.sweeps.push_back({rate.per_member || speed > 0, {rate.fact, top}});
    rate.sweeps.push_back({rate.per_member || speed < 0, {rate.fact, fact.min}});
  }

  Expr InTypeOf(FactId fact, const Expr& expr) const {
    return schema_[fact].type() == Type::kBig ? AsBig(expr) : expr;
  }

  void NoteSteering(const Expr& expr) {
    for (const FactId fact : expr.Reads()) rates_.steering[Index(fact)] = true;
    rates_.operations += 16 + std::ssize(Postfix::Nodes(expr));
  }

  static std::optional<FactId> FirstRead(const Expr& expr, auto test) {
    const std::vector<FactId> reads = expr.Reads();
    const auto found = std::ranges::find_if(reads, test);
    return found != reads.end() ? std::optional(*found) : std::nullopt;
  }
  std::optional<FactId> FirstFlowing(const Expr& expr) const {
    return FirstRead(expr, [&](FactId fact) { return rates_.Flows(fact); });
  }
  std::optional<FactId> FirstOwn(const Expr& expr) const {
    return FirstRead(expr, [&](FactId fact) { return !schema_[fact].shared; });
  }

  const Schema& schema_;
  std::vector<RateError>& errors_;
  Rates rates_;
  std::vector<int> depths_;
  std::vector<FactId> path_;
};

}  // namespace

Rates Rates::Compile(const Schema& schema, std::vector<RateError>& errors) {
  return RateCompiler(schema, errors).Compile();
}

bool Rates::Touches(std::span<const Effect> effects) const {
  return !all.empty() && std::ranges::any_of(effects, [&](const Effect& effect) {
    return Flows(effect.fact) || ReadsFlow(effect.value);
  });
}

void Rates::Watch(Code code, const State* old, Drift& drift) const {
  if (!ReadsAny(code, flowing)) return drift.Watch(code, old);
  for (const Node& node : code) {
    if (node.op == Op::kFact) drift.Watch(static_cast<FactId>(node.bits));
  }
}

void Rates::WatchSettings(Drift& drift) const {
  for (const Rate& rate : all) {
    drift.Watch(rate.constant);
    for (const Rate::Source& source : rate.sources) drift.Watch(source.weight);
    if (rate.cap) drift.Watch(*rate.cap);
  }
}

}  // namespace goap::internal::inline actions
