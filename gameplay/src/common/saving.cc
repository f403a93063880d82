#include "gameplay/src/common/saving.h"

#include <utility>

#include "agents/internal/save_format.h"
#include "base/internal/text.h"
#include "behaviors/internal/archive_records.h"

namespace goap::internal::inline gameplay {

Record SaveFields(std::string_view kind, FieldsOf fields) {
  Record save = NewSave(kind);
  Archive archive = Archive::Saving(save);
  fields(archive);
  return save;
}

absl::Status RestoreFields(const Record& save, std::string_view kind, FieldsOf fields) {
  absl::Status status = CheckHeader(save, kind);
  if (!status.ok()) return status;
  Archive archive = Archive::Restoring(save, status);
  fields(archive);
  return status.ok() ? status : Damaged(status);
}

void ListField(Archive& archive, std::string_view key, size_t count,
               absl::FunctionRef<void(Archive&, size_t)> item) {
  if (archive.saving()) {
    Record::List list(count);
    for (size_t i = 0; i < count; ++i) {
      Archive part = Archive::Saving(list[i]);
      item(part, i);
    }
    (*ArchiveRecords::Out(archive))[key] = Record(std::move(list));
    return;
  }
  const Record* field = ArchiveRecords::In(archive)->Find(key);
  const Record::List* list = field != nullptr ? field->AsList() : nullptr;
  if (list == nullptr) return archive.Fail(key, "is not a list");
  for (size_t i = 0; i < list->size() && archive.ok(); ++i) {
    Archive part = ArchiveRecords::Nested(archive, (*list)[i], Cat(key, "[", i, "]"));
    item(part, i);
  }
}

}  // namespace goap::internal::inline gameplay
