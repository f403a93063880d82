#include "goap/job_board.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "actions/internal/object_view.h"
#include "agents/internal/renaming.h"
#include "agents/internal/save_format.h"
#include "agents/src/jobs/board_data.h"
#include "behaviors/internal/optional_field.h"
#include "goap/archive.h"
#include "planner/internal/goal_interest.h"

namespace goap {

namespace internal::inline agents {

BoardData::BoardData(Domain board_domain) : domain(std::move(board_domain)) {
  std::vector<std::vector<JobPart>> all;
  std::vector<Goal> goals = {{.wants = {false}}};
  for (uint32_t i = 0; i < domain.job_count(); ++i) {
    highest_priority = std::max(highest_priority, domain.job(JobId{i}).priority);
    for (const JobPart& part : all.emplace_back(PartsOf(domain, JobId{i}))) {
      goals.push_back({.wants = {part.want}});
      if (!part.quantity) continue;
      const Expr fact =
          Expr::Fact(part.quantity->fact, domain.schema()[part.quantity->fact].type());
      goals.back().wants = {part.quantity->rises ? fact >= Old(fact) : fact <= Old(fact)};
    }
  }
  const std::vector<PreparedGoal> prepared = PrepareForSubjects(domain, std::move(goals));
  auto next = prepared.begin();
  endless = *next++;
  for (std::vector<JobPart>& of_job : all) {
    std::vector<PreparedPart>& list = parts.emplace_back();
    for (JobPart& part : of_job) list.push_back({std::move(part), *next++});
  }
}

bool BoardData::Review(Postings::value_type& posting, const std::optional<Object>& object) const {
  State view = domain.start();
  if (object) BringIntoView(domain, *object, view);
  size_t& stage = posting.second.stage;
  for (const auto& [part, goal] : parts[Index(posting.first.second)]) {
    if (part.stage < stage) continue;
    stage = part.stage;
    const bool is_about_facts = !domain.job(posting.first.second).stages[stage].wants.empty();
    if (!object || object->kind == KindId::kNone) return false;
    if (is_about_facts && object->kind != part.kind) return false;
    if (!part.want.Holds(view)) return true;
  }
  return false;
}

}  // namespace internal::inline agents

JobBoard::JobBoard(const Domain& domain) : data_(std::make_unique<internal::BoardData>(domain)) {}
JobBoard::~JobBoard() = default;

bool JobBoard::Post(JobId job, Entity target) {
  if (Index(job) >= data_->domain.job_count() || target == Entity::kNone) return false;
  data_->quiet_until = {};
  return data_->postings.try_emplace({target, job}).second;
}

bool JobBoard::Cancel(JobId job, Entity target) { return data_->postings.erase({target, job}) > 0; }

std::optional<size_t> JobBoard::stage(JobId job, Entity target) const {
  const auto found = data_->postings.find({target, job});
  return found != data_->postings.end() ? std::optional(found->second.stage) : std::nullopt;
}

size_t JobBoard::size() const { return data_->postings.size(); }

Record JobBoard::Save() const {
  Record save = internal::NewSave("jobs");
  Archive archive = Archive::Saving(save);
  internal::OptionalField(archive, "busy_until", data_->busy_until);
  internal::OptionalField(archive, "quiet_until", data_->quiet_until);
  save["renames"] = internal::SaveRenames(data_->domain);
  for (auto [key, posting] : data_->postings) {
    Record& record = save["jobs"].Append();
    record["job"] = Record(data_->domain.name(key.second));
    Archive item = Archive::Saving(record);
    Entity target = key.first;
    item.Field("target", target);
    internal::OptionalField(item, "stage", posting.stage);
  }
  return save;
}

absl::Status JobBoard::Restore(const Record& save) {
  absl::Status status = internal::CheckHeader(save, "jobs");
  if (!status.ok()) return status;
  const Domain& domain = data_->domain;
  const internal::Renaming renaming(domain, save.Find("renames"));
  Archive archive = Archive::Restoring(save, status);
  Time busy_until = {};
  Time quiet_until = {};
  internal::OptionalField(archive, "busy_until", busy_until);
  internal::OptionalField(archive, "quiet_until", quiet_until);
  internal::BoardData::Postings postings;
  for (Archive& item : internal::OptionalItems(archive, "jobs")) {
    std::string name;
    Entity target = Entity::kNone;
    internal::Posting posting;
    item.Field("job", name);
    item.Field("target", target);
    internal::OptionalField(item, "stage", posting.stage);
    const std::optional<JobId> job =
        renaming.Follow(name, [&](std::string_view next) { return domain.FindJob(next); });
    if (!job) continue;
    posting.stage = std::min(posting.stage, domain.job(*job).stages.size() - 1);
    if (!postings.try_emplace({target, *job}, posting).second) item.Fail("job", "is there twice");
  }
  if (!status.ok()) return internal::Damaged(status);
  data_->postings = std::move(postings);
  data_->busy_until = busy_until;
  data_->quiet_until = quiet_until;
  return status;
}

}  // namespace goap
