#include "formats/opened.hpp"
#include "radargram/text.hpp"

namespace rootecho::testing {
namespace {

TEST(HeaderFiles, AMissingOneIsNamed) {
  for (const auto& [radar, header] : std::map<std::string, std::string>{
           {"job/a.rd3", "a.rad"}, {"B.RD7", "B.RAD"}, {"LINE 1.DT1", "LINE 1.HD"}, {"c_0.iprb", "c_0.iprh"}}) {
    const Error error = Opened(radar, std::string(4096, '\0')).error();
    EXPECT_EQ(error.kind, ErrorKind::missing_file);
    EXPECT_THAT(error.message(), ::testing::AllOf(HasSubstr(radar), HasSubstr(header)));
  }
}

std::vector<std::string> as_people_save_it(const std::string& clean) {
  std::string reversed;
  for (const std::string_view line : split(clean, '\n')) reversed.insert(0, std::string(line) + '\n');
  return {reversed,
          replaced(clean, "\r\n", "\n"),
          replaced(clean, "\r\n", "\r"),
          replaced(clean, "\r\n", " \t\r\r\n\n"),
          replaced(clean, ".", ","),
          replaced(clean, " ", "  "),
          lower_case(clean),
          "\xEF\xBB\xBF" + clean,
          "SITE:for\xEAt = 1\r\n" + clean + "\x1A",
          std::string(trimmed(clean))};
}

TEST(HeaderFiles, OrderLineEndsCaseAndDecimalCommasChangeNothing) {
  for (auto [path, files] : std::map<std::string, MadeFiles>{
           {"line.rad", made_mala()}, {"line.hd", made_dt1()}, {"line_0.iprh", made_impulse_radar()}}) {
    for (const std::string& variant : as_people_save_it(files[path])) {
      SCOPED_TRACE(variant);
      files[path] = variant;
      const Opened opened(files);
      EXPECT_TRUE(holds_made_values(opened.radargram()));
      EXPECT_EQ(opened.radargram().time_window_ns(), 50);
      EXPECT_EQ(opened.info().axes.trace_spacing_m, 0.02);
      EXPECT_EQ(opened.info().antenna.separation_m, 0.18);
      EXPECT_THAT(opened.warnings(), IsEmpty());
    }
  }
}

TEST(HeaderFiles, FeetBecomeMetresAndUnknownUnitsDoNot) {
  const ChannelInfo feet = Opened(edited(made_dt1(), "line.hd", "= m\r", "= ft\r")).info();
  EXPECT_EQ(feet.axes.trace_spacing_m, 0.02 * 0.3048);
  EXPECT_EQ(feet.antenna.separation_m, 0.18 * 0.3048);
  const Opened unknown(edited(made_dt1(), "line.hd", "= m\r", "= paces\r"));
  EXPECT_FALSE(unknown.info().axes.trace_spacing_m);
  EXPECT_THAT(unknown.warnings(), ElementsAre(HasSubstr("paces")));
}

TEST(HeaderFiles, WhatIsWrongInOneIsSaid) {
  EXPECT_THAT(Opened(edited(made_mala(), "line.rad", "SAMPLES:16", "SAMPLES:many")).error().message(),
              HasSubstr("line.rad: SAMPLES is \"many\""));
  EXPECT_THAT(Opened(edited(made_dt1(), "line.hd", "TOTAL TIME", "ALL")).error().cause, HasSubstr("TOTAL TIME WINDOW"));
  EXPECT_THAT(Opened(edited(made_dt1(), "line.hd", "= 16", "= 32")).error().cause, HasSubstr("HD file says 32"));
  EXPECT_THAT(Opened(edited(made_mala(), "line.rad", "TRACE:12", "TRACE:20")).warnings(),
              ElementsAre(HasSubstr("counts 20 traces")));
  EXPECT_THAT(Opened(edited(made_mala(), "line.rad", "0.020000", "2 cm")).warnings(),
              ElementsAre(HasSubstr("\"2 cm\"")));
  const Opened doubled(edited(made_mala(), "line.rad", "WINDOW: 50", "WINDOW: 100"));
  EXPECT_EQ(doubled.radargram().time_window_ns(), 50);
  EXPECT_THAT(doubled.warnings(), ElementsAre(HasSubstr("TIMEWINDOW is 100 ns")));
}

TEST(HeaderFiles, ALeftOverIntervalInTimeModeIsNoDistance) {
  const auto mala = edited(made_mala(), "line.rad", "FLAG:1\r\nTIME FLAG:0", "FLAG:0\r\nTIME FLAG:1");
  EXPECT_FALSE(Opened(mala).info().axes.trace_spacing_m);
  EXPECT_FALSE(Opened(edited(made_impulse_radar(), "line_0.iprh", "wheel", "time")).info().axes.trace_spacing_m);
}

std::vector<std::string> grouped(const std::vector<std::string>& paths) {
  std::vector<FileRef> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) files.push_back({path});
  const GroupFiles::Reply reply = formats::group_files(files);
  std::vector<std::string> lines;
  for (const FileGroup& group : reply.groups) {
    lines.push_back(group.main.path);
    for (const FileRef& sidecar : group.sidecars) lines.back() += " + " + sidecar.path;
  }
  for (const FileRef& sidecar : reply.lone_sidecars) lines.push_back("lone " + sidecar.path);
  for (const FileRef& other : reply.others) lines.push_back("other " + other.path);
  return lines;
}

TEST(Grouping, SidecarsAreFoundWhateverTheNameAndCase) {
  EXPECT_THAT(grouped({"a.Dzt", "A.DZG", "b.dzt.dzt", "b.dzx", "测线 1.RD3", "测线 1.rad", "x/c.dt1", "y/c.hd"}),
              ElementsAre("a.Dzt + A.DZG", "b.dzt.dzt + b.dzx", "x/c.dt1", "测线 1.RD3 + 测线 1.rad", "lone y/c.hd"));
  EXPECT_THAT(grouped({"a.dt1", "A.DT1", "A.HD", "a.hd"}), ElementsAre("A.DT1 + A.HD", "a.dt1 + a.hd"));
  EXPECT_THAT(grouped({"p_0.iprb", "p_1.iprb", "p_0.iprh", "p.cor", "p.iprh"}),
              ElementsAre("p_0.iprb + p_0.iprh + p.cor", "p_1.iprb + p.cor", "lone p.iprh"));
  EXPECT_THAT(grouped({"line10.dzt", "line2.dzt"}), ElementsAre("line2.dzt", "line10.dzt"));
}

TEST(Grouping, ASidecarGivenAgainReplacesTheEarlierOne) {
  const std::vector<FileRef> files{{"a.rd3"}, {"a.rad", "old"}, {"a.rad", "new"}};
  EXPECT_EQ(formats::group_files(files).groups.at(0).sidecars.at(0).key, "new");
}

TEST(Grouping, PhotosAndSystemFilesAreNoLines) {
  EXPECT_THAT(grouped({"job/._a.dzt", "__MACOSX/job/a.dzt", "job/a.dzt", "job/photos/site.jpg"}),
              ElementsAre("job/a.dzt", "other job/._a.dzt", "other __MACOSX/job/a.dzt", "other job/photos/site.jpg"));
  EXPECT_THAT(grouped({"b.png", "a.JPG", "a.txt"}), ElementsAre("a.JPG", "b.png", "other a.txt"));
}

}  // namespace
}  // namespace rootecho::testing
