# The CMakeLists.txt of a library that has none that serves. Its row in libraries.txt says what to build.
cmake_minimum_required(VERSION 3.22)
project(${NAME} C)

file(GLOB headers ${HEADERS})
install(FILES ${headers} DESTINATION include/${HEADER_FOLDER})
if(SOURCES)
  file(GLOB sources ${SOURCES})
  add_library(${NAME} STATIC ${sources})
  install(TARGETS ${NAME})
endif()
