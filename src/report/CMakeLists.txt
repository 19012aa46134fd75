add_folder(report USES project survey PRIVATE formats pugixml stb)

include(${PROJECT_SOURCE_DIR}/cmake/fonts.cmake)
subset_font(regular ${packages}/inter-ui/web/Inter-Regular.woff2 ${letters})
set_source_files_properties(png.cpp PROPERTIES OBJECT_DEPENDS ${font_files} COMPILE_OPTIONS
                                               "-Wno-c23-extensions;--embed-dir=${CMAKE_CURRENT_BINARY_DIR}")
set_source_files_properties(html_report.cpp PROPERTIES COMPILE_OPTIONS -Wno-c23-extensions)

# Exports record which program and models made them.
file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.onnx)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${models})
foreach(model ${models})
  cmake_path(GET model FILENAME name)
  file(SHA256 ${model} digest)
  string(APPEND model_digests "${name}=${digest},")
endforeach()
set_source_files_properties(provenance.cpp PROPERTIES COMPILE_DEFINITIONS
                            "ROOTECHO_VERSION=\"${PROJECT_VERSION}\";ROOTECHO_MODELS=\"${model_digests}\"")
