#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/internal/number_text.h"
#include "base/internal/text.h"
#include "goap/explain.h"
#include "goap/surroundings.h"
#include "planner/internal/find_once.h"

namespace goap {
namespace {

// The same surroundings, in which the step's action cannot be done at its target.
class WithoutTarget final : public Surroundings {
 public:
  WithoutTarget(const Surroundings& all, const Step& step)
      : Surroundings(all), all_(all), step_(step) {}

  void Nearest(KindId kind, const Point& center, size_t count,
               std::vector<Object>& found) const override {
    all_.Nearest(kind, center, count, found);
  }
  std::optional<Object> Find(Entity entity) const override { return all_.Find(entity); }
  std::optional<double> PathLength(const Point& from, const Point& to,
                                   double range) const override {
    return all_.PathLength(from, to, range);
  }
  bool Allows(ActionId action, Entity object) const override {
    return (action != step_.action || object != step_.target) && all_.Allows(action, object);
  }
  Site SiteOf(const Domain& domain, ActionId action) const override {
    return all_.SiteOf(domain, action);
  }

 private:
  const Surroundings& all_;
  const Step& step_;
};

}  // namespace

TargetExplanation ExplainTarget(const Domain& domain, const State& start, const Goal& goal,
                                const Plan& plan, const Step& step, const Request& request) {
  TargetExplanation explanation = {.action = step.action, .target = step.target};
  if (request.surroundings == nullptr) return explanation;
  const WithoutTarget others(*request.surroundings, step);
  Request without = request;
  without.surroundings = &others;
  Plan& other = explanation.without_target;
  if (internal::FindOnce(domain, start, goal, other, without) != PlanStatus::kFound) {
    return explanation;
  }
  explanation.saving = other.cost - plan.cost;
  const auto is_new = [&](const Step& candidate) {
    return candidate.action == step.action &&
           std::ranges::none_of(plan.steps, [&](const Step& own) {
             return own.action == candidate.action && own.target == candidate.target;
           });
  };
  const auto instead = std::ranges::find_if(other.steps, is_new);
  if (instead != other.steps.end()) explanation.instead = instead->target;
  return explanation;
}

std::string TargetExplanation::ToString(const Domain& domain, const NameOfObject& name) const {
  using internal::Cat;
  const auto text_of = [&](Entity object) {
    const Step step = {.action = action, .target = object};
    return goap::ToString({&step, 1}, domain, name);
  };
  if (!saving) {
    return Cat(text_of(target), without_target.status == PlanStatus::kUnreachable
                                    ? ": there is no plan without it\n"
                                    : ": no plan was found without it\n");
  }
  return Cat(
      text_of(target), ": the best plan ", without_target.optimal ? "" : "found ",
      instead != Entity::kNone ? Cat("with ", text_of(instead), " in its place") : "without it",
      *saving == 0 ? " costs the same"
                   : Cat(" costs ", internal::Significant(std::abs(*saving), 9),
                         *saving > 0 ? " more" : " less"),
      "\n");
}

}  // namespace goap
