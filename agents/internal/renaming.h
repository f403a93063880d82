#ifndef GOAP_AGENTS_INTERNAL_RENAMING_H_
#define GOAP_AGENTS_INTERNAL_RENAMING_H_

#include <optional>
#include <set>
#include <string_view>

#include "goap/domain.h"
#include "goap/record.h"

namespace goap::internal::inline agents {

// The former names of the domain's renames. A save has them, so that none applies to it again.
Record SaveRenames(const Domain& domain);

// Maps the names in one save to what they are now.
class Renaming {
 public:
  // `applied` is what `SaveRenames` gave. For a save without that, it is null, and a rename counts
  // as new if the save has a fact or a variable of the former name.
  Renaming(const Domain& domain, const Record* applied);

  // Takes in the keys of a map of the save's facts or variables, if there is one.
  void AddSavedNames(const Record* map);

  const Domain& domain() const { return *domain_; }

  // What a saved name stands for now.
  std::optional<FactId> FindFact(std::string_view name) const;
  std::optional<InputId> FindInput(std::string_view name) const;
  std::optional<Option> FindOption(std::string_view name) const;

  // What `find` gives for the present name. A rename that is new to the save comes first, since its
  // former name may be in use again. Others apply only to a name that `find` does not know.
  template <typename Find>
  auto Follow(std::string_view name, Find find) const {
    decltype(find(name)) found = {};
    if (Moves(name)) found = Chase(Next(name), find);
    return found ? found : Chase(name, find);
  }

 private:
  template <typename Find>
  auto Chase(std::string_view name, Find find) const {
    auto found = find(name);
    // Renames could go round in a circle.
    for (std::set<std::string_view> seen; !found && seen.insert(name).second;) {
      name = Next(name);
      found = find(name);
    }
    return found;
  }

  // Empty if it is not renamed.
  std::string_view Next(std::string_view name) const;
  bool IsNew(std::string_view former) const;
  bool Moves(std::string_view name) const;

  const Domain* domain_;
  bool recorded_;
  std::set<std::string_view> applied_;
  std::set<std::string_view> saved_names_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_INTERNAL_RENAMING_H_
