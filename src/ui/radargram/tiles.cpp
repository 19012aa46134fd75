#include "ui/radargram/tiles.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

#include "radargram/statistics.hpp"

namespace rootecho::ui {
namespace {

/// The amplitude that all but the strongest echoes stay under.
float spread_of(const std::vector<float>& values) {
  constexpr std::size_t enough = 20000;
  constexpr double covered = 0.995;
  std::vector<float> sizes{0};
  const std::size_t step = (values.size() / enough) | 1;
  for (std::size_t index = 0; index < values.size(); index += step) sizes.push_back(std::abs(values[index]));
  const float spread = quantile(std::move(sizes), covered);
  return spread > 0 ? spread : 1;
}

}  // namespace

Tiles::Tiles(Transport& engine, LineRef line)
    : engine_(&engine), line_(std::move(line)), describing_(ask(engine, DescribeLine{line_}, route())) {}

Tiles::Tiles(const Radargram& radargram) : width_(std::max(1, radargram.traces)) {
  const Axes& axes = radargram.axes;
  shape_ = {.traces = radargram.traces,
            .samples = radargram.samples,
            .axes = axes,
            .antenna = radargram.antenna,
            .time_zero_ns = -axes.time_ns(axes.row_of(0)),
            .spread = spread_of(radargram.values)};
  tiles_[{}].image = FloatImage(radargram.values, radargram.traces, radargram.samples);
}

const LineShape* Tiles::poll() {
  if (describing_ && describing_->ready()) {
    auto reply = describing_->take();
    describing_.reset();
    if (reply) shape_ = std::move(*reply);
    if (!reply) error_ = reply.error();
  }
  for (auto entry = asked_.begin(); entry != asked_.end();) {
    if (!entry->second.ready()) {
      ++entry;
      continue;
    }
    if (auto reply = entry->second.take()) {
      tiles_[entry->first] = {{std::move(reply->values), reply->columns, reply->samples}, ImGui::GetFrameCount()};
    } else {
      error_ = reply.error();
    }
    entry = asked_.erase(entry);
  }
  trim();
  return shape_ ? &*shape_ : nullptr;
}

std::vector<Tiles::Key> Tiles::keys_for(const Stretch& stretch) const {
  if (engine_ == nullptr) return {Key{}};
  const double per_pixel = (stretch.last - stretch.first) / stretch.pixels;
  const int stride = static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(1.0, per_pixel))));
  const auto index_of = [&](double column) {
    return static_cast<int>(std::clamp(column, 0.0, shape_->traces - 1.0)) / (width_ * stride);
  };
  std::vector<Key> keys;
  for (int index = index_of(stretch.first); index <= index_of(stretch.last); ++index) keys.push_back({stride, index});
  return keys;
}

bool Tiles::fetch(const Stretch& stretch) {
  constexpr std::size_t most_in_flight = 3;
  const auto ask_for = [&](Key key) {
    if (tiles_.contains(key) || asked_.contains(key) || asked_.size() >= most_in_flight || error_) return;
    // One column more than its width, so that the picture is smooth across seams.
    asked_.emplace(key, ask(*engine_, ReadTile{line_, first_column(key), width_ + 1, key.stride}, route()));
  };
  const std::vector<Key> keys = keys_for(stretch);
  std::ranges::for_each(keys, ask_for);
  if (!std::ranges::all_of(keys, [&](Key key) { return tiles_.contains(key); })) return false;
  // The neighbours, so that a pan finds them there.
  const double margin = (stretch.last - stretch.first) / 2;
  std::ranges::for_each(keys_for({stretch.first - margin, stretch.last + margin, 2 * stretch.pixels}), ask_for);
  return true;
}

void Tiles::draw(const Stretch& stretch, const std::function<float(double)>& screen_x, float top, float bottom,
                 const Shading& shading) {
  const std::vector<Key> keys = keys_for(stretch);
  const bool complete = std::ranges::all_of(keys, [&](Key key) { return tiles_.contains(key); });
  for (auto& [key, tile] : tiles_ | std::views::reverse) {
    const int first = first_column(key), columns = tile.image.columns();
    // From the middle of its first column to that of its last; the line's own ends are drawn out.
    const double left = std::max(stretch.first, first == 0 ? -0.5 : first);
    const bool is_last = first + width_ * key.stride >= shape_->traces - 1;
    const double right = std::min(stretch.last, is_last ? shape_->traces - 0.5 : first + width_ * key.stride);
    if (left >= right || (complete && key.stride != keys.front().stride)) continue;
    const auto fraction = [&](double column) {
      return static_cast<float>(((column - first) / key.stride + 0.5) / columns);
    };
    tile.image.draw(corners_of({screen_x(left), top, screen_x(right), bottom}), shading,
                    {fraction(left), 0, fraction(right), 1});
    tile.last_used = ImGui::GetFrameCount();
  }
}

std::span<const float> Tiles::trace(double column) const {
  for (const auto& [key, tile] : tiles_) {
    const long index = std::lround((column - first_column(key)) / key.stride);
    if (index >= 0 && index < tile.image.columns()) return tile.image.column(static_cast<int>(index));
  }
  return {};
}

void Tiles::trim() {
  constexpr std::size_t most_values = 8 << 20, fewest_tiles = 40;
  while (tiles_.size() > fewest_tiles && tiles_.size() * width_ * shape_->samples > most_values) {
    tiles_.erase(std::ranges::min_element(tiles_, {}, [](const auto& entry) { return entry.second.last_used; }));
  }
}

}  // namespace rootecho::ui
