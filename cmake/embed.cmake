# Compiles the default rules into the program.
set(texts "")
foreach(name IN ITEMS road_types markings limits severities)
  set(path ${PROJECT_SOURCE_DIR}/rules/${name}.yaml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(APPEND texts "R\"yaml(${text})yaml\",\n")
endforeach()
file(CONFIGURE OUTPUT generated/project/built_in_rules.h @ONLY CONTENT
     "#pragma once\n#include <array>\ninline constexpr std::array built_in_rules{\n@texts@};\n")
