# edgeprob_embed(TARGET FILE...) compiles the files into the target, for detail::embedded_file() to return
# by their names. At build time this same file runs as the script that writes the source.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(edgeprob_embed target)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp")
    add_custom_command(
      OUTPUT "${source}"
      COMMAND "${CMAKE_COMMAND}" "-Dsource=${source}" "-Dfiles=${ARGN}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      VERBATIM)
    target_sources(${target} PRIVATE "${source}")
  endfunction()
  return()
endif()

set(cases "")
foreach(file IN LISTS files)
  get_filename_component(name "${file}" NAME)
  file(READ "${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND cases "  if (name == \"${name}\") return \"${bytes}\";\n")
endforeach()
file(WRITE "${source}" "#include \"report/page.hpp\"

#include <stdexcept>

std::string_view edgeprob::detail::embedded_file(std::string_view name) {
${cases}  throw std::out_of_range(\"no file is embedded as \" + std::string(name));
}
")
