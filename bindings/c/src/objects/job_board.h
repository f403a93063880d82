#ifndef GOAP_BINDINGS_C_SRC_OBJECTS_JOB_BOARD_H_
#define GOAP_BINDINGS_C_SRC_OBJECTS_JOB_BOARD_H_

#include <memory>
#include <utility>

#include "bindings/c/src/domain/domain.h"
#include "bindings/c/src/instance/handle_table.h"
#include "goap/job_board.h"

namespace goap::c {

struct JobBoardObject : Object {
  static constexpr HandleKind kKind = HandleKind::kJobBoard;

  explicit JobBoardObject(std::shared_ptr<const DomainObject> of)
      : domain(std::move(of)), board(domain->domain()) {}

  std::shared_ptr<const DomainObject> domain;
  JobBoard board;
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_OBJECTS_JOB_BOARD_H_
