#ifndef GOAP_TESTS_LEARNING_FIXTURE_H_
#define GOAP_TESTS_LEARNING_FIXTURE_H_

#include <chrono>
#include <string>
#include <string_view>

#include "behaviors/internal/blackboard_store.h"
#include "goap/agent.h"
#include "goap/domain_file.h"
#include "goap/parse.h"
#include "goap/save_file.h"
#include "gtest/gtest.h"
#include "tests/support/program_test.h"
#include "worldstate/internal/postfix.h"

namespace goap {

using std::chrono::milliseconds;
using std::chrono::seconds;

// For tests of one domain file, which speak of its facts and variables by name.
class WithContent : public testing::Test {
 protected:
  explicit WithContent(std::string_view text) : content_(ParseContent(text).value()) {}

  Expr Formula(std::string_view text) const { return ParseExpr(text, domain_.schema()).value(); }
  bool Holds(const Agent& agent, std::string_view condition) const {
    return internal::Postfix::WithInputs(Formula(condition),
                                         internal::BlackboardStore::Words(agent.blackboard()))
        .Holds(agent.facts());
  }
  static double RealOf(const Agent& agent, std::string_view variable) {
    return std::get<double>(agent.blackboard().Get(variable).value());
  }
  void SetFact(Agent& agent, std::string_view fact, const Value& value) const {
    EXPECT_TRUE(agent.Set(domain_.FindFact(fact).value(), value));
  }

  const Content content_;
  const Domain& domain_ = content_.domain;
  Runtime runtime_;
};

inline std::string MessageOf(const absl::Status& status) { return std::string(status.message()); }
template <typename T>
std::string MessageOf(const absl::StatusOr<T>& result) {
  return MessageOf(result.status());
}

inline std::string JsonOf(const Record& save) { return SaveToJson(save).value(); }
inline Record ThroughJson(const Record& save) { return ParseSave(JsonOf(save)).value(); }

}  // namespace goap

#endif  // GOAP_TESTS_LEARNING_FIXTURE_H_
