#include <string>
#include <string_view>

#include "goap/request_file.h"
#include "goap/scene_file.h"
#include "gtest/gtest.h"
#include "tests/formats/error_helpers.h"
#include "tests/support/parse.h"

namespace goap {
namespace {

// The errors of an action, which is on line 3.
std::string AmongPiles(std::string_view action) {
  return Errors(
      internal::Cat("kinds: {pile: {amount: 1}, hole: {}}\nactions:\n  take: ", action, "\n"));
}

TEST(ObjectErrors, NameTheKeyOfAnAction) {
  EXPECT_EQ(AmongPiles("{at: pile, effects: [pile.amount -= 1]}"), "");
  EXPECT_EQ(AmongPiles("{at: pil}"),
            "f:3:14: unknown kind \"pil\" in the at of \"take\"; did you mean \"pile\"?");
  EXPECT_EQ(
      AmongPiles("{at: pile, needs: [amount >= 1]}"),
      "f:3:28: unknown fact \"amount\" in the needs of \"take\"; did you mean \"pile.amount\"?");
  EXPECT_EQ(AmongPiles("{at: hole, needs: [pile.amount >= 1]}"),
            "f:3:28: \"pile.amount\" belongs to no object in the needs of \"take\"; only an action "
            "with at: pile can use it");
  EXPECT_EQ(AmongPiles("{removes: true}"),
            "f:3:19: the action \"take\" is done at no object; add at: KIND");
  EXPECT_EQ(AmongPiles("{at: pile, becomes: hole, removes: true}"),
            "f:3:44: the action \"take\" both turns and removes its object; choose one");
  EXPECT_EQ(AmongPiles("{at: pile, same_as: dig}"),
            "f:3:29: unknown action \"dig\" in the same_as of \"take\"; name one that is declared "
            "above this one");
}

TEST(ObjectErrors, NameThePlaceInAScene) {
  const Domain domain = Parse("kinds: {pile: {amount: {start: 1, max: 5}}}");
  const auto errors = [&](std::string_view text) {
    return std::string(ParseScene(text, domain, "s").status().message());
  };
  EXPECT_EQ(errors("objects: [{name: a, kind: pile, position: [1, 2, 3]}]"), "");
  EXPECT_EQ(errors("objects: [{name: a, kind: pil, position: [1, 2]}]"),
            "s:1:27: unknown kind \"pil\"; did you mean \"pile\"?");
  EXPECT_EQ(errors("objects: [{name: a, kind: pile, position: [1]}]"),
            "s:1:43: expected two or three numbers, found 1; write [x, y] or [x, y, z]");
  EXPECT_EQ(errors("objects: [{name: a, kind: pile, position: [1, 2], set: {amount: 6}}]"),
            "s:1:65: \"6\" is above the max of \"pile.amount\", which is 5");
  EXPECT_EQ(errors("speed: 0"), "s:1:8: a speed of \"0\"; it must be more than 0");
}

TEST(ObjectNames, AreMadeUpWhereTheyAreEmpty) {
  const Domain domain = Parse("kinds: {pile: {}}");
  const auto scene = ParseScene(R"(objects: [{name: "", kind: pile, position: [1, 2]}])", domain);
  EXPECT_EQ(scene.value().names.at(0), "pile#1");
}

TEST(ObjectErrors, SayThatARequestCannotSetAnObjectsFactOnTheAgent) {
  const Domain domain = Parse("kinds: {pile: {amount: 1}}");
  EXPECT_EQ(
      ParseRequests(R"({"set": {"pile.amount": 2}})", domain, nullptr, "r").status().message(),
      "r:1:10: \"pile.amount\" is an object's fact; set it in that object");
}

TEST(ObjectErrors, NameTheKeyOfAJob) {
  const auto errors = [](std::string_view job) {
    return Errors(internal::Cat(
        "facts: {gold: 0}\nkinds: {site: {wood: 0}, house: {}}\njobs:\n  build: ", job, "\n"));
  };
  EXPECT_EQ(errors("{at: site, wants: [site.wood >= 5], then: {becomes: house}}"), "");
  EXPECT_EQ(errors("{wants: [site.wood >= 5]}"),
            "f:4:3: the job \"build\" is done at no object; add at: KIND");
  EXPECT_EQ(errors("{at: site}"),
            "f:4:3: the job \"build\" has a stage without just one of wants, becomes and removes; "
            "put later ones in then");
  EXPECT_EQ(errors("{at: site, wants: [gold >= 5]}"),
            "f:4:29: \"gold\" is no fact of the job's object in the wants of \"build\"; test a "
            "member's facts in when");
  EXPECT_EQ(errors("{at: site, removes: true, then: {becomes: house}}"),
            "f:4:3: the job \"build\" goes on after its object is gone; end it with removes");
  EXPECT_EQ(errors("{at: site, removes: true, share: 0}"),
            "f:4:43: a size out of range in the share of \"build\"; use more than 0");
  EXPECT_EQ(errors("{at: site, removes: true, when: [site.wood > 0]}"),
            "f:4:43: \"site.wood\" belongs to no object in the when of \"build\"; only an action "
            "with at: site can use it");
}

TEST(ObjectErrors, WarnOfAJobThatNoMemberCanFinish) {
  const auto warning = [](std::string_view job) {
    const DomainReport report = CheckDomain(
        internal::Cat("kinds: {chest: {gems: {start: 2, max: 4}, open: false}, hole: {}}\n"
                      "actions: {fill: {at: chest, effects: [chest.gems += 1]}}\n"
                      "jobs: {stock: {at: chest, wants: [chest.gems >= 3]}, j: {at: chest, ",
                      job, "}}"));
    return report.diagnostics.empty() ? "" : report.diagnostics.front().message;
  };
  const std::string start = "no member can finish the job \"j\": no action ";
  EXPECT_EQ(warning("wants: [chest.gems >= 4]"), "");
  EXPECT_EQ(warning("wants: [chest.gems >= 9]"), start + "can give \"chest.gems >= 9\"");
  EXPECT_EQ(warning("wants: [chest.open]"), start + "works toward \"chest.open\"");
  EXPECT_EQ(warning("wants: [chest.gems >= 4], then: {becomes: hole}"),
            start + "turns anything into \"hole\"");
  EXPECT_EQ(warning("removes: true"), start + "removes its chest");
}

}  // namespace

}  // namespace goap
