#include "formats/src/syntax/fields.h"

#include <utility>

#include "base/internal/text.h"
#include "formats/internal/literal.h"
#include "formats/src/domain/declaration.h"
#include "formats/src/syntax/limits.h"

namespace goap::internal::inline formats {

Fault Expected(std::string_view what, const Item& found, std::string cure) {
  return {found.offset, Cat("expected ", what, ", found ", found.Describe()), std::move(cure)};
}

std::string FreeText(const Item& item) {
  if (!item.scalar() && !item.blank()) throw Expected("a single value", item);
  return std::string(item.text);
}

std::vector<const Item*> Entries(const Item& item) {
  if (item.blank()) return {};
  if (!item.list()) return {&item};
  std::vector<const Item*> entries(item.children.begin(), item.children.end());
  std::erase_if(entries, [](const Item* entry) { return entry->empty(); });
  return entries;
}

Fields::Fields(const Item& item, std::initializer_list<std::string_view> keys, std::string context,
               ErrorLog& log)
    : item_(item), context_(std::move(context)), log_(log), errors_before_(log.count()) {
  if (item.mapping()) {
    CheckKeys(item, keys, context_, log);
  } else if (!item.blank()) {
    throw Expected("a mapping", item, Cat("write {", *keys.begin(), ": ...}"));
  }
}

void Fields::With(std::string_view key, const std::function<void(const Item&)>& read) const {
  if (const Item* value = item_.Find(key)) log_.Try([&] { read(*value); }, context_);
}

std::string Fields::Text(std::string_view key) const {
  std::string text;
  With(key, [&](const Item& item) { text = FreeText(item); });
  return text;
}

void ForEachNamed(const Item& parent, std::string_view key, size_t limit, ErrorLog& log,
                  const std::function<void(const Item&, const Item&)>& read) {
  const Item* const entries = Section(parent, key);
  if (entries == nullptr) return;
  if (entries->size() > limit) throw TooMany(entries->key(limit).offset, limit, key);
  for (size_t i = 0; i < entries->size(); ++i) {
    const Item& name = entries->key(i);
    if (log.Try([&] { Scan(name, log.source(), ReadName); })) {
      log.Try([&] { read(name, entries->value(i)); }, Shown(name.text));
    }
  }
}

}  // namespace goap::internal::inline formats
