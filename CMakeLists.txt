cmake_minimum_required(VERSION 3.22)
project(Bakewell VERSION 0.2.0 LANGUAGES C CXX)

option(BAKEWELL_WERROR "Treat warnings as errors" OFF)
option(BAKEWELL_TESTS "Build the tests" ON)
option(BAKEWELL_UNITY "Compile each folder as one unit" ON)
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
# Nothing reads errno or the floating-point flags, and to keep them makes each `sqrt` a branch.
add_compile_options(-fno-math-errno -fno-trapping-math)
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

# The files of one folder are compiled as one unit, so that its headers are read and its templates made only once.
# A name that is private to a file must then be unique in its folder.
function(bakewell_sources target pattern)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${pattern})
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${BAKEWELL_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# For small folders that include the same headers as a larger one, which then are parsed only once.
function(bakewell_add_to_unit target group)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# One library for each folder, so that the linker keeps the dependencies pointing one way.
function(bakewell_library name folder)
  add_library(bakewell_${name} STATIC)
  bakewell_sources(bakewell_${name} ${folder}/*.cpp)
  target_link_libraries(bakewell_${name} PUBLIC ${ARGN})
endfunction()

include(cmake/embed.cmake)
include(cmake/page.cmake)

bakewell_library(core pipeline/core fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto Threads::Threads
                 Iconv::Iconv ${utf8proc_library})
bakewell_library(os pipeline/os bakewell_core ${uv_library})
bakewell_library(vcs pipeline/vcs bakewell_os)
bakewell_library(migrations pipeline/migrations bakewell_os)
bakewell_library(manifest pipeline/manifest bakewell_migrations ${yaml_cpp_target})
target_compile_definitions(bakewell_manifest PRIVATE "BAKEWELL_VERSION=\"${PROJECT_VERSION}\"")
bakewell_library(diagnostics pipeline/diagnostics bakewell_manifest bakewell_engine)
bakewell_library(farm pipeline/farm bakewell_os)
bakewell_library(engine pipeline/engine bakewell_migrations TBB::tbb ${sqlite_target} ${deflate_library})
bakewell_library(terrain pipeline/geometry/terrain bakewell_core)
bakewell_library(solver pipeline/geometry/solver bakewell_core Eigen3::Eigen)
bakewell_library(planar pipeline/geometry/planar bakewell_core GEOS::geos_c)
bakewell_library(roads pipeline/geometry/roads bakewell_terrain bakewell_solver bakewell_planar)
bakewell_library(meshes pipeline/geometry/meshes bakewell_core meshoptimizer::meshoptimizer glm::glm Eigen3::Eigen)
bakewell_library(raster pipeline/geometry/raster bakewell_meshes)
bakewell_library(characters pipeline/geometry/characters bakewell_meshes)
bakewell_library(lods pipeline/geometry/lods bakewell_raster bakewell_characters)
bakewell_library(cells pipeline/geometry/cells bakewell_roads bakewell_raster)
# Their inner loops are small functions of glm, which -O2 leaves as calls, or want vector instructions.
foreach(target IN ITEMS bakewell_solver bakewell_meshes bakewell_raster bakewell_characters bakewell_lods bakewell_cells)
  target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${BAKEWELL_SANITIZE}>>:-O3>)
endforeach()
bakewell_library(inspection pipeline/geometry/inspection bakewell_raster)
bakewell_library(formats pipeline/formats bakewell_raster bakewell_terrain ${deflate_library} ${zstd_library}
                 EXPAT::EXPAT)

# Only the workers link Assimp, Draco, GDAL, OpenImageIO and libcurl, which take longer to load than bakewell to run.
add_executable(bakewell-cache-worker pipeline/workers/cache/main.cpp)
target_link_libraries(bakewell-cache-worker bakewell_os CURL::libcurl)
add_executable(bakewell-image-worker)
bakewell_sources(bakewell-image-worker pipeline/workers/image/*.cpp)
target_link_libraries(bakewell-image-worker bakewell_formats bakewell_os OpenImageIO::OpenImageIO ${webp_demux_library})
add_executable(bakewell-map-worker)
bakewell_sources(bakewell-map-worker pipeline/workers/map/*.cpp)
target_link_libraries(bakewell-map-worker bakewell_formats bakewell_os GDAL::GDAL)
add_executable(bakewell-model-worker)
bakewell_sources(bakewell-model-worker pipeline/workers/model/*.cpp)
target_link_libraries(bakewell-model-worker bakewell_formats bakewell_os assimp::assimp draco::draco)

bakewell_library(survey pipeline/geometry/survey bakewell_roads)
bakewell_library(structures pipeline/geometry/structures bakewell_survey)
bakewell_library(traffic pipeline/geometry/traffic bakewell_survey)
bakewell_library(exports pipeline/geometry/exports bakewell_structures)
bakewell_library(world pipeline/world bakewell_engine bakewell_survey)
bakewell_library(assets pipeline/assets bakewell_vcs bakewell_world bakewell_diagnostics bakewell_formats bakewell_exports
                 bakewell_traffic bakewell_cells
                 bakewell_inspection bakewell_lods)
bakewell_add_to_unit(bakewell_assets assets pipeline/programs pipeline/sources)
target_compile_definitions(bakewell_assets PRIVATE "BAKEWELL_LIBRARY_VERSIONS=\"${library_versions}\""
                           "BAKEWELL_MAP_LIBRARY_VERSIONS=\"${map_library_versions}\"")
bakewell_library(report pipeline/report bakewell_assets bakewell_page_bundle)
bakewell_library(server pipeline/server bakewell_os ${httplib_target})
bakewell_library(driver pipeline/driver bakewell_report)
bakewell_add_to_unit(bakewell_driver driver pipeline/loading)
include(cmake/kinds.cmake)

add_executable(bakewell)
bakewell_sources(bakewell pipeline/cli/*.cpp)
target_link_libraries(bakewell bakewell_kinds bakewell_driver bakewell_farm bakewell_server CLI11::CLI11)

set(programs bakewell bakewell-image-worker bakewell-map-worker bakewell-model-worker bakewell-cache-worker)
add_custom_target(programs DEPENDS ${programs})
if(NOT BAKEWELL_SANITIZE)
  foreach(program IN ITEMS bakewell bakewell-model-worker)
    target_sources(${program} PRIVATE pipeline/allocator.cpp)
    target_include_directories(${program} SYSTEM PRIVATE ${mimalloc_headers})
    target_link_libraries(${program} ${mimalloc_library})
  endforeach()
endif()
include(cmake/install.cmake)

add_library(bakewell_shapes STATIC tools/sample/shapes.cpp tools/sample/package_writer.cpp tools/sample/packages.cpp)
target_link_libraries(bakewell_shapes PUBLIC bakewell_formats)
add_executable(bakewell-sample tools/sample/main.cpp)
target_link_libraries(bakewell-sample bakewell_shapes bakewell_os)

# Little of a run is spent in these, and they compile sooner like this.
foreach(target IN ITEMS bakewell bakewell_report bakewell_vcs bakewell_farm bakewell-sample bakewell_shapes)
  target_compile_options(${target} PRIVATE -O1)
endforeach()
target_compile_options(bakewell_server PRIVATE -O0)

add_executable(bakewell-workloads bench/workloads.cpp)
target_link_libraries(bakewell-workloads bakewell_shapes bakewell_engine)
add_executable(bakewell-read-headers bench/read_headers.cpp)
target_link_libraries(bakewell-read-headers bakewell_formats bakewell_os)
add_executable(bakewell-recode bench/recode.cpp)
target_link_libraries(bakewell-recode bakewell_engine OpenImageIO::OpenImageIO)

if(BAKEWELL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
