function(goap_check_pycparser result candidate)
  execute_process(COMMAND ${candidate} -c "import pycparser" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(GOAP_GENERATOR_PYTHON python3 VALIDATOR goap_check_pycparser)
if(GOAP_GENERATOR_PYTHON)
  add_test(NAME CSharp.DeclarationsAreUpToDate
    COMMAND ${GOAP_GENERATOR_PYTHON} -B ${PROJECT_SOURCE_DIR}/bindings/generator/generate.py --check)
else()
  message(WARNING "The C# declarations are not checked: that needs Python's pycparser")
endif()

find_program(GOAP_NUNIT nunit-console)
find_file(GOAP_NUNIT_FRAMEWORK nunit.framework.dll PATHS /usr/lib/cli/nunit.framework-2.6.3)
if(NOT GOAP_NUNIT OR NOT GOAP_NUNIT_FRAMEWORK)
  message(WARNING "The C# tests are left out: they need NUnit 2.6")
  return()
endif()

# C# has no #include.
file(READ ManualTests.cs.in manual)
string(CONFIGURE "${manual}" manual @ONLY)
while(manual MATCHES "#include \"([^\"]+)\"")
  file(READ ${GOAP_MANUAL_BLOCKS}/${CMAKE_MATCH_1} block)
  string(REPLACE "${CMAKE_MATCH_0}" "${block}#line default" manual "${manual}")
endwhile()
goap_update_file(${CMAKE_CURRENT_BINARY_DIR}/ManualTests.cs "${manual}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ManualTests.cs.in)

# The package is compiled in, as Unity would compile it, against a stand-in for the engine.
file(GLOB_RECURSE package CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bindings/csharp/package/Runtime/*.cs)
goap_add_assembly(GoapTests.dll
  SOURCES
    ${package}
    ${CMAKE_CURRENT_BINARY_DIR}/ManualTests.cs
    ActionTests.cs
    BigNumberTests.cs
    CrowdTests.cs
    CultureTests.cs
    EconomyTests.cs
    Fixture.cs
    ObjectTests.cs
    OfflineTests.cs
    PlanningTests.cs
    SafetyTests.cs
    SaveFileTests.cs
    StageTests.cs
    SurfaceTests.cs
    TeamTests.cs
    UnityStandIn.cs
    WorldTests.cs
  OPTIONS -define:UNITY_5_3_OR_NEWER -define:UNITY_EDITOR -reference:${GOAP_NUNIT_FRAMEWORK})

add_test(NAME CSharp COMMAND ${GOAP_NUNIT} -nologo -noresult -noshadow -domain=None
  ${PROJECT_BINARY_DIR}/bin/GoapTests.dll)
goap_find_library_in_test(CSharp)
