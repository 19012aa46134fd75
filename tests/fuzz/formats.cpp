// A libFuzzer driver for every parser. `fuzz_formats --extension=dzg` mutates the DZG of a small, good survey, opens
// the survey, and checks what callers rely on. Other arguments are libFuzzer's.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iostream>

#include "formats/export.hpp"
#include "formats/pixels.hpp"
#include "project/json.hpp"
#include "support/lines.hpp"
#include "support/made_files.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);  // NOLINT

namespace rootecho::testing {
namespace {

/// 16 x 8 pixels of 4:2:0 colour, with the shortest tables that are valid.
std::string small_jpeg() {
  using namespace std::string_literals;
  const std::string quantisation = "\xFF\xDB\0\x43\0"s + std::string(64, '\1');
  const std::string frame = "\xFF\xC0\0\x11\x08\0\x08\0\x10\x03\x01\x22\0\x02\x11\0\x03\x11\0"s;
  const auto one_code = [](char table) { return "\xFF\xC4\0\x14"s + table + '\1' + std::string(16, '\0'); };
  const std::string scan = "\xFF\xDA\0\x0C\x03\x01\0\x02\0\x03\0\0\x3F\0\0\x0F"s;
  return "\xFF\xD8"s + quantisation + frame + one_code('\0') + one_code('\x10') + scan + "\xFF\xD9";
}

std::vector<MadeFiles> surveys() {
  const Shape shape{6, 8};
  const std::string rmc = nmea("GPRMC,120000,A,4500.0040,N,00300.0000,W,0.5,0,040127,,");
  const MadeFiles gssi{
      {"line.dzt", made_dzt({.shape = shape, .channels = 2, .traces_per_metre = 0, .marks = {1, 2, 5}})},
      {"line.dzg", "$GSSIS,0,-1\n" + gga(0) + "$GSSIS,3,-1\n" + gga(4) + "$GSSIS,9,-1\n" + rmc},
      {"line.dzx", "<DZX><File><WayPt><scan>2</scan><mark>User</mark></WayPt></File></DZX>"}};
  MadeFiles mala = made_mala(shape), with_gps = made_dt1(shape, true), with_gp2 = made_dt1(shape);
  mala["line.cor"] = "1\t2019-07-26\t16:58:43\t45.0\tN\t3.0\tW\t100\tM\t0.8\n9\t-\t-\t45.1\tN\t3.0\tW\t101\tM\t0.8\n";
  with_gps["line.gps"] = "Trace #1 at position 0\n" + gga(0) + "Trace #4 at position 1\n" + rmc;
  with_gp2["line.gp2"] = ";GPS\n1,0,0,0,\"" + gga(0) + "5,0,0,0,\"" + gga(3);
  const MadeFiles gprmax{
      {"line.out", "\x89HDF\r\n\x1A\n"},
      {"line.in",
       "#dx_dy_dz: 0.002 0.002 0.002\n#waveform: ricker 1 1.5e9 a\n#hertzian_dipole: z 0.04 0.17 0 a\n"
       "#rx: 0.08 0.17 0\n#src_steps: 0.002 0 0\n#rx_steps: 0.002 0 0\n"}};
  const Bytes png = formats::encode_png({4, 6, 3, Bytes(72, 90)});
  return {gssi,
          mala,
          made_impulse_radar(shape),
          with_gps,
          with_gp2,
          gprmax,
          {{"line.dt", made_ids({3, 100})}},
          {{"line.sgy", made_segy({3, 8}, std::endian::big, 1)}},
          {{"line.png", {png.begin(), png.end()}}},
          {{"line.jpg", small_jpeg()}}};
}

struct Files final : TestFiles {
  Result<Hdf5Array> read_hdf5(const FileRef& /*file*/, const std::vector<std::string>& /*datasets*/,
                              std::size_t /*max_values*/) const override {
    return Hdf5Array{{4, 2}, std::vector<float>(8), {{"dt", {5e-12}}}};
  }
};

void require(bool holds, std::string_view promise) {
  if (holds) return;
  std::cerr << "broken promise: " << promise << '\n';
  std::abort();
}

void require_utf8(const std::string& words) {
  require(parse_json(json_text(Json(words))).value() == words, "text is valid UTF-8");
}

void check_channel(const TraceSource& channel) {
  const ChannelInfo& info = channel.info();
  const auto finite = [](double value) { return std::isfinite(value); };
  const auto on_line = [&](double trace) { return trace >= 0 && trace < info.traces; };
  require_utf8(info.antenna_name);
  require(finite(info.axes.sample_interval_ns) && info.axes.sample_interval_ns > 0, "time runs forwards");
  require(finite(info.axes.trace_spacing_m.value_or(1)) && info.axes.trace_spacing_m.value_or(1) > 0,
          "so does distance");
  require(std::ranges::all_of(info.axes.positions_m, finite) && std::ranges::all_of(info.elevations_m, finite),
          "positions are finite");
  require(std::ranges::is_sorted(info.marks) && std::ranges::all_of(info.marks, on_line), "marks lie on the line");
  require(std::ranges::all_of(info.fixes, on_line, &Fix::trace), "fixes lie on the line");
  require(std::ranges::all_of(value_of(read_stretch(channel, info.traces - 1, 1)).values, finite),
          "samples are finite");
  constexpr int small_line = 1000;
  if (info.traces * std::int64_t{info.samples} < small_line && info.axes.timed) {
    require(formats::export_whole(channel, "dzt") && formats::export_whole(channel, "sgy"),
            "what opens can be written");
  }
}

/// Whether the survey opened.
bool open_and_check(const MadeFiles& survey) {
  Files files;
  std::vector<FileRef> all;
  for (const auto& [path, content] : survey) all.push_back(files.add(path, content));
  const auto opened = formats::open_recording(files, formats::group_files(all).groups.at(0));
  if (!opened) {
    require(!opened.error().file.empty() && opened.error().kind != ErrorKind::internal, "a refusal names the file");
    require_utf8(opened.error().cause);
    return false;
  }
  for (const Settings& settings : {Settings{}, Settings{.mark_spacing_m = 1}}) {
    const formats::Recording recording = value_of(formats::with_settings(*opened, settings));
    std::ranges::for_each(recording.warnings, require_utf8);
    check_channel(recording.channels.back());
  }
  return true;
}

MadeFiles survey;
std::string mutated_path;
std::string seed;

void choose_survey(std::string_view extension) {
  for (const MadeFiles& candidate : surveys()) {
    for (const auto& [path, content] : candidate) {
      if (extension_of(path) != extension || !survey.empty()) continue;
      survey = candidate;
      mutated_path = path;
      seed = content;
    }
  }
  require(!survey.empty(), "--extension= names a kind of file, such as dzt");
  require(open_and_check(survey), "the seed opens");
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer fixes these.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  constexpr std::string_view option = "--extension=";
  std::string_view extension;
  for (const std::string_view argument : std::span(*arguments, *count)) {
    if (argument.starts_with(option)) extension = argument.substr(option.size());
  }
  choose_survey(extension);
  return 0;
}

/// Starts again from the good file now and then, so that a run needs no corpus on disk.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned draw) {
  constexpr unsigned restart_every = 8;
  if (size < 2 || draw % restart_every == 0) {
    size = std::min(seed.size(), max_size);
    std::copy_n(seed.begin(), size, data);
  }
  return LLVMFuzzerMutate(data, size, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  survey[mutated_path].assign(data, data + size);
  open_and_check(survey);
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)

}  // namespace rootecho::testing
