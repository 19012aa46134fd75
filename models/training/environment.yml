# What training needs beyond the build. `./run train` installs it under build/toolchain/training.
channels: [conda-forge]
dependencies:
  - python=3.12
  - pytorch-cpu
  - onnx
  - numpy
  - pillow
  - scikit-learn
