#include "tools/search_watch.h"

#include <csignal>
#include <string>

#include "base/internal/number_text.h"
#include "base/internal/text.h"

namespace goap::tool {
namespace {

volatile std::sig_atomic_t was_interrupted = 0;

void NoteInterrupt(int signal) {
  was_interrupted = 1;
  std::signal(signal, SIG_DFL);
}

std::string Note(const Plan& plan) {
  const std::string best =
      plan.steps.empty() ? "no plan yet" : "cost " + internal::Significant(plan.cost, 6);
  return internal::Cat(best, ", none below ", internal::Significant(plan.lower_bound, 6));
}

}  // namespace

SearchWatch::SearchWatch(Request& request) : handler_before_(std::signal(SIGINT, NoteInterrupt)) {
  // A shell has its background jobs ignore the key.
  if (handler_before_ == SIG_IGN) std::signal(SIGINT, SIG_IGN);
  request.on_progress =
      [this, budget = static_cast<double>(request.budget.expansions)](const Plan& plan) {
        if (!bar_) bar_.emplace();
        bar_->Show(static_cast<double>(plan.expanded) / budget, Note(plan));
        return !interrupted();
      };
}

SearchWatch::~SearchWatch() { std::signal(SIGINT, handler_before_); }

bool SearchWatch::interrupted() { return was_interrupted != 0; }

}  // namespace goap::tool
