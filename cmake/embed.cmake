# Compiles the default rules into the program.
set(texts "")
foreach(name IN ITEMS road_types markings roadside traffic limits map_tags)
  set(path ${PROJECT_SOURCE_DIR}/rules/${name}.yaml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(APPEND texts "R\"yaml(${text})yaml\",\n")
endforeach()
# With the help that the schema gives for each key.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/pipeline/loading/key_help.yaml)
file(READ ${PROJECT_SOURCE_DIR}/pipeline/loading/key_help.yaml key_help)
file(CONFIGURE OUTPUT generated/loading/built_in_rules.h @ONLY CONTENT
     "#pragma once\n#include <array>\ninline constexpr std::array built_in_rules{\n@texts@};
inline constexpr const char* key_help = R\"yaml(@key_help@)yaml\";\n")
