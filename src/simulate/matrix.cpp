#include "simulate/matrix.hpp"

#include <array>

#include <xsimd/xsimd.hpp>

namespace rootecho::simulate {
namespace {

using Batch = xsimd::batch<float>;

/// A block of sums that fits the registers of every target.
constexpr std::size_t block_rows = 4;
constexpr std::size_t block_columns = 2 * Batch::size;

std::size_t rounded_up(int count, std::size_t block) { return (count + block - 1) / block * block; }

}  // namespace

Matrix::Matrix(int rows, int columns)
    : rows_(rows),
      columns_(columns),
      stride_(rounded_up(columns, block_columns)),
      values_(rounded_up(rows, block_rows) * stride_) {}

Matrix operator*(const Matrix& left, const Matrix& right) {
  Matrix product(left.rows_, right.columns_);
  for (std::size_t column = 0; column < right.width(); column += block_columns) {
    for (std::size_t row = 0; row < static_cast<std::size_t>(left.rows_); row += block_rows) {
      const float* weights = left.values_.data() + row * left.stride_;
      const float* source = right.values_.data() + column;
      std::array<Batch, block_rows> firsts{0.F, 0.F, 0.F, 0.F}, seconds = firsts;
      for (std::size_t term = 0; term < left.width(); ++term, source += right.stride_) {
        const Batch first = Batch::load_unaligned(source), second = Batch::load_unaligned(source + Batch::size);
#pragma unroll
        for (std::size_t within = 0; within < block_rows; ++within) {
          const Batch weight(weights[within * left.stride_ + term]);
          firsts[within] = xsimd::fma(weight, first, firsts[within]);
          seconds[within] = xsimd::fma(weight, second, seconds[within]);
        }
      }
#pragma unroll
      for (std::size_t within = 0; within < block_rows; ++within) {
        float* sums = product.values_.data() + (row + within) * product.stride_ + column;
        firsts[within].store_unaligned(sums);
        seconds[within].store_unaligned(sums + Batch::size);
      }
    }
  }
  return product;
}

}  // namespace rootecho::simulate
