function(goap_check_modules result candidate)
  execute_process(COMMAND ${candidate} -c "import pycparser, yaml"
    RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(GOAP_GENERATOR_PYTHON python3 VALIDATOR goap_check_modules)
if(GOAP_GENERATOR_PYTHON)
  add_test(NAME CSharp.DeclarationsAreUpToDate
    COMMAND ${GOAP_GENERATOR_PYTHON} -B ${PROJECT_SOURCE_DIR}/bindings/generator/generate.py --check)
  add_test(NAME CSharp.UnityPackage
    COMMAND ${GOAP_GENERATOR_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/pack_unity_test.py)
else()
  message(WARNING "The C# declarations and the Unity package are not checked: that needs Python's "
    "pycparser and yaml")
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

# The package and its sample are compiled in, as the editor would compile them, against a stand-in
# for the engine. dotnet/Tests.csproj has the same files.
set(root ${PROJECT_SOURCE_DIR}/bindings/csharp/package)
file(GLOB_RECURSE package CONFIGURE_DEPENDS ${root}/Runtime/*.cs)
set(sample ${root}/Samples~/Village/Village.cs)
file(GLOB tests CONFIGURE_DEPENDS *.cs UnityStandIn/*.cs)
goap_add_assembly(GoapTests.dll
  SOURCES ${package} ${sample} ${tests} ${CMAKE_CURRENT_BINARY_DIR}/ManualTests.cs
  OPTIONS -define:UNITY_5_3_OR_NEWER -define:UNITY_EDITOR -define:GOAP_NAVMESH
    -reference:${GOAP_NUNIT_FRAMEWORK})

# They must also compile for a player, which has no editor and may lack the AI module, and apart.
goap_add_assembly(UnityPlayerStandIn.dll
  SOURCES UnityStandIn/Core.cs UnityStandIn/Drawing.cs UnityStandIn/Geometry.cs
  OPTIONS -nowarn:649)
goap_add_assembly(GoapPlayer.dll SOURCES ${package} REFERENCES UnityPlayerStandIn.dll
  OPTIONS -define:UNITY_5_3_OR_NEWER -define:UNITY_WEBGL)
goap_add_assembly(GoapSample.dll SOURCES ${sample} REFERENCES GoapPlayer.dll UnityPlayerStandIn.dll)

add_test(NAME CSharp COMMAND ${GOAP_NUNIT} -nologo -noresult -noshadow -domain=None
  ${PROJECT_BINARY_DIR}/bin/GoapTests.dll)
goap_find_library_in_test(CSharp)
