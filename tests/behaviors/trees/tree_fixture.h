#ifndef GOAP_TESTS_BEHAVIORS_TREES_TREE_FIXTURE_H_
#define GOAP_TESTS_BEHAVIORS_TREES_TREE_FIXTURE_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "goap/agent.h"
#include "goap/library.h"

namespace goap {

// A leaf that takes some seconds, and logs "+name" when it starts. When it stops it logs "-name" if
// it has finished, and "!name" if it was cut short.
class Chore final : public BehaviorWith<Time> {
 public:
  Chore(const Settings& settings, std::vector<std::string>& log)
      : name_(settings.Get<std::string>("name")),
        seconds_(settings.Bind<double>("seconds")),
        succeeds_(settings.Get<bool>("succeeds")),
        log_(log) {}

 private:
  void OnStart(Context& context, Time& end) const override {
    end = context.time() + Seconds(seconds_.Get(context));
    log_.push_back("+" + name_);
  }
  Progress OnUpdate(Context& context, Time& end) const override {
    if (context.time() < end) return Progress::RunningUntil(end);
    return succeeds_ ? Progress::Success() : Progress::Failure();
  }
  void OnStop(Context& /*context*/, Time& /*end*/, Reason reason) const override {
    log_.push_back((reason == Reason::kSucceeded || reason == Reason::kFailed ? "-" : "!") + name_);
  }
  void OnPersist(Archive& archive, Time& end) const override { archive.Field("end", end); }

  std::string name_;
  Setting<double> seconds_;
  bool succeeds_;
  std::vector<std::string>& log_;
};

inline TreeNode Act(const std::string& name, const Argument& seconds = 1, bool succeeds = true) {
  return nodes::Do("job", {{"name", name}, {"seconds", seconds}, {"succeeds", succeeds}});
}

// A domain with one of everything, and a registry with `Chore`.
struct Stage {
  Stage() {
    const auto create = [this](const Settings& settings) -> BehaviorPtr {
      return std::make_shared<Chore>(settings, log);
    };
    const std::vector<Parameter> parameters = {
        {.name = "name", .default_value = std::string(), .required = true},
        {.name = "seconds", .default_value = 1.0, .accepts = Accepts::kAnything},
        {.name = "succeeds", .default_value = true}};
    registry.Add("job", {.parameters = parameters, .create = create}).IgnoreError();
  }

  Domain Finish() {
    builder.AddAction("chop", {.duration = 1, .effects = {wood.Add(1)}, .behavior = "chopping"});
    builder.AddGoal("stock", {.wants = {wood >= 3}});
    return *builder.Build();
  }

  DomainBuilder builder;
  Whole wood = builder.AddWhole("wood", {.max = 9});
  Choice place = builder.AddChoice("place", {.one_of = {"home", "forest"}});
  Variable<bool> alert = AddVariable<bool>(builder, "alert");
  Variable<int64_t> count = AddVariable<int64_t>(builder, "count");
  Variable<double> fear = AddVariable<double>(builder, "fear", 0, {.shared = true});
  Variable<std::string> mode = AddVariable<std::string>(builder, "mode");
  Variable<std::vector<glm::vec3>> route = AddVariable<std::vector<glm::vec3>>(builder, "route");
  Channel<> ping = AddChannel(builder, "ping");
  Channel<int64_t> hit = AddChannel<int64_t>(builder, "hit", {.shared = true});
  Domain domain = Finish();

  std::vector<std::string> log;
  std::vector<Event> events;
  Registry registry;
  Library library;
  Runtime runtime{{.outbox = &events}};
};

}  // namespace goap

#endif  // GOAP_TESTS_BEHAVIORS_TREES_TREE_FIXTURE_H_
