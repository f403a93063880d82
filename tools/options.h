#ifndef GOAP_TOOLS_OPTIONS_H_
#define GOAP_TOOLS_OPTIONS_H_

#include <optional>
#include <string>
#include <vector>

namespace goap::tool {

// The command line as it was typed. input.h gives the texts their meaning.
struct Options {
  std::string file;
  bool json = false;

  std::vector<std::string> constants;
  std::optional<std::string> load;

  // What to plan.
  std::optional<std::string> goal;
  std::vector<std::string> set;
  std::vector<std::string> disable;
  std::optional<std::string> batch;
  std::optional<std::string> objects;

  // How to search.
  std::string mode = "best";
  std::optional<std::string> max_expansions;
  std::optional<std::string> max_bytes;
  std::optional<std::string> table_bytes;
  std::optional<std::string> table_effort;

  // check
  bool dot = false;
  std::optional<std::string> nodes;
  bool stock = false;

  // explain
  std::vector<std::string> why_not;

  // simulate
  std::string time;
  std::optional<std::string> step;
  std::optional<std::string> root;
  std::optional<std::string> until;
  std::optional<std::string> seed;
  std::optional<std::string> save;
  bool online = false;
  std::optional<std::string> plot;
  bool log = false;
  std::optional<std::string> csv;
  std::optional<std::string> trace;

  // studio
  std::optional<std::string> port;
};

}  // namespace goap::tool

#endif  // GOAP_TOOLS_OPTIONS_H_
