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

absl::StatusOr<RestoreNotes> RestoreTo(Instance& instance, goap_handle handle, const Record& save) {
  const auto without_notes = [](const absl::Status& status) -> absl::StatusOr<RestoreNotes> {
    if (!status.ok()) return status;
    return RestoreNotes();
  };
  switch (KindOf(handle)) {
    case HandleKind::kWorld:
      return without_notes(instance.Get<WorldObject>(handle).Restore(save));
    case HandleKind::kCrowd:
      return instance.Get<CrowdObject>(handle).Restore(save);
    case HandleKind::kJobBoard:
      return without_notes(instance.Get<JobBoardObject>(handle).board.Restore(save));
    case HandleKind::kObjects:
      return without_notes(instance.Get<ObjectsObject>(handle).objects.Restore(save));
    default: {
      const AgentProxy agent(instance, handle);
      return agent.crowd().RestoreAgent(agent.id(), agent.Edit(), save);
    }
  }
}

Result GiveText(Instance& instance, absl::StatusOr<std::string> text, const char*& given,
                goap_status otherwise) {
  if (!text.ok()) return ResultOf(text.status(), otherwise);
  given = instance.returned().Keep(*std::move(text));
  return {};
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
    return GiveText(instance, SaveToJson(SaveOf(instance, handle)), result, GOAP_BAD_CONTENT);
  });
}

GOAP_API goap_status goap_restore(goap_instance* goap, goap_handle handle, const char* json,
                                  const char** notes) {
  return Call(goap, __func__, [&](Instance& instance) {
    RequireRestorable(instance, handle);
    const absl::StatusOr<Record> save = ParseSave(&Deref(json, "json"));
    if (!save.ok()) return ResultOf(save.status());
    const absl::StatusOr<RestoreNotes> restored = RestoreTo(instance, handle, *save);
    if (restored.ok()) GiveNotes(instance, *restored, notes);
    return ResultOf(restored.status());
  });
}

GOAP_API goap_status goap_save_file(goap_instance* goap, goap_handle handle, const char* path) {
  return Call(goap, __func__, [&](Instance& instance) {
    const std::string file = PathOf(path);
    const absl::Status status = WriteSaveFile(file, SaveOf(instance, handle));
    return ResultOf(status, absl::IsInvalidArgument(status) ? GOAP_BAD_CONTENT : GOAP_FILE_ERROR);
  });
}

GOAP_API goap_status goap_restore_file(goap_instance* goap, goap_handle handle, const char* path,
                                       const char** notes) {
  return Call(goap, __func__, [&](Instance& instance) {
    RequireRestorable(instance, handle);
    absl::StatusOr<RestoredFile> restored = RestoreSaveFile(
        PathOf(path), [&](const Record& save) { return RestoreTo(instance, handle, save); });
    if (!restored.ok()) {
      return ResultOf(restored.status(),
                      absl::IsUnavailable(restored.status()) ? GOAP_FILE_ERROR : GOAP_BAD_CONTENT);
    }
    if (!restored->kept.empty()) {
      restored->notes.push_back({.message = Cat("the save as it was is kept in ", restored->kept)});
    }
    GiveNotes(instance, restored->notes, notes);
    return Result();
  });
}

GOAP_API goap_status goap_write_file(goap_instance* goap, const char* path, const char* text) {
  return Call(goap, __func__, [&](Instance&) {
    const std::string file = PathOf(path);
    return ResultOf(internal::WriteFile(file, Name(text, "text")), GOAP_FILE_ERROR);
  });
}

GOAP_API goap_status goap_read_file(goap_instance* goap, const char* path, const char** text) {
  return Call(goap, __func__, [&](Instance& instance) {
    const char*& result = Out(text, "text");
    const std::string file = PathOf(path);
    absl::StatusOr<std::string> bytes = internal::ReadSaveText(file);
    if (bytes.ok() && !IsCText(*bytes)) {
      return Refuse(GOAP_BAD_CONTENT, file, ": the file is not text in UTF-8");
    }
    return GiveText(instance, std::move(bytes), result, GOAP_FILE_ERROR);
  });
}

GOAP_API goap_status goap_keep_file(goap_instance* goap, const char* path, const char** copy) {
  return Call(goap, __func__, [&](Instance& instance) {
    const char*& result = Out(copy, "copy");
    return GiveText(instance, KeepSaveFile(PathOf(path)), result, GOAP_FILE_ERROR);
  });
}

}  // extern "C"
}  // namespace goap::c
