#include "goap/onnx.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <utility>
#include <vector>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

// ONNX Runtime's header takes these two from MSVC.
#if defined(__MINGW32__) && !defined(_stdcall)
#define _stdcall __stdcall
#endif
#if defined(__MINGW32__) && !defined(_Frees_ptr_opt_)
#define _Frees_ptr_opt_
#endif

#include "base/internal/path.h"
#include "base/internal/text.h"
#include "onnxruntime_c_api.h"

namespace goap {
namespace {

using internal::Cat;
using internal::Invalid;
using internal::Quoted;

// Every call made here is in this version of the interface, which came with ONNX Runtime 1.12.
constexpr uint32_t kApiVersion = 12;
// The limit of the format.
constexpr uintmax_t kMaxModelBytes = uintmax_t{1} << 31;

template <typename T>
using Owned = std::unique_ptr<T, void(ORT_API_CALL*)(T*)>;

#ifdef _WIN32
// Given a name alone, Windows would find its own, older ONNX Runtime before the game's. So that is
// looked for only beside the program or plugin that has this code.
std::filesystem::path BesideModule(const std::filesystem::path& path) {
  HMODULE module = nullptr;
  GetModuleHandleExW(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
      reinterpret_cast<const wchar_t*>(&kApiVersion), &module);
  std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
  name.resize(GetModuleFileNameW(module, name.data(), UNICODE_STRING_MAX_CHARS));
  return std::filesystem::path(name).replace_filename(path);
}
#endif

// The library stays loaded, since it does not survive being unloaded.
absl::StatusOr<const OrtApiBase*> OpenLibrary(std::string path) {
#ifdef _WIN32
  if (path.empty()) path = "onnxruntime.dll";
  const std::filesystem::path given = internal::FromUtf8(path);
  std::error_code ignored;
  const std::filesystem::path file =
      given.has_parent_path() ? std::filesystem::absolute(given, ignored) : BesideModule(given);
  const HMODULE library = LoadLibraryExW(std::filesystem::path(file).make_preferred().c_str(),
                                         nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
  const std::string cause = library == nullptr ? Cat("error ", GetLastError()) : "";
  void* const entry = library != nullptr
                          ? reinterpret_cast<void*>(GetProcAddress(library, "OrtGetApiBase"))
                          : nullptr;
#else
#ifdef __APPLE__
  if (path.empty()) path = "libonnxruntime.dylib";
#endif
  if (path.empty()) path = "libonnxruntime.so";
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  const std::string cause = library == nullptr ? dlerror() : "";
  void* const entry = library != nullptr ? dlsym(library, "OrtGetApiBase") : nullptr;
#endif
  if (library == nullptr) {
    return absl::NotFoundError(Cat("ONNX Runtime cannot be loaded from ", Quoted(path), ": ", cause,
                                   "; install it, or give the path of its shared library"));
  }
  if (entry == nullptr) return Invalid(Quoted(path), " is a library, but not ONNX Runtime");
  return reinterpret_cast<decltype(&OrtGetApiBase)>(entry)();
}

// Makes a series of calls, and skips the rest after one has failed.
class Calls {
 public:
  explicit Calls(const OrtApi& api) : api_(api) {}

  const absl::Status& status() const { return status_; }

  template <typename Function, typename... Arguments>
  void operator()(Function function, Arguments... arguments) {
    if (!status_.ok()) return;
    const Owned<OrtStatus> failure(function(arguments...), api_.ReleaseStatus);
    if (failure != nullptr) status_ = Invalid(api_.GetErrorMessage(failure.get()));
  }

  // For a function whose last parameter gets an object that must be released.
  template <typename T, typename Function, typename... Arguments>
  Owned<T> Make(void(ORT_API_CALL* release)(T*), Function function, Arguments... arguments) {
    T* made = nullptr;
    (*this)(function, arguments..., &made);
    return {made, release};
  }

 private:
  const OrtApi& api_;
  absl::Status status_;
};

// An input or an output of a model.
struct Port {
  std::string name = {};
  bool floats = false;
  // A size that is left open is negative.
  std::vector<int64_t> shape = {};

  std::string Describe() const {
    std::string sizes;
    for (const int64_t size : shape)
      sizes += Cat(sizes.empty() ? "" : ", ", size < 0 ? "?" : Cat(size));
    return Cat(Quoted(name), floats ? Cat(" has the shape [", sizes, "]") : " is not of floats");
  }
};

std::vector<Port> ReadPorts(const OrtApi& api, const OrtSession* session, bool inputs,
                            Calls& call) {
  OrtAllocator* allocator = nullptr;
  call(api.GetAllocatorWithDefaultOptions, &allocator);
  size_t count = 0;
  call(inputs ? api.SessionGetInputCount : api.SessionGetOutputCount, session, &count);
  std::vector<Port> ports(count);
  for (size_t i = 0; i < count; ++i) {
    char* name = nullptr;
    call(inputs ? api.SessionGetInputName : api.SessionGetOutputName, session, i, allocator, &name);
    if (name == nullptr) break;
    ports[i].name = name;
    allocator->Free(allocator, name);

    const Owned<OrtTypeInfo> type =
        call.Make(api.ReleaseTypeInfo,
                  inputs ? api.SessionGetInputTypeInfo : api.SessionGetOutputTypeInfo, session, i);
    const OrtTensorTypeAndShapeInfo* tensor = nullptr;
    call(api.CastTypeInfoToTensorInfo, type.get(), &tensor);
    if (tensor == nullptr) continue;
    ONNXTensorElementDataType element = ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED;
    size_t rank = 0;
    call(api.GetTensorElementType, tensor, &element);
    call(api.GetDimensionsCount, tensor, &rank);
    ports[i].floats = element == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
    ports[i].shape.resize(rank);
    call(api.GetDimensions, tensor, ports[i].shape.data(), rank);
  }
  return ports;
}

absl::Status CheckPorts(const Port& input, const Port& output) {
  const auto has_rows = [](const Port& port) {
    return port.floats && !port.shape.empty() && (port.shape[0] < 0 || port.shape[0] == 1);
  };
  const auto is_table = [&](const Port& port) {
    return has_rows(port) && port.shape.size() == 2 && port.shape[1] > 0;
  };
  if (!is_table(input)) {
    return Invalid("the input ", input.Describe(),
                   "; export it as floats in the shape [?, features]");
  }
  if (!is_table(output) && !(has_rows(output) && output.shape.size() == 1)) {
    return Invalid("the output ", output.Describe(),
                   "; export it as floats in the shape [?, scores], or name another output");
  }
  return absl::OkStatus();
}

}  // namespace

struct internal::OnnxRuntimeData {
  const OrtApi& api;
  Owned<OrtEnv> environment;
  Owned<OrtMemoryInfo> memory;
};

namespace {

class OnnxModel final : public Model {
 public:
  OnnxModel(std::shared_ptr<const internal::OnnxRuntimeData> runtime, Owned<OrtSession> session,
            Port input, Port output, std::string_view name)
      : runtime_(std::move(runtime)),
        session_(std::move(session)),
        input_(std::move(input)),
        output_(std::move(output)),
        name_(name) {}

  size_t feature_count() const override { return input_.shape[1]; }
  size_t score_count() const override { return output_.shape.size() == 2 ? output_.shape[1] : 1; }

  absl::Status Run(std::span<const float> features, std::span<float> scores) const override {
    const size_t rows = features.size() / feature_count();
    if (features.size() != rows * feature_count() || scores.size() != rows * score_count()) {
      return Invalid(name_, ": ", features.size(), " features and ", scores.size(),
                     " scores are not the same number of rows of ", feature_count(), " and ",
                     score_count());
    }
    const size_t batch = input_.shape[0] == 1 ? 1 : rows;
    for (size_t row = 0; row < rows; row += batch) {
      const absl::Status status =
          RunBatch(features.subspan(row * feature_count(), batch * feature_count()),
                   scores.subspan(row * score_count(), batch * score_count()));
      if (!status.ok()) return Invalid(name_, ": ", status.message());
    }
    return absl::OkStatus();
  }

 private:
  absl::Status RunBatch(std::span<const float> features, std::span<float> scores) const {
    const OrtApi& api = runtime_->api;
    Calls call(api);
    const std::array<int64_t, 2> shape = {std::ssize(features) / input_.shape[1], input_.shape[1]};
    // The runtime does not write to an input.
    const Owned<OrtValue> input =
        call.Make(api.ReleaseValue, api.CreateTensorWithDataAsOrtValue, runtime_->memory.get(),
                  const_cast<float*>(features.data()), features.size_bytes(), shape.data(),
                  shape.size(), ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT);
    const OrtValue* const value = input.get();
    const char* const input_name = input_.name.c_str();
    const char* const output_name = output_.name.c_str();
    const Owned<OrtValue> output =
        call.Make(api.ReleaseValue, api.Run, session_.get(), nullptr, &input_name, &value,
                  size_t{1}, &output_name, size_t{1});

    // A model need not keep to the shape that it declares.
    const Owned<OrtTensorTypeAndShapeInfo> tensor =
        call.Make(api.ReleaseTensorTypeAndShapeInfo, api.GetTensorTypeAndShape, output.get());
    size_t count = 0;
    void* given = nullptr;
    call(api.GetTensorShapeElementCount, tensor.get(), &count);
    call(api.GetTensorMutableData, output.get(), &given);
    if (!call.status().ok()) return call.status();
    if (count != scores.size()) return Invalid("it gave ", count, " scores, not ", scores.size());
    std::copy_n(static_cast<const float*>(given), count, scores.begin());
    return absl::OkStatus();
  }

  std::shared_ptr<const internal::OnnxRuntimeData> runtime_;
  Owned<OrtSession> session_;
  Port input_;
  Port output_;
  std::string name_;
};

}  // namespace

OnnxRuntime::OnnxRuntime(std::shared_ptr<const internal::OnnxRuntimeData> data)
    : data_(std::move(data)) {}

absl::StatusOr<OnnxRuntime> OnnxRuntime::Load(const std::string& library) {
  const absl::StatusOr<const OrtApiBase*> base = OpenLibrary(library);
  if (!base.ok()) return base.status();
  const OrtApi* const api = (*base)->GetApi(kApiVersion);
  if (api == nullptr) {
    return Invalid("ONNX Runtime ", (*base)->GetVersionString(), " is too old; use 1.12 or later");
  }
  Calls call(*api);
  Owned<OrtEnv> environment =
      call.Make(api->ReleaseEnv, api->CreateEnv, ORT_LOGGING_LEVEL_FATAL, "goap");
  call(api->DisableTelemetryEvents, environment.get());
  Owned<OrtMemoryInfo> memory = call.Make(api->ReleaseMemoryInfo, api->CreateCpuMemoryInfo,
                                          OrtDeviceAllocator, OrtMemTypeDefault);
  if (!call.status().ok()) return Invalid("ONNX Runtime did not start: ", call.status().message());
  return OnnxRuntime(std::make_shared<internal::OnnxRuntimeData>(
      internal::OnnxRuntimeData{*api, std::move(environment), std::move(memory)}));
}

absl::StatusOr<std::shared_ptr<const Model>> OnnxRuntime::LoadModel(
    const std::string& path, const OnnxModelOptions& options) const {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(internal::FromUtf8(path), error);
  if (error) return absl::NotFoundError(Cat(path, ": ", error.message()));
  if (size >= kMaxModelBytes) return Invalid(path, ": a model must be smaller than 2 GiB");
  std::string bytes(size, '\0');
  if (!std::ifstream(internal::FromUtf8(path), std::ios::binary)
           .read(bytes.data(), std::ssize(bytes))) {
    return Invalid(path, ": the file cannot be read");
  }
  return ParseModel(bytes, options, path);
}

absl::StatusOr<std::shared_ptr<const Model>> OnnxRuntime::ParseModel(
    std::string_view bytes, const OnnxModelOptions& options, std::string_view name) const {
  if (bytes.empty()) return Invalid(name, ": the file is empty");
  if (bytes.size() >= kMaxModelBytes) return Invalid(name, ": a model must be smaller than 2 GiB");
  const OrtApi& api = data_->api;
  Calls call(api);
  const Owned<OrtSessionOptions> settings =
      call.Make(api.ReleaseSessionOptions, api.CreateSessionOptions);
  call(api.SetIntraOpNumThreads, settings.get(), 1);
  call(api.SetInterOpNumThreads, settings.get(), 1);
  Owned<OrtSession> session =
      call.Make(api.ReleaseSession, api.CreateSessionFromArray, data_->environment.get(),
                bytes.data(), bytes.size(), settings.get());
  const std::vector<Port> inputs = ReadPorts(api, session.get(), /*inputs=*/true, call);
  const std::vector<Port> outputs = ReadPorts(api, session.get(), /*inputs=*/false, call);
  if (!call.status().ok()) {
    return Invalid(name, ": not a model that ONNX Runtime can run: ", call.status().message());
  }

  if (inputs.size() != 1) {
    return Invalid(name, ": the model has ", inputs.size(), " inputs; join them into one");
  }
  const auto output = options.output.empty()
                          ? outputs.begin()
                          : std::ranges::find(outputs, options.output, &Port::name);
  if (output == outputs.end()) {
    std::string names;
    for (const Port& port : outputs) names += Cat(names.empty() ? "" : ", ", port.name);
    return Invalid(name, ": no output ", Quoted(options.output), "; the model has: ", names);
  }
  if (const absl::Status status = CheckPorts(inputs[0], *output); !status.ok()) {
    return Invalid(name, ": ", status.message());
  }
  return std::make_shared<OnnxModel>(data_, std::move(session), inputs[0], *output, name);
}

}  // namespace goap
