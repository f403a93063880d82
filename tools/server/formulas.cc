#include "tools/server/formulas.h"

#include <optional>
#include <utility>

namespace goap::tool {

using internal::Json;

Formulas::Formulas(const Schema& schema) : last_derived_(schema.derived_count()) {
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    const Fact& fact = schema[FactId{i}];
    const auto add = [&](std::string_view key, const Expr& expr) {
      settings_.push_back({key, fact.name, fact.type() == Type::kBig ? AsBig(expr) : expr});
    };
    if (fact.rate) add("rate", *fact.rate);
    if (fact.cap) add("cap", *fact.cap);
  }
}

Json Formulas::Changes(const State& state) {
  const Schema& schema = state.schema();
  Json changes = {{"derived", Json::object()}, {"rate", Json::object()}, {"cap", Json::object()}};
  const auto note = [&](std::string_view key, std::string_view name,
                        const std::optional<Value>& value, std::string& last) {
    std::string text = value ? schema.ToString(*value) : "no value";
    if (text != last) internal::AppendKey(changes[key], name, last = std::move(text));
  };
  for (uint32_t i = 0; i < schema.derived_count(); ++i) {
    note("derived", schema[DerivedId{i}].name, state.Get(DerivedId{i}), last_derived_[i]);
  }
  for (Setting& setting : settings_) {
    note(setting.key, setting.fact, setting.expr.Evaluate(state), setting.last);
  }
  return changes;
}

}  // namespace goap::tool
