#include "gameplay/src/senses/feed.h"

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <variant>

#include "base/internal/text.h"
#include "behaviors/internal/data.h"
#include "goap/random.h"

namespace goap::internal::inline gameplay {
namespace {

bool TakesLike(const Fact& fact, const Datum& model) {
  if (std::holds_alternative<bool>(model)) return fact.type() == Type::kFlag;
  if (std::holds_alternative<double>(model)) return fact.type() == Type::kReal;
  return std::holds_alternative<int64_t>(model) && fact.type() == Type::kWhole;
}

}  // namespace

void Feed::Write(Context& context, const Datum& value) const {
  if (variable != InputId::kNone) std::ignore = context.Set(variable, value);
  if (!fact) return;
  const Fact& declared = context.facts().schema()[*fact];
  std::visit(
      [&]<typename T>(const T& given) {
        if constexpr (ScalarType<T>) {
          std::ignore = context.Set(
              *fact, std::clamp(given, std::get<T>(declared.min), std::get<T>(declared.max)));
        }
      },
      value);
}

Feed OptionBinder::FeedFor(std::string_view option, const std::string& name, const Datum& model) {
  if (name.empty()) return {};
  const Schema& schema = domain_.schema();
  const Feed feed = {schema.FindFact(name), schema.FindInput(name).value_or(InputId::kNone)};
  const bool fits = feed.fact ? TakesLike(schema[*feed.fact], model)
                              : feed.variable != InputId::kNone && !schema[feed.variable].channel &&
                                    StartOf(schema, feed.variable).index() == model.index();
  Require(fits, option,
          Cat("is ", Quoted(name), ", but no fact or variable of that name holds ",
              DescribeType(model)));
  return feed;
}

InputId OptionBinder::ChannelFor(std::string_view option, const std::string& name,
                                 const Datum& model) {
  if (name.empty()) return InputId::kNone;
  const Schema& schema = domain_.schema();
  const InputId channel = schema.FindInput(name).value_or(InputId::kNone);
  Require(channel != InputId::kNone && schema[channel].channel &&
              StartOf(schema, channel).index() == model.index(),
          option,
          Cat("is ", Quoted(name), ", but no channel of that name carries ", DescribeType(model)));
  return channel;
}

void OptionBinder::Require(bool holds, std::string_view option, std::string_view problem) {
  if (holds) return;
  status_.Update(Invalid("the faculty ", Quoted(faculty_), ": ", Quoted(option), " ", problem));
}

void OptionBinder::RequirePeriod(std::string_view option, Time period) {
  Require(period > Time::zero() && period <= kEndOfTime, option, "must be a positive, finite time");
}

bool IsGone(const Context& context, Entity entity) {
  return entity != Entity::kNone && context.world() != nullptr && !context.Locate(entity);
}

Time NextUpdateTime(const Context& context, Time period) {
  const Time phase(Random(static_cast<uint64_t>(context.entity())).Next() % period.count());
  return std::min(context.time() + period - (context.time() + phase) % period, kNever);
}

}  // namespace goap::internal::inline gameplay
