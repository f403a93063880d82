#include "gameplay/src/world/object_bridge.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "actions/internal/object_view.h"
#include "base/internal/text.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline gameplay {
namespace {

// A number stops at the fact's bounds, and an option that it lacks leaves it as it is.
void StoreNearest(FactId fact, Scalar value, State& state) {
  Field field = FieldOf(state, fact);
  field.clamp = true;
  if (const std::optional<Scalar> fitted = Fit(field, value))
    worldstate::Store(fact, *fitted, state);
}

}  // namespace

absl::StatusOr<ObjectBridge> ObjectBridge::Create(const Domain& domain, const Objects& objects) {
  ObjectBridge bridge(domain, ObjectsData::Of(objects));
  bridge.facts_.resize(domain.schema().fact_count(), FactId::kNone);
  for (uint32_t i = 0; i < domain.kind_count(); ++i) {
    const std::optional<KindId> own = bridge.data_->domain.FindKind(domain.name(KindId{i}));
    if (!own) return Invalid("the objects' domain lacks the kind ", Quoted(domain.name(KindId{i})));
    bridge.kinds_.push_back(*own);
    absl::Status status = bridge.Match(domain.kind(KindId{i}).count);
    for (const FactId fact : domain.kind(KindId{i}).facts) status.Update(bridge.Match(fact));
    if (!status.ok()) return status;
  }
  for (uint32_t i = 0; i < domain.action_count() && !bridge.data_->change; ++i) {
    const Action& action = domain.action(ActionId{i});
    if (!action.removes && action.becomes == KindId::kNone) continue;
    return Invalid("the action ", Quoted(domain.name(ActionId{i})),
                   " turns or removes objects, but they have no function for changes");
  }
  return bridge;
}

absl::Status ObjectBridge::Match(FactId fact) {
  const Fact& declared = domain_.schema()[fact];
  const std::optional<FactId> own = data_->domain.FindFact(declared.name);
  if (!own || data_->domain.schema()[*own].type() != declared.type()) {
    return Invalid("the objects' domain lacks ", Quoted(declared.name), " as ",
                   Describe(declared.type()));
  }
  facts_[Index(fact)] = *own;
  return absl::OkStatus();
}

KindId ObjectBridge::KindOf(Entity entity, glm::vec3 position) const {
  const auto found = std::ranges::find(kinds_, data_->KindOf(entity, position));
  return found != kinds_.end() ? static_cast<KindId>(found - kinds_.begin()) : KindId::kNone;
}

bool ObjectBridge::IsOfKind(Entity entity, glm::vec3 position, KindId kind) const {
  Tags earlier = 0;
  for (const Tags tag : std::span(data_->tags).first(Index(kinds_[Index(kind)]))) earlier |= tag;
  return earlier == 0 || !space().Has(entity, position, earlier);
}

bool ObjectBridge::IsTaken(Entity entity, KindId kind, Entity asker) const {
  const FactId count = facts_[Index(domain_.kind(kind).count)];
  return std::ranges::any_of(data_->promises.For(entity), [&](const PromiseTable::Entry& entry) {
    return entry.fact == count && entry.holder != asker;
  });
}

void ObjectBridge::ReadFacts(Object& object) const {
  const ObjectsData::Values* values = data_->FindValues(object.entity, kinds_[Index(object.kind)]);
  if (values == nullptr && &domain_.schema() == &data_->domain.schema()) return;
  State& facts = object.facts.emplace(domain_.start());
  for (const FactId fact : domain_.kind(object.kind).facts) {
    const FactId own = facts_[Index(fact)];
    StoreNearest(
        fact,
        values != nullptr ? (*values)[data_->PlaceOf(own)] : ValueOf(data_->domain.start(), own),
        facts);
  }
}

void ObjectBridge::ReadPromises(Object& object, Entity asker) const {
  for (const PromiseTable::Entry& entry : data_->promises.For(object.entity)) {
    const std::vector<FactId>& facts = domain_.kind(object.kind).facts;
    const auto fact =
        std::ranges::find(facts, entry.fact, [&](FactId each) { return facts_[Index(each)]; });
    if (entry.holder == asker || fact == facts.end()) continue;
    if (!object.promised) object.promised = object.facts.value_or(domain_.start());
    State& promised = *object.promised;
    const bool adds = IsNumber(domain_.schema()[*fact].type());
    StoreNearest(*fact,
                 adds ? Compute(Op::kAdd, ValueOf(promised, *fact), entry.change) : entry.change,
                 promised);
  }
}

void ObjectBridge::Store(const Object& object, const State& view) const {
  const KindId kind = KindInView(domain_, view);
  const KindId own = kind != KindId::kNone ? kinds_[Index(kind)] : kind;
  if (kind != object.kind) return data_->Turn(object.entity, kinds_[Index(object.kind)], own);
  const State& before = object.facts ? *object.facts : domain_.start();
  for (const FactId fact : domain_.kind(kind).facts) {
    if (ValueOf(view, fact) == ValueOf(before, fact)) continue;
    State state = data_->domain.start();
    const FactId stored = facts_[Index(fact)];
    StoreNearest(stored, ValueOf(view, fact), state);
    data_->EditValues(object.entity, own)[data_->PlaceOf(stored)] = ValueOf(state, stored);
  }
}

void ObjectBridge::Publish(const void* owner, Entity holder, const Promise& promise) const {
  data_->promises.Add(promise.object, {owner, holder, facts_[Index(promise.fact)], promise.change});
}

}  // namespace goap::internal::inline gameplay
