file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(confidence_examples ${sources})
target_link_libraries(confidence_examples PRIVATE detect formats simulate test_support)
target_compile_options(confidence_examples PRIVATE ${ROOTECHO_PRECOMPILED})
