#ifndef GOAP_ONNX_H_
#define GOAP_ONNX_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "goap/scorer.h"

// Needs the optional target `goap::onnx`.

namespace goap {

namespace internal::inline learning {
struct OnnxRuntimeData;
}  // namespace internal::inline learning

struct OnnxModelOptions {
  // The name of the output that has the scores. The model's first, if empty.
  std::string output = {};
};

// ONNX Runtime, which is loaded while the game runs, so that a game can start without it. It starts
// no thread, logs nothing and runs on the processor. A copy refers to the same runtime.
class OnnxRuntime {
 public:
  // `library` is the path of the shared library. If it is empty, the system looks for one under its
  // usual name. On Windows a name alone is looked for only beside the program or plugin. The status
  // is `kNotFound` if it cannot be loaded.
  static absl::StatusOr<OnnxRuntime> Load(const std::string& library = {});

  // The model must have one input, of floats in the shape [rows, features], and an output of floats
  // in the shape [rows, scores] or [rows]. If its rows are fixed at 1, it is run once for each row.
  // It may outlive the runtime, and threads may share it.
  absl::StatusOr<std::shared_ptr<const Model>> LoadModel(
      const std::string& path, const OnnxModelOptions& options = {}) const;
  // The same for a file's contents. Messages call it `name`.
  absl::StatusOr<std::shared_ptr<const Model>> ParseModel(std::string_view bytes,
                                                          const OnnxModelOptions& options = {},
                                                          std::string_view name = "model") const;

 private:
  explicit OnnxRuntime(std::shared_ptr<const internal::OnnxRuntimeData> data);

  std::shared_ptr<const internal::OnnxRuntimeData> data_;
};

}  // namespace goap

#endif  // GOAP_ONNX_H_
