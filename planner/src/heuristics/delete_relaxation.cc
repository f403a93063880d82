#include "planner/src/heuristics/delete_relaxation.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "planner/src/task/costs.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/monotonicity.h"

namespace goap::internal::inline planner {
namespace {

using Atom = DeleteRelaxation::Atom;
using Achievement = DeleteRelaxation::Achievement;
using Nested = std::vector<std::vector<uint32_t>>;

// Whether the change might take its fact from outside the set to inside.
bool MightEnter(const Change& change, const ValueSet& set, const Field& field) {
  if (set.empty()) return false;
  if (change.kind == Change::Kind::kSet) return set.Contains(change.bits);
  return (change.delta.rise > 0 && set.ranges().back().low > 0) ||
         (change.delta.fall > 0 && set.ranges().front().high < Top(field));
}

bool MightMove(const Rule& rule, std::span<const Dependence> dependences) {
  return std::ranges::any_of(dependences, [&](const Dependence& read) {
    const Change* change = rule.FindChange(read.fact);
    return change != nullptr && (read.fact_directions() & change->delta.directions()) != 0;
  });
}

// Equal code has an equal key.
using CodeKey = std::vector<uint64_t>;
void AppendKey(Code code, CodeKey& key) {
  for (const Node& node : code) {
    key.insert(key.end(),
               {static_cast<uint64_t>(node.op) << 8 | static_cast<uint64_t>(node.type), node.bits});
  }
}

void AddOnce(std::vector<uint32_t>& list, uint32_t item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(item);
}

class RelaxationBuilder {
 public:
  RelaxationBuilder(const Task& task, DeleteRelaxation& result)
      : task_(task),
        result_(result),
        increments_(task.schema().fact_count()),
        tests_of_(task.schema().fact_count()),
        literals_of_(task.schema().fact_count()),
        quantities_of_(task.schema().fact_count()) {}

  void Build() {
    const uint32_t count = result_.goal_operator = task_.operator_count();
    result_.changes.resize(task_.schema().fact_count());
    for (const Rule& rule : task_.rules()) {
      for (const Change& change : rule.changes) {
        result_.changes[Index(change.fact)] = true;
        if (change.kind != Change::Kind::kSet) increments_[Index(change.fact)] = true;
      }
    }
    result_.atoms.resize(2);
    preconditions_.resize(count + 1);
    add_effects_.resize(count + 1);
    add_effects_[count] = {{count, DeleteRelaxation::kGoal, DeleteRelaxation::kNone}};
    for (uint32_t op = 0; op <= count; ++op) {
      const Rule& rule = op < count ? task_.rules()[op] : task_.goal();
      std::vector<uint32_t> atoms;
      for (const Test& test : rule.tests) AddTest(test, atoms);
      for (const Formula& formula : rule.formulas) AddCondition({formula.code}, atoms);
      if (atoms.empty()) atoms.push_back(DeleteRelaxation::kAlways);
      preconditions_[op] = std::move(atoms);
    }
    links_of_.resize(preconditions_.size());
    for (uint32_t op = 0; op < count; ++op) AddEffects(op);
    Factor();
    IndexLists();
  }

 private:
  // A range of a whole number that moves by steps is a lower bound and an upper one.
  void AddTest(const Test& test, std::vector<uint32_t>& atoms) {
    const Field& field = task_.field(test.fact);
    if (field.type != Type::kWhole || !increments_[Index(test.fact)] ||
        test.allowed.ranges().size() != 1) {
      return AddOnce(atoms, AtomFor(test, 0));
    }
    const Range range = test.allowed.ranges().front();
    if (range.low > 0) AddOnce(atoms, AtomFor({test.fact, ValueSet({range.low, Top(field)})}, 1));
    if (range.high < Top(field))
      AddOnce(atoms, AtomFor({test.fact, ValueSet({0, range.high})}, -1));
  }

  // With a `weight`, the test is a bound on the fact times that.
  uint32_t AtomFor(const Test& test, double weight) {
    const auto [entry, added] = tests_.try_emplace({test.fact, test.allowed}, result_.atoms.size());
    if (!added) return entry->second;
    Atom atom = {.kind = Atom::Kind::kTest, .test = test};
    if (weight != 0) {
      const Range range = test.allowed.ranges().front();
      const double bound =
          Decode(task_.field(test.fact), weight > 0 ? range.low : range.high).real();
      SetBound({.terms = {{weight, LeafOf(test.fact)}},
                .constant = -weight * bound,
                .constant_size = std::abs(bound)},
               atom);
    } else {
      tests_of_[Index(test.fact)].push_back(entry->second);
    }
    return Add(std::move(atom));
  }

  Code LeafOf(FactId fact) {
    return {&result_.leaves.emplace_front(
                Node{.op = Op::kFact, .type = Type::kWhole, .bits = Index(fact)}),
            1};
  }

  void AddCondition(Literal condition, std::vector<uint32_t>& atoms) {
    std::vector<Literal> conjuncts;
    AppendConjuncts(condition, Negations::kPushInward, conjuncts);
    for (const Literal literal : conjuncts) {
      const std::optional<Order> order = AsOrder(literal);
      if (!order || order->op == Op::kNotEqual) {
        AddOnce(atoms, AtomFor(literal));
      } else if (order->op == Op::kEqual) {
        AddOnce(atoms, AtomFor(Order{order->more, Op::kGreaterEqual, order->less}));
        AddOnce(atoms, AtomFor(Order{order->less, Op::kGreaterEqual, order->more}));
      } else {
        AddOnce(atoms, AtomFor(*order));
      }
    }
  }

  uint32_t AtomFor(const Order& order) {
    CodeKey key = {static_cast<uint64_t>(order.op), order.more.size()};
    AppendKey(order.more, key);
    AppendKey(order.less, key);
    const auto [entry, added] = formulas_.try_emplace(std::move(key), result_.atoms.size());
    if (!added) return entry->second;
    LinearForm form;
    form.Add(1, order.more);
    form.Add(-1, order.less);
    if (form.exact && order.op == Op::kGreater) form.constant -= 1;
    Atom atom = {.kind = Atom::Kind::kOrder, .order = order};
    SetBound(std::move(form), atom);
    return Add(std::move(atom));
  }

  uint32_t AtomFor(Literal literal) {
    CodeKey key = {literal.negated};
    AppendKey(literal.code, key);
    if (const auto known = formulas_.find(key); known != formulas_.end()) return known->second;

    Nested sides;
    if (const std::optional<Order> order = AsOrder(literal)) {
      sides = {{AtomFor(Order{order->more, Op::kGreater, order->less})},
               {AtomFor(Order{order->less, Op::kGreater, order->more})}};
    } else if (literal.code.back().op == (literal.negated ? Op::kAnd : Op::kOr)) {
      // The sides of an `or` are the negations of its negation's conjuncts.
      std::vector<Literal> negations;
      AppendConjuncts({literal.code, !literal.negated}, Negations::kPushInward, negations);
      for (const auto& [code, negated] : negations)
        AddCondition({code, !negated}, sides.emplace_back());
    }
    const uint32_t atom = formulas_[key] = Add(
        {.kind = sides.empty() ? Atom::Kind::kLiteral : Atom::Kind::kDerived, .literal = literal});
    for (std::vector<uint32_t>& side : sides) {
      add_effects_.push_back(
          {{static_cast<uint32_t>(preconditions_.size()), atom, DeleteRelaxation::kNone}});
      preconditions_.push_back(std::move(side));
    }
    if (!sides.empty()) return atom;
    result_.atom_ticks += kTicksPerNode * std::ssize(literal.code);
    for (const Dependence& read : DependencesOf(literal.code, literal.negated ? kDown : kUp,
                                                task_.schema(), Overflow::kCounts)) {
      literals_of_[Index(read.fact)].emplace_back(atom, read.fact_directions());
    }
    return atom;
  }

  uint32_t Add(Atom atom) {
    const auto index = static_cast<uint32_t>(result_.atoms.size());
    if (atom.quantity != DeleteRelaxation::kNone) bounds_of_[atom.quantity].push_back(index);
    result_.atoms.push_back(std::move(atom));
    result_.atom_ticks += 6;
    return index;
  }

  // Makes the atom say that the form is at least 0.
  void SetBound(LinearForm form, Atom& atom) {
    atom.threshold = -form.constant;
    atom.threshold_size = form.constant_size;
    CodeKey key = {form.exact};
    for (const auto& [weight, code] : form.terms) {
      key.push_back(std::bit_cast<uint64_t>(weight));
      AppendKey(code, key);
    }
    const auto [entry, added] = quantities_.try_emplace(std::move(key), result_.quantities.size());
    atom.quantity = entry->second;
    if (!added) return;

    int changing = 0;
    double size = 0;
    for (const auto& [weight, code] : form.terms) {
      changing += ReadsAny(code, result_.changes);
      const Interval range = Enclose(code, task_.schema());
      size += std::abs(weight) * std::max(-range.low.real(), range.high.real());
      result_.atom_ticks += code.size() == 1 ? 4 : kTicksPerNode * std::ssize(code);
      for (const Node& node : code) {
        if (node.op == Op::kFact) quantities_of_[node.bits].push_back(atom.quantity);
      }
    }
    result_.quantities.push_back(
        {std::move(form.terms), form.exact, form.exact || changing <= 1 ? 0 : size});
    bounds_of_.emplace_back();
  }

  void AddEffects(uint32_t op) {
    std::vector<uint32_t> atoms;
    std::vector<uint32_t> quantities;
    for (const Change& change : task_.rules()[op].changes) {
      const size_t fact = Index(change.fact);
      // A choice can have thousands of tests of one option each, so those are looked up.
      const bool looks_up = change.kind == Change::Kind::kSet;
      if (looks_up) {
        const auto point = tests_.find({change.fact, ValueSet({change.bits, change.bits})});
        if (point != tests_.end() &&
            result_.atoms[point->second].quantity == DeleteRelaxation::kNone)
          atoms.push_back(point->second);
      }
      for (const uint32_t atom : looks_up ? WideTestsOf(fact) : tests_of_[fact]) {
        if (MightEnter(change, result_.atoms[atom].test.allowed, task_.field(change.fact)))
          atoms.push_back(atom);
      }
      for (const auto& [atom, directions] : literals_of_[fact]) {
        if ((directions & change.delta.directions()) != 0) atoms.push_back(atom);
      }
      quantities.insert(quantities.end(), quantities_of_[fact].begin(), quantities_of_[fact].end());
    }
    for (std::vector<uint32_t>* list : {&atoms, &quantities}) {
      std::ranges::sort(*list);
      list->erase(std::unique(list->begin(), list->end()), list->end());
    }

    for (const uint32_t atom : atoms)
      add_effects_[op].push_back({op, atom, DeleteRelaxation::kNone});
    for (const uint32_t quantity : quantities) {
      const auto link = static_cast<uint32_t>(result_.links.size());
      result_.links.push_back({op, quantity, result_.GainOf(task_, op, quantity, nullptr)});
      links_of_[op].push_back(link);
      if (!result_.links[link].gain.may_help) continue;
      for (const uint32_t atom : bounds_of_[quantity]) add_effects_[op].push_back({op, atom, link});
    }
  }

  // The tests of a fact that allow more than one value.
  const std::vector<uint32_t>& WideTestsOf(size_t fact) {
    const auto [entry, added] = wide_tests_.try_emplace(fact);
    for (const uint32_t atom :
         added ? std::span<const uint32_t>(tests_of_[fact]) : std::span<const uint32_t>()) {
      if (result_.atoms[atom].test.allowed.count() > 1) entry->second.push_back(atom);
    }
    return entry->second;
  }

  void Factor() {
    Nested achievers(result_.atoms.size());
    for (const std::vector<Achievement>& effects : add_effects_) {
      for (const Achievement& effect : effects) achievers[effect.atom].push_back(effect.op);
    }
    Nested unfactored = preconditions_;
    for (uint32_t atom = 0; atom < achievers.size(); ++atom) {
      std::vector<uint32_t> shared = SharedPreconditions(achievers[atom]);
      if (shared.empty()) continue;
      const uint32_t stand_in = Add({.kind = Atom::Kind::kStandIn});
      for (const uint32_t op : achievers[atom]) {
        add_effects_[op].front().atom = stand_in;
        std::erase_if(preconditions_[op],
                      [&](uint32_t need) { return std::ranges::count(shared, need) > 0; });
        if (preconditions_[op].empty()) preconditions_[op].push_back(DeleteRelaxation::kAlways);
      }
      shared.push_back(stand_in);
      add_effects_.push_back(
          {{static_cast<uint32_t>(preconditions_.size()), atom, DeleteRelaxation::kNone}});
      preconditions_.push_back(shared);
      unfactored.push_back(std::move(shared));
      links_of_.emplace_back();
    }
    result_.unfactored_preconditions = Lists(unfactored);
  }

  // None unless there are several operators of the task, and each does nothing else.
  std::vector<uint32_t> SharedPreconditions(std::span<const uint32_t> ops) const {
    const auto is_simple = [&](uint32_t op) {
      return op < result_.goal_operator && add_effects_[op].size() == 1 &&
             add_effects_[op].front().link == DeleteRelaxation::kNone;
    };
    if (ops.size() < 2 || !std::ranges::all_of(ops, is_simple)) return {};
    std::vector<uint32_t> shared = preconditions_[ops.front()];
    std::erase(shared, DeleteRelaxation::kAlways);
    for (const uint32_t op : ops) {
      std::erase_if(
          shared, [&](uint32_t need) { return std::ranges::count(preconditions_[op], need) == 0; });
    }
    return shared;
  }

  void IndexLists() {
    Nested precondition_of(result_.atoms.size());
    std::vector<std::vector<Achievement>> achievers(result_.atoms.size());
    for (uint32_t op = 0; op < preconditions_.size(); ++op) {
      for (const uint32_t atom : preconditions_[op]) precondition_of[atom].push_back(op);
      for (const Achievement& effect : add_effects_[op]) achievers[effect.atom].push_back(effect);
    }
    Nested suppliers(result_.quantities.size());
    for (uint32_t link = 0; link < result_.links.size(); ++link) {
      if (result_.links[link].gain.may_help)
        suppliers[result_.links[link].quantity].push_back(link);
    }
    result_.operator_count = static_cast<uint32_t>(preconditions_.size());
    result_.preconditions = Lists(preconditions_);
    result_.add_effects = Lists(add_effects_);
    result_.links_of = Lists(links_of_);
    result_.precondition_of = Lists(precondition_of);
    result_.achievers = Lists(achievers);
    result_.suppliers = Lists(suppliers);
  }

  const Task& task_;
  DeleteRelaxation& result_;

  std::map<std::pair<FactId, ValueSet>, uint32_t> tests_;
  std::map<CodeKey, uint32_t> formulas_;
  std::map<CodeKey, uint32_t> quantities_;

  // By fact.
  std::vector<bool> increments_;
  Nested tests_of_;
  std::map<size_t, std::vector<uint32_t>> wide_tests_;
  std::vector<std::vector<std::pair<uint32_t, Directions>>> literals_of_;
  Nested quantities_of_;
  // By quantity.
  Nested bounds_of_;
  // By operator.
  Nested preconditions_;
  std::vector<std::vector<Achievement>> add_effects_;
  Nested links_of_;
};

}  // namespace

DeleteRelaxation::DeleteRelaxation(const Task& task) { RelaxationBuilder(task, *this).Build(); }

DeleteRelaxation::Gain DeleteRelaxation::GainOf(const Task& task, uint32_t op, uint32_t quantity,
                                                const uint64_t* words) const {
  const Rule& rule = task.rules()[op];
  Gain gain;
  double size = 0;
  for (const auto& [weight, code] : quantities[quantity].terms) {
    if (code.size() > 1) {
      const auto reads = [&](const Change& change) { return Reads(code, change.fact); };
      if (std::ranges::none_of(rule.changes, reads)) continue;
      gain.varies = true;
      // Finding the directions allocates, so a search goes without them.
      if (words != nullptr || MightMove(rule, DependencesOf(code, weight > 0 ? kUp : kDown,
                                                            task.schema(), Overflow::kCounts))) {
        gain.may_help = true;
        gain.most = kInfinity;
      }
      continue;
    }
    const auto fact = static_cast<FactId>(code[0].bits);
    const Change* change = code[0].op == Op::kFact ? rule.FindChange(fact) : nullptr;
    if (change == nullptr) continue;
    const double helpful = weight > 0 ? change->delta.rise : change->delta.fall;
    gain.may_help = gain.may_help || helpful > 0;
    const std::optional<Increment> increment = AsIncrement(change->code, fact);
    if (increment && (words != nullptr ? !ReadsAny(increment->amount, changes)
                                       : IsConstant(increment->amount))) {
      const double amount = (increment->op == Op::kAdd ? weight : -weight) *
                            task.Evaluate(increment->amount, words, words).real();
      gain.usual += amount;
      size += std::abs(amount);
      gain.most += task.field(fact).clamp ? std::max(amount, 0.0) : amount;
    } else {
      gain.varies = true;
      gain.assigns = gain.assigns || !increment;
      gain.most += helpful > 0 ? helpful * std::abs(weight) : 0;
    }
  }
  // Doubles add whole numbers exactly only so far. Beyond that, nothing is claimed.
  if (!(size < 0x1p53)) gain.most = kInfinity;
  if (quantities[quantity].exact && gain.most <= 0) gain.may_help = false;
  return gain;
}

}  // namespace goap::internal::inline planner
