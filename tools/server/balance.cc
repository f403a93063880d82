#include "tools/server/balance.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "goap/domain_file.h"
#include "tools/input.h"
#include "tools/sample.h"
#include "tools/server/history.h"
#include "tools/subject.h"

namespace goap::tool {
namespace {

using internal::Json;

constexpr int64_t kEvenSamples = 400;
// For a logarithmic axis of time, which has so many decades.
constexpr int kSamplesInDecade = 40;
constexpr int kDecades = 5;
constexpr size_t kMostCurves = 200;
// In units of `Budget::expansions`.
constexpr int64_t kDraftSearch = 100'000;
constexpr int64_t kDraftWork = 4'000'000;
constexpr int64_t kMostWork = 100'000'000;

std::set<Time> SampleTimes(Time total) {
  std::set<Time> times = {total};
  for (int64_t i = 0; i < kEvenSamples; ++i) times.insert(total / kEvenSamples * i);
  for (int i = 1; i <= kDecades * kSamplesInDecade; ++i) {
    times.insert(Seconds(ToSeconds(total) * std::pow(10.0, -1.0 * i / kSamplesInDecade)));
  }
  return times;
}

// One that no double holds is text.
Json NumberJson(const std::optional<Value>& value) {
  const std::optional<BigNumber> number = NumberOf(value);
  if (!number) return nullptr;
  return number->Abs() < 1e300 ? internal::JsonNumber(number->ToDouble())
                               : Json(number->ToScientific(6));
}

// Of the numbers that change.
Json Curves(const std::vector<Column>& columns, const std::vector<Sample>& samples) {
  Json curves = Json::array();
  for (size_t i = 0; i < columns.size() && curves.size() < kMostCurves; ++i) {
    const auto is_other = [&](const Sample& sample) {
      return NumberOf(sample.values[i]) != NumberOf(samples.front().values[i]);
    };
    if (std::ranges::none_of(samples, is_other)) continue;
    Json values = Json::array();
    for (const Sample& sample : samples) values.push_back(NumberJson(sample.values[i]));
    curves.push_back({{"name", columns[i].name}, {"values", std::move(values)}});
  }
  return curves;
}

bool HasLuck(const Domain& domain) {
  for (uint32_t i = 0; i < domain.action_count(); ++i) {
    if (!domain.action(ActionId{i}).outcomes.empty()) return true;
  }
  return false;
}

}  // namespace

Json AnswerBalance(std::string_view text, const BalanceQuestion& question, Request request,
                   const Options& options, const IsWanted& is_wanted) {
  const Domain domain = Require(ParseDomain(text));
  PrepareOptions tables;
  if (question.is_draft) {
    request.mode = Mode::kFast;
    request.budget.expansions = std::min(request.budget.expansions, kDraftSearch);
    tables.effort = 0;
  }
  const std::shared_ptr<const ObjectScene> scene = ReadObjects(options, domain);
  Subject subject(
      PreparedDomain(domain, tables),
      {.request = request, .scene = scene.get(), .seed = question.seed, .online = true});
  const Agent& agent = subject.agent();
  History history(domain, question.time / kEvenSamples);
  subject.Watch([&] { history.See(agent); });

  const std::vector<Column> columns = ColumnsOf(domain.schema());
  const auto go_on = [&] {
    return subject.summary().work < (question.is_draft ? kDraftWork : kMostWork) && is_wanted();
  };
  std::vector<Sample> samples;
  Json times = Json::array();
  for (const Time time : SampleTimes(question.time)) {
    const bool is_whole = subject.Pass(time - agent.time(), go_on);
    samples.emplace_back(agent, columns);
    times.push_back(ToSeconds(agent.time()));
    if (!is_whole || !go_on()) break;
  }
  if (!is_wanted()) return nullptr;
  Json json = {{"times", std::move(times)},
               {"finished", agent.time() == question.time},
               {"curves", Curves(columns, samples)},
               {"luck", HasLuck(domain)},
               {"problems", subject.summary().Problems(domain)}};
  history.Describe(agent, json);
  return json;
}

}  // namespace goap::tool
