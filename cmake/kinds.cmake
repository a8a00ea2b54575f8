# Builds every kind that pipeline/kinds/CMakeLists.txt lists, and every rule, as `bakewell_kinds`.

function(bakewell_kind name)
  set_property(GLOBAL APPEND PROPERTY bakewell_kinds ${name})
endfunction()
add_subdirectory(pipeline/kinds)
get_property(kinds GLOBAL PROPERTY bakewell_kinds)

file(GLOB kind_folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/pipeline/kinds pipeline/kinds/*)
list(REMOVE_ITEM kind_folders CMakeLists.txt)
foreach(name IN LISTS kind_folders kinds)
  if(NOT name IN_LIST kinds OR NOT name IN_LIST kind_folders)
    message(FATAL_ERROR "The kind '${name}' needs both a folder and a line in pipeline/kinds/CMakeLists.txt.")
  endif()
endforeach()

list(TRANSFORM kinds REPLACE "(.+)" "const AssetKind& \\1_kind()" OUTPUT_VARIABLE declarations)
list(JOIN declarations ";\n" declarations)
list(TRANSFORM kinds REPLACE "(.+)" "&\\1_kind()" OUTPUT_VARIABLE calls)
list(JOIN calls ", " calls)
file(CONFIGURE OUTPUT generated/all_kinds.cpp @ONLY CONTENT [=[#include <vector>
namespace bakewell {
class AssetKind;
@declarations@;
const std::vector<const AssetKind*>& all_kinds() {
  static const std::vector<const AssetKind*> kinds{@calls@};
  return kinds;
}
}
]=])

# Objects and not an archive, as nothing refers to a rule and the linker would leave it out.
add_library(bakewell_kinds OBJECT ${PROJECT_BINARY_DIR}/generated/all_kinds.cpp)
bakewell_sources(bakewell_kinds pipeline/kinds/*.cpp)
# These are so small that nearly all their time would go on headers, so they share a unit.
foreach(name IN ITEMS texture character clip placement bake export)
  file(GLOB sources pipeline/kinds/${name}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP small_kinds)
endforeach()
file(GLOB sources pipeline/kinds/package/games/*.cpp pipeline/kinds/package/memory/*.cpp)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP games)
file(GLOB rule_sources CONFIGURE_DEPENDS validators/*/*.cpp)
target_sources(bakewell_kinds PRIVATE ${rule_sources})
# Each rule has a namespace of its own, so they can all be one unit.
set_source_files_properties(${rule_sources} PROPERTIES UNITY_GROUP rules)
target_link_libraries(bakewell_kinds PUBLIC bakewell_report)
