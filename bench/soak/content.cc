#include "bench/soak/content.h"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_replace.h"
#include "bench/soak/require.h"
#include "goap/domain_file.h"
#include "goap/memory.h"
#include "goap/senses.h"
#include "goap/stock_behaviors.h"
#include "goap/targets.h"

namespace goap::soak {
namespace {

constexpr char kDomain[] = R"(
facts:
  logs: {start: 0, max: 3}
  gold: 0
  hunger: {start: 0, max: 100, clamp: true}
  alarm: false
  pantry: {start: 0, max: 20, clamp: true, shared: true}

blackboard:
  sees_beast: false
  beast: entity
  wary: false
  state: text

channels:
  noise: point

actions:
  chop: {cost: 1, duration: $CHOP, behavior: labor, effects: [logs += 1]}
  gather: {cost: $GATHER, duration: 40, effects: [logs += 1]}
  sell: {duration: 15, behavior: haggle, needs: [logs >= 3], effects: [logs = 0, gold += 5]}
  forage: {cost: 3, duration: 25, behavior: labor, effects: [pantry += 2]}
  eat: {duration: 5, needs: [pantry >= 1], effects: [pantry -= 1, hunger = 0]}
  hide: {duration: 8, behavior: labor, effects: [not alarm]}

goals:
  safe: {priority: 9, wants: [not alarm]}
  fed: {priority: 5, when: [hunger >= 4], wants: [hunger == 0]}
  earn: {priority: 1, wants: [gold >= old(gold) + 5]}

timers:
  appetite: {every: 45, effects: [hunger += 1]}
  harvest: {every: 300, shared: true, effects: [pantry += 1]}

trees:
  haggle:
    root:
      sequence: [{wait: 2}, {retry: 2, do: labor}]
  sentry:
    root:
      reactive_selector:
        - guard: alarm
          do: {reach: safe}
        - guard: sees_beast
          do:
            cooldown: 30
            do: {timeout: 6, do: {chase: {target: beast, range: 2}}}
        - guard: wary
          do: {abort_on: noise, do: labor}
        - sequence:
            - wander: {radius: 6, stops: 2, wait: 12}
            - wait: 30
            - reach: fed

machines:
  beast:
    variable: state
    states:
      sleep: {update: {wait: 60}}
      prowl: {enter: labor, update: {move_to: noise}, exit: labor}
      feed: {update: {reach: fed}}
    transitions:
      - {from: sleep, to: prowl, on: noise}
      - {from: prowl, to: sleep, when: alarm}
      - {from: [sleep, prowl], to: feed, after: either}
      - {from: feed, to: sleep, after: either}
)";

struct Shift {
  int64_t number = 0;
  Time end = {};
};

// Takes the step's duration or a few seconds, sometimes fails, and keeps the ledger.
class Labor final : public BehaviorWith<Shift> {
 public:
  explicit Labor(Commons& commons) : commons_(commons) {}

 private:
  void OnStart(Context& context, Shift& shift) const override {
    Ledger& ledger = commons_.ledger;
    shift = {++ledger.starts, context.time() + std::max(context.step_duration(), Seconds(3))};
    Require(ledger.open.emplace(context.entity(), shift.number).second,
            "a run is stopped before its successor starts");
  }
  Progress OnUpdate(Context& context, Shift& shift) const override {
    commons_.meddle(context);
    if (context.time() < shift.end) return Progress::RunningUntil(shift.end);
    return context.random().Chance(0.15) ? Progress::Failure() : Progress::Success();
  }
  void OnStop(Context& context, Shift& shift, Reason /*reason*/) const override {
    const auto run = commons_.ledger.open.extract(context.entity());
    Require(run && run.mapped() == shift.number, "each stop ends the run that was started");
  }
  void OnPersist(Archive& archive, Shift& shift) const override {
    archive.Field("number", shift.number);
    archive.Field("end", shift.end);
  }

  Commons& commons_;
};

}  // namespace

std::array<AgentType, kKinds.size()> LoadTypes(Commons& commons, int64_t edition) {
  const Space& space = commons.world.space();
  Registry registry;
  Require(AddStockBehaviors(registry));
  Require(registry.Add("labor", std::make_shared<Labor>(commons)));
  const bool odd = edition % 2 != 0;
  const Content content = Require(ParseContent(
      absl::StrReplaceAll(kDomain, {{"$CHOP", odd ? "12" : "20"}, {"$GATHER", odd ? "9" : "12"}}),
      registry));
  const Domain& domain = content.domain;
  const PreparedDomain prepared(domain, {.effort = 200});
  const AgentTypeOptions usual = {.registry = &registry, .library = &content.library, .speed = 3};

  AgentTypeOptions worker = usual;
  const TargetRule chop = {
      .action = "chop", .tags = "tree", .radius = 20, .path_cost = 0.1, .reserve = true};
  Require(AddTargets(worker, domain,
                     {.space = &space, .reservations = &commons.reservations, .rules = {chop}}));

  AgentTypeOptions sentry = usual;
  sentry.root = Require(content.library.Compile("sentry", domain, registry));
  const Memory memory = Require(Memory::Create(
      domain, {.feeds = {.remembers = "wary"}, .every = Seconds(2), .hears = "noise"}));
  sentry.faculties = {Require(MakeSight(domain, {.space = &space,
                                                 .tags = "beast",
                                                 .range = 8,
                                                 .every = Seconds(2),
                                                 .feeds = {.sees = "sees_beast", .entity = "beast"},
                                                 .memory = memory})),
                      memory.faculty()};

  AgentTypeOptions beast = usual;
  beast.root = Require(content.library.Compile("beast", domain, registry));

  return {Require(AgentType::Create(prepared, std::move(worker))),
          Require(AgentType::Create(prepared, std::move(sentry))),
          Require(AgentType::Create(prepared, std::move(beast)))};
}

}  // namespace goap::soak
