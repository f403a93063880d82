#ifndef GOAP_GROUP_H_
#define GOAP_GROUP_H_

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>

#include "absl/status/statusor.h"
#include "goap/agent.h"

namespace goap {

namespace internal::inline agents {
struct GroupData;
}  // namespace internal::inline agents

// Agents of one type that have one value for each shared fact and go through time together. At each
// instant, every member's step ends, then every member's timers fire, then every member decides,
// each in the order of joining. A shared timer fires once, in the first member's turn.
class Group {
 public:
  // For `for (Agent& member : group)`.
  template <typename Owner>
  class Iterator {
   public:
    Iterator(Owner& group, size_t member) : group_(&group), member_(member) {}
    auto& operator*() const { return (*group_)[member_]; }
    Iterator& operator++() {
      ++member_;
      return *this;
    }
    friend bool operator==(Iterator, Iterator) = default;

   private:
    Owner* group_;
    size_t member_;
  };

  Group(AgentType type, Runtime& runtime);
  Group(Group&&) noexcept;
  Group& operator=(Group&&) noexcept;
  ~Group();

  // The new member's clock starts at the group's, and its own timers count from then. The reference
  // lasts until the member is removed.
  Agent& Add(const AgentOptions& options = {});
  // Stops the member and removes it; later ones move up. Returns false if there is no such member
  // or it is called from a callback.
  [[nodiscard]] bool Remove(size_t member);

  size_t size() const;
  Agent& operator[](size_t member);
  const Agent& operator[](size_t member) const;
  Iterator<Group> begin() { return {*this, 0}; }
  Iterator<Group> end() { return {*this, size()}; }
  Iterator<const Group> begin() const { return {*this, 0}; }
  Iterator<const Group> end() const { return {*this, size()}; }

  // The shared facts. The others have their start values here.
  const State& facts() const;
  template <Type kType>
  auto Get(FactHandle<kType> fact) const {
    return facts().Get(fact);
  }
  // As an agent's, but they also return false for a fact that is not shared.
  [[nodiscard]] bool Set(FactId fact, const Value& value);
  [[nodiscard]] bool Add(FactId fact, const Value& amount);
  template <Type kType>
  [[nodiscard]] bool Set(FactHandle<kType> fact, const Value& value) {
    return Set(fact.id(), value);
  }
  [[nodiscard]] bool Add(Whole fact, int64_t amount) { return Add(fact.id(), amount); }
  [[nodiscard]] bool Add(Whole fact, std::floating_point auto amount) {
    return Add(fact.id(), double{amount});
  }
  [[nodiscard]] bool Add(Real fact, double amount) { return Add(fact.id(), amount); }
  [[nodiscard]] bool Add(Big fact, BigNumber amount) { return Add(fact.id(), amount); }

  Time time() const;
  Time owed() const;

  // As an agent's. Paused members stand still while the others and the shared timers go on. All
  // wait for any member's search.
  AdvanceStatus Advance(Time elapsed, int64_t budget = kPacedBudget);
  AdvanceStatus CatchUp(Time away, Summary& summary, int64_t budget = kNoBudget);

  // Prestige for every member, and for the shared facts and timers.
  [[nodiscard]] bool Reset(std::span<const FactId> keep = {});
  [[nodiscard]] bool Reset(std::initializer_list<FactId> keep) { return Reset(std::span(keep)); }

  // As an agent's. Restoring gives the group as many members as were saved: the first ones are the
  // same objects and keep their entities, and any that it adds get the saved entities.
  Record Save() const;
  absl::StatusOr<RestoreNotes> Restore(const Record& save);

 private:
  static Agent& Join(internal::GroupData& group, std::unique_ptr<internal::AgentData> agent);

  std::unique_ptr<internal::GroupData> data_;
};

}  // namespace goap

#endif  // GOAP_GROUP_H_
