find_package(Catch2 CONFIG REQUIRED)
include(Catch)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER test_sources EXCLUDE REGEX libfuzzer_entry)
add_executable(bakewell-tests ${test_sources})
target_link_libraries(bakewell-tests bakewell_steps bakewell_report bakewell_shapes Catch2::Catch2)
target_compile_definitions(bakewell-tests PRIVATE BAKEWELL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The tests' own code is not worth optimising.
target_compile_options(bakewell-tests PRIVATE -O0)
add_dependencies(bakewell-tests programs)
catch_discover_tests(bakewell-tests PROPERTIES SKIP_REGULAR_EXPRESSION "NOT PINNED")

# For tools/sanitize.sh.
add_executable(bakewell-fuzzer EXCLUDE_FROM_ALL fuzz/libfuzzer_entry.cpp fuzz/targets.cpp fuzz/road_target.cpp)
target_link_libraries(bakewell-fuzzer bakewell_steps -fsanitize=fuzzer)
if(BAKEWELL_SANITIZE STREQUAL thread)
  file(GLOB engine_test_sources engine/*.cpp)
  add_executable(bakewell-engine-tests ${engine_test_sources} support/main.cpp support/scratch_folder.cpp)
  target_link_libraries(bakewell-engine-tests bakewell_engine Catch2::Catch2)
endif()
