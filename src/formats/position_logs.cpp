#include "formats/position_logs.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "formats/sidecars.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
/// Far longer than any entry; a longer line is not split into fields.
constexpr std::size_t longest_line = 1024;

/// Up to the first thing that is no digit.
std::optional<int> leading_count(std::string_view words) {
  words = trimmed(words);
  int count = 0;
  const bool parsed =
      !words.empty() && std::from_chars(&words.front(), words.data() + words.size(), count).ec == std::errc();
  return parsed && count >= 0 ? std::optional(count) : std::nullopt;
}

/// `hemispheres` is the letter of the positive one, then that of the negative one.
std::optional<double> signed_degrees(std::optional<double> degrees, std::string_view letter,
                                     std::string_view hemispheres) {
  if (!degrees || letter.size() != 1 || !hemispheres.contains(letter)) return std::nullopt;
  return letter.front() == hemispheres.front() ? *degrees : -std::abs(*degrees);
}

/// NMEA writes degrees and minutes as one number, dddmm.mmmm.
std::optional<double> nmea_degrees(std::string_view field) {
  const double number = parse_number(field).value_or(-1);
  const double minutes = std::fmod(number, 100);
  if (number < 0 || minutes >= 60) return std::nullopt;
  return std::floor(number / 100) + minutes / 60;
}

/// `fields` are a latitude, its hemisphere, a longitude and its hemisphere.
std::optional<Fix> fix_from(std::span<const std::string_view> fields,
                            std::optional<double> (*degrees)(std::string_view)) {
  const auto latitude_deg = signed_degrees(degrees(fields[0]), fields[1], "NS");
  const auto longitude_deg = signed_degrees(degrees(fields[2]), fields[3], "EW");
  if (!latitude_deg || !longitude_deg) return std::nullopt;
  const Fix fix{.latitude_deg = *latitude_deg, .longitude_deg = *longitude_deg};
  return is_on_earth(fix) ? std::optional(fix) : std::nullopt;
}

/// The two hexadecimal digits after "*" are the exclusive or of what lies between it and "$". They may be left out.
bool checksum_agrees(std::string_view sentence) {
  const std::size_t star = sentence.find('*');
  if (star == nowhere) return true;
  unsigned sum = 0, stated = 0;
  for (const unsigned char letter : sentence.substr(1, star - 1)) sum ^= letter;
  std::from_chars(sentence.data() + star + 1, sentence.data() + sentence.size(), stated, 16);
  return sum == stated;
}

/// Of any satellite system: "$GPGGA", "$GNGGA" and so on.
bool is_sentence(std::string_view sentence, std::string_view kind) {
  constexpr std::size_t kind_at = 3;
  return sentence.size() > kind_at && sentence.substr(kind_at).starts_with(kind);
}

std::optional<Fix> gga_fix(std::string_view sentence) {
  constexpr std::size_t position = 2, quality = 6, height = 9;
  const auto fields = split(sentence, ',');
  if (fields.size() <= height || leading_count(fields[quality]).value_or(0) == 0) return std::nullopt;
  auto fix = fix_from(std::span(fields).subspan(position), nmea_degrees);
  if (fix) fix->height_m = ground_height_m(parse_number(fields[height]));
  return fix;
}

std::optional<Fix> rmc_fix(std::string_view sentence) {
  constexpr std::size_t status = 2, position = 3, speed = 7;
  const auto fields = split(sentence, ',');
  if (fields.size() <= speed || fields[status] != "A") return std::nullopt;
  return fix_from(std::span(fields).subspan(position), nmea_degrees);
}

/// The trace that a line announces, if it does.
using TraceOf = std::optional<int> (*)(std::string_view line);

/// Keeps the first fix after each announcement: later sentences may have been logged during a pause.
PositionLog read_sentences(std::string_view content, TraceOf trace_of, bool heed_checksums) {
  PositionLog log;
  std::optional<int> trace;
  bool has_fix = false;
  while (!content.empty()) {
    const std::string_view line = take_line(content).substr(0, longest_line);
    if (const auto announced = trace_of(line)) {
      trace = announced;
      has_fix = false;
    }
    const std::string_view sentence = line.substr(std::min(line.rfind('$'), line.size()));
    const bool is_gga = is_sentence(sentence, "GGA,");
    if (!trace || (!is_gga && !is_sentence(sentence, "RMC,"))) continue;
    auto fix = is_gga ? gga_fix(sentence) : rmc_fix(sentence);
    if (!fix || (heed_checksums && !checksum_agrees(sentence))) {
      ++log.unusable;
    } else if (!std::exchange(has_fix, true)) {
      fix->trace = *trace;
      log.fixes.push_back(*fix);
    } else if (!log.fixes.back().height_m) {
      log.fixes.back().height_m = fix->height_m;
    }
  }
  return log;
}

PositionLog parse_nmea(std::string_view content, TraceOf trace_of) {
  PositionLog checked = read_sentences(content, trace_of, true);
  if (checked.unusable <= std::ssize(checked.fixes)) return checked;
  // A bad cable spoils a few sentences. Where most fail, a program has corrected the positions and not their sums.
  PositionLog unchecked = read_sentences(content, trace_of, false);
  return unchecked.fixes.size() > 2 * checked.fixes.size() ? unchecked : checked;
}

std::optional<int> count_after(std::string_view line, std::string_view start) {
  return line.starts_with(start) ? leading_count(line.substr(start.size())) : std::nullopt;
}

std::optional<int> from_zero(std::optional<int> from_one) {
  return from_one.transform([](int count) { return std::max(0, count - 1); });
}

}  // namespace

bool is_on_earth(const Fix& fix) {
  return std::abs(fix.latitude_deg) <= 90 && std::abs(fix.longitude_deg) <= 180 &&
         (fix.latitude_deg != 0 || fix.longitude_deg != 0);
}

std::optional<double> ground_height_m(std::optional<double> height_m) {
  constexpr double above_any_ground_m = 10'000;
  return height_m && std::abs(*height_m) < above_any_ground_m ? height_m : std::nullopt;
}

PositionLog parse_dzg(std::string_view content) {
  return parse_nmea(content, [](std::string_view line) { return count_after(line, "$GSSIS,"); });
}

PositionLog parse_gps(std::string_view content) {
  return parse_nmea(content, [](std::string_view line) { return from_zero(count_after(line, "Trace #")); });
}

PositionLog parse_gp2(std::string_view content) {
  return parse_nmea(content, [](std::string_view line) { return from_zero(leading_count(line)); });
}

PositionLog parse_cor(std::string_view content) {
  constexpr std::size_t position = 3, height = 7;
  PositionLog log;
  while (!content.empty()) {
    const auto fields = words_of(take_line(content).substr(0, longest_line));
    if (fields.empty()) continue;
    const auto trace = from_zero(leading_count(fields.front()));
    auto fix =
        trace && fields.size() >= height ? fix_from(std::span(fields).subspan(position), parse_number) : std::nullopt;
    if (!fix) {
      ++log.unusable;
      continue;
    }
    fix->trace = *trace;
    if (fields.size() > height) fix->height_m = ground_height_m(parse_number(fields[height]));
    log.fixes.push_back(*fix);
  }
  return log;
}

}  // namespace rootecho::formats
