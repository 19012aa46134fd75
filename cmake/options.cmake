# Language, warnings and code generation for each preset.
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Fields with defaults are meant to be left out of initialisers.
set(ROOTECHO_WARNINGS -Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers)
add_compile_options(-fno-math-errno)

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-msimd128 -fwasm-exceptions -Wno-version-check -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
                   $ENV{ROOTECHO_LINK_FLAGS})
  # Browsers optimise a function only between its calls, so a hot loop must not be inlined into one that runs once.
  add_link_options(-sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40)
elseif(ROOTECHO_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
else()
  add_compile_options(-march=native)
endif()
