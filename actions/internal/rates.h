#ifndef GOAP_ACTIONS_INTERNAL_RATES_H_
#define GOAP_ACTIONS_INTERNAL_RATES_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "goap/expr.h"
#include "goap/schema.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/run.h"

namespace goap::internal::inline actions {

// How many facts may feed one another in a row. It is the greatest degree of a `Course`.
inline constexpr int kMaxCascade = 32;

// The rate of a fact that *flows*, as `constant` plus a weight times each of its sources, which are
// other such facts. Neither the constant, the weights nor the cap read any that flows.
struct Rate {
  struct Source {
    // In `Rates::all`.
    uint32_t place;
    Expr weight;
  };
  struct Sweep {
    Expr need;
    Effect effect;
  };

  FactId fact = FactId::kNone;
  Expr constant = 0;
  std::vector<Source> sources = {};
  std::optional<Expr> cap = {};
  // For reachability: its rise and its fall, as if each were an action that went all the way.
  std::vector<Sweep> sweeps = {};
  bool shared = false;
  // Whether each member of a group adds its own.
  bool per_member = false;
};

struct RateError {
  FactId fact;
  std::string_view field;  // "rate" or "cap".
  std::string message;
};

struct Rates {
  // The result is of no use if it has added an error.
  static Rates Compile(const Schema& schema, std::vector<RateError>& errors);

  bool Flows(FactId fact) const { return flowing[Index(fact)]; }
  bool ReadsFlow(const Expr& expr) const {
    return !all.empty() && ReadsAny(Postfix::Nodes(expr), flowing);
  }

  // Whether an effect changes or reads a flowing fact, and so does not do the same each time.
  bool Touches(std::span<const Effect> effects) const;

  // A drift takes flowing facts to stand still. The first keeps all else that an expression with
  // such a fact reads as it is, so that its turns stay where they are. The second keeps the
  // courses.
  void Watch(Code code, const State* old, Drift& drift) const;
  void WatchSettings(Drift& drift) const;

  // Each comes after its sources.
  std::vector<Rate> all;
  // By fact.
  std::vector<bool> flowing;
  std::vector<uint32_t> places;
  // By fact, whether a constant, a weight or a cap of theirs reads it.
  std::vector<bool> steering;
  // About what an update of all their courses takes.
  int64_t operations = 0;
};

}  // namespace goap::internal::inline actions

#endif  // GOAP_ACTIONS_INTERNAL_RATES_H_
