#ifndef GOAP_DOMAIN_BUILDER_H_
#define GOAP_DOMAIN_BUILDER_H_

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/domain.h"

namespace goap {

struct FlagOptions {
  bool start = false;
  // Whether a whole group of agents has one value for it.
  bool shared = false;
  std::string note = {};
};

struct ChoiceOptions {
  std::vector<std::string> one_of = {};
  // The first option, if empty.
  std::string start = {};
  bool shared = false;
  std::string note = {};
};

template <typename Number>
struct NumberOptions {
  Number start = 0;
  Number min = 0;
  Number max = [] {
    if constexpr (std::same_as<Number, BigNumber>) {
      return BigNumber::Largest();
    } else {
      return (std::numeric_limits<Number>::max)();
    }
  }();
  // Whether an effect stops at the bound. Otherwise an action that would pass it does not apply.
  bool clamp = false;
  bool shared = false;
  std::string note = {};
};

// Something wrong with one declaration.
struct BuildError {
  // The field at fault, such as "needs", or empty for the declaration as a whole.
  std::string_view field = {};
  // The entry at fault, where the field is a list.
  size_t entry = 0;
  std::string message = {};
};

class DomainBuilder;

namespace internal::inline actions {
// Behind `AddVariable` and `AddChannel`, which come with the blackboard.
InputId AddInput(DomainBuilder& builder, Input input);
// For a value of whatever type.
void AddDerived(DomainBuilder& builder, DerivedValue derived);
// For the action of that name, which another is the `same_as`.
void AddDoneFlag(DomainBuilder& builder, ActionId action, std::string_view name);
// For a reader of files, which normalizes every name. The domain then finds one in any spelling.
void SetNormalizer(DomainBuilder& builder, std::string (*normalize)(std::string_view));
}  // namespace internal::inline actions

// Collects declarations, checking each as it comes. A faulty one does not stop the others:
// `Build` reports them all.
class DomainBuilder {
 public:
  DomainBuilder();
  DomainBuilder(DomainBuilder&&) noexcept;
  DomainBuilder& operator=(DomainBuilder&&) noexcept;
  ~DomainBuilder();

  // A fact whose name is the kind's, a dot and one of its own, such as "pile.amount", is then one
  // that each object of the kind has.
  KindId AddKind(std::string_view name);
  void SetTravelCost(double cost);

  Flag AddFlag(std::string_view name, FlagOptions options = {});
  Choice AddChoice(std::string_view name, ChoiceOptions options);
  Whole AddWhole(std::string_view name, NumberOptions<int64_t> options = {});
  Real AddReal(std::string_view name, NumberOptions<double> options = {});
  Big AddBig(std::string_view name, NumberOptions<BigNumber> options = {});

  // Names an expression, which must be of the type `T` or convert to it as `Derived` says.
  template <typename T = double>
  Derived<T> AddDerived(std::string_view name, Expr expr, std::string note = {}) {
    auto [id, reference] = DeclareDerived({std::string(name), std::move(expr), std::move(note)},
                                          Derived<T>::kDerivedType);
    return {id, std::move(reference)};
  }

  // Has a real or big fact gain that much each second. The rate may read other facts that have
  // rates, linearly and without a cycle. If a shared fact's rate reads a fact that is not shared,
  // each member of a group adds its own.
  template <Type kType>
    requires(kType >= Type::kReal)
  void SetRate(FactHandle<kType> fact, Expr rate) {
    SetRate(fact.id(), std::move(rate));
  }
  void SetRate(FactId fact, Expr rate);
  // No gain, by rate or by effect, takes the fact above its cap. A value above it already stays.
  template <Type kType>
    requires(IsNumber(kType))
  void SetCap(FactHandle<kType> fact, Expr cap) {
    SetCap(fact.id(), std::move(cap));
  }
  void SetCap(FactId fact, Expr cap);

  void SetAway(AwayRules rules);

  ActionId AddAction(std::string_view name, Action action);
  GoalId AddGoal(std::string_view name, Goal goal);
  TimerId AddTimer(std::string_view name, Timer timer);
  JobId AddJob(std::string_view name, Job job);
  // Comes after all that its causes name, and after the choice fact "mood", which must have an
  // option of its name.
  MoodId AddMood(std::string_view name, Mood mood);

  // Lets old saves find a fact, option, action or goal under its new name. It applies once to each
  // save from before it, so the former name can be used again. Renames can follow one another.
  void AddRename(std::string_view former, std::string_view present);

  // The declarations and the errors so far.
  const Schema& schema() const;
  std::optional<KindId> FindKind(std::string_view name) const;
  std::optional<ActionId> FindAction(std::string_view name) const;
  std::span<const BuildError> errors() const { return errors_; }

  // Returns the domain, or every error, one to a line. Either way the builder starts afresh.
  absl::StatusOr<Domain> Build();

 private:
  friend InputId internal::AddInput(DomainBuilder& builder, Input input);
  friend void internal::AddDerived(DomainBuilder& builder, DerivedValue derived);
  friend void internal::AddDoneFlag(DomainBuilder& builder, ActionId action, std::string_view name);
  friend void internal::SetNormalizer(DomainBuilder&, std::string (*)(std::string_view));

  FactId AddFact(Fact fact);
  std::pair<DerivedId, Expr> DeclareDerived(DerivedValue derived, Type type);

  std::unique_ptr<internal::DomainData> data_;
  std::vector<BuildError> errors_;
};

}  // namespace goap

#endif  // GOAP_DOMAIN_BUILDER_H_
