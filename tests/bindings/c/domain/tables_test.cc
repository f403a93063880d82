#include "tests/bindings/c/host.h"

namespace goap {
namespace {

class CTables : public Host {
 public:
  static constexpr const char* kGuard = GOAP_SOURCE_DIR "/tests/data/game/guard.yaml";
  static constexpr int64_t kEffort = 2000;

  std::vector<uint8_t> Saved() {
    uint32_t count = 0;
    EXPECT_EQ(goap_domain_save_tables(goap, domain, nullptr, 0, &count), GOAP_SHORT_BUFFER);
    std::vector<uint8_t> bytes(count);
    Ok(goap_domain_save_tables(goap, domain, bytes.data(), count, &count));
    return bytes;
  }
  double Prepare(int64_t effort) {
    double progress = -1;
    Ok(goap_domain_prepare(goap, domain, effort, &progress));
    return progress;
  }
  std::string DomainWarnings() {
    const char* text = "";
    Ok(goap_domain_warnings(goap, domain, &text));
    return text;
  }
};

TEST_F(CTables, AreTheSameInSlicesAndWhenNeededSooner) {
  Create({.effort = kEffort, .path = kGuard});
  EXPECT_EQ(Prepare(1), 1);
  const std::vector<uint8_t> whole = Saved();

  Create({.flags = GOAP_PREPARE_LATER, .effort = kEffort, .path = kGuard});
  int slices = 1;
  while (Prepare(100) < 1) ++slices;
  EXPECT_GT(slices, 5);
  EXPECT_EQ(Saved(), whole);

  Create({.flags = GOAP_PREPARE_LATER, .effort = kEffort, .path = kGuard});
  EXPECT_LT(Prepare(100), 1);
  MakeType();
  EXPECT_EQ(Prepare(1), 1);
  EXPECT_EQ(Saved(), whole);
}

TEST_F(CTables, TakeThePlaceOfPreparingUnlessTheyAreStale) {
  Create({.effort = kEffort, .path = kGuard});
  const std::string usual_warnings = DomainWarnings();
  const std::vector<uint8_t> saved = Saved();
  const auto size = static_cast<uint32_t>(saved.size());

  Create(
      {.flags = GOAP_PREPARE_LATER, .path = kGuard, .tables = saved.data(), .tables_size = size});
  EXPECT_EQ(Prepare(1), 1);
  EXPECT_EQ(Saved(), saved);
  EXPECT_EQ(DomainWarnings(), usual_warnings);

  Create({.text = "{facts: {lit: false}, actions: {light: {effects: [lit]}}, goals: {see: {wants: "
                  "[lit]}}}",
          .tables = saved.data(),
          .tables_size = size});
  EXPECT_THAT(DomainWarnings(), HasSubstr("stale"));
  EXPECT_NE(Saved(), saved);
}

}  // namespace
}  // namespace goap
