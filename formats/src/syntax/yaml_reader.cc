// Builds a document from yaml-cpp's events.
//
// Files also have expressions without quotes, which mean something else to YAML. Most can be told
// from the events: `[min(a, b)]` arrives as two entries. At others, such as `!a || b` and
// `[${item}s]`, the parser would stop with an exception, which a game may be unable to catch. So
// their signs are neutralized beforehand, and `NeutralizeSign` gets it past any rarer place.

#include "formats/src/syntax/yaml_reader.h"

#include <algorithm>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/fault.h"
#include "formats/src/syntax/text_buffer.h"
#include "yaml-cpp/eventhandler.h"
#include "yaml-cpp/exceptions.h"
#include "yaml-cpp/mark.h"
#include "yaml-cpp/node/node.h"  // Defines what parser.h only declares, for clang-tidy.
#include "yaml-cpp/parser.h"

namespace goap::internal::inline formats {
namespace {

// The tag as a file writes it: "!!str" for "tag:yaml.org,2002:str".
std::string ShortTag(std::string_view tag) {
  constexpr std::string_view kPrefix = "tag:yaml.org,2002:";
  return tag.starts_with(kPrefix) ? Cat("!!", tag.substr(kPrefix.size())) : std::string(tag);
}

bool IsStandardTag(std::string_view tag) {
  constexpr std::string_view kTags[] = {"!!str",  "!!int", "!!float", "!!bool",
                                        "!!null", "!!seq", "!!map",   "!!merge"};
  return std::ranges::count(kTags, tag) > 0;
}

bool IsOneOf(std::string_view text, size_t at, std::string_view signs) {
  return at < text.size() && signs.find(text[at]) != std::string_view::npos;
}

// yaml-cpp gives `\_` and `\N` as the single bytes A0 and 85, and all else as UTF-8.
std::string WithEscapesEncoded(std::string_view value) {
  if (value.find_first_of("\xA0\x85") == std::string_view::npos) return std::string(value);
  std::string text;
  for (size_t at = 0; at < value.size();) {
    const char32_t c = NextCharacter(value, at);
    AppendCharacter(c == kMalformed ? static_cast<unsigned char>(value[at - 1]) : c, text);
  }
  return text;
}

// The lines of a plain scalar, joined by single spaces.
std::string Folded(std::string_view lines) {
  std::string text;
  for (const char c : lines) {
    if (c == '\n') text.erase(text.find_last_not_of(" \t") + 1) += ' ';
    if (!IsSpace(c) || !text.ends_with(' ')) text += c;
  }
  return text;
}

struct Expression {
  size_t end = 0;
  // Whether it has a comma between parentheses, and closes them all.
  bool has_call = false;
};

// Follows a plain scalar in brackets from `begin`, as if commas between parentheses did not end it.
Expression FollowExpression(std::string_view text, size_t begin) {
  size_t depth = 0;
  bool has_comma = false;
  size_t at = begin;
  for (; at < text.size(); ++at) {
    if (IsOneOf(text, at, depth > 0 ? "[]{}:#\"'" : "[]{}:#,")) break;
    has_comma = has_comma || text[at] == ',';
    if (text[at] == '(') ++depth;
    if (text[at] == ')' && depth > 0) --depth;
  }
  return {at, has_comma && depth == 0 && !IsOneOf(text, at, ":")};
}

// yaml-cpp holds every token of a bracketed value before it reports the first, at some hundred
// bytes each, so the limits have to be checked beforehand. Brackets in notes count too, hence the
// slack.
void CheckBracketLimits(std::string_view source) {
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

bool NegatesAName(std::string_view source, size_t at) {
  return source[at] == '!' && IsOneOf(source, at - 1, " \t\n[{,") &&
         (IsNameByte(source[at + 1]) || IsOneOf(source, at + 1, "($")) &&
         !source.substr(LineStart(source, at)).starts_with('%');
}

// The source with a `_` for each brace of a variable, each `!` that negates a name, and each `?`
// that ends a word.
std::string WithUsualSignsNeutralized(std::string_view source) {
  std::string text(source);
  for (size_t at = 1; at + 1 < text.size(); ++at) {
    if (text[at] == '{' && text[at - 1] == '$') {
      const size_t last = SkipWhile(source, at + 1, IsNameByte);
      if (IsOneOf(source, last, "}")) text[at] = text[last] = '_';
    } else if ((text[at] == '?' && IsNameByte(source[at - 1])) || NegatesAName(source, at)) {
      text[at] = '_';
    }
  }
  return text;
}

// For a parser that has stopped at `stop`: replaces the nearest sign of an expression before that
// by a `_`, which makes its scalar a plain one. Returns false if there is no such sign.
bool NeutralizeSign(std::string& text, size_t stop) {
  // yaml-cpp reads the version by the global locale, and it changes nothing.
  if (text.compare(stop, 6, "%YAML ") == 0) {
    text[stop] = '#';
    return true;
  }
  const size_t line_before = LineStart(text, std::max(LineStart(text, stop), size_t{1}) - 1);
  for (size_t at = std::min(stop + 1, text.size()); at-- > line_before;) {
    if (at < stop && IsOneOf(text, at, "[]:#")) return false;
    size_t last = at;
    if (text[at] == '{' && IsOneOf(text, at - 1, "$")) {
      last = SkipWhile(text, at + 1, IsNameByte);
      if (!IsOneOf(text, last, "}")) return false;
    } else if (text[at] == ',') {
      const size_t open = text.rfind('(', at);
      if (open == text.npos || open < line_before) return false;
      const Expression call = FollowExpression(text, open);
      if (!call.has_call || call.end <= at) continue;
    } else if (text[at] != '?' && (text[at] != '!' || !IsOneOf(text, at - 1, " \t\n[{,"))) {
      continue;
    }
    text[at] = text[last] = '_';
    return true;
  }
  return false;
}

class YamlHandler final : public YAML::EventHandler {
 public:
  // `parsed` is what the parser reads: the source, but for signs that were neutralized.
  YamlHandler(std::string_view source, std::string_view parsed)
      : source_(source), parsed_(parsed) {}

  // Throws a `YAML::Exception` where the parser stops.
  Document Read(std::istream& stream) {
    YAML::Parser parser(stream);
    if (!parser.HandleNextDocument(*this)) document_.AddEmpty(0);
    Document first = std::exchange(document_, {});
    // A closing `---` makes one empty document more. A stray comma makes them without end.
    for (int extra = 1; parser.HandleNextDocument(*this); ++extra, document_ = {}) {
      if (extra == 1 && document_.root().empty()) continue;
      throw Fault{document_.root().offset, "more text after the end of the document",
                  "check its indentation, and keep one document to a file"};
    }
    return first;
  }

  // Gives the scalars that are not plain their signs back, since only the parser can read them.
  // Returns whether there were any, so that the text has to be parsed again.
  bool RestoreQuoted(std::string& parsed) const {
    bool any = false;
    for (const std::string_view scalar : quoted_) {
      const auto offset = static_cast<size_t>(scalar.data() - source_.data());
      any = any || parsed.compare(offset, scalar.size(), scalar) != 0;
      parsed.replace(offset, scalar.size(), scalar);
    }
    return any;
  }

  // Restates an error of yaml-cpp by its likely cause.
  Fault Explain(const YAML::Exception& error) const {
    const size_t offset = OffsetOf(error.mark, source_);
    const size_t start = LineStart(source_, offset);
    const std::string_view line = source_.substr(start, source_.find('\n', start) - start);
    if (const size_t tab = line.find('\t'); tab < line.find_first_not_of(" \t")) {
      return TabIndentation(start + tab);
    }
    // A colon before a no-break space makes no key, and the error shows only on a later line.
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
    return {offset, Cat("bad YAML: ", Shown(error.msg))};
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override { anchors_.clear(); }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const size_t offset = OffsetOf(mark, source_);
    if (std::exchange(key_dropped_, false) || offset < call_end_) return;
    const std::string_view word =
        source_.substr(offset, SkipWhile(source_, offset, IsNameByte) - offset);
    // `null` is a name as a key or as a list's entry. A value that is left out has the position of
    // whatever follows it, which may be such a key.
    const bool entry = document_.InList() && source_.substr(offset + word.size(), 1) != ":";
    const bool name =
        (document_.AtKey() || entry) && (word == "null" || word == "Null" || word == "NULL");
    Remember(anchor, name ? document_.AddScalar(offset, word) : document_.AddEmpty(offset));
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const size_t offset = CheckedOffset(mark);
    if (anchor >= anchors_.size() || anchors_[anchor] == nullptr) {
      throw Fault{offset, "this alias is inside the value that it names"};
    }
    document_.AddAlias(offset, *anchors_[anchor]);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& long_tag, YAML::anchor_t anchor,
                const std::string& value) override {
    if (OffsetOf(mark, source_) < call_end_) {
      key_dropped_ = document_.AtKey();
      return;
    }
    const std::string tag = ShortTag(long_tag);
    const size_t offset = ContentOffset(mark, tag, anchor);
    if (tag == "!!null" || (value.empty() && IsStandardTag(tag))) {
      const size_t start = OffsetOf(mark, source_);
      return Remember(anchor,
                      tag == "!!str" ? document_.AddScalar(start, "") : document_.AddEmpty(start));
    }
    if (document_.AtKey()) long_quote_.reset();
    if (IsOneOf(source_, offset, "\"'")) CheckQuotes(offset);
    if (IsOneOf(source_, offset, "|>")) NoteBlock(offset, value);
    std::string text = IsOneOf(source_, offset, "\"'|>") ? WithEscapesEncoded(value)
                       : IsOneOf(parsed_, offset, "!")
                           ? PlainText(offset, Negation(mark, offset, tag, value))
                           : PlainText(offset, value);
    if (tag == "!!float" && text.find_first_not_of("+-0123456789") == text.npos) text += ".0";
    Remember(anchor, document_.AddScalar(offset, text));
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    Open(mark, tag, Item::Kind::kList, anchor, style);
  }
  void OnSequenceEnd() override { Close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    Open(mark, tag, Item::Kind::kMapping, anchor, style);
  }
  void OnMapEnd() override { Close(); }

 private:
  struct OpenItem {
    size_t offset;
    YAML::anchor_t anchor;
    bool bracketed;
  };

  bool InBrackets() const { return !open_.empty() && open_.back().bracketed; }

  // For what the parser has accepted, but as something else than was meant.
  [[noreturn]] static void StopAt(YAML::Mark mark, size_t offset) {
    mark.pos = static_cast<int>(offset);
    throw YAML::ParserException(mark, "an expression that needs quotes");
  }

  // The offset of an item. Outside brackets, its indentation must not depend on a tab's width.
  size_t CheckedOffset(const YAML::Mark& mark) const {
    const size_t offset = OffsetOf(mark, source_);
    if (offset < call_end_) StopAt(mark, offset);
    if (offset == 0 || InBrackets()) return offset;
    const size_t indentation = source_.find_last_not_of(" \t", offset - 1) + 1;
    if (indentation > 0 && source_[indentation - 1] != '\n') return offset;
    const size_t tab = source_.substr(0, offset).find('\t', indentation);
    if (tab != std::string_view::npos) throw TabIndentation(tab);
    return offset;
  }

  // Where a scalar starts, after its anchor and any tag that is no negation.
  size_t ContentOffset(const YAML::Mark& mark, std::string_view tag, YAML::anchor_t anchor) const {
    const auto next_word = [&](size_t at) {
      return SkipWhile(source_, SkipWhile(source_, at, [](char c) { return !IsSpace(c); }),
                       IsSpace);
    };
    size_t at = CheckedOffset(mark);
    const bool anchor_first = anchor != YAML::NullAnchor && IsOneOf(source_, at, "&");
    if (anchor_first) at = next_word(at);
    if (!IsOneOf(parsed_, at, "!")) return at;
    // A lone `!` negates a name, and is YAML's own before quotes.
    const bool lone = IsOneOf(source_, at + 1, " ") && IsOneOf(source_, next_word(at), "\"'|>");
    const bool anchor_next = anchor != YAML::NullAnchor && !anchor_first;
    if (IsStandardTag(tag) || lone) return anchor_next ? next_word(next_word(at)) : next_word(at);
    if (anchor_next) StopAt(mark, at);  // The `&&` of `!a && b`.
    return at;
  }

  // The parser splits `!hurt and armed` into the tag `!hurt` and the value `and armed`.
  std::string Negation(const YAML::Mark& mark, size_t offset, std::string_view tag,
                       std::string_view value) const {
    const size_t rest = SkipWhile(parsed_, offset + tag.size(), IsSpace);
    const bool plain = value.empty() || !IsOneOf(parsed_, rest, "\"'|>#");
    if (!plain || !parsed_.substr(offset).starts_with(tag)) StopAt(mark, offset);
    return Cat(tag, value.empty() || rest == offset + tag.size() ? "" : " ", value);
  }

  // A plain scalar as the source has it, given the parser's text of it.
  std::string PlainText(size_t offset, std::string text) {
    if (InBrackets() && offset >= followed_to_) {
      const Expression expression = FollowExpression(parsed_, offset);
      followed_to_ = expression.end;
      if (expression.has_call) {
        call_end_ = expression.end;
        return Folded(Trimmed(source_.substr(offset, call_end_ - offset)));
      }
    }
    // The two differ only in white space, and in signs that were neutralized.
    for (char& c : text) {
      if (IsSpace(c)) continue;
      offset = SkipWhile(source_, offset, IsSpace);
      if (offset < source_.size()) c = source_[offset++];
    }
    return text;
  }

  // yaml-cpp lets the end of the file close a quote.
  void CheckQuotes(size_t open) {
    const size_t close = ClosingQuote(source_, open);
    if (close == source_.size()) throw Fault{open, "this quote is never closed"};
    const bool one_line = source_.substr(open, close - open).find('\n') == std::string_view::npos;
    long_quote_ = one_line ? std::nullopt : std::optional(open);
    quoted_.push_back(source_.substr(open, close - open));
  }

  // The lines after its header differ from its value only in white space.
  void NoteBlock(size_t header, std::string_view value) {
    size_t end = std::min(source_.find('\n', header), source_.size());
    for (const char c : value) {
      if (!IsSpace(c)) end = std::min(SkipWhile(source_, end, IsSpace) + 1, source_.size());
    }
    quoted_.push_back(source_.substr(header, end - header));
  }

  void Open(const YAML::Mark& mark, std::string_view tag, Item::Kind kind, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    const size_t offset = CheckedOffset(mark);
    if (tag != "?" && tag != "!" && !IsStandardTag(ShortTag(tag))) {
      StopAt(mark, parsed_.find('!', offset));
    }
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
  std::string_view parsed_;
  Document document_;
  std::vector<OpenItem> open_;
  std::vector<const Item*> anchors_;      // Null until the anchor's value is complete.
  std::vector<std::string_view> quoted_;  // The source of the scalars that are not plain.
  // The last value, if it was quoted over several lines: a sign of a forgotten quote.
  std::optional<size_t> long_quote_;
  // Events before this offset are pieces of a call such as `min(a, b)`, which was added whole.
  size_t call_end_ = 0;
  // Whether the last such piece came as a key, so that its empty value is still to come.
  bool key_dropped_ = false;
  // How far `FollowExpression` has looked. No text is followed twice.
  size_t followed_to_ = 0;
};

}  // namespace

Document ReadYaml(std::string_view source) {
  // Each stop means parsing again from the top. This keeps that within some seconds.
  constexpr size_t kMaxReparsedBytes = size_t{32} << 20;
  CheckBracketLimits(source);
  std::string parsed = WithUsualSignsNeutralized(source);
  bool restored = false;
  for (size_t reparsed = 0;;) {
    TextBuffer buffer(parsed);
    std::istream stream(&buffer);
    YamlHandler handler(source, parsed);
    try {
      Document document = handler.Read(stream);
      if (std::exchange(restored, true) || !handler.RestoreQuoted(parsed)) return document;
    } catch (const YAML::Exception& error) {
      const size_t stop = OffsetOf(error.mark, source);
      if (!NeutralizeSign(parsed, stop)) throw handler.Explain(error);
      reparsed += buffer.offset();
      if (reparsed <= kMaxReparsedBytes) continue;
      throw Fault{stop, "too many values that need quotes", "put this and those like it in quotes"};
    }
  }
}

}  // namespace goap::internal::inline formats
