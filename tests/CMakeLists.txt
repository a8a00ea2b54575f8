find_package(Catch2 CONFIG REQUIRED)
include(Catch)

bakewell_program(bakewell-test-child os/child.cpp)
target_link_libraries(bakewell-test-child bakewell_os)
bakewell_program(bakewell-tests)
add_dependencies(bakewell-tests bakewell-test-child)
target_link_libraries(bakewell-tests bakewell_os Catch2::Catch2)
# The tests' own code is not worth optimising.
foreach(target IN ITEMS bakewell-tests bakewell-test-child)
  target_compile_options(${target} PRIVATE -O0)
endforeach()

if(BAKEWELL_ONLY_OS)
  bakewell_sources(bakewell-tests core/*_test.cpp os/*_test.cpp support/background.cpp support/main.cpp)
else()
  include(all.cmake)
endif()

if(WIN32)
  # tools/windows/commands.sh says why.
  set(tests_to_run "~[links]~[modes]~[tracing]~[linux]")
  bakewell_program(bakewell-stand-in windows/stand_in.cpp)
  target_link_libraries(bakewell-stand-in bakewell_os)
endif()
catch_discover_tests(bakewell-tests TEST_SPEC ${tests_to_run} PROPERTIES SKIP_REGULAR_EXPRESSION "NOT PINNED")
