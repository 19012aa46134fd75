add_folder(report USES project survey PRIVATE formats pugixml stb)

include(${PROJECT_SOURCE_DIR}/cmake/fonts.cmake)
subset_font(regular ${packages}/inter-ui/web/Inter-Regular.woff2 ${letters})
set_source_files_properties(png.cpp PROPERTIES OBJECT_DEPENDS ${font_files} COMPILE_OPTIONS
                                               "-Wno-c23-extensions;--embed-dir=${CMAKE_CURRENT_BINARY_DIR}")
set_source_files_properties(html_report.cpp PROPERTIES COMPILE_OPTIONS -Wno-c23-extensions)
