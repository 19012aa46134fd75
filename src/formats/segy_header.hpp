#pragma once

#include "formats/bytes.hpp"

/// The layout of SEG-Y. Radar files use picoseconds where the standard says microseconds.
namespace rootecho::formats::segy {

inline constexpr std::size_t text_bytes = 3200;
inline constexpr std::size_t card_width = 80;
inline constexpr std::size_t header_bytes = 3600;
inline constexpr double ps_per_ns = 1000;

inline constexpr Field<std::uint16_t> interval_ps{3216};
inline constexpr Field<std::uint16_t> samples{3220};
inline constexpr Field<std::uint16_t> format_code{3224};
inline constexpr std::uint16_t ieee_float_code = 5;
inline constexpr Field<std::uint16_t> length_unit{3254};
inline constexpr std::uint16_t metres_code = 1, feet_code = 2;
/// From revision 2 on, this replaces the whole picoseconds unless it is 0.
inline constexpr Field<double> exact_interval_ps{3272};
inline constexpr Field<std::uint32_t> byte_order_sign{3296};
inline constexpr Field<std::uint8_t> revision{3500};
inline constexpr Field<std::uint16_t> fixed_length{3502};
inline constexpr Field<std::int16_t> extra_text_blocks{3504};

/// Our own files give on cards of the text header what no field holds, or not exactly.
inline constexpr std::string_view spacing_key = "TRACE SPACING IN M";
inline constexpr std::string_view separation_key = "ANTENNA SEPARATION IN M";
inline constexpr std::string_view antenna_key = "ANTENNA NAME";
/// "C 1 " and so on.
inline constexpr std::size_t card_number_width = 4;

namespace trace {
inline constexpr int header_bytes = 240;
inline constexpr Field<std::int32_t> number_in_line{0};
inline constexpr Field<std::int32_t> number_in_file{4};
inline constexpr Field<std::int16_t> kind{28};
/// Coordinates are divided by it where it is negative.
inline constexpr Field<std::int16_t> coordinate_scalar{70};
inline constexpr Field<std::int32_t> source_x{72};
inline constexpr Field<std::int32_t> source_y{76};
inline constexpr Field<std::int32_t> receiver_x{80};
inline constexpr Field<std::int16_t> coordinate_unit{88};
inline constexpr std::int16_t length_code = 1, arc_seconds_code = 2, degrees_code = 3;
inline constexpr Field<std::uint16_t> samples{114};
inline constexpr Field<std::uint16_t> interval_ps{116};
}  // namespace trace

}  // namespace rootecho::formats::segy
