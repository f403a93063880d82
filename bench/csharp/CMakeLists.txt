add_library(goap_cpp_frames MODULE cpp_frames.cc)
goap_set_options(goap_cpp_frames)
target_link_libraries(goap_cpp_frames PRIVATE goap::formats goap::gameplay)
set_target_properties(goap_cpp_frames PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

goap_add_assembly(csharp_bench.exe SOURCES FrameBench.cs REFERENCES Goap.dll)
add_dependencies(csharp_bench.exe.assembly goap_cpp_frames)
