# Sets `variable` to the options that use precompiled.hpp, compiled with the further arguments.
# It is kept in the toolchain, not the build folder, so that checkouts which share a toolchain share ccache's objects.
function(precompile variable)
  set(header ${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp)
  get_directory_property(options COMPILE_OPTIONS)
  string(REPLACE "SHELL:" "" options "${options}")
  string(REPLACE ";" " " options "-std=gnu++23 ${CMAKE_CXX_FLAGS_RELEASE} ${options} ${ARGN}")
  file(READ ${header} content)
  string(MD5 key "${CMAKE_CXX_COMPILER} ${options} ${content}")
  set(copy ${ROOTECHO_TOOLCHAIN}/env/precompiled/${key}.hpp)

  file(LOCK ${copy}.lock GUARD FUNCTION)
  if(NOT EXISTS ${copy}.pch)
    file(WRITE ${copy} "${content}")
    separate_arguments(options)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${options} -fpch-instantiate-templates -c -x c++-header ${copy} -o
                            ${copy}.pch COMMAND_ERROR_IS_FATAL ANY)
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header} ${copy}.pch)
  set(${variable} ${ARGN} "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-include-pch ${copy}.pch>" PARENT_SCOPE)
endfunction()

precompile(ROOTECHO_PRECOMPILED)
