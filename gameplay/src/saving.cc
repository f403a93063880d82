#include "gameplay/src/saving.h"

#include <cstdint>
#include <utility>

#include "behaviors/src/access.h"
#include "goap/save.h"
#include "worldstate/src/text.h"

namespace goap::internal {

Record SaveFields(FieldsOf fields) {
  Record record;
  Archive archive = Archive::Saving(record);
  int64_t version = kSaveVersion;
  archive.Field("version", version);
  fields(archive);
  return record;
}

absl::Status RestoreFields(const Record& save, std::string_view what, FieldsOf fields) {
  absl::Status status;
  Archive archive = Archive::Restoring(save, status);
  int64_t version = 0;
  archive.Field("version", version);
  if (version > kSaveVersion) {
    return absl::FailedPreconditionError(Cat("the save of ", what, " has version ", version,
                                             ", and this library reads up to ", kSaveVersion));
  }
  fields(archive);
  if (status.ok()) return status;
  return absl::DataLossError(Cat("the save of ", what, " is damaged: ", status.message()));
}

void ListField(Archive& archive, std::string_view key, size_t count,
               absl::FunctionRef<void(Archive&, size_t)> item) {
  if (archive.saving()) {
    Record::List list(count);
    for (size_t i = 0; i < count; ++i) {
      Archive part = Archive::Saving(list[i]);
      item(part, i);
    }
    (*ArchiveAccess::Out(archive))[key] = Record(std::move(list));
    return;
  }
  const Record* field = ArchiveAccess::In(archive)->Find(key);
  const Record::List* list = field != nullptr ? field->AsList() : nullptr;
  if (list == nullptr) return archive.Fail(key, "is not a list");
  for (size_t i = 0; i < list->size() && archive.ok(); ++i) {
    Archive part = ArchiveAccess::Nested(archive, (*list)[i], Cat(key, "[", i, "]"));
    item(part, i);
  }
}

}  // namespace goap::internal
