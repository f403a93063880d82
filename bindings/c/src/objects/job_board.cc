#include "bindings/c/src/objects/job_board.h"

#include <optional>
#include <string_view>

#include "bindings/c/src/convert/values.h"
#include "bindings/c/src/instance/instance.h"

namespace goap::c {
namespace {

// One job at one target, as the host has named it.
struct JobAtTarget {
  JobAtTarget(Instance& instance, goap_job_board handle, goap_id id, goap_entity entity)
      : owner(instance.Get<JobBoardObject>(handle)),
        job{IndexOf(owner.domain->domain(), id, GOAP_JOB)},
        target{entity} {}

  Result Refusal(goap_status status, std::string_view state) const {
    return Refuse(status, "the job ", Quoted(owner.domain->domain().name(job)), " is ", state,
                  " for entity ", ToC(target));
  }

  JobBoardObject& owner;
  JobId job;
  Entity target;
};

}  // namespace

extern "C" {

GOAP_API goap_status goap_job_board_create(goap_instance* goap, goap_domain domain,
                                           goap_job_board* board) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.Create(board, "board", [&] {
      return std::make_shared<JobBoardObject>(instance.Share<DomainObject>(domain));
    });
  });
}

GOAP_API goap_status goap_job_board_post(goap_instance* goap, goap_job_board board, goap_id job,
                                         goap_entity target) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    const JobAtTarget named(instance, board, job, target);
    if (target == 0) Fail(GOAP_BAD_ARGUMENT, "target is 0, which stands for none");
    if (named.owner.board.Post(named.job, named.target)) return Result();
    return named.Refusal(GOAP_REFUSED, "already posted");
  });
}

GOAP_API goap_status goap_job_board_cancel(goap_instance* goap, goap_job_board board, goap_id job,
                                           goap_entity target) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    const JobAtTarget named(instance, board, job, target);
    if (named.owner.board.Cancel(named.job, named.target)) return Result();
    return named.Refusal(GOAP_NOT_FOUND, "not posted");
  });
}

GOAP_API goap_status goap_job_board_stage(goap_instance* goap, goap_job_board board, goap_id job,
                                          goap_entity target, uint32_t* stage) {
  return Call(goap, __func__, [&](Instance& instance) {
    uint32_t& result = Out(stage, "stage");
    const JobAtTarget named(instance, board, job, target);
    const std::optional<size_t> found = named.owner.board.stage(named.job, named.target);
    if (!found) return named.Refusal(GOAP_NOT_FOUND, "not posted");
    result = static_cast<uint32_t>(*found);
    return Result();
  });
}

GOAP_API goap_status goap_job_board_size(goap_instance* goap, goap_job_board board,
                                         uint32_t* size) {
  return Call(goap, __func__, [&](Instance& instance) {
    uint32_t& result = Out(size, "size");
    result = static_cast<uint32_t>(instance.Get<JobBoardObject>(board).board.size());
  });
}

}  // extern "C"
}  // namespace goap::c
