#ifndef GOAP_BINDINGS_C_SRC_CROWD_CROWD_H_
#define GOAP_BINDINGS_C_SRC_CROWD_CROWD_H_

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "bindings/c/src/agent_type/agent_type.h"
#include "bindings/c/src/crowd/shape_list.h"
#include "bindings/c/src/instance/crowd_base.h"
#include "bindings/c/src/instance/instance.h"
#include "goap/crowd.h"

namespace goap::c {

// A crowd, and the handles of its agents and groups.
class CrowdObject final : public CrowdBase {
 public:
  CrowdObject(Instance& instance, const goap_crowd_options& options);

  Crowd& crowd() { return crowd_; }
  ShapeList& shapes() { return shapes_; }
  WorldObject* world() const { return world_.get(); }

  // Types

  // Nothing unless the crowd has that very type, whose handle may have ended since.
  std::optional<TypeId> FindType(goap_agent_type type) const;
  // Adds the type, unless the crowd has it. Fails if another has its name.
  TypeId AddType(goap_agent_type type);
  // Replaces the type of the same name.
  RestoreNotes Reload(goap_agent_type type);
  goap_agent_type handle_of(TypeId type) const { return types_[Index(type)].handle; }
  const Domain& domain_of(TypeId type) const { return types_[Index(type)].object->type.domain(); }

  // Agents and groups

  // Makes the handle for an agent or a group that the crowd has, or is about to have.
  goap_handle MakeHandle(HandleKind kind, AgentId id, TypeId type, goap_group group);
  void Detach(goap_handle handle, AgentId id) override;
  void Remove(goap_handle handle) override;
  void RemoveAll() override;

  // Time

  FrameReport Advance(Time elapsed);
  AdvanceStatus CatchUp(Time away, int64_t budget);
  // Whether agents are still owed some of the time away.
  bool catching_up() const { return catching_up_; }
  // Completes an unfinished catch-up, whose summaries and status the next one then reports. It must
  // precede every change from outside, or the change would itself pass that time, and run callbacks
  // outside `Instance::Run`.
  void CompleteCatchUp();
  // By type, of the latest catch-up.
  std::span<const Summary> summaries() const { return summaries_; }

  // Saves

  const std::string& memo() const { return memo_; }
  void set_memo(std::string_view memo) { memo_ = memo; }
  Record Save() const;
  absl::StatusOr<RestoreNotes> Restore(const Record& save);
  absl::StatusOr<RestoreNotes> RestoreAgent(AgentId id, Agent& agent, const Record& save);

 private:
  struct KnownType {
    goap_agent_type handle;
    std::shared_ptr<const TypeObject> object;
  };

  CrowdOptions OptionsOf(const goap_crowd_options& options);
  // Fails if the type has another world.
  std::shared_ptr<const TypeObject> CompatibleType(goap_agent_type type) const;
  std::optional<TypeId> TypeNamed(std::string_view name) const;
  // Gives handles to the agents and groups of a save that has just been restored, and ends all
  // others. `entities` are those that the agents had before.
  void RemapHandles(const Record& save, const std::unordered_map<AgentId, Entity>& entities);
  // After the agent has been restored: has it ask again for the steps that the host performs.
  void RenewRequests(AgentId id);
  // What went wrong in `CompleteCatchUp`, if that is yet to be reported, or else `status`.
  AdvanceStatus WithUnreported(AdvanceStatus status);
  // Ends the handles of the agents and groups for which `gone` holds.
  void ReleaseHandles(absl::FunctionRef<bool(const AgentEntry&)> gone);

  Instance& instance_;
  // The crowd refers to all of these, and so comes last.
  std::shared_ptr<WorldObject> world_;
  std::unique_ptr<ParallelFor> threads_;
  ShapeList shapes_;
  std::vector<KnownType> types_;
  std::vector<Summary> summaries_;
  std::string memo_;
  bool catching_up_ = false;
  // Whether the next catch-up adds to `summaries_`.
  bool summaries_open_ = false;
  AdvanceStatus unreported_ = AdvanceStatus::kDone;
  Crowd crowd_;
};

inline CrowdObject& CrowdAt(const AgentLocation& location) {
  return static_cast<CrowdObject&>(*location.crowd);
}

// Gives the host the messages, one to a line, unless `text` is null.
void GiveNotes(Instance& instance, const RestoreNotes& notes, const char** text);

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_CROWD_CROWD_H_
