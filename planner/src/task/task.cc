#include "planner/src/task/task.h"

#include <bit>
#include <utility>

#include "planner/src/task/move_pruning.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline planner {
namespace {

// Fields are gathered into chunks of up to a byte. A somewhat wider field is a chunk by itself.
constexpr int kChunkBits = 8;
constexpr int kWidestChunk = 10;
// Past this, tests are made one by one.
constexpr size_t kMostFilterBytes = size_t{512} << 10;

Chunk ChunkOf(const Field& field) { return {field.word, field.shift, field.mask}; }

int Width(const Chunk& chunk) { return std::popcount(chunk.mask); }

bool Adjoins(const Chunk& chunk, const Field& field) {
  return field.word == chunk.word && field.shift == chunk.shift + Width(chunk);
}

}  // namespace

Task::Task(const Rules& rules, const Rule& goal, std::span<const FactId> cost_reads,
           Counters counters)
    : schema_(&rules.domain().schema()),
      relevance_(rules, goal, cost_reads, counters),
      goal_(goal),
      operator_of_(rules.domain().action_count(), kNoOperator),
      all_operators_((relevance_.actions.size() + 63) / 64) {
  std::vector<bool> assumed(schema_->fact_count());
  for (const ActionId action : relevance_.actions) {
    const auto op = static_cast<uint32_t>(rules_.size());
    operator_of_[Index(action)] = op;
    all_operators_[op / 64] |= uint64_t{1} << (op % 64);
    Rule& rule = rules_.emplace_back(rules[action]);
    for (const Test& test : std::exchange(rule.overflow_tests, {})) {
      if (counters == Counters::kMayOverflow) {
        rule.Require(test.fact, test.allowed);
      } else if (!assumed[Index(test.fact)]) {
        assumed[Index(test.fact)] = true;
        assumed_counters_.push_back(Packing::Fields(*schema_)[Index(test.fact)]);
      }
    }
    std::erase_if(rule.changes, [this](const Change& change) {
      return relevance_.interests[Index(change.fact)] == 0;
    });
  }
  LayOut();
  const std::vector<bool> filtered = BuildFilters();
  operators_.reserve(rules_.size());
  for (const Rule& rule : rules_) operators_.push_back(Compile(rule, filtered));
  is_plain_ = word_count_ == 1 && std::ranges::all_of(operators_, [](const Operator& op) {
                return op.kind == Operator::kPatches;
              });
  CompileGoal();
  EstimateTicks();
  allowed_after_ = FindAllowedSuccessors(rules_, relevance_, Packing::Fields(*schema_));
}

void Task::LayOut() {
  fields_.assign(Packing::Fields(*schema_).begin(), Packing::Fields(*schema_).end());
  std::vector<int> bits_used = {0};
  for (const FactId fact : relevance_.facts) {
    const Field& source = Packing::Fields(*schema_)[Index(fact)];
    Field& field = fields_[Index(fact)];
    Place(field, bits_used);
    if (field.type == Type::kBig)
      copies_.push_back({{source.word + 1, 0, source.mask}, field.word + 1, 0});
    FieldCopy* const last = copies_.empty() ? nullptr : &copies_.back();
    if (last != nullptr && Adjoins(last->source, source) &&
        Adjoins({last->word, last->shift, last->source.mask}, field)) {
      last->source.mask |= field.mask << Width(last->source);
    } else {
      copies_.push_back({ChunkOf(source), field.word, field.shift});
    }

    const int width = std::popcount(field.mask);
    if (!chunks_.empty() && Adjoins(chunks_.back(), field) &&
        Width(chunks_.back()) + width <= kChunkBits) {
      chunks_.back().mask |= field.mask << Width(chunks_.back());
    } else if (width <= kWidestChunk) {
      chunks_.push_back(ChunkOf(field));
    }
  }
  word_count_ = bits_used.size();

  helpful_bits_.resize(word_count_);
  for (const FactId fact : relevance_.facts) {
    const Field& part = field(fact);
    const uint8_t interest = part.mask == 1 ? relevance_.interests[Index(fact)] : kExact;
    if ((interest & kUp) != 0) helpful_bits_[part.word].set |= part.mask << part.shift;
    if ((interest & kDown) != 0) helpful_bits_[part.word].cleared |= part.mask << part.shift;
    if (part.type == Type::kBig) helpful_bits_[part.word + 1] = helpful_bits_[part.word];
  }
}

std::vector<bool> Task::BuildFilters() {
  std::vector<std::vector<std::pair<uint32_t, const Test*>>> tests_of(schema_->fact_count());
  for (uint32_t op = 0; op < rules_.size(); ++op) {
    for (const Test& test : rules_[op].tests) tests_of[Index(test.fact)].emplace_back(op, &test);
  }
  std::vector<bool> filtered(schema_->fact_count());
  std::vector<uint64_t> passed;
  size_t bytes = 0;
  for (const Chunk& chunk : chunks_) {
    const size_t values = chunk.mask + 1;
    bytes += values * set_size() * sizeof(uint64_t);
    if (bytes > kMostFilterBytes) break;
    Filter filter = {chunk, std::vector<uint64_t>(values * set_size(), ~uint64_t{0})};
    bool useful = false;
    for (const FactId fact : relevance_.facts) {
      const Field& part = field(fact);
      if (!Covers(chunk, part) || tests_of[Index(fact)].empty()) continue;
      useful = filtered[Index(fact)] = true;
      passed.assign((part.mask + 1) * set_size(), ~uint64_t{0});
      for (const auto& [op, test] : tests_of[Index(fact)]) {
        for (uint64_t value = 0; value <= part.mask; ++value) {
          if (test->allowed.Contains(value)) continue;
          passed[op / 64 * (part.mask + 1) + value] &= ~(uint64_t{1} << (op % 64));
        }
      }
      const uint32_t shift = part.shift - chunk.shift;
      for (size_t index = 0; index < set_size(); ++index) {
        for (size_t value = 0; value < values; ++value) {
          filter.sets[index * values + value] &=
              passed[index * (part.mask + 1) + ((value >> shift) & part.mask)];
        }
      }
    }
    if (useful) filters_.push_back(std::move(filter));
  }
  return filtered;
}

Task::Operator Task::Compile(const Rule& rule, const std::vector<bool>& filtered) const {
  Operator op;
  op.cost = rule.cost;
  for (const Test& test : rule.tests) {
    if (filtered[Index(test.fact)]) continue;
    if (test.allowed.ranges().size() == 1) {
      op.guards.push_back({ChunkOf(field(test.fact)), test.allowed.ranges()[0]});
    } else {
      op.other_tests.push_back(test);
    }
  }
  bool general = !op.other_tests.empty() || !rule.formulas.empty() || !rule.variable_cost.empty();
  for (const Change& change : rule.changes) {
    if (change.kind >= Change::Kind::kMap) {
      general = true;
      continue;
    }
    const Field& target = field(change.fact);
    auto entry = std::ranges::find(op.patches, target.word, &std::pair<uint32_t, Patch>::first);
    if (entry == op.patches.end()) entry = op.patches.insert(entry, {target.word, {}});
    Patch& patch = entry->second;
    patch.add += change.bits << target.shift;
    if (change.kind == Change::Kind::kSet) patch.keep &= ~(target.mask << target.shift);
    if (change.kind == Change::Kind::kClamped)
      op.clamps.push_back({ChunkOf(target), change.domain});
    if (target.word == 0) op.patch = patch;
  }
  if (!op.guards.empty() || !op.clamps.empty()) op.kind = Operator::kBounds;
  if (general) op.kind = Operator::kGeneral;
  return op;
}

void Task::CompileGoal() {
  goal_is_bits_ = goal_.formulas.empty();
  for (const Test& test : goal_.tests) {
    const std::span<const Range> ranges = test.allowed.ranges();
    if (ranges.size() != 1 || ranges[0].low != ranges[0].high) {
      goal_is_bits_ = false;
      continue;
    }
    const Field& tested = field(test.fact);
    if (goal_bits_.empty() || goal_bits_.back().word != tested.word) {
      goal_bits_.push_back({tested.word, 0, 0});
    }
    goal_bits_.back().mask |= tested.mask << tested.shift;
    goal_bits_.back().bits |= ranges[0].low << tested.shift;
  }
}

void Task::EstimateTicks() {
  const auto evaluation = [](const Rule& rule) {
    size_t nodes = rule.variable_cost.size();
    for (const Formula& formula : rule.formulas) nodes += formula.code.size();
    for (const Change& change : rule.changes) {
      if (change.kind == Change::Kind::kGeneral) nodes += change.code.size() + 2;
    }
    return kTicksPerNode * static_cast<Ticks>(nodes);
  };
  Ticks total = 0;
  for (size_t op = 0; op < rules_.size(); ++op) {
    total += evaluation(rules_[op]) + 2 * std::ssize(operators_[op].guards);
  }
  const auto words = static_cast<Ticks>(word_count_);
  candidate_ticks_ = static_cast<Ticks>(set_size() * (2 + filters_.size()));
  apply_ticks_ = (words == 1 ? 4 : 12 + 2 * words) + total / std::max<Ticks>(operator_count(), 1);
  // Most states fail an early condition.
  goal_ticks_ = evaluation(goal_) / 2;
}

double Task::ApplyRest(uint32_t index, const uint64_t* from, uint64_t* to) const {
  const Rule& rule = rules_[index];
  if (!Passes(operators_[index].other_tests, from) || !Hold(rule.formulas, from, from)) return -1;
  for (const Change& change : rule.changes) {
    const Field& target = field(change.fact);
    if (change.kind == Change::Kind::kMap) target.Write(to, change.map[target.Read(from)]);
    if (change.kind != Change::Kind::kGeneral) continue;
    const std::optional<Scalar> value = Fit(target, Evaluate(change.code, from, from));
    if (!value) return -1;
    Store(target, *value, to);
  }
  if (rule.variable_cost.empty()) return rule.cost;
  const Scalar cost = Evaluate(rule.variable_cost, from, from);
  return cost.has_value() ? cost.real() : -1;
}

bool Task::Passes(std::span<const Test> tests, const uint64_t* words) const {
  return std::ranges::all_of(
      tests, [&](const Test& test) { return test.allowed.Contains(field(test.fact).Read(words)); });
}

bool Task::Hold(std::span<const Formula> formulas, const uint64_t* words,
                const uint64_t* old) const {
  return std::ranges::all_of(formulas, [&](const Formula& formula) {
    return Evaluate(formula.code, words, old).is_true();
  });
}

}  // namespace goap::internal::inline planner
