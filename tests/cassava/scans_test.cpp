#include <gmock/gmock.h>

#include "cassava/descriptors.hpp"
#include "cassava/estimate.hpp"
#include "cassava/plant_table.hpp"
#include "cassava/plants.hpp"
#include "cassava/sample.hpp"
#include "cassava/scan_files.hpp"
#include "cassava/shape.hpp"
#include "formats/pixels.hpp"
#include "project/cassava_trial.hpp"
#include "radargram/random.hpp"
#include "radargram/text.hpp"
#include "support/test_files.hpp"

namespace rootecho::cassava {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const Scan& simulated() {
  static const Scan scan = sample_scan(0);
  return scan;
}

std::vector<FileRef> named(const std::vector<std::string>& paths) {
  std::vector<FileRef> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) files.push_back({.path = path});
  return files;
}

/// A scan of small pictures whose grey is twice the slice's number, plus 1 in every other column.
class ReadingScans : public ::testing::Test {
 protected:
  static constexpr int columns = 140, rows = 7;

  void add(Side side, int number, int components = 1, int width = columns) {
    formats::Pixels pixels{width, rows, components};
    for (int pixel = 0; pixel < width * rows; ++pixel)
      pixels.values.insert(pixels.values.end(), components, 2 * number + pixel % 2);
    add(side, number, formats::encode_png(pixels));
  }
  void add(Side side, int number, Bytes bytes) {
    scan.files.push_back(files.add(slice_file_name({"row", side, number}), std::move(bytes)));
  }

  testing::TestFiles files;
  CassavaScan scan{.name = "row"};
};

TEST_F(ReadingScans, EveryPixelFormatGivesTheSameGreys) {
  for (int number = 1; number <= 64; ++number) {
    add(Side::left, number);
    add(Side::right, number, 1 + number % 4);
  }
  const Scan read = read_scan(files, scan).value();
  EXPECT_EQ(read.sides[0]->pixels, read.sides[1]->pixels);
  EXPECT_EQ(read.sides[0]->slice(10)(1, 0), 21);
  EXPECT_THAT(read.warnings, ElementsAre());
}

TEST_F(ReadingScans, WhatIsLostIsFilledInAndNamed) {
  for (const int number : {1, 2, 3, 4, 8, 9, 10, 12, 14, 15}) add(Side::left, number);
  add(Side::left, 5, Bytes{1, 2, 3});
  add(Side::left, 11, 1, columns + 1);
  Bytes red(columns * rows * 3);
  red[0] = 255;
  add(Side::left, 13, formats::encode_png({columns, rows, 3, red}));

  const Scan read = read_scan(files, scan).value();
  for (int number = 1; number <= 15; ++number) EXPECT_EQ(read.sides[0]->slice(number)(0, 0), 2 * number);
  EXPECT_THAT(read.warnings, ElementsAre(HasSubstr("3 left slice(s) left out, starting with row_L_005.png"),
                                         HasSubstr("5-7, 11, 13 missing"), HasSubstr("16-64 missing"),
                                         HasSubstr("right side cannot be used")));
  const MeasuredScan measured = measure_scan(read, scan, {});
  EXPECT_THAT(measured.unfamiliar, HasSubstr("140 x 7"));
  EXPECT_TRUE(std::isfinite(measured.plants[6].volume));
}

TEST_F(ReadingScans, TooFewOrBlankSlicesAreRefused) {
  for (int number = 1; number <= 10; ++number)
    add(Side::left, number, formats::encode_png({columns, rows, 1, Bytes(columns * rows, 128)}));
  add(Side::right, 1);
  const auto read = read_scan(files, scan);
  ASSERT_FALSE(read);
  EXPECT_THAT(read.error().message(),
              ::testing::AllOf(HasSubstr("row: "), HasSubstr("blank"), HasSubstr("8 are needed")));
}

TEST(GroupingScans, JoinsSidesAndKeepsNamesakesApart) {
  const auto grouped =
      group_scans(named({"left/row_2_L_001.png", "right/row_2_r_1.PNG", "may/a/a_L_001.png", "june/a/a_L_001.png",
                         "plot/L_7.png", "._row_2_L_001.png", "photo.png", "b_L_x.png", "plants.csv"}));
  std::vector<std::string> found;
  for (const CassavaScan& scan : grouped.scans) found.push_back(scan.name + ":" + std::to_string(scan.files.size()));
  EXPECT_THAT(found, ElementsAre("june/a:1", "may/a:1", "plot:1", "row_2:2"));
  EXPECT_EQ(grouped.tables.size(), 1);
  EXPECT_THAT(grouped.warnings, Contains(HasSubstr("photo.png and 1 more")));
}

TEST(GroupingScans, ATableMayNameAScanByItsFolder) {
  CassavaTrial trial{.scans =
                         group_scans(named({"renamed/a_L_001.png", "both/b_L_001.png", "both/c_L_001.png"})).scans};
  set_plants(trial, {{.scan = "renamed"}, {.scan = "both"}});
  EXPECT_EQ(trial.scans[0].name, "renamed");
  EXPECT_EQ(trial.scans[1].name, "b");
}

TEST(PlantTable, ReadsOptionalColumnsAndNamesABadRow) {
  const auto read = [](std::vector<std::string> row) {
    return read_plant_rows(
        {"plants.csv", {"FolderName", "PlantNumber", "Side", "Start", "End", "RootVolume"}, {std::move(row)}});
  };
  const PlantRow row = read({"a", "2", "right", "", "", "NA"}).value().front();
  EXPECT_EQ(row.id, "a_R2");
  EXPECT_FALSE(row.slices || row.volume);
  EXPECT_THAT(read({"a", "8", "L", "", "", ""}).error().message(), HasSubstr("plants.csv: row 2: PlantNumber"));
  EXPECT_THAT(read({"a", "1", "top", "", "", ""}).error().cause, HasSubstr("Side"));
  EXPECT_THAT(read({"a", "1", "L", "9", "3", ""}).error().cause, HasSubstr("Start"));
  EXPECT_THAT(read({"a", "1", "L", "", "", "-1"}).error().cause, HasSubstr("negative"));
}

/// The harvest of plants p0, p1 and so on, under a heading as people write it.
Result<std::vector<PlantRow>> harvest_of(const std::vector<std::string>& volumes) {
  Table table{"harvest.csv", {"id", "Root volume (ml)"}};
  for (const std::string& volume : volumes) table.rows.push_back({text("p{}", table.rows.size()), volume});
  return read_harvest_rows(table, std::vector<PlantRow>{{"p0", "a", Side::right, 3}});
}

TEST(HarvestTable, FindsPlantsByIdAndKeepsOnlyVolumes) {
  const std::vector<PlantRow> rows = harvest_of({"1,5", "#N/A", "2,125"}).value();
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(std::tuple(rows[0].scan, rows[0].number, rows[0].volume), std::tuple("a", 3, 1.5));
  EXPECT_EQ(std::tuple(rows[1].scan, rows[1].volume), std::tuple("", 2.125));
  EXPECT_THAT(harvest_of({""}).error().cause, HasSubstr("no volumes"));
}

TEST(HarvestTable, NeverTakesThousandsForDecimals) {
  for (const std::vector<std::string>& volumes : std::vector<std::vector<std::string>>{
           {"900", "1,250"}, {"900", "1.250"}, {"0.5", "1,250"}, {"0,5", "1.250"}, {"2,500", "1,250"}})
    EXPECT_THAT(harvest_of(volumes).error().message(), HasSubstr("harvest.csv: row 3: RootVolume is '1")) << volumes[0];
  EXPECT_EQ(harvest_of({"1.250", "2"}).value()[0].volume, 1.25);
  EXPECT_EQ(harvest_of({"1.250", "900", "0.25"}).value()[0].volume, 1.25);
}

TEST(HarvestTable, TakesTheHarvestFromATableOfResultsAndNeverTheEstimate) {
  Table results{
      "r.csv", {"ID", "volume", "volume_low", "scan", "left_plant", "harvested"}, {{"x", "2", "1", "a", "4", "7"}}};
  const PlantRow row = read_harvest_rows(results, {}).value().front();
  EXPECT_EQ(std::tuple(row.scan, row.number, row.volume), std::tuple("a", 4, 7.0));
  results.columns.pop_back();
  EXPECT_THAT(read_harvest_rows(results, {}).error().cause, HasSubstr("RootVolume"));
}

TEST(Plants, AreFoundAndPairedOnBothSides) {
  const auto truth = sample_plants(0);
  for (const MeasuredPlant& plant : place_plants(simulated(), {}, {})) {
    const SimulatedPlant& known = truth[plant.number - 1];
    EXPECT_NEAR(plant.views[0]->column, known.column, 15);
    EXPECT_NEAR(plant.views[1]->column, simulated().sides[1]->columns - known.column, 15);
    EXPECT_NEAR(plant.views[0]->slices.first, known.apex_slice + 7, 7);
  }
}

TEST(Plants, CorrectionsComeBeforeTheTable) {
  const std::vector<PlantRow> rows{{.side = Side::right, .number = 2, .slices = SliceRange{10, 99}, .genotype = "A"},
                                   {.number = 6, .slices = SliceRange{5, 6}}};
  CassavaScan given{.corrections = {{6, Side::left, 700, SliceRange{30, 35}}}};
  const auto plants = place_plants(simulated(), given, rows);
  EXPECT_EQ(plants[5].views[0]->column, 700);
  EXPECT_EQ(plants[5].views[0]->slices.first, 30);
  EXPECT_EQ(plants[5].views[1]->slices.last, 64);
  EXPECT_EQ(plants[0].genotype, "A");

  given.same_direction = true;
  EXPECT_EQ(place_plants(simulated(), given, rows)[1].views[1]->slices.first, 10);
}

TEST(Descriptors, IgnoreSlicesBelowTheCut) {
  Scan deeper = simulated();
  for (std::optional<Stack>& stack : deeper.sides) {
    stack->slices.last += 2;
    stack->pixels.insert(stack->pixels.end(), 2 * stack->columns * stack->rows, 7);
  }
  const MeasuredPlant cut = measure_scan(simulated(), {}, {}).plants[3], whole = measure_scan(deeper, {}, {}).plants[3];
  EXPECT_EQ(cut.descriptors.size(), descriptor_names().size());
  EXPECT_EQ(cut.descriptors, whole.descriptors);
  EXPECT_EQ(cut.volume, whole.volume);
}

TEST(Descriptors, MeasureTheDipOfPlaneEchoes) {
  const auto dips = [](double slices_per_column) {
    Stack stack{plant_window_columns, 7, {1, 8}};
    for (int pixel = 0; pixel < stack.columns * stack.rows * 8; ++pixel) {
      const auto slice = pixel / (stack.columns * stack.rows);
      stack.pixels.push_back(std::lround(2 * (slice + slices_per_column * (pixel % stack.columns))));
    }
    const std::vector<float> found = describe_view(stack, {});
    const auto share = [&](const std::string& family) {
      const std::vector<std::string>& names = descriptor_names();
      return std::lround(found.at(std::ranges::find(names, family + ", slices 1-8") - names.begin()));
    };
    return std::array{share("Fine dips over 0.3"), share("Broad dips over 0.6"), share("Cross dips")};
  };
  EXPECT_THAT(dips(0), ElementsAre(0, 0, 0));
  EXPECT_THAT(dips(0.45), ElementsAre(1, 0, 0));
  EXPECT_THAT(dips(0.9), ElementsAre(1, 1, 0));
}

TEST(Shape, HuMomentsSurviveTurningAndOnlyTheLastSeesAMirror) {
  Random random(1);
  const Eigen::ArrayXXf picture = Eigen::ArrayXXf::NullaryExpr(9, 5, [&] { return std::pow(random.uniform(), 6); });
  const auto moments = hu_moments(picture), mirrored = hu_moments(picture.transpose());
  const auto turned = hu_moments(picture.transpose().colwise().reverse());
  for (std::size_t index = 0; index < moments.size(); ++index) {
    EXPECT_NEAR(turned[index] / moments[index], 1, 1e-6);
    EXPECT_NEAR(mirrored[index] / moments[index], index == 6 ? -1 : 1, 1e-6);
  }
  EXPECT_NEAR(hu_moments(Eigen::ArrayXXf::Ones(50, 50))[0], 1.0 / 6, 1e-3);
}

TEST(Shape, ContoursAreThoseOfTheLargestRegion) {
  Eigen::ArrayXX<bool> mask = Eigen::ArrayXX<bool>::Zero(10, 6);
  mask.block(0, 1, 4, 3) = true;
  mask(4, 4) = true;
  const Contours contours = measure_contours(mask);
  EXPECT_EQ(std::tuple(contours.count, contours.area, contours.perimeter, contours.extent), std::tuple(2, 12, 14, 1.0));
}

TEST(NetworkPictures, AreCentredOnTheRangeAndRepeatALoneSide) {
  Scan scan = simulated();
  scan.sides[0].reset();
  const MeasuredPlant plant{.views = {std::nullopt, PlantView{300, {25, 35}}}};
  const Bytes pictures = network_pictures(scan, plant, VolumeModel::crops);
  constexpr int picture_size = network_pixels * network_pixels, side_size = network_slices * picture_size;
  ASSERT_EQ(pictures.size(), 2 * side_size);
  EXPECT_TRUE(std::ranges::equal(std::span(pictures).first(side_size), std::span(pictures).last(side_size)));
  for (int column = 0; column < network_pixels; ++column)
    EXPECT_EQ(pictures[10 * picture_size + column], scan.sides[1]->slice(30)(300 - 64 + column, 0));
}

}  // namespace
}  // namespace rootecho::cassava
