#include "formats/internal/document.h"

#include <algorithm>
#include <set>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/fault.h"

namespace goap::internal::inline formats {
namespace {

constexpr std::string_view kMergeKey = "<<";

// Checks a mapping's keys, and replaces `<<` by the entries that it brings in. The mapping's own
// keys win, then those of the earlier source.
std::vector<const Item*> Resolve(std::span<const Item* const> children) {
  std::set<std::string_view> keys;
  for (size_t i = 0; i < children.size(); i += 2) {
    const Item& key = *children[i];
    if (!key.scalar()) throw Fault{key.offset, Cat("expected a key, found ", key.Describe())};
    if (!keys.insert(key.text).second) {
      throw Fault{key.offset, Cat("duplicate key ", Shown(key.text)), "rename or remove one"};
    }
  }
  std::vector<const Item*> resolved;
  resolved.reserve(children.size());
  for (size_t i = 0; i < children.size(); i += 2) {
    const Item* const& value = children[i + 1];
    if (children[i]->text != kMergeKey) {
      resolved.insert(resolved.end(), {children[i], value});
      continue;
    }
    for (const Item* source : value->list() ? value->children : std::span(&value, 1)) {
      if (!source->mapping() && !source->blank()) {
        throw Fault{children[i]->offset, Cat("<< merges mappings, not ", source->Describe())};
      }
      for (size_t j = 0; j < source->size(); ++j) {
        if (!keys.insert(source->key(j).text).second) continue;
        resolved.insert(resolved.end(), {&source->key(j), &source->value(j)});
      }
    }
  }
  return resolved;
}

}  // namespace

void Bulk::Add(Bulk more, size_t offset) {
  values += more.values;
  bytes += more.bytes;
  if (values <= 4'000'000 && bytes <= size_t{32} << 20) return;
  throw Fault{.offset = offset,
              .cause =
                  "more than the limit of 4 million values or 32 MiB, with aliases and templates "
                  "written out",
              .fatal = true};
}

const Item* Item::Find(std::string_view name) const {
  for (size_t i = 0; mapping() && i < size(); ++i) {
    if (key(i).text == name) return value(i).empty() ? nullptr : &value(i);
  }
  return nullptr;
}

std::string Item::Describe() const {
  if (scalar()) return Shown(text);
  return empty() ? "nothing" : list() ? "a list" : "a mapping";
}

template <typename T>
std::span<const T> Document::Arena<T>::Copy(std::span<const T> values) {
  if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < values.size()) {
    const size_t usual = size_t{256} << std::min(blocks_.size(), size_t{8});
    blocks_.emplace_back().reserve(std::max(usual, values.size()));
  }
  std::vector<T>& block = blocks_.back();
  block.insert(block.end(), values.begin(), values.end());
  return std::span(block).last(values.size());
}

const Item& Document::Add(const Item& item) {
  pending_.push_back(&items_.emplace_back(item));
  return items_.back();
}

const Item& Document::AddEmpty(size_t offset) {
  bulk_.Add({1, 0}, offset);
  // A parser notices a missing value only at whatever follows, so its key is the better place.
  const bool after_key = !open_.empty() && open_.back().item.mapping() && !AtKey();
  return Add({.offset = after_key ? pending_.back()->offset : static_cast<uint32_t>(offset),
              .bulk = {1, 0}});
}

const Item& Document::AddScalar(size_t offset, std::string_view written) {
  const std::string text = Composed(written);
  const Bulk bulk = {1, text.size()};
  bulk_.Add(bulk, offset);
  return Add({.kind = Item::Kind::kScalar,
              .offset = static_cast<uint32_t>(offset),
              .bulk = bulk,
              .text = {text_.Copy(text).data(), text.size()}});
}

void Document::AddAlias(size_t offset, const Item& item) {
  if (open_.size() + item.depth > kMaxNesting) throw TooDeep(offset);
  bulk_.Add(item.bulk, offset);
  pending_.push_back(&item);
}

void Document::Open(size_t offset, Item::Kind kind) {
  if (open_.size() == kMaxNesting) throw TooDeep(offset);
  bulk_.Add({1, 0}, offset);
  open_.push_back(
      {{.kind = kind, .depth = 1, .offset = static_cast<uint32_t>(offset), .bulk = {1, 0}},
       pending_.size()});
}

const Item& Document::Close() {
  auto [item, first_child] = open_.back();
  open_.pop_back();
  const std::span<const Item* const> children = std::span(pending_).subspan(first_child);
  item.children = item.mapping() ? children_.Copy(Resolve(children)) : children_.Copy(children);
  pending_.resize(first_child);
  for (const Item* child : item.children) {
    item.depth = std::max(item.depth, static_cast<uint8_t>(child->depth + 1));
    item.bulk.Add(child->bulk, item.offset);
  }
  return Add(item);
}

bool Document::AtKey() const {
  return !open_.empty() && open_.back().item.mapping() &&
         (pending_.size() - open_.back().first_child) % 2 == 0;
}

size_t ClosingQuote(std::string_view source, size_t open) {
  const char quote = source[open];
  for (size_t at = open + 1; at < source.size(); ++at) {
    if (quote == '"' ? source[at] == '\\' : source.substr(at, 2) == "''") {
      ++at;
    } else if (source[at] == quote) {
      return at;
    }
  }
  return source.size();
}

size_t SourceOffset(std::string_view source, const Item& scalar, size_t at) {
  size_t offset = scalar.offset;
  if (!scalar.scalar() || offset >= source.size()) return offset;
  if (source[offset] == '"' || source[offset] == '\'') {
    ++offset;
  } else if (source[offset] == '|' || source[offset] == '>') {
    offset = std::min(source.find('\n', offset), source.size());
  }
  // The two differ only in white space, unless there are escapes.
  for (size_t i = 0; i < scalar.text.size(); ++i) {
    if (IsSpace(scalar.text[i])) continue;
    offset = SkipWhile(source, offset, IsSpace);
    if (offset == source.size() || source[offset] != scalar.text[i]) return scalar.offset;
    if (i >= at) break;
    ++offset;
  }
  return offset;
}

}  // namespace goap::internal::inline formats
