#ifndef GOAP_FORMATS_INTERNAL_DOCUMENT_H_
#define GOAP_FORMATS_INTERNAL_DOCUMENT_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace goap::internal::inline formats {

// The size of part of a document, with its aliases and templates written out.
struct Bulk {
  size_t values = 0;
  size_t bytes = 0;

  // Throws, at `offset`, once the sum is more than a file may hold.
  void Add(Bulk more, size_t offset);
};

// One value of a YAML or JSON document. A scalar is kept as text, since only the reader knows
// whether `no` is a name or a flag, and whether `1e18` is whole. Its accents are composed.
struct Item {
  enum class Kind : uint8_t { kEmpty, kScalar, kList, kMapping };

  Kind kind = Kind::kEmpty;
  uint8_t depth = 0;    // The levels of lists and mappings within it.
  uint32_t offset = 0;  // Where it starts in the source.
  Bulk bulk = {};
  std::string_view text = {};
  // A list's entries, or a mapping's keys and values by turns. Keys are distinct scalars.
  std::span<const Item* const> children = {};

  bool empty() const { return kind == Kind::kEmpty; }
  bool scalar() const { return kind == Kind::kScalar; }
  bool list() const { return kind == Kind::kList; }
  bool mapping() const { return kind == Kind::kMapping; }
  // Nothing, `[]` or `{}`, which people write for one another.
  bool blank() const { return !scalar() && children.empty(); }

  // Of a mapping.
  size_t size() const { return children.size() / 2; }
  const Item& key(size_t i) const { return *children[2 * i]; }
  const Item& value(size_t i) const { return *children[2 * i + 1]; }
  // Null if this is no mapping, or the key is missing or has no value. Takes linear time.
  const Item* Find(std::string_view name) const;

  // For messages: "nothing", "a list", "a mapping", or a scalar's text.
  std::string Describe() const;
};

// Owns a tree of items, and builds it from a parser's events. An alias shares the item that it
// names, so the tree is never larger than its source. Every step throws a `Fault` at what no
// document may contain: a duplicate key, or too much nesting or bulk.
class Document {
 public:
  Document() = default;
  Document(Document&&) noexcept = default;
  Document& operator=(Document&&) noexcept = default;

  bool complete() const { return open_.empty() && !pending_.empty(); }
  // The outermost item, once it is complete.
  const Item& root() const { return *pending_.front(); }

  const Item& AddEmpty(size_t offset);
  const Item& AddScalar(size_t offset, std::string_view written);
  void AddAlias(size_t offset, const Item& item);
  void Open(size_t offset, Item::Kind kind);
  const Item& Close();

  // Whether the next item will be a mapping's key.
  bool AtKey() const;
  bool InList() const { return !open_.empty() && open_.back().item.list(); }

 private:
  // Hands out arrays that never move.
  template <typename T>
  class Arena {
   public:
    std::span<const T> Copy(std::span<const T> values);

   private:
    std::vector<std::vector<T>> blocks_;
  };

  struct OpenItem {
    Item item;
    size_t first_child;  // In `pending_`.
  };

  const Item& Add(const Item& item);

  std::deque<Item> items_;
  Arena<char> text_;
  Arena<const Item*> children_;
  std::vector<OpenItem> open_;
  std::vector<const Item*> pending_;  // The children so far of all open items.
  Bulk bulk_;
};

// The position of the quote that closes the one at `open`, or the size of the source.
size_t ClosingQuote(std::string_view source, size_t open);

// Where the byte `at` of a scalar's text stands in the source, through quotes and folded lines.
size_t SourceOffset(std::string_view source, const Item& scalar, size_t at);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_INTERNAL_DOCUMENT_H_
