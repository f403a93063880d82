#ifndef GOAP_AGENTS_SRC_CONTEXT_CHANGES_H_
#define GOAP_AGENTS_SRC_CONTEXT_CHANGES_H_

#include <cstdint>
#include <exception>
#include <span>

#include "agents/src/context/faculties.h"
#include "agents/src/context/variables.h"
#include "agents/src/data/agent_data.h"
#include "agents/src/execution/back_off.h"
#include "goap/context.h"

// Every change to an agent's facts goes through here, so that its group and whatever depends on the
// fact hear of it; and every event goes out through here.

namespace goap::internal::inline agents {

// Makes the behaviors that watch the agent due.
void Stir(AgentData& agent);
// The same, and goals without a plan are tried again.
void Wake(AgentData& agent);

// As `Agent::Set`, `Agent::Add` and `ApplyEffects`.
bool SetFact(AgentData& agent, FactId fact, const Value& value);
bool AddToFact(AgentData& agent, FactId fact, const Value& amount);
bool Apply(AgentData& agent, std::span<const Effect> effects);
// For where a jump or a cycle leads.
void SkipToFacts(AgentData& agent, const State& facts);

// Applies the action's outcome callback or else its effects. Returns `kSucceeded`, or why nothing
// changed.
Reason ApplyAction(AgentData& agent, ActionId action, const Target& target, bool offline);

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
  // From now on it moves in a straight line.
  void BypassMover() { bypasses_mover_ = true; }
  // Whether it has written to a shared object or given a command.
  bool has_told_game() const { return has_told_game_; }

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
    has_told_game_ = true;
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
  bool Avoids(const Target& target) const override { return internal::Avoids(agent_, target); }

 private:
  Host host() const override {
    const RuntimeOptions& options = agent_.runtime->options;
    const Moods* moods = agent_.type().moods;
    return {options.world,
            bypasses_mover_ ? nullptr : options.mover,
            agent_.type().options.speed,
            &agent_.gait,
            options.debug_draw,
            agent_.online_since,
            moods != nullptr ? moods->Pace(agent_.facts) : 1};
  }

  void Submit(const SharedWrite& write, bool wait) override;

  bool abandoned() const override { return agent_.runtime->abandoned(); }
  void Defer(const std::exception_ptr& thrown) override { agent_.runtime->Defer(thrown); }
  void MissBody() const override { agent_.lacks_body = agent_.runtime->eventful = true; }
  const uint32_t& stirs() const override { return agent_.stirs; }
  Time CooldownEnd(uint64_t key) const override { return internal::CooldownEnd(agent_, key); }
  void StartCooldown(uint64_t key, Time end) override { internal::StartCooldown(agent_, key, end); }
  const Behavior& Pursuer(GoalId goal) const override {
    const std::vector<BehaviorPtr>& pursuers = agent_.type().pursuers;
    return goal == GoalId::kNone ? *pursuers.back() : *pursuers[Index(goal)];
  }

  AgentData& agent_;
  State* draft_ = nullptr;
  bool bypasses_mover_ = false;
  bool has_told_game_ = false;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CONTEXT_CHANGES_H_
