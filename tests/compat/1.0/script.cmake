# A build script written against the goap tool of release 1.0: its flags, exit statuses and JSON.

set(domain ${CMAKE_CURRENT_LIST_DIR}/domain.yaml)

# run(STATUS ARGUMENT...) leaves what the tool printed in `json`.
function(run expected)
  execute_process(COMMAND ${GOAP} ${ARGN} --json
    RESULT_VARIABLE status OUTPUT_VARIABLE json ERROR_VARIABLE errors)
  if(NOT status EQUAL expected)
    message(FATAL_ERROR "goap ${ARGN} ended with ${status}, not ${expected}: ${errors}")
  endif()
  set(json "${json}" PARENT_SCOPE)
endfunction()

# expect(VALUE KEY...)
function(expect expected)
  string(JSON value GET "${json}" ${ARGN})
  if(NOT value STREQUAL expected)
    message(FATAL_ERROR "${ARGN} is ${value}, not ${expected}, in ${json}")
  endif()
endfunction()

run(0 check ${domain} --stock --nodes ${CMAKE_CURRENT_LIST_DIR}/nodes.yaml)
expect(ON ok)
run(2 check ${CMAKE_CURRENT_LIST_DIR}/expect.h)
expect(OFF ok)

run(0 plan ${domain} --goal earn --set flour=4 --set lit=true --mode optimal --max-expansions 1000)
expect(found status)
expect(earn goal)
expect(3 cost)
expect(ON optimal)
expect(bake steps 0 action)
expect(2 steps 0 times)

run(1 plan ${domain} --goal earn --disable fetch --max-bytes 16MiB --table-bytes 0)
expect(unreachable status)

run(0 plan ${domain} --batch ${CMAKE_CURRENT_LIST_DIR}/requests.jsonl --table-effort 100)
string(REGEX MATCH "[^\n]+" json "${json}")
expect(10 cost)

run(0 simulate ${CMAKE_CURRENT_LIST_DIR}/woodcutter.yaml --for 45s --step 500ms
  --load ${CMAKE_CURRENT_LIST_DIR}/woodcutter.save.json)
expect(55 time)
expect(25 facts gold)
expect(12 completed chop)
