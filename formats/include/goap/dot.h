#ifndef GOAP_DOT_H_
#define GOAP_DOT_H_

#include <string>

#include "goap/domain.h"

namespace goap {

// The domain as a graph for Graphviz. An arrow leads from a fact to each action, goal and timer
// with a condition on it, and from each action and timer to the facts that it changes.
std::string DomainToDot(const Domain& domain);

}  // namespace goap

#endif  // GOAP_DOT_H_
