#include "goap/q_learning.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/internal/text.h"
#include "behaviors/internal/data.h"
#include "behaviors/internal/optional_field.h"
#include "goap/agent.h"
#include "learning/src/numbers.h"
#include "learning/src/q_table.h"
#include "worldstate/internal/names.h"

namespace goap {
namespace internal::inline learning {

// An agent's last pick, until its reward is known.
struct OpenPick {
  bool open = false;
  uint32_t state = 0;
  uint32_t pick = 0;
  double gain = 0;
  Time made = {};
  // Since when the agent has had no goal, and the picks that have given it none.
  Time idle_since = kNever;
  AlternativeSet fruitless = 0;
};

// An idle agent's pick is given this long, or that share of the time for which it has been idle.
constexpr Time kLeastPatience = std::chrono::seconds(1);
constexpr int kIdleTimePerPatience = 4;

class QFaculty final : public FacultyWith<OpenPick> {
 public:
  explicit QFaculty(std::shared_ptr<QTable> table)
      : FacultyWith(OptionsFor(table->options())),
        table_(std::move(table)),
        spontaneous_(settings().every < kNever || settings().after_goals),
        watches_(CanChange(settings().terminal)) {
    for (const Alternative& each : settings().alternatives) conditional_ |= CanChange(each.when);
  }

  // Learns from the last pick, and makes the next if it can.
  bool Decide(Context& context, OpenPick& last) const {
    if (!Suits(context)) return false;
    const AlternativeSet allowed = Allowed(context);
    const uint32_t state = table_->index().Of(context.facts(), context.blackboard());
    // Where the gain has no value, it has not changed.
    const Scalar now = ValueIn(context, settings().gain);
    const double gain = now.has_value() ? now.real() : last.gain;
    if (last.open && last.idle_since != kNever) last.fruitless |= AlternativeSet{1} << last.pick;
    if (std::exchange(last.open, false) && table_->learning()) {
      context.Write(*table_, Experience{last.state, last.pick, gain - last.gain, state, allowed});
    }
    if (allowed == 0) return false;
    if ((allowed & ~last.fruitless) == 0) last.fruitless = 0;
    const uint32_t pick = table_->Pick(state, allowed & ~last.fruitless, context.random());
    last = {true, state, pick, gain, context.time(), last.idle_since, last.fruitless};
    table_->output().Write(context, last.pick);
    return true;
  }

 private:
  static FacultyOptions OptionsFor(const QLearningOptions& settings) {
    FacultyOptions options = {.name = settings.name, .offline = true};
    if (settings.after_goals) options.events.push_back(EventKind::kGoalReached);
    // Otherwise a pick that leads to no goal would be the last.
    if (settings.after_goals && settings.every == kNever) {
      options.events.push_back(EventKind::kIdle);
      options.events.push_back(EventKind::kGoalChosen);
    }
    return options;
  }

  static bool CanChange(const Expr& expr) {
    return !expr.Reads().empty() || !expr.InputReads().empty();
  }

  static Scalar ValueIn(const Context& context, const Expr& expr) {
    return Evaluate(expr, context.facts(), context.blackboard());
  }

  const QLearningOptions& settings() const { return table_->options(); }

  bool Suits(const Context& context) const {
    return &context.facts().schema() == &table_->domain().schema();
  }

  bool IsOver(const Context& context) const {
    return ValueIn(context, settings().terminal).is_true();
  }

  AlternativeSet Allowed(const Context& context) const {
    if (IsOver(context)) return 0;
    AlternativeSet allowed = 0;
    for (size_t i = 0; i < settings().alternatives.size(); ++i) {
      if (ValueIn(context, settings().alternatives[i].when).is_true()) {
        allowed |= AlternativeSet{1} << i;
      }
    }
    return allowed;
  }

  Time Due(const OpenPick& last) const {
    if (!last.open) return kNever;
    if (last.idle_since == kNever) return std::min(last.made + settings().every, kNever);
    const Time since = std::max(last.made, last.idle_since);
    const Time patience =
        std::max(kLeastPatience, (since - last.idle_since) / kIdleTimePerPatience);
    return std::min(since + patience, kNever);
  }

  Progress OnUpdate(Context& context, OpenPick& last) const override {
    if (!Suits(context)) return Progress::Failure();
    if (last.open ? Due(last) <= context.time() || IsOver(context) : spontaneous_) {
      Decide(context, last);
    }
    const bool awaits_alternative = spontaneous_ && conditional_ && !last.open;
    return {.watch = watches_ || awaits_alternative, .wake = Due(last)};
  }

  void OnObserve(Context& context, OpenPick& last, const Event& event) const override {
    last.idle_since = event.kind == EventKind::kIdle ? context.time() : kNever;
    last.fruitless = 0;
    if (event.kind == EventKind::kGoalReached) Decide(context, last);
  }

  void OnPersist(Archive& archive, OpenPick& last) const override {
    if (archive.Has("gain", last.gain != 0)) archive.Field("gain", last.gain);
    OptionalField(archive, "idle_since", last.idle_since, kNever);
    OptionalField(archive, "fruitless", last.fruitless);
    if (settings().every < kNever || !settings().after_goals) last.idle_since = kNever;
    last.open = archive.Has("pick", last.open);
    if (!last.open) return;
    const uint64_t layout = Option(table_->index().layout()).id();
    uint64_t saved_layout = layout;
    std::string name = settings().alternatives[last.pick].name;
    archive.Field("pick", name);
    archive.Field("made", last.made);
    archive.Field("state", last.state);
    archive.Field("observations", saved_layout);
    last.pick = static_cast<uint32_t>(table_->Find(name));
    if (last.pick == settings().alternatives.size()) archive.Fail("pick", "no longer exists");
    if (saved_layout != layout || last.state >= table_->index().size()) {
      archive.Fail("state", "is not one of the table's");
    }
  }

  std::shared_ptr<QTable> table_;
  bool spontaneous_;  // Whether it picks without being asked.
  bool watches_;
  bool conditional_ = false;
};

namespace {

absl::Status CheckRates(const QLearningOptions& options) {
  for (const Schedule& rate : {options.learning_rate, options.exploration}) {
    if (!IsShare(rate.start) || !IsShare(rate.decay) || !IsShare(rate.min)) {
      return Invalid("the learning rate, the exploration and their decays must be from 0 to 1");
    }
  }
  if (!IsShare(options.discount)) return Invalid("the discount must be from 0 to 1");
  if (options.every <= Time::zero() || options.every > kNever) {
    return Invalid("the time between picks must be from 1 microsecond to kNever");
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace internal::inline learning

absl::StatusOr<QLearner> QLearner::Create(const Domain& domain, QLearningOptions options) {
  using internal::CheckReadable;
  using internal::Wanted;
  if (options.alternatives.empty() || options.alternatives.size() > kMaxAlternatives) {
    return internal::Invalid("there must be from 1 to ", kMaxAlternatives, " alternatives");
  }
  if (options.pick_into.empty()) return internal::Invalid("nothing takes the pick; set pick_into");
  absl::Status status = internal::CheckRates(options);
  status.Update(CheckReadable(domain, options.gain, Wanted::kNumber, "the gain"));
  status.Update(CheckReadable(domain, options.terminal, Wanted::kCondition, "terminal"));
  std::vector<std::string> names;
  for (const Alternative& alternative : options.alternatives) {
    status.Update(internal::CheckName(alternative.name));
    status.Update(CheckReadable(domain, alternative.when, Wanted::kCondition, alternative.name));
    names.push_back(alternative.name);
  }
  absl::StatusOr<internal::ChoiceOutput> output =
      internal::ChoiceOutput::Find(domain, options.pick_into, names);
  absl::StatusOr<internal::StateIndex> index =
      internal::StateIndex::Create(domain, options.state, kMaxQValues / names.size());
  status.Update(output.status());
  status.Update(index.status());
  if (!status.ok()) return status;
  return QLearner(std::make_shared<internal::QTable>(domain, std::move(options), *std::move(index),
                                                     *std::move(output)));
}

QLearner::QLearner(std::shared_ptr<internal::QTable> table)
    : table_(std::move(table)), faculty_(std::make_shared<internal::QFaculty>(table_)) {}

FacultyPtr QLearner::faculty() const { return faculty_; }

BehaviorPtr QLearner::behavior() const {
  return MakeBehavior([learner = faculty_](Context& context) {
    internal::OpenPick* last = context.Edit(*learner);
    return last != nullptr && learner->Decide(context, *last) ? Progress::Success()
                                                              : Progress::Failure();
  });
}

void QLearner::SetLearning(bool learning) { table_->set_learning(learning); }

std::optional<double> QLearner::ValueOf(const Agent& agent, std::string_view alternative) const {
  const size_t pick = table_->Find(alternative);
  if (pick == table_->options().alternatives.size() ||
      &agent.facts().schema() != &table_->domain().schema()) {
    return std::nullopt;
  }
  return table_->value(table_->index().Of(agent.facts(), agent.blackboard()), pick);
}

size_t QLearner::state_count() const { return table_->index().size(); }
int64_t QLearner::lessons() const { return table_->lessons(); }
double QLearner::exploration() const { return table_->exploration(); }
Record QLearner::Save() const { return table_->Save(); }
absl::Status QLearner::Restore(const Record& save) { return table_->Restore(save); }

}  // namespace goap
