#ifndef GOAP_TOOLS_SAMPLE_H_
#define GOAP_TOOLS_SAMPLE_H_

#include <optional>
#include <string>
#include <vector>

#include "goap/agent.h"

namespace goap::tool {

// One of an agent's own facts, or else a derived value.
struct Column {
  std::optional<Value> Of(const Agent& agent) const {
    return fact != FactId::kNone ? agent.facts().Get(fact) : agent.Get(derived);
  }

  std::string name = {};
  FactId fact = FactId::kNone;
  DerivedId derived = DerivedId::kNone;
};

inline std::vector<Column> ColumnsOf(const Schema& schema) {
  std::vector<Column> columns;
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    if (schema[FactId{i}].is_agents()) columns.push_back({schema[FactId{i}].name, FactId{i}});
  }
  for (uint32_t i = 0; i < schema.derived_count(); ++i) {
    columns.push_back({.name = schema[DerivedId{i}].name, .derived = DerivedId{i}});
  }
  return columns;
}

// An agent at one moment.
struct Sample {
  Sample(const Agent& agent, const std::vector<Column>& columns)
      : time(agent.time()), goal(agent.goal()) {
    for (const Column& column : columns) values.push_back(column.Of(agent));
  }

  Time time;
  GoalId goal;  // One of the domain's, or anything else for none of them.
  std::vector<std::optional<Value>> values;  // By column.
};

// Nothing for a flag or an option.
inline std::optional<BigNumber> NumberOf(const std::optional<Value>& value) {
  if (!value) return std::nullopt;
  if (const auto* whole = std::get_if<int64_t>(&*value)) return static_cast<double>(*whole);
  if (const auto* real = std::get_if<double>(&*value)) return *real;
  if (const auto* big = std::get_if<BigNumber>(&*value)) return *big;
  return std::nullopt;
}

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SAMPLE_H_
