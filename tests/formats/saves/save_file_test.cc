// Saves as JSON.

#include "goap/save_file.h"

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "gtest/gtest.h"

namespace goap {
namespace {

constexpr int64_t kOddAndHuge = (int64_t{1} << 53) + 1;

std::string Replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

Record Sample() {
  Record save;
  save["whole"] = Record(int64_t{-7});
  save["huge"] = Record(kOddAndHuge);
  save["real"] = Record(2.0);
  save["list"].Append(Record(true));
  save["list"].Append();
  save["list"].Append(Record(std::string("금 \"1\"\n")));
  return save;
}

std::string Refusal(std::string_view text) {
  return std::string(ParseSave(text).status().message());
}

TEST(SaveFile, KeepsEveryNumberExact) {
  using Reals = std::numeric_limits<double>;
  for (const double real : {0.1, 1.0 / 3, 0x1p60, 1e21, 1e-7, Reals::max(), Reals::denorm_min()}) {
    EXPECT_EQ(ParseSave(*SaveToJson(Record(real)))->AsReal(), real);
  }
  using Wholes = std::numeric_limits<int64_t>;
  for (const int64_t whole : {kOddAndHuge - 2, kOddAndHuge, Wholes::max(), Wholes::min()}) {
    EXPECT_EQ(ParseSave(*SaveToJson(Record(whole)))->AsWhole(), whole);
  }
}

// The checksum was worked out from docs/reference/file-formats.md by a separate program.
TEST(SaveFile, HasTheDocumentedForm) {
  EXPECT_EQ(*SaveToJson(Sample()),
            R"({"format": "goap save", "version": 1, "checksum": "e1788f81bfc7829d", "data": )"
            R"({"whole": -7, "huge": "9007199254740993", "real": 2.0, )"
            R"("list": [true, null, "금 \"1\"\n"]}})");
}

TEST(SaveFile, SurvivesAHostThatRewritesIt) {
  std::string text = *SaveToJson(Sample());
  text = Replaced(text, R"("whole": -7, )", "\r\n");
  text = Replaced(text, R"("real": 2.0)", R"("real":2,"whole":-7.0)");
  text = Replaced(text, "금", "\\uae08");
  const absl::StatusOr<Record> save = ParseSave(text);
  ASSERT_TRUE(save.ok()) << save.status();
  EXPECT_EQ(save->Find("huge")->AsWhole(), kOddAndHuge);
  EXPECT_EQ(save->Find("whole")->AsWhole(), -7);
  EXPECT_EQ(save->Find("real")->AsReal(), 2.0);
  EXPECT_EQ(*save->Find("list"), *Sample().Find("list"));
}

TEST(SaveFile, IsRefusedWhereverItIsCut) {
  const std::string text = *SaveToJson(Sample());
  EXPECT_EQ(Refusal(""), "save:1:1: the save is empty");
  for (size_t size = 1; size < text.size(); ++size) {
    EXPECT_NE(Refusal(text.substr(0, size)).find("truncated"), std::string::npos) << size;
  }
}

TEST(SaveFile, IsNeverMisreadAfterAFlippedBit) {
  const std::string text = *SaveToJson(Sample());
  const Record sound = *ParseSave(text);
  for (size_t bit = 0; bit < 8 * text.size(); ++bit) {
    std::string damaged = text;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
    const absl::StatusOr<Record> save = ParseSave(damaged);
    EXPECT_TRUE(!save.ok() || *save == sound) << damaged;
  }
}

TEST(SaveFile, NamesTheCauseOfARefusal) {
  const std::string text = *SaveToJson(Sample());
  EXPECT_EQ(
      Refusal(Replaced(text, "-7", "-8")),
      "save:1:39: the save is corrupt; its data does not match its checksum, which an edit by "
      "hand must remove");
  EXPECT_EQ(Refusal(Replaced(text, "\"version\": 1", "\"version\": 2")),
            "save:1:25: the save has version 2, which is newer than the 1 that this program reads; "
            "update the program");
  EXPECT_EQ(Refusal("{}"), "save:1:1: this is not a save of goap, or it is corrupt");
}

TEST(SaveFile, OpensHoweverAnEditorSavedIt) {
  const std::string text = *SaveToJson(Record(Record::Map{{"gold", Record(int64_t{5})}}));
  const std::string lines = Replaced(text, "\"data\"", " \r\n\t\"data\"") + "\r\n";
  std::string utf16 = "\xFF\xFE";
  for (const char c : lines) utf16 += {c, '\0'};
  for (const std::string& saved : {lines, "\xEF\xBB\xBF" + lines, utf16}) {
    const absl::StatusOr<Record> save = ParseSave(saved);
    ASSERT_TRUE(save.ok()) << save.status();
    EXPECT_EQ(save->Find("gold")->AsWhole(), 5);
  }
}

TEST(SaveFile, KeepsKeysAndTextByteForByte) {
  // YAML's merge key, a name that is not composed, and what ends a line or starts a comment.
  const Record text(std::string("e\xCC\x81\r\n\x1B // /* \xEF\xBB\xBF"));
  const Record save(Record::Map{{"<<", Record(Record::Map{{"", text}})}, {*text.AsText(), text}});
  EXPECT_EQ(ParseSave(*SaveToJson(save)).value_or(Record()), save);
}

TEST(SaveFile, IsRefusedAtItsFirstLevelTooManyOrAtARepeatedKey) {
  EXPECT_EQ(Refusal(std::string(100'000, '[')),
            "save:1:65: more than the limit of 64 levels of nesting");
  EXPECT_EQ(Refusal(R"({"data": {"a": 1, "b": 2, "a": 3}})"),
            "save:1:33: the save is corrupt; the map that ends here has the key \"a\" twice");
}

TEST(SaveFile, IsNotWrittenIfItCouldNotBeRead) {
  const auto failure = [](Record value) {
    Record save;
    save["units"].Append();
    save["units"].Append()["luck"] = std::move(value);
    return std::string(SaveToJson(save).status().message());
  };
  EXPECT_EQ(failure(Record(std::numeric_limits<double>::infinity())),
            "cannot save the record: \"units[1].luck\" is not finite");
  EXPECT_EQ(failure(Record(std::string("\xFF"))),
            "cannot save the record: \"units[1].luck\" is not UTF-8");
  EXPECT_EQ(failure(Record(Record::Map{{"a", Record()}, {"a", Record()}})),
            "cannot save the record: \"units[1].luck\" has the key \"a\" twice");
  Record nested;
  Record* innermost = &nested;
  for (int depth = 0; depth < 63; ++depth) innermost = &innermost->Append();
  EXPECT_TRUE(ParseSave(SaveToJson(nested).value_or("")).ok());
  innermost->Append();
  EXPECT_FALSE(SaveToJson(nested).ok());
}

}  // namespace
}  // namespace goap
