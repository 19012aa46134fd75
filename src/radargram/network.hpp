#pragma once

#include <string>
#include <vector>

#include "radargram/error.hpp"

namespace rootecho {

struct Tensor {
  std::string name;
  std::vector<int> shape;
  std::vector<float> values;
};

/// The inputs, or the outputs, of one pass through a network.
using Tensors = std::vector<Tensor>;

/// Runs the networks of models/.
class Networks {
 public:
  virtual ~Networks() = default;
  /// Runs models/<model>.onnx once for each entry of `passes`. Each call makes the engine start its request again
  /// once the answer is there, so ask for all passes together.
  [[nodiscard]] virtual Result<std::vector<Tensors>> run(const std::string& model,
                                                         const std::vector<Tensors>& passes) = 0;
};

}  // namespace rootecho
