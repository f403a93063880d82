// Builds a document from nlohmann/json's events.

#include "formats/src/syntax/json_reader.h"

#include <algorithm>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/fault.h"
#include "formats/internal/json.h"
#include "formats/internal/literal.h"
#include "formats/src/syntax/text_buffer.h"

namespace goap::internal::inline formats {
namespace {

// Events carry no positions. But at each, the parser has read just to the end of that value, and
// the next begins after any spaces, separators and comments.
class JsonHandler final : public Json::json_sax_t {
 public:
  // Without a document it only checks the syntax, and throws nothing.
  JsonHandler(std::string_view source, size_t begin, Document* document)
      : source_(source), begin_(begin), parsed_(source.substr(begin)), document_(document) {}

  bool Read() {
    std::istream stream(&buffer_);
    FindNext(begin_);
    return Json::sax_parse(stream, this, Json::input_format_t::json, /*strict=*/true,
                           /*ignore_comments=*/true);
  }

  bool null() override {
    if (document_ != nullptr) document_->AddEmpty(next_);
    return FindNext(ParserOffset());
  }
  bool boolean(bool /*value*/) override { return Literal(); }
  bool number_integer(number_integer_t /*value*/) override { return Literal(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return Literal(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
    return Literal();
  }
  bool string(string_t& text) override {
    if (document_ != nullptr) document_->AddScalar(next_, text);
    return FindNext(ParserOffset());
  }
  bool key(string_t& text) override { return string(text); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(size_t /*size*/) override { return Open(Item::Kind::kMapping); }
  bool end_object() override { return Close(); }
  bool start_array(size_t /*size*/) override { return Open(Item::Kind::kList); }
  bool end_array() override { return Close(); }

  // `position` counts from 1, and passes the text's size only if more was needed.
  bool parse_error(size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    if (document_ == nullptr) return false;
    const std::string_view gap = Trimmed(source_.substr(last_end_, next_ - last_end_));
    const size_t comma = source_.find(',', last_end_);
    if (document_->complete() && gap.starts_with(',')) {
      throw Fault{comma, "a comma after the closing bracket", "remove it"};
    }
    if (next_ == source_.size() || position > parsed_.size()) {
      throw Fault{next_, "the JSON ends too soon", "is it cut short, or is a bracket missing?"};
    }
    if (FollowsCommaInNumber(source_, next_)) throw CommaInNumber(next_ - 1);
    const char first = source_[next_];
    if ((first == '}' || first == ']') && gap == ",") {
      throw Fault{comma, "a comma after the last entry", "JSON allows none"};
    }
    if (first == '\'') throw Fault{next_, "a single quote", "JSON has only double ones"};
    try {
      RefuseLookalikes(word_);
    } catch (Fault& fault) {
      fault.offset += next_;
      throw;
    }
    const size_t length =
        first == '"' ? ClosingQuote(source_, next_) + 1 - next_ : std::max(word_.size(), size_t{1});
    // The parser's text is "[id] where - cause; last read: 'bytes'; expected what".
    std::string_view cause = error.what();
    const size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != cause.npos ? dash + 3 : cause.find("] ") + 2);
    cause = cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '")));
    throw Fault{next_, Cat("bad JSON at ", Shown(source_.substr(next_, length)), ": ", cause)};
  }

 private:
  size_t ParserOffset() const { return begin_ + buffer_.offset(); }

  bool FindNext(size_t last_end) {
    const auto separates = [](char c) { return IsSpace(c) || c == ',' || c == ':'; };
    last_end_ = last_end;
    next_ = SkipWhile(source_, last_end, separates);
    while (source_.substr(next_, 2) == "//" || source_.substr(next_, 2) == "/*") {
      const std::string_view close = source_[next_ + 1] == '/' ? "\n" : "*/";
      const size_t end = source_.find(close, next_ + 2);
      next_ =
          end == close.npos ? source_.size() : SkipWhile(source_, end + close.size(), separates);
    }
    const auto in_word = [](char c) { return IsNameByte(c) || c == '.' || c == '+' || c == '-'; };
    word_ = source_.substr(next_, SkipWhile(source_, next_, in_word) - next_);
    // A flag or a number is taken from the source, and the parser gets a 0 in its place. So `True`
    // and `1_000` pass, and no digit is rounded away.
    const std::optional<Numeral> numeral = ScanNumeral(word_);
    is_literal_ = (numeral && numeral->length == word_.size()) || AsFlag(word_);
    if (is_literal_) {
      std::fill_n(&parsed_[next_ - begin_], word_.size(), ' ');
      parsed_[next_ - begin_] = '0';
    }
    return true;
  }

  bool Literal() {
    if (!is_literal_) return true;  // Such as `1x`, at the rest of which the parser will stop.
    if (document_ != nullptr) document_->AddScalar(next_, word_);
    return FindNext(next_ + word_.size());
  }
  bool Open(Item::Kind kind) {
    if (document_ != nullptr) document_->Open(next_, kind);
    return FindNext(ParserOffset());
  }
  bool Close() {
    if (document_ != nullptr) document_->Close();
    return FindNext(ParserOffset());
  }

  std::string_view source_;
  size_t begin_;
  std::string parsed_;  // What the parser reads.
  TextBuffer buffer_{parsed_};
  Document* document_;
  // Where the last event's text ends and the next one's starts, and the word that stands there.
  size_t last_end_ = 0;
  size_t next_ = 0;
  std::string_view word_;
  bool is_literal_ = false;
};

}  // namespace

bool IsJson(std::string_view source) { return JsonHandler(source, 0, nullptr).Read(); }

Document ReadJson(std::string_view source, size_t begin) {
  Document document;
  JsonHandler(source, begin, &document).Read();
  return document;
}

}  // namespace goap::internal::inline formats
