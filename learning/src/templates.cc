#include "goap/templates.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/internal/text.h"
#include "goap/fuzzy.h"
#include "goap/random.h"
#include "learning/src/numbers.h"

namespace goap {
namespace {

using internal::Invalid;
using internal::IsShare;
using internal::Quoted;

struct Template {
  std::string_view name;
  const Tree* tree;
};

// In the order of their names.
absl::StatusOr<std::vector<Template>> Suitable(std::string_view kind, double difficulty,
                                               const Library& library, const Domain& domain,
                                               const Registry& registry) {
  if (!IsShare(difficulty)) return Invalid("the difficulty must be from 0 to 1");
  const std::vector<LibraryError> errors = library.Check(domain, registry);
  if (!errors.empty()) return Invalid(errors.front().ToString());
  std::vector<Template> suitable;
  for (const auto& [name, definition] : library.definitions()) {
    const Tree* tree = std::get_if<Tree>(&definition);
    if (tree == nullptr || (tree->tags.empty() && tree->counters.empty())) continue;
    for (const Parameter& parameter : tree->parameters) {
      if (parameter.tuning || (!parameter.required && parameter.accepts != Accepts::kVariable)) {
        continue;
      }
      return Invalid("the template ", Quoted(name), " needs an argument for ",
                     Quoted(parameter.name), "; give it a default or a range");
    }
    if (tree->min_difficulty <= difficulty &&
        (tree->kinds.empty() || std::ranges::count(tree->kinds, kind) > 0)) {
      suitable.push_back({name, tree});
    }
  }
  return suitable;
}

Argument ArgumentFor(const Parameter& parameter, double difficulty, const Domain& domain) {
  const auto& [from, to, follows] = *parameter.tuning;
  const bool whole = std::holds_alternative<int64_t>(parameter.default_value);
  if (follows.empty()) return internal::Tuned(parameter, from + (to - from) * difficulty);
  const Expr value = from + (to - from) * Degree(*FindVariable<double>(domain, follows));
  return whole ? Floor(value + 0.5) : value;
}

TreeNode Use(const Template& used, double difficulty, double variety, Random& random,
             const Domain& domain) {
  Arguments arguments;
  for (const Parameter& parameter : used.tree->parameters) {
    if (!parameter.tuning) continue;
    const double stray = variety * (2 * random.Fraction() - 1);
    arguments.emplace(parameter.name,
                      ArgumentFor(parameter, std::clamp(difficulty + stray, 0.0, 1.0), domain));
  }
  return nodes::Subtree(used.name, std::move(arguments));
}

Expr Fit(const Tree& counter, const Domain& domain) {
  std::optional<Expr> distance;
  for (const auto& [trait, value] : counter.counters) {
    const Expr gap = Abs(*FindVariable<double>(domain, trait) - value);
    distance = distance ? *distance + gap : gap;
  }
  return 1 - *distance / counter.counters.size();
}

TreeNode Endless(TreeNode node) { return nodes::Repeat(nodes::ForceSuccess(std::move(node))); }

absl::StatusOr<TreeNode> IfItCompiles(TreeNode root, const Library& library, const Domain& domain,
                                      const Registry& registry) {
  absl::Status status = Compile(root, domain, registry, library).status();
  if (!status.ok()) return status;
  return root;
}

}  // namespace

absl::StatusOr<TreeNode> GenerateTree(const Recipe& recipe, const Library& library,
                                      const Domain& domain, const Registry& registry) {
  if (!IsShare(recipe.variety)) return Invalid("the variety must be from 0 to 1");
  absl::StatusOr<std::vector<Template>> unused =
      Suitable(recipe.kind, recipe.difficulty, library, domain, registry);
  if (!unused.ok()) return unused.status();

  Random random(recipe.seed);
  std::vector<TreeNode> branches;
  for (const Slot& slot : recipe.slots) {
    if (slot.easy < 0 || slot.hard < 0) {
      return Invalid("the slot ", Quoted(slot.tag), " has a negative count");
    }
    std::vector<Template> tagged;
    for (const Template& each : *unused) {
      if (std::ranges::count(each.tree->tags, slot.tag) > 0) tagged.push_back(each);
    }
    if (tagged.empty() && slot.easy > 0 && slot.hard > 0) {
      return Invalid("no template with the tag ", Quoted(slot.tag), " is left for the kind ",
                     Quoted(recipe.kind), " at difficulty ", recipe.difficulty);
    }
    const auto count = static_cast<size_t>(
        std::round(slot.easy + static_cast<double>(slot.hard - slot.easy) * recipe.difficulty));
    std::vector<TreeNode> drawn;
    while (drawn.size() < count && !tagged.empty()) {
      const Template next = tagged[internal::Below(tagged.size(), random)];
      const auto is_next = [&](const Template& each) { return each.tree == next.tree; };
      std::erase_if(tagged, is_next);
      std::erase_if(*unused, is_next);
      drawn.push_back(Use(next, recipe.difficulty, recipe.variety, random, domain));
    }
    if (&slot == &recipe.slots.back() && drawn.size() > 1) {
      branches.push_back(nodes::RandomSelector(std::move(drawn)));
    } else {
      branches.insert(branches.end(), drawn.begin(), drawn.end());
    }
  }
  if (branches.empty()) return Invalid("the recipe takes no template at this difficulty");
  return IfItCompiles(Endless(nodes::ReactiveSelector(std::move(branches))), library, domain,
                      registry);
}

absl::StatusOr<TreeNode> GenerateCounters(const CounterOptions& options, const Library& library,
                                          const Domain& domain, const Registry& registry) {
  if (options.usual.kind.empty()) return Invalid("there is no usual tree");
  if (!IsShare(options.min_fit) || !IsShare(options.margin)) {
    return Invalid("the least fit and the margin must be from 0 to 1");
  }
  const absl::StatusOr<std::vector<Template>> suitable =
      Suitable(options.kind, options.difficulty, library, domain, registry);
  if (!suitable.ok()) return suitable.status();

  // A branch that ended would be chosen afresh, without the margin.
  std::vector<TreeNode> branches = {nodes::Scored(options.min_fit, Endless(options.usual))};
  Random unused;
  for (const Template& counter : *suitable) {
    if (counter.tree->counters.empty()) continue;
    TreeNode tuned = Use(counter, options.difficulty, /*variety=*/0, unused, domain);
    branches.push_back(
        nodes::Scored(Fit(*counter.tree, domain),
                      Endless(nodes::ReactiveSelector({std::move(tuned), options.usual}))));
  }
  if (branches.size() == 1) {
    return Invalid("no template with counters suits the kind ", Quoted(options.kind),
                   " at difficulty ", options.difficulty);
  }
  return IfItCompiles(nodes::ScoreSelector(std::move(branches), options.margin), library, domain,
                      registry);
}

}  // namespace goap
