#include "agents/src/crowd/crowd_data.h"

#include <algorithm>
#include <utility>

#include "agents/src/data/lists.h"
#include "agents/src/timeline/courier.h"
#include "base/internal/misuse.h"
#include "base/internal/text.h"

namespace goap::internal::inline agents {
namespace {

class CrowdCourier final : public AgentCourier {
 public:
  explicit CrowdCourier(CrowdData& crowd) : crowd_(crowd) {}

 private:
  AgentData* Reach(Entity entity) override {
    AgentData* agent = crowd_.in_wave ? nullptr : crowd_.roster->FindByEntity(entity);
    if (agent == nullptr) return nullptr;
    SyncClock(crowd_, UnitOf(*agent));
    crowd_.lockstep.Include(*crowd_.roster, UnitOf(*agent));
    Schedule(crowd_, UnitOf(*agent));
    return agent;
  }

  void ForEachAgent(absl::FunctionRef<void(AgentData&)> visit) override {
    crowd_.roster->live.ForEach([&](uint32_t slot) {
      AgentData& agent = (*crowd_.roster)[slot].data;
      if (agent.entity != Entity::kNone) visit(agent);
    });
  }

  // In a frame, a caller that has had to wait is behind.
  Stretch Present(const AgentData& caller) const override {
    return crowd_.frame_start < crowd_.now && !crowd_.lockstep.is_running()
               ? Stretch{crowd_.frame_start, crowd_.now}
               : AgentCourier::Present(caller);
  }

  CrowdData& crowd_;
};

}  // namespace

Worker::Worker(const RuntimeOptions& options) : deferred(options.world, options.debug_draw) {
  runtime.options = options;
  runtime.turn.deferred = &deferred;
  if (options.world != nullptr) runtime.options.world = &deferred;
  if (options.debug_draw != nullptr) runtime.options.debug_draw = &deferred;
  if (options.outbox != nullptr) runtime.options.outbox = &events;
}

CrowdData::CrowdData(CrowdOptions crowd_options) : options(std::move(crowd_options)) {
  if (options.levels.empty()) options.levels.emplace_back();
  home.options = options.runtime;
  home.courier = std::make_shared<CrowdCourier>(*this);
  roster = std::make_unique<Roster>(options.levels.size());
}

// Other threads may be in the middle of their turns, so there is no way to end the frame early.
CrowdData::~CrowdData() {
  if (home.call.open)
    Abort("a callback has destroyed the crowd that called it; do so between frames");
  roster->live.ForEach([&](uint32_t slot) {
    const AgentData& agent = (*roster)[slot].data;
    if (agent.type().objects)
      agent.type().objects->Release(agent.entity, ObjectWorld::Reserved::kAll);
  });
}

uint32_t CrowdData::TypeIndex(const AgentData& agent) const {
  const auto data_of = [](const NamedType& named) {
    return &internal::AgentTypeData::Of(named.type);
  };
  return static_cast<uint32_t>(FindEntry(types, &agent.type(), data_of) - types.data());
}

int64_t CrowdData::FreePlaces(bool hurried) const {
  const size_t most = options.paused_searches * (hurried ? 2 : 1);
  return static_cast<int64_t>(most - std::min(most, home.search_pool.running()));
}

absl::Status CheckNewType(const CrowdData& crowd, const AgentType& type, size_t place) {
  if (crowd.busy()) return absl::FailedPreconditionError("cannot change types from a callback");
  for (size_t i = 0; i < crowd.types.size(); ++i) {
    if (i != place &&
        &internal::AgentTypeData::Of(crowd.types[i].type) == &internal::AgentTypeData::Of(type)) {
      return Invalid("the crowd has this type already, as ", Quoted(crowd.types[i].name));
    }
  }
  return absl::OkStatus();
}

void SyncClock(CrowdData& crowd, uint32_t unit) {
  const Roster& roster = *crowd.roster;
  const Team team = roster.TeamOf(unit);
  const AgentData& clock_owner = team.clock_owner();
  if (clock_owner.runtime != &crowd.home) SetRuntime(team, crowd.home);
  // One that is awake still has this frame's end ahead of it.
  Time& reached = roster.reached(unit);
  Time span = (roster.asleep.Has(unit) ? crowd.now : crowd.frame_start) - reached;
  if (span <= Time::zero() || clock_owner.catching_up) return;
  span = std::min(span, UntilDue(team));
  MoveClocks(team, span);
  reached += span;
}

void BankOwedTime(CrowdData& crowd, uint32_t unit) {
  const Team team = crowd.roster->TeamOf(unit);
  AgentData& agent = team.clock_owner();
  Time& reached = crowd.roster->reached(unit);
  if (agent.resumes_at == Stage::kNone || agent.catching_up || reached >= crowd.frame_start) return;
  const Time behind = crowd.frame_start - std::exchange(reached, crowd.frame_start);
  agent.MakeExtras().owed += std::min(behind, TimeToEnd(agent));
}

void Schedule(CrowdData& crowd, uint32_t unit) {
  Roster& roster = *crowd.roster;
  const uint8_t level = roster[unit].data.level;
  roster.asleep.Remove(unit);
  roster.just_restored.Remove(unit);
  roster.fast_path.Remove(unit);
  const bool ticks = crowd.options.levels[level].every > Time::zero();
  (ticks ? roster.awaiting_tick[level] : roster.lanes[kChangedLane]).Add(unit);
}

}  // namespace goap::internal::inline agents
