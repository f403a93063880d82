#ifndef GOAP_AGENTS_SRC_CONTEXT_AGENT_CONTEXT_H_
#define GOAP_AGENTS_SRC_CONTEXT_AGENT_CONTEXT_H_

#include <cstddef>
#include <cstdint>
#include <exception>
#include <vector>

#include "agents/src/context/changes.h"
#include "agents/src/context/variables.h"
#include "goap/context.h"

namespace goap::internal::inline agents {

class AgentContext final : public Context {
 public:
  explicit AgentContext(AgentData& agent, Time elapsed = {}, Time duration = {},
                        const Target& target = {})
      : Context(elapsed, duration, target), agent_(agent) {}

  // The cast is safe, because every context that reaches a behavior of this folder is made here.
  static AgentData& AgentOf(Context& context) { return static_cast<AgentContext&>(context).agent_; }

  static double MarginOf(Context& context) { return static_cast<AgentContext&>(context).margin(); }

  // From now on facts are read from `draft` and written to it.
  void WorkOn(State& draft) { draft_ = &draft; }
  // From now on it moves in a straight line.
  void BypassMover() { bypasses_mover_ = true; }
  // Whether it has written to a shared object or given a command.
  bool has_called_game() const { return has_called_game_; }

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
    return QueueMessage(agent_, channel, payload);
  }
  InputId arriving() const override { return agent_.arriving; }
  bool Command(InputId channel, const Datum& payload) override {
    has_called_game_ = true;
    return QueueCommand(agent_, channel, payload);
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
  bool Avoids(const Target& target) const override;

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
  void MissBody() const override { agent_.lacks_body = agent_.runtime->instant.eventful = true; }
  const uint32_t& change_count() const override { return agent_.change_count; }
  Time CooldownEnd(uint64_t key) const override { return internal::CooldownEnd(agent_, key); }
  void StartCooldown(uint64_t key, Time end) override { internal::StartCooldown(agent_, key, end); }
  const Behavior& Pursuer(GoalId goal) const override {
    const std::vector<BehaviorPtr>& pursuers = agent_.type().pursuers;
    return goal == GoalId::kNone ? *pursuers.back() : *pursuers[Index(goal)];
  }

  AgentData& agent_;
  State* draft_ = nullptr;
  bool bypasses_mover_ = false;
  bool has_called_game_ = false;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CONTEXT_AGENT_CONTEXT_H_
