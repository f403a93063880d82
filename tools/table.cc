#include "tools/table.h"

#include <algorithm>
#include <utility>

#include "base/internal/text.h"

namespace goap::tool {

Table::Table(const Schema& schema) : columns_(ColumnsOf(schema)) {
  text_ = std::ranges::count(columns_, "time", &Column::name) > 0 ? "time (s)" : "time";
  for (const Column& column : columns_) text_ += internal::Cat(",", column.name);
  text_ += '\n';
}

void Table::AddRow(const Agent& agent) {
  if (std::exchange(last_, agent.time()) == agent.time()) return;
  text_ += SecondsText(agent.time());
  for (const Column& column : columns_) {
    text_ += ',';
    if (const std::optional<Value> value = column.Of(agent)) {
      text_ += agent.domain().schema().ToString(*value);
    }
  }
  text_ += '\n';
}

}  // namespace goap::tool
