#ifndef GOAP_TOOLS_TABLE_H_
#define GOAP_TOOLS_TABLE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "tools/sample.h"

namespace goap::tool {

// An agent's values over time, as CSV. No cell needs quotes or can be taken for a formula, since
// names have only letters, digits and `_`.
class Table {
 public:
  // As many as spreadsheets take.
  static constexpr int64_t kMostRows = (1 << 20) - 1;

  explicit Table(const Schema& schema);

  // Adds none if the clock has stood still, as it does past the limit on time away.
  void AddRow(const Agent& agent);
  const std::string& text() const { return text_; }

 private:
  std::vector<Column> columns_;
  std::string text_;
  Time last_ = kNever;
};

}  // namespace goap::tool

#endif  // GOAP_TOOLS_TABLE_H_
