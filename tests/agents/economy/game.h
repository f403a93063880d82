#ifndef GOAP_TESTS_AGENTS_ECONOMY_GAME_H_
#define GOAP_TESTS_AGENTS_ECONOMY_GAME_H_

#include <string>
#include <string_view>
#include <vector>

#include "goap/parse.h"
#include "goap/save_file.h"
#include "tests/agents/fixture.h"

namespace goap {

using std::chrono_literals::operator""us;  // NOLINT(misc-unused-using-decls)

inline constexpr Time kYear = 365 * 24h;

// A scene with an economy.
struct Game : Scene {
  using Scene::Scene;

  Real real(std::string_view name) const { return domain.Find<Real>(name).value(); }
  Expr expr(std::string_view text) const { return OrDie(ParseExpr(text, domain.schema())); }
  double Amount(std::string_view name) const { return agent.Get(real(name)); }

  // When events of that kind have happened since the last call.
  std::vector<Time> Times(EventKind kind) {
    std::vector<Time> times;
    for (const Event& event : std::exchange(events, {})) {
      if (event.kind == kind) times.push_back(event.time);
    }
    return times;
  }
};

inline Record ThroughJson(const Record& save) { return OrDie(ParseSave(OrDie(SaveToJson(save)))); }

}  // namespace goap

#endif  // GOAP_TESTS_AGENTS_ECONOMY_GAME_H_
