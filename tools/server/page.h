#ifndef GOAP_TOOLS_SERVER_PAGE_H_
#define GOAP_TOOLS_SERVER_PAGE_H_

#include <string_view>

namespace goap::tool {

// The studio as one HTML file. The build generates the definition.
std::string_view StudioPage();

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SERVER_PAGE_H_
