#include "formats/src/domain/derived_reader.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/internal/text.h"
#include "formats/src/expr/expr_parser.h"
#include "formats/src/expr/lexer.h"

namespace goap::internal::inline formats {
namespace {

// Without those of functions.
std::vector<std::string> NamesIn(std::string_view text) {
  std::vector<std::string> names;
  for (Lexer lexer(text); lexer.Peek().kind != Token::Kind::kEnd;) {
    const Token token = lexer.Take();
    if (token.kind == Token::Kind::kName && !lexer.Peek().Is("(")) names.emplace_back(token.text);
  }
  return names;
}

}  // namespace

void DerivedReader::Gather(Declaration& in) {
  if (!in.body().scalar()) in.ExpectKeys({"is", "sum", "product"});
  std::vector<std::string_view> fields = {"is", "sum", "product"};
  std::erase_if(fields, [&](std::string_view field) { return in.Find(field) == nullptr; });
  if (in.sound() && fields.size() != 1) {
    in.Fail("", 0, Cat(Shown(in.name()), fields.empty() ? " has no value" : " has two values"),
            "give it one of is, sum and product");
  }
  std::vector<std::string> mentions;
  if (in.sound()) in.Get(fields[0], mentions, NamesIn);
  if (!in.sound()) return log_.Excuse(in.name());
  const auto [place, is_new] = places_.emplace(in.name(), entries_.size());
  if (is_new) entries_.push_back({in.name(), fields[0]});
  Entry& entry = entries_[place->second];
  if (!is_new && (entry.field == "is" || entry.rows[0].body != &in.body())) {
    return in.Fail(
        "", 0, Cat("duplicate derived value ", Shown(in.name())),
        entry.rows[0].body == &in.body() ? "put a variable in its name, or write sum" : "");
  }
  entry.rows.push_back(in.source());
  entry.mentions.insert(entry.mentions.end(), mentions.begin(), mentions.end());
}

// A depth-first search with a stack of its own, since a chain may be long.
void DerivedReader::Declare() {
  for (size_t first = 0; first < entries_.size(); ++first) {
    if (entries_[first].stage != Entry::kUnseen) continue;
    for (std::vector<size_t> path = {first}; !path.empty();) {
      Entry& entry = entries_[path.back()];
      entry.stage = Entry::kOpen;
      if (entry.mentions.empty()) {
        log_.Try([&] { Declare(entry); });
        if (!builder_.schema().FindDerived(entry.name)) log_.Excuse(entry.name);
        entry.stage = Entry::kDone;
        path.pop_back();
        continue;
      }
      const auto named = places_.find(entry.mentions.back());
      entry.mentions.pop_back();
      if (named == places_.end() || builder_.schema().FindFact(named->first)) continue;
      if (entries_[named->second].stage == Entry::kOpen) ReportCycle(path, named->second);
      if (entries_[named->second].stage == Entry::kUnseen) path.push_back(named->second);
    }
  }
}

void DerivedReader::ReportCycle(const std::vector<size_t>& path, size_t again) {
  std::string cycle;
  for (auto each = std::ranges::find(path, again); each != path.end(); ++each) {
    cycle += entries_[*each].name + " -> ";
  }
  const Entry& entry = entries_[again];
  log_.Add({entry.rows[0].key->offset,
            Cat(Shown(entry.name), " is derived from itself: ", Shortened(cycle, 200), entry.name),
            "make one of them a fact"});
  log_.Excuse(entry.name);
}

void DerivedReader::Declare(const Entry& entry) {
  std::optional<Expr> whole;
  for (const DeclarationSource& row : entry.rows) {
    Declaration in(row, log_);
    bool read = false;
    in.Get(entry.field, read, [&](std::string_view text) {
      Expr part = ReadExpr(text, builder_.schema());
      log_.quotas().Take(part, 0);
      if (entry.field != "is" && !IsNumber(part.type())) {
        throw Fault{0, Cat("expected a number, not ", Describe(part.type())),
                    part.type() == Type::kFlag ? "to count, write if(condition, 1, 0)" : ""};
      }
      if (whole) part = entry.field == "sum" ? *std::move(whole) + part : *std::move(whole) * part;
      RefuseFaulty(part, 0);
      whole = std::move(part);
      return true;
    });
    if (!read) return;
  }
  Declaration in(entry.rows[0], log_);
  const size_t known_errors = builder_.errors().size();
  AddDerived(builder_, {entry.name, *std::move(whole), in.Note()});
  in.Collect(builder_, known_errors);
}

}  // namespace goap::internal::inline formats
