// Reads and writes JSON. nlohmann/json is slow to compile, so only this file includes it.

#include "nlohmann/json.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "formats/src/document.h"
#include "formats/src/fault.h"
#include "formats/src/json_writer.h"
#include "formats/src/literal.h"
#include "formats/src/unicode.h"
#include "worldstate/src/text.h"

namespace goap::internal {
namespace {

using Json = nlohmann::json;

// The parser's events carry no positions, so this follows them through the source. That also gives
// it each number as it was written.
class JsonHandler final : public Json::json_sax_t {
 public:
  JsonHandler(std::string_view source, size_t begin, size_t scale)
      : source_(source), begin_(begin), end_(begin), document_(scale) {}

  Document& document() { return document_; }

  bool null() override {
    document_.AddEmpty(NextToken());
    return true;
  }
  bool boolean(bool /*value*/) override { return Literal(); }
  bool number_integer(number_integer_t /*value*/) override { return Literal(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return Literal(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
    return Literal();
  }
  bool string(string_t& text) override {
    document_.AddScalar(NextToken(), text);
    return true;
  }
  bool key(string_t& text) override { return string(text); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(size_t /*size*/) override { return Open(Item::Kind::kMapping); }
  bool end_object() override { return Close(); }
  bool start_array(size_t /*size*/) override { return Open(Item::Kind::kList); }
  bool end_array() override { return Close(); }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    const size_t gap = end_;
    const size_t offset = NextToken();
    const size_t last_read = std::min(begin_ + position - 1, source_.size());
    const bool in_last_token = end_ == source_.size() && last_read == source_.size();
    if (offset == source_.size() || in_last_token) {
      throw Fault{offset, std::string(kJsonEndsTooSoon),
                  "is it cut short, or is a bracket missing?"};
    }
    if (FollowsCommaInNumber(source_, offset)) throw CommaInNumber(offset - 1);
    const bool closes = source_[offset] == '}' || source_[offset] == ']';
    if (closes && Trimmed(source_.substr(gap, offset - gap)) == ",") {
      throw Fault{source_.find(',', gap), "a comma after the last entry", "JSON allows none"};
    }
    try {
      if (source_[offset] != '"') RefuseLookalikes(source_.substr(offset, end_ - offset));
    } catch (Fault& fault) {
      fault.offset += offset;
      throw;
    }
    // The parser's text is "[id] where - cause; last read: 'bytes'; expected what".
    std::string_view cause = error.what();
    const size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != cause.npos ? dash + 3 : cause.find("] ") + 2);
    cause = cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '")));
    throw Fault{offset,
                Cat("bad JSON at ", Shown(source_.substr(offset, end_ - offset)), ": ", cause)};
  }

 private:
  // Returns where the next token starts, and moves `end_` past it.
  size_t NextToken() {
    size_t start = end_;
    while (true) {
      start = SkipWhile(source_, start, [](char c) { return IsSpace(c) || c == ',' || c == ':'; });
      const std::string_view next = source_.substr(start, 2);
      if (next != "//" && next != "/*") break;
      const std::string_view close = next == "//" ? "\n" : "*/";
      const size_t found = source_.find(close, start + 2);
      start = found == std::string_view::npos ? source_.size() : found + close.size();
    }
    if (start == source_.size()) return end_ = start;
    if (source_[start] == '"') {
      end_ = std::min(ClosingQuote(source_, start) + 1, source_.size());
    } else {
      const auto in_word = [](char c) { return IsNameByte(c) || c == '.' || c == '+' || c == '-'; };
      end_ = std::max(SkipWhile(source_, start, in_word), start + 1);
    }
    return start;
  }

  bool Literal() {
    const size_t start = NextToken();
    document_.AddScalar(start, source_.substr(start, end_ - start));
    return true;
  }
  bool Open(Item::Kind kind) {
    document_.Open(NextToken(), kind);
    return true;
  }
  bool Close() {
    NextToken();
    document_.Close();
    return true;
  }

  std::string_view source_;
  size_t begin_;
  size_t end_;  // Of the last token.
  Document document_;
};

}  // namespace

Document ReadJson(std::string_view source, size_t begin, size_t scale) {
  JsonHandler handler(source, begin, scale);
  Json::sax_parse(source.data() + begin, source.data() + source.size(), &handler,
                  Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  return std::move(handler.document());
}

JsonWriter& JsonWriter::Token(std::string_view json) {
  if (after_value_) text_ += ", ";
  text_ += json;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::Begin(char bracket) {
  Token({&bracket, 1});
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::End(char bracket) {
  text_ += bracket;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::Key(std::string_view name) {
  String(name);
  text_ += ": ";
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::Number(double value) {
  return std::isfinite(value) ? Token(NumberText(value)) : Null();
}

JsonWriter& JsonWriter::String(std::string_view text) {
  return Token(Json(text).dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace));
}

JsonWriter& JsonWriter::FactValue(const Value& value, const Schema& schema) {
  const std::string text = schema.ToString(value);
  return TypeOf(value) == Type::kChoice ? String(text) : Token(text);
}

}  // namespace goap::internal
