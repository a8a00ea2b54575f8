find_package(Catch2 CONFIG REQUIRED)
include(Catch)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(bakewell-tests ${test_sources})
target_link_libraries(bakewell-tests bakewell_steps bakewell_report bakewell_shapes Catch2::Catch2)
target_compile_definitions(bakewell-tests PRIVATE BAKEWELL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The tests' own code is not worth optimising.
target_compile_options(bakewell-tests PRIVATE -O0)
add_dependencies(bakewell-tests programs)
catch_discover_tests(bakewell-tests)
