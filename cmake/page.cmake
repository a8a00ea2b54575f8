# Bundles page/ with three.js and Preact, and compiles the result into the program.
find_program(esbuild esbuild PATHS ${PROJECT_SOURCE_DIR}/node_modules/.bin NO_DEFAULT_PATH NO_CACHE)
if(NOT esbuild)
  message(FATAL_ERROR "The page's libraries are missing. Run `npm install --omit=dev` in ${PROJECT_SOURCE_DIR}.")
endif()

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS page/*)
set(page_folder ${PROJECT_BINARY_DIR}/generated/page)
add_custom_command(
  OUTPUT ${page_folder}/page_bundle.cpp
  COMMAND ${esbuild} page/main.tsx --bundle --minify --target=es2022 --legal-comments=eof --log-level=warning
          --outdir=${page_folder}
  COMMAND ${CMAKE_COMMAND} -Dfolder=${page_folder} -P cmake/embed_page.cmake
  DEPENDS ${page_sources} package.json tsconfig.json cmake/embed_page.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Bundling the page"
  VERBATIM)
add_library(bakewell_page_bundle STATIC ${page_folder}/page_bundle.cpp)
# Compilers need take only 65,536 letters in a string, and both that are used take any number.
target_compile_options(bakewell_page_bundle PRIVATE -Wno-overlength-strings)
