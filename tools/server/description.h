#ifndef GOAP_TOOLS_SERVER_DESCRIPTION_H_
#define GOAP_TOOLS_SERVER_DESCRIPTION_H_

#include <span>

#include "formats/internal/constants.h"
#include "formats/internal/json.h"
#include "goap/domain.h"
#include "goap/domain_file.h"
#include "goap/registry.h"

// What the page needs to know in order to draw, as JSON. tools/studio/src/api/types.ts has the
// keys.
namespace goap::tool {

// The built-in kinds of node, and then the registry's.
internal::Json DescribeKinds(const Registry& registry);

// With its templates written out. Values are text, since JavaScript would round large ones.
internal::Json DescribeDomain(const Domain& domain);

// Those that are rows of templates. Every other declaration stands under its own name.
internal::Json DescribeOrigins(std::span<const DeclarationOrigin> origins);

internal::Json DescribeConstants(std::span<const internal::Constant> constants);

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SERVER_DESCRIPTION_H_
