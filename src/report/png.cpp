#include <algorithm>

#include <boost/crc.hpp>
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

#include "report/map_files.hpp"
#include "report/markup.hpp"
#include "report/pictures.hpp"

namespace rootecho::report {
namespace {

constexpr double pixels_per_mm = 200 / 25.4;

constexpr unsigned char typeface[] = {
#embed "regular.ttf"
};

/// Paints a sheet's shapes into pixels, with smooth edges.
class Canvas {
 public:
  explicit Canvas(const Sheet& sheet)
      : picture_{static_cast<int>(std::ceil(sheet.width_mm * pixels_per_mm)),
                 static_cast<int>(std::ceil(sheet.height_mm * pixels_per_mm))} {
    picture_.rgba.assign(std::size_t{4} * picture_.columns * picture_.rows, 255);
    stbtt_InitFont(&font_, typeface, 0);
  }
  [[nodiscard]] const Picture& picture() const { return picture_; }

  void paint(const Shape& shape) {
    std::vector<PlanPoint> points = shape.points;
    for (PlanPoint& point : points) point = point * pixels_per_mm;
    const double size = shape.size_mm * pixels_per_mm;
    switch (shape.form) {
      case Form::stroke:
        return stroke(points, size / 2, shape.paint);
      case Form::area:
        return fill(points, shape.paint);
      case Form::dot:
        return dot_at(points.front(), size / 2, shape.paint);
      case Form::label:
        return write(shape, points.front(), size);
      case Form::picture:
        return place(shape, points);
    }
  }

 private:
  void blend(int column, int row, Paint paint, double cover) {
    if (cover <= 0 || column < 0 || row < 0 || column >= picture_.columns || row >= picture_.rows) return;
    const double opacity = std::min(cover, 1.0) * paint.alpha / 255;
    std::uint8_t* pixel = &picture_.rgba[std::size_t{4} * (row * picture_.columns + column)];
    for (const int channel : {paint.red, paint.green, paint.blue}) {
      *pixel = static_cast<std::uint8_t>(std::lrint(*pixel + opacity * (channel - *pixel)));
      ++pixel;
    }
  }

  /// Visits each pixel within `margin` of the points' box, with its centre.
  template <class Visit>
  void for_each_pixel(std::span<const PlanPoint> points, double margin, Visit visit) const {
    Bounds box;
    for (const PlanPoint point : points) box.add(point, margin + 1);
    const auto within = [](double place, int count) { return static_cast<int>(std::clamp<double>(place, 0, count)); };
    const int left = within(box.low.x_m, picture_.columns), right = within(box.high.x_m, picture_.columns);
    for (int row = within(box.low.y_m, picture_.rows); row < within(box.high.y_m, picture_.rows); ++row) {
      for (int column = left; column < right; ++column) visit(column, row, PlanPoint{column + 0.5, row + 0.5});
    }
  }

  void dot_at(PlanPoint centre, double radius, Paint paint) {
    for_each_pixel({&centre, 1}, radius, [&](int column, int row, PlanPoint at) {
      blend(column, row, paint, radius + 0.5 - distance(at, centre));
    });
  }

  /// Round at the joints and square at the ends. Short pieces keep the boxes of slanting strokes small.
  void stroke(std::span<const PlanPoint> corners, double radius, Paint paint) {
    constexpr double shortest_piece = 16;
    const std::vector<PlanPoint> points = subdivided(corners, std::max(shortest_piece, 4 * radius));
    const PlanPoint first = corners.front(), last = corners.back();
    const PlanPoint setting_out = unit(corners[1] - first), arriving = unit(last - corners[corners.size() - 2]);
    const double whole = Polyline(points).length_m();
    double along = 0;
    for (std::size_t piece = 1; piece < points.size(); ++piece) {
      const PlanPoint start = points[piece - 1], end = points[piece];
      const bool near_first = along<radius, near_last = (along += distance(start, end))> whole - radius;
      for_each_pixel(std::array{start, end}, radius, [&](int column, int row, PlanPoint at) {
        if ((near_first && dot(at - first, setting_out) < -0.5) || (near_last && dot(at - last, arriving) > 0.5))
          return;
        blend(column, row, paint, radius + 0.5 - distance(at, between(start, end, nearest_share(start, end, at))));
      });
    }
  }

  void fill(std::span<const PlanPoint> corners, Paint paint) {
    for_each_pixel(corners, 0, [&](int column, int row, PlanPoint at) {
      bool inside = false;
      PlanPoint before = corners.back();
      for (const PlanPoint corner : corners) {
        const bool straddles = (before.y_m > at.y_m) != (corner.y_m > at.y_m);
        if (straddles && (cross(corner - before, at - before) > 0) == (corner.y_m > before.y_m)) inside = !inside;
        before = corner;
      }
      if (inside) blend(column, row, paint, 1);
    });
  }

  void place(const Shape& shape, std::vector<PlanPoint> corners) {
    const Picture& source = shape.picture;
    const PlanPoint corner = corners[0], across = corners[1] - corner, down = corners[2] - corner;
    corners.push_back(corner + across + down);
    for_each_pixel(corners, 0, [&](int column, int row, PlanPoint at) {
      const double x = dot(at - corner, across) / dot(across, across), y = dot(at - corner, down) / dot(down, down);
      if (!(x >= 0 && x < 1 && y >= 0 && y < 1)) return;
      const std::uint8_t* pixel = &source.rgba[std::size_t{4} * (static_cast<int>(y * source.rows) * source.columns +
                                                                 static_cast<int>(x * source.columns))];
      blend(column, row, {pixel[0], pixel[1], pixel[2], pixel[3]}, shape.paint.alpha / 255.0);
    });
  }

  [[nodiscard]] double advance(char32_t letter, float scale) const {
    int width = 0;
    stbtt_GetCodepointHMetrics(&font_, static_cast<int>(letter), &width, nullptr);
    return width * scale;
  }

  void write(const Shape& shape, PlanPoint at, double size) {
    const float scale = stbtt_ScaleForMappingEmToPixels(&font_, static_cast<float>(size));
    std::u32string letters = printable_letters(shape.words);
    std::ranges::replace(letters, U'\n', U' ');
    if (shape.align == Align::centre) {
      for (const char32_t letter : letters) at.x_m -= advance(letter, scale) / 2;
    }
    const int baseline = static_cast<int>(std::lround(at.y_m + baseline_share * size));
    for (const char32_t letter : letters) {
      const double left = std::floor(at.x_m);
      int columns = 0, rows = 0, right = 0, down = 0;
      unsigned char* cover =
          stbtt_GetCodepointBitmapSubpixel(&font_, scale, scale, static_cast<float>(at.x_m - left), 0,
                                           static_cast<int>(letter), &columns, &rows, &right, &down);
      for (int pixel = 0; pixel < columns * rows; ++pixel) {
        blend(static_cast<int>(left) + right + pixel % columns, baseline + down + pixel / columns, shape.paint,
              cover[pixel] / 255.0);
      }
      stbtt_FreeBitmap(cover, nullptr);
      at.x_m += advance(letter, scale);
    }
  }

  Picture picture_;
  stbtt_fontinfo font_{};
};

std::string big_endian(std::uint32_t number) {
  std::string bytes;
  for (const int shift : {24, 16, 8, 0}) bytes.push_back(static_cast<char>(number >> shift));
  return bytes;
}

}  // namespace

void add_png_chunk(Bytes& file, std::string_view type, std::string_view content) {
  constexpr int end_of_header = 33;
  const std::string checked = std::string(type).append(content);
  boost::crc_32_type sum;
  sum.process_bytes(checked.data(), checked.size());
  file.insert_range(file.begin() + end_of_header, big_endian(content.size()) + checked + big_endian(sum.checksum()));
}

Bytes png_of(const Sheet& sheet) {
  Canvas canvas(sheet);
  for (const Shape& shape : sheet.shapes) canvas.paint(shape);
  Bytes file = png_of(canvas.picture());
  constexpr char in_metres = 1;
  const std::string pixels_per_m = big_endian(std::lround(1000 * pixels_per_mm));
  add_png_chunk(file, "pHYs", pixels_per_m + pixels_per_m + in_metres);
  return file;
}

}  // namespace rootecho::report
