file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hyperbolas_examples ${sources})
target_link_libraries(hyperbolas_examples PRIVATE detect formats simulate test_support)
target_compile_options(hyperbolas_examples PRIVATE ${ROOTECHO_PRECOMPILED})
