#ifndef GOAP_PLANNER_SRC_PATTERN_DB_COMPRESSION_H_
#define GOAP_PLANNER_SRC_PATTERN_DB_COMPRESSION_H_

#include <cstddef>

#include "planner/src/pattern_db/goal_distances.h"
#include "planner/src/pattern_db/pattern_database.h"

namespace goap::internal::inline planner {

// Stores solved distances compactly, indexed by the task's packed states.
Coroutine<PatternDatabase> Compress(const Task& task, const FiniteDomainTask& fdr,
                                    const Projection& projection, const GoalDistances& distances,
                                    Work& work);

// Makes the terms that find a state's entry, from the axes and the size of an entry.
void AddTerms(const Task& task, const FiniteDomainTask& fdr, PatternDatabase& pdb);

// Makes the mutex groups and the time of a lookup, from the databases.
void FinishCollection(const Task& task, const FiniteDomainTask& fdr, PdbCollection& pdbs);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PATTERN_DB_COMPRESSION_H_
