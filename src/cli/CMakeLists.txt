if(NOT EMSCRIPTEN)
  return()
endif()

add_folder(cli USES project)
set_source_files_properties(command.cpp PROPERTIES COMPILE_DEFINITIONS ROOTECHO_VERSION="${PROJECT_VERSION}")
add_wasm_module(cli -sMAXIMUM_MEMORY=4GB)
