#pragma once

#include "formats/bytes.hpp"

/// The layout of GSSI's DZT: a header for each channel, then the channels' traces in turn.
namespace rootecho::formats::dzt {

inline constexpr std::size_t header_bytes = 1024;

inline constexpr Field<std::uint16_t> tag{0};
/// In KiB when below 1024; otherwise the traces follow the last header.
inline constexpr Field<std::uint16_t> data_offset{2};
inline constexpr Field<std::uint16_t> samples{4};
inline constexpr Field<std::uint16_t> bits{6};
inline constexpr Field<float> traces_per_second{10};
inline constexpr Field<float> traces_per_metre{14};
inline constexpr Field<float> position_ns{22};
inline constexpr Field<float> time_window_ns{26};
inline constexpr Field<std::uint32_t> created{32};
inline constexpr Field<std::uint32_t> modified{36};
inline constexpr Field<std::uint16_t> comment_offset{44};
inline constexpr Field<std::uint16_t> comment_bytes{46};
inline constexpr Field<std::uint16_t> channels{52};
inline constexpr Field<float> permittivity{54};
inline constexpr Field<float> depth_range_m{62};
inline constexpr TextField antenna{98, 14};

/// A radar overwrites a trace's first two samples; the top byte of the second tells a mark.
inline constexpr int tag_words = 2;
inline constexpr std::uint8_t hand_mark = 0xE8;
[[nodiscard]] constexpr bool is_mark(std::uint8_t top_byte) {
  return top_byte == hand_mark || top_byte == 0xE4 || top_byte == 0x64;
}

/// The comment of our own files is "key: value" lines. Those files keep the signal in the tag words, except at a mark.
inline constexpr TextField own_comment{128, 128};
inline constexpr std::string_view scale_key = "RootEcho amplitude per count";
inline constexpr std::string_view separation_key = "Antenna separation in m";

}  // namespace rootecho::formats::dzt
