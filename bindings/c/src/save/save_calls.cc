// Saves of agents, crowds, worlds, objects and job boards, as text and as files.

#include <string>
#include <utility>

#include "bindings/c/src/agent/agent_proxy.h"
#include "bindings/c/src/crowd/crowd.h"
#include "bindings/c/src/objects/job_board.h"
#include "bindings/c/src/objects/objects.h"
#include "formats/internal/characters.h"
#include "formats/internal/file.h"
#include "formats/internal/save_text.h"
#include "goap/save_file.h"

namespace goap::c {
namespace {

// Whatever has no save of its own has to be an agent.
Record SaveOf(Instance& instance, goap_handle handle) {
  instance.RequireIdle();
  switch (KindOf(handle)) {
    case HandleKind::kWorld:
      return instance.Get<WorldObject>(handle).Save();
    case HandleKind::kCrowd:
      return instance.Get<CrowdObject>(handle).Save();
    case HandleKind::kJobBoard:
      return instance.Get<JobBoardObject>(handle).board.Save();
    case HandleKind::kObjects: {
      Record save;
      instance.AskWorld([&] { save = instance.Get<ObjectsObject>(handle).objects.Save(); });
      return save;
    }
    default:
      return AgentProxy(instance, handle).ReadUpToDate().Save();
  }
}

// Checks the handle before the save is read, so that a bad handle is reported first.
void RequireRestorable(Instance& instance, goap_handle handle) {
  instance.RequireIdle();
  if (KindOf(handle) == HandleKind::kWorld) {
    instance.Get<WorldObject>(handle);
  } else if (KindOf(handle) == HandleKind::kCrowd) {
    instance.Get<CrowdObject>(handle);
  } else if (KindOf(handle) == HandleKind::kJobBoard) {
    instance.Get<JobBoardObject>(handle);
  } else if (KindOf(handle) == HandleKind::kObjects) {
    instance.Get<ObjectsObject>(handle);
  } else {
    instance.LocationOf(handle, HandleKind::kAgent);
  }
}

RestoreNotes RestoreTo(Instance& instance, goap_handle handle, const Record& save) {
  switch (KindOf(handle)) {
    case HandleKind::kWorld:
      instance.Get<WorldObject>(handle).Restore(save);
      return {};
    case HandleKind::kCrowd:
      return instance.Get<CrowdObject>(handle).Restore(save);
    case HandleKind::kJobBoard:
      Require(instance.Get<JobBoardObject>(handle).board.Restore(save));
      return {};
    case HandleKind::kObjects:
      Require(instance.Get<ObjectsObject>(handle).objects.Restore(save));
      return {};
    default: {
      const AgentProxy agent(instance, handle);
      return agent.crowd().RestoreAgent(agent.id(), agent.Edit(), save);
    }
  }
}

std::string PathOf(const char* path) { return std::string(Name(path, "path")); }

bool IsCText(std::string_view bytes) {
  for (size_t at = 0; at < bytes.size();) {
    const char32_t character = internal::NextCharacter(bytes, at);
    if (character == 0 || character == internal::kMalformed) return false;
  }
  return true;
}

}  // namespace

extern "C" {

GOAP_API goap_status goap_save(goap_instance* goap, goap_handle handle, const char** json) {
  return Call(goap, __func__, [&](Instance& instance) {
    const char*& result = Out(json, "json");
    result = instance.returned().Keep(Take(SaveToJson(SaveOf(instance, handle))));
  });
}

GOAP_API goap_status goap_restore(goap_instance* goap, goap_handle handle, const char* json,
                                  const char** notes) {
  return Call(goap, __func__, [&](Instance& instance) {
    RequireRestorable(instance, handle);
    GiveNotes(instance, RestoreTo(instance, handle, Take(ParseSave(&Deref(json, "json")))), notes);
  });
}

GOAP_API goap_status goap_save_file(goap_instance* goap, goap_handle handle, const char* path) {
  return Call(goap, __func__, [&](Instance& instance) {
    const std::string file = PathOf(path);
    const absl::Status status = WriteSaveFile(file, SaveOf(instance, handle));
    Require(status, absl::IsInvalidArgument(status) ? GOAP_BAD_CONTENT : GOAP_FILE_ERROR);
  });
}

GOAP_API goap_status goap_restore_file(goap_instance* goap, goap_handle handle, const char* path,
                                       const char** notes) {
  return Call(goap, __func__, [&](Instance& instance) {
    RequireRestorable(instance, handle);
    absl::StatusOr<RestoredFile> restored = RestoreSaveFile(
        PathOf(path), [&](const Record& save) { return RestoreTo(instance, handle, save); });
    Require(restored.status(),
            absl::IsUnavailable(restored.status()) ? GOAP_FILE_ERROR : GOAP_BAD_CONTENT);
    if (!restored->kept.empty()) {
      restored->notes.push_back({.message = Cat("the save as it was is kept in ", restored->kept)});
    }
    GiveNotes(instance, restored->notes, notes);
  });
}

GOAP_API goap_status goap_write_file(goap_instance* goap, const char* path, const char* text) {
  return Call(goap, __func__, [&](Instance&) {
    const std::string file = PathOf(path);
    Require(internal::WriteFile(file, Name(text, "text")), GOAP_FILE_ERROR);
  });
}

GOAP_API goap_status goap_read_file(goap_instance* goap, const char* path, const char** text) {
  return Call(goap, __func__, [&](Instance& instance) {
    const char*& result = Out(text, "text");
    const std::string file = PathOf(path);
    std::string bytes = Take(internal::ReadSaveText(file), GOAP_FILE_ERROR);
    if (!IsCText(bytes)) Fail(GOAP_BAD_CONTENT, file, ": the file is not text in UTF-8");
    result = instance.returned().Keep(std::move(bytes));
  });
}

GOAP_API goap_status goap_keep_file(goap_instance* goap, const char* path, const char** copy) {
  return Call(goap, __func__, [&](Instance& instance) {
    const char*& result = Out(copy, "copy");
    result = instance.returned().Keep(Take(KeepSaveFile(PathOf(path)), GOAP_FILE_ERROR));
  });
}

}  // extern "C"
}  // namespace goap::c
