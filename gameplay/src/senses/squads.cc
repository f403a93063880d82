#include "goap/squads.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <tuple>
#include <utility>

#include "base/internal/text.h"
#include "behaviors/internal/optional_field.h"
#include "gameplay/src/common/geometry.h"
#include "gameplay/src/common/saving.h"
#include "gameplay/src/senses/sightings.h"
#include "gameplay/src/senses/squads_data.h"
#include "worldstate/internal/names.h"

namespace goap {
namespace {

using internal::MemberData;
using internal::SquadData;

constexpr std::string_view kOrderNames[] = {"none", "attack",  "flank",  "support",
                                            "hold", "retreat", "form_up"};

void WakeAll(const SquadData& squad, Courier& courier) {
  for (const Entity member : squad.members) courier.Wake(member);
}

// One that the game no longer defines is as if taken back.
void OrderFields(Archive archive, const Squads& squads, SquadOrder& order) {
  std::string name(squads.name(order.kind));
  bool is_defined = order.kind > SquadOrderKind::kFormUp;
  archive.Field("kind", name);
  internal::OptionalField(archive, "defined", is_defined);
  const std::optional<SquadOrderKind> kind = squads.FindOrder(name);
  if (!kind && !is_defined) return archive.Fail("kind", "is not an order");
  order.kind = kind.value_or(SquadOrderKind::kNone);
  internal::OptionalField(archive, "target", order.target);
  internal::OptionalField(archive, "during", order.during, SquadOrder::kNoRank);
  archive.Field("position", order.position);
  archive.Field("heading", order.heading);
  archive.Field("first", order.first);
  archive.Field("last", order.last);
}

void AnswerFields(Archive& archive, MemberData& member) {
  constexpr std::string_view kAnswers[] = {"", "", "done", "failed"};  // As in `SquadAnswer`.
  std::string name(kAnswers[Index(member.answer)]);
  internal::OptionalField(archive, "answer", name);
  const auto* found = std::find(kAnswers + 1, std::end(kAnswers), name);
  if (found == std::end(kAnswers)) return archive.Fail("answer", "is unknown");
  const bool has_order = member.order.kind != SquadOrderKind::kNone;
  member.answer = has_order ? static_cast<SquadAnswer>(found - kAnswers) : SquadAnswer::kNone;
  internal::OptionalField(archive, "partner", member.partner);
  internal::OptionalField(archive, "partner_serial", member.partner_serial);
}

void MemberFields(Archive& archive, const Squads& squads, MemberData& member) {
  const std::vector<std::string>& figures = internal::SquadsData::Of(squads).options.figures;
  archive.Field("serial", member.serial);
  internal::OptionalField(archive, "joined", member.joined);
  OrderFields(archive.Part("order"), squads, member.order);
  AnswerFields(archive, member);
  Archive values = archive.Part("figures");
  for (size_t i = 0; i < figures.size(); ++i) {
    std::optional<double>& value = member.values[i];
    if (!values.Has(figures[i], value.has_value())) continue;
    values.Field(figures[i], value ? *value : value.emplace());
  }
}

// When restoring, `squads` starts empty and this adds the one squad.
void SquadFields(Archive& archive, Squads& squads, SquadId id) {
  internal::SquadsData& data = internal::SquadsData::Of(squads);
  auto number = static_cast<uint64_t>(id);
  archive.Field("id", number);
  id = SquadId{number};
  internal::ListField(archive, "members", squads.members(id).size(), [&](Archive& part, size_t i) {
    Entity entity = part.saving() ? squads.members(id)[i] : Entity::kNone;
    Time born = part.saving() ? data.Find(entity)->born : Time();
    part.Field("entity", entity);
    part.Field("born", born);
    if (!part.saving() && (data.Find(entity) != nullptr || !squads.Join(id, entity, born))) {
      return part.Fail("entity", "is there twice, or cannot join");
    }
    MemberFields(part, squads, *data.Find(entity));
  });
  if (SquadData* squad = data.Find(id)) internal::SightingsField(archive, squad->sightings);
}

}  // namespace

namespace internal::inline gameplay {

SquadData* SquadsData::Find(SquadId squad) {
  const auto found = squads.find(squad);
  return found != squads.end() ? &found->second : nullptr;
}

MemberData* SquadsData::Find(Entity member) {
  const auto found = members.find(member);
  return found != members.end() ? &found->second : nullptr;
}

Figure SquadsData::FigureOf(const SquadData& squad, size_t figure) {
  Figure result;
  for (const Entity member : squad.members) {
    const std::optional<double> value = Find(member)->values[figure];
    if (!value) continue;
    const bool first = result.count++ == 0;
    result.sum += *value;
    result.min = first ? *value : std::min(result.min, *value);
    result.max = first ? *value : std::max(result.max, *value);
  }
  if (result.count == 0) return result;
  // The sum may have overflowed.
  result.mean = std::clamp(result.sum / static_cast<double>(result.count), result.min, result.max);
  return result;
}

bool SquadsData::Remove(Entity member) {
  const MemberData* data = Find(member);
  if (data == nullptr) return false;
  std::vector<Entity>& ranks = Find(data->squad)->members;
  std::erase(ranks, member);
  if (ranks.empty()) squads.erase(data->squad);
  members.erase(member);
  return true;
}

std::string_view SquadsData::NameOf(SquadOrderKind kind) const {
  const size_t own = Index(kind) - std::size(kOrderNames);
  return own < options.orders.size() ? options.orders[own] : goap::NameOf(kind);
}

bool SquadsData::HasLostPartner(const MemberData& member) {
  if (member.partner == Entity::kNone || member.answer != SquadAnswer::kPending) return false;
  const MemberData* partner = Find(member.partner);
  return partner == nullptr || partner->serial != member.partner_serial ||
         partner->answer != SquadAnswer::kPending;
}

void SquadsData::TakeBack(MemberData& member) {
  member.order = {.position = member.order.position};
  member.serial = ++orders_given;
  member.answer = SquadAnswer::kNone;
  member.partner = Entity::kNone;
}

void SquadsData::Settle(const SquadData& squad, bool news, Courier& courier) {
  const auto has_lost = [&](Entity member) { return HasLostPartner(*Find(member)); };
  for (auto lost = squad.members.begin();
       (lost = std::ranges::find_if(squad.members, has_lost)) != squad.members.end();) {
    TakeBack(*Find(*lost));
    news = true;
  }
  if (news) WakeAll(squad, courier);
}

void SquadsData::Apply(const Reply& reply, const Writer& writer, Courier& courier) {
  MemberData* member = Find(writer.entity);
  if (member == nullptr || member->serial != reply.serial || member->answer == reply.answer ||
      member->answer == SquadAnswer::kNone || member->answer == SquadAnswer::kDone) {
    return;
  }
  member->answer = reply.answer;
  if (reply.answer == SquadAnswer::kNone) TakeBack(*member);
  Settle(*Find(member->squad), /*news=*/true, courier);
}

Time SquadsData::TimeOf(MemberData& member, const Writer& writer) {
  // A clock that is behind the time of joining started later. In a crowd it only awaits its turn.
  const Time joined = std::exchange(member.joined, Time());
  if (writer.agent == AgentId::kNone && joined > writer.time) member.born = joined - writer.time;
  return std::min(writer.time + member.born, kEndOfTime);
}

void SquadsData::Apply(const Clock& /*clock*/, const Writer& writer, Courier& /*courier*/) {
  if (MemberData* member = Find(writer.entity)) now = std::max(now, TimeOf(*member, writer));
}

void SquadsData::Apply(const Tally& tally, const Writer& writer, Courier& /*courier*/) {
  if (MemberData* member = Find(writer.entity)) member->values[tally.figure] = tally.value;
}

void SquadsData::Apply(const Loss& loss, const Writer& /*writer*/, Courier& courier) {
  const MemberData* member = Find(loss.member);
  if (member == nullptr) return;
  WakeAll(*Find(member->squad), courier);
  Remove(loss.member);
}

}  // namespace internal::inline gameplay

std::string_view NameOf(SquadOrderKind kind) {
  const auto index = static_cast<size_t>(kind);
  return index < std::size(kOrderNames) ? kOrderNames[index] : std::string_view();
}

std::optional<SquadOrderKind> FindSquadOrderKind(std::string_view name) {
  const auto* found = std::ranges::find(kOrderNames, name);
  if (found == std::end(kOrderNames)) return std::nullopt;
  return static_cast<SquadOrderKind>(found - kOrderNames);
}

absl::StatusOr<Squads> Squads::Create(SquadsOptions options) {
  const std::string_view fault = internal::ProblemWith(options.retention);
  if (!fault.empty()) return internal::Invalid("the squads' \"retention\" ", fault);
  constexpr size_t kMostOrders = std::numeric_limits<uint8_t>::max() - std::size(kOrderNames);
  if (options.orders.size() > kMostOrders) {
    return internal::Invalid("the squads have more than ", kMostOrders, " orders of their own");
  }
  for (const std::string& name : options.orders) {
    if (absl::Status status = internal::CheckName(name); !status.ok()) return status;
    if (FindSquadOrderKind(name) || std::ranges::count(options.orders, name) > 1) {
      return internal::Invalid("duplicate order ", internal::Quoted(name));
    }
  }
  return Squads(std::move(options));
}

Squads::Squads(SquadsOptions options) : data_(std::make_unique<internal::SquadsData>()) {
  data_->options = std::move(options);
}
Squads::Squads(Squads&&) noexcept = default;
Squads& Squads::operator=(Squads&&) noexcept = default;
Squads::~Squads() = default;

bool Squads::Join(SquadId squad, Entity member, Time born) {
  if (squad == SquadId::kNone || member == Entity::kNone || born < Time::zero() ||
      born > kEndOfTime) {
    return false;
  }
  MemberData added = {.squad = squad, .born = born};
  if (born == Time::zero()) {
    const MemberData* former = data_->Find(member);
    added.born = former != nullptr ? former->born : born;
    added.joined = former != nullptr ? former->joined : data_->now;
  }
  added.values.resize(data_->options.figures.size());
  data_->Remove(member);
  SquadData& joined = data_->squads[squad];
  joined.members.push_back(member);
  joined.sightings.resize(data_->options.retention.capacity, internal::kEmptySlot);
  data_->members[member] = std::move(added);
  return true;
}

bool Squads::Leave(Entity member) { return data_->Remove(member); }

bool Squads::Promote(Entity member) {
  SquadData* squad = data_->Find(squad_of(member));
  if (squad == nullptr) return false;
  const auto place = std::ranges::find(squad->members, member);
  std::rotate(squad->members.begin(), place, place + 1);
  return true;
}

std::optional<SquadOrderKind> Squads::FindOrder(std::string_view name) const {
  const std::vector<std::string>& own = data_->options.orders;
  const auto found = std::ranges::find(own, name);
  if (found == own.end()) return FindSquadOrderKind(name);
  return static_cast<SquadOrderKind>(std::ssize(kOrderNames) + (found - own.begin()));
}

std::string_view Squads::name(SquadOrderKind kind) const { return data_->NameOf(kind); }

bool Squads::Order(SquadId squad, const SquadOrder& order, Courier& courier) {
  const std::span<const Entity> ranks = members(squad);
  if (ranks.empty() || name(order.kind).empty() || !internal::IsFinite(order.position) ||
      !internal::IsFinite(order.heading)) {
    return false;
  }
  const Entity partner = order.during < ranks.size() ? ranks[order.during] : Entity::kNone;
  const bool is_for_partner = order.first <= order.during && order.during <= order.last;
  if (order.during != SquadOrder::kNoRank &&
      (answer(partner) != SquadAnswer::kPending || is_for_partner)) {
    return false;
  }
  ++data_->orders_given;
  for (size_t rank = order.first; rank < ranks.size() && rank <= order.last; ++rank) {
    MemberData& member = *data_->Find(ranks[rank]);
    member.order = order;
    member.serial = data_->orders_given;
    member.answer =
        order.kind != SquadOrderKind::kNone ? SquadAnswer::kPending : SquadAnswer::kNone;
    member.partner = partner;
    member.partner_serial = partner != Entity::kNone ? data_->Find(partner)->serial : 0;
    courier.Wake(ranks[rank]);
  }
  data_->Settle(*data_->Find(squad), /*news=*/false, courier);
  return true;
}

bool Squads::Answer(Entity member, SquadAnswer answer, Courier& courier) {
  const SquadAnswer before = this->answer(member);
  if (before == SquadAnswer::kNone || before == SquadAnswer::kDone ||
      (answer != SquadAnswer::kDone && answer != SquadAnswer::kFailed)) {
    return false;
  }
  data_->Apply(internal::SquadsData::Reply{data_->Find(member)->serial, answer}, {member}, courier);
  return true;
}

SquadAnswer Squads::answer(Entity member) const {
  const MemberData* data = data_->Find(member);
  return data != nullptr ? data->answer : SquadAnswer::kNone;
}

bool Squads::Report(SquadId squad, const Sighting& sighting, Courier& courier) {
  SquadData* data = data_->Find(squad);
  if (data == nullptr || !internal::IsFit(sighting)) return false;
  // Members follow what they know of at their own rate.
  if (internal::Keep(data->sightings, sighting, data_->options.retention)) WakeAll(*data, courier);
  return true;
}

SquadId Squads::squad_of(Entity member) const {
  const MemberData* data = data_->Find(member);
  return data != nullptr ? data->squad : SquadId::kNone;
}

std::span<const Entity> Squads::members(SquadId squad) const {
  const SquadData* data = data_->Find(squad);
  return data != nullptr ? data->members : std::span<const Entity>();
}

Entity Squads::leader(SquadId squad) const {
  const std::span<const Entity> ranks = members(squad);
  return ranks.empty() ? Entity::kNone : ranks.front();
}

SquadOrder Squads::order(Entity member) const {
  const MemberData* data = data_->Find(member);
  return data != nullptr ? data->order : SquadOrder();
}

Figure Squads::figure(SquadId squad, std::string_view name) const {
  const SquadData* data = data_->Find(squad);
  const std::vector<std::string>& names = data_->options.figures;
  const auto found = std::ranges::find(names, name);
  if (data == nullptr || found == names.end()) return {};
  return data_->FigureOf(*data, found - names.begin());
}

std::optional<Sighting> Squads::Recall(SquadId squad, Entity entity, Time now) const {
  const SquadData* data = data_->Find(squad);
  if (data == nullptr) return std::nullopt;
  return internal::Recall(data->sightings, entity, now, data_->options.retention);
}

Record Squads::Save() const {
  // The same fields serve both ways, so they are given a copy.
  Squads copy(data_->options);
  *copy.data_ = *data_;
  const std::vector<SquadId> ids = internal::SortedKeys(data_->squads);
  return internal::SaveFields("squads", [&](Archive& archive) {
    archive.Field("orders_given", copy.data_->orders_given);
    internal::OptionalField(archive, "time", copy.data_->now);
    internal::ListField(archive, "squads", ids.size(),
                        [&](Archive& part, size_t i) { SquadFields(part, copy, ids[i]); });
  });
}

absl::Status Squads::Restore(const Record& save) {
  Squads restored(data_->options);
  absl::Status status = internal::RestoreFields(save, "squads", [&](Archive& archive) {
    archive.Field("orders_given", restored.data_->orders_given);
    internal::OptionalField(archive, "time", restored.data_->now);
    internal::ListField(archive, "squads", 0, [&](Archive& part, size_t /*i*/) {
      SquadFields(part, restored, SquadId::kNone);
    });
  });
  if (status.ok()) *data_ = std::move(*restored.data_);
  return status;
}

void Squads::Apply(const Sighting& sighting, const Writer& writer, Courier& courier) {
  MemberData* member = data_->Find(writer.entity);
  if (member == nullptr || !internal::IsFit(sighting)) return;
  Sighting shifted = sighting;
  shifted.confidence.since += internal::SquadsData::TimeOf(*member, writer) - writer.time;
  // A writer has no way to hear of a refusal.
  std::ignore = Report(member->squad, shifted, courier);
}

void Squads::Apply(SquadAnswer answer, const Writer& writer, Courier& courier) {
  std::ignore = Answer(writer.entity, answer, courier);
}

void Squads::Apply(const SquadOrder& order, const Writer& writer, Courier& courier) {
  const SquadId squad = squad_of(writer.entity);
  if (leader(squad) == writer.entity) std::ignore = Order(squad, order, courier);
}

}  // namespace goap
