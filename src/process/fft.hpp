#pragma once

#include <complex>
#include <memory>
#include <span>
#include <vector>

/// Discrete Fourier transforms. Forward is sum x[n] exp(-2 pi i k n / N), and inverse undoes it exactly, as in NumPy.
/// Make a transform once and use it for many traces.
namespace rootecho::process {

using Complex = std::complex<float>;

/// The next even length with no prime factor above 5, which transforms quickly.
[[nodiscard]] int fast_length(int at_least);

/// Four floats that one instruction works on.
using Quad = float __attribute__((ext_vector_type(4)));

struct ComplexQuad {
  Quad real;
  Quad imag;
};

/// Four complex transforms for the price of one. Unlike the others it does not scale: both ways multiply by the length.
class QuadFft {
 public:
  explicit QuadFft(int length);
  [[nodiscard]] int length() const { return length_; }
  /// Input and output hold length() values each, and do not overlap.
  void forward(std::span<const ComplexQuad> input, std::span<ComplexQuad> output) const;
  void backward(std::span<const ComplexQuad> input, std::span<ComplexQuad> output) const;

 private:
  int length_;
  std::shared_ptr<void> forward_;
  std::shared_ptr<void> backward_;
};

/// Shorter inputs are padded with zeros.
class ComplexFft {
 public:
  explicit ComplexFft(int length) : quads_(length) {}
  [[nodiscard]] int length() const { return quads_.length(); }
  [[nodiscard]] std::vector<Complex> forward(std::span<const Complex> signal) const;
  [[nodiscard]] std::vector<Complex> inverse(std::span<const Complex> spectrum) const;

 private:
  QuadFft quads_;
};

/// Shorter inputs are padded with zeros. The length must be even.
class RealFft {
 public:
  explicit RealFft(int length);
  [[nodiscard]] int length() const { return length_; }
  [[nodiscard]] int bins() const { return length_ / 2 + 1; }
  [[nodiscard]] double frequency_mhz(double bin, double sample_interval_ns) const {
    return 1000 * bin / (length_ * sample_interval_ns);
  }
  /// Gives bins() values.
  [[nodiscard]] std::vector<Complex> forward(std::span<const float> signal) const;
  /// Gives length() values.
  [[nodiscard]] std::vector<float> inverse(std::span<const Complex> spectrum) const;

  /// Four at once and unscaled, like QuadFft: between length() values and bins() values.
  void forward(std::span<const Quad> signal, std::span<ComplexQuad> spectrum) const;
  void backward(std::span<const ComplexQuad> spectrum, std::span<Quad> signal) const;

 private:
  int length_;
  std::shared_ptr<void> forward_;
  std::shared_ptr<void> backward_;
};

}  // namespace rootecho::process
