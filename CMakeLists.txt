cmake_minimum_required(VERSION 3.29)
file(READ package.json package)
string(JSON version GET "${package}" version)
project(RootEcho VERSION ${version} LANGUAGES C CXX)

include(cmake/options.cmake)
include(cmake/dependencies.cmake)
include(cmake/precompiled.cmake)
include(cmake/folders.cmake)

# A folder may use only those before it; its own CMakeLists.txt names which.
foreach(folder radargram project formats process simulate fit detect survey cassava report engine ui cli)
  if(EXISTS ${PROJECT_SOURCE_DIR}/src/${folder}/CMakeLists.txt)
    add_subdirectory(src/${folder})
  endif()
endforeach()
enable_testing()
add_subdirectory(tests)

# Native programs that make training data, one folder for each model.
file(GLOB training_lists CONFIGURE_DEPENDS models/training/*/CMakeLists.txt)
if(NOT EMSCRIPTEN)
  foreach(list ${training_lists})
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder} EXCLUDE_FROM_ALL)
  endforeach()
endif()
