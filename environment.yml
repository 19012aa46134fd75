# The compilers and libraries. `./run` installs them under build/toolchain/env.
channels: [conda-forge]
dependencies:
  - emscripten=4.0.9
  - clangxx
  - compiler-rt
  - lld
  - cmake>=3.28
  - ninja
  - ccache
  - nodejs>=20
  - eigen
  - nlohmann_json
  - cereal
  - magic_enum
  - libboost-headers
  - fast_float
  - cli11
  - xsimd
  - gtest
  - gmock
  - fonttools
  - brotli-python
  - numpy
  - scipy
  - ruff
  - mypy
  - shellcheck
