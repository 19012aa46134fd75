#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace rootecho::simulate {

/// Floats in rows, padded with zeros to whole SIMD blocks. Eigen's product is not vectorised in WASM; this one is.
class Matrix {
 public:
  Matrix(int rows, int columns);

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] std::span<float> row(int index) { return {values_.data() + index * stride_, width()}; }
  [[nodiscard]] std::span<const float> row(int index) const { return {values_.data() + index * stride_, width()}; }

  /// The right side may have more rows than the left has columns; they are ignored.
  friend Matrix operator*(const Matrix& left, const Matrix& right);

 private:
  [[nodiscard]] std::size_t width() const { return static_cast<std::size_t>(columns_); }

  int rows_;
  int columns_;
  std::size_t stride_;
  std::vector<float> values_;
};

}  // namespace rootecho::simulate
