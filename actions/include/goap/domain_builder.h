#ifndef GOAP_DOMAIN_BUILDER_H_
#define GOAP_DOMAIN_BUILDER_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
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
  Number max = (std::numeric_limits<Number>::max)();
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

  Flag AddFlag(std::string_view name, FlagOptions options = {});
  Choice AddChoice(std::string_view name, ChoiceOptions options);
  Whole AddWhole(std::string_view name, NumberOptions<int64_t> options = {});
  Real AddReal(std::string_view name, NumberOptions<double> options = {});

  ActionId AddAction(std::string_view name, Action action);
  GoalId AddGoal(std::string_view name, Goal goal);
  TimerId AddTimer(std::string_view name, Timer timer);
  // Comes after all that its causes name, and after the choice fact "mood", which must have an
  // option of its name.
  MoodId AddMood(std::string_view name, Mood mood);

  // Lets old saves find a fact, option, action or goal under its new name. It applies once to each
  // save from before it, so the former name can be used again. Renames can follow one another.
  void AddRename(std::string_view former, std::string_view present);

  // The facts and the errors so far.
  const Schema& schema() const;
  std::span<const BuildError> errors() const { return errors_; }

  // Returns the domain, or every error, one to a line. Either way the builder starts afresh.
  absl::StatusOr<Domain> Build();

 private:
  friend InputId internal::AddInput(DomainBuilder& builder, Input input);
  friend void internal::SetNormalizer(DomainBuilder&, std::string (*)(std::string_view));

  FactId AddFact(Fact fact);

  std::unique_ptr<internal::DomainData> data_;
  std::vector<BuildError> errors_;
};

}  // namespace goap

#endif  // GOAP_DOMAIN_BUILDER_H_
