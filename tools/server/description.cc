#include "tools/server/description.h"

#include <span>
#include <string_view>

#include "actions/internal/domain_data.h"
#include "behaviors/internal/data.h"
#include "formats/internal/characters.h"
#include "formats/internal/json.h"
#include "formats/internal/type_names.h"
#include "goap/tree.h"

namespace goap::tool {
namespace {

using internal::JsonWriter;

// A condition is written out once for every fact in it.
constexpr size_t kLongestLabel = 200;

void DescribeParameters(std::span<const Parameter> parameters, JsonWriter& json) {
  constexpr std::string_view kAccepts[] = {"constant", "anything", "anything", "variable"};
  json.Key("parameters").BeginArray();
  for (const Parameter& parameter : parameters) {
    const Datum& value = parameter.default_value;
    const auto* text = std::get_if<std::string>(&value);
    json.BeginObject().Key("name").String(parameter.name).Key("type");
    json.String(parameter.accepts == Accepts::kTarget ? internal::kTargetTypeName
                                                      : internal::kTypeNames[value.index()]);
    json.Key("accepts").String(kAccepts[Index(parameter.accepts)]);
    if (!parameter.required) json.Key("default").String(text != nullptr ? *text : ToString(value));
    json.Key("note").String(parameter.note).EndObject();
  }
  json.EndArray();
}

void DescribeFacts(const Schema& schema, JsonWriter& json) {
  json.Key("facts").BeginArray();
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    const Fact& fact = schema[FactId{i}];
    json.BeginObject().Key("name").String(fact.name).Key("type");
    json.String(fact.type() == Type::kFlag ? "flag" : fact.options.empty() ? "number" : "choice");
    json.Key("start").String(schema.ToString(fact.start)).Key("options").BeginArray();
    for (const std::string& option : fact.options) json.String(option);
    json.EndArray().EndObject();
  }
  json.EndArray();
}

// Each fact that the conditions read, with the conditions that read it.
void DescribeReads(std::span<const Expr> conditions, const Domain& domain, JsonWriter& json) {
  for (const Expr& condition : conditions) {
    const std::string text =
        internal::Shortened(condition.ToString(domain.schema()), kLongestLabel);
    for (const FactId fact : condition.Reads()) {
      json.BeginObject().Key("fact").String(domain.name(fact));
      json.Key("text").String(text).EndObject();
    }
  }
}

void DescribeActions(const Domain& domain, JsonWriter& json) {
  json.Key("actions").BeginArray();
  for (uint32_t i = 0; i < domain.action_count(); ++i) {
    const ActionId id{i};
    json.BeginObject().Key("name").String(domain.name(id));
    json.Key("cost").String(domain.action(id).cost.ToString(domain.schema()));
    DescribeReads(domain.action(id).needs, domain, json.Key("reads").BeginArray());
    DescribeReads(domain.action(id).keep_while, domain, json);
    json.EndArray().Key("writes").BeginArray();
    for (const Effect& effect : internal::PlannedEffects(domain, id)) {
      json.BeginObject().Key("fact").String(domain.name(effect.fact));
      json.Key("text").String(effect.ToString(domain.schema())).EndObject();
    }
    json.EndArray().EndObject();
  }
  json.EndArray();
}

void DescribeGoals(const Domain& domain, JsonWriter& json) {
  json.Key("goals").BeginArray();
  for (uint32_t i = 0; i < domain.goal_count(); ++i) {
    const Goal& goal = domain.goal(GoalId{i});
    json.BeginObject().Key("name").String(domain.name(GoalId{i}));
    json.Key("priority").String(goal.priority.ToString(domain.schema()));
    DescribeReads(goal.wants, domain, json.Key("reads").BeginArray());
    DescribeReads(goal.when, domain, json.EndArray().Key("when").BeginArray());
    DescribeReads(goal.keep_while, domain, json);
    json.EndArray().EndObject();
  }
  json.EndArray();
}

}  // namespace

std::string DescribeKinds(const Registry& registry) {
  constexpr std::string_view kChildren[] = {"none", "one", "some"};
  constexpr std::string_view kCategories[] = {"Leaves", "Decorators", "Composites"};
  JsonWriter json;
  json.BeginArray();
  for (const BuiltInNode& kind : BuiltInNodes()) {
    json.BeginObject().Key("name").String(kind.name).Key("builtIn").Bool(true);
    json.Key("children").String(kChildren[Index(kind.children)]);
    json.Key("category").String(kCategories[Index(kind.children)]);
    json.Key("sentence").String(kind.sentence).Key("note").String("");
    DescribeParameters(kind.parameters, json);
    json.EndObject();
  }
  for (const auto& [name, kind] : registry.kinds()) {
    json.BeginObject().Key("name").String(name).Key("builtIn").Bool(false);
    json.Key("children").String("none");
    json.Key("category").String(kind.category.empty() ? "Game" : kind.category);
    json.Key("sentence").String(kind.sentence).Key("note").String(kind.note);
    DescribeParameters(kind.parameters, json);
    json.EndObject();
  }
  return json.EndArray().text();
}

std::string DescribeDomain(const Domain& domain) {
  const Schema& schema = domain.schema();
  JsonWriter json;
  DescribeFacts(schema, json.BeginObject());
  json.Key("variables").BeginArray();
  for (uint32_t i = 0; i < schema.input_count(); ++i) {
    json.BeginObject().Key("name").String(schema[InputId{i}].name);
    json.Key("type").String(internal::kTypeNames[internal::ModelOf(schema, InputId{i}).index()]);
    json.Key("channel").Bool(schema[InputId{i}].channel).EndObject();
  }
  DescribeActions(domain, json.EndArray());
  DescribeGoals(domain, json);
  return json.EndObject().text();
}

std::string DescribeOrigins(std::span<const DeclarationOrigin> origins) {
  JsonWriter json;
  json.BeginArray();
  for (const DeclarationOrigin& origin : origins) {
    if (origin.key == origin.name) continue;
    json.BeginObject().Key("section").String(origin.section).Key("name").String(origin.name);
    json.Key("key").String(origin.key).EndObject();
  }
  return json.EndArray().text();
}

}  // namespace goap::tool
