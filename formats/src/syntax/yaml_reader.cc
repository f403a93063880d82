// Reads YAML through yaml-cpp's events, and makes up for what it lets pass.

#include <algorithm>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/document.h"
#include "formats/internal/fault.h"
#include "yaml-cpp/eventhandler.h"
#include "yaml-cpp/exceptions.h"
#include "yaml-cpp/mark.h"
#include "yaml-cpp/node/node.h"  // Defines what parser.h only declares, for clang-tidy.
#include "yaml-cpp/parser.h"

namespace goap::internal::inline formats {
namespace {

// Some signs of expressions mean something else to YAML: `!hurt` is a tag, and `[min(a, b)]` and
// `[${item}s]` fall apart. yaml-cpp also refuses `{note: Why?}`. While it reads, each is masked by
// a control character, which no source contains. So people need no quotes, and every offset stays
// as it is.
constexpr std::string_view kMaskedSigns = "!,{}?";
constexpr std::string_view kMasks = "\x10\x11\x12\x13\x14";

void Mask(char& sign) { sign = kMasks[kMaskedSigns.find(sign)]; }

std::string Unmasked(std::string text) {
  for (char& c : text) {
    if (c >= kMasks.front() && c <= kMasks.back()) c = kMaskedSigns[c - kMasks.front()];
  }
  return text;
}

// Whether the question mark is that of YAML's `? key`.
bool BeginsKey(std::string_view source, size_t at) {
  if (source.substr(at, 2) != "? ") return false;
  const size_t before = source.substr(0, at).find_last_not_of(' ');
  return before == source.npos || std::string_view("\n[{,-").find(source[before]) != source.npos;
}

std::string Masked(std::string_view source) {
  std::string text(source);
  std::vector<size_t> commas;       // Those within parentheses that are still open.
  std::vector<size_t> parentheses;  // For each open one, the number of commas before it.
  for (size_t at = 0; at < text.size(); ++at) {
    switch (text[at]) {
      case '!':
        Mask(text[at]);
        break;
      case '?':
        if (!BeginsKey(source, at)) Mask(text[at]);
        break;
      case '%':
        // yaml-cpp would read the version by the global locale, and it changes nothing.
        if (source.substr(at, 6) == "%YAML " && (at == 0 || source[at - 1] == '\n')) text[at] = '#';
        break;
      case '$':
        if (source.substr(at, 2) == "${") {
          const size_t close = SkipWhile(source, at + 2, IsNameByte);
          if (source.substr(close, 1) != "}") break;
          Mask(text[at + 1]);
          Mask(text[close]);
        }
        break;
      case '(':
        parentheses.push_back(commas.size());
        break;
      case ',':
        if (!parentheses.empty()) commas.push_back(at);
        break;
      case ')':
        if (parentheses.empty()) break;
        for (; commas.size() > parentheses.back(); commas.pop_back()) Mask(text[commas.back()]);
        parentheses.pop_back();
        break;
      default:
        // No expression spans one of these, so a stray parenthesis in a note masks nothing.
        if (std::string_view("[]{}:#\"'").find(text[at]) != std::string_view::npos) {
          commas.clear();
          parentheses.clear();
        }
    }
  }
  return text;
}

// yaml-cpp holds every token of a bracketed value before it reports the first, at some hundred
// bytes each, so a flood of them has to be refused beforehand. Brackets in notes count too, hence
// the slack.
void RefuseFloods(std::string_view source) {
  size_t depth = 0;
  size_t too_deep = 0;
  Bulk bulk;
  for (size_t at = 0; at < source.size(); ++at) {
    const char c = source[at];
    if (c == '[' || c == '{') {
      if (++depth == kMaxNesting + 1) too_deep = at;
      if (depth > 16 * kMaxNesting) throw TooDeep(too_deep);
      bulk.Add({2, 0}, at);
    } else if (c == ']' || c == '}') {
      depth -= depth > 0;
    } else if (c == ',') {
      bulk.Add({2, 0}, at);
    }
  }
}

size_t LineStart(std::string_view source, size_t offset) {
  return source.substr(0, offset).rfind('\n') + 1;  // No line end gives 0.
}

Fault TabIndentation(size_t offset) {
  return {offset, "a tab in the indentation", "YAML is indented with spaces"};
}

size_t OffsetOf(const YAML::Mark& mark, std::string_view source) {
  return mark.pos < 0 ? source.size() : std::min(static_cast<size_t>(mark.pos), source.size());
}

class YamlHandler final : public YAML::EventHandler {
 public:
  explicit YamlHandler(std::string_view source) : source_(source) {}

  Document& document() { return document_; }

  // Restates an error of yaml-cpp by its likely cause.
  Fault Explain(const YAML::Exception& error) const {
    const size_t offset = OffsetOf(error.mark, source_);
    const size_t start = LineStart(source_, offset);
    const std::string_view line = source_.substr(start, source_.find('\n', start) - start);
    if (const size_t tab = line.find('\t'); tab < line.find_first_not_of(" \t")) {
      return TabIndentation(start + tab);
    }
    // After one, a colon makes no key, and the error shows only on a later line.
    if (const size_t at = source_.substr(0, offset).rfind(":\xC2\xA0");
        at != std::string_view::npos) {
      return {at + 1, "a no-break space (U+00A0)", "write a plain space"};
    }
    if (long_quote_) return {*long_quote_, "this quote is not closed on its line"};
    try {
      RefuseLookalikes(line.substr(0, line.find(" #")));
    } catch (Fault& fault) {
      fault.offset += start;
      return fault;
    }
    namespace message = YAML::ErrorMsg;
    if (error.msg == message::END_OF_SEQ_FLOW && !open_.empty()) {
      return {open_.back().offset, "this [ is not closed", "is a ] or a comma missing?"};
    }
    if (error.msg == message::END_OF_MAP_FLOW && !open_.empty()) {
      return {open_.back().offset, "this { is not closed", "is a } or a comma missing?"};
    }
    if (error.msg == message::END_OF_MAP || error.msg == message::END_OF_SEQ) {
      return {offset, "this does not continue the lines above", "check its indentation and quotes"};
    }
    if (error.msg == message::MAP_VALUE) {
      return {offset, "unexpected colon",
              "check the indentation and the colon of the line above, or quote the text"};
    }
    return {offset, Cat("bad YAML: ", Shown(Unmasked(error.msg)))};
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const size_t offset = OffsetOf(mark, source_);
    const std::string_view word =
        source_.substr(offset, SkipWhile(source_, offset, IsNameByte) - offset);
    // Only as a key's value does it mean nothing. A value that is left out has the place of
    // whatever follows it.
    const bool entry = document_.InList() && source_.substr(offset + word.size(), 1) != ":";
    const bool name =
        (document_.AtKey() || entry) && (word == "null" || word == "Null" || word == "NULL");
    Remember(anchor, name ? document_.AddScalar(offset, word) : document_.AddEmpty(offset));
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const size_t offset = Begin(mark);
    if (anchor >= anchors_.size() || anchors_[anchor] == nullptr) {
      throw Fault{offset, "this alias is inside the value that it names"};
    }
    document_.AddAlias(offset, *anchors_[anchor]);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    size_t offset = Begin(mark);
    if (anchor != YAML::NullAnchor) {
      offset = SkipWhile(source_, offset, [](char c) { return !IsSpace(c); });
      offset = SkipWhile(source_, offset, IsSpace);
    }
    const std::string_view written = source_.substr(offset);
    if (written.starts_with('"') || written.starts_with('\'')) {
      const size_t close = ClosingQuote(source_, offset);
      if (close == source_.size()) throw Fault{offset, "this quote is never closed"};
      long_quote_.reset();
      if (written.substr(0, close - offset).find('\n') != written.npos) long_quote_ = offset;
    } else if (document_.AtKey()) {
      long_quote_.reset();
    }
    Remember(anchor, document_.AddScalar(offset, Unmasked(value)));
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    Open(mark, Item::Kind::kList, anchor, style);
  }
  void OnSequenceEnd() override { Close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    Open(mark, Item::Kind::kMapping, anchor, style);
  }
  void OnMapEnd() override { Close(); }

 private:
  struct OpenItem {
    size_t offset;
    YAML::anchor_t anchor;
    bool bracketed;
  };

  // The offset of an item. Outside brackets, its indentation must not depend on a tab's width.
  size_t Begin(const YAML::Mark& mark) const {
    const size_t offset = OffsetOf(mark, source_);
    if (offset == 0 || (!open_.empty() && open_.back().bracketed)) return offset;
    const size_t indentation = source_.find_last_not_of(" \t", offset - 1) + 1;
    if (indentation > 0 && source_[indentation - 1] != '\n') return offset;
    const size_t tab = source_.substr(0, offset).find('\t', indentation);
    if (tab != std::string_view::npos) throw TabIndentation(tab);
    return offset;
  }

  void Open(const YAML::Mark& mark, Item::Kind kind, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    const size_t offset = Begin(mark);
    document_.Open(offset, kind);
    open_.push_back({offset, anchor, style == YAML::EmitterStyle::Flow});
  }

  void Close() {
    Remember(open_.back().anchor, document_.Close());
    open_.pop_back();
  }

  void Remember(YAML::anchor_t anchor, const Item& item) {
    if (anchor == YAML::NullAnchor) return;
    if (anchor >= anchors_.size()) anchors_.resize(anchor + 1);
    anchors_[anchor] = &item;
  }

  std::string_view source_;
  Document document_;
  std::vector<OpenItem> open_;
  std::vector<const Item*> anchors_;  // Null until the anchor's value is complete.
  // The last value, if it was quoted over several lines: a sign of a forgotten quote.
  std::optional<size_t> long_quote_;
};

std::optional<Document> NextDocument(YAML::Parser& parser, std::string_view source) {
  YamlHandler handler(source);
  try {
    if (!parser.HandleNextDocument(handler)) return std::nullopt;
  } catch (const YAML::Exception& error) {
    throw handler.Explain(error);
  }
  return std::move(handler.document());
}

}  // namespace

Document ReadYaml(std::string_view source) {
  RefuseFloods(source);
  std::istringstream stream(Masked(source));
  YAML::Parser parser(stream);
  std::optional<Document> document = NextDocument(parser, source);
  if (!document) {
    document.emplace().AddEmpty(0);
    return std::move(*document);
  }
  // A closing `---` makes one empty document more. A stray comma makes them without end.
  for (int extra = 1; const std::optional<Document> rest = NextDocument(parser, source); ++extra) {
    if (extra == 1 && rest->root().empty()) continue;
    throw Fault{rest->root().offset, "more text after the end of the document",
                "check its indentation, and keep one document to a file"};
  }
  return std::move(*document);
}

}  // namespace goap::internal::inline formats
