#include "real.hpp"

#include <algorithm>
#include <fstream>
#include <set>
#include <stdexcept>

#include "formats/formats.hpp"
#include "radargram/statistics.hpp"
#include "support/test_files.hpp"

namespace rootecho::training {
namespace {

namespace fs = std::filesystem;

template <class Value>
Value or_throw(Result<Value> result) {
  if (!result) throw std::runtime_error(result.error().message());
  return std::move(*result);
}

Radargram read_file(const fs::path& path) {
  const testing::TestFiles files;
  const auto recording = or_throw(formats::open_recording(files, {testing::disk_file(path)}));
  return or_throw(read_stretch(recording.channels.front(), 0, recording.channels.front().info().traces));
}

/// Without the black margins and the white frame that some pictures have. Gives the corner of what is kept.
GridPoint trim(Radargram& picture) {
  constexpr int frame = 5;
  const auto image = detect::network::as_image(picture);
  const float darkest = image.minCoeff(), black = darkest + 0.08F * (image.maxCoeff() - darkest);
  const auto margin = [&](const Eigen::ArrayXf& brightest) {
    return static_cast<int>(std::ranges::find_if(brightest, [&](float value) { return value > black; }) -
                            brightest.begin());
  };
  const int left = margin(image.colwise().maxCoeff()) + frame, top = margin(image.rowwise().maxCoeff()) + frame;
  const Image kept = image.block(top, left, picture.samples - 2 * top, picture.traces - 2 * left);
  picture = {static_cast<int>(kept.cols()), static_cast<int>(kept.rows()), {kept.data(), kept.data() + kept.size()}};
  return {static_cast<double>(left), static_cast<double>(top)};
}

template <class Move>
void move_labels(std::vector<Label>& labels, Move move) {
  for (Label& label : labels) {
    const GridPoint first = move({label.box.left, label.box.top}), last = move({label.box.right, label.box.bottom});
    label.box = {first.trace, first.sample, last.trace, last.sample};
    label.apex = move(label.apex);
  }
}

std::vector<Label> read_boxes(const fs::path& path, const Radargram& picture, Role role, double apex_share) {
  std::vector<Label> labels;
  std::ifstream file(path);
  for (double kind = 0, x = 0, y = 0, width = 0, height = 0; file >> kind >> x >> y >> width >> height;) {
    const Box box{(x - width / 2) * picture.traces - 0.5, (y - height / 2) * picture.samples - 0.5,
                  (x + width / 2) * picture.traces - 0.5, (y + height / 2) * picture.samples - 0.5};
    labels.push_back({role, {(box.left + box.right) / 2, std::lerp(box.top, box.bottom, apex_share)}, box, kind == 0});
  }
  return labels;
}

/// Resamples along the line, and moves the labels with it.
Image walked_unevenly(Random& random, const Image& image, std::vector<Label>& labels, double feature_columns) {
  const Eigen::ArrayXf pace = (wander(random, image.cols(), feature_columns) * random.uniform(0, 0.25)).exp();
  Axes walk{.positions_m = {0}};
  for (const float step : pace.tail(pace.size() - 1)) walk.positions_m.push_back(walk.positions_m.back() + step);
  Image result(image.rows(), static_cast<Eigen::Index>(walk.positions_m.back()) + 1);
  for (Eigen::Index column = 0; column < result.cols(); ++column) {
    const double source = walk.column_at(static_cast<double>(column)).value_or(0);
    const auto before = std::min(static_cast<Eigen::Index>(source), image.cols() - 2);
    const auto share = static_cast<float>(source - static_cast<double>(before));
    result.col(column) = (1 - share) * image.col(before) + share * image.col(before + 1);
  }
  move_labels(labels,
              [&](GridPoint point) { return GridPoint{walk.position_m(point.trace).value_or(0), point.sample}; });
  return result;
}

}  // namespace

std::vector<Real> read_pictures(const fs::path& folder, Role role, double apex_share) {
  constexpr int padded_size = 640;
  std::vector<Real> pictures;
  for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(folder), {})) {
    Radargram picture = read_file(path);
    auto labels =
        read_boxes(folder / "../labels" / path.filename().replace_extension("txt"), picture, role, apex_share);
    if (picture.traces == padded_size && picture.samples == padded_size) {
      const GridPoint corner = trim(picture);
      move_labels(labels,
                  [&](GridPoint point) { return GridPoint{point.trace - corner.trace, point.sample - corner.sample}; });
    }
    pictures.push_back({detect::network::as_image(picture), detect::network::grid_scale(picture, true), labels});
  }
  return pictures;
}

std::vector<Real> read_empty_ground(const fs::path& data) {
  std::vector<Real> grounds = read_pictures(data / "labelled/utilities/intact", Role::ignored, 0);
  const auto add_file = [&](const char* name, double frequency_mhz, int traces, int copies) {
    Radargram line = read_file(data / "field/gssi" / name);
    line.antenna.frequency_mhz = frequency_mhz;
    const Real real{detect::network::as_image(line).leftCols(traces), detect::network::grid_scale(line, false)};
    grounds.insert(grounds.end(), copies, real);
  };
  // Each file counts as much as several small pictures. The second has a target after these traces.
  add_file("FILE____032.DZT", 400, 1040, 10);
  add_file("FILE____238.DZT", 550, 1000, 6);
  return grounds;
}

Example varied(Random& random, const Real& real, double most_stretch, bool picture) {
  constexpr double most_rows = 136;
  const double size = log_uniform(random, 0.84, 1.19),
               stretch = std::pow(most_stretch, random.uniform(-0.7, 0.7) + random.uniform(-0.3, 0.3));
  const GridScale scale{real.scale.traces * size * stretch, real.scale.samples * size};
  const Eigen::Index top = random.chance(0.5) ? 0 : std::lround(random.uniform(0, 2) * scale.samples);
  const Eigen::Index rows = std::min<Eigen::Index>(real.image.rows() - top, std::lround(most_rows * scale.samples));
  Example example{.picture = picture, .labels = real.labels};
  Image image = walked_unevenly(random, real.image.middleRows(top, rows), example.labels, 30 * real.scale.traces);
  move_labels(example.labels,
              [&](GridPoint point) { return scale.to_grid({point.trace, point.sample - static_cast<double>(top)}); });

  image -= image.mean();
  const float range = image.abs().maxCoeff();
  if (random.chance(0.4)) image = (image * log_uniform(random, 1, 1.8)).min(range).max(-range);
  image = detect::network::resampled(image, scale);
  if (random.chance(0.4)) image.colwise() *= (wander(random, image.rows(), 25) * 0.3F).exp();
  if (random.chance(0.3)) image.rowwise() *= (wander(random, image.cols(), 15) * 0.08F).exp().transpose();
  if (random.chance(0.3))
    image += white_noise(random, image.rows(), image.cols()) * range * log_uniform(random, 0.002, 0.02);
  example.image = image;
  return example;
}

}  // namespace rootecho::training
