#include "agents/internal/save_format.h"

#include <string>

#include "base/internal/text.h"
#include "behaviors/internal/archive_records.h"
#include "goap/save.h"

namespace goap::internal::inline agents {

Record NewSave(std::string_view kind) {
  Record save;
  save["version"] = Record(kSaveVersion);
  save["kind"] = Record(std::string(kind));
  return save;
}

absl::Status CheckHeader(const Record& save, std::string_view kind) {
  const Record* version = save.Find("version");
  if (version == nullptr || version->AsWhole().value_or(0) < 1) {
    return absl::DataLossError("this is not a save: it has no valid \"version\"");
  }
  if (*version->AsWhole() > kSaveVersion) {
    return absl::FailedPreconditionError(Cat("the save is of version ", *version->AsWhole(),
                                             ", which is newer than version ", kSaveVersion,
                                             " that this program reads; update the program"));
  }
  const Record* saved = save.Find("kind");
  if (saved == nullptr || saved->AsText() == nullptr) {
    return absl::DataLossError("the save is damaged: it has no valid \"kind\"");
  }
  if (*saved->AsText() != kind) {
    return Invalid("the save is of the kind ", Quoted(*saved->AsText()), ", not ", Quoted(kind));
  }
  return absl::OkStatus();
}

absl::Status Damaged(const absl::Status& fault) {
  return absl::DataLossError(Cat("the save is damaged: ", fault.message()));
}

std::vector<Archive> Items(Archive& archive, std::string_view key) {
  std::vector<Archive> items;
  const Record* list = ArchiveRecords::In(archive)->Find(key);
  if (list == nullptr || list->AsList() == nullptr) {
    archive.Fail(key, list == nullptr ? "is missing" : "is not a list");
    return items;
  }
  for (const Record& item : *list->AsList()) {
    items.push_back(ArchiveRecords::Nested(archive, item, Cat(key, "[", items.size(), "]")));
  }
  return items;
}

std::vector<Archive> OptionalItems(Archive& archive, std::string_view key) {
  return archive.Has(key, false) ? Items(archive, key) : std::vector<Archive>();
}

}  // namespace goap::internal::inline agents
