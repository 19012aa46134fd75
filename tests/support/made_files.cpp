#include "support/made_files.hpp"

#include "radargram/text.hpp"

namespace rootecho::testing {
namespace {

constexpr double window_ns = 50;
constexpr double spacing_m = 0.02;

template <class Number>
std::string trace_of(Shape shape, int trace, int channel = 0, int zero = 0, std::endian order = std::endian::little) {
  std::string bytes(shape.samples * sizeof(Number), '\0');
  for (int sample = 0; sample < shape.samples; ++sample) {
    put(bytes, sample * sizeof(Number), static_cast<Number>(made_value(trace, sample, channel) + zero), order);
  }
  return bytes;
}

std::string bare_traces(Shape shape, int bits) {
  std::string file;
  for (int trace = 0; trace < shape.traces; ++trace) {
    file += bits == 16 ? trace_of<std::int16_t>(shape, trace) : trace_of<std::int32_t>(shape, trace);
  }
  return file;
}

std::string colon_header(Shape shape) {
  return text(
      "SAMPLES:{}\r\nFREQUENCY:{:f}\r\nTIMEWINDOW: {:f}\r\nDISTANCE INTERVAL:{:f}\r\nANTENNA SEPARATION:0.18\r\n"
      "START TIME: 09:57:56\r\nLAST TRACE:{}\r\n",
      shape.samples, 1000 * shape.samples / window_ns, window_ns, spacing_m, shape.traces);
}

std::string dzt_header(const DztPlan& plan, int channel) {
  std::string header(1024, '\0');
  put<std::uint16_t>(header, 2, plan.long_header ? 128 : 1024);
  put<std::uint16_t>(header, 4, plan.shape.samples);
  put<std::uint16_t>(header, 6, plan.bits);
  put<float>(header, 14, plan.traces_per_metre);
  put<float>(header, 26, window_ns * (channel + 1));
  put<std::uint16_t>(header, 52, plan.channels);
  put<float>(header, 54, 6.25);
  const std::string antenna = text("antenna {}", channel);
  return header.replace(98, antenna.size(), antenna);
}

std::string dzt_trace(const DztPlan& plan, int trace, int channel) {
  std::string bytes = plan.bits == 8    ? trace_of<std::uint8_t>(plan.shape, trace, channel, 128)
                      : plan.bits == 16 ? trace_of<std::uint16_t>(plan.shape, trace, channel, 32768)
                                        : trace_of<std::int32_t>(plan.shape, trace, channel);
  const std::size_t tag_bytes = plan.bits / 4;
  bytes.replace(0, tag_bytes, tag_bytes, '\0');
  bytes[0] = static_cast<char>(trace);
  if (std::ranges::contains(plan.marks, trace)) bytes[tag_bytes - 1] = '\xE8';
  return bytes;
}

/// For magnitudes below 256: 16^2 times a fraction.
std::string ibm_trace(Shape shape, int trace, std::endian order) {
  std::string bytes(shape.samples * sizeof(float), '\0');
  for (int sample = 0; sample < shape.samples; ++sample) {
    const int value = made_value(trace, sample);
    put<std::uint32_t>(bytes, sample * sizeof(float), (value < 0 ? 0xC200'0000 : 0x4200'0000) | std::abs(value) << 16,
                       order);
  }
  return bytes;
}

}  // namespace

std::string made_dzt(const DztPlan& plan) {
  std::string file;
  for (int channel = 0; channel < plan.channels; ++channel) file += dzt_header(plan, channel);
  if (plan.long_header) file.resize(128 * 1024);
  for (int trace = 0; trace < plan.shape.traces; ++trace) {
    for (int channel = 0; channel < plan.channels; ++channel) file += dzt_trace(plan, trace, channel);
  }
  return file;
}

MadeFiles made_mala(Shape shape, int bits) {
  return {{bits == 16 ? "line.rd3" : "line.rd7", bare_traces(shape, bits)},
          {"line.rad", colon_header(shape) + "ANTENNAS:500 MHz shielded\r\nDISTANCE FLAG:1\r\nTIME FLAG:0\r\n"}};
}

MadeFiles made_impulse_radar(Shape shape, int bits) {
  return {
      {"line_0.iprb", bare_traces(shape, bits)},
      {"line_0.iprh", text("DATA VERSION: {}\r\nUSER DISTANCE INTERVAL: 0.025\r\nANTENNA: 300 MHz\r\nCHANNELS: 2\r\n"
                           "TRIG SOURCE: wheel\r\n{}",
                           bits, colon_header(shape))}};
}

MadeFiles made_dt1(Shape shape, bool floats) {
  std::string file;
  for (int trace = 0; trace < shape.traces; ++trace) {
    std::string header(128, '\0');
    put<float>(header, 0, trace + 1);
    put<float>(header, 8, shape.samples);
    put<float>(header, 20, floats ? 4 : 2);
    file += header + (floats ? trace_of<float>(shape, trace) : trace_of<std::int16_t>(shape, trace));
  }
  return {{"line.dt1", file},
          {"line.hd", text("1234\r\nData Collected with Noggin\r\n2007-Oct-24\r\nNUMBER OF TRACES   = {}\r\n"
                           "NUMBER OF PTS/TRC  = {}\r\nTOTAL TIME WINDOW  = {:f}\r\nSTEP SIZE USED     = 0.02\r\n"
                           "POSITION UNITS     = m\r\nNOMINAL FREQUENCY  = 500.00\r\nANTENNA SEPARATION = 0.18\r\n"
                           "SURVEY MODE        = Reflection\r\n",
                           shape.traces, shape.samples, window_ns)}};
}

std::string made_ids(Shape shape) {
  const std::size_t length = 4 + 2 * shape.samples;
  const auto record = [&](std::string content) { return content.append(length - content.size(), ' '); };
  std::string version = record("V\3"), scan = "H\x15\4" + std::string(45, '\0');
  put<std::uint16_t>(version, 4, length);
  put<std::int32_t>(scan, 8, shape.traces);
  for (const double number : {2e8, 1e8, window_ns * 1e-9, window_ns * 1e-9, 260.0, 0.003, spacing_m, 0.002, 0.05}) {
    scan += text("{:16E}", number);
  }
  const auto antenna = [&](std::string_view code, double y_m) {
    return record(text("{}{}{:16E}{:16E}{:16E} 3000", code, '\0', 0.0, y_m, 0.0));
  };
  std::string file = version + antenna("ATX", -0.09) + antenna("ARX", -0.025) + record(scan);
  for (int trace = 0; trace < shape.traces; ++trace)
    file += std::string("R\0\0\0", 4) + trace_of<std::int16_t>(shape, trace);
  return file;
}

std::string made_segy(Shape shape, std::endian order, int format_code) {
  std::string file = std::string(3200, '\x40') + std::string(400, '\0');
  put<std::uint16_t>(file, 3216, 1000 * window_ns / shape.samples, order);
  put<std::uint16_t>(file, 3220, shape.samples, order);
  put<std::uint16_t>(file, 3224, format_code, order);
  for (int trace = 0; trace < shape.traces; ++trace) {
    std::string header(240, '\0');
    // A line on a map grid, heading 3 east for 4 north, in millimetres.
    put<std::int16_t>(header, 70, -1000, order);
    put<std::int32_t>(header, 72, 500'000'000 + 12 * trace, order);
    put<std::int32_t>(header, 76, 700'000'000 + 16 * trace, order);
    put<std::uint16_t>(header, 114, shape.samples, order);
    file += header;
    if (format_code == 1) file += ibm_trace(shape, trace, order);
    if (format_code == 2) file += trace_of<std::int32_t>(shape, trace, 0, 0, order);
    if (format_code == 3) file += trace_of<std::int16_t>(shape, trace, 0, 0, order);
    if (format_code == 5) file += trace_of<float>(shape, trace, 0, 0, order);
    if (format_code == 8) file += trace_of<std::int8_t>(shape, trace, 0, 0, order);
  }
  return file;
}

std::string nmea(const std::string& fields) {
  unsigned sum = 0;
  for (const unsigned char letter : fields) sum ^= letter;
  return text("${}*{:02X}\r\n", fields, sum);
}

std::string gga(double north_m, double height_m) {
  constexpr double metres_per_minute_at_45_north = 1852.196;
  return nmea(text("GPGGA,120000,{:.7f},N,00300.0000,W,1,09,0.8,{:.2f},M,50.0,M,,",
                   4500 + north_m / metres_per_minute_at_45_north, height_m));
}

std::map<std::string, MadeFiles> every_made_format(Shape shape) {
  using enum std::endian;
  return {{"DZT, 8 bits", {{"line.dzt", made_dzt({.shape = shape, .bits = 8})}}},
          {"DZT, 16 bits", {{"line.dzt", made_dzt({.shape = shape})}}},
          {"DZT, 32 bits", {{"line.dzt", made_dzt({.shape = shape, .bits = 32, .long_header = true})}}},
          {"RD3", made_mala(shape)},
          {"RD7", made_mala(shape, 32)},
          {"IPRB, 16 bits", made_impulse_radar(shape, 16)},
          {"IPRB, 32 bits", made_impulse_radar(shape)},
          {"DT1, 16 bits", made_dt1(shape)},
          {"DT1, floats", made_dt1(shape, true)},
          {"IDS DT", {{"line.dt", made_ids(shape)}}},
          {"SEG-Y, IBM floats", {{"line.sgy", made_segy(shape, big, 1)}}},
          {"SEG-Y, 32 bits", {{"line.sgy", made_segy(shape, big, 2)}}},
          {"SEG-Y, 16 bits", {{"line.segy", made_segy(shape, big, 3)}}},
          {"SEG-Y, 8 bits", {{"line.sgy", made_segy(shape, little, 8)}}},
          {"SEG-Y, floats", {{"line.sgy", made_segy(shape, big)}}},
          {"SEG-Y, little-endian floats", {{"line.sgy", made_segy(shape, little)}}}};
}

}  // namespace rootecho::testing
