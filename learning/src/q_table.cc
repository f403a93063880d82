#include "learning/src/q_table.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>

#include "agents/internal/save_format.h"
#include "base/internal/text.h"
#include "goap/archive.h"
#include "learning/src/numbers.h"

namespace goap::internal::inline learning {
namespace {

double Decayed(double rate, const Schedule& schedule) {
  return std::max(rate * schedule.decay, std::min(rate, schedule.min));
}

}  // namespace

QTable::QTable(Domain domain, QLearningOptions options, StateIndex index, ChoiceOutput output)
    : domain_(std::move(domain)),
      options_(std::move(options)),
      index_(std::move(index)),
      output_(std::move(output)),
      width_(options_.alternatives.size()),
      values_(index_.size() * width_),
      learning_rate_(options_.learning_rate.start),
      exploration_(options_.exploration.start) {}

size_t QTable::Find(std::string_view alternative) const {
  const std::vector<Alternative>& all = options_.alternatives;
  return std::ranges::find(all, alternative, &Alternative::name) - all.begin();
}

uint32_t QTable::Best(uint32_t state, AlternativeSet allowed) const {
  int best = std::countr_zero(allowed);
  for (allowed &= allowed - 1; allowed != 0; allowed &= allowed - 1) {
    const int other = std::countr_zero(allowed);
    if (value(state, other) > value(state, best)) best = other;
  }
  return best;
}

uint32_t QTable::Pick(uint32_t state, AlternativeSet allowed, Random& random) const {
  if (exploration() == 0 || !random.Chance(exploration())) return Best(state, allowed);
  for (size_t skipped = Below(std::popcount(allowed), random); skipped > 0; --skipped) {
    allowed &= allowed - 1;
  }
  return std::countr_zero(allowed);
}

void QTable::Apply(const Experience& experience, Writer /*writer*/, Courier& /*courier*/) {
  const auto& [state, pick, reward, next_state, next_allowed] = experience;
  const double future = next_allowed != 0 ? value(next_state, Best(next_state, next_allowed)) : 0;
  double& estimate = values_[state * width_ + pick];
  const double learned =
      estimate + learning_rate_ * (reward + options_.discount * future - estimate);
  if (!std::isfinite(learned)) return;
  estimate = learned;
  ++lessons_;
  learning_rate_ = Decayed(learning_rate_, options_.learning_rate);
  exploration_ = Decayed(exploration_, options_.exploration);
}

Record QTable::Save() const {
  Record save = NewSave("q_learner");
  save["observations"] = Record(index_.layout());
  save["lessons"] = Record(lessons_);
  save["learning_rate"] = Record(learning_rate_);
  save["exploration"] = Record(exploration_);
  Record& columns = save["values"];
  for (size_t pick = 0; pick < width_; ++pick) {
    Record::List column;
    column.reserve(index_.size());
    for (uint32_t state = 0; state < index_.size(); ++state) {
      column.emplace_back(value(state, pick));
    }
    columns[options_.alternatives[pick].name] = Record(std::move(column));
  }
  return save;
}

absl::Status QTable::Restore(const Record& save) {
  absl::Status status = CheckHeader(save, "q_learner");
  if (!status.ok()) return status;
  Archive archive = Archive::Restoring(save, status);
  std::string layout;
  archive.Field("observations", layout);
  if (status.ok() && layout != index_.layout()) {
    return absl::FailedPreconditionError(
        Cat("the table was learned over ", Quoted(layout), ", not over ", Quoted(index_.layout())));
  }
  QTable restored(domain_, options_, index_, output_);
  archive.Field("lessons", restored.lessons_);
  archive.Field("learning_rate", restored.learning_rate_);
  archive.Field("exploration", restored.exploration_);
  if (!IsShare(static_cast<double>(restored.lessons_) / 0x1p62)) {
    archive.Fail("lessons", "is out of range");
  }
  if (!IsShare(restored.learning_rate_)) archive.Fail("learning_rate", "is not from 0 to 1");
  if (!IsShare(restored.exploration_)) archive.Fail("exploration", "is not from 0 to 1");
  Archive columns = archive.Part("values");
  for (size_t pick = 0; pick < width_; ++pick) {
    const std::string& name = options_.alternatives[pick].name;
    if (!columns.Has(name, false)) continue;
    Datum column = std::vector<double>();
    columns.Field(name, column);
    const auto& values = std::get<std::vector<double>>(column);
    if (values.size() != index_.size()) columns.Fail(name, "does not have a value for each state");
    for (size_t state = 0; status.ok() && state < values.size(); ++state) {
      restored.values_[state * width_ + pick] = values[state];
    }
  }
  if (!status.ok()) return Damaged(status);
  restored.learning_ = learning_;
  *this = std::move(restored);
  return absl::OkStatus();
}

}  // namespace goap::internal::inline learning
