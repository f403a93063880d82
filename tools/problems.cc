#include "tools/problems.h"

#include <memory>
#include <string>
#include <tuple>

#include "goap/save_file.h"
#include "goap/scene_file.h"
#include "tools/input.h"
#include "tools/subject.h"

namespace goap::tool {
namespace {

// Takes the saved agent's facts, and the scene as it has left that. Returns its milestones.
std::vector<GoalId> StartFromSave(const std::string& path, const Domain& domain,
                                  RequestLine& problem) {
  const LoadedSave save = {path, Require(LoadSaveFile(path))};
  const Subject subject(PreparedDomain(domain, {.table_bytes = 0}),
                        {.scene = problem.scene.get(), .save = &save});
  for (const RestoreNote& note : subject.notes()) Warn(path, note.message);
  for (uint32_t i = 0; i < domain.schema().fact_count(); ++i) {
    const FactId fact{i};
    if (!domain.schema()[fact].is_agents()) continue;
    std::ignore = problem.start.Set(fact, subject.agent().facts().Get(fact));
  }
  std::vector<GoalId> reached;
  for (uint32_t i = 0; i < domain.goal_count(); ++i) {
    if (subject.agent().reached(GoalId{i})) reached.push_back(GoalId{i});
  }
  if (subject.world() == nullptr) return reached;
  internal::Json scene = {{"speed", subject.world()->speed()}};
  subject.world()->Describe(scene);
  problem.scene = std::make_shared<const ObjectScene>(
      Require(ParseScene(internal::JsonLine(scene), domain, path)));
  return reached;
}

}  // namespace

Problems ReadProblems(const Options& options, const Domain& domain) {
  RequestLine base = {.start = domain.start(), .scene = ReadObjects(options, domain)};
  Problems problems;
  if (options.load) problems.reached = StartFromSave(*options.load, domain, base);
  if (options.goal) base.goal = ReadGoal(*options.goal, domain);
  for (const auto& [fact, value] : ReadSettings(options, domain))
    std::ignore = base.start.Set(fact, value);
  for (const std::string& name : options.disable) {
    base.disabled.push_back(ReadAction("--disable", name, domain));
  }
  problems.lines = options.batch ? Require(LoadRequestFile(*options.batch, domain, &base))
                                 : std::vector<RequestLine>{base};
  if (problems.lines.empty()) Warn(*options.batch, "there is no request in the file");
  return problems;
}

}  // namespace goap::tool
