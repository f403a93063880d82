#ifndef GOAP_CONTEXT_H_
#define GOAP_CONTEXT_H_

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

#include "glm/vec3.hpp"
#include "goap/blackboard.h"
#include "goap/facts.h"
#include "goap/game_time.h"
#include "goap/random.h"
#include "goap/shared.h"
#include "goap/state.h"
#include "goap/world.h"

namespace goap {

class Behavior;
class DebugDraw;
class Faculty;
template <typename T>
class FacultyWith;

namespace internal::inline behaviors {
class Interpreter;
struct BehaviorCalls;
}  // namespace internal::inline behaviors

// What one move does otherwise than the agent usually would.
struct MoveOptions {
  // World units a second, or 0 for the gait's.
  float speed = 0;
  // By default the world's, and `Context::elapsed_online`.
  std::optional<Axes> axes = {};
  std::optional<Time> elapsed = {};
};

// What a behavior or a callback sees of its agent. It is valid only during the call.
class Context {
 public:
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  // The agent's clock.
  virtual Time time() const = 0;
  // The time since this behavior was last updated; 0 in its first update.
  Time elapsed() const { return elapsed_; }
  // The part of that time in which the game's world went on: since the agent was last offline.
  Time elapsed_online() const;
  // The duration that the step's action declares, less what was spent of it offline.
  Time step_duration() const { return duration_; }
  // Whether the agent is catching up, with the game's world at rest.
  virtual bool offline() const = 0;

  virtual const State& facts() const = 0;
  template <Type kType>
  auto Get(FactHandle<kType> fact) const {
    return facts().Get(fact);
  }
  template <typename T>
  std::optional<T> Get(const Derived<T>& derived) const {
    return derived.Unwrap(Evaluate(derived.expr()));
  }
  // As `State::Set`. The agent reconsiders its goals when the callback has returned.
  [[nodiscard]] virtual bool Set(FactId fact, const Value& value) = 0;
  template <Type kType>
  [[nodiscard]] bool Set(FactHandle<kType> fact, const Value& value) {
    return Set(fact.id(), value);
  }
  // Returns false and changes nothing if the sum does not fit.
  [[nodiscard]] bool Add(FactId fact, const Value& amount);
  [[nodiscard]] bool Add(Whole fact, int64_t amount) { return Add(fact.id(), amount); }
  [[nodiscard]] bool Add(Whole fact, std::floating_point auto amount) {
    return Add(fact.id(), double{amount});
  }
  [[nodiscard]] bool Add(Real fact, double amount) { return Add(fact.id(), amount); }
  [[nodiscard]] bool Add(Big fact, BigNumber amount) { return Add(fact.id(), amount); }

  virtual const Blackboard& blackboard() const = 0;
  template <typename T>
  View<T> Get(Variable<T> variable) const {
    return blackboard().Get(variable);
  }
  // Returns false and changes nothing if there is no such variable, it is a channel, or the value
  // is of another type or not finite. Numbers convert as in `State::Set`.
  [[nodiscard]] virtual bool Set(InputId variable, const Datum& value) = 0;
  [[nodiscard]] bool Set(std::string_view variable, const Datum& value);
  template <typename T>
  [[nodiscard]] bool Set(Variable<T> variable, std::type_identity_t<T> value) {
    return Set(variable.id(), Datum(std::move(value)));
  }

  // The value of a checked expression over the agent's facts and variables.
  std::optional<Value> Evaluate(const Expr& expr) const;

  // Posts a message, which arrives later in this instant, when nothing else is left to do. Returns
  // false if there is no such channel or the payload does not fit it.
  [[nodiscard]] virtual bool Send(InputId channel, const Datum& payload) = 0;
  [[nodiscard]] bool Send(std::string_view channel, const Datum& payload = true);
  [[nodiscard]] bool Send(Channel<> channel) { return Send(channel, true); }
  template <typename T>
  [[nodiscard]] bool Send(Channel<T> channel, std::type_identity_t<T> payload) {
    return Send(channel.id(), Datum(std::move(payload)));
  }
  // The channel on which a message is arriving, or `InputId::kNone`. Behaviors that are `Watching`
  // get one update for each message. It is not meant for one that starts in that update.
  virtual InputId arriving() const = 0;
  // As `Send`, but the message goes only to the game, as an event in the outbox.
  [[nodiscard]] virtual bool Command(InputId channel, const Datum& payload) = 0;
  [[nodiscard]] bool Command(std::string_view channel, const Datum& payload = true);
  [[nodiscard]] bool Command(Channel<> channel) { return Command(channel, true); }
  template <typename T>
  [[nodiscard]] bool Command(Channel<T> channel, std::type_identity_t<T> payload) {
    return Command(channel.id(), Datum(std::move(payload)));
  }

  // The agent's state of a faculty, or null if its type does not have it. After an edit the faculty
  // is updated, later in this instant. For any faculty there are the bytes, for a `RunState`.
  template <typename T>
  const T* Read(const FacultyWith<T>& faculty) const {
    return reinterpret_cast<const T*>(ReadBytes(faculty));
  }
  template <typename T>
  T* Edit(const FacultyWith<T>& faculty) {
    return reinterpret_cast<T*>(EditBytes(faculty));
  }
  virtual const std::byte* ReadBytes(const Faculty& faculty) const = 0;
  virtual std::byte* EditBytes(const Faculty& faculty) = 0;

  // Has `shared.Apply(change, writer, courier)` called: at once for an agent on its own, and in a
  // crowd when no callback is running any more, in the order of time, agent and writing. The object
  // must last until then.
  template <typename Change, TakesChange<Change> Shared>
  void Write(Shared& shared, const Change& change) {
    Submit(internal::SharedWrite::Of(shared, change), /*wait=*/false);
  }
  // The same, but no behavior of the agent is updated a further time, and its clock stands still,
  // until the change is applied. A step can so be refused before it has done anything, and a
  // behavior that returns `RunningUntil(time())` finds the answer in the object.
  template <typename Change, TakesChange<Change> Shared>
  void Ask(Shared& shared, const Change& change) {
    Submit(internal::SharedWrite::Of(shared, change), /*wait=*/true);
  }

  // The agent's own stream, which is saved with it.
  virtual Random& random() = 0;

  virtual Entity entity() const = 0;
  // Its handle and level of detail in a crowd; else `kNone` and 0.
  virtual AgentId agent() const = 0;
  virtual int level() const = 0;
  // What the step's procedural check chose. A check has one only when it is asked again during a
  // step, and then keeps the step to its target by giving the same.
  const Target& target() const { return target_; }
  // For a check: whether the mover has lately failed to reach this target, so that it should choose
  // another.
  virtual bool Avoids(const Target& /*target*/) const { return false; }
  // Nothing if there is no world, no target or no such entity, or the point is not finite.
  std::optional<glm::vec3> Locate(const Target& target) const;
  // World units a second, by the agent's gait and mood.
  float speed() const { return SpeedOf(host(), {}); }
  // Travels for `elapsed_online()` through the game's mover, in the agent's gait.
  MoveStatus MoveToward(const Target& target, float range, const MoveOptions& options = {});
  // Tells the mover that the journey is given up.
  void Halt();
  // As `Mover::Reachable`. Nothing if there is no world.
  std::optional<glm::vec3> Reachable(glm::vec3 point) const;
  // The gait outlasts the behavior, and is saved. Returns false if the speed is negative or not
  // finite.
  [[nodiscard]] bool SetGait(Gait gait);

  // The runtime's, or in a crowd stand-ins that hold back what is written. Either may be null.
  World* world() const { return host().world; }
  DebugDraw* debug_draw() const { return host().debug_draw; }

  // When the cooldown that has this key ends, which is in the past if it never started. Cooldowns
  // outlast the behavior, and are saved.
  virtual Time CooldownEnd(uint64_t key) const = 0;
  virtual void StartCooldown(uint64_t key, Time end) = 0;

 protected:
  struct Host {
    World* world = nullptr;
    Mover* mover = nullptr;  // The default one, if null.
    float speed = 1;
    Gait* gait = nullptr;
    DebugDraw* debug_draw = nullptr;
    Time online_since = {};
    float pace = 1;  // What the mood multiplies every speed by.
  };

  Context(Time elapsed, Time duration, const Target& target)
      : elapsed_(elapsed), duration_(duration), target_(target) {}
  ~Context() = default;

  virtual Host host() const = 0;
  // That of the tree's `choose` node that is being updated, or else 0.
  double margin() const { return margin_; }

 private:
  friend class Lifecycle;
  friend class internal::Interpreter;
  friend struct internal::BehaviorCalls;

  static float SpeedOf(const Host& host, const MoveOptions& options);

  // What trees need of their agent: a count that goes up whenever watchers are woken, and the
  // behavior that reaches a goal, or for `GoalId::kNone` chooses one.
  virtual const uint32_t& change_count() const = 0;
  virtual const Behavior& Pursuer(GoalId goal) const = 0;

  virtual void Submit(const internal::SharedWrite& write, bool wait) = 0;

  // Whether a callback has destroyed the agent. No behavior may then be called.
  virtual bool abandoned() const { return false; }
  // Keeps what a callback has thrown until the call under way is over.
  virtual void Defer(const std::exception_ptr& /*thrown*/) {}
  // Reports that the agent was looked for in the world, and has no entity or no world.
  virtual void MissBody() const {}

  Time elapsed_;
  Time duration_;
  Target target_;
  double margin_ = 0;
};

}  // namespace goap

#endif  // GOAP_CONTEXT_H_
