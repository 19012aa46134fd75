file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(test_support PUBLIC ${ROOTECHO_WARNINGS} PRIVATE ${ROOTECHO_PRECOMPILED})
target_link_libraries(test_support PUBLIC project)
set_source_files_properties(support/data_paths.cpp PROPERTIES COMPILE_DEFINITIONS
                            ROOTECHO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# bench/<folder>_<topic>.cpp is a program that prints its figures; it builds natively and for Node.
add_custom_target(benchmarks)
file(GLOB benchmark_sources CONFIGURE_DEPENDS bench/*.cpp)
foreach(source ${benchmark_sources})
  cmake_path(GET source STEM name)
  string(REGEX MATCH "^[a-z]+" folder ${name})
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(bench_${name} PRIVATE test_support ${folder} process formats)
  target_compile_options(bench_${name} PRIVATE ${ROOTECHO_PRECOMPILED})
  if(EMSCRIPTEN)
    set_target_properties(bench_${name} PROPERTIES SUFFIX .cjs)
    target_link_options(bench_${name} PRIVATE -sNODERAWFS -sEXIT_RUNTIME)
  endif()
  add_dependencies(benchmarks bench_${name})
endforeach()

if(EMSCRIPTEN)
  return()
endif()

# <folder>/*.cpp is one GoogleTest program, <folder>_tests, for the folder of src/ with that name.
find_package(GTest REQUIRED)
include(GoogleTest)
# Optimising the tests themselves would take longer than running them.
precompile(test_options -O0 -DROOTECHO_GOOGLETEST -DGTEST_LINKED_AS_SHARED_LIBRARY=1)
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/*)
foreach(folder ${folders})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources AND TARGET ${folder})
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE test_support "$<LINK_LIBRARY:WHOLE_ARCHIVE,${folder}>" formats GTest::gmock
                          GTest::gtest_main)
    target_compile_options(${folder}_tests PRIVATE ${test_options})
    set_target_properties(${folder}_tests PROPERTIES LINK_LIBRARY_OVERRIDE_${folder} WHOLE_ARCHIVE)
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  endif()
endforeach()

if(ROOTECHO_SANITIZE AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/CMakeLists.txt)
  add_subdirectory(fuzz)
endif()
