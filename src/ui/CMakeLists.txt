if(NOT EMSCRIPTEN)
  return()
endif()

add_library(
  imgui STATIC EXCLUDE_FROM_ALL
  ${imgui_SOURCE_DIR}/imgui.cpp
  ${imgui_SOURCE_DIR}/imgui_draw.cpp
  ${imgui_SOURCE_DIR}/imgui_tables.cpp
  ${imgui_SOURCE_DIR}/imgui_widgets.cpp
  ${imgui_SOURCE_DIR}/backends/imgui_impl_opengl3.cpp
  ${imgui_SOURCE_DIR}/backends/imgui_impl_sdl2.cpp)
target_include_directories(imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR} ${imgui_SOURCE_DIR}/backends)
# WebGL cannot offset vertices, so a list of more than 65,536 needs 32-bit indices.
target_compile_definitions(
  imgui PUBLIC IMGUI_DEFINE_MATH_OPERATORS IMGUI_DISABLE_DEBUG_TOOLS IMGUI_DISABLE_DEFAULT_FONT
               IMGUI_DISABLE_DEFAULT_SHELL_FUNCTIONS IMGUI_DISABLE_FILE_FUNCTIONS IMGUI_IMPL_OPENGL_ES3
               ImDrawIdx=unsigned)
target_compile_options(imgui PRIVATE -sUSE_SDL=2 -Os)

add_library(qrcodegen STATIC EXCLUDE_FROM_ALL ${qrcodegen_SOURCE_DIR}/c/qrcodegen.c)
target_include_directories(qrcodegen SYSTEM PUBLIC ${qrcodegen_SOURCE_DIR}/c)

include(fonts.cmake)
add_folder(ui USES project imgui)
target_link_libraries(ui PRIVATE qrcodegen)
target_sources(ui PRIVATE ${font_files})
target_include_directories(ui PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Relative to the build folder, so that checkouts share ccache's objects.
file(RELATIVE_PATH root ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
target_compile_options(ui PRIVATE -Wno-c23-extensions --embed-dir=${root} --embed-dir=src/ui)
set_source_files_properties(platform/window.cpp PROPERTIES COMPILE_OPTIONS -sUSE_SDL=2)
set_source_files_properties(kit/fonts.cpp PROPERTIES OBJECT_DEPENDS "${font_files}")
add_wasm_module(ui -sUSE_SDL=2 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sENVIRONMENT=web)
