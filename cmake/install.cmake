if(WIN32)
  install(TARGETS bakewell-view DESTINATION .)
else()
  # The programs find their libraries in lib/bakewell, where `./dev install` puts them, and else where they were linked.
  # An RPATH, unlike a RUNPATH, also serves the libraries' own needs.
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/bakewell" INSTALL_RPATH_USE_LINK_PATH ON)
  foreach(program IN LISTS programs)
    target_link_options(${program} PRIVATE LINKER:--disable-new-dtags)
  endforeach()
endif()

install(TARGETS ${programs} DESTINATION bin)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/bakewell)
install(DIRECTORY docs examples rules DESTINATION share/doc/bakewell)
install(FILES integrations/blender/bakewell_roads.py DESTINATION share/bakewell/blender)
install(DIRECTORY integrations/godot DESTINATION share/bakewell)
install(FILES pipeline.yaml DESTINATION share/bakewell/sample)
install(DIRECTORY manifests content DESTINATION share/bakewell/sample)
