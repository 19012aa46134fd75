#include "process/fft.hpp"

#include <algorithm>
#include <cstdlib>

// kissfft takes its number type from this macro, so it is compiled here, for four transforms at once.
// It packs its plans with no regard for alignment.
using UnalignedQuad [[gnu::aligned(4)]] = rootecho::process::Quad;
#define kiss_fft_scalar UnalignedQuad  // NOLINT(readability-identifier-naming)
#include <kiss_fft.c>                  // NOLINT(bugprone-suspicious-include)
#include <kiss_fftr.c>                 // NOLINT(bugprone-suspicious-include)

namespace rootecho::process {
namespace {

static_assert(sizeof(ComplexQuad) == sizeof(kiss_fft_cpx));

const kiss_fft_cpx* as_kiss(std::span<const ComplexQuad> values) {
  return reinterpret_cast<const kiss_fft_cpx*>(values.data());
}
kiss_fft_cpx* as_kiss(std::span<ComplexQuad> values) { return reinterpret_cast<kiss_fft_cpx*>(values.data()); }

std::shared_ptr<void> owned(void* plan) {
  if (plan == nullptr) throw std::bad_alloc();
  return {plan, [](void* memory) { std::free(memory); }};
}

std::vector<ComplexQuad> padded_quads(std::span<const Complex> values, int length) {
  std::vector<ComplexQuad> quads(length);
  for (std::size_t index = 0; index < std::min(values.size(), quads.size()); ++index) {
    quads[index] = {values[index].real(), values[index].imag()};
  }
  return quads;
}

std::vector<Complex> first_lane(std::span<const ComplexQuad> quads, float scale) {
  std::vector<Complex> values(quads.size());
  std::ranges::transform(quads, values.begin(),
                         [&](const ComplexQuad& quad) { return Complex(quad.real[0], quad.imag[0]) * scale; });
  return values;
}

}  // namespace

int fast_length(int at_least) { return kiss_fftr_next_fast_size_real(std::max(at_least, 4)); }

QuadFft::QuadFft(int length)
    : length_(length),
      forward_(owned(kiss_fft_alloc(length, 0, nullptr, nullptr))),
      backward_(owned(kiss_fft_alloc(length, 1, nullptr, nullptr))) {}

void QuadFft::forward(std::span<const ComplexQuad> input, std::span<ComplexQuad> output) const {
  kiss_fft(static_cast<kiss_fft_cfg>(forward_.get()), as_kiss(input), as_kiss(output));
}

void QuadFft::backward(std::span<const ComplexQuad> input, std::span<ComplexQuad> output) const {
  kiss_fft(static_cast<kiss_fft_cfg>(backward_.get()), as_kiss(input), as_kiss(output));
}

std::vector<Complex> ComplexFft::forward(std::span<const Complex> signal) const {
  std::vector<ComplexQuad> spectrum(length());
  quads_.forward(padded_quads(signal, length()), spectrum);
  return first_lane(spectrum, 1);
}

std::vector<Complex> ComplexFft::inverse(std::span<const Complex> spectrum) const {
  std::vector<ComplexQuad> signal(length());
  quads_.backward(padded_quads(spectrum, length()), signal);
  return first_lane(signal, 1.0F / static_cast<float>(length()));
}

RealFft::RealFft(int length)
    : length_(length),
      forward_(owned(kiss_fftr_alloc(length, 0, nullptr, nullptr))),
      backward_(owned(kiss_fftr_alloc(length, 1, nullptr, nullptr))) {}

void RealFft::forward(std::span<const Quad> signal, std::span<ComplexQuad> spectrum) const {
  kiss_fftr(static_cast<kiss_fftr_cfg>(forward_.get()), signal.data(), as_kiss(spectrum));
}

void RealFft::backward(std::span<const ComplexQuad> spectrum, std::span<Quad> signal) const {
  kiss_fftri(static_cast<kiss_fftr_cfg>(backward_.get()), as_kiss(spectrum), signal.data());
}

std::vector<Complex> RealFft::forward(std::span<const float> signal) const {
  std::vector<Quad> quads(length_);
  for (std::size_t index = 0; index < std::min(signal.size(), quads.size()); ++index) quads[index] = signal[index];
  std::vector<ComplexQuad> spectrum(bins());
  forward(quads, spectrum);
  return first_lane(spectrum, 1);
}

std::vector<float> RealFft::inverse(std::span<const Complex> spectrum) const {
  std::vector<Quad> quads(length_);
  backward(padded_quads(spectrum, bins()), quads);
  std::vector<float> signal(length_);
  std::ranges::transform(quads, signal.begin(), [&](Quad quad) { return quad[0] / static_cast<float>(length_); });
  return signal;
}

}  // namespace rootecho::process
