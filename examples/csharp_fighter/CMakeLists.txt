goap_add_assembly(csharp_fighter.exe SOURCES Arena.cs Fighter.cs Program.cs REFERENCES Goap.dll)

if(GOAP_BUILD_TESTS)
  add_test(NAME Example.CSharpFighterDecidesAsTheCppOne
    COMMAND ${CMAKE_COMMAND} -DCPP=$<TARGET_FILE:idle_fighter>
      "-DPORT=${GOAP_MONO};${PROJECT_BINARY_DIR}/bin/csharp_fighter.exe;--collect"
      -P ${PROJECT_SOURCE_DIR}/examples/idle_fighter/same_decisions.cmake)
  goap_find_library_in_test(Example.CSharpFighterDecidesAsTheCppOne)
endif()
