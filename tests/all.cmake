# The tests of everything above os/.
bakewell_sources(bakewell-tests *_test.cpp)
bakewell_sources(bakewell-tests support/*.cpp)
target_sources(bakewell-tests PRIVATE fuzz/targets.cpp fuzz/road_target.cpp golden/pins.cpp)
# The tests of rules are many and small, so they are one unit. Those of a kind that has been taken out are left out.
file(GLOB rule_tests validators/*/*_test.cpp)
foreach(test IN LISTS rule_tests)
  cmake_path(GET test PARENT_PATH folder)
  cmake_path(GET folder FILENAME kind)
  if(EXISTS ${PROJECT_SOURCE_DIR}/validators/${kind})
    set_source_files_properties(${test} PROPERTIES UNITY_GROUP rules)
  else()
    message(STATUS "Leaving out ${test}, as there is no validators/${kind}")
    set_source_files_properties(${test} PROPERTIES HEADER_FILE_ONLY ON)
  endif()
endforeach()
set_source_files_properties(diagnostics/pattern_wording_test.cpp PROPERTIES UNITY_GROUP rules)
# So are those of roads.
file(GLOB_RECURSE road_tests geometry/roads/*_test.cpp geometry/planar/*_test.cpp geometry/structures/*_test.cpp
     geometry/survey/*_test.cpp)
set_source_files_properties(${road_tests} PROPERTIES UNITY_GROUP roads)
# Catch2 2 wants its main alone.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(bakewell-tests bakewell_kinds bakewell_driver bakewell_farm bakewell_shapes draco::draco)
# Wine has the host's files as drive Z.
target_compile_definitions(bakewell-tests PRIVATE
                           BAKEWELL_SOURCE_DIR="$<$<BOOL:${CMAKE_CROSSCOMPILING_EMULATOR}>:Z:>${PROJECT_SOURCE_DIR}")
add_dependencies(bakewell-tests programs)
if(NOT WIN32)
  add_library(bakewell_ignore_case MODULE shims/ignore_case.cpp)
  target_link_libraries(bakewell_ignore_case ${CMAKE_DL_LIBS})
  set_target_properties(bakewell_ignore_case PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  add_dependencies(bakewell-tests bakewell_ignore_case)
endif()

# For tools/sanitize.sh.
add_executable(bakewell-fuzzer EXCLUDE_FROM_ALL fuzz/libfuzzer_entry.cpp fuzz/targets.cpp fuzz/road_target.cpp
               support/osm_files.cpp support/small_network.cpp)
target_link_libraries(bakewell-fuzzer bakewell_kinds bakewell_driver -fsanitize=fuzzer)
if(BAKEWELL_SANITIZE STREQUAL thread)
  file(GLOB engine_test_sources engine/*.cpp)
  target_include_directories(bakewell_engine BEFORE PRIVATE plain_threads)
  add_executable(bakewell-engine-tests ${engine_test_sources} support/main.cpp support/scratch_folder.cpp)
  target_link_libraries(bakewell-engine-tests bakewell_engine Catch2::Catch2)
endif()
