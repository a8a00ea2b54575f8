# What differs for Windows. `bakewell_program` is for every program, on any system.
if(WIN32)
  enable_language(RC)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00 _USE_MATH_DEFINES)
  # Those that libuv and cpp-httplib call.
  list(APPEND uv_library ws2_32 iphlpapi userenv dbghelp psapi)
  set(files_of_other_system "/(os|support)/(linux|windows/launcher)/")
else()
  set(files_of_other_system "/(os|support|end_to_end)/windows/")
endif()

if(MINGW)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
  # As much stack as Linux gives, to which the readers' limits on nesting are set.
  add_link_options(LINKER:--stack,8388608)
endif()

function(bakewell_program name)
  add_executable(${name} ${ARGN} $<$<BOOL:${WIN32}>:${PROJECT_SOURCE_DIR}/pipeline/os/windows/program.rc>)
endfunction()
