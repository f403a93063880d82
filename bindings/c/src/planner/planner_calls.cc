#include <array>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "bindings/c/src/agent/agent_proxy.h"
#include "bindings/c/src/convert/values.h"
#include "bindings/c/src/domain/domain.h"
#include "bindings/c/src/instance/instance.h"
#include "bindings/c/src/objects/scene.h"
#include "goap/explain.h"
#include "goap/planner.h"

namespace goap::c {
namespace {

// A request in C++. Its storage is reused.
class Problem {
 public:
  Result Read(Instance& instance, const DomainObject& object, const goap_request& given) {
    const Domain& domain = object.domain();
    start_ = domain.start();
    disabled_.clear();
    extra_costs_.clear();
    if (given.agent != 0) {
      start_ = AgentProxy(instance, given.agent).facts();
      if (&start_.schema() != &domain.schema()) {
        Fail(GOAP_BAD_ARGUMENT, "the request's agent is of another domain");
      }
    }
    for (const goap_setting& setting : Items(given.settings, given.setting_count, "settings")) {
      if (Result applied = Apply(domain, setting); !applied.ok()) return applied;
    }
    scene_ = instance.ShareIf<SceneObject>(given.surroundings);
    if (scene_ != nullptr && scene_->domain.get() != &object) {
      Fail(GOAP_BAD_ARGUMENT, "the request's surroundings are of another domain");
    }
    request_ = {
        .mode = EnumOf(given.mode, Mode::kFast, "mode"),
        .budget = {.expansions = Amount(given.expansions, Budget().expansions, "expansions")},
        .disabled = disabled_,
        .extra_costs = extra_costs_,
        .surroundings = scene_ != nullptr ? &scene_->scene.surroundings : nullptr};

    goal_.reset();
    if (given.wants != nullptr) {
      if (given.goal != 0) Fail(GOAP_BAD_ARGUMENT, "the request has both a goal and wants");
      goal_ = Take(PreparedGoal::Create(domain, ConditionsOf(given.wants, domain, "wants")));
    } else if (given.goal != 0) {
      goal_ = object.tables.Complete().goal(GoalId{IndexOf(domain, given.goal, GOAP_GOAL)});
    }
    return {};
  }

  const State& start() const { return start_; }
  const Request& request() const { return request_; }
  NameOfObject namer() const { return scene_ != nullptr ? scene_->namer() : NameOfObject(); }
  bool has_goal() const { return goal_.has_value(); }
  const PreparedGoal& goal() const {
    if (!goal_) Fail(GOAP_BAD_ARGUMENT, "the request has neither a goal nor wants");
    return *goal_;
  }

 private:
  Result Apply(const Domain& domain, const goap_setting& setting) {
    const goap_value& given = setting.value;
    if (GOAP_ID_KIND(setting.id) != GOAP_ACTION) {
      const FactId fact = AgentFactOf(domain, setting.id);
      const std::optional<Value> value = ValueOf(given, domain.schema()[fact]);
      if (value && start_.Set(fact, *value)) return {};
      return Refuse(GOAP_REFUSED, DescribeMismatch(domain.schema(), setting.id, given));
    }
    const ActionId action{IndexOf(domain, setting.id, GOAP_ACTION)};
    if (given.type == GOAP_REAL) {
      extra_costs_.push_back({action, given.as.real});
    } else if (given.type == GOAP_WHOLE) {
      extra_costs_.push_back({action, static_cast<double>(given.as.whole)});
    } else if (given.type != GOAP_FLAG) {
      Fail(GOAP_BAD_ARGUMENT, "the action ", Quoted(domain.name(action)),
           " takes a flag or an extra cost, not ", DescribeValue(given));
    } else if (given.as.flag == 0) {
      disabled_.push_back(action);
    }
    return {};
  }

  State start_;
  std::vector<ActionId> disabled_;
  std::vector<ExtraCost> extra_costs_;
  std::shared_ptr<const SceneObject> scene_;
  Request request_;
  std::optional<PreparedGoal> goal_;
};

struct PlannerObject : Object {
  static constexpr HandleKind kKind = HandleKind::kPlanner;

  explicit PlannerObject(std::shared_ptr<const DomainObject> of)
      : domain(std::move(of)), planner(domain->tables.Complete()) {}

  goap_plan Found() const {
    return {.status = static_cast<uint32_t>(plan.status),
            .optimal = plan.optimal ? 1U : 0U,
            .step_count = static_cast<uint32_t>(plan.steps.size()),
            .cost = plan.cost,
            .expanded = plan.expanded,
            .lower_bound = plan.lower_bound};
  }

  std::shared_ptr<const DomainObject> domain;
  // The search refers to `problems[current]`. A request is read into the other, so that one which
  // is refused changes nothing.
  std::array<Problem, 2> problems;
  size_t current = 0;
  Planner planner;
  Plan plan;
};

}  // namespace

extern "C" {

GOAP_API goap_status goap_planner_create(goap_instance* goap, goap_domain domain,
                                         goap_planner* planner) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.Create(planner, "planner", [&] {
      return std::make_shared<PlannerObject>(instance.Share<DomainObject>(domain));
    });
  });
}

GOAP_API goap_status goap_planner_find(goap_instance* goap, goap_planner planner,
                                       const goap_request* request, int64_t slice,
                                       goap_plan* plan) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    PlannerObject& object = instance.Get<PlannerObject>(planner);
    Sized(plan, "plan");
    const int64_t expansions = Limit(slice, "slice");
    if (request != nullptr) {
      Problem& problem = object.problems[1 - object.current];
      Result read = problem.Read(instance, *object.domain, Sized(request, "request"));
      if (!read.ok()) return read;
      object.planner.Start(problem.start(), problem.goal(), problem.request());
      object.current = 1 - object.current;
    } else if (object.plan.status != PlanStatus::kSearching) {
      Fail(GOAP_BAD_ARGUMENT, "request is null, and no search is paused");
    }
    object.planner.Resume(expansions, object.plan);
    WriteSized(plan, object.Found());
    return Result();
  });
}

GOAP_API goap_status goap_planner_stop(goap_instance* goap, goap_planner planner, goap_plan* plan) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    PlannerObject& object = instance.Get<PlannerObject>(planner);
    Sized(plan, "plan");
    if (object.plan.status != PlanStatus::kSearching)
      Fail(GOAP_BAD_ARGUMENT, "no search is paused");
    object.planner.Stop(object.plan);
    WriteSized(plan, object.Found());
  });
}

GOAP_API goap_status goap_planner_steps(goap_instance* goap, goap_planner planner, goap_step* steps,
                                        uint32_t capacity, uint32_t* count) {
  return Call(goap, __func__, [&](Instance& instance) {
    Out(count, "count");
    const Plan& plan = instance.Get<PlannerObject>(planner).plan;
    return instance.returned().steps.WritePlan(plan.steps, steps, capacity, count);
  });
}

GOAP_API goap_status goap_loop_steps(goap_instance* goap, uint32_t loop, goap_step* steps,
                                     uint32_t capacity, uint32_t* count) {
  return Call(goap, __func__, [&](Instance& instance) {
    Out(count, "count");
    return instance.returned().steps.WriteLoop(loop, steps, capacity, count);
  });
}

GOAP_API goap_status goap_domain_explain(goap_instance* goap, goap_domain domain,
                                         const goap_request* request, goap_id action,
                                         const char** text) {
  return Call(goap, __func__, [&](Instance& instance) {
    const char*& result = Out(text, "text");
    const DomainObject& object = instance.Get<DomainObject>(domain);
    const Domain& of = object.domain();
    Problem problem;
    Result read = problem.Read(instance, object, Sized(request, "request"));
    if (!read.ok()) return read;
    const auto reply = [&](const auto& explanation, const auto&... namer) {
      result = instance.returned().Keep(explanation.ToString(of, namer...));
    };
    if (action != 0) {
      reply(ExplainAction(of, problem.start(), problem.goal().goal(),
                          ActionId{IndexOf(of, action, GOAP_ACTION)}, problem.request()),
            problem.namer());
    } else if (problem.has_goal()) {
      reply(ExplainPlan(of, problem.start(), problem.goal().goal(), problem.request()));
    } else {
      reply(ExplainGoals(of, problem.start(), problem.request()));
    }
    return Result();
  });
}

GOAP_API goap_status goap_planner_explain_target(goap_instance* goap, goap_planner planner,
                                                 uint32_t step, const char** text) {
  return Call(goap, __func__, [&](Instance& instance) {
    const char*& result = Out(text, "text");
    const PlannerObject& object = instance.Get<PlannerObject>(planner);
    const Plan& plan = object.plan;
    if (plan.status != PlanStatus::kFound) Fail(GOAP_BAD_ARGUMENT, "the planner has found no plan");
    if (step >= plan.steps.size() || plan.steps[step].target == Entity::kNone) {
      Fail(GOAP_BAD_ARGUMENT, "the plan has no step ", step, " with a target");
    }
    const Domain& domain = object.domain->domain();
    const Problem& problem = object.problems[object.current];
    const TargetExplanation explanation = ExplainTarget(
        domain, problem.start(), problem.goal().goal(), plan, plan.steps[step], problem.request());
    result = instance.returned().Keep(explanation.ToString(domain, problem.namer()));
  });
}

}  // extern "C"
}  // namespace goap::c
