# The readers are instrumented where they are built, so that fuzzing them compiles only the driver.
target_compile_options(formats PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)

add_executable(fuzz_formats formats.cpp)
target_link_libraries(fuzz_formats PRIVATE test_support formats)
target_compile_options(fuzz_formats PRIVATE ${ROOTECHO_PRECOMPILED})
target_link_options(fuzz_formats PRIVATE -fsanitize=fuzzer)

foreach(extension dzt dzg dzx rd3 rad cor iprh dt1 hd gps gp2 dt sgy in png jpg)
  add_test(NAME Fuzz.${extension} COMMAND fuzz_formats --extension=${extension} -seed=1 -runs=1000 -timeout=60
                                          -max_len=8192 -malloc_limit_mb=1024 -verbosity=0)
endforeach()
