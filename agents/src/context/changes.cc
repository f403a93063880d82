#include "agents/src/context/changes.h"

#include <algorithm>
#include <utility>

#include "agents/src/crowd/deferred_writes.h"
#include "agents/src/data/summary_changes.h"
#include "agents/src/execution/plan_review.h"
#include "behaviors/internal/sum.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline agents {
namespace {

void ReviewAll(AgentData& agent) {
  ForEachPursuit(agent, [](Pursuit& pursuit) { pursuit.review_all = true; });
}

// Writes a value that differs from the present one.
void Write(AgentData& agent, FactId fact, const Field& field, uint64_t bits) {
  const RuntimeData& runtime = *agent.runtime;
  ForEachPursuit(agent, [&, digest = DigestOf(fact)](Pursuit& pursuit) {
    pursuit.changed |= digest;
    pursuit.disturbed |= digest;
    if (&pursuit != runtime.landing && !runtime.skipping) {
      NoteOutsideChange(agent, pursuit, fact, bits);
    }
  });
  field.Write(Packing::Words(agent.facts).data(), bits);
  if (agent.extras) {
    for (PlanlessGoal& planless : agent.extras->planless) {
      const GoalInfo& goal = *planless.goal;
      if (planless.stale) continue;
      planless.stale = std::ranges::binary_search(goal.prepared.facts(), fact) ||
                       std::ranges::binary_search(goal.old_reads, fact);
      if (planless.stale) ReviewAll(agent);
    }
  }
  Stir(agent);
}

void SetBits(AgentData& agent, FactId fact, uint64_t bits) {
  const Schema& schema = agent.facts.schema();
  const Field& field = Packing::Fields(schema)[Index(fact)];
  if (field.Read(Packing::Words(agent.facts).data()) == bits) return;
  if (agent.group == nullptr || !schema[fact].shared) return Write(agent, fact, field, bits);
  Write(agent.group->commons, fact, field, bits);
  for (AgentData* member : agent.group->members) Write(*member, fact, field, bits);
}

bool RunOutcome(AgentData& agent, const Binding& binding, const Target& target, bool offline) {
  RuntimeData& runtime = *agent.runtime;
  const Random random = agent.random;
  runtime.before = runtime.draft = agent.facts;
  AgentContext context(agent, {}, {}, target);
  context.WorkOn(runtime.draft);
  bool succeeded = false;
  if (!runtime.abandoned()) runtime.Guard([&] { succeeded = binding.outcome(context); });
  if (!succeeded) {
    agent.random = random;
    return false;
  }
  const std::span<const Field> fields = Packing::Fields(agent.facts.schema());
  for (uint32_t i = 0; i < fields.size(); ++i) {
    const uint64_t bits = fields[i].Read(Packing::Words(runtime.draft).data());
    if (bits != fields[i].Read(Packing::Words(runtime.before).data()) &&
        (offline || !std::ranges::binary_search(agent.type().sensed, FactId{i}))) {
      SetBits(agent, FactId{i}, bits);
    }
  }
  return true;
}

}  // namespace

void Stir(AgentData& agent) {
  ++agent.stirs;
  agent.runtime->eventful = true;
  ForEachAlarm(agent, [&](Alarm& alarm) {
    if (alarm.watch) alarm.wake = agent.now;
  });
}

void Wake(AgentData& agent) {
  if (agent.extras) {
    for (PlanlessGoal& planless : agent.extras->planless) planless.stale = true;
  }
  ReviewAll(agent);
  Stir(agent);
}

bool SetFact(AgentData& agent, FactId fact, const Value& value) {
  const Schema& schema = agent.facts.schema();
  if (Index(fact) >= schema.fact_count()) return false;
  // The state knows what fits. It then gets the old value back, so that `SetBits` sees a change.
  const Field& field = Packing::Fields(schema)[Index(fact)];
  uint64_t* words = Packing::Words(agent.facts).data();
  const uint64_t before = field.Read(words);
  if (!agent.facts.Set(fact, value)) return false;
  const uint64_t after = field.Read(words);
  field.Write(words, before);
  SetBits(agent, fact, after);
  return true;
}

bool AddToFact(AgentData& agent, FactId fact, const Value& amount) {
  const std::optional<Value> sum = Sum(agent.facts, fact, amount);
  return sum && SetFact(agent, fact, *sum);
}

bool Apply(AgentData& agent, std::span<const Effect> effects) {
  State& draft = agent.runtime->draft = agent.facts;
  if (!ApplyEffects(effects, draft)) return false;
  const std::span<const Field> fields = Packing::Fields(draft.schema());
  for (const Effect& effect : effects) {
    SetBits(agent, effect.fact, fields[Index(effect.fact)].Read(Packing::Words(draft).data()));
  }
  return true;
}

void SkipToFacts(AgentData& agent, const State& facts) {
  agent.runtime->skipping = true;
  const std::span<const Field> fields = Packing::Fields(facts.schema());
  for (uint32_t i = 0; i < fields.size(); ++i) {
    SetBits(agent, FactId{i}, fields[i].Read(Packing::Words(facts).data()));
  }
  agent.runtime->skipping = false;
}

Reason ApplyAction(AgentData& agent, ActionId action, const Target& target, bool offline) {
  const ActionInfo& info = agent.type().action(action);
  if (info.binding.outcome) {
    return RunOutcome(agent, info.binding, target, offline) ? Reason::kSucceeded : Reason::kFailed;
  }
  return Apply(agent, info.landing.effects(offline)) ? Reason::kSucceeded : Reason::kEffectsFailed;
}

void Emit(AgentData& agent, Event event) {
  RuntimeData& runtime = *agent.runtime;
  if (runtime.abandoned()) return;
  runtime.eventful = true;
  const size_t action = Index(event.action);
  if (event.kind == EventKind::kStepCompleted) {
    if (agent.completed) AddToCount(agent.completed[action], event.times);
    if (runtime.summary != nullptr)
      AddToCount(CountsData::Of(runtime.summary->completed)[action], event.times);
  } else if (event.kind == EventKind::kStepFailed && runtime.summary != nullptr) {
    AddToCount(CountsData::Of(runtime.summary->failed)[action], event.times);
    if (event.reason == Reason::kNoDuration) AddSorted(runtime.summary->untimed, event.action);
  }
  const bool reported = runtime.options.outbox != nullptr && !runtime.quiet;
  const bool observed = (agent.type().observed & MaskOf(event.kind)) != 0;
  if (!reported && !observed) return;
  event.agent = agent.id;
  event.member = agent.member;
  event.entity = agent.entity;
  event.time = agent.now;
  if (reported) runtime.options.outbox->push_back(event);
  if (observed) ShowEvent(agent, event);
}

void AgentContext::Submit(const SharedWrite& write, bool wait) {
  RuntimeData& runtime = *agent_.runtime;
  const Writer writer = {agent_.entity, agent_.id, agent_.now};
  has_told_game_ = true;
  if (runtime.held_back == nullptr) {
    Courier& courier = runtime.courier != nullptr ? *runtime.courier : runtime.directory;
    return write.apply(write.shared, write.change, writer, courier);
  }
  runtime.held_back->Add(write, writer);
  // What an outcome writes may use up what a check looks for. So may any write offline, where one
  // turn can last for days.
  if (agent_.type().has_checks && (draft_ != nullptr || agent_.offline)) {
    wait = runtime.world_stale = true;
  }
  if (!wait || runtime.waiting != Waiting::kNo) return;
  runtime.waiting = Waiting::kForAnswer;
  runtime.eventful = true;
}

}  // namespace goap::internal::inline agents
