# Tools that cannot share a prefix with Emscripten, which pins an older LLVM and a binaryen that fails to link.
channels: [conda-forge]
dependencies:
  - binaryen=121
  - clang-tools=22
  - clang-22 # the built-in headers, such as stddef.h, without which clang-tidy parses nothing
