#ifndef GOAP_PLANNER_SRC_ECONOMY_ECONOMY_MODEL_H_
#define GOAP_PLANNER_SRC_ECONOMY_ECONOMY_MODEL_H_

#include <cstdint>
#include <span>
#include <vector>

#include "planner/src/economy/query.h"
#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline planner {

inline constexpr uint32_t kNoIndex = ~0U;

// One condition that the goal or an action asks for, with `and` and `not` taken apart.
struct Subgoal {
  // All but `kLogic` compare two numbers, so they can be more or less far from holding.
  enum class Kind : uint8_t { kLogic, kAtLeast, kAbove, kEqual };

  Kind kind = Kind::kLogic;
  // Empty for a subgoal that stands for one end of a fact's range.
  Code code = {};
  bool negated = false;
  // The side that must be greater, and the other. An empty one stands for `bound`.
  Code more = {};
  Code less = {};
  Scalar bound = Scalar::Whole(0);
  // The `Role::bit` of every stock that it reads.
  uint64_t stocks = 0;
  // Whether it tends to stay true once it is, as a purchase does and a place does not.
  bool lasting = false;
  // Whether some action yields more of it the more there is, as interest does.
  bool compounds = false;
  // The links by which achievers change it, in `EconomyModel::suppliers`.
  uint32_t first_supplier = 0;
  uint32_t supplier_count = 0;

  // Whether it can be met with some to spare.
  bool is_threshold() const { return kind == Kind::kAtLeast || kind == Kind::kAbove; }
};

// A way to meet subgoals that has subgoals of its own: an action, one side of an `or`, or the goal.
struct Achiever {
  // The position in `Query::actions`, if it is an action.
  uint32_t action = kNoIndex;
  // The subgoal that it meets, if it is a side of an `or`.
  uint32_t alternative_of = kNoIndex;
  std::span<const Effect> effects = {};
  // Whether it changes what other actions yield, cost or allow from then on.
  bool invests = false;
  // A stock that it turns into something else, as much as there is: `gold += 5 * ore, ore = 0`.
  uint32_t drained_fact = kNoIndex;
  uint32_t drain_subgoal = kNoIndex;
  bool drains_all = false;  // Otherwise there may be a limit to one application.
  uint32_t first_need = 0;
  uint32_t need_count = 0;
  uint32_t first_link = 0;
  uint32_t link_count = 0;
};

// An achiever changes a fact that a subgoal reads.
struct Link {
  uint32_t achiever = 0;
  uint32_t subgoal = 0;
};

// One of an achiever's subgoals, and the link by which the achiever itself changes it, if any.
struct Need {
  uint32_t subgoal = 0;
  uint32_t link = kNoIndex;
};

// A query read as an economy. Numbers are either stocks, which are gathered and spent (gold, ore),
// or levels, which set yields and prices (tools, tool_price). This reading only guides a search:
// where it is wrong, plans are dearer or are not found, but never invalid.
class EconomyModel {
 public:
  static constexpr uint32_t kGoal = 0;  // The achiever whose needs are the goal's wants.

  // Reuses its storage. It refers to the query's expressions.
  void Build(const Query& query);

  std::span<const Subgoal> subgoals() const { return subgoals_; }
  std::span<const Achiever> achievers() const { return achievers_; }
  std::span<const Link> links() const { return links_; }
  // In the order in which to meet them: what lasts, then stocks, then what is easily undone.
  std::span<const Need> needs(const Achiever& achiever) const {
    return std::span(needs_).subspan(achiever.first_need, achiever.need_count);
  }
  std::span<const uint32_t> suppliers(const Subgoal& subgoal) const {
    return std::span(suppliers_).subspan(subgoal.first_supplier, subgoal.supplier_count);
  }
  // Not zero for a stock. Stocks past the 64th share bits.
  uint64_t stock_bit(FactId fact) const { return roles_[Index(fact)].bit; }

 private:
  // How the actions use one fact.
  struct Role {
    bool sets_rates = false;
    bool needed = false;
    bool spent = false;
    bool gained_freely = false;
    bool reversible = false;
    Code assigned = {};
    uint64_t bit = 0;
  };

  void FindRoles(const Query& query);
  void NoteUses(const Domain& domain, ActionId id);
  void AddAction(const Query& query, uint32_t position);
  void AddRangeNeeds(const Effect& effect, const Field& field);
  void AddAlternatives(uint32_t subgoal);
  void AddNeeds(Literal condition);
  uint32_t AddNeed(Subgoal subgoal);
  void AddAchiever(Achiever achiever);
  void AddLinks();

  std::vector<Role> roles_;
  std::vector<Subgoal> subgoals_;
  std::vector<Achiever> achievers_;
  std::vector<Link> links_;
  std::vector<Need> needs_;
  std::vector<uint32_t> suppliers_;
  std::vector<Literal> conjuncts_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_ECONOMY_MODEL_H_
