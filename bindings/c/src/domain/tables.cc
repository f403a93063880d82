#include "bindings/c/src/domain/tables.h"

#include <algorithm>
#include <limits>
#include <span>
#include <string_view>
#include <utility>

#include "bindings/c/src/convert/arguments.h"

namespace goap::c {
namespace {

PrepareOptions PrepareOptionsOf(const goap_domain_options& options) {
  PrepareOptions prepare;
  prepare.effort = Amount(options.effort, prepare.effort, "effort");
  prepare.table_bytes = static_cast<size_t>(std::min<uint64_t>(
      Amount(options.table_bytes, static_cast<int64_t>(prepare.table_bytes), "table_bytes"),
      SIZE_MAX));
  return prepare;
}

}  // namespace

Tables::Tables(Domain domain, const goap_domain_options& options, std::string& warnings)
    : domain_(std::move(domain)) {
  const PrepareOptions prepare = PrepareOptionsOf(options);
  const std::span<const uint8_t> saved = Items(options.tables, options.tables_size, "tables");
  if (!saved.empty()) {
    absl::StatusOr<PreparedDomain> loaded = PreparedDomain::LoadTables(
        domain_, {reinterpret_cast<const char*>(saved.data()), saved.size()}, prepare);
    if (loaded.ok()) {
      prepared_ = *std::move(loaded);
      return;
    }
    warnings += Cat(warnings.empty() ? "" : "\n", loaded.status().message());
  }
  preparation_.emplace(domain_, prepare);
  if ((options.flags & GOAP_PREPARE_LATER) == 0) Complete();
}

double Tables::Prepare(int64_t effort) {
  if (!prepared_) prepared_ = preparation_->Resume(effort);
  if (!prepared_) return preparation_->progress();
  preparation_.reset();
  return 1;
}

const PreparedDomain& Tables::Complete() {
  Prepare(std::numeric_limits<int64_t>::max());
  return *prepared_;
}

}  // namespace goap::c
