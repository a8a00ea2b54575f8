cmake_minimum_required(VERSION 3.22)
project(Bakewell VERSION 0.1.0 LANGUAGES C CXX)

option(BAKEWELL_WERROR "Treat warnings as errors" OFF)
option(BAKEWELL_TESTS "Build the tests" ON)
set(BAKEWELL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

include(cmake/dependencies.cmake)

# Fused multiply-adds would give other bytes on other processors.
add_compile_options(-ffp-contract=off)
# Plain structs are filled in part on purpose: every field has a default.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
                    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers
                    $<$<BOOL:${BAKEWELL_WERROR}>:-Werror>)
add_link_options(LINKER:--as-needed)
if(BAKEWELL_SANITIZE)
  add_compile_options(-fsanitize=${BAKEWELL_SANITIZE} -fno-sanitize-recover=all -O1 -g1 -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${BAKEWELL_SANITIZE})
endif()
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/pipeline ${PROJECT_BINARY_DIR}/generated)

# One library for each folder, so that the linker keeps the dependencies pointing one way.
function(bakewell_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(bakewell_${name} STATIC ${sources})
  target_link_libraries(bakewell_${name} PUBLIC ${ARGN})
endfunction()

include(cmake/embed.cmake)

bakewell_library(core pipeline/core fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto Threads::Threads
                 Iconv::Iconv ${utf8proc_library})
bakewell_library(os pipeline/os bakewell_core)
bakewell_library(vcs pipeline/vcs bakewell_os)
bakewell_library(project pipeline/project bakewell_os ${yaml_cpp_target})
set_source_files_properties(pipeline/project/version.cpp PROPERTIES COMPILE_DEFINITIONS "BAKEWELL_VERSION=\"${PROJECT_VERSION}\"")
bakewell_library(farm pipeline/farm bakewell_os)
bakewell_library(engine pipeline/engine bakewell_os TBB::tbb ${sqlite_target})
bakewell_library(terrain pipeline/geometry/terrain bakewell_core)
bakewell_library(roads pipeline/geometry/roads bakewell_project bakewell_terrain GEOS::geos_c Eigen3::Eigen)
bakewell_library(meshes pipeline/geometry/meshes bakewell_core meshoptimizer::meshoptimizer glm::glm)
bakewell_library(formats pipeline/formats bakewell_meshes bakewell_terrain bakewell_project ${deflate_library})

# Only the workers link Assimp, OpenImageIO and libcurl, which take longer to load than bakewell takes to run.
add_executable(bakewell-cache-worker pipeline/workers/cache/main.cpp)
target_link_libraries(bakewell-cache-worker bakewell_os CURL::libcurl)
add_executable(bakewell-image-worker pipeline/workers/image/main.cpp)
target_link_libraries(bakewell-image-worker bakewell_os OpenImageIO::OpenImageIO)
add_executable(bakewell-model-worker pipeline/workers/model/main.cpp pipeline/workers/model/assimp_reader.cpp)
target_link_libraries(bakewell-model-worker bakewell_formats assimp::assimp)
bakewell_library(bakes pipeline/geometry/survey bakewell_roads)
bakewell_library(exports pipeline/geometry/exports bakewell_bakes)
bakewell_library(validators validators bakewell_bakes bakewell_meshes)

bakewell_library(steps pipeline/steps bakewell_engine bakewell_exports bakewell_formats bakewell_validators)
set_source_files_properties(pipeline/steps/build.cpp PROPERTIES COMPILE_DEFINITIONS
  "BAKEWELL_LIBRARY_VERSIONS=\"${library_versions}\"")
bakewell_library(report pipeline/report bakewell_steps)

file(GLOB command_sources CONFIGURE_DEPENDS pipeline/cli/*.cpp)
add_executable(bakewell ${command_sources})
target_link_libraries(bakewell bakewell_vcs bakewell_steps bakewell_report bakewell_farm CLI11::CLI11)

set(programs bakewell bakewell-image-worker bakewell-model-worker bakewell-cache-worker)
add_custom_target(programs DEPENDS ${programs})
if(NOT BAKEWELL_SANITIZE)
  foreach(program IN ITEMS bakewell bakewell-model-worker)
    target_sources(${program} PRIVATE pipeline/allocator.cpp)
    target_include_directories(${program} SYSTEM PRIVATE ${mimalloc_headers})
    target_link_libraries(${program} ${mimalloc_library})
  endforeach()
endif()
include(cmake/install.cmake)

add_library(bakewell_shapes STATIC tools/sample/shapes.cpp)
target_link_libraries(bakewell_shapes PUBLIC bakewell_formats)
add_executable(bakewell-sample tools/sample/main.cpp)
target_link_libraries(bakewell-sample bakewell_shapes)

add_executable(bakewell-workloads bench/workloads.cpp)
target_link_libraries(bakewell-workloads bakewell_shapes bakewell_engine)
add_executable(bakewell-recode bench/recode.cpp)
target_link_libraries(bakewell-recode bakewell_engine OpenImageIO::OpenImageIO)

if(BAKEWELL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
