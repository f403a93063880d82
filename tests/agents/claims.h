#ifndef GOAP_TESTS_AGENTS_CLAIMS_H_
#define GOAP_TESTS_AGENTS_CLAIMS_H_

#include <variant>

#include "goap/faculty.h"
#include "goap/shared.h"

namespace goap {

// The one thing that all agents want, and who has it.
struct Prize {
  struct Claim {
    ActionId action = ActionId::kNone;
    bool release = false;
  };

  void Apply(const Claim& claim, const Writer& writer, Courier& courier) {
    if (claim.release) {
      if (holder == writer.entity) holder = Entity::kNone;
    } else if (holder == Entity::kNone) {
      holder = writer.entity;
    } else {
      courier.Refuse(writer.entity, claim.action);
    }
  }

  Entity holder = Entity::kNone;
};

// Claims the prize for each step that has a target.
class Claimer : public FacultyWith<bool> {
 public:
  explicit Claimer(Prize& prize) : FacultyWith({.name = "claimer"}), prize_(prize) {}

 protected:
  void OnAim(Context& context, bool& /*unused*/, ActionId action) const override {
    if (std::holds_alternative<std::monostate>(context.target())) {
      context.Write(prize_, Prize::Claim{.release = true});
    } else {
      context.Ask(prize_, Prize::Claim{.action = action});
    }
  }
  void OnPersist(Archive& /*archive*/, bool& /*unused*/) const override {}

 private:
  Prize& prize_;
};

}  // namespace goap

#endif  // GOAP_TESTS_AGENTS_CLAIMS_H_
