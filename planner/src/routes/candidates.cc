#include "planner/src/routes/candidates.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "planner/internal/walk.h"
#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

constexpr Ticks kTicksPerQuery = 1200;
constexpr Ticks kTicksPerFound = 250;
constexpr Ticks kTicksPerNewObject = 120;
// The game's own search for a path, which may take much longer.
constexpr Ticks kTicksPerPath = 3000;

}  // namespace

void Candidates::Reset(RouteTask& task, size_t most_stops, Work& work) {
  task_ = &task;
  use_limit_.Reset(task);
  most_stops_ = most_stops;
  const Surroundings& surroundings = task.surroundings();
  stops_.assign(1, {.position = surroundings.position});
  choices_.resize(std::max(choices_.size(), task.operators().size()));
  for (std::vector<Choice>& choices : choices_) choices.clear();
  radii_.assign(task.kinds().size(), 0);
  seen_.Clear(2);
  variants_.Clear(2 * task.word_count());
  distances_.clear();
  ways_.Clear(2);
  lengths_.clear();
  words_.resize(2 * task.word_count());

  const auto add = [&](Entity entity) {
    if (const std::optional<Object> object = surroundings.Find(entity)) Add(*object, work);
  };
  if (task.subject() != Entity::kNone) add(task.subject());
  for (const LastVisit& visit : surroundings.visits) {
    if (std::ranges::count(task.remembered(), visit.action) > 0) add(visit.object);
  }
}

void Candidates::GatherAround(uint32_t stop, size_t kind, size_t count, double reach, Work& work) {
  if (radii_[kind] == kInfinity) return;
  const Point center = stops_[stop].position;
  task_->surroundings().Nearest(task_->kinds()[kind], center, count, found_);
  work.used += kTicksPerQuery + kTicksPerFound * std::ssize(found_);
  for (const Object& object : found_) {
    const double distance = StraightDistance(center, object.position);
    if (stop == 0) radii_[kind] = std::max(radii_[kind], distance);
    if (distance > reach || !Add(object, work)) return;
  }
  if (found_.size() < count) radii_[kind] = kInfinity;
}

bool Candidates::Add(const Object& object, Work& work) {
  const bool has_facts = Index(object.kind) < task_->domain().kind_count();
  const std::array<uint64_t, 2> key = {static_cast<uint64_t>(object.entity),
                                       has_facts ? 0 : 1 + Index(object.kind)};
  if (seen_.Find(key.data()) != WordTable::kNone) return true;
  if (is_full()) return false;
  seen_.Intern(key.data());
  work.used += kTicksPerNewObject + 10 * std::ssize(task_->operators());

  uint64_t* const actual = words_.data();
  uint64_t* const promised = actual + task_->word_count();
  task_->Pack(object.kind, object.facts, actual);
  std::copy(actual, promised, promised);
  if (object.promised) task_->Pack(object.kind, object.promised, promised);

  const auto number = static_cast<uint32_t>(stops_.size());
  Stop stop = {object.entity, object.kind, object.position, variants_.Intern(actual)};
  const bool is_subject = has_facts && object.entity == task_->subject();
  bool is_useful = false;
  for (size_t i = 0; i < task_->operators().size(); ++i) {
    const RouteOperator& op = task_->operators()[i];
    if (!op.walks() || op.at_subject != is_subject) continue;
    uint32_t limit = use_limit_.Find(i, object.kind, actual);
    if (object.promised) limit = std::min(limit, use_limit_.Find(i, object.kind, promised));
    if (limit == 0 || !task_->surroundings().Allows(task_->action(op), object.entity)) continue;
    choices_[i].push_back({number, limit});
    stop.is_hub = stop.is_hub || is_subject || limit == UseLimit::kUnlimited;
    is_useful = true;
  }
  if (is_useful) stops_.push_back(stop);
  return true;
}

bool Candidates::Measure(Work& work) {
  const size_t count = stops_.size();
  if (distances_.size() != count * count) {
    distances_.resize(count * count);
    measured_ = 0;
  }
  for (; measured_ < count; ++measured_) {
    if (work.exhausted()) return false;
    for (size_t other = 0; other <= measured_; ++other) {
      distances_[measured_ * count + other] = distances_[other * count + measured_] =
          StraightDistance(stops_[measured_].position, stops_[other].position);
    }
    work.used += 4 * static_cast<Ticks>(measured_);
  }
  return true;
}

uint32_t Candidates::StopOf(Entity entity) const {
  for (uint32_t i = 1; i < stops_.size(); ++i) {
    const bool has_facts = Index(stops_[i].kind) < task_->domain().kind_count();
    if (has_facts && stops_[i].entity == entity) return i;
  }
  return WordTable::kNone;
}

Interval Candidates::RangeOf(FactId fact) const {
  const Fact& declared = task_->task().schema()[fact];
  const Field& field = task_->task().field(fact);
  const Interval all = internal::RangeOf(field);
  if (!IsNumber(field.type) || declared.implicit) return all;
  // The start stands for the objects that steps make.
  Interval range = Interval::Exactly(ValueOf(task_->domain().start(), fact));
  for (const Stop& stop : std::span(stops_).subspan(1)) {
    if (stop.kind != declared.kind) continue;
    range = Join(range, Interval::Exactly(Load(field, variants_[stop.variant])));
  }
  if ((task_->drift(fact) & kDown) != 0) range.low = all.low;
  if ((task_->drift(fact) & kUp) != 0) range.high = all.high;
  return range;
}

bool Candidates::HasAllFor(const RouteOperator& op) const {
  for (size_t i = 0; i < radii_.size() && !op.at_subject; ++i) {
    if (radii_[i] < kInfinity && task_->CanBecome(task_->kinds()[i], op.site.kind)) return false;
  }
  return true;
}

double Candidates::Length(uint32_t from, uint32_t to, const RouteOperator& op, Work& work) {
  const std::array<uint64_t, 2> key = {uint64_t{from} << 32 | to,
                                       std::bit_cast<uint64_t>(op.site.range)};
  const uint32_t way = ways_.Intern(key.data());
  if (way == lengths_.size()) {
    lengths_.push_back(WayLength(task_->surroundings(), stops_[from].position, stops_[to].position,
                                 op.site, from == 0 ? Leg::kFirst : Leg::kLater));
    if (lengths_.back() > distances(from)[to]) work.used += kTicksPerPath;
  }
  return lengths_[way];
}

}  // namespace goap::internal::inline planner
