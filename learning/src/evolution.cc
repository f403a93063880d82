#include "goap/evolution.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "agents/internal/renaming.h"
#include "agents/internal/save_format.h"
#include "base/internal/text.h"
#include "goap/archive.h"
#include "goap/random.h"
#include "learning/src/mutator.h"
#include "learning/src/numbers.h"
#include "learning/src/saved_tree.h"

namespace goap {
namespace {

using internal::Invalid;

// A tree that no mutation fits gives a copy of itself.
constexpr int kAttemptsPerMutation = 32;

absl::Status CheckEvolutionOptions(const EvolutionOptions& options) {
  if (options.population < 2 || options.population > 65536) {
    return Invalid("the population must be from 2 to 65536");
  }
  if (options.mutations < 1 || options.mutations > 64) {
    return Invalid("the number of mutations must be from 1 to 64");
  }
  const double total = options.tune + options.swap + options.rewire;
  if (std::min({options.tune, options.swap, options.rewire}) < 0 || !std::isfinite(total) ||
      total == 0) {
    return Invalid("the weights of the mutations must be at least 0, and one of them more");
  }
  if (!internal::IsShare(options.step)) return Invalid("the step must be from 0 to 1");
  if (options.max_depth > internal::kMaxSavedDepth) {
    return Invalid("the depth can be at most ", internal::kMaxSavedDepth);
  }
  return absl::OkStatus();
}

}  // namespace

struct Evolution::Data {
  struct Member {
    TreeNode tree = {};
    BehaviorPtr behavior = {};
    int64_t born = 0;
  };

  absl::StatusOr<Member> Admit(TreeNode tree, int64_t born) const {
    if (!internal::IsWithinLimits(tree, options)) {
      return Invalid("it has more than ", options.max_nodes, " nodes or ", options.max_depth,
                     " levels; raise max_nodes or max_depth");
    }
    absl::StatusOr<BehaviorPtr> behavior = Compile(tree, domain, registry, library);
    if (!behavior.ok()) return behavior.status();
    return Member{std::move(tree), *std::move(behavior), born};
  }

  Member ChildOf(const Member& parent) {
    internal::Mutator mutator(options, registry, library, random);
    Member child = {parent.tree, parent.behavior, generation};
    int64_t wanted = random.Between(1, options.mutations);
    for (int64_t attempts = wanted * kAttemptsPerMutation; wanted > 0 && attempts > 0; --attempts) {
      TreeNode tree = child.tree;
      if (!mutator.Mutate(tree)) continue;
      absl::StatusOr<Member> mutant = Admit(std::move(tree), generation);
      if (!mutant.ok()) continue;
      child = *std::move(mutant);
      --wanted;
    }
    return child;
  }

  Domain domain;
  Registry registry;
  Library library;
  EvolutionOptions options;
  Random random;
  std::vector<Member> members = {};
  int64_t generation = 0;
  size_t best = 0;
};

absl::StatusOr<Evolution> Evolution::Create(TreeNode ancestor, const Domain& domain,
                                            const Registry& registry, const Library& library,
                                            EvolutionOptions options) {
  if (absl::Status status = CheckEvolutionOptions(options); !status.ok()) return status;
  const Random random(options.seed);
  auto data = std::make_unique<Data>(Data{domain, registry, library, std::move(options), random});
  for (size_t i = 0; i < data->options.parts.size(); ++i) {
    const absl::Status status = data->Admit(data->options.parts[i], 0).status();
    if (!status.ok()) return Invalid("part ", i + 1, ": ", status.message());
  }
  const absl::StatusOr<Data::Member> first = data->Admit(std::move(ancestor), 0);
  if (!first.ok()) return Invalid("the ancestor: ", first.status().message());
  data->members.push_back(*first);
  while (data->members.size() < data->options.population) {
    data->members.push_back(data->ChildOf(*first));
  }
  return Evolution(std::move(data));
}

Evolution::Evolution(std::unique_ptr<Data> data) : data_(std::move(data)) {}
Evolution::Evolution(Evolution&&) noexcept = default;
Evolution& Evolution::operator=(Evolution&&) noexcept = default;
Evolution::~Evolution() = default;

size_t Evolution::size() const { return data_->members.size(); }
const TreeNode& Evolution::tree(size_t member) const { return data_->members[member].tree; }
const BehaviorPtr& Evolution::behavior(size_t member) const {
  return data_->members[member].behavior;
}
int64_t Evolution::born(size_t member) const { return data_->members[member].born; }
int64_t Evolution::generation() const { return data_->generation; }
size_t Evolution::best() const { return data_->best; }

absl::Status Evolution::Select(std::span<const double> fitness) {
  if (fitness.size() != size()) {
    return Invalid("there are ", size(), " members, but ", fitness.size(), " values of fitness");
  }
  // Letting the younger win a tie lets the population drift across changes that do not yet matter.
  const auto badness = [&](size_t i) {
    const bool unknown = std::isnan(fitness[i]);
    return std::tuple(unknown, unknown ? 0 : -fitness[i], -born(i), i);
  };
  std::vector<size_t> ranking(size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::sort(ranking, {}, badness);

  ++data_->generation;
  data_->best = ranking.front();
  const size_t survivors = (size() + 1) / 2;
  for (size_t rank = survivors; rank < size(); ++rank) {
    const size_t first = internal::Below(survivors, data_->random);
    const size_t parent = ranking[std::min(first, internal::Below(survivors, data_->random))];
    data_->members[ranking[rank]] = data_->ChildOf(data_->members[parent]);
  }
  return absl::OkStatus();
}

Record Evolution::Save() const {
  Record save = internal::NewSave("evolution");
  save["renames"] = internal::SaveRenames(data_->domain);
  save["generation"] = Record(generation());
  save["best"] = Record(static_cast<int64_t>(best()));
  save["random"] = Record(static_cast<int64_t>(data_->random.state()));
  Record& members = save["members"];
  for (const Data::Member& member : data_->members) {
    Record& saved = members.Append();
    saved["born"] = Record(member.born);
    saved["nodes"] = internal::SaveTree(member.tree, data_->domain.schema());
  }
  return save;
}

absl::Status Evolution::Restore(const Record& save) {
  absl::Status status = internal::CheckHeader(save, "evolution");
  if (!status.ok()) return status;
  Archive archive = Archive::Restoring(save, status);
  int64_t saved_generation = 0;
  uint32_t saved_best = 0;
  uint64_t random = 0;
  archive.Field("generation", saved_generation);
  archive.Field("best", saved_best);
  archive.Field("random", random);
  if (saved_generation < 0 || saved_generation > int64_t{1} << 62) {
    archive.Fail("generation", "is out of range");
  }
  std::vector<Data::Member> members;
  for (Archive& saved : internal::Items(archive, "members")) {
    int64_t saved_born = 0;
    saved.Field("born", saved_born);
    if (saved_born < 0 || saved_born > saved_generation) saved.Fail("born", "is out of range");
    TreeNode saved_tree =
        internal::RestoreTree(saved, "nodes", data_->domain, save.Find("renames"));
    if (!status.ok()) return internal::Damaged(status);
    absl::StatusOr<Data::Member> member = data_->Admit(std::move(saved_tree), saved_born);
    if (!member.ok()) return Invalid("member ", members.size(), ": ", member.status().message());
    members.push_back(*std::move(member));
  }
  if (members.size() < 2) archive.Fail("members", "has fewer than two");
  if (saved_best >= members.size()) archive.Fail("best", "is not a member");
  if (!status.ok()) return internal::Damaged(status);
  data_->members = std::move(members);
  data_->generation = saved_generation;
  data_->best = saved_best;
  data_->random = Random(random);
  return absl::OkStatus();
}

}  // namespace goap
