#pragma once

#include <cstdint>

/// What a file may hold. Each is checked before anything of that size is allocated.
namespace rootecho::formats::limits {

inline constexpr std::uint64_t mebibyte = 1 << 20;

inline constexpr std::uint64_t radar_file_bytes = 16'384 * mebibyte;
inline constexpr std::uint64_t header_file_bytes = mebibyte;
inline constexpr std::uint64_t xml_file_bytes = 32 * mebibyte;
inline constexpr std::uint64_t position_file_bytes = 64 * mebibyte;
inline constexpr std::uint64_t picture_file_bytes = 128 * mebibyte;

inline constexpr int fewest_samples = 4;
inline constexpr int samples = 32'768;
inline constexpr int traces = 5'000'000;
inline constexpr int channels = 32;
/// Pictures and simulations are decoded whole, unlike the other formats.
inline constexpr std::size_t values_in_memory = 64'000'000;

inline constexpr double shortest_window_ns = 0.01;
inline constexpr double longest_window_ns = 1e6;
inline constexpr double smallest_spacing_m = 1e-5;
inline constexpr double largest_spacing_m = 1000;

}  // namespace rootecho::formats::limits
