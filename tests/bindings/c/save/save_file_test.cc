#include <filesystem>
#include <fstream>
#include <string>

#include "tests/bindings/c/host.h"
#include "tests/support/scratch_folder.h"

namespace goap {
namespace {

class CSaveFile : public Host {
 protected:
  std::string Read(const std::string& file) const {
    const char* text = nullptr;
    Ok(goap_read_file(goap, file.c_str(), &text));
    return text != nullptr ? text : "";
  }

  const ScratchFolder scratch;
  const std::string folder = scratch.PathOf(".");
  const std::string path = folder + "/save.json";
};

TEST_F(CSaveFile, GoesOnFromAFileWithItsMemo) {
  const goap_agent agent = Spawn((Load(kWoodcutter), MakeType()));
  const char* text = nullptr;
  EXPECT_TRUE(Fails(goap_restore_file(goap, crowd, path.c_str(), &text), GOAP_NOT_FOUND, path));
  Advance(2);
  Ok(goap_crowd_set_memo(goap, crowd, "at noon"));
  Ok(goap_save_file(goap, crowd, path.c_str()));
  Advance(1);
  Ok(goap_crowd_set_memo(goap, crowd, "later"));
  Ok(goap_restore_file(goap, crowd, path.c_str(), &text));
  EXPECT_STREQ(text, "");
  EXPECT_EQ(Whole(agent, "wood"), 2);
  Ok(goap_crowd_memo(goap, crowd, &text));
  EXPECT_STREQ(text, "at noon");
  EXPECT_FALSE(std::filesystem::exists(path + ".1.kept"));
}

TEST_F(CSaveFile, KeepsTheOldSaveIfSomethingIsLostEvenWithoutNotes) {
  Ok(goap_save_file(goap, Spawn((Load(kWoodcutter), MakeType())), path.c_str()));
  const std::string old = Read(path);
  const goap_agent agent = Spawn((Load("facts: {gold: 0}"), MakeType({.name = "updated"})));
  Ok(goap_restore_file(goap, agent, path.c_str(), nullptr));
  EXPECT_EQ(Read(path + ".1.kept"), old);
  const char* notes = nullptr;
  Ok(goap_restore_file(goap, agent, path.c_str(), &notes));
  EXPECT_THAT(notes, testing::EndsWith("kept in " + path + ".1.kept"));

  Ok(goap_write_file(goap, path.c_str(), "the host's own"));
  Ok(goap_keep_file(goap, path.c_str(), &notes));
  EXPECT_EQ(notes, path + ".2.kept");
  EXPECT_EQ(Read(path + ".1.kept"), old);
  EXPECT_EQ(Read(path + ".2.kept"), "the host's own");
}

TEST_F(CSaveFile, TellsAFileThatIsMissingFromOneThatIsUnusable) {
  MakeCrowd();
  const char* text = nullptr;
  EXPECT_TRUE(Fails(goap_save_file(goap, crowd, (path + "/no").c_str()), GOAP_FILE_ERROR, path));
  EXPECT_TRUE(
      Fails(goap_restore_file(goap, crowd, folder.c_str(), &text), GOAP_FILE_ERROR, folder));
  EXPECT_EQ(goap_restore_file(goap, 0, path.c_str(), &text), GOAP_BAD_HANDLE);
  std::ofstream(path) << '{' << '\0';
  EXPECT_TRUE(Fails(goap_restore_file(goap, crowd, path.c_str(), &text), GOAP_BAD_CONTENT, path));
  EXPECT_TRUE(Fails(goap_read_file(goap, path.c_str(), &text), GOAP_BAD_CONTENT, "not text"));
}

}  // namespace
}  // namespace goap
