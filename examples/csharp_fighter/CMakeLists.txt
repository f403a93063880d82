goap_add_assembly(csharp_fighter.exe SOURCES Arena.cs Fighter.cs Program.cs REFERENCES Goap.dll)

if(GOAP_BUILD_TESTS)
  add_test(NAME Example.CSharpFighterDecidesAsTheCppOne
    COMMAND ${CMAKE_COMMAND} -DCPP=$<TARGET_FILE:idle_fighter>
      "-DCSHARP=${GOAP_MONO};${PROJECT_BINARY_DIR}/bin/csharp_fighter.exe;--collect"
      -P ${CMAKE_CURRENT_SOURCE_DIR}/compare.cmake)
  goap_find_library_in_test(Example.CSharpFighterDecidesAsTheCppOne)
endif()
