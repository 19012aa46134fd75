# One library per folder of src/. Each sees only its own headers and those of the folders it USES.
function(add_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 folder "" "" "USES;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/wasm_main\\.cpp$")
  add_library(${name} STATIC ${sources})

  set(view ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${view}/${name} SYMBOLIC)
  target_include_directories(${name} PUBLIC ${view})
  target_link_libraries(${name} PUBLIC ${folder_USES} PRIVATE ${folder_PRIVATE})
  target_compile_options(${name} PRIVATE ${ROOTECHO_WARNINGS} ${ROOTECHO_PRECOMPILED})
endfunction()

# Links a folder and its wasm_main.cpp into bin/<name>.js and .wasm; further arguments are link options.
# The whole archive is taken, because handlers, commands and views register themselves.
function(add_wasm_module name)
  if(NOT EMSCRIPTEN)
    return()
  endif()
  add_executable(${name}_module wasm_main.cpp)
  set_target_properties(${name}_module PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(${name}_module PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,${name}>")
  target_compile_options(${name}_module PRIVATE ${ROOTECHO_WARNINGS} ${ROOTECHO_PRECOMPILED})
  target_link_options(${name}_module PRIVATE -lembind -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0
                      -sFILESYSTEM=0 -sENVIRONMENT=web,worker -sASSERTIONS=0 ${ARGN})
endfunction()
