// ONNX Runtime leaks 32 bytes, once, when it looks at the processor.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() { return "leak:cpuinfo_*_init\n"; }
