#include "actions/internal/job_parts.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "goap/facts.h"
#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline actions {
namespace {

std::optional<JobPart::Quantity> QuantityOf(Code want, const Schema& schema) {
  const std::optional<Comparison> comparison = AsComparison(want);
  if (!comparison || Reads(comparison->other, comparison->fact)) return std::nullopt;
  const Op op = comparison->op;
  const Expr other = Postfix::From(comparison->other);
  const bool is_whole = schema[comparison->fact].type() == Type::kWhole;
  if (op == Op::kGreaterEqual) return {{comparison->fact, true, is_whole ? Ceil(other) : other}};
  if (op == Op::kLessEqual) return {{comparison->fact, false, is_whole ? Floor(other) : other}};
  if (op == Op::kGreater && is_whole) return {{comparison->fact, true, Floor(other) + 1}};
  if (op == Op::kLess && is_whole) return {{comparison->fact, false, Ceil(other) - 1}};
  return std::nullopt;
}

Expr NoneInView(const Domain& domain) {
  Expr none = Whole(domain.kind(KindId{0}).count) <= 0;
  for (uint32_t i = 1; i < domain.kind_count(); ++i) {
    none = std::move(none) && Whole(domain.kind(KindId{i}).count) <= 0;
  }
  return none;
}

}  // namespace

std::vector<JobPart> PartsOf(const Domain& domain, JobId job) {
  std::vector<JobPart> parts;
  KindId kind = domain.job(job).at;
  for (size_t i = 0; const JobStage& stage : domain.job(job).stages) {
    for (const Expr& want : stage.wants) {
      // A copy of a part of a condition would forget the names of its options.
      const std::vector<Code> conjuncts = Conjuncts({&want, 1});
      for (const Code code : conjuncts) {
        parts.push_back({i, kind, conjuncts.size() > 1 ? Postfix::From(code) : want,
                         QuantityOf(code, domain.schema())});
      }
    }
    if (stage.becomes != KindId::kNone) {
      parts.push_back({i, kind, Whole(domain.kind(stage.becomes).count) >= 1});
      kind = stage.becomes;
    }
    if (stage.removes) parts.push_back({i, kind, NoneInView(domain)});
    ++i;
  }
  return parts;
}

}  // namespace goap::internal::inline actions
