#include "goap/archive.h"

#include <cmath>
#include <limits>
#include <optional>

#include "base/internal/text.h"
#include "behaviors/internal/data.h"

namespace goap {

using internal::Cat;

Archive Archive::Saving(Record& record) {
  if (record.AsMap() == nullptr) record = Record(Record::Map());
  Archive archive;
  archive.out_ = &record;
  return archive;
}

Archive Archive::Restoring(const Record& record, absl::Status& status) {
  Archive archive;
  archive.in_ = &record;
  archive.status_ = &status;
  return archive;
}

template <typename T, typename Read>
void Archive::Copy(std::string_view key, T& value, std::string_view expected, Read read) {
  if (saving()) {
    (*out_)[key] = Record(value);
    return;
  }
  const Record* field = in_->Find(key);
  if (field == nullptr) return Fail(key, "is missing");
  const auto found = (field->*read)();
  if (!found) return Fail(key, Cat("is not ", expected));
  value = *found;
}

void Archive::Field(std::string_view key, bool& value) {
  Copy(key, value, "true or false", &Record::AsFlag);
}

void Archive::Field(std::string_view key, int64_t& value) {
  Copy(key, value, "a whole number", &Record::AsWhole);
}

void Archive::Field(std::string_view key, double& value) {
  Copy(key, value, "a finite number", &Record::AsReal);
  // A behavior's bad number costs it its run, and must not keep the save from being written.
  if (saving() && !std::isfinite(value)) (*out_)[key] = Record();
}

void Archive::Field(std::string_view key, std::string& value) {
  Copy(key, value, "text", &Record::AsText);
}

void Archive::Field(std::string_view key, uint64_t& value) {
  auto bits = static_cast<int64_t>(value);
  Field(key, bits);
  value = static_cast<uint64_t>(bits);
}

void Archive::Field(std::string_view key, float& value) {
  double wide = value;
  Field(key, wide);
  if (saving()) return;
  if (std::abs(wide) > std::numeric_limits<float>::max()) return Fail(key, "is out of range");
  value = static_cast<float>(wide);
}

void Archive::Field(std::string_view key, Time& value) {
  int64_t microseconds = value.count();
  Field(key, microseconds);
  if (microseconds < 0 || microseconds > kNever.count()) return Fail(key, "is not a valid time");
  value = Time(microseconds);
}

void Archive::Field(std::string_view key, Entity& value) {
  auto bits = static_cast<uint64_t>(value);
  Field(key, bits);
  value = static_cast<Entity>(bits);
}

void Archive::Field(std::string_view key, glm::vec3& value) {
  Archive part = Part(key);
  part.Field("x", value.x);
  part.Field("y", value.y);
  part.Field("z", value.z);
}

void Archive::Field(std::string_view key, Target& value) {
  Archive part = Part(key);
  // A point that is not finite is nowhere, which is as good as no target.
  const auto* point = std::get_if<glm::vec3>(&value);
  if (saving() && point != nullptr && !internal::IsFinite(*point)) return;
  if (part.Has("entity", std::holds_alternative<Entity>(value))) {
    part.Field("entity", saving() ? std::get<Entity>(value) : value.emplace<Entity>());
  } else if (part.Has("point", std::holds_alternative<glm::vec3>(value))) {
    part.Field("point", saving() ? std::get<glm::vec3>(value) : value.emplace<glm::vec3>(0.0F));
  } else {
    value = std::monostate();
  }
}

void Archive::Field(std::string_view key, Decaying& value) {
  Archive part = Part(key);
  part.Field("value", value.value);
  part.Field("since", value.since);
}

void Archive::Field(std::string_view key, Datum& value) {
  const auto copy = [&]<typename T>(T& held) {
    if constexpr (!internal::kIsList<T>) {
      Field(key, held);
    } else if (saving()) {
      Record::List items;
      for (typename T::value_type item : held) {
        Record wrapper;
        Saving(wrapper).Field(key, item);
        items.push_back(std::move(wrapper[key]));
      }
      (*out_)[key] = Record(std::move(items));
    } else {
      const Record* list = in_->Find(key);
      if (list == nullptr || list->AsList() == nullptr) return Fail(key, "is not a list");
      T items;
      for (const Record& saved : *list->AsList()) {
        const Record wrapper(Record::Map{{"item", saved}});
        typename T::value_type item = {};
        Nested(wrapper, key).Field("item", item);
        items.push_back(std::move(item));
      }
      if (ok()) held = std::move(items);
    }
  };
  std::visit(copy, value);
}

Archive Archive::Part(std::string_view key) {
  if (saving()) return Saving((*out_)[key]);
  const Record* part = in_->Find(key);
  if (part == nullptr || part->AsMap() == nullptr) {
    Fail(key, part == nullptr ? "is missing" : "is not a map");
    static const Record nothing;
    part = &nothing;
  }
  return Nested(*part, key);
}

bool Archive::Has(std::string_view key, bool present) const {
  return saving() ? present : in_->Find(key) != nullptr;
}

void Archive::Fail(std::string_view key, std::string_view problem) {
  if (!saving())
    status_->Update(absl::DataLossError(Cat(internal::Quoted(Cat(path_, key)), " ", problem)));
}

Archive Archive::Nested(const Record& record, std::string_view label) const {
  Archive archive = Restoring(record, *status_);
  archive.path_ = Cat(path_, label, ".");
  return archive;
}

Archive Archive::ReportingTo(absl::Status& status) const {
  Archive archive = *this;
  archive.status_ = &status;
  return archive;
}

}  // namespace goap
