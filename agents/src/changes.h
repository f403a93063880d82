#ifndef GOAP_AGENTS_SRC_CHANGES_H_
#define GOAP_AGENTS_SRC_CHANGES_H_

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>

#include "agents/src/agent_data.h"
#include "agents/src/faculties.h"
#include "agents/src/variables.h"
#include "goap/context.h"

// Every change to an agent's facts goes through here, so that its group and whatever depends on the
// fact hear of it; and every event goes out through here.

namespace goap::internal {

// Makes the behaviors that watch the agent due.
void Stir(AgentData& agent);
// The same, and goals without a plan are tried again.
void Wake(AgentData& agent);

// As `State::Set` and `ApplyEffects`.
bool SetFact(AgentData& agent, FactId fact, const Value& value);
bool Apply(AgentData& agent, std::span<const Effect> effects);
void SetFacts(AgentData& agent, const State& facts);

// Applies the action's outcome callback or else its effects. Returns `kSucceeded`, or why nothing
// changed.
Reason ApplyAction(AgentData& agent, ActionId action, const Target& target, bool offline);

// Stops at the largest number.
inline void AddToCount(int64_t& count, int64_t times) {
  count += std::min(times, std::numeric_limits<int64_t>::max() - count);
}

// Fills in who and when, and hands the event to the counts, the summary, the outbox and faculties.
void Emit(AgentData& agent, Event event);

class AgentContext final : public Context {
 public:
  explicit AgentContext(AgentData& agent, Time elapsed = {}, Time duration = {},
                        const Target& target = {})
      : Context(elapsed, duration, target), agent_(agent) {}

  // Agents are the only source of contexts that reach this library's behaviors.
  static AgentData& AgentOf(Context& context) { return static_cast<AgentContext&>(context).agent_; }

  static double MarginOf(Context& context) { return static_cast<AgentContext&>(context).margin(); }

  // From now on facts are read from `draft` and written to it.
  void WorkOn(State& draft) { draft_ = &draft; }

  Time time() const override { return agent_.now; }
  bool offline() const override { return agent_.offline; }
  const State& facts() const override { return draft_ != nullptr ? *draft_ : agent_.facts; }
  bool Set(FactId fact, const Value& value) override {
    return draft_ != nullptr ? draft_->Set(fact, value) : SetFact(agent_, fact, value);
  }
  const Blackboard& blackboard() const override { return agent_.blackboard; }
  bool Set(InputId variable, const Datum& value) override {
    return SetVariable(agent_, variable, value);
  }
  bool Send(InputId channel, const Datum& payload) override {
    return Post(agent_, channel, payload);
  }
  InputId arriving() const override { return agent_.arriving; }
  bool Command(InputId channel, const Datum& payload) override {
    return Issue(agent_, channel, payload);
  }
  const std::byte* ReadBytes(const Faculty& faculty) const override {
    return FindFacultyState(agent_, faculty, /*edit=*/false);
  }
  std::byte* EditBytes(const Faculty& faculty) override {
    return FindFacultyState(agent_, faculty, /*edit=*/true);
  }
  Random& random() override { return agent_.random; }
  Entity entity() const override { return agent_.entity; }
  AgentId agent() const override { return agent_.id; }
  int level() const override { return agent_.level; }

 private:
  Host host() const override {
    const RuntimeOptions& options = agent_.runtime->options;
    const Moods* moods = agent_.type().moods;
    return {options.world,
            options.mover,
            agent_.type().options.speed,
            &agent_.gait,
            options.debug_draw,
            agent_.online_since,
            moods != nullptr ? moods->Pace(agent_.facts) : 1};
  }

  void Submit(const SharedWrite& write, bool wait) override;

  bool abandoned() const override { return agent_.runtime->abandoned(); }
  const uint32_t& stirs() const override { return agent_.stirs; }
  Time CooldownEnd(uint64_t key) const override { return internal::CooldownEnd(agent_, key); }
  void StartCooldown(uint64_t key, Time end) override { internal::StartCooldown(agent_, key, end); }
  const Behavior& Pursuer(GoalId goal) const override {
    const std::vector<BehaviorPtr>& pursuers = agent_.type().pursuers;
    return goal == GoalId::kNone ? *pursuers.back() : *pursuers[Index(goal)];
  }

  AgentData& agent_;
  State* draft_ = nullptr;
};

}  // namespace goap::internal

#endif  // GOAP_AGENTS_SRC_CHANGES_H_
