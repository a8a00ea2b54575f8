# Finds conda-forge's builds and Debian's older ones alike.
find_package(Threads REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_library(utf8proc_library utf8proc REQUIRED)
find_library(uv_library uv REQUIRED)
if(utf8proc_library MATCHES "\\.a$" AND NOT utf8proc_library MATCHES "\\.dll\\.a$")
  add_compile_definitions(UTF8PROC_STATIC)
endif()
if(BAKEWELL_ONLY_OS)
  return()
endif()

find_package(assimp CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(CURL REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(EXPAT MODULE REQUIRED)
find_package(GDAL CONFIG REQUIRED)
find_package(GEOS CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(OpenImageIO CONFIG REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)

find_library(deflate_library deflate REQUIRED)
find_library(zstd_library zstd REQUIRED)
find_library(webp_demux_library webpdemux REQUIRED)

if(NOT WIN32)
  find_library(mimalloc_library mimalloc REQUIRED)
  file(GLOB mimalloc_folders ${CMAKE_PREFIX_PATH}/include/mimalloc*/)
  find_path(mimalloc_headers mimalloc.h HINTS ${mimalloc_folders} REQUIRED)
endif()

# Debian's cpp-httplib is a library. conda-forge's is one header, whose own target would bring TLS with it.
find_path(httplib_headers httplib.h REQUIRED)
set(httplib_target "")
file(STRINGS ${httplib_headers}/httplib.h httplib_definition REGEX "^inline Server::Server\\(")
if(NOT httplib_definition)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  set(httplib_target PkgConfig::httplib)
endif()

# These shape outputs and cannot be asked when Bakewell runs. Every cache key covers them.
find_package(ZLIB REQUIRED)
string(JOIN ", " library_versions "Assimp ${assimp_VERSION}" "Draco ${draco_VERSION}" "Eigen ${Eigen3_VERSION}"
       "glm ${glm_VERSION}" "nlohmann_json ${nlohmann_json_VERSION}" "OpenImageIO ${OpenImageIO_VERSION}"
       "zlib ${ZLIB_VERSION_STRING}")
# Another system's `sin` may differ in the last digit, so its results are never taken for those of Linux.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  string(PREPEND library_versions "${CMAKE_SYSTEM_NAME}, ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, ")
endif()

# Only the keys of the steps that read maps cover these.
find_file(proj_header proj.h REQUIRED)
file(STRINGS ${proj_header} proj_version REGEX "^#define PROJ_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM proj_version REPLACE "^.* " "")
list(JOIN proj_version "." proj_version)
set(map_library_versions "GDAL ${GDAL_VERSION}, PROJ ${proj_version}")

function(first_target variable)
  foreach(name IN LISTS ARGN)
    if(TARGET ${name})
      set(${variable} ${name} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "None of these targets exists: ${ARGN}")
endfunction()

first_target(yaml_cpp_target yaml-cpp::yaml-cpp yaml-cpp)
first_target(sqlite_target SQLite3::SQLite3 SQLite::SQLite3)

# Debian's OpenImageIO names OpenCV's headers, which it does not install and Bakewell does not use.
get_target_property(oiio_includes OpenImageIO::OpenImageIO INTERFACE_INCLUDE_DIRECTORIES)
list(FILTER oiio_includes EXCLUDE REGEX "opencv")
set_target_properties(OpenImageIO::OpenImageIO PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${oiio_includes}")
