#include "tools/subject.h"

#include <utility>

#include "agents/internal/instant_watch.h"
#include "formats/internal/file.h"
#include "tools/input.h"

namespace goap::tool {
namespace {

constexpr int64_t kWorkAtOnce = 200'000;

// A save has its scene as it was left, so the given one is only for a first run.
std::unique_ptr<SceneWorld> WorldFor(const Domain& domain, const SubjectOptions& options) {
  if (domain.kind_count() == 0) return nullptr;
  auto world = std::make_unique<SceneWorld>(domain, options.scene);
  if (const Record* saved =
          options.save != nullptr ? options.save->record.Find("scene") : nullptr) {
    Require(internal::InFile(options.save->path, world->Restore(*saved)));
  }
  return world;
}

RuntimeOptions RuntimeFor(Tracer* tracer, SceneWorld* world) {
  RuntimeOptions options = tracer != nullptr ? tracer->runtime_options() : RuntimeOptions();
  if (world != nullptr) options.world = &world->world();
  return options;
}

AgentType TypeFor(const PreparedDomain& prepared, const SubjectOptions& options,
                  SceneWorld* world) {
  AgentTypeOptions type = {.root = options.root,
                           .mode = options.request.mode,
                           .budget = options.request.budget,
                           .jumps = options.jumps && options.tracer == nullptr,
                           .skip_behaviors = true,
                           .skip_away_rules = options.online};
  if (world != nullptr) world->Equip(type);
  return Require(AgentType::Create(prepared, std::move(type)));
}

}  // namespace

Subject::Subject(const PreparedDomain& prepared, const SubjectOptions& options)
    : tracer_(options.tracer),
      world_(WorldFor(prepared.domain(), options)),
      runtime_(RuntimeFor(tracer_, world_.get())),
      agent_(TypeFor(prepared, options, world_.get()), runtime_,
             {.entity = world_ ? SceneWorld::kAgent : Entity::kNone, .seed = options.seed}) {
  if (options.save == nullptr) return;
  const absl::StatusOr<RestoreNotes> notes = agent_.Restore(options.save->record);
  if (!notes.ok()) Require(internal::InFile(options.save->path, notes.status()));
  notes_ = *notes;
}

Record Subject::Save() const {
  Record save = agent_.Save();
  if (world_) save["scene"] = world_->Save();
  return save;
}

void Subject::Watch(std::function<void()> watch) {
  internal::WatchInstants(runtime_, std::move(watch));
}

bool Subject::Pass(Time span, const std::function<bool()>& go_on) {
  for (;; span = {}) {
    const AdvanceStatus status = tracer_ != nullptr
                                     ? tracer_->CatchUp(agent_, span, summary_, kWorkAtOnce)
                                     : agent_.CatchUp(span, summary_, kWorkAtOnce);
    has_looped_ = has_looped_ || status == AdvanceStatus::kLoop;
    if (status != AdvanceStatus::kUnfinished) return true;
    if (!go_on()) return false;
  }
}

}  // namespace goap::tool
