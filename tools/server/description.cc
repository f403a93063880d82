#include "tools/server/description.h"

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "behaviors/internal/data.h"
#include "formats/internal/characters.h"
#include "formats/internal/type_names.h"
#include "goap/tree.h"

namespace goap::tool {
namespace {

using internal::Json;

// A condition is written out once for every fact in it.
constexpr size_t kLongestLabel = 200;

Json DescribeParameters(std::span<const Parameter> parameters) {
  constexpr std::string_view kAccepts[] = {"constant", "anything", "anything", "variable"};
  Json list = Json::array();
  for (const Parameter& parameter : parameters) {
    const Datum& value = parameter.default_value;
    const auto* text = std::get_if<std::string>(&value);
    const bool target = parameter.accepts == Accepts::kTarget;
    Json json = {{"name", parameter.name},
                 {"type", target ? internal::kTargetTypeName : internal::kTypeNames[value.index()]},
                 {"accepts", kAccepts[Index(parameter.accepts)]},
                 {"note", parameter.note}};
    if (!parameter.required) json["default"] = text != nullptr ? *text : ToString(value);
    list.push_back(std::move(json));
  }
  return list;
}

std::string_view SortOf(Type type) {
  return IsNumber(type) ? "number" : type == Type::kFlag ? "flag" : "choice";
}

Json DescribeFormula(const Expr& expr, const Schema& schema) {
  Json reads = Json::array();
  for (const FactId fact : expr.Reads()) reads.push_back(schema[fact].name);
  return {{"text", internal::Shortened(expr.ToString(schema), kLongestLabel)},
          {"facts", std::move(reads)}};
}

Json DescribeFacts(const Schema& schema) {
  Json list = Json::array();
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    const Fact& fact = schema[FactId{i}];
    list.push_back({{"name", fact.name},
                    {"type", SortOf(fact.type())},
                    {"start", schema.ToString(fact.start)},
                    {"options", fact.options}});
    if (!fact.is_agents()) list.back()["of_objects"] = true;
    if (fact.implicit) list.back()["implicit"] = true;
    if (fact.rate) list.back()["rate"] = DescribeFormula(*fact.rate, schema);
    if (fact.cap) list.back()["cap"] = DescribeFormula(*fact.cap, schema);
  }
  return list;
}

Json DescribeDerived(const Schema& schema) {
  Json list = Json::array();
  for (uint32_t i = 0; i < schema.derived_count(); ++i) {
    const DerivedValue& derived = schema[DerivedId{i}];
    list.push_back({{"name", derived.name},
                    {"type", SortOf(derived.expr.type())},
                    {"is", DescribeFormula(derived.expr, schema)}});
  }
  return list;
}

Json DescribeVariables(const Schema& schema) {
  Json list = Json::array();
  for (uint32_t i = 0; i < schema.input_count(); ++i) {
    const InputId id{i};
    list.push_back({{"name", schema[id].name},
                    {"type", internal::kTypeNames[internal::ModelOf(schema, id).index()]},
                    {"channel", schema[id].channel}});
  }
  return list;
}

// Each fact that the conditions read, with the conditions that read it.
Json DescribeReads(std::initializer_list<std::span<const Expr>> lists, const Domain& domain) {
  Json reads = Json::array();
  for (const std::span<const Expr> conditions : lists) {
    for (const Expr& condition : conditions) {
      const std::string text =
          internal::Shortened(condition.ToString(domain.schema()), kLongestLabel);
      for (const FactId fact : condition.Reads()) {
        reads.push_back({{"fact", domain.name(fact)}, {"text", text}});
      }
    }
  }
  return reads;
}

Json DescribeWrites(std::span<const Effect> effects, const Domain& domain) {
  Json writes = Json::array();
  for (const Effect& effect : effects) {
    writes.push_back(
        {{"fact", domain.name(effect.fact)}, {"text", effect.ToString(domain.schema())}});
  }
  return writes;
}

Json DescribeActions(const Domain& domain) {
  Json list = Json::array();
  for (uint32_t i = 0; i < domain.action_count(); ++i) {
    const ActionId id{i};
    const Action& action = domain.action(id);
    Json writes = DescribeWrites(action.effects, domain);
    for (const Outcome& outcome : action.outcomes) {
      const std::string chance = outcome.chance.ToString(domain.schema());
      for (const Effect& effect : outcome.effects) {
        writes.push_back({{"fact", domain.name(effect.fact)},
                          {"text", effect.ToString(domain.schema()) +
                                       (chance == "1" ? "" : ", by a chance of " + chance)}});
      }
    }
    list.push_back({{"name", domain.name(id)},
                    {"cost", action.cost.ToString(domain.schema())},
                    {"reads", DescribeReads({action.needs, action.keep_while}, domain)},
                    {"writes", std::move(writes)},
                    {"expects", DescribeWrites(action.expects, domain)}});
    if (action.at != KindId::kNone) list.back()["at"] = domain.name(action.at);
  }
  return list;
}

Json DescribeGoals(const Domain& domain) {
  Json list = Json::array();
  for (uint32_t i = 0; i < domain.goal_count(); ++i) {
    const Goal& goal = domain.goal(GoalId{i});
    list.push_back({{"name", domain.name(GoalId{i})},
                    {"priority", goal.priority.ToString(domain.schema())},
                    {"reads", DescribeReads({goal.wants}, domain)},
                    {"when", DescribeReads({goal.when, goal.keep_while}, domain)}});
  }
  return list;
}

Json DescribeTimers(const Domain& domain) {
  Json list = Json::array();
  for (uint32_t i = 0; i < domain.timer_count(); ++i) {
    const Timer& timer = domain.timer(TimerId{i});
    list.push_back({{"name", domain.name(TimerId{i})},
                    {"when", DescribeReads({timer.when}, domain)},
                    {"writes", DescribeWrites(timer.effects, domain)}});
  }
  return list;
}

Json DescribeJobs(const Domain& domain) {
  Json list = Json::array();
  for (uint32_t i = 0; i < domain.job_count(); ++i) {
    const Job& job = domain.job(JobId{i});
    Json reads = Json::array();
    for (const auto& stage : job.stages) {
      for (Json& read : DescribeReads({stage.wants}, domain)) reads.push_back(std::move(read));
    }
    list.push_back({{"name", domain.name(JobId{i})},
                    {"at", domain.name(job.at)},
                    {"reads", std::move(reads)},
                    {"when", DescribeReads({job.when}, domain)}});
  }
  return list;
}

}  // namespace

Json DescribeKinds(const Registry& registry) {
  constexpr std::string_view kChildren[] = {"none", "one", "some"};
  constexpr std::string_view kCategories[] = {"Leaves", "Decorators", "Composites"};
  Json list = Json::array();
  for (const BuiltInNode& kind : BuiltInNodes()) {
    list.push_back({{"name", kind.name},
                    {"builtIn", true},
                    {"children", kChildren[Index(kind.children)]},
                    {"category", kCategories[Index(kind.children)]},
                    {"sentence", kind.sentence},
                    {"note", ""},
                    {"parameters", DescribeParameters(kind.parameters)}});
  }
  for (const auto& [name, kind] : registry.kinds()) {
    list.push_back({{"name", name},
                    {"builtIn", false},
                    {"children", "none"},
                    {"category", kind.category.empty() ? "Game" : kind.category},
                    {"sentence", kind.sentence},
                    {"note", kind.note},
                    {"parameters", DescribeParameters(kind.parameters)}});
  }
  return list;
}

Json DescribeDomain(const Domain& domain) {
  return {{"facts", DescribeFacts(domain.schema())},
          {"derived", DescribeDerived(domain.schema())},
          {"variables", DescribeVariables(domain.schema())},
          {"actions", DescribeActions(domain)},
          {"goals", DescribeGoals(domain)},
          {"timers", DescribeTimers(domain)},
          {"jobs", DescribeJobs(domain)}};
}

Json DescribeConstants(std::span<const internal::Constant> constants) {
  Json list = Json::array();
  for (const internal::Constant& each : constants) {
    list.push_back(
        {{"name", each.name}, {"value", each.value}, {"line", each.line}, {"column", each.column}});
  }
  return list;
}

Json DescribeOrigins(std::span<const DeclarationOrigin> origins) {
  Json list = Json::array();
  for (const DeclarationOrigin& origin : origins) {
    if (origin.key == origin.name) continue;
    list.push_back({{"section", origin.section}, {"name", origin.name}, {"key", origin.key}});
  }
  return list;
}

}  // namespace goap::tool
