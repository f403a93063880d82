#ifndef GOAP_TOOLS_SUBJECT_H_
#define GOAP_TOOLS_SUBJECT_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "goap/agent.h"
#include "goap/request.h"
#include "tools/scene_world.h"
#include "tools/tracer.h"

namespace goap::tool {

struct LoadedSave {
  std::string path = {};
  Record record = {};
};

// What the pointers lead to must outlive the subject.
struct SubjectOptions {
  // Without one, it chooses among its goals.
  BehaviorPtr root = {};
  // Only its mode and its budget count.
  Request request = {};
  const ObjectScene* scene = nullptr;
  const LoadedSave* save = nullptr;
  uint64_t seed = 0;
  // It leaves out the file's rules for time away.
  bool online = false;
  bool jumps = true;
  Tracer* tracer = nullptr;
};

// The one agent of a simulation, with its runtime and its scene. It runs as it does while a player
// is away. All here throws `BadInput`.
class Subject {
 public:
  Subject(const PreparedDomain& prepared, const SubjectOptions& options);

  Agent& agent() { return agent_; }
  const Agent& agent() const { return agent_; }
  // Null unless the domain has kinds.
  const SceneWorld* world() const { return world_.get(); }
  // Of all the time that it has passed.
  const Summary& summary() const { return summary_; }
  bool has_looped() const { return has_looped_; }

  // What the save had that no longer fits.
  const RestoreNotes& notes() const { return notes_; }
  Record Save() const;

  // `watch` may read the agent at the end of each instant that is not jumped over.
  void Watch(std::function<void()> watch);

  // Asks `go_on` after some hundredths of a second of work. Returns false if that has ended it.
  bool Pass(Time span, const std::function<bool()>& go_on);

 private:
  Tracer* tracer_;
  std::unique_ptr<SceneWorld> world_;
  Runtime runtime_;
  Agent agent_;
  RestoreNotes notes_;
  Summary summary_;
  bool has_looped_ = false;
};

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SUBJECT_H_
