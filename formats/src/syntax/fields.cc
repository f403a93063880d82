#include "formats/src/syntax/fields.h"

#include <algorithm>
#include <utility>

#include "base/internal/text.h"
#include "formats/internal/literal.h"
#include "formats/src/syntax/limits.h"

namespace goap::internal::inline formats {
namespace {

// What other planners call our keys.
constexpr std::pair<std::string_view, std::string_view> kKeySynonyms[] = {
    {"preconditions", "needs"},  {"precondition", "needs"}, {"conditions", "needs"},
    {"requires", "needs"},       {"pre", "needs"},          {"postconditions", "effects"},
    {"post", "effects"},         {"conditions", "wants"},   {"description", "note"},
    {"comment", "note"},         {"options", "one_of"},     {"default", "start"},
    {"value", "start"},          {"period", "every"},       {"interval", "every"},
    {"version", "format"},       {"start", "default"},      {"done", "completed"},
    {"variables", "blackboard"}, {"events", "channels"},    {"event", "on"},
    {"initial", "start"},        {"condition", "when"},
};

std::string KeyCure(std::string_view key, std::span<const std::string_view> known) {
  for (const auto& [theirs, ours] : kKeySynonyms) {
    if (key == theirs && std::ranges::count(known, ours) > 0)
      return Cat("did you mean ", Shown(ours), "?");
  }
  std::string all;
  for (const std::string_view name : known) all += Cat(all.empty() ? "the keys are " : ", ", name);
  const size_t colon = key.find(':');
  if (std::ranges::count(known, key.substr(0, colon)) > 0 && colon != std::string_view::npos) {
    return "put a space after the colon";
  }
  return Suggester(key).ConsiderAll(known).Cure(all);
}

}  // namespace

void CheckKeys(const Item& mapping, std::span<const std::string_view> known,
               std::string_view context, ErrorLog& log) {
  for (size_t i = 0; i < mapping.size(); ++i) {
    const Item& key = mapping.key(i);
    if (std::ranges::find(known, key.text) != known.end()) continue;
    try {
      RefuseLookalikes(key.text);
      log.Add({key.offset, Cat("unknown key ", Shown(key.text)), KeyCure(key.text, known)},
              context);
    } catch (Fault& fault) {
      fault.offset = SourceOffset(log.source().text(), key, fault.offset);
      log.Add(fault, context);
    }
  }
}

const Item* Section(const Item& parent, std::string_view key) {
  const Item* const entries = parent.Find(key);
  if (entries == nullptr || entries->blank()) return nullptr;
  if (!entries->mapping()) {
    throw Fault{entries->offset,
                Cat("expected a mapping for the ", key, ", found ", entries->Describe()),
                "begin each with its name and a colon, without a dash"};
  }
  return entries;
}

size_t Places::Find(std::string_view field, size_t entry) const {
  const auto found = entries_.find(field);
  return found != entries_.end() && entry < found->second.size() ? found->second[entry] : name_;
}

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
