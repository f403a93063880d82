#include "goap/domain_builder.h"

#include <cmath>
#include <utility>

#include "actions/internal/domain_data.h"
#include "actions/src/checker.h"
#include "actions/src/completion.h"
#include "base/internal/text.h"
#include "worldstate/internal/names.h"
#include "worldstate/internal/packing.h"

namespace goap {
namespace {

using internal::Cat;

// A count is only ever more than 1 where objects are pooled, for a plan that has no targets yet.
constexpr int64_t kMostCounted = 1023;

template <typename Number>
Fact NumberFact(std::string_view name, NumberOptions<Number> options) {
  return {.name = std::string(name),
          .start = options.start,
          .min = options.min,
          .max = options.max,
          .clamp = options.clamp,
          .shared = options.shared,
          .note = std::move(options.note)};
}

template <typename Id, typename Item>
Id Declare(std::string_view kind, std::string_view name, Item item, const Schema& schema,
           internal::Catalog<Id, Item>& catalog, std::vector<BuildError>& errors) {
  if (const absl::Status status = internal::CheckName(name); !status.ok()) {
    errors.push_back({.message = std::string(status.message())});
  } else if (catalog.Find(name, schema)) {
    errors.push_back({.message = Cat("duplicate ", kind, " ", internal::Quoted(name))});
  }
  internal::Check(schema, name, item, errors);
  return catalog.Add(name, std::move(item));
}

}  // namespace

DomainBuilder::DomainBuilder() : data_(std::make_unique<internal::DomainData>()) {}
DomainBuilder::DomainBuilder(DomainBuilder&&) noexcept = default;
DomainBuilder& DomainBuilder::operator=(DomainBuilder&&) noexcept = default;
DomainBuilder::~DomainBuilder() = default;

Flag DomainBuilder::AddFlag(std::string_view name, FlagOptions options) {
  return Flag(AddFact({.name = std::string(name),
                       .start = options.start,
                       .shared = options.shared,
                       .note = std::move(options.note)}));
}

Choice DomainBuilder::AddChoice(std::string_view name, ChoiceOptions options) {
  if (options.start.empty() && !options.one_of.empty()) options.start = options.one_of.front();
  return Choice(AddFact({.name = std::string(name),
                         .start = Option(options.start),
                         .options = std::move(options.one_of),
                         .shared = options.shared,
                         .note = std::move(options.note)}));
}

Whole DomainBuilder::AddWhole(std::string_view name, NumberOptions<int64_t> options) {
  return Whole(AddFact(NumberFact(name, std::move(options))));
}

Real DomainBuilder::AddReal(std::string_view name, NumberOptions<double> options) {
  return Real(AddFact(NumberFact(name, std::move(options))));
}

Big DomainBuilder::AddBig(std::string_view name, NumberOptions<BigNumber> options) {
  return Big(AddFact(NumberFact(name, std::move(options))));
}

std::pair<DerivedId, Expr> DomainBuilder::DeclareDerived(DerivedValue derived, Type type) {
  const size_t known = errors_.size();
  internal::Check(schema(), derived, type, errors_);
  if (errors_.size() > known) return {DerivedId::kNone, derived.expr};
  Expr expr = derived.expr;
  const absl::StatusOr<DerivedId> id =
      internal::Packing::Declare(data_->schema, std::move(derived));
  if (id.ok())
    return {*id, *internal::Converted(internal::Postfix::Reference(schema(), *id), type)};
  errors_.push_back({.message = std::string(id.status().message())});
  return {DerivedId::kNone, std::move(expr)};
}

void DomainBuilder::SetRate(FactId fact, Expr rate) {
  if (!internal::CheckSetting(schema(), fact, "rate", rate, errors_)) return;
  internal::Packing::Edit(data_->schema, fact).rate = std::move(rate);
}

void DomainBuilder::SetCap(FactId fact, Expr cap) {
  if (!internal::CheckSetting(schema(), fact, "cap", cap, errors_)) return;
  internal::Packing::Edit(data_->schema, fact).cap = std::move(cap);
}

void DomainBuilder::SetAway(AwayRules rules) {
  internal::Check(schema(), rules, errors_);
  data_->away = std::move(rules);
  for (size_t i = 0; i < data_->actions.items.size(); ++i) {
    CheckAmong(*data_, data_->actions.names[i], data_->actions.items[i], errors_);
  }
  for (size_t i = 0; i < data_->timers.items.size(); ++i) {
    CheckAmong(*data_, data_->timers.names[i], data_->timers.items[i], errors_);
  }
}

KindId DomainBuilder::AddKind(std::string_view name) {
  absl::Status status = internal::CheckName(name);
  if (FindKind(name)) status = internal::Invalid("duplicate kind ", internal::Quoted(name));
  if (!status.ok()) {
    errors_.push_back({.message = std::string(status.message())});
    return KindId::kNone;
  }
  const auto id = static_cast<KindId>(data_->kinds.items.size());
  Fact count = NumberFact<int64_t>(Cat("count(", name, ")"), {.max = kMostCounted, .clamp = true});
  count.kind = id;
  count.implicit = true;
  return data_->kinds.Add(name, {.count = AddFact(std::move(count))});
}

void DomainBuilder::SetTravelCost(double cost) {
  data_->travel_cost = cost;
  if (cost >= 0 && std::isfinite(cost)) return;
  errors_.push_back({.message = "the travel cost must be finite, and at least 0"});
}

FactId DomainBuilder::AddFact(Fact fact) {
  const auto refuse = [&](std::string message) {
    errors_.push_back({.message = std::move(message)});
    return FactId::kNone;
  };
  const size_t dot = fact.name.find('.');
  const KindId kind = dot != std::string::npos
                          ? FindKind(fact.name.substr(0, dot)).value_or(KindId::kNone)
                          : KindId::kNone;
  if (kind != KindId::kNone) fact.kind = kind;
  if (kind != KindId::kNone && fact.shared) {
    return refuse(Cat(internal::Quoted(fact.name), " is an object's, which all agents see already",
                      "; leave out shared"));
  }
  const absl::StatusOr<FactId> id = internal::Packing::Declare(data_->schema, std::move(fact));
  if (!id.ok()) return refuse(std::string(id.status().message()));
  if (kind != KindId::kNone) data_->kinds.items[Index(kind)].facts.push_back(*id);
  return *id;
}

void internal::actions::SetNormalizer(DomainBuilder& builder,
                                      std::string (*normalize)(std::string_view)) {
  Packing::Normalizer(builder.data_->schema) = normalize;
}

void internal::actions::AddDerived(DomainBuilder& builder, DerivedValue derived) {
  const Type type = derived.expr.type();
  builder.DeclareDerived(std::move(derived), type);
}

void internal::actions::AddDoneFlag(DomainBuilder& builder, ActionId action,
                                    std::string_view name) {
  if (builder.data_->done_flags.contains(action)) return;
  builder.data_->done_flags[action] =
      builder.AddFact({.name = Cat("done(", name, ")"), .implicit = true});
}

InputId internal::AddInput(DomainBuilder& builder, Input input) {
  const absl::StatusOr<InputId> id = Packing::Declare(builder.data_->schema, std::move(input));
  if (!id.ok()) builder.errors_.push_back({.message = std::string(id.status().message())});
  return id.value_or(InputId::kNone);
}

ActionId DomainBuilder::AddAction(std::string_view name, Action action) {
  if (data_->actions.items.size() == kMaxActions) {
    errors_.push_back({.message = Cat("more than ", kMaxActions, " actions, which is the limit")});
  }
  CheckAmong(*data_, name, action, errors_);
  internal::CheckObjectKeys(*data_, name, action, errors_);
  if (Index(action.same_as) < data_->actions.items.size()) {
    internal::AddDoneFlag(*this, action.same_as, data_->actions.names[Index(action.same_as)]);
  }
  return Declare("action", name, std::move(action), schema(), data_->actions, errors_);
}

GoalId DomainBuilder::AddGoal(std::string_view name, Goal goal) {
  return Declare("goal", name, std::move(goal), schema(), data_->goals, errors_);
}

TimerId DomainBuilder::AddTimer(std::string_view name, Timer timer) {
  CheckAmong(*data_, name, timer, errors_);
  return Declare("timer", name, std::move(timer), schema(), data_->timers, errors_);
}

JobId DomainBuilder::AddJob(std::string_view name, Job job) {
  internal::CheckAmong(*data_, name, job, errors_);
  return Declare("job", name, std::move(job), schema(), data_->jobs, errors_);
}

MoodId DomainBuilder::AddMood(std::string_view name, Mood mood) {
  internal::CheckAmong(*data_, name, mood, errors_);
  return Declare("mood", name, std::move(mood), schema(), data_->moods, errors_);
}

void DomainBuilder::AddRename(std::string_view former, std::string_view present) {
  absl::Status status;
  for (const std::string_view name : {former, present}) {
    // An object's fact has two parts.
    const size_t dot = name.find('.');
    status.Update(internal::CheckName(name.substr(0, dot)));
    if (dot != std::string_view::npos) status.Update(internal::CheckName(name.substr(dot + 1)));
  }
  if (status.ok() && !data_->renames.emplace(former, present).second) {
    status = internal::Invalid(internal::Quoted(former), " is renamed twice");
  }
  if (!status.ok()) errors_.push_back({.message = std::string(status.message())});
}

const Schema& DomainBuilder::schema() const { return data_->schema; }

std::optional<KindId> DomainBuilder::FindKind(std::string_view name) const {
  return data_->kinds.Find(name, schema());
}

std::optional<ActionId> DomainBuilder::FindAction(std::string_view name) const {
  return data_->actions.Find(name, schema());
}

absl::StatusOr<Domain> DomainBuilder::Build() {
  DomainBuilder built = std::exchange(*this, DomainBuilder());
  std::vector<internal::RateError> rate_errors;
  built.data_->rates = internal::Rates::Compile(built.schema(), rate_errors);
  for (const internal::RateError& error : rate_errors) {
    built.errors_.push_back({.field = error.field, .message = error.message});
  }
  if (!built.errors_.empty()) return internal::ToStatus(built.errors_);
  Complete(*built.data_);
  return Domain(std::move(built.data_));
}

}  // namespace goap
