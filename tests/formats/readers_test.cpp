#include <limits>

#include "formats/limits.hpp"
#include "formats/opened.hpp"
#include "formats/pixels.hpp"
#include "radargram/text.hpp"

namespace rootecho::testing {
namespace {

constexpr Shape shape{12, 100};

std::string& radar_file_of(MadeFiles& files) {
  return std::ranges::find_if(files, [](const auto& file) { return formats::format_of(file.first); })->second;
}

TEST(Readers, EveryFormatGivesItsSamplesAndAxes) {
  for (const auto& [name, files] : every_made_format(shape)) {
    SCOPED_TRACE(name);
    const Opened opened(files);
    const Radargram line = opened.radargram();
    EXPECT_EQ(std::pair(line.traces, line.samples), std::pair(shape.traces, shape.samples));
    EXPECT_TRUE(holds_made_values(line));
    EXPECT_NEAR(line.time_window_ns(), 50, 1e-9);
    EXPECT_THAT(line.axes.trace_spacing_m, Optional(DoubleNear(0.02, 1e-9)));
    EXPECT_THAT(line.axes.positions_m, IsEmpty());
    EXPECT_THAT(opened.warnings(), IsEmpty());
    EXPECT_TRUE(holds_made_values(value_of(read_stretch(opened.line(), 5, 3)), 0, 5));
    EXPECT_FALSE(read_stretch(opened.line(), 10, 3));
  }
}

TEST(Readers, ALineLongerThanOneBlockIsReadWhole) {
  const Opened opened("long.dzt", made_dzt({.shape = {300, 512}, .bits = 32, .channels = 2, .marks = {255, 256, 299}}));
  EXPECT_TRUE(holds_made_values(opened.radargram(1), 1));
  EXPECT_THAT(opened.info().marks, ElementsAre(255, 256, 299));
}

TEST(Readers, ACutLastTraceLeavesTheWholeOnesAndAWarning) {
  for (auto [name, files] : every_made_format(shape)) {
    SCOPED_TRACE(name);
    radar_file_of(files).resize(radar_file_of(files).size() - 31);
    const Opened opened(files);
    EXPECT_EQ(opened.info().traces, shape.traces - 1);
    EXPECT_TRUE(holds_made_values(opened.radargram()));
    EXPECT_THAT(opened.warnings(), ::testing::Contains(HasSubstr("cut short")));
  }
}

TEST(Readers, AFileWithNoTraceIsRefusedByName) {
  for (const auto& [name, whole] : every_made_format(shape)) {
    for (const int kept_bytes : {0, 3, 99}) {
      MadeFiles files = whole;
      radar_file_of(files).resize(kept_bytes);
      const Error error = Opened(files).error();
      EXPECT_EQ(error.kind, ErrorKind::unreadable) << name << ": " << error.cause;
      EXPECT_THAT(error.file, HasSubstr("line"));
    }
  }
}

TEST(Readers, AFileOfAnotherKindIsRefused) {
  std::string prose;
  while (prose.size() < 200'000) prose += "Notes from the field.\n";
  for (const std::string extension : {"dzt", "dt", "sgy", "out", "png", "jpg"}) {
    EXPECT_EQ(Opened("notes." + extension, prose).error().file, "notes." + extension);
  }
  TestFiles files;
  EXPECT_THAT(formats::open_recording(files, {files.add("notes.txt", prose)}).error().cause, HasSubstr(".dzt, .rd3"));
}

TEST(Readers, FloatsThatAreNoNumbersBecomeZero) {
  MadeFiles files = made_dt1({}, true);
  put(files["line.dt1"], 128, std::numeric_limits<float>::quiet_NaN());
  put(files["line.dt1"], 132, -std::numeric_limits<float>::infinity());
  put(files["line.dt1"], 136, 0.125F);
  const Radargram line = Opened(files).radargram();
  EXPECT_THAT(line.trace(0).first(3), ElementsAre(0, 0, 0.125F));
}

TEST(Dzt, ChannelsAreSeparateWithTheirOwnWindowAndAntenna) {
  for (const DztPlan& plan : {DztPlan{.channels = 2}, DztPlan{.bits = 32, .channels = 4, .long_header = true}}) {
    const Opened opened("line.dzt", made_dzt(plan));
    ASSERT_EQ(opened.recording().channels.size(), plan.channels);
    for (int channel = 0; channel < plan.channels; ++channel) {
      EXPECT_TRUE(holds_made_values(opened.radargram(channel), channel));
      EXPECT_EQ(opened.radargram(channel).time_window_ns(), 50 * (channel + 1));
      EXPECT_EQ(opened.info(channel).antenna_name, text("antenna {}", channel));
    }
  }
}

TEST(Dzt, AWrongCountOfChannelsIsNotMisread) {
  std::string file = made_dzt({.shape = {100, 64}});
  put<std::uint16_t>(file, 52, 2);
  EXPECT_THAT(Opened("line.dzt", file).error().cause, HasSubstr("channels"));
}

TEST(Dzt, TagsAreMarksAndNotSignal) {
  for (const int bits : {8, 16, 32}) {
    const Opened opened("line.dzt", made_dzt({.bits = bits, .marks = {0, 4, 11}}));
    EXPECT_THAT(opened.info().marks, ElementsAre(0, 4, 11));
    const Radargram line = opened.radargram();
    EXPECT_THAT(line.trace(4).first(3), ::testing::Each(made_value(4, 2)));
  }
}

TEST(Dzt, SignalInTheTagWordsGivesNoMarks) {
  std::string file = made_dzt({.shape = {256, 16}});
  for (int trace = 0; trace < 256; ++trace) put<std::uint16_t>(file, 1024 + 32 * trace + 2, 256 * trace + 5);
  EXPECT_THAT(Opened("line.dzt", file).info().marks, IsEmpty());
}

TEST(Dzt, AnyAntennaNameOpensAsValidText) {
  const std::map<std::string, std::string> names{{"SS MINI #454\n", "SS MINI #454"},
                                                 {"fourteen chars", "fourteen chars"},
                                                 {"caf\xE9 \xFF", "caf\uFFFD \uFFFD"},
                                                 {"天线", "天线"}};
  for (const auto& [written, shown] : names) {
    std::string file = made_dzt();
    file.replace(98, 14, written + std::string(14 - written.size(), '\0'));
    file[112] = 'x';
    const ChannelInfo info = Opened("line.dzt", file).info();
    EXPECT_EQ(info.antenna_name, shown);
    EXPECT_FALSE(info.antenna.frequency_mhz);
  }
}

TEST(Dzt, OnlyANameThatMeansOneModelGivesASeparation) {
  EXPECT_EQ(Opened("a.dzt", made_dzt().replace(98, 10, "1.5/1.6GHz")).info().antenna.separation_m, 0.058);
  EXPECT_FALSE(Opened("a.dzt", made_dzt().replace(98, 10, "900MHz    ")).info().antenna.separation_m);
}

TEST(Dzt, APermittivityOfZeroOrOneIsNotGiven) {
  std::string file = made_dzt();
  EXPECT_EQ(Opened("line.dzt", file).info().header_permittivity, 6.25);
  for (const float typed : {0.0F, 1.0F, std::numeric_limits<float>::quiet_NaN()}) {
    put(file, 54, typed);
    EXPECT_FALSE(Opened("line.dzt", file).info().header_permittivity);
  }
}

TEST(Dt1, AGatherIsViewableAndSaidToBeOne) {
  const Opened opened(edited(made_dt1(), "line.hd", "Reflection", "CMP/WARR"));
  EXPECT_EQ(opened.info().acquisition, Acquisition::gather);
  EXPECT_TRUE(holds_made_values(opened.radargram()));
  EXPECT_THAT(opened.warnings(), ElementsAre(HasSubstr("gather")));
}

TEST(Dt1, TraceHeadersGiveMarksAndElevations) {
  MadeFiles files = edited(made_dt1(), "line.hd", "= m\r", "= ft\r");
  constexpr int record = 128 + 2 * 16;
  for (const int trace : {3, 4, 5}) files["line.dt1"].replace(trace * record + 100, 2, "F1");
  put(files["line.dt1"], record + 12, 10.0F);
  const ChannelInfo info = Opened(files).info();
  EXPECT_THAT(info.marks, ElementsAre(3));
  EXPECT_FLOAT_EQ(info.elevations_m.at(1), 3.048F);
}

TEST(Ids, AntennaRecordsGiveFrequencyAndSeparation) {
  const ChannelInfo info = Opened("line.dt", made_ids(shape)).info();
  EXPECT_EQ(info.antenna_name, "3000 MHz");
  EXPECT_THAT(info.antenna.separation_m, Optional(DoubleNear(0.065, 1e-9)));
}

TEST(Segy, ExtraTextIsSkippedAndUnequalTracesAreRefused) {
  std::string extended = made_segy();
  extended[3500] = 1;
  put<std::int16_t>(extended, 3504, 2, std::endian::big);
  EXPECT_TRUE(holds_made_values(Opened("line.sgy", extended.insert(3600, 6400, ' ')).radargram()));
  std::string unequal = made_segy();
  put<std::uint16_t>(unequal, 3600 + 240 + 4 * 16 + 114, 20, std::endian::big);
  EXPECT_THAT(Opened("line.sgy", unequal).error().cause, HasSubstr("differ in length"));
}

TEST(Segy, CoordinatesInArcSecondsAreFixes) {
  std::string file = made_segy({}, std::endian::little);
  for (int trace = 0; trace < 12; ++trace) {
    const int record = 3600 + trace * (240 + 4 * 16);
    put<std::int32_t>(file, record + 72, -3 * 3'600'000);
    put<std::int32_t>(file, record + 76, 45 * 3'600'000 + 10 * trace);
    put<std::int16_t>(file, record + 88, 2);
  }
  const ChannelInfo info = Opened("line.sgy", file).info();
  EXPECT_DOUBLE_EQ(info.fixes.at(0).longitude_deg, -3);
  EXPECT_THAT(info.axes.trace_spacing_m, Optional(DoubleNear(0.3087, 1e-4)));
}

std::string png_of(const formats::Pixels& pixels) {
  const Bytes file = formats::encode_png(pixels);
  return {file.begin(), file.end()};
}

TEST(Pictures, APixelIsASampleAndThereIsNoTimeUnlessGiven) {
  const std::string png = png_of({2, 4, 1, {0, 1, 128, 129, 255, 254, 7, 8}});
  const Opened opened("scan.PNG", png);
  EXPECT_THAT(opened.radargram().values, ElementsAre(-128, 0, 127, -121, -127, 1, 126, -120));
  EXPECT_EQ(opened.info().acquisition, Acquisition::picture);
  EXPECT_FALSE(opened.info().axes.timed || opened.info().axes.trace_spacing_m);
  const Axes given = Opened("scan.jpg", png, {.time_window_ns = 8}).info().axes;
  EXPECT_TRUE(given.timed);
  EXPECT_EQ(given.sample_interval_ns, 2);
  EXPECT_EQ(Opened("line.dzt", made_dzt(), {.time_window_ns = 8}).radargram().time_window_ns(), 50);
}

TEST(Pictures, ColourIsReadAsBrightnessWithAWarning) {
  const Opened grey("a.png", png_of({1, 4, 4, Bytes(16, 200)}));
  EXPECT_THAT(grey.radargram().values, ::testing::Each(72));
  EXPECT_THAT(grey.warnings(), IsEmpty());
  const Opened coloured("a.png", png_of({1, 4, 3, {255, 0, 0, 0, 0, 255, 255, 0, 0, 9, 9, 9}}));
  EXPECT_THAT(coloured.warnings(), ElementsAre(HasSubstr("colour")));
}

/// A file of any size that holds a header and then zeros, and counts what is read of it.
struct HugeFile final : FileReader {
  std::string header;
  mutable std::size_t bytes_read = 0;

  Result<void> read(const FileRef& /*file*/, std::uint64_t offset, std::span<std::uint8_t> bytes) const override {
    bytes_read += bytes.size();
    for (std::uint8_t& byte : bytes) byte = offset < header.size() ? header[offset++] : 0;
    return {};
  }
};

TEST(Limits, AFilePastOneIsRefusedAfterReadingLittle) {
  const auto expect_refused = [](const std::string& path, std::string header, std::uint64_t size) {
    HugeFile file;
    file.header = std::move(header);
    const auto outcome = formats::open_recording(file, {{path, "", size}, {{"line.rad", "", size}}});
    ASSERT_FALSE(outcome) << path;
    EXPECT_EQ(outcome.error().kind, ErrorKind::too_large) << outcome.error().message();
    EXPECT_THAT(outcome.error().cause, HasSubstr("limit"));
    EXPECT_LE(file.bytes_read, 4096);
  };
  std::string many_samples = made_dzt(), many_channels = made_dzt(), many_pixels = png_of({2, 4, 1, Bytes(8)});
  put<std::uint16_t>(many_samples, 4, 65535);
  put<std::uint16_t>(many_channels, 52, 65535);
  put<std::uint32_t>(many_pixels, 16, 20'000, std::endian::big);
  put<std::uint32_t>(many_pixels, 20, 20'000, std::endian::big);
  expect_refused("samples.dzt", many_samples, 1 << 30);
  expect_refused("channels.dzt", many_channels, 1 << 30);
  expect_refused("traces.dzt", made_dzt(), 1 << 30);
  expect_refused("bytes.dzt", made_dzt(), formats::limits::radar_file_bytes + 1);
  expect_refused("header.rd3", "", 1 << 30);
  expect_refused("bytes.png", many_pixels, 1 << 30);
  expect_refused("pixels.png", many_pixels, many_pixels.size());
}

/// Serves one array, as the host does for a merged gprMax file.
struct Hdf5Files final : TestFiles {
  Hdf5Array array{{4, 2}, {1, 2, 3, 4, 5, 6, 7, 8}, {{"dt", {5e-12}}}};
  mutable std::string first_choice;

  Result<Hdf5Array> read_hdf5(const FileRef& /*file*/, const std::vector<std::string>& datasets,
                              std::size_t /*max_values*/) const override {
    first_choice = datasets.front();
    return array;
  }
};

TEST(GprMax, TheInputFileGivesTheGeometry) {
  Hdf5Files files;
  const FileRef output = files.add("model_merged.out", "\x89HDF\r\n\x1A\n");
  const std::string model =
      "#dx_dy_dz: 0.002 0.002 0.002\n#waveform: ricker 1 1.5e9 pulse\n#hertzian_dipole: y 0.04 0.17 0 pulse\n"
      "#rx: 0.08 0.17 0\n#src_steps: 0.0045 0 0\n#rx_steps: 0.0045 0 0\n";
  const auto open_with = [&](const std::string& input) {
    return value_of(
        formats::open_recording(files, formats::group_files({{output, files.add("model.in", input)}}).groups.at(0)));
  };
  const Radargram line = whole_line(open_with(model).channels.at(0));
  EXPECT_EQ(files.first_choice, "/rxs/rx1/Ey");
  EXPECT_THAT(line.values, ElementsAre(1, 3, 5, 7, 2, 4, 6, 8));
  EXPECT_DOUBLE_EQ(line.axes.sample_interval_ns, 0.005);
  EXPECT_THAT(line.axes.trace_spacing_m, Optional(DoubleNear(0.004, 1e-12))) << "steps are whole cells";
  EXPECT_THAT(line.antenna.separation_m, Optional(DoubleNear(0.04, 1e-12)));
  EXPECT_EQ(open_with(replaced(model, "#src_steps", "no")).info().channels.at(0).acquisition, Acquisition::gather);

  const RecordingInfo alone = value_of(formats::open_recording(files, {output})).info();
  EXPECT_FALSE(alone.channels.at(0).axes.trace_spacing_m);
  EXPECT_THAT(alone.warnings, ElementsAre(HasSubstr(".in")));
  files.array.shape = {8};
  EXPECT_THAT(formats::open_recording(files, {output}).error().cause, HasSubstr("Merge"));
}

}  // namespace
}  // namespace rootecho::testing
